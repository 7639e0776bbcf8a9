//! The newest level of a breadth-first search, and a forecast of those to come.

use super::{Expansion, Label, Level};
use crate::board::Position;
use crate::board::bits::Bits;
use crate::limits::{Budget, Stage, Stop};
use crate::packed::Direction;

pub(crate) struct Frontier<const N: usize, V = ()> {
    pub level: Level<N, V>,
    /// In each of its positions.
    pub pegs: usize,
    /// Of every level so far, this one included.
    pub sizes: Vec<u64>,
    /// The most jumps that can be played from the first level.
    length: usize,
}

impl<const N: usize, V: Label<N>> Frontier<N, V> {
    /// The starts must all have the same number of pegs.
    pub fn new(starts: &[Position], label: V, expansion: &Expansion<N>) -> Result<Self, Stop> {
        let Expansion { packed, budget, direction, .. } = *expansion;
        let class = |&start| (packed.group.canonical(start).bits(), label.clone());
        let level = Level::of(budget, starts.len(), starts.iter().map(class))?;
        let length = direction.orient::<N>(starts[0].bits(), packed.board.full().bits()).len();
        Ok(Self { pegs: starts[0].peg_count(), sizes: vec![level.len() as u64], level, length })
    }

    /// How many jumps the level is from the first.
    pub fn depth(&self) -> usize {
        self.sizes.len() - 1
    }

    /// Moves on by one jump, and returns the level that it leaves.
    pub fn advance(&mut self, expansion: &Expansion<N>) -> Result<Level<N, V>, Stop> {
        let pegs = match expansion.direction {
            Direction::Forwards => self.pegs.saturating_sub(1),
            Direction::Backwards => self.pegs + 1,
        };
        expansion.budget.report(|progress| progress.stage = Stage::Level { pegs });
        let next = expansion.next(&self.level, None)?;
        self.pegs = pegs;
        self.sizes.push(next.len() as u64);
        Ok(std::mem::replace(&mut self.level, next))
    }

    /// A guess at the sizes of the levels to come. A wrong one only costs time.
    ///
    /// Each level grows by a smaller factor than the one before. On the English board, whose
    /// game has 32 pegs, that factor falls to about 0.87 of itself at each level. A longer game
    /// is taken to slow down as much over its whole length.
    pub fn forecast(&self) -> impl Iterator<Item = f64> {
        let slowing = 0.87_f64.powf(32.0 / self.length.max(32) as f64);
        let mut size = self.level.len() as f64;
        let mut growth = size / self.sizes[self.depth().saturating_sub(1)].max(1) as f64;
        (self.depth() + 1..self.length).map(move |_| {
            growth *= slowing;
            size *= growth;
            size
        })
    }

    /// Whether the next level is worth its cost, when a heuristic has `searched` so many positions
    /// and at most so many `levels` remain. Levels keep pace with the heuristic if they look like
    /// fitting in memory. If not they get a hundredth of that, enough to notice an early end.
    pub fn is_due(&self, levels: usize, searched: u64, budget: &Budget) -> bool {
        let size = self.level.len() as f64;
        let peak = self.forecast().take(levels).fold(size, f64::max);
        let fits = || budget.has_room_for((peak * size_of::<Bits<N>>() as f64) as u64);
        size <= searched as f64 && (fits() || size <= searched as f64 / 100.0)
    }
}
