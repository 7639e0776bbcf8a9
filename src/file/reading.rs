//! A puzzle as it was read, and what to tell the user about that.

use super::moves::{self, Coordinates, MoveError, MoveList};
use crate::Puzzle;
use crate::board::{Lattice, Notation};
use crate::text::{counted, one_line};

/// As many as the note can name and stay one line.
const MOST_HEADINGS: usize = 3;

/// A puzzle, and how its text was understood.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The puzzle, before any [moves](crate::file::Reader::moves).
    pub puzzle: Puzzle,
    /// What each symbol of the start was taken for, in words. A graph has no picture.
    pub symbols: Option<String>,
    /// What messages call the user's text. `None` for a built-in board.
    pub(super) label: Option<String>,
    /// The titles and sizes that were passed over, in quotes.
    pub(super) headings: Vec<String>,
    pub(super) is_bare: bool,
    pub(super) doubt: Option<String>,
    /// The flag that set the start, if one did.
    pub(crate) start_flag: Option<&'static str>,
    pub(crate) has_goal_flag: bool,
    /// Whether a flag named holes by number. `None` if a flag chose the notation.
    pub(super) typed_numbers: Option<bool>,
    pub(super) moves: String,
    pub(super) coordinates: Option<Coordinates>,
}

impl Reading {
    /// A puzzle that is already at hand, and moves made in it, as they would be typed.
    pub fn of(puzzle: Puzzle, moves: &str, coordinates: Option<Coordinates>) -> Self {
        Self {
            puzzle,
            symbols: None,
            label: None,
            headings: Vec::new(),
            is_bare: false,
            doubt: None,
            start_flag: None,
            has_goal_flag: false,
            typed_numbers: None,
            moves: moves.to_owned(),
            coordinates,
        }
    }

    /// The [moves](crate::file::Reader::moves) already made, checked from the start.
    pub fn played(&self) -> Result<MoveList, MoveError> {
        MoveList::read(&self.puzzle, self.puzzle.state(), &self.moves, self.coordinates)
    }

    /// What is left of the puzzle after those moves.
    pub fn remainder(&self) -> Result<Puzzle, MoveError> {
        Ok(match self.played()?.jumps() {
            [] => self.puzzle.clone(),
            played => self.puzzle.continued_at(self.puzzle.state().after_all(played)),
        })
    }

    /// What to say of a goal by number that may have been meant as a row and a column.
    pub fn doubts(&self) -> &[String] {
        self.doubt.as_slice()
    }

    fn board_notes(&self) -> Vec<String> {
        let board = self.puzzle.board();
        let summary = self.label.as_ref().map(|label| {
            let mut parts = vec![format!("read {label} as {}", self.summary())];
            parts.extend(self.symbols.clone());
            parts.extend(
                self.headings.iter().take(MOST_HEADINGS).map(|line| format!("passed over {line}")),
            );
            one_line(&parts.join("; "))
        });
        let is_lettered =
            board.lattice() != Lattice::Graph && board.written_as() == Notation::Letters;
        let moves_are_numbers = self.coordinates.is_none() && moves::is_in_numbers(&self.moves);
        let advice = (is_lettered
            && self.typed_numbers.is_some_and(|in_flags| in_flags || moves_are_numbers))
        .then(|| "to have holes written as numbers, pass `--notation numbers`".to_owned());
        summary.into_iter().chain(self.doubt.clone()).chain(advice).collect()
    }

    /// What to tell the user before a question: how the board was read, and a
    /// drawing if no jump can be made. That is left out if the question chooses its own starts.
    pub fn notes(&self, uses_start: bool) -> Vec<String> {
        let remedy = "To set another, `--vacate` names its empty holes or `--fill` its pegs.";
        let of_start = match uses_start {
            true => self
                .is_stuck()
                .then(|| format!("the start has no legal jump{} {remedy}", self.drawn())),
            false => self
                .start_flag
                .or((!self.moves.trim().is_empty()).then_some("the moves"))
                .map(|flag| format!("this question chooses its own start, in place of {flag}")),
        };
        self.board_notes().into_iter().chain(of_start).collect()
    }

    /// The user's puzzle as it was read, unless the [notes](Self::notes) have drawn it.
    #[cfg(feature = "render")]
    pub(crate) fn second_look(&self) -> Option<String> {
        let label = self.label.as_ref().filter(|_| !self.is_stuck())?;
        Some(format!("this is how {} was read{}", one_line(label), self.drawn()))
    }

    pub(super) fn is_stuck(&self) -> bool {
        self.puzzle.legal_jumps(self.puzzle.state()).is_empty()
    }

    /// `a square board with 33 holes and 32 pegs`
    pub(super) fn summary(&self) -> String {
        let (board, start) = (self.puzzle.board(), self.puzzle.start());
        let (holes, pegs) =
            (counted(board.holes().len(), "hole"), counted(start.peg_count(), "peg"));
        match self.puzzle.game() {
            Some(game) => format!("a puzzle of {} with {holes} and {pegs}", game.title()),
            None => format!("a {} board with {holes} and {pegs}", board.lattice()),
        }
    }

    fn drawn(&self) -> String {
        let (puzzle, empty) = (&self.puzzle, self.puzzle.empty_symbol());
        let peg = if puzzle.kinds().is_empty() { "X is a peg" } else { "each peg shows its kind," };
        let verb = if puzzle.kinds().is_empty() { "" } else { " is" };
        format!(
            ":\n\n{}\nHere {peg} and {empty}{verb} an empty hole.",
            puzzle.diagram(puzzle.state())
        )
    }
}
