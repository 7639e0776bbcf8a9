//! The linear program over jump counts, and the choice of where to split it.

use super::cuts::{self, Cut};
use crate::board::{Board, Finish, Jump, Position};
use crate::limits::{Budget, Stop};
use crate::proof::simplex::{Interval, Relaxation, Row, STRIDE, Simplex, most_strides};

/// Floating-point weights are scaled to this and rounded. Sums of them stay far within 64 bits.
const SCALE: f64 = (1_u64 << 30) as f64;

/// The variables are how often each jump is made, then what each hole gains, then the total of jumps,
/// and then the sums of its cuts.
pub(super) struct Program<'a> {
    pub board: &'a Board,
    /// Those that may be made, in the board's order.
    pub jumps: Vec<Jump>,
    pub basis: Basis,
    pub start: Position,
    /// Of all the variables but the cuts.
    pub bounds: Vec<Interval>,
    /// For each jump, how quickly splitting it has settled things, and how often it was split.
    merits: Vec<[f64; 2]>,
    /// So far, in the positions that a search would visit in the same time.
    pub work: u64,
}

/// Where the simplex method stands. To go back to an earlier one saves pivots.
#[derive(Clone)]
pub(super) struct Basis {
    simplex: Simplex,
    cuts: Vec<Cut>,
}

/// What fractions of jumps can do within the present bounds.
pub(super) enum Fractions {
    /// These values balance every hole.
    Balance(Vec<f64>),
    /// None do. These weights of the holes are the whole reason, if there is no total and no cut.
    Refuted(Vec<i64>),
    Unknown,
}

/// For each hole, what each of these jumps adds to it.
pub(in crate::proof) fn gains(board: &Board, jumps: &[Jump]) -> Vec<Row> {
    let mut rows = vec![Row::new(); board.holes().len()];
    for (column, jump) in jumps.iter().enumerate() {
        for (hole, gain) in jump.holes().into_iter().zip([-1, -1, 1]) {
            rows[hole.index()].push((column, gain));
        }
    }
    rows
}

