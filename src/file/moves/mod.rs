//! Lists of moves, as people write them and as pegsol prints them.
//!
//! The text is cut into `tokens`, and those are gathered into `chains` of linked holes. What a link
//! means depends on the position, so `replay` settles that as it plays. Moves in `chess`
//! notation have a grammar of their own.

mod chains;
mod chess;
mod coordinates;
mod reasons;
mod replay;
mod tokens;

use super::error::{Fault, LoadError, Setting};
use super::json::{self, Run};
use super::value::span_in;
use crate::board::{Jump, Lattice, Notation, Puzzle, State};
pub use coordinates::Coordinates;

/// Fewer legal jumps than this, before an illegal one, may be chance.
const FEWEST_TO_TELL: usize = 2;

/// Why a list of moves could not be played.
///
/// ```
/// use pegsol::file::MoveError;
/// use pegsol::Puzzle;
///
/// let puzzle = Puzzle::built_in("english")?;
/// let read = |text| puzzle.read_moves(puzzle.state(), text);
/// assert!(matches!(read("d2-d4 d6-d4"), Err(MoveError::Illegal { number: 2, .. })));
/// assert!(matches!(read("d2-d4 d6"), Err(MoveError::Unreadable(_))));
/// # Ok::<(), pegsol::file::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a list of moves between holes of this board.
    #[error(transparent)]
    Unreadable(LoadError),
    /// A move breaks the rules.
    #[error("move {number}, {typed}, is illegal: {reason}")]
    #[non_exhaustive]
    Illegal {
        /// The move's place in the list, from 1.
        number: usize,
        /// The move, with its holes by name.
        notation: String,
        /// The move as it was typed.
        typed: String,
        /// The rule that it breaks, in words.
        reason: String,
        /// The legal jumps that came before the illegal one.
        played: Vec<Jump>,
    },
}

/// Legal jumps, which remember how they were typed so that a message can quote them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList {
    jumps: Vec<Jump>,
    /// For each written move, the number of jumps up to its end, and its text.
    typed: Vec<(usize, String)>,
}

impl MoveList {
    /// As [`Puzzle::read_moves`]. With `coordinates`, pairs of numbers are holes: `(1, 3)` or `13`.
    pub fn read(
        puzzle: &Puzzle,
        start: &State,
        text: &str,
        coordinates: Option<Coordinates>,
    ) -> Result<Self, MoveError> {
        let Some(runs) = json::moves(text) else {
            return Self::in_notation(puzzle, start, text, coordinates);
        };
        let runs = runs.map_err(|fault| MoveError::Unreadable(fault.unlocated()))?;
        runs.iter().try_fold(Self::default(), |list, run| {
            let state = &start.after_all(&list.jumps);
            list.followed_by(match run {
                Run::Jumps(text) => Self::in_json(puzzle, state, text, coordinates),
                Run::Typed(text) => Self::in_notation(puzzle, state, text, coordinates),
            })
        })
    }

    /// These moves and some later ones, or the fault in those with its place in the whole list.
    fn followed_by(mut self, mut later: Result<Self, MoveError>) -> Result<Self, MoveError> {
        if let Err(MoveError::Illegal { number, played, .. }) = &mut later {
            *number += self.typed.len();
            played.splice(..0, self.jumps.drain(..));
        }
        let Self { jumps, typed } = later?;
        self.typed.extend(typed.into_iter().map(|(end, text)| (self.jumps.len() + end, text)));
        self.jumps.extend(jumps);
        Ok(self)
    }

    /// JSON's letters may name other holes than the puzzle's. So a legal move is kept as the puzzle
    /// writes it, and an illegal one says how it was read.
    fn in_json(
        puzzle: &Puzzle,
        start: &State,
        text: &str,
        coordinates: Option<Coordinates>,
    ) -> Result<Self, MoveError> {
        let mut read = Self::in_letters(puzzle, start, text, coordinates);
        if let Err(MoveError::Illegal { reason, .. }) = &mut read
            && puzzle.board().written_as() == Notation::Chess
        {
            *reason += " (JSON counts rows from the top)";
        }
        let (mut list, mut state, mut first) = (read?, start.clone(), 0);
        for (end, text) in &mut list.typed {
            let jumps = &list.jumps[first..*end];
            *text = puzzle.moves(&state, jumps).join(" ");
            (state, first) = (state.after_all(jumps), *end);
        }
        Ok(list)
    }

    fn in_letters(
        puzzle: &Puzzle,
        start: &State,
        text: &str,
        coordinates: Option<Coordinates>,
    ) -> Result<Self, MoveError> {
        Self::linked(&puzzle.clone().with_notation(Notation::Letters), start, text, coordinates)
    }

