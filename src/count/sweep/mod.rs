//! The engine for crowded boards: one bit for every position of the start's position class.
//!
//! The holes are split into a [rim and a core](rim). Each pattern of the core has a
//! [`block`] with a bit for each pattern of the rim, so a few [vector instructions](kernel)
//! play a jump in 512 positions at once. Every jump lowers the core's weight or stays in its block,
//! so [one pass](spread) in order of weight finds every position. Of the cores that are images of
//! each other, [only one](directory) has a block.

mod block;
mod census;
mod directory;
mod kernel;
mod layout;
mod linear;
mod links;
mod paths;
mod plan;
mod progress;
mod rim;
mod shuffle;
mod spread;
mod steps;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use plan::Plan;

use super::{Counts, Figure, Games};
use crate::board::bits::Bits;
use crate::board::symmetry::Group;
use crate::board::{Finish, Puzzle};
use crate::limits::{Budget, FastPath, Reservation, Stage, Stop};
use block::{Block, has_bit};
use directory::{Directory, Entry};
use kernel::{Kernel, Vector};
use layout::Layout;
use paths::End;
use spread::Pass;
use steps::Target;
use table::Table;

/// A set of positions of one position class, as a sweep left it. It holds [`Plan::bytes`] of the
/// budget until it is dropped.
pub(crate) struct Sweep {
    puzzle: Puzzle,
    kernel: Kernel,
    layout: Layout,
    directory: Directory,
    start: Target,
    goal: Target,
    /// Whether play can go on from the goal and meet it again, which takes a free hole.
    can_pass_goal: bool,
    /// By slot. A pass takes the table out while it writes to it.
    blocks: Option<Table<Block>>,
    _memory: Reservation,
}

impl Plan {
    /// The positions of the start's position class from which the goal can be reached, whether or
    /// not the start can reach them.
    pub fn winnable(self, budget: &Budget) -> Result<Sweep, Stop> {
        let mut sweep = Sweep::new(self, budget)?;
        sweep.spread(Pass::Winnable, budget)?;
        Ok(sweep)
    }

    /// The positions on some solution.
    pub(super) fn winning(self, budget: &Budget) -> Result<Sweep, Stop> {
        let mut sweep = Sweep::new(self, budget)?;
        sweep.keep_winning(false, budget)?;
        Ok(sweep)
    }

    /// Fills in these figures, each as soon as it is finished, with classes under `group`.
    pub(super) fn count(
        self,
        figures: &[Figure],
        group: &Group,
        counts: &mut Counts,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let wants = |figure| figures.contains(&figure);
        counts.kernel = Some(self.kernel.name());
        let mut sweep = Sweep::new(self, budget)?;
        let mut holds_reachable = false;
        if wants(Figure::Reachable) {
            sweep.spread(Pass::Reachable, budget)?;
            counts.reachable = Some(sweep.census(group, budget)?);
            holds_reachable = true;
        }
        if wants(Figure::Winning) || wants(Figure::Solutions) {
            sweep.keep_winning(std::mem::take(&mut holds_reachable), budget)?;
        }
        if wants(Figure::Winning) {
            counts.winning = Some(sweep.census(group, budget)?);
        }
        if wants(Figure::Solutions) {
            counts.solutions = Some(sweep.paths(End::Goal, budget)?.iter().sum());
        }
        // Games come last, though that may take a second pass: they are the likeliest not to fit.
        if wants(Figure::Games) {
            if !holds_reachable {
                sweep.spread(Pass::Reachable, budget)?;
            }
            let mut games = Games { endings: Vec::new(), is_complete: true };
            for (pegs, ended) in sweep.paths(End::NoJumpLeft, budget)?.into_iter().enumerate() {
                games.record(pegs, ended);
            }
            counts.games = Some(games);
        }
        Ok(())
    }
}

impl Sweep {
    fn new(plan: Plan, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(plan.bytes())?;
        budget.report(|shown| (shown.stage, shown.steps) = (Stage::Preparing, None));
        budget.trace(FastPath::Bitmap);
        let Plan { puzzle, rim, kernel } = plan;
        let layout = Layout::new(rim, linear::word(puzzle.start()));
        Ok(Self {
            directory: Directory::new(&layout, budget)?,
            start: Target::new(&layout, Some(Finish::exactly(puzzle.start()))),
            goal: Target::new(&layout, puzzle.pattern()),
            can_pass_goal: puzzle.pattern().is_some_and(|finish| !finish.is_exact()),
            blocks: None,
            _memory: memory,
            puzzle,
            kernel,
            layout,
        })
    }

    /// Whether the set holds a position of the board; any image will do, and a position of another
    /// class is not held. It costs two reads from memory.
    #[inline]
    pub fn contains_bits<const N: usize>(&self, pegs: Bits<N>) -> bool {
        let board = self.layout.rim.holes | self.layout.rim.core;
        let is_on_board = pegs.0[0] & !board == 0 && pegs.0[1..].iter().all(|&word| word == 0);
        is_on_board && self.contains(pegs.0[0])
    }

    #[inline]
    fn contains(&self, position: u64) -> bool {
        let entry = self.directory.entries.get(self.layout.core_number(position));
        entry.map(Entry::unpack).is_some_and(|Entry { slot, symmetry }| {
            let index = self.layout.views[usize::from(symmetry)].index.apply(position);
            has_bit(&self.blocks()[slot as usize], index.into())
        })
    }

    /// Sweeps back from the goal, through the positions that a solution could have reached.
    fn keep_winning(&mut self, holds_reachable: bool, budget: &Budget) -> Result<(), Stop> {
        if self.can_pass_goal {
            self.spread(Pass::ReachableUntilGoal, budget)?;
        } else if !holds_reachable {
            self.spread(Pass::Reachable, budget)?;
        }
        self.spread(Pass::Winning, budget)
    }

    #[inline(always)]
    fn blocks(&self) -> &[Block] {
        self.blocks.as_deref().unwrap_or_default()
    }

    fn take_blocks(&mut self) -> Result<Table<Block>, Stop> {
        self.blocks.take().map_or_else(|| Table::zeroed(self.directory.anchors.len()), Ok)
    }

    #[inline(always)]
    fn goal_bits<V: Vector>(&self, slot: usize) -> V {
        self.goal.bits(&self.layout, self.directory.anchors[slot])
    }
}
