//! The test for the end of a search.

use crate::board::bits::Bits;
use crate::board::{Finish, Puzzle};

#[derive(Clone)]
pub(crate) struct GoalTest<const N: usize> {
    /// For each way to meet it: the pegs, and the holes that must match them.
    patterns: Vec<[Bits<N>; 2]>,
    /// From one up to this many pegs meet it wherever they are.
    anywhere: usize,
    pub fewest_pegs: usize,
    pub most_pegs: usize,
}

impl<const N: usize> GoalTest<N> {
    pub fn of(puzzle: &Puzzle) -> Self {
        let pattern = |Finish { pegs, free }| [pegs.bits(), !free.bits()];
        let (fewest_pegs, most_pegs) = puzzle.pegs_at_goal();
        let anywhere = puzzle.patterns().any(|pattern| pattern.is_none()).into();
        Self {
            patterns: puzzle.patterns().flatten().map(pattern).collect(),
            anywhere,
            fewest_pegs,
            most_pegs,
        }
    }

    /// One peg or more, up to this many, anywhere.
    pub fn at_most(most_pegs: usize) -> Self {
        Self { patterns: Vec::new(), anywhere: most_pegs, fewest_pegs: 1, most_pegs }
    }

    /// Whether a position with this many pegs could meet the goal.
    #[inline]
    pub fn is_within_reach(&self, peg_count: usize) -> bool {
        (self.fewest_pegs..=self.most_pegs).contains(&peg_count)
    }

    /// The engines know the number of pegs, and it settles most tests.
    #[inline]
    pub fn is_met(&self, pegs: Bits<N>, peg_count: usize) -> bool {
        self.is_within_reach(peg_count)
            && ((1..=self.anywhere).contains(&peg_count)
                || self.patterns.iter().any(|&[wanted, judged]| pegs & judged == wanted))
    }
}
