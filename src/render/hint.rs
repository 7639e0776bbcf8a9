//! The answer of `hint`.

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};

use super::table::table;
use super::{Answer, json};
use crate::text::counted;
use crate::{Board, Hint, Jump, Move, Puzzle};

impl Answer {
    /// What [`hint`](crate::hint) found after these jumps.
    pub fn hint(puzzle: &Puzzle, played: &[Jump], hint: &Hint) -> Self {
        Self::new(text(puzzle, played, hint), to_json(puzzle.board(), played, hint))
            .stopped_by(hint.stop, "some of this is undecided")
    }
}

fn text(puzzle: &Puzzle, played: &[Jump], hint: &Hint) -> String {
    let (board, position) = (puzzle.board(), puzzle.start().after_all(played));
    let diagram = board.diagram(position);
    if puzzle.is_goal(position) {
        return format!("{diagram}\nThe game is won: this position meets the goal.\n");
    }
    let row = |&(jump, wins): &(Jump, Option<bool>)| {
        let (style, mark) = match wins {
            Some(true) => (AnsiColor::Green.on_default(), "winning"),
            Some(false) => (AnsiColor::Red.on_default(), "losing"),
            None => (Style::new(), "undecided"),
        };
        vec![String::new(), board.notation((&jump).into()), format!("{style}{mark}{style:#}")]
    };
    let jumps = table(&Vec::from_iter(hint.jumps.iter().map(row)), 2, |_| false);
    format!("{diagram}\n{}\n{jumps}", summary(board, played, hint))
}

fn summary(board: &Board, played: &[Jump], hint: &Hint) -> String {
    let mut text = match (hint.winnable, hint.lost_by) {
        (Some(true), _) => return "The game can still be won.".to_owned(),
        (None, _) => return "It is undecided whether the game can still be won.".to_owned(),
        (Some(false), Some(index)) => {
            let (number, whole) = move_holding(played, index);
            let within = match whole.jumps().len() {
                1 => String::new(),
                _ => format!(", at the jump {}", board.notation((&played[index]).into())),
            };
            format!("The game was lost by move {number}, {}{within}.", board.notation(whole))
        }
        (Some(false), None) if hint.stop.is_some() && !played.is_empty() => {
            "The game is lost.".to_owned()
        }
        (Some(false), None) => {
            "The game is lost: the puzzle is impossible from its start.".to_owned()
        }
    };
    if hint.jumps.is_empty() {
        text += "\nNo jump is left.";
    } else if let Some(pegs) = hint.fewest_pegs {
        text += &format!("\nThe best that can still be done is {} left.", counted(pegs, "peg"));
    }
    text
}

/// The move that a jump is part of, with its number from 1.
fn move_holding(played: &[Jump], index: usize) -> (usize, Move<'_>) {
    let number = Move::group(&played[..=index]).count();
    (number, Move::group(played).nth(number - 1).expect("the jump is in some move"))
}

fn to_json(board: &Board, played: &[Jump], hint: &Hint) -> Value {
    let marked = |&(jump, wins): &(Jump, Option<bool>)| {
        let mut object = json::jump(board, jump);
        object["winning"] = wins.into();
        object
    };
    let lost_by = hint.lost_by.map(|index| {
        let mut object = json::jump(board, played[index]);
        object["jump"] = (index + 1).into();
        object["move"] = move_holding(played, index).0.into();
        object
    });
    json!({
        "jumps": hint.jumps.iter().map(marked).collect::<Value>(),
        "winnable": hint.winnable,
        "lost_by": lost_by,
        "fewest_pegs": hint.fewest_pegs,
    })
}
