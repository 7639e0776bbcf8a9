//! The randomness and the effort that one new puzzle draws on.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::board::Puzzle;
use crate::limits::{Budget, Stop};

/// No attempt begins after this much work, which takes a second or two.
const MOST_WORK: u64 = 15_000_000;
/// How many times dearer a position is with kinds of peg: a rough timing of Solitaire Chess.
const COST_OF_KINDS: u64 = 3;
/// And how many times dearer it is for a count, which is far quicker in the classic game.
const COST_OF_COUNTING_KINDS: u64 = 100;

/// A share of the budget for a count: as long as so many positions take in the classic game.
pub(super) fn briefly(puzzle: &Puzzle, positions: u64, budget: &Budget) -> Budget {
    let cost = if puzzle.kinds().is_empty() { 1 } else { COST_OF_COUNTING_KINDS };
    budget.quietly().for_work(positions / cost)
}

pub(super) struct Randomness<'a> {
    stream: ChaCha8Rng,
    /// Positions looked at so far.
    pub work: u64,
    /// How many times dearer a position is than on a board of one word.
    pub board_cost: u64,
    /// The same, with the kinds of peg reckoned in.
    cost: u64,
    pub budget: &'a Budget,
}

impl<'a> Randomness<'a> {
    pub fn new(seed: u64, puzzle: &Puzzle, budget: &'a Budget) -> Self {
        // A change here would change the puzzle that a seed gives.
        let board_cost = match puzzle.board().holes().len() {
            ..=128 => 1,
            129..=256 => 2,
            _ => 4,
        };
        let cost = board_cost * if puzzle.kinds().is_empty() { 1 } else { COST_OF_KINDS };
        Self { stream: ChaCha8Rng::seed_from_u64(seed), work: 0, board_cost, cost, budget }
    }

    /// A number below `sides`. It is scaled here, since a library is free to change how it does so.
    pub fn roll(&mut self, sides: usize) -> usize {
        ((u64::from(self.stream.next_u32()) * sides as u64) >> 32) as usize
    }

    pub fn is_spent(&self) -> bool {
        self.has_spent(MOST_WORK)
    }

    /// Whether the work so far has taken as long as that much would in the classic game.
    pub fn has_spent(&self, work: u64) -> bool {
        self.work * self.cost >= work
    }

    pub fn spend(&mut self, positions: usize) -> Result<(), Stop> {
        self.work += positions as u64;
        self.budget.visit(positions as u64)
    }
}