    /// Moves as they are typed in the puzzle's own notation.
    fn in_notation(
        puzzle: &Puzzle,
        start: &State,
        text: &str,
        coordinates: Option<Coordinates>,
    ) -> Result<Self, MoveError> {
        let is_chess = puzzle.board().written_as() == Notation::Chess;
        // `b1` is one hole in letters and another in chess, and pegsol writes both. Moves that may
        // count their rows in the other way are refused.
        let question = |span, message, notation: Notation| {
            let setting = Setting::flag("notation", notation);
            Fault::at(span, message)
                .help(format!("to read them so, pass `{}`", setting.as_flag()))
                .ask([setting])
        };
        let fault = match chess::first_move(puzzle, text) {
            Some(_) if is_chess => return chess::play(puzzle, start, text),
            Some(word) => {
                let message =
                    "these moves are in chess notation, which counts rows from the bottom";
                question(span_in(text, word), message, Notation::Chess)
            }
            None => {
                let moves = Self::linked(puzzle, start, text, coordinates);
                let other = is_chess
                    .then(|| Self::in_letters(puzzle, start, text, coordinates).ok())
                    .flatten();
                if other.is_none_or(|other| moves.as_ref().is_ok_and(|it| it.jumps == other.jumps))
                {
                    return moves;
                }
                let message = "these moves may count rows from the top, as JSON does";
                question(0..text.len(), message, Notation::Letters)
                    .help("if they count from the bottom, write `x` in place of each `-`")
            }
        };
        Err(MoveError::Unreadable(fault.locate("moves", text)))
    }

    /// Moves whose holes are linked by dashes, arrows or words.
    fn linked(
        puzzle: &Puzzle,
        start: &State,
        text: &str,
        coordinates: Option<Coordinates>,
    ) -> Result<Self, MoveError> {
        let attempt = |coordinates| replay::play(puzzle, start, text, coordinates);
        let error = match attempt(coordinates) {
            Err(error)
                if coordinates.is_none()
                    && puzzle.board().lattice() != Lattice::Graph
                    && is_in_numbers(text) =>
            {
                error
            }
            result => return result,
        };

        // Numbers that make no game may count in another way. That is never guessed.
        let played = |result: &Result<Self, MoveError>| match result {
            Ok(moves) => moves.jumps.len(),
            Err(MoveError::Illegal { played, .. }) => played.len(),
            Err(MoveError::Unreadable(_)) => 0,
        };
        let follows_lines = chains::read(puzzle, text, None)
            .is_ok_and(|chains| replay::follows_lines(puzzle, &chains));
        let so_far = played(&Err(error.clone()));
        let mut ways = Coordinates::ALL.to_vec();
        ways.retain(|&way| {
            let result = attempt(Some(way));
            let is_better =
                played(&result) > so_far + if result.is_ok() { 0 } else { FEWEST_TO_TELL };
            is_better && (!follows_lines || way == Coordinates::FROM_ZERO)
        });
        let fault = Fault::at(0..text.len(), "these numbers could name holes in several ways");
        let fault = match &ways[..] {
            [] if follows_lines || !tokens::has_pair(text) => return Err(error),
            [] => fault.help(format!(
                "if they are coordinates, say how they count, as in `--coordinates {}`",
                Coordinates::ALL[0]
            )),
            _ => {
                let flags = Vec::from_iter(ways.iter().map(|way| format!("`--coordinates {way}`")));
                fault
                    .help(format!("they make a game with {}", flags.join(" or ")))
                    .ask(ways.into_iter().map(Coordinates::setting))
            }
        };
        Err(MoveError::Unreadable(fault.locate("moves", text)))
    }

    /// The jumps, in order.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The written move that holds one of the jumps, as it was typed, and how many jumps it has.
    #[cfg(feature = "render")]
    pub(crate) fn typed(&self, index: usize) -> (&str, usize) {
        let nth = self.typed.partition_point(|&(end, _)| end <= index);
        let (end, text) = &self.typed[nth];
        (text, end - self.typed[..nth].last().map_or(0, |(start, _)| *start))
    }
}

impl Puzzle {
    /// Reads a list of moves, and checks that it can be played from `start`.
    ///
    /// A move is `d2-d4`, `D2 → D4`, `5 to 17`, `from 5 over 10 to 17`, `5-10-17` or `d7-d5-f5`,
    /// and in [chess notation](Notation::Chess) `Rb1xb4` or `Rxb4`.
    /// Moves are parted by commas, spaces, lines or arrows, and may be numbered or in brackets.
    /// Whatever `pegsol solve` prints for one solution can be read as it is.
    ///
    /// ```
    /// let puzzle = pegsol::Puzzle::built_in("english")?;
    /// let jumps = puzzle.read_moves(puzzle.state(), "1. d2-d4, 2. F3 → D3")?;
    /// assert_eq!(puzzle.start().after_all(&jumps).peg_count(), 30);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_moves(&self, start: &State, text: &str) -> Result<Vec<Jump>, MoveError> {
        Ok(MoveList::read(self, start, text, None)?.jumps)
    }
}

/// Whether a text has digits, and no name such as `d4`.
pub(super) fn is_in_numbers(text: &str) -> bool {
    let is_name =
        |[letter, digit]: &[u8; 2]| letter.is_ascii_alphabetic() && digit.is_ascii_digit();
    text.contains(|c: char| c.is_ascii_digit()) && !text.as_bytes().array_windows().any(is_name)
}
