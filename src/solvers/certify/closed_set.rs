//! A breadth-first search that keeps every level, and every pagoda that it pruned by.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::CertifyError;
use super::writer::{Claims, Scope};
use crate::board::{PlainPuzzle, Position};
use crate::levels::{Frontier, learn_pagodas};
use crate::limits::{Budget, Reservation, Stop};
use crate::packed::PackedBoard;
use crate::proof::certificate::LARGEST_CERTIFICATE;
use crate::proof::pagoda::Pagoda;
use crate::proof::pagoda_set::{LANES, PagodaSet};
use crate::search::problem::SearchProblem;

pub(super) struct ClosedSet<'a, const N: usize> {
    packed: &'a PackedBoard<'a, N>,
    scope: &'a Scope,
    budget: &'a Budget,
    problem: SearchProblem<N>,
    frontier: Frontier<N>,
    learned: Vec<Pagoda>,
    /// All that have been pruned by.
    pagodas: BTreeSet<Pagoda>,
    /// Every level that has been expanded, as the certificate lists it.
    text: String,
    has_met_goal: bool,
    memory: Reservation,
}

impl<'a, const N: usize> ClosedSet<'a, N> {
    pub fn new(
        puzzle: &PlainPuzzle,
        packed: &'a PackedBoard<N>,
        scope: &'a Scope,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let problem = SearchProblem::forwards(puzzle, &puzzle.finishes());
        let (frontier, memory) = (problem.frontier(packed, budget)?, budget.no_memory());
        let pagodas = BTreeSet::from_iter(Pagoda::of_peg_types(packed.board));
        let (learned, text, has_met_goal) = Default::default();
        Ok(Self {
            packed,
            scope,
            budget,
            problem,
            frontier,
            learned,
            pagodas,
            text,
            has_met_goal,
            memory,
        })
    }

    pub fn is_over(&self) -> bool {
        self.has_met_goal || self.frontier.level.is_empty()
    }

    /// The size of the certificate, once the newest level is in it.
    pub fn bytes(&self) -> u64 {
        self.frontier.sizes.iter().sum::<u64>() * (self.scope.hex(Position::EMPTY).len() as u64 + 1)
    }

    /// Lists the newest level and makes the next. Returns the positions expanded so far.
    pub fn step(&mut self) -> Result<u64, Stop> {
        self.list()?;
        let Self { packed, budget, problem, frontier, learned, .. } = self;
        let expanded = frontier.sizes.iter().sum();
        let expansion = &problem.expansion(packed, budget);
        if learn_pagodas(expansion, &problem.finishes, &frontier.level, LANES, learned)? {
            problem.pagodas = PagodaSet::new(packed.board, learned, &problem.finishes);
            self.pagodas.extend(learned.iter().cloned());
        }
        frontier.advance(&problem.expansion(packed, budget))?;
        let is_goal = |pegs, (): &()| problem.goal.is_met(pegs, frontier.level.pegs).then_some(0);
        self.has_met_goal = problem.goal.is_within_reach(frontier.level.pegs)
            && frontier.level.cheapest(budget, &is_goal)?.is_some();
        Ok(expanded)
    }

    fn list(&mut self) -> Result<(), Stop> {
        let bytes = self.bytes();
        if bytes > LARGEST_CERTIFICATE {
            return Err(Stop::MemoryLimit { needed: bytes });
        }
        // The text grows by doubling, and is then copied into its claim.
        self.memory.resize(3 * bytes)?;
        let mut images = self.packed.forms.blank_images();
        self.frontier.level.for_each(self.budget, |pegs, ()| {
            let class = self.packed.forms.canonical(pegs, &mut images);
            self.text.extend([&self.scope.hex(Position::from_bits(class)), " "]);
        })
    }

    pub fn write(self, claims: &mut Claims) -> Result<(), CertifyError> {
        let Self { packed, scope, problem, .. } = self;
        if self.has_met_goal {
            return Err(CertifyError::Solvable);
        }
        let symmetries = packed.group.symmetries().iter().map(|symmetry| {
            scope.spread(
                &Vec::from_iter(symmetry.0.iter().map(|&image| scope.number(image))),
                |hole| hole,
            )
        });
        let pagodas = self.pagodas.iter().map(|pagoda| scope.spread(pagoda.weights(), |_| 0));
        let mut reason = json!({
            "by": "closed",
            "symmetries": Value::from_iter(symmetries),
            "pagodas": Value::from_iter(pagodas),
            "meet": null,
            "forwards": "",
            "backwards": "",
        });
        // The macro would copy it.
        reason["forwards"] = self.text.into();
        claims.add(scope, problem.starts[0], &problem.finishes, reason)
    }
}
