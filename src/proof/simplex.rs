//! A dense dual simplex method, for small linear programs whose bounds keep changing.
//!
//! Branch and bound solves thousands of programs that differ in one bound or a few rows, and needs
//! to know why each infeasible one is so. Here each program costs a few pivots from the last, and
//! the reason (a Farkas certificate) is a row of the tableau. It works in floating point, so what it
//! says is only a suggestion until [`Simplex::refutes`] has checked it.

use crate::limits::Kernel;

/// Smaller than this counts as zero.
const TOLERANCE: f64 = 1e-7;
/// A smaller factor is mostly a rounding error, and to divide by one would spoil the tableau.
const LEAST_PIVOT: f64 = 1e-6;
/// Rounding errors grow with each pivot, so after this many the tableau is set up afresh.
const PIVOTS_BETWEEN_RESETS: u64 = 5000;

/// The least and the most that a variable may be.
pub(super) type Interval = [i32; 2];
/// Some columns, each with its factor.
pub(super) type Row = Vec<(usize, i32)>;

/// Pivots between looks at the budget.
pub(super) const STRIDE: u64 = 64;

/// After so many strides, a program is given up as stalled.
pub(super) fn most_strides(bounds: &[Interval]) -> u64 {
    (4 * bounds.len() as u64).div_ceil(STRIDE)
}

pub(super) enum Relaxation {
    /// A value for each variable.
    Feasible(Vec<f64>),
    /// A weight for each row, whose weighted sum no values within the bounds can satisfy.
    Infeasible(Vec<f64>),
    /// It took too many pivots.
    Unknown,
}

/// The first variables are the columns of a matrix, and each of the rest is one row's sum.
#[derive(Clone)]
pub(super) struct Simplex {
    rows: Vec<Row>,
    columns: usize,
    spread: f64,
    /// Each row gives one basic variable in terms of the others, as `costs` gives the cost.
    tableau: Vec<f64>,
    costs: Vec<f64>,
    /// For each row of the tableau, the sum of its squares.
    norms: Vec<f64>,
    basic: Vec<usize>,
    nonbasic: Vec<usize>,
    pub pivots: u64,
    reset_at: u64,
    kernel: Kernel,
}

impl Simplex {
    pub fn new(rows: Vec<Row>, columns: usize) -> Self {
        Self::with_spread(rows, columns, 1.0)
    }

    /// Each column costs 1, and up to `spread` more: ties would let the method go round in circles.
    pub fn with_spread(rows: Vec<Row>, columns: usize, spread: f64) -> Self {
        let (tableau, costs, norms, basic, nonbasic, pivots, reset_at) = Default::default();
        let kernel = Kernel::chosen();
        Self {
            rows,
            columns,
            spread,
            tableau,
            costs,
            norms,
            basic,
            nonbasic,
            pivots,
            reset_at,
            kernel,
        }
    }

    /// How many numbers a pivot may change.
    pub fn entries(&self) -> usize {
        (self.rows.len() + 1) * self.columns
    }

    /// Sets the tableau up afresh, which rids it of rounding errors.
    pub fn reset(&mut self) {
        let cost = |nth: usize| 1.0 + self.spread * (nth as f64 * 0.618_034).fract();
        (self.costs, self.nonbasic) = (0..self.columns).map(|nth| (cost(nth), nth)).unzip();
        self.basic = (self.columns..self.columns + self.rows.len()).collect();
        self.tableau = vec![0.0; self.rows.len() * self.columns];
        for (nth, row) in self.rows.iter().enumerate() {
            for &(column, factor) in row {
                self.tableau[nth * self.columns + column] = factor.into();
            }
        }
        self.norms = (0..self.rows.len()).map(|row| dot(self.row(row), self.row(row))).collect();
        self.reset_at = self.pivots + PIVOTS_BETWEEN_RESETS;
    }

    /// Adds a last row, once some program has been solved.
    pub fn push_row(&mut self, row: Row) {
        let mut factors = vec![0.0; self.columns + self.rows.len()];
        row.iter().for_each(|&(column, factor)| factors[column] = factor.into());
        let mut sum = Vec::from_iter(self.nonbasic.iter().map(|&variable| factors[variable]));
        for (nth, &variable) in self.basic.iter().enumerate() {
            add_multiple(&mut sum, factors[variable], self.row(nth));
        }
        self.norms.push(dot(&sum, &sum));
        self.tableau.extend(sum);
        self.basic.push(factors.len());
        self.rows.push(row);
    }

