//! The way that a peg travels across the page.

use crate::board::{Board, Hole, Jump, Puzzle, Shape, State, Wrap};
use crate::layout::{self, Layout, Point};

/// How much of a step is drawn on each side of a wrapped edge.
const STUB: f64 = 0.62;

/// From one hole of a jump to the next.
#[derive(Clone, Copy)]
pub enum Leg {
    Straight(Point, Point),
    /// Out over one edge of the board by this step, and in again at the other.
    Wrapped(Point, Point, Point),
    /// To another layer of a cube, curving clear of the holes between.
    Curved(Point, Point),
}

/// The holes that a peg passes in a legal jump, from first to last.
pub fn holes(puzzle: &Puzzle, state: &State, jump: Jump) -> Vec<Hole> {
    let (Some(rules), Some(peg)) = (puzzle.rules(), state.peg(jump.from)) else {
        return jump.holes().into();
    };
    // Round a ring, two rays may lead to one peg. It must be the first peg on the way.
    let ways = rules.rays(rules.index(peg.kind), jump.from).iter().filter_map(|ray| {
        let taken = ray.iter().position(|&hole| state.peg(hole).is_some())?;
        let way = ray.get(..=taken + usize::from(jump.to != jump.over))?;
        (ray[taken] == jump.over && way.ends_with(&[jump.to])).then_some(way)
    });
    let way = ways.min_by_key(|way| way.len());
    way.map_or_else(|| jump.holes().into(), |way| [&[jump.from], way].concat())
}

/// One step of a jump. Where edges are joined, it goes the shorter way round.
pub fn leg(board: &Board, layout: &Layout, from: Hole, to: Hole) -> Leg {
    let (a, b) = (layout.point(from), layout.point(to));
    let Shape::Grid(grid) = board.shape() else { return Leg::Straight(a, b) };
    let [first, second] = [from, to].map(|hole| grid.cells[hole.index()]);
    if first.layer != second.layer {
        return Leg::Curved(a, b);
    }
    let along = |from: usize, to: usize, edge: Wrap, size: usize| {
        let (direct, size) = (to as f64 - from as f64, size as f64);
        let is_joined = grid.joins(edge);
        if is_joined && 2.0 * direct.abs() > size { direct - size.copysign(direct) } else { direct }
    };
    let [columns, rows, _] = grid.size();
    let across = along(first.column, second.column, Wrap::Columns, columns);
    let step = layout::step(grid.lattice, across, along(first.row, second.row, Wrap::Rows, rows));
    if (b - a - step).length() < 0.1 { Leg::Straight(a, b) } else { Leg::Wrapped(a, b, step) }
}

/// Shortens a route by so much at its start and at its end.
pub fn trim(strokes: &mut [Vec<Point>], start: f64, end: f64) {
    if let Some([first, next, ..]) = strokes.first_mut().map(Vec::as_mut_slice) {
        *first = *first + (*next - *first).unit() * start;
    }
    if let Some([.., before, last]) = strokes.last_mut().map(Vec::as_mut_slice) {
        *last = *last - (*last - *before).unit() * end;
    }
}

/// The legs as bent lines, with a break wherever one wraps.
pub fn strokes(legs: &[Leg]) -> Vec<Vec<Point>> {
    let mut strokes = Vec::new();
    let mut stroke = Vec::new();
    for &leg in legs {
        stroke.pop();
        match leg {
            Leg::Straight(a, b) => stroke.extend([a, b]),
            Leg::Wrapped(a, b, step) => {
                stroke.extend([a, a + step.unit() * STUB]);
                strokes.push(std::mem::replace(&mut stroke, vec![b - step.unit() * STUB, b]));
            }
            Leg::Curved(a, b) => {
                let shares = [0.0, 0.12, 0.25, 0.37, 0.5, 0.63, 0.75, 0.88, 1.0];
                let rise = (b - a).unit().turned() * -2.2;
                stroke.extend(shares.map(|part| a + (b - a) * part + rise * (part * (1.0 - part))));
            }
        }
    }
    strokes.push(stroke);
    strokes
}
