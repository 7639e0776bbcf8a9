//! The text of `solve`.

use thousands::Separable;

use super::lesson::Lesson;
use super::response::shortfall;
use super::steps::steps;
use super::{Render, Status, Surprise, plan, proofs, svg};
use crate::board::Jump;
use crate::phrases::{self, explain, length, paragraphs};
use crate::proof::Proof;
use crate::questions::{Line, NamedProof, SolveResponse, Step};
use crate::solvers::{Change, Objective, Outcome, Verdict};
use crate::text::counted;

impl Render for SolveResponse {
    fn text(&self) -> String {
        if let Some(lesson) = Lesson::of(self) {
            return plan::text(&lesson);
        }
        let (puzzle, goal, diagrams) =
            (&self.puzzle, phrases::goal(&self.puzzle), self.request.diagrams);
        let end = |jumps: &[Jump]| puzzle.diagram(&puzzle.state().after_all(jumps));
        match self.outcome {
            Outcome::Solved(()) => {
                let jumps = jumps(&self.line);
                let (merit, steps) = (merit(self, &jumps), steps(puzzle, &jumps, diagrams));
                match self.request.objective() {
                    None if jumps.is_empty() => {
                        format!(
                            "Solved in {merit}, as the goal is met already (goal: {goal}):\n{steps}"
                        )
                    }
                    objective if !objective.is_some_and(Objective::ignores_goal) => {
                        format!("Solved in {merit} (goal: {goal}):\n{steps}")
                    }
                    _ if diagrams => format!("Solved in {merit}:\n{steps}"),
                    _ => format!("Solved in {merit}:\n{steps}\n{}", end(&jumps)),
                }
            }
            Outcome::Impossible(()) => {
                let whence = if self.is_under_way { "from here, " } else { "" };
                paragraphs([
                    format!(
                        "Impossible: {whence}no sequence of jumps reaches the goal ({goal}).\n"
                    ),
                    proofs::text(puzzle, &self.proofs()),
                    suggested(self).iter().map(|sentence| proofs::wrapped(sentence)).collect(),
                    next_steps(self),
                ])
            }
            Outcome::Undecided { reason, .. } => {
                let best = jumps(&self.best);
                let (why, steps) = (explain(reason), steps(puzzle, &best, false));
                format!("Undecided: {why}.\n{}:\n{steps}\n{}", reached(self), end(&best))
            }
        }
    }

    fn summary(&self) -> String {
        if let Some(steps) = &self.steps {
            return traced(self, steps);
        }
        if let Some(lesson) = Lesson::of(self) {
            return lesson.length() + ".";
        }
        match self.outcome {
            Outcome::Solved(()) => merit(self, &jumps(&self.line)) + ".",
            Outcome::Impossible(()) => suggested(self).join("\n"),
            Outcome::Undecided { .. } => reached(self) + ".",
        }
    }

    fn notes(&self) -> Vec<String> {
        let entered = self.pruning.zip(self.positions).map(|(rules, positions)| {
            let entered = counted(positions.0.separate_with_commas(), "position");
            format!("with --pruning {rules}, the search entered {entered}")
        });
        let unproved = shortfall(
            self.reason.filter(|_| self.line.is_some()),
            if self.plan.is_some() {
                "a simpler plan may exist"
            } else {
                "this is not proved to be the best"
            },
        );
        let cut = self.reason.filter(|_| self.request.all && self.listed > 0);
        let cut = shortfall(cut, &format!("the list stops after {} solutions", self.listed));
        let uncertified =
            self.no_certificate.as_ref().map(|why| format!("there is no certificate: {why}"));
        [entered, unproved, cut, uncertified].into_iter().flatten().collect()
    }

    fn status(&self) -> Status {
        match self.outcome {
            Outcome::Solved(()) => Status::Done,
            Outcome::Impossible(()) => Status::Refuted,
            Outcome::Undecided { .. } => Status::Undecided,
        }
    }

    fn surprise(&self) -> Option<Surprise> {
        let is_won = self.line.as_ref().is_some_and(|line| line.jumps.is_empty());
        Surprise::of(self.outcome == Verdict::IMPOSSIBLE, is_won)
    }

    fn picture(&self, animate: bool) -> Option<String> {
        if let Some(lesson) = Lesson::of(self).filter(|_| !animate) {
            return Some(svg::plan(&lesson));
        }
        match self.outcome {
            Outcome::Solved(()) => Some(svg::line(&self.puzzle, &jumps(&self.line), animate)),
            Outcome::Impossible(()) => Some(svg::impossible(&self.puzzle, &self.proofs())),
            Outcome::Undecided { .. } => None,
        }
    }
}

