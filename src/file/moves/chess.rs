//! Moves as chess players write them: `Rb1xb4`, `Rxb4`, `Nbxd2`, `axb3`. Rows count from the bottom.

use super::reasons::Attempt;
use super::{MoveError, MoveList, tokens};
use crate::board::{Board, Hole, Jump, Lattice, Notation, Puzzle, State};
use crate::file::error::{Fault, quoted};
use crate::file::goal::no_such_hole;
use crate::file::value::span_in;
use crate::text::one_line;

const TAKES: [char; 3] = ['x', '×', ':'];
const DASHES: [char; 2] = ['-', '–'];
/// What joins two holes in other notations.
const LINKS: [char; 6] = ['-', '–', '—', '>', '→', '/'];
/// In algebraic notation, a move that names no piece is this one's.
const PAWN: char = 'P';
/// In bytes: a piece, and a hole of the largest cube.
const LONGEST_HEAD: usize = 16;
const HOW_TO_WRITE: &str = "write a move as in `Rb1xb4` or `Rxb4`";

/// One peg's move, as far as its text says.
struct Written<'a> {
    text: &'a str,
    kind: Option<char>,
    /// What it gives of the hole that it starts from: the column, the row, both or nothing.
    origin: &'a str,
    /// Where each jump lands, and the hole jumped if that is written.
    stops: Vec<(Hole, Option<Hole>)>,
}

/// The first move of a text that only chess notation has. A piece alone marks one too, if the puzzle
/// is written so.
pub(super) fn first_move<'a>(puzzle: &Puzzle, text: &'a str) -> Option<&'a str> {
    let board = puzzle.board();
    let is_chess = board.written_as() == Notation::Chess;
    if board.lattice() == Lattice::Graph || !is_chess && !text.contains(['x', '×']) {
        return None;
    }
    let chess = &puzzle.clone().with_notation(Notation::Chess);
    let is_marked = |word: &&str| {
        // A column may be called `x` too.
        let takes = word.contains('×')
            || word.as_bytes().array_windows().any(|[a, b]| a.is_ascii_digit() && *b == b'x')
            || word.contains('x') && !word.contains(LINKS) && board.labelled(word).is_none();
        let is_lettered =
            word.split_once(LINKS).is_some_and(|(from, _)| board.hole(from.trim()).is_some());
        match parse(chess, word) {
            Some(_) => takes || is_chess && !is_lettered,
            None => takes && is_chess && word.ends_with(char::is_numeric),
        }
    };
    words(puzzle, text).into_iter().take(Board::MAX_HOLES).find(is_marked)
}

pub(super) fn play(puzzle: &Puzzle, start: &State, text: &str) -> Result<MoveList, MoveError> {
    let unreadable = |fault: Fault| MoveError::Unreadable(fault.locate("moves", text));
    let (board, mut state, mut moves) = (puzzle.board(), start.clone(), MoveList::default());
    for word in words(puzzle, text) {
        let place = span_in(text, word);
        let written = parse(puzzle, word)
            .ok_or_else(|| unreadable(not_a_move(board, word).within(place.clone())))?;
        let mut from = None;
        for &(to, over) in &written.stops {
            let origins =
                from.map_or_else(|| written.origins(puzzle, &state), |hole| Ok(vec![hole]));
            let attempts = origins
                .map(|all| Vec::from_iter(all.into_iter().map(|from| Attempt { from, over, to })));
            let legal = attempts.iter().flatten().flat_map(|attempt| attempt.legal(puzzle, &state));
            let jump = match (&Vec::from_iter(legal)[..], attempts) {
                (&[jump], _) => jump,
                (&[one, other, ..], _) => {
                    return Err(unreadable(
                        ambiguity(puzzle, &state, word, [one, other]).within(place),
                    ));
                }
                (_, attempts) => {
                    let reason =
                        attempts.map_or_else(|why| why, |all| written.reason(puzzle, &state, &all));
                    let (number, typed) = (moves.typed.len() + 1, one_line(word));
                    let notation = written.in_letters(board);
                    return Err(MoveError::Illegal {
                        number,
                        notation,
                        typed,
                        reason,
                        played: moves.jumps,
                    });
                }
            };
            (state, from) = (state.after(jump), Some(jump.to));
            moves.jumps.push(jump);
        }
        moves.typed.push((moves.jumps.len(), one_line(word)));
    }
    Ok(moves)
}

