//! Proofs in a player's words, and as JSON.

use pegsol::{Board, Goal, Hole, Position, Proof, Puzzle};
use serde_json::{Map, Value, json};
use thousands::Separable;

use super::json;
use super::text::counted;

/// Says why a puzzle is impossible, drawing each certificate on the board.
pub fn explain(puzzle: &Puzzle, proofs: &[Proof]) -> String {
    let mut text = String::from("Impossible: no sequence of jumps reaches the goal.\n");
    let mut open = puzzle.board().full();
    for proof in proofs {
        let newly_ruled_out = open.without(open.without(proof.rules_out(puzzle)));
        text += &format!("\n{}", reasoning(puzzle, proof, newly_ruled_out, proofs.len() > 1));
        open = open.without(newly_ruled_out);
    }
    if proofs.len() > 1 {
        text += "\nTogether these leave no hole for the last peg.\n";
    }
    let allowed = pegsol::class_finishes(puzzle);
    let is_by_class = matches!(proofs, [Proof::Class { .. }]);
    if is_by_class && puzzle.goal() != Goal::Any && allowed != Position::EMPTY {
        text += &format!(
            "\nThe position class does allow a last peg in {}.\n",
            names(puzzle.board(), allowed, "or")
        );
    }
    text
}

/// `finishes` are the holes that this proof is the first to rule out for a lone peg.
fn reasoning(puzzle: &Puzzle, proof: &Proof, finishes: Position, has_company: bool) -> String {
    let (board, start) = (puzzle.board(), puzzle.start());
    let wanted = match puzzle.goal() {
        Goal::Pattern { pegs, free } => Some((pegs, free)),
        Goal::Complement => Some((board.full().without(start), Position::EMPTY)),
        _ => None,
    };
    let lone_peg = if finishes == board.full() {
        "anywhere".to_owned()
    } else {
        format!("in {}", names(board, finishes, "or"))
    };
    match proof {
        Proof::Class { holes } => {
            let marked = |pegs: Position| pegs.peg_count() - pegs.without(*holes).peg_count();
            let parity = |count: usize| if count % 2 == 1 { "odd" } else { "even" };
            let end = match wanted {
                Some((pegs, _)) => format!("the goal has {}", marked(pegs)),
                None if marked(start) % 2 == 1 => {
                    "a last peg in an unmarked hole would make it 0".to_owned()
                }
                None => "a last peg in a marked hole would make it 1".to_owned(),
            };
            format!(
                "By position class. Every jump touches two of the holes marked #, or none, so the\n\
                 number of pegs in them stays {}. The start has {} there, but\n{end}.\n\n{}",
                parity(marked(start)),
                counted(marked(start), "peg"),
                board.diagram_with(|hole| if holes.has_peg(hole) { "#" } else { "." }.to_owned()),
            )
        }
        Proof::Pagoda { weights } => {
            let weight = |hole: Hole| weights[hole.index()];
            let total = |pegs: Position| pegs.pegs().map(weight).sum::<i64>();
            let end = match wanted {
                Some((pegs, Position::EMPTY)) => format!("the goal weighs {}", total(pegs)),
                Some((pegs, free)) => {
                    let least =
                        total(pegs) + free.pegs().map(|hole| weight(hole).min(0)).sum::<i64>();
                    format!("the goal weighs at least {least}")
                }
                None => format!("a last peg {lone_peg} would weigh more"),
            };
            format!(
                "By pagoda function. Add up these weights under the pegs. No jump can raise the total,\n\
                 as the hole it fills never weighs more than the two it empties. The start weighs {},\n\
                 but {end}.\n\n{}",
                total(start),
                board.diagram_with(|hole| weight(hole).to_string()),
            )
        }
        Proof::Search { positions } => format!(
            "By exhaustive search{}, which took {} position{}.\n",
            if has_company { " for the other finishes" } else { "" },
            positions.separate_with_commas(),
            if *positions == 1 { "" } else { "s" },
        ),
        _ => String::new(),
    }
}

/// `a1, b2 or c3`, cut short if they are many.
pub fn names(board: &Board, holes: Position, conjunction: &str) -> String {
    const MOST: usize = 16;
    let mut names: Vec<_> =
        holes.pegs().take(MOST).map(|hole| board.label(hole).to_owned()).collect();
    if holes.peg_count() > MOST {
        names.push(format!("{} more", holes.peg_count() - MOST));
    }
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => names.concat(),
    }
}

pub fn to_json(board: &Board, proof: &Proof) -> Value {
    match proof {
        Proof::Class { holes } => json!({ "kind": "class", "holes": json::holes(board, *holes) }),
        Proof::Pagoda { weights } => {
            let named = board
                .holes()
                .map(|hole| (board.name(hole).to_owned(), weights[hole.index()].into()));
            json!({ "kind": "pagoda", "weights": named.collect::<Map<_, _>>() })
        }
        Proof::Search { positions } => {
            json!({ "kind": "search", "positions": positions.to_string() })
        }
        _ => json!({ "kind": "other" }),
    }
}