    /// Removes a row, puts the last in its place, and says whether it did. A row whose sum is not
    /// basic stays, as the solution rests on it.
    pub fn swap_remove_row(&mut self, row: usize) -> bool {
        let (variable, last) = (self.columns + row, self.rows.len() - 1);
        let Some(place) = self.basic.iter().position(|&each| each == variable) else {
            return false;
        };
        self.tableau.copy_within(last * self.columns.., place * self.columns);
        self.tableau.truncate(last * self.columns);
        self.norms.swap_remove(place);
        self.basic.swap_remove(place);
        self.rows.swap_remove(row);
        let variables = self.basic.iter_mut().chain(&mut self.nonbasic);
        variables.filter(|each| **each == self.columns + last).for_each(|each| *each = variable);
        true
    }

    /// Goes on from the last basis, for at most so many pivots.
    pub fn solve(&mut self, bounds: &[Interval], most_pivots: u64) -> Relaxation {
        if self.pivots >= self.reset_at {
            self.reset();
        }
        let at_bound = |column| f64::from(bounds[self.nonbasic[column]][self.end_of(column)]);
        let mut outside = Vec::from_iter((0..self.columns).map(at_bound));
        let moved = Vec::from_iter((0..self.columns).filter(|&column| outside[column] != 0.0));
        let value = |row| moved.iter().map(|&column| self.row(row)[column] * outside[column]).sum();
        let mut inside: Vec<f64> = (0..self.basic.len()).map(value).collect();

        for _ in 0..most_pivots {
            let Some((row, excess)) = self.leaving(bounds, &inside) else {
                let mut values = vec![0.0; bounds.len()];
                let all = self.basic.iter().zip(inside).chain(self.nonbasic.iter().zip(outside));
                all.for_each(|(&variable, value)| values[variable] = value);
                return Relaxation::Feasible(values);
            };
            let Some(column) = self.entering(row, excess, bounds, &outside) else {
                return Relaxation::Infeasible(self.row_weights(row));
            };
            let (step, bound) = (-excess / self.row(row)[column], inside[row] - excess);
            for (other, value) in inside.iter_mut().enumerate() {
                *value += step * self.row(other)[column];
            }
            (inside[row], outside[column]) = (outside[column] + step, bound.round());
            self.kernel.autovectorise(
                #[inline(always)]
                || self.pivot(row, column),
            );
        }
        Relaxation::Unknown
    }

    /// How freely the last solution lets a variable fall, and rise. One at its bound has no answer.
    pub fn freedom(&self, bounds: &[Interval]) -> impl Fn(usize) -> Option<[f64; 2]> {
        let way = |column: usize| match bounds[self.nonbasic[column]] {
            [least, most] if least == most => 0.0,
            _ => [1.0, -1.0][self.end_of(column)],
        };
        let ways = Vec::from_iter((0..self.columns).map(way));
        move |variable| {
            let row = self.row(self.basic.iter().position(|&each| each == variable)?);
            let rises = Vec::from_iter(row.iter().zip(&ways).map(|(factor, way)| factor * way));
            let sizes = Vec::from_iter(rises.iter().map(|rise| rise.abs()));
            let (sum, difference) = (dot(&sizes, &sizes), dot(&sizes, &rises));
            Some([sum - difference, sum + difference].map(|twice| (1e-4 + twice / 2.0).sqrt()))
        }
    }

    /// Checks a reason in integers. The rows' sums, weighted, must equal their columns, weighted. This
    /// gives the sign of the difference, if the bounds keep it from being 0.
    pub fn refutes(&self, weights: &[i64], bounds: &[Interval]) -> Option<i64> {
        let mut factors = vec![0; self.columns];
        for (row, weight) in self.rows.iter().zip(weights) {
            row.iter().for_each(|&(column, factor)| factors[column] += weight * i64::from(factor));
        }
        factors.extend(weights.iter().map(|weight| -weight));
        let (mut least, mut most) = (0, 0);
        for (factor, bounds) in factors.into_iter().zip(bounds) {
            let [a, b] = bounds.map(|bound| i128::from(factor) * i128::from(bound));
            (least, most) = (least + a.min(b), most + a.max(b));
        }
        (!(least..=most).contains(&0)).then(|| most.signum() as i64)
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.tableau[row * self.columns..][..self.columns]
    }

