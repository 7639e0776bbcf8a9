//! The answers of `show` and `boards`.

use serde_json::{Value, json};

use super::phrases::{self, paragraphs};
use super::table::table;
use super::{Answer, json};
use crate::board::symbol;
use crate::text::{counted, one_line};
use crate::{Board, Goal, Lattice, Puzzle, SymmetryCount};

impl Answer {
    /// A puzzle as it was read.
    pub fn show(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let symmetries = board.symmetries();
        let source = (!puzzle.source().is_empty()).then(|| format!("Source: {}", puzzle.source()));
        let about =
            [puzzle.name(), puzzle.description(), &source.unwrap_or_default()].map(one_line);
        let about = about.into_iter().filter(|line| !line.is_empty()).map(|line| line + "\n");
        let diagram = board.diagram(puzzle.start());
        let text =
            paragraphs([about.collect(), diagram, neighbours(board), facts(puzzle, &symmetries)]);
        let json = json!({
            "name": puzzle.name(),
            "description": puzzle.description(),
            "source": puzzle.source(),
            "lattice": board.lattice().to_string(),
            "holes": json::holes(board, board.full()),
            "pegs": json::holes(board, puzzle.start()),
            "goal": goal_json(puzzle),
            "jumps": board.jumps().len(),
            "symmetries": symmetries.order,
            "symmetries_complete": symmetries.is_whole,
        });
        Self::new(text, json)
    }

    /// The list of built-in boards.
    pub fn boards() -> Self {
        let mut rows = vec![["name", "lattice", "holes", "description"].map(String::from).to_vec()];
        let mut boards = Vec::new();
        for name in Puzzle::built_in_names() {
            let puzzle = Puzzle::built_in(name).expect("the built-in boards are sound");
            let (lattice, holes) =
                (puzzle.board().lattice().to_string(), puzzle.board().holes().len());
            boards.push(json!({
                "name": name,
                "title": puzzle.name(),
                "description": puzzle.description(),
                "lattice": lattice,
                "hole_count": holes,
                "peg_count": puzzle.start().peg_count(),
            }));
            rows.push(vec![name.into(), lattice, holes.to_string(), puzzle.description().into()]);
        }
        Self::new(table(&rows, 2, |column| column == 2), json!({ "boards": boards }))
    }
}

fn goal_json(puzzle: &Puzzle) -> Value {
    let Some(finish) = puzzle.pattern() else { return json!({ "kind": "any" }) };
    let kind = if puzzle.goal() == Goal::Complement { "complement" } else { "pattern" };
    let [pegs, free] = [finish.pegs, finish.free].map(|holes| json::holes(puzzle.board(), holes));
    json!({ "kind": kind, "pegs": pegs, "free": free })
}

/// A graph's diagram is only a list, so this says which holes are next to each.
fn neighbours(board: &Board) -> String {
    if board.lattice() != Lattice::Graph {
        return String::new();
    }
    let mut around = vec![Vec::new(); board.holes().len()];
    for (a, b) in board.neighbours() {
        around[a.index()].push(board.label(b));
        around[b.index()].push(board.label(a));
    }
    let rows = board.holes().zip(around).filter(|(_, around)| !around.is_empty());
    rows.map(|(hole, around)| format!("{} is next to {}\n", board.label(hole), around.join(", ")))
        .collect()
}

fn facts(puzzle: &Puzzle, symmetries: &SymmetryCount) -> String {
    let board = puzzle.board();
    format!(
        "Board: {}, {}, {}, {}{}\nStart: {} (X), {} (O)\nGoal: {}",
        board.geometry(),
        counted(board.holes().len(), "hole"),
        counted(board.jumps().len(), "jump"),
        if symmetries.is_whole { "" } else { "at least " },
        counted(symmetries.order, "symmetry"),
        counted(puzzle.start().peg_count(), "peg"),
        counted(board.holes().len() - puzzle.start().peg_count(), "empty hole"),
        goal(puzzle),
    )
}

/// A goal of one peg in words, and any other as a diagram.
fn goal(puzzle: &Puzzle) -> String {
    let drawn =
        puzzle.pattern().filter(|finish| !finish.is_exact() || finish.pegs.peg_count() != 1);
    let Some(finish) = drawn else { return phrases::goal(puzzle) + "\n" };
    let diagram = puzzle.board().diagram_with(|hole| symbol(hole, finish.pegs, finish.free).into());
    let key = if finish.is_exact() { "" } else { ", where ? is a peg or an empty hole" };
    format!("this position{key}\n\n{diagram}")
}
