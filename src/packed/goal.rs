//! The test for the end of a search.

use crate::board::bits::Bits;
use crate::board::{Finish, Puzzle};

#[derive(Clone)]
pub(crate) struct GoalTest<const N: usize> {
    pegs: Bits<N>,
    /// The holes that must match `pegs`.
    judged: Bits<N>,
    pub fewest_pegs: usize,
    pub most_pegs: usize,
}

impl<const N: usize> GoalTest<N> {
    pub fn of(puzzle: &Puzzle) -> Self {
        puzzle.pattern().map_or(Self::at_most(1), Self::of_finish)
    }

    /// One peg or more, up to this many, anywhere.
    pub fn at_most(most_pegs: usize) -> Self {
        Self { pegs: Bits::EMPTY, judged: Bits::EMPTY, fewest_pegs: 1, most_pegs }
    }

    pub fn of_finish(Finish { pegs, free }: Finish) -> Self {
        let (fewest_pegs, most_pegs) = (pegs.peg_count(), pegs.with(free).peg_count());
        Self { pegs: pegs.bits(), judged: !free.bits(), fewest_pegs, most_pegs }
    }

    /// Whether a position with this many pegs could meet the goal.
    #[inline]
    pub fn is_within_reach(&self, peg_count: usize) -> bool {
        (self.fewest_pegs..=self.most_pegs).contains(&peg_count)
    }

    /// The engines know the number of pegs, and it settles most tests.
    #[inline]
    pub fn is_met(&self, pegs: Bits<N>, peg_count: usize) -> bool {
        self.is_within_reach(peg_count) && pegs & self.judged == self.pegs
    }
}
