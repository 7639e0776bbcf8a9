//! Bidirectional breadth-first search.
//!
//! One side holds every position with some number of pegs that can be reached from the start, the
//! other every position from which a finish can be. The smaller side takes a step, until both
//! have the same number of pegs. If they then share no position, there is no solution.

use super::problem::SearchProblem;
use crate::board::Position;
use crate::levels::{Frontier, learn_pagodas};
use crate::limits::{Budget, FastPath, Stop};
use crate::packed::{Direction, PackedBoard};
use crate::proof::pagoda::Pagoda;
use crate::proof::pagoda_set::PagodaSet;

pub(crate) struct Bidirectional<const N: usize> {
    /// Forwards, and backwards unless that is the same puzzle over again. Each has the pagodas
    /// that it has learned.
    sides: Vec<(Frontier<N>, Vec<Pagoda>)>,
    /// Jumps between the two sides' levels; 0 once the search is over.
    gap: usize,
    /// What a linear program costs, in positions.
    pub program_cost: u64,
    pub positions: u64,
    /// A position where the sides met. It is on a solution, and is neither its start nor its end.
    pub middle: Option<Position>,
}

impl<const N: usize> Bidirectional<N> {
    /// `None` unless there is a problem each way, and room to meet between their starts.
    pub fn new(
        packed: &PackedBoard<N>,
        problems: &[SearchProblem<N>],
        budget: &Budget,
    ) -> Option<Self> {
        let [forwards, backwards] = problems else { return None };
        let gap = forwards.starts[0]
            .peg_count()
            .checked_sub(forwards.finishes.first()?.pegs.peg_count())?;
        let side =
            |problem: &SearchProblem<N>| Some((problem.frontier(packed, budget).ok()?, Vec::new()));
        let distinct = if forwards.starts == backwards.starts { 1 } else { 2 };
        let sides = problems[..distinct].iter().map(side).collect::<Option<_>>()?;
        (gap >= 4).then_some(Self {
            sides,
            gap,
            program_cost: Pagoda::cost(packed.board),
            positions: 0,
            middle: None,
        })
    }

    pub fn is_over(&self) -> bool {
        self.gap == 0 || self.sides.iter().any(|(side, _)| side.level.is_empty())
    }

    pub fn is_due(&self, searched: u64, budget: &Budget) -> bool {
        self.sides[self.smaller()].0.is_due(self.gap / 2, searched, budget)
    }

    /// Each side takes one step before size counts, so that they cannot meet at an end.
    fn smaller(&self) -> usize {
        let size = |&nth: &usize| (self.sides[nth].0.depth() > 0, self.sides[nth].0.level.len());
        (0..self.sides.len()).min_by_key(size).expect("there is a side")
    }

    /// Advances the smaller side. Its problem gains the pagodas that are learned on the way.
    pub fn step(
        &mut self,
        packed: &PackedBoard<N>,
        problems: &mut [SearchProblem<N>],
        budget: &Budget,
    ) -> Result<(), Stop> {
        // A lone side serves for both ends, so each of its steps counts twice.
        let (near, is_lone) = (self.smaller(), self.sides.len() == 1);
        let ((side, learned), problem) = (&mut self.sides[near], &mut problems[near]);
        self.positions += side.level.len() as u64;
        if self.gap > 1 {
            let expansion = problem.expansion(packed, budget);
            // Learning should take less time than the step that follows it.
            let programs = side.level.len() as u64 / self.program_cost;
            if learn_pagodas(&expansion, &problem.finishes, &side.level, programs, learned)? {
                problem.pagodas = PagodaSet::new(packed.board, learned, &problem.finishes);
            }
        }
        let expansion = problem.expansion(packed, budget);
        let left = if self.gap > 1 { Some(side.advance(&expansion)?) } else { None };
        if self.gap > 1 + usize::from(is_lone) {
            self.gap -= 1 + usize::from(is_lone);
            return Ok(());
        }

        // The last jump is only looked up in the far side, which spares the largest level.
        let far = &self.sides[self.sides.len() - 1 - near].0.level;
        let seen = if is_lone { Direction::Backwards } else { Direction::Forwards };
        let last = left.as_ref().unwrap_or(&self.sides[near].0.level);
        let shared = expansion.next(last, Some((far, seen)))?;
        // In a puzzle that is its own reverse, the complement of a winning position wins too.
        self.middle = shared.iter().map(|(pegs, ())| Position::from_bits(pegs)).max();
        self.gap = 0;
        budget.trace(FastPath::Bidirectional);
        Ok(())
    }
}
