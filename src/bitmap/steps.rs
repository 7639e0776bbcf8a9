//! The jumps, as steps from block to block.
//!
//! A block *pulls*: it asks each jump which other block leads to it that way. Its core decides
//! whether the jump is possible at all, and a mask picks the patterns of the rim that allow it.

use super::block::{Block, EMPTY};
use super::indexing::Indexing;
use super::kernel::Vector;
use super::linear::{ByteTable, word, word_of};
use crate::board::bits::ones;
use crate::board::{Board, Finish, Jump};
use crate::packed::Direction;

pub(super) struct Steps {
    /// The jumps that touch the core.
    pub between: Vec<Between>,
    /// The jumps within the rim.
    pub within: Vec<Within>,
    /// Whether two lines within the rim share a hole, so that one jump there can allow another.
    pub can_chain: bool,
    /// For each 64 of `between`, those that the core's pegs bar, and those that its gaps bar.
    barred: Vec<(ByteTable<[u64; 2]>, u64)>,
    /// For each frame, the indices that meet each demand on the rim.
    pub masks: Vec<Vec<Block>>,
}

pub(super) struct Between {
    pub flips: u64,
    /// What it does to the core number, and to the index.
    pub core_change: usize,
    pub shift: usize,
    pub mask: usize,
    /// How many layers lie between the two blocks.
    pub drop: usize,
}

pub(super) struct Within {
    pub shift: usize,
    pub mask: usize,
}

impl Steps {
    /// Forwards a position pulls from its parents, and backwards from its children.
    pub fn new(board: &Board, indexing: &Indexing, direction: Direction) -> Self {
        let rim = &indexing.rim;
        let pegs_wanted = |jump: &Jump| match direction {
            Direction::Forwards => word_of([jump.to]),
            Direction::Backwards => word_of([jump.from, jump.over]),
        };
        let flips = |jump: &Jump| word_of(jump.holes());
        let demand = |jump: &Jump| (flips(jump) & rim.holes, pegs_wanted(jump) & rim.holes);
        let mut demands: Vec<_> = board.jumps().iter().map(demand).collect();
        demands.sort_unstable();
        demands.dedup();
        let mask = |jump: &Jump| demands.partition_point(|&other| other < demand(jump));
        let (between, mut within): (Vec<Jump>, Vec<Jump>) =
            board.jumps().iter().partition(|jump| flips(jump) & rim.core != 0);
        let line = |jump: &Jump| (flips(jump), jump.over);
        within.sort_by_key(line);
        // Both ways along a line flip the same holes, so they are one step.
        let lines = Vec::from_iter(within.chunk_by(|a, b| line(a) == line(b)));

        let shift = |jump: &Jump| usize::from(indexing.views[0].index.apply(flips(jump)));
        let step_between = |jump: &Jump| {
            let [from, over, to] = jump.holes().map(|hole| usize::from(rim.weights[hole.index()]));
            Between {
                flips: flips(jump),
                core_change: indexing.core_change(flips(jump)),
                shift: shift(jump),
                mask: mask(jump),
                drop: from + over - to,
            }
        };
        let step_within = |(mask, line): (usize, &&[Jump])| Within { shift: shift(&line[0]), mask };
        let bars = |jumps: &[Jump]| {
            let wanting = |holes: &dyn Fn(&Jump) -> u64, hole: u64| {
                let chosen = jumps.iter().enumerate().filter(|(_, jump)| holes(jump) & hole != 0);
                chosen.fold(0, |set, (nth, _)| set | 1 << nth)
            };
            let gaps_wanted = |jump: &Jump| flips(jump) & !pegs_wanted(jump);
            let barred = |hole| [wanting(&gaps_wanted, hole), wanting(&pegs_wanted, hole)];
            (ByteTable::new(barred, either), u64::MAX >> (64 - jumps.len()))
        };
        let masks = |frame| {
            let meeting = |demands: &[(u64, u64)]| {
                indexing.mask(frame, |rim| demands.iter().any(|&(holes, pegs)| rim & holes == pegs))
            };
            let along = |line: &&[Jump]| meeting(&Vec::from_iter(line.iter().map(demand)));
            demands.chunks(1).map(meeting).chain(lines.iter().map(along)).collect()
        };
        let touched = within.iter().fold(0, |holes, jump| holes | flips(jump));
        Self {
            between: between.iter().map(step_between).collect(),
            within: (demands.len()..).zip(&lines).map(step_within).collect(),
            can_chain: (touched.count_ones() as usize) < 3 * lines.len(),
            barred: between.chunks(64).map(bars).collect(),
            masks: indexing.for_each_frame(masks),
        }
    }

