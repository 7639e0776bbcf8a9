//! The integer program, solved by branch and bound.

use super::Target;
use super::simplex::{Interval, Relaxation, Simplex};
use crate::board::{Board, Hole, Position};
use crate::limits::{Budget, Stop};
use crate::proof::class::PositionClass;

/// Floating-point weights are scaled to this and rounded. Sums of them stay far within 64 bits.
const SCALE: f64 = (1_u64 << 30) as f64;
/// A tree this deep is lost in counts that grow without meaning.
const DEEPEST: usize = 500;
/// Pivots between looks at the budget.
const STRIDE: u64 = 64;

/// One node of a branch-and-bound tree, which is listed parents first.
#[derive(Clone, Debug)]
pub(crate) enum Branch {
    /// The first subtree has this variable at most so, and the second has it more. The first
    /// variables are the board's jumps, and only they are split if the target is a finish.
    Split { variable: usize, at_most: i32 },
    /// Weights by hole, under which no counts within the bounds lead to the target.
    Leaf(Vec<i64>),
}

pub(super) enum Balance {
    /// No whole numbers of jumps balance every hole.
    None(Vec<Branch>),
    /// Some do. That says nothing of whether they can be played in any order.
    Some,
    /// The work that was allowed did not settle it.
    Unknown,
}

/// The variables are how often each jump is made, then what each hole gains, then the total of jumps.
pub(super) struct Program<'a> {
    board: &'a Board,
    class: PositionClass,
    simplex: Simplex,
    bounds: Vec<Interval>,
    /// For each variable, how quickly splitting it has settled things, and how often it was split.
    merits: Vec<[f64; 2]>,
    tree: Vec<Branch>,
    /// Pivots, and nodes, each of which costs about as much.
    pub steps: u64,
}

impl<'a> Program<'a> {
    pub fn new(board: &'a Board) -> Self {
        let (holes, jumps) = (board.holes().len(), board.jumps().len());
        let mut matrix = vec![0.0; (holes + 1) * jumps];
        for (column, jump) in board.jumps().iter().enumerate() {
            let rows = jump.holes().map(Hole::index).into_iter().chain([holes]);
            rows.zip([-1.0, -1.0, 1.0, 1.0])
                .for_each(|(row, gain)| matrix[row * jumps + column] = gain);
        }
        let (class, simplex) = (PositionClass::of(board), Simplex::new(matrix, jumps));
        Self {
            board,
            class,
            simplex,
            bounds: Vec::new(),
            merits: vec![[0.0; 2]; jumps + holes],
            tree: Vec::new(),
            steps: 0,
        }
    }

    /// Gives up once it has taken `most_steps` in all.
    pub fn solve(
        &mut self,
        start: Position,
        target: &Target,
        most_steps: u64,
        budget: &Budget,
    ) -> Result<Balance, Stop> {
        let pegs = start.peg_count() as i32;
        let gain = |hole| {
            let at_end = match target {
                Target::Finish(finish) => [finish.pegs.has_peg(hole), finish.room().has_peg(hole)],
                Target::AtMost(_) => [false, true],
            };
            at_end.map(|has_peg| i32::from(has_peg) - i32::from(start.has_peg(hole)))
        };
        self.bounds = vec![[0, pegs]; self.board.jumps().len()];
        self.bounds.extend(self.board.holes().map(gain));
        self.bounds.push(match *target {
            // The holes' balances fix the total, so this row never takes part.
            Target::Finish(_) => [i32::MIN, i32::MAX],
            Target::AtMost(left) => [pegs - left as i32, pegs],
        });
        self.tree.clear();
        let ended = self.branch(start, target, 0, most_steps, budget)?;
        Ok(ended.unwrap_or_else(|| Balance::None(std::mem::take(&mut self.tree))))
    }

