//! Text for a terminal.

use anstyle::{AnsiColor, Style};
use pegsol::{Board, Move, Position};

const LANDED: Style = AnsiColor::Green.on_default().bold();
const LEFT: Style = AnsiColor::Yellow.on_default().bold();
const TAKEN: Style = AnsiColor::Red.on_default().bold();

/// The user's text on one line, with nothing in it that a terminal would obey.
pub fn plain(text: &str) -> String {
    crate::text::printable(&Vec::from_iter(text.split_whitespace()).join(" "))
}

/// `1 peg`, `2 pegs`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The position after a move: the peg that moved in green, the holes it left in yellow, and
/// those of the pegs it took in red.
pub fn jump_diagram(board: &Board, after: Position, played: Move<'_>) -> String {
    let jumps = played.jumps();
    board.diagram_with(|hole| {
        let style = if jumps.last().is_some_and(|jump| jump.to == hole) {
            LANDED
        } else if jumps.iter().any(|jump| jump.over == hole) {
            TAKEN
        } else if jumps.iter().any(|jump| jump.from == hole) {
            LEFT
        } else {
            Style::new()
        };
        format!("{style}{}{style:#}", if after.has_peg(hole) { 'X' } else { 'O' })
    })
}
