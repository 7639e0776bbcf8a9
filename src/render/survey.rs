//! The answer of `survey`.

use serde_json::{Value, json};

use super::table::table;
use super::{Answer, json, phrases};
use crate::text::counted;
use crate::{
    Board, Goal, GoalSurvey, Position, Problem, Puzzle, Solvability, Stop, Survey, Vacancy,
};

const OUTCOMES: [&str; 3] = ["solved", "impossible", "undecided"];

impl Answer {
    /// What [`survey`](crate::survey) found.
    pub fn survey(puzzle: &Puzzle, survey: &Survey) -> Self {
        let answer = Self::new(text(puzzle.board(), survey), to_json(puzzle.board(), survey));
        Self { summary: summary(survey), ..answer }
            .with_stops(survey.problems.iter().map(|problem| problem.solvability))
    }

    /// What [`survey_goal`](crate::survey_goal) found.
    pub fn survey_goal(puzzle: &Puzzle, survey: &GoalSurvey) -> Self {
        let (board, verdicts) =
            (puzzle.board(), survey.vacancies.iter().map(|each| each.solvability));
        let row = |each: &Vacancy| [board.label(each.vacate), phrases::outcome(each.solvability)];
        let rows = [["vacate", "outcome"]].into_iter().chain(survey.vacancies.iter().map(row));
        // A complement differs from one vacancy to the next.
        let (goal, goal_json) = match puzzle.goals() {
            [Goal::Complement] => (
                "one peg, in the hole that starts empty".to_owned(),
                json!({ "kind": "complement" }),
            ),
            _ => (phrases::goal(puzzle), json::goal(puzzle)),
        };
        let text = format!(
            "The goal is {goal}.\n{} distinct under the symmetries that keep it: {}.\n\n{}\n\
             S marks the starts from which it can be reached{}",
            counted(survey.vacancies.len(), "vacancy"),
            tally(verdicts.clone()),
            table(&Vec::from_iter(rows.map(|row| row.map(String::from).to_vec())), 3, |_| false),
            starts(board, survey.solvable_starts, survey.undecided_starts),
        );
        let json = json!({
            "problems": Value::from_iter(survey.vacancies.iter().map(|each| Self::vacancy(board, each).json)),
            "solvable_starts": json::holes(board, survey.solvable_starts),
            "goal": goal_json,
            "stats": json::stats(survey.stats),
        });
        Self::new(text, json).with_stops(verdicts)
    }

    /// One vacancy of a survey against a goal that is under way.
    pub fn vacancy(board: &Board, vacancy: &Vacancy) -> Self {
        let outcome = phrases::outcome(vacancy.solvability);
        let text = format!("vacate {}: {outcome}", board.label(vacancy.vacate));
        Self::new(text, json!({ "vacate": board.name(vacancy.vacate), "outcome": outcome }))
    }

    fn with_stops(self, verdicts: impl Iterator<Item = Solvability>) -> Self {
        let stops = verdicts.filter_map(|verdict| match verdict {
            Solvability::Undecided(stop) => Some(stop),
            _ => None,
        });
        self.stopped_by(
            stops.max_by_key(|&stop| stop == Stop::Interrupted),
            "some problems are undecided",
        )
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
        return summary(survey) + "\n";
    }
    let occurs = |wanted: &&str| survey.problems.iter().any(|problem| outcome(problem) == *wanted);
    let outcomes = Vec::from_iter(OUTCOMES.into_iter().filter(occurs));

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

    format!(
        "{}\n\n{}\nS marks the starts from which one peg can be left{}",
        summary(survey),
        table(&rows, 3, |_| false),
        starts(board, survey.solvable_starts, survey.undecided_starts),
    )
}

fn summary(survey: &Survey) -> String {
    if survey.problems.is_empty() {
        return "No problems: from any single vacancy, the position class rules out every finish."
            .to_owned();
    }
    format!(
        "{} distinct under the board's symmetries: {}.\n\
         The rest are mirror images of these, or ruled out by position class.",
        counted(survey.problems.len(), "problem"),
        tally(survey.problems.iter().map(|problem| problem.solvability)),
    )
}

/// `12 solved, 5 impossible`
fn tally(verdicts: impl Iterator<Item = Solvability> + Clone) -> String {
    let counts = OUTCOMES.map(|word| {
        (verdicts.clone().filter(|&each| phrases::outcome(each) == word).count(), word)
    });
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    Vec::from_iter(counts.map(|(count, word)| format!("{count} {word}"))).join(", ")
}

/// The end of the sentence that says what `S` marks, and the board with its marks.
fn starts(board: &Board, solvable: Position, undecided: Position) -> String {
    let mark = |hole| match (solvable.has_peg(hole), undecided.has_peg(hole)) {
        (true, _) => "S",
        (_, true) => "?",
        _ => ".",
    };
    let others = if undecided == Position::EMPTY { "" } else { ", and ? those undecided" };
    format!("{others}:\n\n{}", board.diagram_with(|hole| mark(hole).to_owned()))
}

fn to_json(board: &Board, survey: &Survey) -> Value {
    let problem = |problem| Answer::problem(board, problem).json;
    json!({
        "problems": survey.problems.iter().map(problem).collect::<Value>(),
        "solvable_starts": json::holes(board, survey.solvable_starts),
        "stats": json::stats(survey.stats),
    })
}
