//! Boards whose holes lie on a lattice.

use std::collections::BTreeSet;

use super::{Board, BoardError, Hole, Shape};

/// The kind of a board, which gives its directions of jump.
///
/// ```
/// use pegsol::board::Lattice;
/// use pegsol::Puzzle;
///
/// assert_eq!(Puzzle::built_in("triangle-15")?.board().lattice(), Lattice::Triangular);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lattice {
    /// Along rows and columns.
    #[default]
    Square,
    /// Along rows, columns and both diagonals.
    Diagonal,
    /// Drawn flush left: along rows, columns and the diagonal that falls to the right.
    Triangular,
    /// Along rows, columns and through the layers.
    Cubic,
    /// Along the edges or lines that the board lists.
    Graph,
}

impl Lattice {
    /// `[column, row, layer]` steps, each used both ways.
    fn steps(self) -> &'static [[i64; 3]] {
        match self {
            Self::Square => &[[1, 0, 0], [0, 1, 0]],
            Self::Diagonal => &[[1, 0, 0], [0, 1, 0], [1, 1, 0], [1, -1, 0]],
            Self::Triangular => &[[1, 0, 0], [0, 1, 0], [1, 1, 0]],
            Self::Cubic => &[[1, 0, 0], [0, 1, 0], [0, 0, 1]],
            Self::Graph => &[],
        }
    }
}

/// Which opposite edges of a [`Grid`] are next to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    /// The last column is next to the first.
    Columns,
    /// The last row is next to the first.
    Rows,
    /// Both: a torus.
    Both,
}

/// A place on a [`Grid`], counted from 0 at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The layer of a cubic board; 0 on a flat one.
    pub layer: usize,
    /// The row.
    pub row: usize,
    /// The column; on a triangular board, that of the flush-left drawing.
    pub column: usize,
}

impl Cell {
    /// A cell of a flat board.
    pub const fn flat(column: usize, row: usize) -> Self {
        Self { layer: 0, row, column }
    }

    fn axes(self) -> [usize; 3] {
        [self.column, self.row, self.layer]
    }

    fn from_axes([column, row, layer]: [usize; 3]) -> Self {
        Self { layer, row, column }
    }
}

/// The description of a board on a lattice, for [`Board::from_grid`].
///
/// ```
/// use pegsol::board::{Board, Cell, Grid, Lattice, Wrap};
///
/// let cells = (0..25).map(|n| Cell::flat(n % 5, n / 5));
/// let torus = Board::from_grid(Grid::new(Lattice::Square, cells).wrap(Wrap::Both))?;
/// assert_eq!(torus.jumps().len(), 100);
/// # Ok::<(), pegsol::board::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) lattice: Lattice,
    /// In reading order.
    pub(crate) cells: Vec<Cell>,
    pub(crate) steps: Option<Vec<[i32; 2]>>,
    pub(crate) wrap: Option<Wrap>,
    /// The columns, rows and layers of the smallest box around the cells; at least one of each.
    size: [usize; 3],
}

impl Grid {
    /// A hole at each of the cells, in any order.
    pub fn new(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells = Vec::from_iter(BTreeSet::from_iter(cells));
        let along = |axis: usize| cells.iter().map(move |cell| cell.axes()[axis]);
        let origin = [0, 1, 2].map(|axis| along(axis).min().unwrap_or(0));
        let span = |axis: usize| along(axis).max().unwrap_or(0) - origin[axis];
        let size = [0, 1, 2].map(|axis| span(axis).saturating_add(1));
        for cell in &mut cells {
            *cell = Cell::from_axes([0, 1, 2].map(|axis| cell.axes()[axis] - origin[axis]));
        }
        Self { lattice, cells, steps: None, wrap: None, size }
    }

    /// Replaces the lattice's directions by these `[column, row]` steps, each used both ways.
    #[must_use]
    pub fn steps(mut self, steps: impl IntoIterator<Item = [i32; 2]>) -> Self {
        self.steps = Some(BTreeSet::from_iter(steps).into_iter().collect());
        self
    }

