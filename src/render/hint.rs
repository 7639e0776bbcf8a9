//! The answer of `hint`.

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};

use super::answer::Surprise;
use super::table::table;
use super::{Answer, json, phrases, solution};
use crate::text::counted;
use crate::{Board, Hint, Jump, Move, MoveList, PegsLeft, Puzzle};

impl Answer {
    /// What [`hint`](crate::hint) found after these moves.
    pub fn hint(puzzle: &Puzzle, played: &MoveList, hint: &Hint) -> Self {
        let surprise = match (hint.winnable, hint.lost_by) {
            (Some(false), None) => Some(Surprise::Impossible),
            _ => puzzle.is_goal(puzzle.start()).then_some(Surprise::NoJumps),
        };
        let summary = summary(puzzle, played, hint);
        let text = text(puzzle, played, hint, &summary);
        let answer = Self::new(text, to_json(puzzle, played.jumps(), hint));
        Self { surprise, summary, ..answer }.stopped_by(hint.stop, "some of this is undecided")
    }

    /// One jump of a hint that is under way, and whether it wins.
    pub fn jump(board: &Board, jump: Jump, wins: Option<bool>) -> Self {
        let mut json = json::jump(board, jump);
        json["winning"] = wins.into();
        Self::new(format!("{}: {}", board.notation((&jump).into()), mark(wins)), json)
    }
}

fn mark(wins: Option<bool>) -> String {
    let (style, word) = match wins {
        Some(true) => (AnsiColor::Green.on_default(), "winning"),
        Some(false) => (AnsiColor::Red.on_default(), "losing"),
        None => (Style::new(), "undecided"),
    };
    format!("{style}{word}{style:#}")
}

fn text(puzzle: &Puzzle, played: &MoveList, hint: &Hint, summary: &str) -> String {
    let (board, position) = (puzzle.board(), puzzle.start().after_all(played.jumps()));
    let setting = format!("{}\nThe goal is {}.", board.diagram(position), phrases::goal(puzzle));
    if puzzle.is_goal(position) {
        return format!("{setting}\n{summary}\n");
    }
    let row = |(nth, &(jump, wins)): (usize, &(Jump, Option<bool>))| {
        let left = hint.pegs_left.get(nth).map(|&PegsLeft { best, bound }| {
            let least = if bound == best { String::new() } else { format!("{bound} to ") };
            format!("leaves {least}{} at best", counted(best, "peg"))
        });
        vec![String::new(), board.notation((&jump).into()), mark(wins), left.unwrap_or_default()]
    };
    let jumps = table(&Vec::from_iter(hint.jumps.iter().enumerate().map(row)), 2, |_| false);
    format!("{setting}\n{summary}\n{jumps}")
}

fn summary(puzzle: &Puzzle, played: &MoveList, hint: &Hint) -> String {
    let board = puzzle.board();
    if puzzle.is_goal(puzzle.start().after_all(played.jumps())) {
        return "The game is won: this position meets the goal.".to_owned();
    }
    let mut text = match (hint.winnable, hint.lost_by) {
        (Some(true), _) => return "The game can still be won.".to_owned(),
        (None, _) => return "It is undecided whether the game can still be won.".to_owned(),
        (Some(false), Some(index)) => {
            let (number, whole) = move_holding(played.jumps(), index);
            let written = board.notation(whole);
            let (written, length) = played.typed(index).unwrap_or((&written, whole.jumps().len()));
            let within = match length {
                1 => String::new(),
                _ => format!(", at the jump {}", board.notation((&played.jumps()[index]).into())),
            };
            format!("The game was lost by move {number}, {written}{within}.")
        }
        (Some(false), None) if hint.stop.is_some() && !played.jumps().is_empty() => {
            "The game is lost.".to_owned()
        }
        (Some(false), None) => {
            "The game is lost: the puzzle is impossible from its start.".to_owned()
        }
    };
    if hint.jumps.is_empty() {
        text += "\nNo jump is left.";
    } else if let Some(pegs) = hint.fewest_pegs {
        let (pegs, line) = (counted(pegs, "peg"), phrases::moves(board, &hint.best_line));
        text += &format!("\nThe best that can still be done is {pegs} left.\nOne way: {line}");
    }
    text
}

/// The move that a jump is part of, with its number from 1.
fn move_holding(played: &[Jump], index: usize) -> (usize, Move<'_>) {
    let number = Move::group(&played[..=index]).count();
    (number, Move::group(played).nth(number - 1).expect("the jump is in some move"))
}

fn to_json(puzzle: &Puzzle, played: &[Jump], hint: &Hint) -> Value {
    let board = puzzle.board();
    let marked = |(nth, &(jump, wins)): (usize, &(Jump, Option<bool>))| {
        let mut object = Answer::jump(board, jump, wins).json;
        let proved = hint.pegs_left.get(nth).filter(|left| left.best == left.bound);
        object["fewest_pegs"] = proved.map(|left| left.best).into();
        object
    };
    let lost_by = hint.lost_by.map(|index| {
        let mut object = json::jump(board, played[index]);
        object["jump"] = (index + 1).into();
        object["move"] = move_holding(played, index).0.into();
        object
    });
    let rest = puzzle.continued_from(puzzle.start().after_all(played));
    json!({
        "jumps": Value::from_iter(hint.jumps.iter().enumerate().map(marked)),
        "winnable": hint.winnable,
        "lost_by": lost_by,
        "fewest_pegs": hint.fewest_pegs,
        "best": hint.fewest_pegs.map(|_| solution::with_line(json!({}), &rest, &hint.best_line)),
        "goal": json::goal(puzzle),
    })
}
