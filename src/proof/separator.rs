//! Pagoda functions for many positions, from one linear program that goes on from its last basis.
//!
//! The program asks for fractions of jumps that lead from a position to a blend of the finishes. If
//! there are none, its reason is a pagoda. That takes a tenth of the time of
//! [`Pagoda::separating`], whose weights are smaller and so better to show.

use super::jump_counts::gains;
use super::pagoda::Pagoda;
use super::pagoda_set::PagodaSet;
use super::simplex::{Interval, Relaxation, Row, STRIDE, Simplex, most_strides};
use crate::board::{Board, Finish, Position};
use crate::limits::{Budget, Stop};

/// The variables are how often each jump is made and each finish's part in the blend; then each
/// hole's gain less what the blend leaves in it, and the sum of the parts.
pub(crate) struct Separator<'a> {
    board: &'a Board,
    finishes: &'a [Finish],
    /// The holes that some finish leaves free.
    free: Position,
    simplex: Simplex,
}

impl<'a> Separator<'a> {
    /// The numbers in its tableau, each of which a pivot may change.
    pub fn entries(board: &Board, finishes: &[Finish]) -> u64 {
        (board.holes().len() as u64 + 2) * (board.jumps().len() + finishes.len()) as u64
    }

    pub fn new(board: &'a Board, finishes: &'a [Finish]) -> Self {
        let (holes, jumps) = (board.holes().len(), board.jumps().len());
        let columns = jumps + finishes.len();
        let mut rows = gains(board, board.jumps());
        rows.push(Row::new());
        for (column, finish) in (jumps..).zip(finishes) {
            finish.pegs.pegs().for_each(|hole| rows[hole.index()].push((column, -1)));
            rows[holes].push((column, 1));
        }
        let free = finishes.iter().fold(Position::EMPTY, |all, finish| all.with(finish.free));
        Self { board, finishes, free, simplex: Simplex::new(rows, columns) }
    }

    /// So far.
    pub fn pivots(&self) -> u64 {
        self.simplex.pivots
    }

    /// A pagoda that [fits](PagodaSet::fits) a set, under which each finish outweighs the position.
    pub fn separate(
        &mut self,
        position: Position,
        budget: &Budget,
    ) -> Result<Option<Pagoda>, Stop> {
        let Self { board, finishes, free, .. } = *self;
        let holes = board.holes().len();
        let mut bounds: Vec<Interval> =
            vec![[0, holes as i32]; board.jumps().len() + finishes.len()];
        let held = |hole| {
            let pegs = i32::from(position.has_peg(hole));
            [-pegs, i32::from(free.has_peg(hole)) - pegs]
        };
        bounds.extend(board.holes().map(held).chain([[1, 1]]));
        for _ in 0..most_strides(&bounds) {
            budget.check()?;
            match self.simplex.solve(&bounds, STRIDE) {
                Relaxation::Feasible(_) => return Ok(None),
                Relaxation::Infeasible(weights) => {
                    return Ok(self.rounded(&weights[..holes], position));
                }
                Relaxation::Unknown => {}
            }
        }
        self.simplex.reset();
        Ok(None)
    }

    /// As large as a set allows, so that little is lost by rounding. The reason may have either sign.
    fn rounded(&self, real: &[f64], position: Position) -> Option<Pagoda> {
        let room = (PagodaSet::HEAVIEST - 2 * real.len() as i64) as f64;
        let scale = room / real.iter().fold(f64::MIN_POSITIVE, |sum, weight| sum + weight.abs());
        let scaled = |scale| Pagoda::scaled(self.board, real, scale, position, self.finishes);
        scaled(scale).or_else(|| scaled(-scale)).filter(PagodaSet::fits)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::proof::refutation::Refutation;
    use crate::{Limits, Puzzle};

    #[test]
    fn it_separates_the_positions_that_the_plain_program_does() {
        let (budget, random) = (&Budget::start(&Limits::new()), &mut ChaCha8Rng::seed_from_u64(1));
        let mut found = [0, 0];
        for name in ["english", "triangle-21", "french"] {
            let puzzle = Puzzle::built_in(name).unwrap().classic();
            let (board, finishes) = (puzzle.board(), &Refutation::by_class(&puzzle).open);
            let mut separator = Separator::new(board, finishes);
            for _ in 0..3 {
                let next = |&at: &Position| Some(at.after(board.legal_jumps(at).choose(random)?));
                for position in std::iter::successors(Some(puzzle.start()), next) {
                    let plain = Pagoda::separating(board, position, finishes, budget).unwrap();
                    let fast = separator.separate(position, budget).unwrap();
                    assert_eq!(fast.is_some(), plain.is_some(), "{name}: {position:?}");
                    assert!(fast.is_none_or(|it| it.total(position) < it.needed_for_any(finishes)));
                    found[usize::from(plain.is_some())] += 1;
                }
            }
        }
        assert!(found.iter().all(|&count| count > 30), "{found:?}");
    }
}
