//! The engines that decide a puzzle: passes first, then the costly proofs beside them.

use super::Outcome;
use super::idle::without_idle_moves;
use super::parts::{solve_parts, split};
use super::solve::{Evidence, line_between};
use crate::board::symmetry::Group;
use crate::board::{Finish, PlainPuzzle, Position};
use crate::limits::{Budget, Stage, Stop};
use crate::packed::PackedBoard;
use crate::proof::Method;
use crate::proof::jump_counts::{BranchAndCut, strike_off_by_fractions};
use crate::proof::pagoda::Pagoda;
use crate::proof::refutation::Refutation;
use crate::schedule::table::{HEAD_START, Name, SOLVE};
use crate::schedule::{
    Aim, Allowance, Finding, Hired, Question, Scheduler, Task, Tasks, Turn, engine,
};
use crate::search::bidirectional::Bidirectional;
use crate::search::problem::SearchProblem;
use crate::search::widening::Widening;

/// With no more pegs than this, levels and diagrams are small and may well finish before the passes,
/// which therefore get no head start.
const MOST_PEGS_OF_SHORT_GAME: usize = 24;
/// A search is a proof already, so pagodas that would read better get only about two seconds' work.
const WORK_FOR_BETTER_PROOF: u64 = 1 << 23;

pub(super) struct Solver<'a, const N: usize> {
    puzzle: &'a PlainPuzzle,
    budget: &'a Budget,
    packed: PackedBoard<'a, N>,
    problems: Vec<SearchProblem<N>>,
    evidence: Evidence,
    refutation: Refutation,
    /// The finishes that neither the `refutation` nor jump counts have ruled out. The symmetries
    /// need not keep this list: it holds every finish that can be reached, and they keep those.
    open: Vec<Finish>,
    widening: Widening,
    has_tried_pagodas: bool,
    verdict: Option<Outcome>,
    /// A position that is known to be on a solution.
    middle: Option<Position>,
}

impl<const N: usize> Question for Solver<'_, N> {
    fn is_settled(&self) -> bool {
        self.verdict.is_some() || self.middle.is_some() || self.refutation.is_complete()
    }
}

impl<const N: usize> Tasks for Solver<'_, N> {
    fn open(&self) -> Vec<Task> {
        vec![Task { start: self.puzzle.start(), aim: Aim::Goal(self.open.clone()) }]
    }

    fn learn(&mut self, start: Position, finding: Finding) -> Result<(), Stop> {
        match finding {
            Finding::Line(line) if self.puzzle.is_goal(start.after_all(&line)) => {
                self.verdict = Some(Outcome::Solved(line));
            }
            Finding::Line(line) if line.len() > self.widening.longest.len() => {
                self.problems[0].report_line(line.len(), self.budget);
                self.widening.longest = line;
            }
            Finding::Refuted { open, cases, .. } => {
                self.verdict =
                    open.is_empty().then(|| Outcome::by_search(Method::JumpCounts, cases));
                self.open = open;
            }
            Finding::Reachable(reachable) => {
                self.verdict = Some(match reachable.meeting(&self.open) {
                    Some(end) => Outcome::Solved(reachable.line_to(self.puzzle.board(), end)),
                    None => Outcome::by_search(Method::Diagram, reachable.nodes()),
                });
            }
            _ => {}
        }
        Ok(())
    }
}

impl<'a, const N: usize> Solver<'a, N> {
    pub fn new(
        puzzle: &'a PlainPuzzle,
        refutation: Refutation,
        evidence: Evidence,
        budget: &'a Budget,
    ) -> Self {
        Self {
            puzzle,
            budget,
            packed: PackedBoard::new(puzzle.board(), Group::of_puzzle(puzzle)),
            problems: SearchProblem::both_ways(puzzle, &refutation.open),
            open: refutation.open.clone(),
            evidence,
            refutation,
            widening: Widening::default(),
            has_tried_pagodas: false,
            verdict: None,
            middle: None,
        }
    }