    /// Joins opposite edges of the smallest box around the holes.
    #[must_use]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = Some(wrap);
        self
    }

    /// The same lattice, steps and joined edges over other cells.
    #[must_use]
    pub fn with_cells(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { steps: self.steps.clone(), wrap: self.wrap, ..Self::new(self.lattice, cells) }
    }

    /// How many columns, rows and layers the grid spans.
    pub(crate) fn size(&self) -> [usize; 3] {
        self.size
    }

    fn check(&self) -> Result<(), BoardError> {
        let size = self.size();
        if self.cells.len() > Board::MAX_HOLES {
            Err(BoardError::TooManyHoles)
        } else if size.iter().any(|&span| span > Board::MAX_HOLES) {
            Err(BoardError::TooWide)
        } else if self.lattice == Lattice::Graph || (size[2] > 1 && self.lattice != Lattice::Cubic)
        {
            Err(BoardError::WrongLattice)
        } else if self.steps.iter().flatten().any(|&step| step == [0, 0]) {
            Err(BoardError::ZeroStep)
        } else {
            Ok(())
        }
    }

    /// These `[column, row]` steps, or else the grid's own, each with its layer.
    pub(super) fn steps_or_own<'a>(
        &'a self,
        steps: Option<&'a [[i32; 2]]>,
    ) -> impl Iterator<Item = [i64; 3]> + 'a {
        let given = steps.or(self.steps.as_deref());
        let own = self.lattice.steps().iter().copied().filter(move |_| given.is_none());
        given.into_iter().flatten().map(|&[x, y]| [x.into(), y.into(), 0]).chain(own)
    }

    pub(crate) fn joins(&self, edges: Wrap) -> bool {
        self.wrap == Some(edges) || self.wrap == Some(Wrap::Both)
    }

    /// A place or a step, brought back into the box where the edges are joined.
    fn fold(&self, axes: [i64; 3]) -> [i64; 3] {
        let wraps = [self.joins(Wrap::Columns), self.joins(Wrap::Rows), false];
        [0, 1, 2].map(|n| if wraps[n] { axes[n].rem_euclid(self.size[n] as i64) } else { axes[n] })
    }

    /// The holes one step after another, up to a gap or the edge, and never round to the first.
    pub(super) fn walk(&self, from: Hole, step: [i64; 3]) -> impl Iterator<Item = Hole> + '_ {
        let next = move |hole: &Hole| {
            let axes = self.cells[hole.index()].axes();
            let [x, y, z] = self.fold([0, 1, 2].map(|n| axes[n] as i64 + step[n]));
            let cell =
                Cell::from_axes([x.try_into().ok()?, y.try_into().ok()?, z.try_into().ok()?]);
            self.cells.binary_search(&cell).ok().map(Hole::at).filter(|&next| next != from)
        };
        std::iter::successors(Some(from), next).skip(1)
    }

    /// Every line of three holes that are one step apart.
    fn lines(&self) -> impl Iterator<Item = [Hole; 3]> + '_ {
        let steps = BTreeSet::from_iter(self.steps_or_own(None).map(|step| self.fold(step)));
        let fits = |step: &[i64; 3]| (0..3).all(|n| step[n].abs() < self.size[n] as i64);
        steps.into_iter().filter(fits).flat_map(move |step| {
            (0..self.cells.len()).map(Hole::at).filter_map(move |from| {
                let mut ahead = self.walk(from, step);
                Some([from, ahead.next()?, ahead.next()?])
            })
        })
    }

    pub(super) fn name(&self, cell: Cell) -> String {
        let flat = format!("{}{}", column_name(cell.column), cell.row + 1);
        match self.lattice {
            Lattice::Cubic => format!("{flat}.{}", cell.layer + 1),
            _ => flat,
        }
    }
}

/// `a` to `z`, then `aa`, as in a spreadsheet.
pub(crate) fn column_name(column: usize) -> String {
    let mut name = (column / 26).checked_sub(1).map(column_name).unwrap_or_default();
    name.push(char::from(b'a' + (column % 26) as u8));
    name
}

impl Board {
    /// The lattice and cells that it was made from. A graph has none.
    pub fn grid(&self) -> Option<&Grid> {
        if let Shape::Grid(grid) = self.shape() { Some(grid) } else { None }
    }

    /// A board on a lattice. Its holes are named from the smallest box around them.
    pub fn from_grid(grid: Grid) -> Result<Self, BoardError> {
        grid.check()?;
        let names = grid.cells.iter().map(|&cell| grid.name(cell)).collect();
        Self::new(names, grid.lines(), Shape::Grid(grid.clone()))
    }
}
