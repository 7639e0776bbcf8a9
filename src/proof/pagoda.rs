//! Pagoda functions: weights with `from + over >= to` for every jump.
//!
//! No jump can raise the total weight under the pegs, so a position that weighs less than the
//! goal is lost. A linear program finds the weights in floating point. They are used only after
//! they have been scaled to integers and checked exactly.

use std::time::Duration;

use microlp::{ComparisonOp, OptimizationDirection, Problem, SolveOutcome};
use petgraph::unionfind::UnionFind;

use super::reach::{self, Reach};
use crate::board::symmetry::Symmetry;
use crate::board::{Board, Finish, Hole, Position};
use crate::limits::{Budget, Stop};

/// How long the linear program runs between looks at the budget.
const SLICE: Duration = Duration::from_millis(100);
/// A larger linear program cannot be paused often enough. Every lattice of 1,024 holes is smaller.
const LARGEST_COST: u64 = 10_000_000;
/// Weights stay exact as JSON numbers, and so does the sum of a board's worth.
const LARGEST_WEIGHT: f64 = (1_u64 << 42) as f64;

/// Weights by hole that no jump raises. There is no way to make one that breaks the rule.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pagoda(Vec<i64>);

impl Pagoda {
    fn checked(board: &Board, weights: Vec<i64>) -> Option<Self> {
        let weight = |hole: Hole| weights[hole.index()];
        let holds = board
            .jumps()
            .iter()
            .all(|jump| weight(jump.from) + weight(jump.over) >= weight(jump.to));
        holds.then_some(Self(weights))
    }

    /// The sum of the weights' magnitudes.
    pub fn size(&self) -> i64 {
        self.0.iter().map(|weight| weight.abs()).sum()
    }

    /// One pagoda for each [type of peg](peg_types), which counts those pegs.
    pub fn of_peg_types(board: &Board) -> Vec<Self> {
        let count =
            |holes: Position| Self(board.holes().map(|hole| holes.has_peg(hole).into()).collect());
        peg_types(board).into_iter().map(count).collect()
    }

    /// The smallest [Fibonacci weights](super::reach) under which a finish outweighs the position.
    /// They fall with the distance from all its pegs, or from one of them.
    pub fn fibonacci(
        board: &Board,
        reach: &Reach,
        position: Position,
        finish: &Finish,
    ) -> Option<Self> {
        let lone_pegs = finish.pegs.pegs().map(|peg| Position::from_iter([peg]));
        [finish.pegs].into_iter().chain(lone_pegs).find_map(|targets| {
            let distances = reach.distances(targets);
            let of_radius = |radius| {
                Some(Self(reach::weights(&distances, radius)))
                    .filter(|pagoda| pagoda.rules_out(position, finish))
            };
            of_radius(reach::FARTHEST)?;
            Self::checked(board, (0..=reach::FARTHEST).find_map(of_radius)?.0)
        })
    }

    /// A pagoda with small weights under which each of the finishes outweighs the position.
    pub fn separating(
        board: &Board,
        position: Position,
        finishes: &[Finish],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        if Self::cost(board) > LARGEST_COST {
            return Ok(None);
        }
        let real = solve_relaxation(board, position, finishes, budget)?;
        Ok(real.and_then(|real| Self::rounded(board, &real, position, finishes)))
    }

    /// The smallest multiple of some `real` weights that still separates once it is rounded.
    pub fn rounded(
        board: &Board,
        real: &[f64],
        position: Position,
        finishes: &[Finish],
    ) -> Option<Self> {
        let largest =
            real.iter().fold(f64::MIN_POSITIVE, |largest, weight| weight.abs().max(largest));
        let scales =
            std::iter::successors(Some(1.0_f64), |scale| Some((scale * 1.03).floor() + 1.0));
        let scaled = |scale| Self::scaled(board, real, scale / largest, position, finishes);
        scales.take_while(|&scale| scale < LARGEST_WEIGHT).find_map(scaled)
    }

    /// One multiple of some `real` weights, if it separates once it is rounded.
    pub(super) fn scaled(
        board: &Board,
        real: &[f64],
        scale: f64,
        position: Position,
        finishes: &[Finish],
    ) -> Option<Self> {
        // Rounding up keeps the rule, as ceil(a) + ceil(b) >= ceil(a + b). Where rounding errors
        // break it, adding one to every weight gives each jump that much room.
        let rounded =
            |room| real.iter().map(move |weight| (weight * scale - 1e-6).ceil() as i64 + room);
        let separates = |pagoda: &Self| {
            let total = pagoda.total(position);
            finishes.iter().all(|finish| total < pagoda.needed_for(finish))
        };
        [0, 1]
            .into_iter()
            .find_map(|room| Self::checked(board, rounded(room).collect()).filter(separates))
    }

