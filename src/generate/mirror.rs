//! The symmetries that a new start may be given, the most pleasing first.

use crate::board::symmetry::{Group, Symmetry};
use crate::board::{Board, Cell, Hole, Jump, Lattice, Puzzle};

/// More than these are mostly the same again from another side.
const MOST_MIRRORS: usize = 8;

impl Symmetry {
    /// The mirrors and turns that some position with this many pegs has.
    pub(super) fn choices(puzzle: &Puzzle, pegs: usize) -> Vec<Self> {
        let board = puzzle.board();
        let mut mirrors = Group::keeping(board, &[]).symmetries().to_vec();
        let upright = Self::left_to_right(board);
        mirrors.extend(upright.clone());
        mirrors.retain(|mirror| mirror.fixed_holes() < mirror.0.len() && mirror.can_keep(pegs));
        mirrors.sort_by_cached_key(|mirror| {
            let moves_goal = !mirror
                .keeps(puzzle.patterns().flatten().flat_map(|finish| finish.pegs.pegs()).collect());
            let is_upright = Some(mirror) == upright.as_ref();
            (moves_goal, !is_upright, mirror.cycles().into_iter().max(), mirror.clone())
        });
        mirrors.dedup();
        mirrors.truncate(MOST_MIRRORS);
        mirrors
    }

    /// The group of a large wrapped board is listed only in part, so this one is built by itself.
    fn left_to_right(board: &Board) -> Option<Self> {
        let cells: Vec<Cell> = board.holes().map(|hole| board.cell(hole)).collect::<Option<_>>()?;
        let slant = i64::from(board.lattice() == Lattice::Triangular);
        let across = |cell: &Cell| 2 * cell.column as i64 - slant * cell.row as i64;
        let span = cells.iter().map(across).min()? + cells.iter().map(across).max()?;
        let opposite = |cell: &Cell| {
            let place = |cell: &Cell| (cell.layer, cell.row, across(cell));
            let found =
                cells.binary_search_by_key(&(cell.layer, cell.row, span - across(cell)), place);
            found.ok().map(Hole::at)
        };
        let mirror = Self(cells.iter().map(opposite).collect::<Option<_>>()?);
        let is_kept = |&jump: &Jump| board.jumps().binary_search(&mirror.jump(jump)).is_ok();
        board.jumps().iter().all(is_kept).then_some(mirror)
    }

    fn fixed_holes(&self) -> usize {
        self.cycles().into_iter().filter(|&length| length == 1).count()
    }

    /// A symmetric position fills whole cycles.
    fn can_keep(&self, pegs: usize) -> bool {
        let mut is_sum = vec![false; pegs + 1];
        is_sum[0] = true;
        for length in self.cycles() {
            (length..=pegs).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - length]);
        }
        is_sum[pegs]
    }

    /// The lengths of the rounds in which the holes change places.
    fn cycles(&self) -> Vec<usize> {
        let mut is_seen = vec![false; self.0.len()];
        let round = |mut hole: usize| {
            let mut length = 0;
            while !std::mem::replace(&mut is_seen[hole], true) {
                (hole, length) = (self.0[hole].index(), length + 1);
            }
            length
        };
        (0..self.0.len()).map(round).filter(|&length| length > 0).collect()
    }
}
