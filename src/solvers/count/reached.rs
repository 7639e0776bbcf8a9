//! The levels that can be reached from one end of a puzzle without passing a goal, less the positions
//! that a pagoda refutes.

use super::levels::LevelCounter;
use crate::levels::{Archive, Expansion, Frontier, History, Level, MOST_PAGODAS, learn_pagodas};
use crate::limits::{Budget, Stage, Stop};
use crate::packed::GoalTest;
use crate::proof::pagoda::Pagoda;
use crate::proof::pagoda_set::PagodaSet;
use crate::search::problem::SearchProblem;

/// The most levels in a row that are not kept, and the size from which that is worth it.
pub(super) const LONGEST_BRIDGE: usize = 2;
const LEAST_DROPPED: u64 = 1 << 26;

pub(super) struct Reached<'a, const N: usize> {
    counter: &'a LevelCounter<'a, N>,
    problem: &'a SearchProblem<N>,
    expansion: Expansion<'a, N>,
    frontier: Frontier<N>,
    learned: Vec<Pagoda>,
    /// If large levels are dropped, the depth that the kept ones are counted back from.
    pub last_kept: Option<usize>,
}

impl<'a, const N: usize> Reached<'a, N> {
    pub fn new(
        counter: &'a LevelCounter<N>,
        problem: &'a SearchProblem<N>,
        until: Option<&'a GoalTest<N>>,
        name: Option<&str>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let archive = Archive::new(name.map(|name| format!("{name}promising")), 0);
        let frontier = problem.frontier(&counter.packed, budget)?.archived(archive, History::Kept);
        let expansion = Expansion { until, ..problem.expansion(&counter.packed, budget) };
        Ok(Self { counter, problem, expansion, frontier, learned: Vec::new(), last_kept: None })
    }

    /// Grows the smaller side until one of the `jumps` lies between them, and gives this one's depth.
    pub fn meet(&mut self, far: &mut Self, jumps: usize) -> Result<usize, Stop> {
        let _phase = self.expansion.budget.begin(Stage::Counting);
        for gap in (2..=jumps).rev() {
            let weight = |side: &Self| side.problem.weight(&side.frontier.level);
            let (near, other) =
                if weight(self) <= weight(far) { (&mut *self, &*far) } else { (&mut *far, &*self) };
            near.counter.look_ahead(
                &near.frontier,
                Some(&other.frontier),
                gap / 2,
                near.expansion.budget,
            )?;
            near.advance(0)?;
        }
        Ok(self.frontier.depth())
    }

    /// The level at a depth, made from the nearest one before it that is stored.
    pub fn level(&mut self, depth: usize) -> Result<Level<N>, Stop> {
        /// A level that takes less time than so many linear programs seldom has much to prune.
        const LEAST_PROGRAMS: u64 = 32;
        let Expansion { packed, budget, .. } = self.expansion;
        let _phase = budget.begin(Stage::Counting);
        self.frontier.rewind(depth, &self.expansion)?;
        while self.frontier.depth() < depth {
            self.counter.look_ahead(&self.frontier, None, depth - self.frontier.depth(), budget)?;
            let (parent, size) = (self.frontier.depth(), self.frontier.level.len());
            self.advance(LEAST_PROGRAMS * Pagoda::cost(packed.board))?;
            if self.may_drop(parent) && (size >= LEAST_DROPPED || budget.is_tiny()) {
                self.frontier.archive.discard(parent, budget)?;
            }
        }
        budget.report(|progress| progress.forecast = None);
        Ok(self.frontier.level.clone())
    }

    /// Learns pagodas first, if the level has the `least` positions for that.
    fn advance(&mut self, least: u64) -> Result<(), Stop> {
        let Self { problem: SearchProblem { finishes, .. }, expansion, frontier, learned, .. } =
            self;
        if frontier.level.len() >= least || expansion.budget.is_tiny() {
            learn_pagodas(expansion, finishes, &frontier.level, MOST_PAGODAS, learned)?;
        }
        let pagodas = &PagodaSet::several(expansion.packed.board, learned, finishes);
        frontier.advance(&Expansion { pagodas, ..*expansion })
    }

    fn may_drop(&self, depth: usize) -> bool {
        let is_between =
            |last: usize| depth < last && !(last - depth).is_multiple_of(LONGEST_BRIDGE + 1);
        depth > 0 && self.last_kept.is_some_and(is_between)
    }

    pub fn has_dropped(&mut self, depth: usize) -> Result<bool, Stop> {
        Ok(self.may_drop(depth) && self.frontier.archive.get(depth, &self.expansion)?.is_none())
    }

    pub fn forget(&mut self, depth: usize) -> Result<(), Stop> {
        self.frontier.rewind(0, &self.expansion)?;
        self.frontier.archive.discard(depth, self.expansion.budget)
    }
}