    /// Roughly how many positions can be searched in the time that [`Self::separating`] takes.
    pub fn cost(board: &Board) -> u64 {
        (board.holes().len() * board.jumps().len()).max(1) as u64
    }

    pub fn weights(&self) -> &[i64] {
        &self.0
    }

    pub fn total(&self, position: Position) -> i64 {
        position.pegs().map(|hole| self.0[hole.index()]).sum()
    }

    /// The least that a position can weigh and meet the finish.
    fn needed_for(&self, finish: &Finish) -> i64 {
        self.total(finish.pegs)
            + finish.free.pegs().map(|hole| self.0[hole.index()].min(0)).sum::<i64>()
    }

    /// The least that a position can weigh and meet one of the finishes.
    pub fn needed_for_any(&self, finishes: &[Finish]) -> i64 {
        finishes.iter().map(|finish| self.needed_for(finish)).min().unwrap_or(0)
    }

    pub fn rules_out(&self, position: Position, finish: &Finish) -> bool {
        self.total(position) < self.needed_for(finish)
    }

    /// A symmetry maps jumps to jumps, so the image of a pagoda is a pagoda.
    pub fn image(&self, symmetry: &Symmetry) -> Self {
        Self(
            (0..self.0.len()).map(|index| self.0[symmetry.hole(Hole::at(index)).index()]).collect(),
        )
    }
}

/// The sets of holes that a peg can never leave, since it always lands two steps away. A square
/// board has four: each pairing of odd or even columns with odd or even rows.
pub(crate) fn peg_types(board: &Board) -> Vec<Position> {
    let mut joined = UnionFind::new(board.holes().len());
    for line in board.lines() {
        joined.union(line.from.index(), line.to.index());
    }
    let mut holes: Vec<_> = joined.into_labeling().into_iter().zip(board.holes()).collect();
    holes.sort_unstable();
    holes
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| same.iter().map(|&(_, hole)| hole).collect())
        .collect()
}

/// Real weights with the least sum of magnitudes, under which each finish outweighs the position
/// by at least 1. Each weight is the difference of two variables that are never negative.
fn solve_relaxation(
    board: &Board,
    position: Position,
    finishes: &[Finish],
    budget: &Budget,
) -> Result<Option<Vec<f64>>, Stop> {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    problem.set_time_limit(SLICE);
    let parts: Vec<_> = board
        .holes()
        .map(|_| [(); 2].map(|()| problem.add_var(1.0, (0.0, f64::INFINITY))))
        .collect();
    let terms = |hole: Hole, [up, down]: [f64; 2]| parts[hole.index()].into_iter().zip([up, -down]);
    for jump in board.jumps() {
        let signed = jump.holes().into_iter().zip([1.0, 1.0, -1.0]);
        problem.add_constraint(
            signed.flat_map(|(hole, sign)| terms(hole, [sign; 2])),
            ComparisonOp::Ge,
            0.0,
        );
    }
    for finish in finishes {
        let gap = board.holes().flat_map(|hole| {
            let one_if = |set: Position| f64::from(u8::from(set.has_peg(hole)));
            let gained = one_if(finish.pegs) - one_if(position);
            // A free hole counts as holding a peg only where its weight is negative.
            terms(hole, [gained, gained + one_if(finish.free)])
        });
        problem.add_constraint(gap.filter(|&(_, factor)| factor != 0.0), ComparisonOp::Ge, 1.0);
    }
    // Past some tens of holes, the pivots grow in number as well as in cost.
    budget.charge(Pagoda::cost(board) * board.holes().len().div_ceil(64) as u64);
    budget.check()?;
    let mut outcome = problem.solve();
    loop {
        match outcome {
            Ok(SolveOutcome::Solution(solution)) => {
                let weight =
                    |&[up, down]: &[_; 2]| solution.var_value(up) - solution.var_value(down);
                return Ok(Some(parts.iter().map(weight).collect()));
            }
            Ok(paused) => {
                budget.check()?;
                outcome = paused.resume();
            }
            // Infeasible, or numerical trouble. Either way there is no certificate to offer.
            Err(_) => return Ok(None),
        }
    }
}
