//! The words around the board.

use crossterm::style::Stylize;
use pegsol::{Move, Position, Puzzle};

use super::analysis::{Loss, Verdict};
use super::canvas::{Line, Span};
use super::session::{Hand, Help, Session};
use crate::cli::limits::explain;
use crate::render::layout::goal_pattern;
use crate::render::text::{counted, plain};

pub fn title(puzzle: &Puzzle) -> Line {
    let goal = match goal_pattern(puzzle) {
        None => "one peg, anywhere".to_owned(),
        Some((pegs, free)) => {
            let names = Vec::from_iter(pegs.pegs().map(|hole| puzzle.board().label(hole)));
            let wanted = match names.len() {
                0 => "no peg".to_owned(),
                1 => format!("one peg in {}", names[0]),
                2..=4 => format!("pegs in {}", names.join(" ")),
                count => format!("pegs in the {count} underlined holes"),
            };
            let extras = format!(", and anything in {}", counted(free.peg_count(), "other hole"));
            wanted + if free == Position::EMPTY { "" } else { &extras }
        }
    };
    let name = String::from_iter(plain(puzzle.name()).chars().take(40));
    vec![name.bold(), format!("  Goal: {}", plain(&goal)).stylize()]
}

pub fn score(session: &Session) -> Line {
    let game = &session.game;
    let moves = counted(Move::group(game.played()).count(), "move");
    let light = match session.analyst.verdict() {
        _ if !session.is_light_on || game.is_won() => "".to_owned().stylize(),
        Some(Verdict::Winnable(_)) => "  ✓ winnable".to_owned().dark_green(),
        Some(Verdict::Lost(_)) => "  ✗ lost".to_owned().dark_red(),
        Some(Verdict::Undecided(_)) => "  ? undecided".to_owned().dark_yellow(),
        None => "  … thinking".to_owned().dim(),
    };
    vec![
        format!("{}, {moves}", counted(game.position().peg_count(), "peg")).stylize(),
        light.bold(),
        format!("  cursor {}", plain(game.puzzle.board().label(session.cursor))).dim(),
        format!("  speed {}/s", session.speed).dim(),
    ]
}

/// The one thing that the player most needs to know now.
pub fn situation(session: &Session) -> Span {
    let game = &session.game;
    let board = game.puzzle.board();
    if let Some(complaint) = &session.complaint {
        return plain(complaint.lines().next().unwrap_or_default()).dark_red();
    }
    if game.is_won() {
        let moves = counted(Move::group(game.played()).count(), "move");
        return format!("Solved in {moves}!").dark_green().bold();
    }
    let first_jump = game.legal_jumps().next();
    let text = match (session.help, session.hand, first_jump) {
        (Help::Hint | Help::Hinted | Help::Watch(_), ..) => advice(session),
        (.., None) => "No jump is left. Undo, restart, or ask for a hint.".to_owned(),
        (_, Hand::Empty, Some(jump)) if session.prompt.is_some() => {
            format!("Type one or more moves, such as {}.", board.notation((&jump).into()))
        }
        (_, Hand::Empty, _) => "Pick a peg with the keys or the mouse, or type a move.".to_owned(),
        (_, Hand::Peg(from), _) => format!("Drop the peg from {} on a *.", board.label(from)),
        (_, Hand::Ends(..), _) => "Several jumps go there. Pick the * to jump over.".to_owned(),
    };
    plain(&text).stylize()
}

fn advice(session: &Session) -> String {
    let board = session.game.puzzle.board();
    match (session.analyst.verdict(), session.hinted_jump()) {
        (_, Some(jump)) => {
            format!("Hint: {} wins. Enter plays it.", board.notation((&jump).into()))
        }
        (Some(Verdict::Winnable(_)), _) => "The solver is playing. w stops it.".to_owned(),
        (Some(Verdict::Lost(None)), _) => "This game cannot be won. Finding out why…".to_owned(),
        (Some(Verdict::Lost(Some(loss))), _) => lament(session, *loss),
        (Some(Verdict::Undecided(stop)), _) => format!("Undecided: {}.", explain(*stop)),
        (None, _) => "Thinking… You can play on meanwhile.".to_owned(),
    }
}

fn lament(session: &Session, loss: Loss) -> String {
    let played = session.game.played();
    let cause = loss.by.map_or("This game cannot be won.".to_owned(), |index| {
        let jump = session.game.puzzle.board().notation((&played[index]).into());
        format!("{jump} lost the game: undo {}.", counted(played.len() - index, "jump"))
    });
    let best = |pegs| format!(" The best from here leaves {}.", counted(pegs, "peg"));
    cause + &loss.fewest_pegs.map(best).unwrap_or_default()
}
