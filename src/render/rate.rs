//! The text of `rate`, which a pack shares.

use thousands::Separable;

use super::response::shortfall;
use super::table::table;
use super::{Render, Status};
use crate::generate::Chance;
use crate::questions::{Decimal, Measures, RateResponse};
use crate::solvers::Verdict;
use crate::text::one_line;

impl Render for RateResponse {
    fn text(&self) -> String {
        ratings(std::slice::from_ref(self))
    }

    fn notes(&self) -> Vec<String> {
        Vec::from_iter(shortfall(
            self.reason,
            &format!("{} is rated in part", one_line(&self.file)),
        ))
    }

    fn status(&self) -> Status {
        Status::unless(self.reason.is_some())
    }
}

/// One table for several puzzles.
pub fn ratings(rated: &[RateResponse]) -> String {
    table_of_ratings(
        rated.iter().map(|each| (&*each.file, each.peg_count, each.outcome, &each.measures)),
        rated.iter().all(|each| each.brief),
    )
}

/// A row for each file, with its pegs. A brief table has no counts and no chance.
pub(super) fn table_of_ratings<'a>(
    rows: impl Iterator<Item = (&'a str, usize, Verdict, &'a Measures)>,
    is_brief: bool,
) -> String {
    let unknown = || "?".to_owned();
    let row = |(file, pegs, verdict, measures): (&str, usize, Verdict, &Measures)| {
        let distinct = match (measures.distinct_solutions, measures.distinct_found) {
            (Some(Decimal(count)), _) => count.separate_with_commas(),
            (None, Some(Decimal(found @ 2..))) => {
                format!("at least {}", found.separate_with_commas())
            }
            (None, _) => unknown(),
        };
        let difficulty = match verdict {
            Verdict::SOLVED => measures.difficulty.map_or_else(unknown, |each| each.to_string()),
            unsolved => unsolved.to_string(),
        };
        let solutions = measures
            .solutions
            .as_ref()
            .map_or_else(unknown, |count| count.0.separate_with_commas());
        let chance = measures.chance.map_or_else(unknown, odds);
        let score = match verdict {
            Verdict::IMPOSSIBLE => "-".to_owned(),
            _ => measures.score.map_or_else(unknown, |score| score.to_string()),
        };
        vec![one_line(file), pegs.to_string(), solutions, distinct, chance, score, difficulty]
    };
    let heading = ["file", "pegs", "solutions", "distinct", "chance", "score", "difficulty"];
    let rows = [heading.map(String::from).to_vec()].into_iter().chain(rows.map(row));
    let mut rows = Vec::from_iter(rows);
    if is_brief {
        rows.iter_mut().for_each(|row| drop(row.drain(2..5)));
    }
    table(&rows, 3, |column| (1..rows[0].len() - 1).contains(&column))
}

/// `1 in 250`
fn odds(chance: Chance) -> String {
    match chance.odds() {
        (_, 0, _) => "0".to_owned(),
        (words, wins, games) => format!("{words}{wins} in {}", games.separate_with_commas()),
    }
}
