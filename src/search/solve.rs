//! Solving a puzzle: the cheap proofs first, then passes, then the costly proofs beside them.

use std::time::Duration;

use super::backtrack::Engine;
use super::course::Course;
use super::idle::without_idle_moves;
use super::meet::{Meeting, Step};
use super::schedule::{Schedule, Verdict};
use crate::board::bits::with_width;
use crate::board::symmetry::Group;
use crate::board::{Jump, Position, Puzzle};
use crate::limits::{Budget, Limits, Stage, Stop};
use crate::proof::Proof;
use crate::proof::pagoda::Pagoda;
use crate::proof::refutation::Refutation;

/// The answer to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These jumps lead from the start to the goal.
    Solved(Vec<Jump>),
    /// There is no solution. Together the proofs rule out every finish that the goal allows.
    Impossible(Vec<Proof>),
    /// A limit came first, so nothing is known either way.
    #[non_exhaustive]
    Undecided {
        /// Which limit.
        reason: Stop,
        /// The jumps to the position with the fewest pegs that was reached.
        best: Vec<Jump>,
    },
}

/// What a search took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Positions visited, counting each time that one was.
    pub positions: u64,
    /// The time from start to answer.
    pub elapsed: Duration,
}

impl Stats {
    pub(super) fn of(budget: &Budget) -> Self {
        Self { positions: budget.positions(), elapsed: budget.elapsed() }
    }
}

/// The result of [`solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The answer.
    pub outcome: Outcome,
    /// What it took.
    pub stats: Stats,
}

/// Finds a solution, or proves that there is none.
///
/// ```
/// use pegsol::{Limits, Outcome, Puzzle};
///
/// let puzzle = Puzzle::built_in("wiegleb")?;
/// match pegsol::solve(&puzzle, &Limits::new()).outcome {
///     Outcome::Solved(jumps) => assert!(puzzle.is_goal(puzzle.start().after_all(&jumps))),
///     Outcome::Impossible(proofs) => panic!("{proofs:?}"),
///     Outcome::Undecided { reason, .. } => panic!("{reason}"),
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle, limits: &Limits) -> Report {
    let budget = Budget::start(limits);
    Report { outcome: decide(puzzle, Evidence::Certificates, &budget), stats: Stats::of(&budget) }
}

/// What an impossible puzzle's proofs are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    /// For a person: look for certificates even when a search has settled it.
    Certificates,
    /// For another search, which only needs the verdict.
    Whichever,
}

pub(super) fn decide(puzzle: &Puzzle, evidence: Evidence, budget: &Budget) -> Outcome {
    if puzzle.is_goal(puzzle.start()) {
        return Outcome::Solved(Vec::new());
    }
    let refutation = Refutation::by_class(puzzle);
    if refutation.is_complete() {
        return Outcome::Impossible(refutation.proofs);
    }
    with_width!(puzzle.board(), N => {
        let mut solver = Solver::<N> {
            puzzle,
            budget,
            engine: Engine::new(puzzle.board(), Group::of_puzzle(puzzle)),
            schedule: Schedule::default(),
            refutation,
        };
        solver.run(evidence).unwrap_or_else(|reason| Outcome::Undecided { reason, best: solver.schedule.longest })
    })
}

struct Solver<'a, const N: usize> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    engine: Engine<'a, N>,
    schedule: Schedule,
    refutation: Refutation,
}

impl<const N: usize> Solver<'_, N> {
    fn run(&mut self, evidence: Evidence) -> Result<Outcome, Stop> {
        // Most solvable puzzles are solved before a linear program could finish.
        let courses = Course::both_ways(self.puzzle, &self.refutation.open);
        while self.schedule.positions < 2 * Pagoda::cost(self.puzzle.board()) {
            if let Some(verdict) = self.schedule.next_round(&self.engine, &courses, self.budget)? {
                if matches!(verdict, Verdict::NoSolution { .. })
                    && evidence == Evidence::Certificates
                {
                    // The search is a proof already, so a better one is not worth a long wait.
                    let _ = self.add_pagodas(&self.budget.for_at_most(Duration::from_secs(2)));
                }
                return Ok(self.outcome(verdict));
            }
        }

        self.add_pagodas(self.budget)?;
        if self.refutation.is_complete() {
            return Ok(self.outcome(Verdict::NoSolution { positions: 0 }));
        }

        // Passes are the better way to find a solution, and levels to prove that there is none.
        let mut courses = Course::both_ways(self.puzzle, &self.refutation.open);
        let mut meeting = Meeting::new(&self.engine, &courses, self.budget);
        loop {
            let step = match &mut meeting {
                Some(meeting) => meeting.keep_up(
                    &self.engine,
                    &mut courses,
                    self.schedule.positions,
                    self.budget,
                ),
                None => Ok(Step::Waiting),
            };
            match step {
                Ok(Step::Missed { positions }) => {
                    return Ok(self.outcome(Verdict::NoSolution { positions }));
                }
                Ok(Step::Met(middle)) => {
                    drop(meeting);
                    return self.solution_through(middle);
                }
                // The passes need no more memory than they are given.
                Err(Stop::MemoryLimit { .. }) => meeting = None,
                Err(stop) => return Err(stop),
                Ok(Step::Waiting) => {}
            }
            if let Some(verdict) = self.schedule.next_round(&self.engine, &courses, self.budget)? {
                return Ok(self.outcome(verdict));
            }
        }
    }

    fn add_pagodas(&mut self, budget: &Budget) -> Result<(), Stop> {
        budget.report(|progress| progress.stage = Stage::Certificates);
        self.refutation.add_pagodas(self.puzzle, &self.engine.group, budget)
    }

    fn outcome(&self, verdict: Verdict) -> Outcome {
        match verdict {
            Verdict::Solution(jumps) => Outcome::Solved(without_idle_moves(self.puzzle, jumps)),
            Verdict::NoSolution { .. } if self.refutation.is_complete() => {
                Outcome::Impossible(self.refutation.needed_proofs(self.puzzle))
            }
            Verdict::NoSolution { positions } => {
                let certificates = self.refutation.proofs.iter().cloned();
                Outcome::Impossible(certificates.chain([Proof::Search { positions }]).collect())
            }
        }
    }

    /// The levels keep no paths, but each half of a solution is a far smaller puzzle.
    fn solution_through(&self, middle: Position) -> Result<Outcome, Stop> {
        let first = line_between(&self.puzzle.between(self.puzzle.start(), middle), self.budget)?;
        let second = line_between(&self.puzzle.continued_from(middle), self.budget)?;
        Ok(Outcome::Solved([first, second].concat()))
    }
}

/// The jumps that solve a puzzle which an exhaustive search has shown to be solvable.
pub(super) fn line_between(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Jump>, Stop> {
    match decide(puzzle, Evidence::Whichever, &budget.quietly()) {
        Outcome::Solved(jumps) => Ok(jumps),
        Outcome::Undecided { reason, .. } => Err(reason),
        Outcome::Impossible(_) => unreachable!("two exhaustive searches disagree"),
    }
}
