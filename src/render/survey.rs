//! The answer of `survey`.

use serde_json::{Value, json};

use super::table::table;
use super::{Answer, json, phrases};
use crate::text::counted;
use crate::{Board, Position, Problem, Puzzle, Solvability, Stop, Survey};

const OUTCOMES: [&str; 3] = ["solved", "impossible", "undecided"];

impl Answer {
    /// What [`survey`](crate::survey) found.
    pub fn survey(puzzle: &Puzzle, survey: &Survey) -> Self {
        let stops = survey.problems.iter().filter_map(|problem| match problem.solvability {
            Solvability::Undecided(stop) => Some(stop),
            _ => None,
        });
        let stop = stops.max_by_key(|&stop| stop == Stop::Interrupted);
        Self::new(text(puzzle.board(), survey), to_json(puzzle.board(), survey))
            .stopped_by(stop, "some problems are undecided")
    }

    /// One problem of a survey that is under way.
    pub fn problem(board: &Board, problem: &Problem) -> Self {
        let [vacate, finish] = [problem.vacate, problem.finish].map(|hole| board.label(hole));
        let text = format!("vacate {vacate}, finish {finish}: {}", outcome(problem));
        let [vacate, finish] = [problem.vacate, problem.finish].map(|hole| board.name(hole));
        Self::new(text, json!({ "vacate": vacate, "finish": finish, "outcome": outcome(problem) }))
    }
}

fn outcome(problem: &Problem) -> &'static str {
    phrases::outcome(problem.solvability)
}

/// A table with a row for each vacancy, and the board with its solvable starts marked.
fn text(board: &Board, survey: &Survey) -> String {
    if survey.problems.is_empty() {
        return "No problems: from any single vacancy, the position class rules out every finish.\n".to_owned();
    }
    let having =
        |wanted: &str| survey.problems.iter().filter(|problem| outcome(problem) == wanted).count();
    let outcomes: Vec<_> = OUTCOMES.into_iter().filter(|outcome| having(outcome) > 0).collect();
    let tally: Vec<_> =
        outcomes.iter().map(|outcome| format!("{} {outcome}", having(outcome))).collect();

    let heading = |&outcome: &&str| {
        if outcome == OUTCOMES[0] { "last peg can end in" } else { outcome }.to_owned()
    };
    let mut rows = vec![Vec::from_iter(
        std::iter::once("vacate".to_owned()).chain(outcomes.iter().map(heading)),
    )];
    for problems in survey.problems.chunk_by(|a, b| a.vacate == b.vacate) {
        let finishes = |&wanted: &&str| {
            let matching = problems.iter().filter(|problem| outcome(problem) == wanted);
            Vec::from_iter(matching.map(|problem| board.label(problem.finish))).join(" ")
        };
        let vacancy = board.label(problems[0].vacate).to_owned();
        rows.push(std::iter::once(vacancy).chain(outcomes.iter().map(finishes)).collect());
    }

    let mark = |hole| match (
        survey.solvable_starts.has_peg(hole),
        survey.undecided_starts.has_peg(hole),
    ) {
        (true, _) => "S",
        (_, true) => "?",
        _ => ".",
    };
    format!(
        "{} distinct under the board's symmetries: {}.\nThe rest are mirror images of these, or ruled out by position class.\n\n{}\n\
         S marks the starts from which one peg can be left{}:\n\n{}",
        counted(survey.problems.len(), "problem"),
        tally.join(", "),
        table(&rows, 3, |_| false),
        if survey.undecided_starts == Position::EMPTY { "" } else { ", and ? those undecided" },
        board.diagram_with(|hole| mark(hole).to_owned()),
    )
}

fn to_json(board: &Board, survey: &Survey) -> Value {
    let problem = |problem| Answer::problem(board, problem).json;
    json!({
        "problems": survey.problems.iter().map(problem).collect::<Value>(),
        "solvable_starts": json::holes(board, survey.solvable_starts),
        "stats": json::stats(survey.stats),
    })
}
