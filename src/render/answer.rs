//! The one form that every command's result takes. Each command's file has its constructor.

use std::fmt;

use serde_json::Value;

use super::json;
use crate::text::uncoloured;
use crate::{Reading, Stop};

/// What a command has to say. It displays as the command's text, and serialises as its JSON.
///
/// ```
/// use pegsol::render::{Answer, Detail, Status};
/// use pegsol::{Limits, Puzzle};
///
/// let puzzle = Puzzle::from_toml("start = 'XXO'")?;
/// let answer = Answer::solve(&puzzle, &pegsol::solve(&puzzle, &Limits::new()), Detail::Moves);
/// assert!(answer.to_string().ends_with(" 1. a1-c1\n"));
/// assert_eq!(serde_json::to_value(&answer)?["pegs_left"], 1);
/// assert_eq!(answer.status(), Status::Done);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Answer {
    pub(super) text: String,
    pub(super) summary: String,
    pub(super) json: Value,
    pub(super) notes: Vec<String>,
    pub(super) status: Status,
    pub(super) surprise: Option<Surprise>,
}

/// An answer that a misread puzzle would explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surprise {
    Impossible,
    NoJumps,
}

/// How a command ended. The numbers are its exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Solved or done, or a best-so-far that is not proved optimal.
    Done = 0,
    /// Proved impossible, or a claim that does not hold.
    Refuted = 1,
    /// The question cannot be answered as it was put.
    BadInput = 2,
    /// A limit came first.
    Undecided = 3,
}

impl Answer {
    pub(super) fn new(text: String, json: Value) -> Self {
        let (summary, notes) = (String::new(), Vec::new());
        Self { text, summary, json, notes, status: Status::Done, surprise: None }
    }

    /// If a limit was reached, marks the answer undecided, with a note on what is `missing`.
    pub(super) fn stopped_by(mut self, stop: Option<Stop>, missing: &str) -> Self {
        if let Some(stop) = stop {
            self.notes.push(format!("{missing}: {}", super::explain(stop)));
            self.status = Status::Undecided;
        }
        self
    }

    /// If the answer is "impossible" or takes no jumps, adds notes that show how the puzzle was read.
    #[must_use]
    pub fn about(mut self, reading: &Reading) -> Self {
        let Some(surprise) = self.surprise else { return self };
        self.notes.extend(reading.second_look());
        let flag = reading.start_flag.filter(|_| surprise == Surprise::Impossible);
        self.notes.extend(flag.map(|flag| {
            let goal = super::goal(&reading.puzzle);
            format!(
                "{flag} kept the board's own goal ({goal}); for one peg anywhere, pass `--goal any`"
            )
        }));
        self
    }

    /// What a search, a hint or a survey found, one sentence a line, with no diagram, table or
    /// flag. It is empty for other answers. For an impossible puzzle, see
    /// [`Explanation`](super::Explanation).
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The text with ANSI colour codes.
    pub fn coloured(&self) -> &str {
        &self.text
    }

    /// The JSON, on one line and with no line end.
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        json::write(&mut bytes, &self.json).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("JSON is text")
    }

    /// What the command adds on standard error, such as which flag would help.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// How the command ends.
    pub fn status(&self) -> Status {
        self.status
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        uncoloured(&self.text).try_for_each(|piece| f.write_str(piece))
    }
}

impl serde::Serialize for Answer {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}
