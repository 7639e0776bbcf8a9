//! The text of `survey`.

use super::response::shortfall;
use super::solve::{amount, claim, extremes};
use super::table::table;
use super::{Render, Status};
use crate::board::Board;
use crate::limits::Stop;
use crate::phrases;
use crate::questions::{NamedGoal, NamedHole, NamedProblem, SurveyResponse};
use crate::solvers::{Objective, Verdict};
use crate::text::counted;

const OUTCOMES: [&str; 3] = ["solved", "impossible", "undecided"];

impl Render for SurveyResponse {
    fn text(&self) -> String {
        let (board, problems) = (self.puzzle.board(), &self.problems[..]);
        if problems.is_empty() {
            return self.summary() + "\n";
        }
        let (outcomes, feat): (fn(_, _) -> _, _) = match self.goal {
            Some(_) => (vacancies, "it can be reached"),
            None => (finishes, "one peg can be left"),
        };
        let table = table_of_optima(board, problems).unwrap_or_else(|| outcomes(board, problems));
        if self.objective.is_some_and(Objective::ignores_goal) {
            return format!("{}\n\n{table}", self.summary());
        }
        let [solvable, undecided] =
            [&self.solvable_starts, &self.undecided_starts].map(|holes| NamedHole::set(holes));
        let mark = |hole| match (solvable.has_peg(hole), undecided.has_peg(hole)) {
            (true, _) => "S",
            (_, true) => "?",
            _ => ".",
        };
        let others = if self.undecided_starts.is_empty() { "" } else { ", and ? those undecided" };
        let marks = board.diagram_with(|hole| mark(hole).to_owned());
        format!(
            "{}\n\n{table}\nS marks the starts from which {feat}{others}:\n\n{marks}",
            self.summary()
        )
    }

    fn summary(&self) -> String {
        let (count, tally) = (self.problems.len(), tally(&self.problems));
        let best = best_of_all(self.puzzle.board(), &self.problems);
        let goal = match &self.goal {
            Some(NamedGoal::Complement { .. }) => {
                "one peg, in the hole that starts empty".to_owned()
            }
            Some(_) => phrases::goal(&self.puzzle),
            None if self.objective.is_some_and(Objective::ignores_goal) => {
                let vacancies = counted(count, "hole");
                return format!(
                    "{vacancies} to leave empty, not counting turned or mirrored copies.{best}"
                );
            }
            None if count == 0 => {
                return "One peg can never be left, whichever hole starts empty: a rule of odd and \
                        even, the position class, forbids it.".to_owned();
            }
            None => {
                let rest = "Any other is a turned or mirrored copy of these, or breaks a rule of odd \
                            and even (the position class).";
                let problems = counted(count, "problem");
                return format!(
                    "{problems}, each a hole to leave empty and a hole to finish in: {tally}.\n{rest}{best}"
                );
            }
        };
        let vacancies = counted(count, "hole");
        format!(
            "The goal is {goal}.\n{vacancies} to leave empty, not counting turned or mirrored copies: {tally}.{best}"
        )
    }

    fn notes(&self) -> Vec<String> {
        let stop = |is_short: fn(&NamedProblem) -> bool| {
            let stops =
                self.problems.iter().filter(|each| is_short(each)).filter_map(|each| each.reason);
            stops.max_by_key(|&stop| stop == Stop::Interrupted)
        };
        let unmeasured = stop(|each| each.best.is_some() && value(each).is_none());
        let notes = [
            shortfall(stop(|each| each.best.is_none()), "some problems are undecided"),
            shortfall(unmeasured, "some solved problems have no line"),
            shortfall(stop(|each| value(each).is_some()), "some are not proved to be the best"),
        ];
        notes.into_iter().flatten().collect()
    }

    fn status(&self) -> Status {
        Status::unless(
            self.problems.iter().any(|each| each.reason.is_some() && value(each).is_none()),
        )
    }
}

fn value(problem: &NamedProblem) -> Option<usize> {
    problem.best.as_ref()?.value
}

/// No line does better than this.
fn bound(problem: &NamedProblem) -> Option<usize> {
    problem
        .best
        .as_ref()
        .and_then(|best| best.optimality.bound.or(best.value).filter(|_| best.value.is_some()))
}

/// `vacate a1, finish c5`
fn name(board: &Board, problem: &NamedProblem) -> String {
    let finish = problem.finish.as_ref().map(|end| format!(", finish {}", board.label(end.hole)));
    format!("vacate {}{}", board.label(problem.vacate.hole), finish.unwrap_or_default())
}

/// `vacate a1, finish c5: solved`
pub(super) fn settled(board: &Board, problem: &NamedProblem) -> String {
    let merit = problem.best.as_ref().and_then(|best| {
        let joint =
            if best.objective.ignores_goal() || best.objective.is_sweep() { "," } else { " in" };
        let (amount, claim) =
            (amount(best.objective, best.value?), claim(best.objective, best.optimality.bound));
        Some(format!("{joint} {amount}{claim}"))
    });
    format!("{}: {}{}", name(board, problem), problem.outcome, merit.unwrap_or_default())
}