impl<'a> Program<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self::with_jumps(board, board.jumps().to_vec())
    }

    fn with_jumps(board: &'a Board, jumps: Vec<Jump>) -> Self {
        let mut rows = gains(board, &jumps);
        rows.push((0..jumps.len()).map(|column| (column, 1)).collect());
        Self {
            board,
            basis: Basis { simplex: Simplex::new(rows, jumps.len()), cuts: Vec::new() },
            start: Position::EMPTY,
            bounds: Vec::new(),
            merits: vec![[0.0; 2]; jumps.len()],
            work: 0,
            jumps,
        }
    }

    /// Of a pivot, or of a node. A position was timed at about a hundred entries of the tableau.
    pub fn work_a_step(&self) -> u64 {
        10 + self.basis.simplex.entries() as u64 / 100
    }

    /// Asks for counts that lead to the finish, with just so many pegs `left` if that is given.
    pub fn pose(&mut self, start: Position, finish: Finish, left: Option<usize>) {
        // Without bounds, the total's row never takes part.
        let total =
            left.map_or([i32::MIN, i32::MAX], |left| [start.peg_count() as i32 - left as i32; 2]);
        let gain = |hole| {
            let at_end = [finish.pegs.has_peg(hole), finish.room().has_peg(hole)];
            at_end.map(|has_peg| i32::from(has_peg) - i32::from(start.has_peg(hole)))
        };
        self.start = start;
        self.bounds = vec![[0, start.peg_count() as i32]; self.jumps.len()];
        self.bounds.extend(self.board.holes().map(gain).chain([total]));
    }

    /// The program that was posed, without the jumps that not even fractions of the others can make
    /// room for. Near the fewest jumps, that is most of them.
    pub fn narrowed(&mut self, budget: &Budget) -> Result<Self, Stop> {
        let mut is_made = vec![false; self.jumps.len()];
        for variable in 0..self.jumps.len() {
            if is_made[variable] {
                continue;
            }
            self.bounds[variable][0] = 1;
            match self.relax(0, budget)? {
                Fractions::Refuted(_) => self.bounds[variable][1] = 0,
                Fractions::Balance(values) => {
                    is_made.iter_mut().zip(values).for_each(|(made, value)| *made |= value >= 1.0);
                }
                Fractions::Unknown => {}
            }
            self.bounds[variable][0] = 0;
        }
        let kept = self.jumps.iter().zip(&self.bounds).filter(|(_, bounds)| bounds[1] > 0);
        Ok(Self::with_jumps(self.board, kept.map(|(&jump, _)| jump).collect()))
    }

    /// Whether not even fractions of jumps will do.
    pub fn is_refuted(&mut self, budget: &Budget) -> Result<bool, Stop> {
        Ok(matches!(self.solve(budget)?, Fractions::Refuted(_)))
    }

    /// Solves it, and for at most so many `rounds` adds the cuts that the solution breaks.
    pub fn relax(&mut self, rounds: usize, budget: &Budget) -> Result<Fractions, Stop> {
        let mut fractions = self.solve(budget)?;
        for _ in 0..rounds {
            let Fractions::Balance(values) = &fractions else { break };
            if !self.renew_cuts(values, budget) {
                break;
            }
            fractions = self.solve(budget)?;
        }
        Ok(fractions)
    }

    fn solve(&mut self, budget: &Budget) -> Result<Fractions, Stop> {
        let bounds = &self.all_bounds();
        for _ in 0..most_strides(bounds) {
            budget.check()?;
            let before = self.basis.simplex.pivots;
            let relaxation = self.basis.simplex.solve(bounds, STRIDE);
            self.charge(1 + self.basis.simplex.pivots - before, budget);
            match relaxation {
                Relaxation::Feasible(values) => return Ok(Fractions::Balance(values)),
                Relaxation::Infeasible(weights) => match self.checked(&weights, bounds) {
                    Some(weights) => return Ok(Fractions::Refuted(weights)),
                    // Rounding errors have spoiled the tableau, and would spoil each later program.
                    None => self.basis.simplex.reset(),
                },
                Relaxation::Unknown => {}
            }
        }
        self.basis.simplex.reset();
        Ok(Fractions::Unknown)
    }

    pub fn charge(&mut self, steps: u64, budget: &Budget) {
        self.work += steps * self.work_a_step();
        budget.charge(steps * self.work_a_step());
    }

    fn all_bounds(&self) -> Vec<Interval> {
        let of_cuts = self.basis.cuts.iter().map(|cut| cut.bounds(self.start));
        self.bounds.iter().copied().chain(of_cuts).collect()
    }

    fn checked(&self, weights: &[f64], bounds: &[Interval]) -> Option<Vec<i64>> {
        let largest =
            weights.iter().fold(f64::MIN_POSITIVE, |largest, weight| weight.abs().max(largest));
        let whole =
            Vec::from_iter(weights.iter().map(|weight| (weight / largest * SCALE).round() as i64));
        let sign = self.basis.simplex.refutes(&whole, bounds)?;
        // A certificate has them the way round that makes the goal too heavy.
        Some(self.board.holes().map(|hole| -sign * whole[hole.index()]).collect())
    }

    /// Says whether these values break any cuts. If so, those replace the ones that they keep easily.
    fn renew_cuts(&mut self, values: &[f64], budget: &Budget) -> bool {
        const EASILY: f64 = 0.1;
        let (holes, (counts, gains)) =
            (self.board.holes().len(), values.split_at(self.jumps.len()));
        let broken = cuts::broken(self.start, &self.jumps, counts, &gains[..holes]);
        self.charge(2 + broken.len() as u64 / 4, budget);
        if broken.is_empty() {
            return false;
        }
        let Basis { simplex, cuts } = &mut self.basis;
        for (nth, &sum) in values[self.bounds.len()..].iter().enumerate().rev() {
            let is_idle = sum > f64::from(cuts[nth].bounds(self.start)[0]) + EASILY;
            if is_idle && simplex.swap_remove_row(holes + 1 + nth) {
                cuts.swap_remove(nth);
            }
        }
        for cut in broken.into_iter().take((cuts::MOST_A_HOLE * holes).saturating_sub(cuts.len())) {
            simplex.push_row(cut.row(&self.jumps));
            cuts.push(cut);
        }
        true
    }

    /// The variable to split, and where, given the last solution. The smallest trees come of small
    /// counts that are hard to move either way, and of those whose splits have paid before.
    pub fn fractional(&self, values: &[f64]) -> Option<(usize, i32)> {
        let bounds = self.all_bounds();
        let freedom = self.basis.simplex.freedom(&bounds);
        let promise = |variable: usize| {
            let (value, [paid, tried]) = (values[variable], self.merits[variable]);
            let [down, up] =
                ((value - value.round()).abs() > 1e-5).then(|| freedom(variable))??;
            let (merit, part) = ((paid + 1.0) / (tried + 2.0), value - value.floor());
            let distance = (part / down * (1.0 - part) / up).sqrt();
            Some((variable, merit * merit * distance / (1.0 + value.abs().floor())))
        };
        let (chosen, _) =
            (0..self.jumps.len()).filter_map(promise).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((chosen, values[chosen].floor() as i32))
    }

    /// Records that one half of a split was tried, and if it was refuted, in how many `nodes`.
    pub fn credit(&mut self, variable: usize, nodes: Option<usize>) {
        self.merits[variable][0] += nodes.map_or(0.0, |nodes| 1.0 / nodes.max(1) as f64);
        self.merits[variable][1] += 1.0;
    }
}