    /// The masks that [`Between::mask`] and [`Within::mask`] choose from.
    #[inline(always)]
    pub fn masks(&self, indexing: &Indexing, anchor: u64) -> &[Block] {
        &self.masks[indexing.frame(anchor)]
    }

    /// Calls `visit` with each step between blocks that a block's core allows.
    #[inline(always)]
    pub fn for_each_allowed<'a>(
        &'a self,
        indexing: &Indexing,
        anchor: u64,
        mut visit: impl FnMut(&'a Between),
    ) {
        let (pegs, gaps) = (anchor & indexing.rim.core, !anchor & indexing.rim.core);
        for (nth, (barred, all)) in self.barred.iter().enumerate() {
            let barred = barred.look_up(pegs, either)[0] | barred.look_up(gaps, either)[1];
            for step in ones(all & !barred) {
                visit(&self.between[64 * nth + step]);
            }
        }
    }

    /// The indices of a block from which some step can be taken.
    #[inline(always)]
    pub fn movable<V: Vector>(&self, indexing: &Indexing, anchor: u64) -> V {
        let (masks, mut movable) = (self.masks(indexing, anchor), V::load(&EMPTY));
        self.for_each_allowed(
            indexing,
            anchor,
            #[inline(always)]
            |step| movable = movable.or(V::load(&masks[step.mask])),
        );
        for step in &self.within {
            movable = movable.or(V::load(&masks[step.mask]));
        }
        movable
    }
}

#[inline(always)]
fn either(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
    [a[0] | b[0], a[1] | b[1]]
}

/// The start or the goal, as bits of each block.
pub(super) struct GoalMask {
    /// From one up to this many pegs meet it wherever they are.
    pub anywhere: usize,
    patterns: Vec<PatternMask>,
}

struct PatternMask {
    core_holes: u64,
    core_pegs: u64,
    by_frame: Vec<Block>,
}

impl GoalMask {
    /// `None` is one peg anywhere.
    pub fn new(indexing: &Indexing, patterns: impl IntoIterator<Item = Option<Finish>>) -> Self {
        let mut goal = Self { anywhere: 0, patterns: Vec::new() };
        for pattern in patterns {
            let Some(Finish { pegs, free }) = pattern else {
                goal.anywhere = 1;
                continue;
            };
            let (rim, pegs, free) = (&indexing.rim, word(pegs), word(free));
            let mask = |frame| indexing.mask(frame, |pattern| pattern & !free == pegs & rim.holes);
            let by_frame = indexing.for_each_frame(mask);
            goal.patterns.push(PatternMask {
                core_holes: rim.core & !free,
                core_pegs: rim.core & pegs,
                by_frame,
            });
        }
        goal
    }

    #[inline(always)]
    pub fn bits<V: Vector>(&self, indexing: &Indexing, anchor: u64) -> V {
        let (mut bits, in_core) = (V::load(&EMPTY), indexing.core_pegs(anchor));
        for pegs in in_core.max(1)..self.anywhere + 1 {
            bits = bits.or(V::load(indexing.levels(anchor).get(pegs - in_core).unwrap_or(&EMPTY)));
        }
        for PatternMask { core_holes, core_pegs, by_frame } in &self.patterns {
            if anchor & core_holes == *core_pegs {
                bits = bits.or(V::load(&by_frame[indexing.frame(anchor)]));
            }
        }
        bits
    }
}
