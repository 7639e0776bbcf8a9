//! The beam that looks for solutions of few moves.
//!
//! A line is ranked by the moves that it has made, those that it must still make, and the shape
//! of its pegs: without the last, long sweeps would scatter them past recovery.

use std::hash::{Hash, Hasher};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Winnable;
use super::bounds::{LowerBounds, Packing};
use crate::board::bits::Bits;
use crate::board::{Hole, Jump, Move, PlainPuzzle};
use crate::limits::{Budget, Stop};
use crate::packed::{Direction, JumpId, Jumps, PackedBoard};
use crate::search::beam::{self, Rank, StateSpace};
use crate::search::pass::Pass;
use crate::search::problem::{SearchProblem, orient};
use crate::search::score::{Score, Scorer};

/// One beam to run.
#[derive(Clone, Copy)]
pub(crate) struct FewMovesBeam<'a, const N: usize> {
    pub problem: &'a SearchProblem<N>,
    pub pass: Pass,
    /// The best solution so far.
    pub best: &'a [Jump],
    /// Whether to keep a random part of it, from the problem's end, and search only for the rest.
    /// A beam judges the near end of a game far better than the far one, so reworking each end in
    /// turn finds what neither direction finds alone.
    pub is_rework: bool,
    /// At least the positions that are on a solution, if they are known. A forward beam keeps
    /// to them, so that no place in it is wasted.
    pub winnable: Option<&'a dyn Winnable<N>>,
}

impl<const N: usize> FewMovesBeam<'_, N> {
    /// The shortest solution that it finds, if that is no longer than the best.
    pub fn run(
        &self,
        puzzle: &PlainPuzzle,
        packed: &PackedBoard<N>,
        bounds: &LowerBounds<N>,
        budget: &Budget,
    ) -> (Option<Vec<Jump>>, Result<(), Stop>) {
        let Self { problem, pass, best, is_rework, winnable } = *self;
        let winnable = winnable.filter(|_| problem.direction == Direction::Forwards);
        let rng = &mut ChaCha8Rng::seed_from_u64(pass.seed);
        let mut kept = problem.direction.reorder(best.to_vec());
        kept.truncate(if is_rework {
            (rng.random_range(0.2..0.7) * best.len() as f64) as usize
        } else {
            0
        });
        let start = match problem.direction {
            Direction::Backwards if is_rework => {
                orient(problem.direction, packed.board, puzzle.start().after_all(best))
            }
            _ => problem.start_for(pass),
        };

        let scorer = Scorer::new(packed.board, start, &problem.finishes, pass.seed);
        let mut jumps_on = vec![Vec::new(); packed.board.holes().len()];
        for &jump in packed.board.jumps() {
            jumps_on[problem.direction.ends(jump).0.index()].push(jump);
        }
        // No weights suit every board, so each beam draws its own from wide ranges.
        let most_cost = if winnable.is_some() { 20.0 } else { 9.0 };
        let move_cost = rng.random_range(2.0..most_cost) * scorer.unit();
        let mut space = FewMoves {
            jumps: &packed.jumps,
            problem,
            winnable,
            packing: &bounds.packings[pass.packing % bounds.packings.len()],
            jumps_on,
            move_cost: move_cost as Rank,
            region_cost: (move_cost * rng.random_range(0.5..1.0)) as Rank,
            going_bonus: (move_cost * rng.random_range(0.5..1.0)) as Rank,
            scorer,
            to_beat: Move::group(best).count() + 1,
        };
        let state = State { pegs: start.bits(), moves: 0, shape: 0, link: None };
        let state = kept
            .iter()
            .fold(state, |state, &jump| space.after(&state, JumpId::of(packed.board, jump)));
        let (record, ran) = beam::run(&packed.jumps, &mut space, state, pass.width, budget);
        (record.map(|rest| problem.direction.reorder([kept, rest].concat())), ran)
    }
}

#[derive(Clone, Copy)]
struct State<const N: usize> {
    pegs: Bits<N>,
    /// Where the last move can be carried on from, if it can.
    link: Option<Hole>,
    moves: u16,
    shape: Score,
}

// Of two lines to one position the beam keeps the first, which is the better ranked.
impl<const N: usize> PartialEq for State<N> {
    fn eq(&self, other: &Self) -> bool {
        (self.pegs, self.link) == (other.pegs, other.link)
    }
}

impl<const N: usize> Eq for State<N> {}

impl<const N: usize> Hash for State<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.pegs, self.link).hash(state);
    }
}

struct FewMoves<'a, const N: usize> {
    jumps: &'a Jumps<N>,
    problem: &'a SearchProblem<N>,
    winnable: Option<&'a dyn Winnable<N>>,
    packing: &'a Packing<N>,
    /// For each hole, the jumps that carry on a move from it.
    jumps_on: Vec<Vec<Jump>>,
    scorer: Scorer,
    move_cost: Rank,
    region_cost: Rank,
    going_bonus: Rank,
    to_beat: usize,
}

impl<const N: usize> StateSpace for FewMoves<'_, N> {
    type State = State<N>;

    #[inline]
    fn branch(&self, state: &State<N>, bar: Rank, mut report: impl FnMut(JumpId, Rank)) {
        let slack = self.problem.pagodas.slack(state.pegs);
        self.jumps.for_each_legal(state.pegs, |jump| {
            if self.problem.pagodas.after(&slack, jump).is_negative() {
                return;
            }
            let child = self.after(state, jump);
            let regions = match self.problem.direction {
                Direction::Forwards => self.packing.to_open(child.pegs),
                Direction::Backwards => self.packing.opened(child.pegs),
            };
            // A move that is still going may open one of the regions.
            if usize::from(child.moves) + regions < self.to_beat + usize::from(child.link.is_some())
            {
                let going = if child.link.is_some() { self.going_bonus } else { 0 };
                let rank = child.shape
                    + Rank::from(child.moves) * self.move_cost
                    + regions as Rank * self.region_cost
                    - going;
                if rank < bar && self.winnable.is_none_or(|set| set.holds(child.pegs)) {
                    report(jump, rank);
                }
            }
        });
    }

    #[inline]
    fn after(&self, state: &State<N>, id: JumpId) -> State<N> {
        let (joins, leaves) = self.problem.direction.ends(self.jumps.jump(id));
        let pegs = self.jumps.after(state.pegs, id);
        let is_legal = |jump: &Jump| {
            pegs.contains(jump.from) & pegs.contains(jump.over) & !pegs.contains(jump.to)
        };
        State {
            pegs,
            link: self.jumps_on[leaves.index()]
                .iter()
                .fold(false, |any, jump| any | is_legal(jump))
                .then_some(leaves),
            moves: state.moves + u16::from(state.link != Some(joins)),
            shape: state.shape + self.scorer.change_in(&state.pegs, id),
        }
    }

    fn is_record(&mut self, state: &State<N>) -> bool {
        let is_record = usize::from(state.moves) < self.to_beat
            && self.problem.goal.is_met(state.pegs, state.pegs.len());
        if is_record {
            self.to_beat = state.moves.into();
        }
        is_record
    }
}