    /// A variable outside the basis stands at the bound that its cost prefers.
    fn end_of(&self, column: usize) -> usize {
        usize::from(self.costs[column] < -TOLERANCE)
    }

    /// The steepest edge: the row whose excess over its bounds is the greatest for its length.
    fn leaving(&self, bounds: &[Interval], inside: &[f64]) -> Option<(usize, f64)> {
        let excesses = self.basic.iter().zip(inside).map(|(&variable, value)| {
            let [least, most] = bounds[variable].map(f64::from);
            value - value.clamp(least, most)
        });
        let steepness = |&(row, excess): &(usize, f64)| excess * excess / (1.0 + self.norms[row]);
        let wrong = excesses.enumerate().filter(|(_, excess)| excess.abs() > 10.0 * TOLERANCE);
        wrong.max_by(|a, b| steepness(a).total_cmp(&steepness(b)))
    }

    /// The ratio test: of the variables that can reduce a row's excess, the cheapest.
    fn entering(
        &self,
        row: usize,
        excess: f64,
        bounds: &[Interval],
        outside: &[f64],
    ) -> Option<usize> {
        let (factors, costs) = (self.row(row), &self.costs);
        let can_help = |&column: &usize| {
            let limit = bounds[self.nonbasic[column]][usize::from(factors[column] * excess < 0.0)];
            factors[column].abs() > LEAST_PIVOT && outside[column] != f64::from(limit)
        };
        let ratio =
            |column: usize| ((costs[column].abs() + TOLERANCE) / factors[column].abs(), column);
        (0..self.columns)
            .filter(can_help)
            .map(ratio)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, column)| column)
    }

    #[inline(always)]
    fn pivot(&mut self, row: usize, column: usize) {
        let divisor = self.row(row)[column];
        let mut solved = Vec::from_iter(self.row(row).iter().map(|factor| -factor / divisor));
        solved[column] = divisor.recip();
        for (other, norm) in self.tableau.chunks_exact_mut(self.columns).zip(&mut self.norms) {
            let factor = std::mem::take(&mut other[column]);
            if add_multiple(other, factor, &solved) {
                *norm = dot(other, other);
            }
        }
        let cost = std::mem::take(&mut self.costs[column]);
        add_multiple(&mut self.costs, cost, &solved);
        self.tableau[row * self.columns..][..self.columns].copy_from_slice(&solved);
        self.norms[row] = dot(&solved, &solved);
        std::mem::swap(&mut self.basic[row], &mut self.nonbasic[column]);
        self.pivots += 1;
    }

    /// A row of the tableau as a weighted sum of the matrix's rows.
    fn row_weights(&self, row: usize) -> Vec<f64> {
        let mut weights = vec![0.0; self.basic.len()];
        let terms = self.nonbasic.iter().zip(self.row(row).iter().copied());
        for (&variable, factor) in terms.chain([(&self.basic[row], -1.0)]) {
            if let Some(sum) = variable.checked_sub(self.columns) {
                weights[sum] = factor;
            }
        }
        weights
    }
}

/// Says whether the factor was large enough to matter.
#[inline(always)]
fn add_multiple(sums: &mut [f64], factor: f64, terms: &[f64]) -> bool {
    let matters = factor.abs() > 1e-11;
    if matters {
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
    }
    matters
}

/// Of two rows of one length, in eight strands that can be added side by side.
#[inline(always)]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, rest_of_a), (b, rest_of_b), mut sums) =
        (a.as_chunks::<8>(), b.as_chunks::<8>(), [0.0; 8]);
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|strand| sums[strand] += a[strand] * b[strand]);
    }
    rest_of_a.iter().zip(rest_of_b).map(|(a, b)| a * b).chain(sums).sum()
}

#[cfg(test)]
mod tests {
    use microlp::{ComparisonOp, OptimizationDirection, Problem};
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn sparse(row: &[f64]) -> Row {
        row.iter().map(|&factor| factor as i32).enumerate().collect()
    }