    /// `None` if there are no counts within the present bounds.
    fn branch(
        &mut self,
        start: Position,
        target: &Target,
        depth: usize,
        most_steps: u64,
        budget: &Budget,
    ) -> Result<Option<Balance>, Stop> {
        let values = loop {
            budget.check()?;
            if self.steps >= most_steps || depth > DEEPEST {
                return Ok(Some(Balance::Unknown));
            }
            let before = self.simplex.pivots;
            let relaxation = self.simplex.solve(&self.bounds, STRIDE);
            self.steps += 1 + self.simplex.pivots - before;
            match relaxation {
                Relaxation::Feasible(values) => break values,
                Relaxation::Infeasible(weights) => return Ok(self.close(&weights).err()),
                Relaxation::Unknown => {}
            }
        };
        let jumps = self.board.jumps().len();
        let mut split = None;
        if let Target::AtMost(most_pegs) = *target {
            // The end comes first, since the relaxation cannot see the position class.
            split = self.fractional(&values, jumps..self.merits.len());
            let holds_peg = |hole: &Hole| {
                values[jumps + hole.index()].round() as i32 + i32::from(start.has_peg(*hole)) == 1
            };
            let end: Position = self.board.holes().filter(holds_peg).collect();
            if split.is_none() && !self.class.joins(start, end) {
                let at_end = |hole: Hole| {
                    self.bounds[jumps + hole.index()]
                        .map(|gain| gain + i32::from(start.has_peg(hole)))
                };
                let certain: Position =
                    self.board.holes().filter(|&hole| at_end(hole)[0] == 1).collect();
                let open =
                    end.pegs().chain(self.board.holes()).find(|&hole| at_end(hole) == [0, 1]);
                let Some(hole) = open.filter(|_| certain.peg_count() < most_pegs) else {
                    // The bounds themselves, in integers, allow no other end.
                    return Ok(self.class.joins(start, certain).then_some(Balance::Unknown));
                };
                split = Some((jumps + hole.index(), self.bounds[jumps + hole.index()][0]));
            }
        }
        let Some((variable, at_most)) = split.or_else(|| self.fractional(&values, 0..jumps)) else {
            return Ok(Some(Balance::Some));
        };

        self.tree.push(Branch::Split { variable, at_most });
        let [least, most] = self.bounds[variable];
        for half in [[least, at_most], [at_most + 1, most]] {
            let before = self.tree.len();
            self.bounds[variable] = half;
            let ended = self.branch(start, target, depth + 1, most_steps, budget)?;
            self.bounds[variable] = [least, most];
            self.merits[variable][1] += 1.0;
            if ended.is_some() {
                return Ok(ended);
            }
            self.merits[variable][0] += 1.0 / (self.tree.len() - before).max(1) as f64;
        }
        Ok(None)
    }

    /// The variable to split, and where. Small counts, and those whose splits have paid before,
    /// made the smallest trees on Diamond-41.
    fn fractional(
        &self,
        values: &[f64],
        variables: std::ops::Range<usize>,
    ) -> Option<(usize, i32)> {
        let fraction = |variable: usize| (values[variable] - values[variable].round()).abs();
        let promise = |&variable: &usize| {
            let [paid, tried] = self.merits[variable];
            (paid + 1.0) / (tried + 2.0) * (0.5 + fraction(variable))
                / (1.0 + values[variable].abs().floor())
        };
        let fractional = variables.filter(|&variable| fraction(variable) > 1e-5);
        let chosen = fractional.max_by(|a, b| promise(a).total_cmp(&promise(b)))?;
        Some((chosen, values[chosen].floor() as i32))
    }

    /// Checks the simplex method's reason in integers. The holes' gains, weighted, must equal the
    /// jumps' gains, weighted; a leaf is closed if the bounds keep the difference from being 0.
    fn close(&mut self, weights: &[f64]) -> Result<(), Balance> {
        let largest =
            weights.iter().fold(f64::MIN_POSITIVE, |largest, weight| weight.abs().max(largest));
        let mut weights =
            Vec::from_iter(weights.iter().map(|weight| (weight / largest * SCALE).round() as i64));
        let for_total = weights[weights.len() - 1];
        let gains = self.board.jumps().iter().map(|jump| {
            let [from, over, to] = jump.holes().map(|hole| weights[hole.index()]);
            to - from - over + for_total
        });
        let (mut least, mut most) = (0, 0);
        for (factor, bounds) in gains.chain(weights.iter().map(|weight| -weight)).zip(&self.bounds)
        {
            let [a, b] = bounds.map(|bound| factor * i64::from(bound));
            (least, most) = (least + a.min(b), most + a.max(b));
        }
        if (least..=most).contains(&0) {
            return Err(Balance::Unknown);
        }
        // A certificate has them the way round that makes the goal too heavy.
        weights.pop();
        weights.iter_mut().for_each(|weight| *weight *= -most.signum());
        self.tree.push(Branch::Leaf(weights));
        Ok(())
    }
}