    pub fn decide(mut self) -> Outcome {
        let _phase = self.budget.begin(Stage::Searching);
        let ran = self.run();
        // The job may go on to other work, of which these say nothing.
        self.budget.report(|progress| (progress.fewest_pegs, progress.forecast) = (None, None));
        ran.unwrap_or_else(|reason| Outcome::Undecided { reason, best: self.widening.longest })
    }

    fn run(&mut self) -> Result<Outcome, Stop> {
        if let Some(parts) = split(self.puzzle) {
            let before = self.budget.positions();
            let solved = solve_parts(
                &parts,
                &self.refutation.open,
                self.budget,
                &mut self.widening.longest,
            )?;
            let none = Outcome::by_search(Method::Parts, self.budget.positions() - before);
            self.verdict = Some(solved.map_or(none, Outcome::Solved));
        }
        // A person's puzzle mostly has a solution. Another search's time goes on those with none.
        let mut scheduler = Scheduler::new(self.puzzle, self.budget);
        if self.evidence == Evidence::Certificates
            && self.puzzle.start().peg_count() > MOST_PEGS_OF_SHORT_GAME
        {
            scheduler.head_start = HEAD_START;
        }
        // In mid-game, branch and cut refutes all that plain jump counts do, and more.
        let cuts_suffice =
            self.puzzle.is_midgame() && BranchAndCut::suits(self.puzzle.board(), &self.open);
        scheduler.run(&SOLVE, self, &|name| match name {
            Name::Passes => engine(Self::widen),
            Name::Fractions => engine(Self::try_fractions),
            Name::Pagodas => engine(Self::try_pagodas),
            Name::Fibonacci => engine(Self::try_fibonacci),
            Name::Bidirectional => Self::bidirectional(),
            Name::BranchAndCut => Self::branch_and_cut(),
            Name::JumpCounts if cuts_suffice => engine(|_, _| Ok(Turn::Finished)),
            shared => scheduler.hire(shared),
        })?;

        if let Some(middle) = self.middle {
            // Levels keep no paths, but each half of a solution is a far smaller puzzle.
            let first =
                line_between(&self.puzzle.between(self.puzzle.start(), middle), self.budget)?;
            let second = line_between(&self.puzzle.continued_from(middle), self.budget)?;
            return Ok(Outcome::Solved([first, second].concat()));
        }
        let search = match self.verdict.take() {
            Some(Outcome::Solved(jumps)) => {
                return Ok(Outcome::Solved(without_idle_moves(self.puzzle, jumps)));
            }
            Some(Outcome::Impossible(proofs)) => proofs,
            _ => Vec::new(),
        };
        if self.evidence == Evidence::Certificates && !self.has_tried_pagodas {
            let _ = self.add_pagodas(&self.budget.for_work(WORK_FOR_BETTER_PROOF));
        }
        if self.evidence == Evidence::Certificates {
            self.refutation.add_fibonacci(self.puzzle);
        }
        Ok(Outcome::Impossible(match self.refutation.is_complete() {
            true => self.refutation.needed_proofs(self.puzzle),
            false => self.refutation.proofs.iter().cloned().chain(search).collect(),
        }))
    }

    fn widen(&mut self, _: Allowance) -> Result<Turn, Stop> {
        self.verdict = self.widening.next_round(&self.packed, &self.problems, self.budget)?;
        Ok(Turn::Worked(self.widening.positions * self.packed.slowness()))
    }

    /// Strikes off the finishes that some pagoda rules out, without finding its small weights. On a
    /// small board that is several times quicker, so those can wait for the verdict.
    fn try_fractions(&mut self, _: Allowance) -> Result<Turn, Stop> {
        let (puzzle, budget, before) = (self.puzzle, self.budget, self.open.len());
        if 2 * Pagoda::cost(puzzle.board()) <= HEAD_START {
            strike_off_by_fractions(puzzle.board(), puzzle.start(), &mut self.open, budget)?;
            self.aim_at_open(before);
        }
        Ok(Turn::Finished)
    }

    fn try_pagodas(&mut self, _: Allowance) -> Result<Turn, Stop> {
        let before = self.open.len();
        self.add_pagodas(self.budget)?;
        self.open.retain(|finish| self.refutation.open.contains(finish));
        self.aim_at_open(before);
        Ok(Turn::Finished)
    }

