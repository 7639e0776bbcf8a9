//! A survey as text and as JSON.

use pegsol::{Board, Position, Problem, Solvability, Survey};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::json;
use super::solution::stats_json;
use super::text::counted;

const OUTCOMES: [&str; 3] = ["solved", "impossible", "undecided"];

fn outcome(problem: &Problem) -> &'static str {
    match problem.solvability {
        Solvability::Solved => OUTCOMES[0],
        Solvability::Impossible => OUTCOMES[1],
        Solvability::Undecided(_) => OUTCOMES[2],
    }
}

/// A table with a row for each vacancy, and the board with its solvable starts marked.
pub fn text(board: &Board, survey: &Survey) -> String {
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
        table(&rows),
        if survey.undecided_starts == Position::EMPTY { "" } else { ", and ? those undecided" },
        board.diagram_with(|hole| mark(hole).to_owned()),
    )
}

fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 3 - cell.width())));
        format!("{}\n", padded.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}

pub fn to_json(board: &Board, survey: &Survey) -> Value {
    let problem = |problem: &Problem| json!({ "vacate": board.name(problem.vacate), "finish": board.name(problem.finish), "outcome": outcome(problem) });
    json!({
        "problems": survey.problems.iter().map(problem).collect::<Value>(),
        "solvable_starts": json::holes(board, survey.solvable_starts),
        "stats": stats_json(survey.stats),
    })
}
