//! Pruning by pagoda functions, many at a time.
//!
//! A position's slack under a pagoda is its weight less the least that the goal needs. No jump
//! raises it, so once it is negative the goal is out of reach, and no solution is lost by stopping.

use super::pagoda::Pagoda;
use crate::board::bits::{Bits, ones};
use crate::board::{Board, Finish, Hole};
use crate::packed::{Direction, JumpId};

/// How many pagodas a set holds: as many 16-bit numbers as fill a cache line.
pub(crate) const LANES: usize = 32;

/// One small number for each pagoda. Loops over it compile to a few vector instructions.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Slack([i16; LANES]);

impl Slack {
    /// Whether some pagoda shows that the position is lost.
    #[inline(always)]
    pub fn is_negative(&self) -> bool {
        let mut signs = 0;
        for lane in 0..LANES {
            signs |= self.0[lane];
        }
        signs < 0
    }

    /// A bit for each pagoda that shows it.
    #[inline(always)]
    pub fn negative_lanes(&self) -> u32 {
        let mut lanes = 0;
        for lane in 0..LANES {
            lanes |= u32::from(self.0[lane] < 0) << lane;
        }
        lanes
    }

    #[inline(always)]
    fn minus(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_sub(other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn plus(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
        self
    }
}

/// The pagodas of one search, set against its finishes.
#[derive(Clone)]
pub(crate) struct PagodaSet {
    /// The slacks of a board with no pegs, and of a full one.
    empty: Slack,
    full: Slack,
    weights: Vec<Slack>,
    /// What each jump adds, which is never above zero.
    changes: Vec<Slack>,
}

impl PagodaSet {
    /// The magnitudes of a pagoda's weights must add up to less.
    pub const HEAVIEST: i64 = i16::MAX as i64 / 2;

    /// Takes the first [`LANES`] that [fit](Self::fits), of these pagodas and then of those that
    /// count the types of peg which the finishes need.
    pub fn new(board: &Board, pagodas: &[Pagoda], finishes: &[Finish]) -> Self {
        let mut types = Pagoda::of_peg_types(board);
        types.retain(|pagoda| pagoda.needed_for_any(finishes) > 0);
        let pagodas: Vec<_> =
            pagodas.iter().chain(&types).filter(|pagoda| Self::fits(pagoda)).take(LANES).collect();
        let lanes = |value: &dyn Fn(&Pagoda) -> i64| {
            Slack(std::array::from_fn(|lane| pagodas.get(lane).copied().map_or(0, value) as i16))
        };
        let weight = |pagoda: &Pagoda, hole: Hole| pagoda.weights()[hole.index()];
        let changes = board.jumps().iter().map(|jump| {
            lanes(&|pagoda| {
                weight(pagoda, jump.to) - weight(pagoda, jump.from) - weight(pagoda, jump.over)
            })
        });
        let empty = lanes(&|pagoda| -pagoda.needed_for_any(finishes));
        Self {
            empty,
            full: empty.plus(&lanes(&|pagoda| pagoda.total(board.full()))),
            weights: board.holes().map(|hole| lanes(&|pagoda| weight(pagoda, hole))).collect(),
            changes: changes.collect(),
        }
    }

    /// As many sets as these pagodas fill, and at least one.
    pub fn several(board: &Board, pagodas: &[Pagoda], finishes: &[Finish]) -> Vec<Self> {
        let firsts = (0..pagodas.len().max(1)).step_by(LANES);
        firsts.map(|first| Self::new(board, &pagodas[first..], finishes)).collect()
    }

    /// Whether every slack under this pagoda stays within a lane.
    pub fn fits(pagoda: &Pagoda) -> bool {
        pagoda.size() < Self::HEAVIEST
    }

    #[inline]
    pub fn slack<const N: usize>(&self, pegs: Bits<N>) -> Slack {
        self.with_pegs(self.empty, pegs)
    }

    /// The slack of a position [as a direction sees it](Direction::orient).
    #[inline(always)]
    pub fn slack_towards<const N: usize>(&self, direction: Direction, pegs: Bits<N>) -> Slack {
        let weight = self.with_pegs(Slack::default(), pegs);
        match direction {
            Direction::Forwards => self.empty.plus(&weight),
            Direction::Backwards => self.full.minus(&weight),
        }
    }

    /// A slack with the weight of more pegs added.
    #[inline(always)]
    pub fn with_pegs<const N: usize>(&self, mut slack: Slack, pegs: Bits<N>) -> Slack {
        for word in 0..N {
            for bit in ones(pegs.0[word]) {
                slack = slack.plus(&self.weights[word * 64 + bit]);
            }
        }
        slack
    }

    #[inline(always)]
    pub fn after(&self, slack: &Slack, jump: JumpId) -> Slack {
        slack.plus(&self.changes[jump.index()])
    }
}
