//! A puzzle as it is set: its start and its goal.

use super::element::Element;
use super::painter::Painter;
use super::shapes::{PEG, TAKEN};
use super::sheet::{Diagram, Sheet};
use crate::board::Finish;
use crate::text::counted;
use crate::{Position, Puzzle};

/// The start and the goal, side by side.
pub fn puzzle(puzzle: &Puzzle) -> String {
    let painter = Painter::new(puzzle.board());
    let diagrams = start_and_goal(puzzle, &painter);
    let mut sheet = Sheet::new(&painter, puzzle.name(), diagrams.len());
    sheet.paragraph(puzzle.description());
    sheet.diagrams(diagrams);
    sheet.finish()
}

pub fn start_and_goal(puzzle: &Puzzle, painter: &Painter) -> Vec<Diagram> {
    let contents = vec![painter.pegs(puzzle.start(), PEG)];
    let caption = format!("Start: {}", counted(puzzle.start().peg_count(), "peg"));
    let Some(Finish { pegs, free }) = puzzle.pattern() else {
        return vec![Diagram { contents, caption: caption + ". Goal: one peg, anywhere" }];
    };
    let extras = if free == Position::EMPTY { "" } else { "; ? is a peg or none" };
    let goal = Diagram {
        contents: vec![painter.pegs(pegs, PEG), free_holes(painter, free)],
        caption: format!("Goal: {}{extras}", counted(pegs.peg_count(), "peg")),
    };
    vec![Diagram { contents, caption }, goal]
}

pub fn free_holes(painter: &Painter, free: Position) -> Element {
    Element::group([painter.pegs(free, TAKEN), painter.signs(free, "?", PEG)])
}
