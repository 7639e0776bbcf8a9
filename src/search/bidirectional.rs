//! Bidirectional breadth-first search.
//!
//! One side holds every position with some number of pegs that can be reached from the start, the
//! other every position from which a finish can be. The smaller side takes a step, until both
//! have the same number of pegs. If they then share no position, there is no solution.

use serde_json::{Value, json};

use super::problem::SearchProblem;
use crate::board::{PlainPuzzle, Position};
use crate::levels::{
    Archive, Expansion, Frontier, History, LongSearch, MOST_PAGODAS, holes_from_json,
    holes_to_json, learn_pagodas,
};
use crate::limits::{Budget, FastPath, Stop};
use crate::packed::{Direction, PackedBoard};
use crate::proof::pagoda::Pagoda;
use crate::proof::pagoda_set::PagodaSet;

/// The smallest level that is worth a checkpoint: a few hundredths of a second's work.
pub(super) const WORTH_SAVING: u64 = 1 << 16;

/// In mid-game the levels need no forecast until they are this large. It was found by trial.
const LARGEST_TRIAL: u64 = 1 << 21;

pub(crate) struct Bidirectional<const N: usize> {
    /// Forwards, and backwards unless that is the same puzzle over again. Each has the pagodas
    /// that it has learned.
    sides: Vec<(Frontier<N>, Vec<Pagoda>)>,
    /// Jumps between the two sides' levels; 0 once the search is over.
    gap: usize,
    /// The positions that earlier runs expanded.
    resumed: u64,
    /// Whether so many holes are empty at the start that pagodas prune the backward side hard.
    is_midgame: bool,
    pub positions: u64,
    /// A position where the sides met. It is on a solution, and is neither its start nor its end.
    pub middle: Option<Position>,
    search: LongSearch,
}

impl<const N: usize> Bidirectional<N> {
    /// `None` unless there is a problem each way, and room to meet between their starts.
    pub fn new(
        puzzle: &PlainPuzzle,
        packed: &PackedBoard<N>,
        problems: &[SearchProblem<N>],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let [forwards, backwards] = problems else { return Ok(None) };
        let last = forwards.finishes.first().map_or(usize::MAX, |finish| finish.pegs.peg_count());
        let gap @ 4.. = puzzle.start().peg_count().saturating_sub(last) else { return Ok(None) };
        let finishes =
            Value::from_iter(forwards.finishes.iter().map(|finish| holes_to_json(finish.pegs)));
        let mut search =
            LongSearch::begin(puzzle, &packed.group, json!({ "meet": finishes }), budget);
        let (mut sides, mut gap, mut positions, mut middle) = (Vec::new(), gap, 0, None);
        if let Some(result) = search.conclusion() {
            (gap, middle) = (0, holes_from_json(&result["middle"]));
            positions = result["positions"].as_u64().unwrap_or_default();
        } else {
            let names = ["forwards", "backwards"].map(|role| Some(search.name(role)));
            let distinct = if forwards.starts == backwards.starts { 1 } else { 2 };
            search.step(Value::Null, |budget| {
                for (problem, name) in problems[..distinct].iter().zip(names) {
                    let archive = Archive::new(name, WORTH_SAVING);
                    let mut side =
                        problem.frontier(packed, budget)?.archived(archive, History::Dropped);
                    // Each side leaves the other a step, and a lone one serves for both.
                    let each = 3 - distinct;
                    side.rewind(
                        (gap - 1 - usize::from(sides.len() + 1 < distinct)) / each,
                        &problem.expansion(packed, budget),
                    )?;
                    gap -= each * side.depth();
                    positions += side.sizes[..side.depth()].iter().sum::<u64>();
                    sides.push((side, Vec::new()));
                }
                Ok(())
            })?;
        }
        let is_midgame = puzzle.is_midgame();
        Ok(Some(Self { sides, gap, resumed: positions, is_midgame, positions, middle, search }))
    }

    pub fn is_over(&self) -> bool {
        self.gap == 0 || self.sides.iter().any(|(side, _)| side.level.is_empty())
    }

    /// Whether the next step is worth its cost, beside a heuristic that has `searched` so many
    /// positions. A resumed search need not wait for the heuristic to repeat its earlier work, and
    /// the heuristic runs on one rank alone, so each other rank adds as much again.
    pub fn is_due(&self, problems: &[SearchProblem<N>], searched: u64, budget: &Budget) -> bool {
        let ranks = budget.cluster().map_or(1, |cluster| cluster.ranks() as u64);
        let allowance = searched.saturating_mul(ranks).saturating_add(4 * self.resumed);
        let side = &self.sides[self.smaller(problems)].0;
        // One that is still growing fast is far from its peak, so it waits for longer.
        let price = side.level.len() as f64 * side.growth().powi(2) / 2.0;
        let is_on_trial =
            self.is_midgame && side.level.len() <= LARGEST_TRIAL && price <= allowance as f64;
        is_on_trial || side.is_due(self.gap / 2, allowance, budget)
    }

    /// Each side takes one step before size counts, so that they cannot meet at an end.
    fn smaller(&self, problems: &[SearchProblem<N>]) -> usize {
        let size = |&nth: &usize| {
            (self.sides[nth].0.depth() > 0, problems[nth].weight(&self.sides[nth].0.level))
        };
        (0..self.sides.len()).min_by_key(size).expect("there is a side")
    }

    /// Advances the smaller side. Its problem gains the pagodas that are learned on the way.
    pub fn step(
        &mut self,
        packed: &PackedBoard<N>,
        problems: &mut [SearchProblem<N>],
    ) -> Result<(), Stop> {
        let (near, is_lone) = (self.smaller(problems), self.sides.len() == 1);
        let Self { sides, gap, positions, middle, search, .. } = self;
        search.step(Value::Null, |budget| {
            let ((side, learned), problem) = (&mut sides[near], &mut problems[near]);
            *positions += side.level.len();
            let expansion = &problem.expansion(packed, budget);
            if *gap > 1
                && learn_pagodas(expansion, &problem.finishes, &side.level, MOST_PAGODAS, learned)?
            {
                problem.pagodas = PagodaSet::new(packed.board, learned, &problem.finishes);
            }
            let pagodas = &PagodaSet::several(packed.board, learned, &problem.finishes);
            let expansion = Expansion { pagodas, ..problem.expansion(packed, budget) };
            // A lone side serves for both ends, so each of its steps counts twice.
            if *gap > 1 + usize::from(is_lone) {
                side.advance(&expansion)?;
                *gap -= 1 + usize::from(is_lone);
                side.foretell(*gap / 2, budget);
                return Ok(());
            }

            // The last jump is only looked up in the far side, which spares the largest level.
            let (last, far) = (&sides[near].0.level, &sides[sides.len() - 1 - near].0.level);
            let shared = match (is_lone, *gap) {
                (true, 2) => {
                    expansion.join(last, &expansion.next(last, None)?, Direction::Backwards)?
                }
                (true, _) => expansion.join(last, far, Direction::Backwards)?,
                (false, _) => expansion.join(last, far, Direction::Forwards)?,
            };
            // In a puzzle that is its own reverse, the complement of a winning position wins too.
            *middle = shared
                .cheapest(budget, &|_, ()| Some(0))?
                .map(|(pegs, ())| Position::from_bits(pegs));
            *gap = 0;
            budget.trace(FastPath::Bidirectional);
            Ok(())
        })?;
        if self.is_over() && self.positions >= WORTH_SAVING {
            self.search.conclude(
                &json!({ "middle": self.middle.map(holes_to_json), "positions": self.positions }),
            );
        }
        Ok(())
    }
}