/// The moves of a text, without their numbers and their marks, such as `+`.
fn words<'a>(puzzle: &Puzzle, text: &'a str) -> Vec<&'a str> {
    let is_gap = |c: char| tokens::is_gap(c) || ",;()[]\"'`".contains(c);
    let is_sign = |c: char| TAKES[..2].contains(&c) || DASHES.contains(&c);
    let (mut words, mut is_open) = (Vec::<&str>::new(), false);
    for word in tokens::lines(puzzle, text).flat_map(|line| line.split(is_gap)) {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = rest.starts_with(['.', ':', '…']);
        let word = if is_numbered { rest.trim_start_matches(['.', ':', '…']) } else { word };
        let word = word.trim_end_matches(['+', '#', '!', '?', '.', '*']);
        // A sign that stands alone joins its neighbours: `Rb1 x b4`.
        let is_link = word.parse().is_ok_and(is_sign);
        match words.last_mut() {
            _ if word.is_empty() || ["1-0", "0-1"].contains(&word) => continue,
            Some(last) if is_open || is_link => {
                *last = &text[span_in(text, last).start..span_in(text, word).end];
            }
            _ => words.push(word),
        }
        is_open = is_link;
    }
    // A bare number goes only if it stands before a move.
    let is_number = |word: &str| word.parse::<usize>().is_ok();
    let is_kept = |&nth: &usize| {
        !is_number(words[nth]) || words.get(nth + 1).is_none_or(|next| is_number(next))
    };
    (0..words.len()).filter(is_kept).map(|nth| words[nth]).collect()
}

/// Finds where the first landing begins: after a sign if there is one, as in `Rb1x|b4`, and else as
/// early as can be, as in `Rb1|b4`.
fn parse<'a>(puzzle: &Puzzle, text: &'a str) -> Option<Written<'a>> {
    let is_sign = |c: char| TAKES.contains(&c) || DASHES.contains(&c);
    let cuts = (1..text.len().min(LONGEST_HEAD)).filter_map(|at| text.split_at_checked(at));
    let signed = cuts.clone().filter_map(|(head, rest)| Some((head.strip_suffix(is_sign)?, rest)));
    // In `b4` the `b` is no bishop, and with a sign anywhere the first landing follows one.
    let is_bare = puzzle.board().labelled(text).is_none() && !text.contains(is_sign);
    signed.chain(cuts.filter(|_| is_bare)).find_map(|(head, rest)| {
        let stops = stops(puzzle.board(), rest)?;
        let (kind, origin) = mover(puzzle, head.trim())?;
        Some(Written { text, kind, origin, stops })
    })
}

/// `b4`, `b4xd4` or `c1/b1`. A column may be called `x` too, but no hole ends in a letter.
fn stops(board: &Board, text: &str) -> Option<Vec<(Hole, Option<Hole>)>> {
    let hole =
        |label: &str| board.labelled(label.trim()).filter(|_| label.contains(char::is_alphabetic));
    let mut last = ' ';
    let pieces = text.split(move |c: char| {
        let is_link = last.is_ascii_digit() && (TAKES.contains(&c) || DASHES.contains(&c));
        last = if c.is_whitespace() { last } else { c };
        is_link
    });
    let stop = |piece: &str| match piece.split_once('/') {
        Some((to, over)) => Some((hole(to)?, Some(hole(over)?))),
        None => Some((hole(piece)?, None)),
    };
    pieces.map(stop).collect()
}

