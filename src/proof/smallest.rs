//! The pagoda function that is easiest to check by hand: whole weights, with the least sum of
//! magnitudes.
//!
//! That is an integer program. Each weight is the difference of two variables that are never
//! negative, there is a row for each jump and each finish, and branch and bound closes in on the
//! least sum. As ever, the simplex method only suggests weights, and integers check them.

use super::pagoda::Pagoda;
use super::reach::Reach;
use super::simplex::{Interval, Relaxation, Row, Simplex};
use crate::board::{Board, Finish, Hole, Position};
use crate::limits::{Budget, Stop};

/// Nobody would add up larger weights, and a sum of these stays within an [`Interval`].
const LARGEST_WEIGHT: i32 = 1 << 12;
/// Pivots times the entries of the tableau, to find any weights: some hundredths of a second.
const WORK_TO_FIND: u64 = 1 << 26;
/// The same, to make them smaller once they are found: about a millisecond.
const WORK_TO_SHRINK: u64 = 1 << 21;
/// Beside a hint's bitmaps, a reservation asks the system for its free memory, which takes longer
/// than a program of this size does. Like the board's own tables, it comes on top of the limit.
const UNCOUNTED_BYTES: u64 = 1 << 18;
/// Costs this far apart break ties, and change no sum that a person would add up by as much as 1.
const COST_SPREAD: f64 = 1e-4;

/// The smallest weights found under which every one of the finishes outweighs the position.
pub(crate) fn smallest_pagoda(
    board: &Board,
    position: Position,
    finishes: &[Finish],
    budget: &Budget,
) -> Result<Option<Pagoda>, Stop> {
    let (rows, columns) = (board.jumps().len() + finishes.len(), 2 * board.holes().len());
    let entries = (rows * columns) as u64;
    // A program takes about a pivot for each hole.
    let is_affordable = entries * board.holes().len() as u64 <= WORK_TO_FIND;
    let bytes = 2 * entries * size_of::<f64>() as u64;
    let memory =
        || if bytes <= UNCOUNTED_BYTES { Ok(budget.no_memory()) } else { budget.reserve(bytes) };
    let Some(Ok(_memory)) = is_affordable.then(memory) else {
        return Ok(ready_made(board, position, finishes));
    };
    let mut bounds = vec![[0, LARGEST_WEIGHT]; columns];
    bounds.extend(board.jumps().iter().map(|_| [0, 3 * LARGEST_WEIGHT]));
    bounds.extend(finishes.iter().map(|_| [1, columns as i32 * LARGEST_WEIGHT]));
    let mut program = Program {
        board,
        position,
        finishes,
        simplex: Simplex::with_spread(matrix(board, position, finishes), columns, COST_SPREAD),
        bounds,
        best: None,
    };
    let Relaxation::Feasible(values) = program.relax(WORK_TO_FIND / entries) else {
        return Ok(ready_made(board, position, finishes));
    };
    program.branch(&values, program.simplex.pivots + WORK_TO_SHRINK / entries, budget)?;
    Ok(program.best)
}

/// The smallest of those that need no program, and so serve on a board of any size.
fn ready_made(board: &Board, position: Position, finishes: &[Finish]) -> Option<Pagoda> {
    let by_distance = Pagoda::fibonacci(board, &Reach::new(board), position, finishes.first()?);
    let all = Pagoda::of_peg_types(board).into_iter().chain(by_distance);
    all.filter(|pagoda| pagoda.total(position) < pagoda.needed_for_any(finishes))
        .min_by_key(Pagoda::size)
}

/// What each jump loses, then what each finish weighs more than the position.
fn matrix(board: &Board, position: Position, finishes: &[Finish]) -> Vec<Row> {
    let parts = |hole: Hole, up, down| [(2 * hole.index(), up), (2 * hole.index() + 1, down)];
    let losses = board.jumps().iter().map(|jump| {
        let signs = jump.holes().into_iter().zip([1, 1, -1]);
        signs.flat_map(|(hole, sign)| parts(hole, sign, -sign)).collect()
    });
    let excesses = finishes.iter().map(|finish| {
        let of_hole = |hole| {
            let gained = i32::from(finish.pegs.has_peg(hole)) - i32::from(position.has_peg(hole));
            // A free hole counts as holding a peg only where its weight is negative.
            parts(hole, gained, -gained - i32::from(finish.free.has_peg(hole)))
        };
        board.holes().flat_map(of_hole).collect()
    });
    losses.chain(excesses).collect()
}

struct Program<'a> {
    board: &'a Board,
    position: Position,
    finishes: &'a [Finish],
    simplex: Simplex,
    bounds: Vec<Interval>,
    best: Option<Pagoda>,
}

impl Program<'_> {
    fn relax(&mut self, most_pivots: u64) -> Relaxation {
        self.simplex.solve(&self.bounds, most_pivots.saturating_sub(self.simplex.pivots))
    }

    /// Goes on from the `values` that are best within the present bounds, if fractions are allowed.
    fn branch(&mut self, values: &[f64], most_pivots: u64, budget: &Budget) -> Result<(), Stop> {
        budget.check()?;
        let parts = &values[..2 * self.board.holes().len()];
        let least = (parts.iter().sum::<f64>() * (1.0 - 2.0 * COST_SPREAD)).ceil() as i64;
        let is_hopeless = |best: &Option<Pagoda>| best.iter().any(|best| best.size() <= least);
        if !is_hopeless(&self.best) {
            let real = Vec::from_iter(parts.chunks(2).map(|pair| pair[0] - pair[1]));
            let rounded = Pagoda::rounded(self.board, &real, self.position, self.finishes);
            self.best = self.best.take().into_iter().chain(rounded).min_by_key(Pagoda::size);
        }
        let is_fractional = |&nth: &usize| (parts[nth] - parts[nth].round()).abs() > 1e-5;
        let fractional = (0..parts.len()).filter(is_fractional);
        let Some(variable) = fractional.max_by(|&a, &b| parts[a].total_cmp(&parts[b])) else {
            return Ok(());
        };
        let ([low, high], at_most) = (self.bounds[variable], parts[variable].floor() as i32);
        for half in [[at_most + 1, high], [low, at_most]] {
            self.bounds[variable] = half;
            if !is_hopeless(&self.best)
                && let Relaxation::Feasible(values) = self.relax(most_pivots)
            {
                self.branch(&values, most_pivots, budget)?;
            }
        }
        self.bounds[variable] = [low, high];
        Ok(())
    }
}
