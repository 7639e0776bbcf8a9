//! Lists of moves, as people write them and as pegsol prints them.

use std::collections::HashSet;
use std::ops::Range;

use super::error::{Fault, LoadError, quoted};
use super::goal::no_such_hole;
use super::value::is_invisible;
use crate::{Board, Hole, Jump, Position};

/// Why a list of moves could not be played.
///
/// ```
/// use pegsol::{MoveError, Puzzle};
///
/// let puzzle = Puzzle::built_in("english")?;
/// let read = |text| puzzle.board().read_moves(puzzle.start(), text);
/// assert!(matches!(read("d2-d4 d6-d4"), Err(MoveError::Illegal { number: 2, .. })));
/// assert!(matches!(read("d2-d4 d6"), Err(MoveError::Unreadable(_))));
/// # Ok::<(), pegsol::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a list of moves between holes of this board.
    #[error(transparent)]
    Unreadable(LoadError),
    /// A move breaks the rules.
    #[error("move {number}, {notation}, is illegal: {reason}")]
    #[non_exhaustive]
    Illegal {
        /// The move's place in the list, from 1.
        number: usize,
        /// The move, with its holes by name.
        notation: String,
        /// The rule that it breaks, in words.
        reason: String,
        /// The legal jumps that came before the illegal one.
        played: Vec<Jump>,
    },
}

/// A hole that a written move visits, and the hole jumped on the way if that is written too.
struct Waypoint {
    hole: Hole,
    over: Option<Hole>,
    span: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Word(&'a str),
    Dash,
    Comma,
}

const DASHES: [char; 12] = ['-', '‐', '‑', '‒', '–', '—', '−', '→', '⟶', '➔', '⇒', '>'];
const HOW_TO_WRITE: &str = "write a move as the holes that the peg visits, joined by `-`";

impl Board {
    /// Reads a list of moves, and checks that it can be played from `start`.
    ///
    /// A move is `d2-d4`, `D2 - D4`, `d2→d4`, `5-17` or `d7-d5-f5`. Moves are parted by commas,
    /// spaces or lines, and may be numbered. The heading and the diagrams that `pegsol solve`
    /// prints are passed over, and its JSON is read too.
    ///
    /// ```
    /// let puzzle = pegsol::Puzzle::built_in("english")?;
    /// let jumps = puzzle.board().read_moves(puzzle.start(), "1. d2-d4, 2. F3 → D3")?;
    /// assert_eq!(puzzle.start().after_all(&jumps).peg_count(), 30);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_moves(&self, start: Position, text: &str) -> Result<Vec<Jump>, MoveError> {
        let listed = super::json::moves(text).transpose();
        let listed = listed.map_err(|fault| MoveError::Unreadable(fault.unlocated()))?;
        let text = listed.as_deref().unwrap_or(text);
        let unreadable = |fault: Fault| MoveError::Unreadable(fault.locate("moves", text));
        let (mut position, mut played) = (start, Vec::new());
        for (number, visits) in (1..).zip(self.written_moves(text).map_err(unreadable)?) {
            for [from, to] in visits.array_windows() {
                let jump = self.choose(position, from.hole, to).map_err(unreadable)?;
                let jump = jump.map_err(|reason| {
                    let notation = self.spell_move(&visits);
                    MoveError::Illegal { number, notation, reason, played: played.clone() }
                })?;
                position = position.after(jump);
                played.push(jump);
            }
        }
        Ok(played)
    }

    /// The legal jump that is meant, or else the reason why there is none.
    fn choose(
        &self,
        position: Position,
        from: Hole,
        to: &Waypoint,
    ) -> Result<Result<Jump, String>, Fault> {
        let [from_name, to_name] = [from, to.hole].map(|hole| self.label(hole));
        let between = self.jumps_between(from, to.hole);
        let meant: Vec<_> = between.filter(|jump| to.over.is_none_or(|o| o == jump.over)).collect();
        let mut legal = meant.iter().filter(|&&jump| position.allows(jump));
        let reason = match (legal.next(), legal.next(), meant.first()) {
            (Some(&jump), None, _) => return Ok(Ok(jump)),
            (Some(one), Some(other), _) => {
                let [one, other] = [one, other].map(|jump| self.notation(jump.into()));
                let message = format!("more than one jump leads from {from_name} to {to_name}");
                let remedy = format!("add the hole jumped: `{one}` or `{other}`");
                return Err(Fault::at(to.span.clone(), message).help(remedy));
            }
            (.., None) => {
                let over = to.over.map(|over| format!(" over {}", self.label(over)));
                format!("no jump leads from {from_name}{} to {to_name}", over.unwrap_or_default())
            }
            _ if !position.has_peg(from) => format!("{from_name} holds no peg"),
            _ if position.has_peg(to.hole) => format!("{to_name} is not empty"),
            (.., Some(jump)) => format!("{} holds no peg to jump over", self.label(jump.over)),
        };
        Ok(Err(reason))
    }

    fn spell_move(&self, visits: &[Waypoint]) -> String {
        let spell = |visit: &Waypoint| match visit.over {
            Some(over) => format!("{}/{}", self.label(visit.hole), self.label(over)),
            None => self.label(visit.hole).to_owned(),
        };
        visits.iter().map(spell).collect::<Vec<_>>().join("-")
    }

