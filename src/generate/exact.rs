//! The measures that follow every solution: how many there are, how many are distinct, and the exact
//! chance that random play finds one. They share one winning set, and one graph of it.

use crate::board::{PlainPuzzle, Puzzle};
use crate::levels::{Chance, Count};
use crate::limits::{Budget, Stop};
use crate::solvers::count::{Figure, WinningGraph, WinningSet, count_within, is_in_parts};
use crate::solvers::distinct::{count_distinct, count_distinct_in};

/// Each measure comes with its own budget, and leaves what it has found to the next.
pub(super) struct Exact<'a> {
    pub puzzle: &'a Puzzle,
    /// With kinds of peg, each measure is a count of its own.
    plain: Option<PlainPuzzle>,
    set: Option<WinningSet>,
    graph: Option<WinningGraph>,
}

impl<'a> Exact<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, plain: puzzle.plain(), set: None, graph: None }
    }

    /// Finds the winning set, unless that is done. Its cost is the one that cannot be foreseen.
    pub fn prepare(&mut self, budget: &Budget) -> Result<(), Stop> {
        if let (Some(plain), false) = (&self.plain, self.is_prepared()) {
            self.set = Some(WinningSet::within(plain, budget)?);
        }
        Ok(())
    }

    pub fn is_prepared(&self) -> bool {
        self.set.is_some() || self.graph.is_some()
    }

    /// The graph takes the place of the set.
    fn link(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.prepare(budget)?;
        if let (Some(plain), Some(set)) = (&self.plain, &self.set) {
            (self.graph, self.set) = (Some(WinningGraph::new(plain, set, budget)?), None);
        }
        Ok(())
    }

    /// A share of the chance that leaves the winning positions never comes back, so they are enough.
    pub fn chance(&mut self, budget: &Budget) -> Result<f64, Stop> {
        self.link(budget)?;
        if let Some(graph) = &self.graph {
            return graph.ways(budget).map(|Chance(chance)| chance);
        }
        let counts = count_within(self.puzzle, &[Figure::Odds], &[], budget);
        counts.stop.map_or_else(|| Ok(counts.odds.map_or(0.0, |odds| odds.goal)), Err)
    }

    pub fn solutions(&mut self, budget: &Budget) -> Result<Count, Stop> {
        match self.solutions_in_passing(budget) {
            // A count on its own needs less memory.
            Ok(None) | Err(Stop::MemoryLimit { .. }) => (self.set, self.graph) = (None, None),
            Ok(Some(solutions)) => return Ok(solutions),
            Err(stop) => return Err(stop),
        }
        let counts = count_within(self.puzzle, &[Figure::Solutions], &[], budget);
        counts.stop.map_or_else(|| Ok(counts.solutions.unwrap_or_default()), Err)
    }

    /// The solutions, from what the other measures need anyway. A count takes a board's parts one by
    /// one, which is far quicker than that.
    fn solutions_in_passing(&mut self, budget: &Budget) -> Result<Option<Count>, Stop> {
        if self.graph.is_none() && self.plain.as_ref().is_some_and(is_in_parts) {
            return Ok(None);
        }
        self.prepare(budget)?;
        if let Some(solutions) = self.set.as_ref().and_then(|set| set.solutions_by_bitmap(budget)) {
            return solutions.map(Some);
        }
        self.link(budget)?;
        self.graph.as_ref().map(|graph| graph.ways(budget)).transpose()
    }

    /// How many distinct solutions were found, and the limit that came before the rest, if one did.
    pub fn distinct(&mut self, budget: &Budget) -> (u64, Option<Stop>) {
        match (self.link(budget), &self.plain, &self.graph) {
            (Err(stop), ..) => (0, Some(stop)),
            (_, Some(plain), Some(graph)) => count_distinct_in(plain, graph, u64::MAX, budget),
            _ => count_distinct(self.puzzle, u64::MAX, budget),
        }
    }
}