    /// Aims the searches at the finishes that are still open, if they are fewer than `before`.
    fn aim_at_open(&mut self, before: usize) {
        if self.open.is_empty() {
            self.verdict = Some(Outcome::by_search(Method::JumpCounts, before as u64));
        } else if self.open.len() < before {
            self.problems = SearchProblem::both_ways(self.puzzle, &self.open);
        }
    }

    fn add_pagodas(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.has_tried_pagodas = true;
        let _phase = budget.begin(Stage::Certificates);
        self.refutation.add_pagodas(self.puzzle, &self.packed.group, budget)
    }

    fn try_fibonacci(&mut self, _: Allowance) -> Result<Turn, Stop> {
        self.refutation.add_fibonacci(self.puzzle);
        Ok(Turn::Finished)
    }

    /// While it keeps striking off finishes, it keeps its turn. A nearly full board has no stragglers
    /// for its cuts to find.
    fn branch_and_cut<'b>() -> Hired<'b, Self>
    where
        'a: 'b,
    {
        let (mut begun, mut fruitful) = (None, 0);
        engine(move |solver: &mut Self, allowance| {
            let Self { puzzle, budget, .. } = *solver;
            if puzzle.is_nearly_full() || !BranchAndCut::suits(puzzle.board(), &solver.open) {
                return Ok(Turn::Finished);
            }
            let work @ 1.. = allowance.with_bonus(fruitful).left() else {
                return Ok(Turn::Waits);
            };
            let search = match &mut begun {
                Some(search) => search,
                vacant => vacant.insert(BranchAndCut::new(puzzle.board(), &solver.open, budget)?),
            };
            let _phase = budget.begin(Stage::Certificates);
            let (mut open, before) = (solver.open.clone(), budget.work());
            let line = search.strike_off(puzzle.start(), &mut open, work, budget)?;
            let spent = allowance.spent + budget.work() - before;
            if open.len() < solver.open.len() {
                fruitful = spent;
            }
            let refuted = Finding::Refuted { open, cases: search.cases(), reasons: Vec::new() };
            solver.learn(puzzle.start(), line.map_or(refuted, Finding::Line))?;
            Ok(Turn::Worked(spent))
        })
    }

    /// It starts from the finishes that are open. With fewer it finds far stronger pagodas, so it
    /// begins again when jump counts have struck off half of them, unless that would throw away
    /// long work, which an earlier run may have saved.
    fn bidirectional<'b>() -> Hired<'b, Self> {
        /// The positions that levels expand in some seconds.
        const MOST_POSITIONS_THROWN_AWAY: u64 = 1 << 24;
        /// A level of so few positions takes less time than a round of passes takes to set up.
        const POSITIONS_OF_FREE_LEVEL: u64 = 1024;
        let mut begun: Option<Bidirectional<N>> = None;
        engine(move |solver: &mut Self, allowance| {
            let is_young =
                begun.as_ref().is_none_or(|search| search.positions < MOST_POSITIONS_THROWN_AWAY);
            if is_young && 2 * solver.open.len() <= solver.problems[0].finishes.len() {
                solver.problems = SearchProblem::both_ways(solver.puzzle, &solver.open);
                begun = None;
            }
            let Self { puzzle, packed, problems, budget, .. } = solver;
            if begun.is_none() {
                begun = Bidirectional::new(puzzle, packed, problems, budget)?;
            }
            let Some(search) = &mut begun else { return Ok(Turn::Finished) };
            if search.is_over() {
                solver.middle = search.middle;
                solver.verdict = search
                    .middle
                    .is_none()
                    .then_some(Outcome::by_search(Method::Positions, search.positions));
                Ok(Turn::Finished)
            } else if search.is_due(
                problems,
                (allowance.earned / packed.slowness()).max(POSITIONS_OF_FREE_LEVEL),
                budget,
            ) {
                search.step(packed, problems).map(|()| Turn::Worked(allowance.spent))
            } else {
                Ok(Turn::Waits)
            }
        })
    }
}