/// A new line that names the first of the best problems, if any has a line.
fn best_of_all(board: &Board, problems: &[NamedProblem]) -> String {
    let Some(objective) = problems.iter().find_map(|it| Some(it.best.as_ref()?.objective)) else {
        return String::new();
    };
    let rank = |value: usize| if objective.is_maximum() { !value } else { value };
    let measured = problems.iter().filter_map(|problem| Some((value(problem)?, problem)));
    let Some((value, problem)) = measured.min_by_key(|&(value, _)| rank(value)) else {
        return String::new();
    };
    // Nothing is known of an undecided problem, so it might do better.
    let possible = problems.iter().filter(|problem| problem.outcome != Verdict::IMPOSSIBLE);
    let bounds = possible.map(bound).collect::<Option<Vec<_>>>().unwrap_or_default();
    let bound = bounds.into_iter().min_by_key(|&bound| rank(bound));
    let claim = bound.map(|bound| claim(objective, Some(bound).filter(|&it| it != value)));
    let subject = match objective {
        Objective::FewestMoves | Objective::FewestJumps => "The shortest solution found has",
        Objective::FewestPegs | Objective::MostPegs => "The best game found leaves",
        Objective::LongestSweep => "The longest move found has",
        Objective::LongestFinish => "The longest last move found has",
    };
    let (amount, name) = (counted(value, objective.unit()), name(board, problem));
    format!("\n{subject} {amount} ({name}){}.", claim.unwrap_or_default())
}

/// A row for each problem, if the survey has an objective and any is solved.
fn table_of_optima(board: &Board, problems: &[NamedProblem]) -> Option<String> {
    let (first, best) = problems.iter().find_map(|it| Some((it, it.best.as_ref()?)))?;
    let has_finish = first.finish.is_some();
    let (extreme, side) = extremes(best.objective);
    let cells = |problem: &NamedProblem| {
        let holes = [&problem.vacate].into_iter().chain(&problem.finish);
        let (value, standing) = match (value(problem).zip(bound(problem)), problem.reason) {
            (Some((value, _)), None) => (value.to_string(), "proved".to_owned()),
            (Some((value, bound)), Some(_)) => (value.to_string(), format!("at {side} {bound}")),
            (None, _) => ("-".to_owned(), problem.outcome.to_string()),
        };
        Vec::from_iter(
            holes.map(|named| board.label(named.hole).to_owned()).chain([value, standing]),
        )
    };
    let heading = ["vacate", "finish", &format!("{}s", best.objective.unit()), extreme];
    let heading = heading.into_iter().filter(|&word| has_finish || word != "finish");
    let rows = [heading.map(String::from).collect()].into_iter().chain(problems.iter().map(cells));
    Some(table(&Vec::from_iter(rows), 3, |column| column == 1 + usize::from(has_finish)))
}

/// A row for each vacancy, with its outcome.
fn vacancies(board: &Board, problems: &[NamedProblem]) -> String {
    let row = |each: &NamedProblem| {
        vec![board.label(each.vacate.hole).to_owned(), each.outcome.to_string()]
    };
    let rows = [vec!["vacate".to_owned(), "outcome".to_owned()]]
        .into_iter()
        .chain(problems.iter().map(row));
    table(&Vec::from_iter(rows), 3, |_| false)
}

/// A row for each vacancy, and a column of finishes for each outcome.
fn finishes(board: &Board, problems: &[NamedProblem]) -> String {
    let outcomes =
        Vec::from_iter(OUTCOMES.into_iter().filter(|word| having(problems, word).next().is_some()));
    let heading = |&word| if word == OUTCOMES[0] { "last peg can end in" } else { word };
    let mut rows = vec![Vec::from_iter(
        ["vacate"].into_iter().chain(outcomes.iter().map(heading)).map(String::from),
    )];
    for problems in problems.chunk_by(|a, b| a.vacate == b.vacate) {
        let finishes = |word: &&str| {
            let holes = having(problems, word).filter_map(|problem| problem.finish.as_ref());
            Vec::from_iter(holes.map(|end| board.label(end.hole))).join(" ")
        };
        let vacancy = board.label(problems[0].vacate.hole).to_owned();
        rows.push([vacancy].into_iter().chain(outcomes.iter().map(finishes)).collect());
    }
    table(&rows, 3, |_| false)
}

fn having<'a>(
    problems: &'a [NamedProblem],
    outcome: &str,
) -> impl Iterator<Item = &'a NamedProblem> {
    problems.iter().filter(move |problem| problem.outcome.word() == outcome)
}

/// `12 solved, 5 impossible`
fn tally(problems: &[NamedProblem]) -> String {
    let counts = OUTCOMES.map(|word| (having(problems, word).count(), word));
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    Vec::from_iter(counts.map(|(count, word)| format!("{count} {word}"))).join(", ")
}