impl SolveResponse {
    pub(super) fn proofs(&self) -> Vec<Proof> {
        self.proofs.iter().flatten().map(NamedProof::proof).collect()
    }
}

fn jumps(line: &Option<Line>) -> Vec<Jump> {
    line.as_ref().map(Line::jumps).unwrap_or_default()
}

fn suggested(response: &SolveResponse) -> Vec<String> {
    proofs::suggested(&response.puzzle, response.suggestions.as_deref().unwrap_or_default())
}

/// The flags and commands that help after an impossible puzzle.
fn next_steps(response: &SolveResponse) -> String {
    let (hole, anywhere) = match response.puzzle.last_kind() {
        Some(kind) => (format!("last={kind},pegs=HOLE"), format!("last={kind}")),
        None => ("HOLE".to_owned(), "any".to_owned()),
    };
    let flags = response.suggestions.iter().flatten().map(|each| match each.change {
        Change::Start => "To try another start, use --vacate HOLE.\n".to_owned(),
        Change::Finish => format!("To try another finish, use --goal {hole}.\n"),
        Change::Both => format!("To try one of those, use --vacate HOLE --goal {anywhere}.\n"),
    });
    let hint = "To see which move lost the game, give the same moves to `pegsol hint`.\n";
    let fewest = "To see how few pegs can be left, use --fewest-pegs.\n";
    [if response.is_under_way { hint } else { "" }, &String::from_iter(flags), fewest].concat()
}

fn reached(response: &SolveResponse) -> String {
    let pegs = counted(response.best.as_ref().map_or(0, |best| best.pegs_left), "peg");
    let goal = phrases::goal(&response.puzzle);
    format!("The best position reached, which is not the goal ({goal}), has {pegs}")
}

/// What came of a trace, and what that took.
fn traced(response: &SolveResponse, steps: &[Step]) -> String {
    let taken = steps.iter().filter(|step| !matches!(step, Step::Pass { .. })).count();
    let length = counted(taken.separate_with_commas(), "step");
    let positions = response.stats.map_or(0, |stats| stats.positions.0);
    let entered = format!("It enters {}.", counted(positions.separate_with_commas(), "position"));
    match response.outcome {
        Outcome::Solved(()) => format!("It meets the goal after {length}.\n{entered}"),
        Outcome::Impossible(()) if positions == 0 => {
            "The position class rules it out before the first step.".to_owned()
        }
        Outcome::Impossible(()) => {
            format!("In {length} it tries all that could win, and nothing does.\n{entered}")
        }
        Outcome::Undecided { .. } => format!("These {length} leave the puzzle undecided."),
    }
}

/// `31 jumps, 18 moves, the fewest possible`
fn merit(response: &SolveResponse, jumps: &[Jump]) -> String {
    let length = length(jumps, ", ");
    let Some((objective, best)) = response.request.objective().zip(response.optimality) else {
        return length;
    };
    let value = objective.value(&response.puzzle, jumps);
    let claim = claim(objective, best.bound);
    match objective {
        Objective::FewestMoves => format!("{length}{claim}"),
        Objective::FewestJumps => {
            let moves = counted(Objective::FewestMoves.value(&response.puzzle, jumps), "move");
            format!("{moves}, {}{claim}", amount(objective, value))
        }
        _ => format!("{length}, {}{claim}", amount(objective, value)),
    }
}

/// `leaving 3 pegs`, or `with a move of 9 jumps`
pub(super) fn amount(objective: Objective, value: usize) -> String {
    let amount = counted(value, objective.unit());
    match objective {
        Objective::FewestPegs | Objective::MostPegs => format!("leaving {amount}"),
        Objective::LongestSweep => format!("with a move of {amount}"),
        Objective::LongestFinish => format!("with a last move of {amount}"),
        Objective::FewestMoves | Objective::FewestJumps => amount,
    }
}

/// The words that follow "the" for the best amount, and "at" for a bound on it.
pub(super) fn extremes(objective: Objective) -> (&'static str, &'static str) {
    if objective.is_maximum() { ("most", "most") } else { ("fewest", "least") }
}

/// How sure an amount is. It has a `bound` unless it is proved the best.
pub(super) fn claim(objective: Objective, bound: Option<usize>) -> String {
    let (extreme, side) = extremes(objective);
    match bound {
        None => format!(", the {extreme} possible"),
        Some(bound) => format!("; the {extreme} possible is at {side} {bound}"),
    }
}
