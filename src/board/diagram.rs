//! Boards drawn as text.

use unicode_width::UnicodeWidthStr;

use super::{Board, Cell, Grid, Hole, Lattice, Position, Shape, Wrap, column_name};
use crate::text::uncoloured;

/// The width of a terminal that a graph's holes are fitted into.
const LINE_WIDTH: usize = 80;

impl Board {
    /// A position as text: `X` a peg, `O` an empty hole, with column letters and row numbers.
    ///
    /// A triangular board is staggered, with each column's letter at the foot of its diagonal.
    /// A cube is drawn layer by layer, and a graph as a list of its holes.
    ///
    /// ```
    /// let puzzle = pegsol::Puzzle::from_toml("start = ['XXO', '.XX']")?;
    /// assert_eq!(puzzle.board().diagram(puzzle.start()), "  a b c\n1 X X O\n2   X X\n");
    /// # Ok::<(), pegsol::LoadError>(())
    /// ```
    pub fn diagram(&self, position: Position) -> String {
        self.diagram_with(|hole| symbol(hole, position, Position::EMPTY).to_owned())
    }

    /// A [diagram](Self::diagram) with any text in each hole. ANSI colour codes take no width.
    ///
    /// ```
    /// let puzzle = pegsol::Puzzle::from_toml("start = 'XXO'")?;
    /// let tens = puzzle.board().diagram_with(|hole| (hole.index() * 10).to_string());
    /// assert_eq!(tens, "   a  b  c\n1  0 10 20\n");
    /// # Ok::<(), pegsol::LoadError>(())
    /// ```
    pub fn diagram_with(&self, text: impl FnMut(Hole) -> String) -> String {
        let texts: Vec<_> = self.holes().map(text).collect();
        match self.shape() {
            Shape::Grid(grid) => draw_grid(grid, &texts),
            Shape::Graph(_) => draw_list(&self.labels, &texts),
        }
    }

    /// What a diagram does not show, in words: the lattice, with any joined edges and own steps.
    ///
    /// ```
    /// let puzzle = pegsol::Puzzle::from_toml("start = 'XXOX'\nwrap = 'columns'")?;
    /// assert_eq!(puzzle.board().geometry(), "square (columns wrap round)");
    /// # Ok::<(), pegsol::LoadError>(())
    /// ```
    pub fn geometry(&self) -> String {
        let lattice = self.lattice().to_string();
        let Shape::Grid(grid) = self.shape() else { return lattice };
        let wrap = grid.wrap.map(|wrap| match wrap {
            Wrap::Columns => "columns wrap round".to_owned(),
            Wrap::Rows => "rows wrap round".to_owned(),
            Wrap::Both => "rows and columns wrap round".to_owned(),
        });
        let steps = grid.steps.as_ref().map(|steps| format!("steps {steps:?}"));
        let changes = Vec::from_iter(wrap.into_iter().chain(steps));
        if changes.is_empty() { lattice } else { format!("{lattice} ({})", changes.join("; ")) }
    }
}

/// What is drawn in a hole, where the `free` holes may hold a peg or not.
pub(crate) fn symbol(hole: Hole, pegs: Position, free: Position) -> &'static str {
    match (pegs.has_peg(hole), free.has_peg(hole)) {
        (true, _) => "X",
        (_, true) => "?",
        _ => "O",
    }
}

/// The columns of a terminal that text takes up.
fn width(text: &str) -> usize {
    uncoloured(text).map(UnicodeWidthStr::width).sum()
}

/// A line on which each text ends just before its given column.
fn line<'a>(texts: impl IntoIterator<Item = (usize, &'a str)>) -> String {
    let (mut line, mut used) = (String::new(), 0);
    for (end, text) in texts {
        line.extend(std::iter::repeat_n(" ", end.saturating_sub(used + width(text))));
        line.push_str(text);
        used = end;
    }
    line + "\n"
}

fn draw_grid(grid: &Grid, texts: &[String]) -> String {
    let [columns, rows, layers] = grid.size();
    let letters: Vec<_> = (0..columns).map(column_name).collect();
    let cell_width = texts.iter().chain(&letters).map(|text| width(text)).max().unwrap_or(1);
    let is_staggered = grid.lattice == Lattice::Triangular;
    let pitch = if is_staggered { (cell_width + 1).next_multiple_of(2) } else { cell_width + 1 };
    let stagger = if is_staggered { pitch / 2 } else { 0 };
    let margin = rows.to_string().len();
    let end = |column, row| margin + 1 + cell_width + column * pitch + (rows - row) * stagger;
    let header = line(letters.iter().enumerate().map(|(n, letter)| (end(n, rows), &letter[..])));

    let mut cells = grid.cells.iter().zip(texts).peekable();
    let layers = (0..layers).map(|layer| {
        let body = (0..rows).map(|row| {
            let is_in_row = |(cell, _): &(&Cell, _)| (cell.layer, cell.row) == (layer, row);
            let holes = std::iter::from_fn(|| cells.next_if(is_in_row));
            let holes = holes.map(|(cell, text)| (end(cell.column, row), &text[..]));
            line(
                [(margin, &(row + 1).to_string()[..])].into_iter().chain(holes.collect::<Vec<_>>()),
            )
        });
        let body: String = body.collect();
        match grid.lattice {
            Lattice::Cubic => format!("layer {}\n{header}{body}", layer + 1),
            Lattice::Triangular => format!("{body}{header}"),
            _ => format!("{header}{body}"),
        }
    });
    layers.collect::<Vec<_>>().join("\n")
}

fn draw_list(names: &[String], texts: &[String]) -> String {
    let mut holes: Vec<_> = names.iter().zip(texts).collect();
    // By name, with `v2` before `v10`.
    holes.sort_by_key(|&(name, _)| (name.trim_end_matches(char::is_numeric), name.len(), name));
    let entries: Vec<_> = holes.iter().map(|(name, text)| format!("{name}:{text}")).collect();
    let entry_width = entries.iter().map(|entry| width(entry)).max().unwrap_or(1);
    let pitch = entry_width + 2;
    let rows = entries.chunks((LINE_WIDTH / pitch).max(1));
    rows.map(|row| line((entry_width..).step_by(pitch).zip(row.iter().map(String::as_str))))
        .collect()
}