/// The kind and the origin in `Rb1`, `b1`, `R`, `Nb`, `N1` or `a`.
fn mover<'a>(puzzle: &Puzzle, head: &'a str) -> Option<(Option<char>, &'a str)> {
    let board = puzzle.board();
    let mut chars = head.chars();
    let (first, rest) = (chars.next()?, chars.as_str());
    let is_hole =
        |text: &str| text.starts_with(char::is_alphabetic) && board.labelled(text).is_some();
    let is_part = |text: &str| board.holes().any(|hole| is_from(board, hole, text));
    let kind = puzzle.kind(first).map(|kind| kind.symbol);
    let drawn = || puzzle.game()?.kind_drawn_as(first);
    match kind {
        Some(_) if is_hole(rest) => Some((kind, rest)),
        _ if is_hole(head) && (kind.is_none() || first.is_lowercase()) => Some((None, head)),
        Some(_) => is_part(rest).then_some((kind, rest)),
        None if is_part(head) => Some((puzzle.kind(PAWN).map(|pawn| pawn.symbol), head)),
        None => Some((Some(drawn()?), rest)).filter(|_| is_part(rest)),
    }
}

/// Whether a hole has this label, this column or this row. Every hole fits an empty text.
fn is_from(board: &Board, hole: Hole, origin: &str) -> bool {
    let label = board.label(hole);
    let (column, row) = label.split_at(label.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    ["", label, column, row].iter().any(|part| part.eq_ignore_ascii_case(origin))
}

impl Written<'_> {
    /// The one hole that it starts from, if it names that in full.
    fn start(&self, board: &Board) -> Option<Hole> {
        board.labelled(self.origin).filter(|_| self.origin.starts_with(char::is_alphabetic))
    }

    fn noun(&self, puzzle: &Puzzle) -> String {
        self.kind.map_or("peg".to_owned(), |kind| puzzle.kind_name(kind))
    }

    /// The holes of the pegs that it could mean, or why there is none.
    fn origins(&self, puzzle: &Puzzle, state: &State) -> Result<Vec<Hole>, String> {
        let board = puzzle.board();
        let pegs = state.pegs().filter(|&(hole, peg)| {
            is_from(board, hole, self.origin) && self.kind.is_none_or(|kind| kind == peg.kind)
        });
        let holes = Vec::from_iter(pegs.map(|(hole, _)| hole));
        let noun = self.noun(puzzle);
        match self.origin {
            _ if !holes.is_empty() => Ok(holes),
            "" => Err(format!("there is no {noun}")),
            hole if self.start(board).is_some() => Err(format!("{hole} holds no {noun}")),
            row if row.starts_with(char::is_numeric) => Err(format!("row {row} holds no {noun}")),
            column => Err(format!("column {column} holds no {noun}")),
        }
    }

    /// Of several pegs, one that could make the jump in another position is the one meant.
    fn reason(&self, puzzle: &Puzzle, state: &State, attempts: &[Attempt]) -> String {
        let label = |hole| puzzle.board().label(hole).to_owned();
        let near = attempts.iter().find(|attempt| !attempt.meant(puzzle, state).is_empty());
        match (near, attempts) {
            (Some(only), _) | (None, [only]) => only.reason(puzzle, state, label),
            _ => {
                let noun = self.noun(puzzle);
                format!("no {noun} can jump to {}", label(self.stops[0].0))
            }
        }
    }

    /// By the names of its holes, if it says where it starts.
    fn in_letters(&self, board: &Board) -> String {
        let Some(start) = self.start(board) else { return one_line(self.text) };
        let holes = [start].into_iter().chain(self.stops.iter().map(|&(to, _)| to));
        Vec::from_iter(holes.map(|hole| board.name(hole))).join("-")
    }
}

fn ambiguity(puzzle: &Puzzle, state: &State, word: &str, jumps: [Jump; 2]) -> Fault {
    let [one, other] = jumps.map(|jump| puzzle.notation(state, (&jump).into()));
    Fault::new(format!("{} could be more than one jump", quoted(word)))
        .help(format!("write `{one}` or `{other}`"))
}

fn not_a_move(board: &Board, word: &str) -> Fault {
    let last = word.rsplit(TAKES).next().filter(|last| last.len() < word.len());
    match last.filter(|last| !last.is_empty() && board.labelled(last).is_none()) {
        Some(last) => no_such_hole(last, board),
        None => Fault::new(format!("{} is not a move", quoted(word))).help(HOW_TO_WRITE),
    }
}