    fn is_feasible(rows: &[Vec<f64>], bounds: &[[f64; 2]]) -> bool {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let (columns, sums) = bounds.split_at(rows[0].len());
        let variables =
            Vec::from_iter(columns.iter().map(|&ends| problem.add_var(0.0, ends.into())));
        for (row, &[least, most]) in rows.iter().zip(sums) {
            for (relation, end) in [(ComparisonOp::Ge, least), (ComparisonOp::Le, most)] {
                problem.add_constraint(
                    variables.iter().copied().zip(row.iter().copied()),
                    relation,
                    end,
                );
            }
        }
        problem.solve().is_ok()
    }

    /// One tableau serves many sets of bounds and rows, as in branch and cut, and is reset on the way.
    #[test]
    fn each_answer_proves_itself_and_agrees_with_another_solver() {
        let (random, mut answers) = (&mut ChaCha8Rng::seed_from_u64(1), [0, 0]);
        for (height, width) in [(1, 1), (3, 8), (12, 30)] {
            let draw = |random: &mut ChaCha8Rng| {
                Vec::from_iter((0..width).map(|_| f64::from(random.random_range(-1..=1))))
            };
            let mut rows = Vec::from_iter((0..height).map(|_| draw(random)));
            let mut simplex = Simplex::new(rows.iter().map(|row| sparse(row)).collect(), width);
            for turn in 0..1000 {
                if turn % 3 == 1 && simplex.swap_remove_row(turn % height) {
                    rows.swap_remove(turn % height);
                    rows.push(draw(random));
                    simplex.push_row(sparse(&rows[height - 1]));
                }
                let bounds = Vec::from_iter((0..width + height).map(|variable| {
                    let least = if variable < width { 0 } else { random.random_range(-3..=3) };
                    [least, least + random.random_range(0..=2)]
                }));
                let ends = Vec::from_iter(bounds.iter().map(|ends| ends.map(f64::from)));
                let found = simplex.solve(&bounds, 1000);
                match &found {
                    Relaxation::Feasible(values) => {
                        let sums = rows.iter().map(|row| dot(row, &values[..width]));
                        let all = values[..width].iter().copied().chain(sums);
                        assert!(all.zip(&ends).all(|(value, [least, most])| {
                            (least - 1e-4..most + 1e-4).contains(&value)
                        }));
                    }
                    // The weighted rows less their sums must be zero, and cannot be.
                    Relaxation::Infeasible(weights) => {
                        let of_column = |column| {
                            rows.iter().zip(weights).map(|(row, weight)| row[column] * weight).sum()
                        };
                        let factors = Vec::<f64>::from_iter(
                            (0..width).map(of_column).chain(weights.iter().map(|weight| -weight)),
                        );
                        let extreme = |pick: fn(f64, f64) -> f64| -> f64 {
                            factors
                                .iter()
                                .zip(&ends)
                                .map(|(factor, [least, most])| pick(factor * least, factor * most))
                                .sum()
                        };
                        assert!(extreme(f64::min) > 0.0 || extreme(f64::max) < 0.0);
                        let whole = Vec::from_iter(weights.iter().map(|it| (it * 1e9) as i64));
                        assert!(simplex.refutes(&whole, &bounds).is_some());
                        assert!(simplex.refutes(&whole, &vec![[0, 1]; bounds.len()]).is_none());
                    }
                    Relaxation::Unknown => panic!("it went round in circles"),
                }
                let is_met = matches!(found, Relaxation::Feasible(_));
                assert_eq!(is_met, is_feasible(&rows, &ends));
                answers[usize::from(is_met)] += 1;
            }
            assert!(height < 12 || simplex.pivots > PIVOTS_BETWEEN_RESETS, "{}", simplex.pivots);
        }
        assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
    }

    #[test]
    fn too_few_pivots_settle_nothing() {
        let (mut simplex, bounds) =
            (Simplex::new(vec![sparse(&[1.0, 1.0])], 2), [[0, 1], [0, 1], [2, 2]]);
        assert!(matches!(simplex.solve(&bounds, 1), Relaxation::Unknown));
        assert!(
            matches!(simplex.solve(&bounds, 9), Relaxation::Feasible(values) if values == [1.0, 1.0, 2.0])
        );
    }
}
