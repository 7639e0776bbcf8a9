//! A board small enough to be a node: one character a hole, in a monospace font.

use std::collections::HashSet;

use crate::board::{Board, Hole, Lattice, Puzzle, State};
use crate::layout::Layout;
use crate::render::looks::peg_signs;

const EMPTY: char = '·';
/// Unlike a space, it survives at the ends of a line and in runs, in SVG too.
const BLANK: char = '\u{a0}';
/// Graphviz refuses a label past 16 KiB, and a character takes up to three bytes.
const MOST_CHARACTERS: usize = 4096;

/// Rows of equal length. A character is half as wide as it is high.
pub struct Thumbnail {
    /// In the order of writing, each after the blanks and ends of rows since the last.
    holes: Vec<(String, Hole)>,
    end: String,
    /// Whether the jumps that a peg has left follow its symbol.
    is_limited: bool,
    size: (f64, f64),
}

impl Thumbnail {
    pub fn of(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let places = match board.lattice() {
            Lattice::Cubic => in_layers(board),
            _ => as_laid_out(board),
        };
        let fits = |places: &Vec<_>| {
            let (columns, rows) = extent(places);
            (columns + 1) * rows <= MOST_CHARACTERS
        };
        let places = places.filter(fits).unwrap_or_else(|| in_reading_order(board));
        let (columns, rows) = extent(&places);
        let is_limited = puzzle.kinds().iter().any(|kind| kind.most_jumps.is_some());
        let mut cells = vec![vec![None; columns + usize::from(is_limited)]; rows];
        for (hole, (column, row)) in board.holes().zip(places) {
            cells[row][column] = Some(hole);
        }
        let (mut holes, mut end) = (Vec::new(), String::new());
        for row in &cells {
            let mut row = row.iter();
            while let Some(cell) = row.next() {
                match cell {
                    Some(hole) => holes.push((std::mem::take(&mut end), *hole)),
                    None => end.push(BLANK),
                }
                if is_limited && cell.is_some() {
                    row.next();
                }
            }
            end.push_str("\\n");
        }
        Self { holes, end, is_limited, size: (cells[0].len() as f64 / 2.0, rows as f64) }
    }

    /// Its width and height, in the height of a row.
    pub fn size(&self) -> (f64, f64) {
        self.size
    }

    /// Adds the rows to a DOT label.
    pub fn draw(&self, state: &State, label: &mut String) {
        for (before, hole) in &self.holes {
            label.push_str(before);
            let (sign, left) = state.peg(*hole).map_or((EMPTY, None), peg_signs);
            label.push(sign);
            label.extend(self.is_limited.then(|| left.unwrap_or(BLANK)));
        }
        label.push_str(&self.end);
    }
}

/// Each hole's column and row. A graph's holes lie anywhere, so its layout is enlarged until no
/// two fall together.
fn as_laid_out(board: &Board) -> Option<Vec<(usize, usize)>> {
    let layout = Layout::of(board);
    let row_height = layout.row_height();
    let at_scale = |scale: f64| {
        let points = board.holes().map(|hole| layout.point(hole) * scale);
        let place =
            |x: f64, y: f64| ((x * 2.0).round() as usize, (y / row_height).round() as usize);
        Vec::from_iter(points.map(|point| place(point.x, point.y)))
    };
    let is_clear = |places: &Vec<(usize, usize)>| {
        let covered = places.iter().flat_map(|&(column, row)| [(column, row), (column + 1, row)]);
        HashSet::<_>::from_iter(covered).len() == 2 * places.len()
    };
    let scales = std::iter::successors(Some(1.0), |scale| {
        (board.lattice() == Lattice::Graph && *scale < 2.0).then_some(scale * 1.1)
    });
    scales.map(at_scale).find(is_clear)
}

/// A cube's layers, one below another: a game is long, so a narrow node suits it.
fn in_layers(board: &Board) -> Option<Vec<(usize, usize)>> {
    let cells: Vec<_> = board.holes().map(|hole| board.cell(hole)).collect::<Option<_>>()?;
    let pitch = cells.iter().map(|cell| cell.row).max()? + 2;
    Some(cells.iter().map(|cell| (cell.column * 2, cell.layer * pitch + cell.row)).collect())
}

/// For a board that sprawls too far to draw as it lies.
fn in_reading_order(board: &Board) -> Vec<(usize, usize)> {
    let side = board.holes().len().isqrt();
    board.holes().map(|hole| (hole.index() % side * 2, hole.index() / side)).collect()
}

fn extent(places: &[(usize, usize)]) -> (usize, usize) {
    places.iter().fold((0, 0), |most, &(column, row)| (most.0.max(column + 1), most.1.max(row + 1)))
}