    fn written_moves(&self, text: &str) -> Result<Vec<Vec<Waypoint>>, Fault> {
        let outline =
            |line: &str| line.replace('O', "X").split_whitespace().collect::<Vec<_>>().join(" ");
        let diagram: HashSet<_> = self.diagram(self.full()).lines().map(outline).collect();
        let is_heading = |line: &str| line.starts_with("Solved") && line.ends_with(':');
        let mut list = MoveList { board: self, text, moves: Vec::new(), jumps: 0 };
        for line in text.split(['\n', '\r']).map(|line| line.trim_matches(is_gap)) {
            if !line.is_empty() && !is_heading(line) && !diagram.contains(&outline(line)) {
                list.read_line(line)?;
            }
        }
        Ok(list.moves)
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// The rest of a word that begins with a move's number: `12.`, `12)` or `12:`.
fn after_number(word: &str) -> Option<&str> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(['.', ')', ':']).filter(|_| rest.len() < word.len())
}

struct MoveList<'a> {
    board: &'a Board,
    text: &'a str,
    moves: Vec<Vec<Waypoint>>,
    jumps: usize,
}

impl<'a> MoveList<'a> {
    /// Where a piece of the text lies in it.
    fn span(&self, piece: &str) -> Range<usize> {
        let start = piece.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + piece.len()
    }

    /// Every jump takes a peg, so a list this long holds an illegal move already.
    fn is_longer_than_any_game(&self) -> bool {
        self.jumps > Board::MAX_HOLES
    }

    /// A graph's hole may have an arrow or a semicolon in its name, so names are tried first.
    fn tokens(&self, line: &'a str) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let board = self.board;
        let cut = |text: &'a str, is_end: fn(char) -> bool| {
            text.split_inclusive(is_end).flat_map(move |piece| {
                let word = piece.strip_suffix(is_end).unwrap_or(piece);
                let end = match piece[word.len()..].chars().next() {
                    Some(',' | ';') => Some(Token::Comma),
                    end => end.filter(|end| DASHES.contains(end)).map(|_| Token::Dash),
                };
                (!word.is_empty()).then_some(Token::Word(word)).into_iter().chain(end)
            })
        };
        let is_loose_end = |c| c == ';' || DASHES.contains(&c) || is_invisible(c);
        cut(line, |c| c == '-' || c == ',' || c.is_whitespace()).flat_map(move |token| {
            let is_name = |word: &str| word.split('/').all(|name| board.hole(name).is_some());
            let (loose, whole) = match token {
                Token::Word(word) if word.contains(is_loose_end) && !is_name(word) => (word, None),
                _ => ("", Some(token)),
            };
            cut(loose, is_loose_end).chain(whole)
        })
    }

    fn read_line(&mut self, line: &'a str) -> Result<(), Fault> {
        let mut tokens = self.tokens(line).peekable();
        while let Some(token) = tokens.next().filter(|_| !self.is_longer_than_any_game()) {
            let word = match token {
                Token::Word(word) => word,
                Token::Comma => continue,
                Token::Dash => {
                    let fault = Fault::at(self.span(line), "a dash has no hole before it");
                    return Err(fault.help(HOW_TO_WRITE));
                }
            };
            match tokens.peek() {
                Some(Token::Dash) => {}
                Some(&Token::Word(next)) if self.is_number(word, next) => continue,
                _ => {
                    let message = format!("{} is not a move", quoted(word));
                    return Err(Fault::at(self.span(word), message).help(HOW_TO_WRITE));
                }
            }
            let first = after_number(word).filter(|_| self.board.hole(word).is_none());
            let first = first.filter(|rest| !rest.is_empty()).unwrap_or(word);
            let mut visits =
                vec![Waypoint { hole: self.hole(first)?, over: None, span: self.span(first) }];
            while tokens.peek() == Some(&Token::Dash) && !self.is_longer_than_any_game() {
                let Some(Token::Word(next)) = tokens.find(|&token| token != Token::Dash) else {
                    let fault = Fault::at(self.span(word), "this move ends in a dash");
                    return Err(fault.help(HOW_TO_WRITE));
                };
                visits.push(self.landing(next)?);
                self.jumps += 1;
            }
            self.moves.push(visits);
        }
        Ok(())
    }

    /// Whether a word numbers the move that follows. Bare digits could be half of a move, so they
    /// count only if they are the right number and the move is not in digits itself.
    fn is_number(&self, word: &str, next: &str) -> bool {
        after_number(word) == Some("")
            || word.parse() == Ok(self.moves.len() + 1) && next.parse::<usize>().is_err()
    }

    fn landing(&self, word: &str) -> Result<Waypoint, Fault> {
        let (to, over) = word.split_once('/').map_or((word, None), |(to, over)| (to, Some(over)));
        let over = over.map(|over| self.hole(over)).transpose()?;
        Ok(Waypoint { hole: self.hole(to)?, over, span: self.span(word) })
    }

    fn hole(&self, name: &str) -> Result<Hole, Fault> {
        // A list may end like a sentence.
        let hole = self.board.hole(name).or_else(|| self.board.hole(name.strip_suffix('.')?));
        hole.ok_or_else(|| no_such_hole(name, self.board).within(self.span(name)))
    }
}
