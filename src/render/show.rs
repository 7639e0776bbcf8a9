//! The answers of `show` and `boards`.

use serde_json::json;

use super::phrases::{self, paragraphs};
use super::table::table;
use super::{Answer, json};
use crate::board::{Finish, symbol};
use crate::file::ALIASES;
use crate::text::{counted, one_line};
use crate::{Board, Lattice, Puzzle, SymmetryCount};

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
            "goal": json::goal(puzzle),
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
            let aliases =
                ALIASES.iter().filter(|(_, board)| *board == name).map(|(alias, _)| alias);
            boards.push(json!({
                "name": name,
                "aliases": Vec::from_iter(aliases),
                "title": puzzle.name(),
                "description": puzzle.description(),
                "lattice": lattice,
                "hole_count": holes,
                "peg_count": puzzle.start().peg_count(),
            }));
            rows.push(vec![name.into(), lattice, holes.to_string(), puzzle.description().into()]);
        }
        let aliases = ALIASES.map(|(alias, board)| format!("{alias} for {board}")).join(", ");
        let text = format!("{}\nOther names: {aliases}.\n", table(&rows, 2, |column| column == 2));
        Self::new(text, json!({ "boards": boards }))
    }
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

/// Goals of one peg in words, and any other as a diagram.
fn goal(puzzle: &Puzzle) -> String {
    let is_drawn = |finish: &Finish| !finish.is_exact() || finish.pegs.peg_count() != 1;
    if !puzzle.patterns().flatten().any(|finish| is_drawn(&finish)) {
        return phrases::goal(puzzle) + "\n";
    }
    let one = |(puzzle, pattern): (Puzzle, Option<Finish>)| {
        let Some(Finish { pegs, free }) = pattern.filter(is_drawn) else { return goal(&puzzle) };
        let key = if free.peg_count() == 0 { "" } else { ", where ? is a peg or an empty hole" };
        format!(
            "this position{key}\n\n{}",
            puzzle.board().diagram_with(|hole| symbol(hole, pegs, free).into())
        )
    };
    Vec::from_iter(phrases::alternatives(puzzle).map(one)).join("\nor ")
}
