//! The answers of `generate`.

use serde_json::json;

use super::{Answer, Status, explain, json};
use crate::{GenerateError, Generated};

impl Answer {
    /// A new puzzle and the seed that made it. The text is its board file.
    pub fn generate(new: &Generated, seed: u64) -> Self {
        let Generated { puzzle, solution, chance, difficulty, .. } = new;
        let facts = json!({
            "outcome": "generated",
            "name": puzzle.name(),
            "seed": seed.to_string(),
            "pegs": json::holes(puzzle.board(), puzzle.start()),
            "difficulty": difficulty.to_string(),
            "chance": chance.probability(),
            "chance_is_exact": chance.is_exact(),
        });
        let mut json = json::with_line(facts, puzzle.board(), solution);
        json["file"] = puzzle.to_toml().into();
        Self::new(puzzle.to_toml(), json)
    }

    /// Why no puzzle was made, and what to change. The command prints the text as an error.
    pub fn not_generated(error: &GenerateError, was_symmetric: bool) -> Self {
        use Status::{BadInput, Undecided};
        let symmetry = if was_symmetric { ", or leave out --symmetric" } else { "" };
        let (status, text) = match error {
            GenerateError::Stopped(stop) => {
                (Undecided, format!("no puzzle yet: {}", explain(*stop)))
            }
            GenerateError::NotFound { nearest: Some(nearest), .. } => (
                Undecided,
                format!("{error}; the nearest was {nearest}. Try another number of --pegs"),
            ),
            GenerateError::NotFound { .. } => {
                (Undecided, format!("{error}; try fewer --pegs or another --goal{symmetry}"))
            }
            GenerateError::NoSymmetry => (BadInput, format!("{error}; change --pegs{symmetry}")),
            GenerateError::NoLastJump => {
                (BadInput, format!("{error}; try another --goal or board"))
            }
            _ => (BadInput, format!("{error}; change --pegs or --goal")),
        };
        let json = json!({ "outcome": "undecided", "reason": error.to_string() });
        Self { status, ..Self::new(text, json) }
    }
}
