//! Lines of a given length, found as counts of jumps and then put in order.
//!
//! Branch and cut lists every set of whole counts that balances the holes and keeps the
//! [cuts](super::cuts). If none can be played, there is no such line.

use super::ordering::in_order;
use super::program::{Basis, Fractions, Program};
use super::reserve_tableaus;
use crate::board::{Board, Finish, Jump, Position};
use crate::limits::{Budget, Reservation, Stop};
use crate::proof::simplex::Interval;

/// The rounds of cuts before the first split, and before each other.
const ROUNDS_AT_ROOT: usize = 30;
const ROUNDS: usize = 2;
/// The deepest splits keep their basis for their second half, since they are undone most often.
const SAVED_BASES: usize = 8;

pub(crate) struct Balances<'a> {
    program: Program<'a>,
    finish: Finish,
    /// From the root to the node in hand.
    path: Vec<Split>,
    /// The last counts that could not be played. Many nodes in a row may offer them.
    refused: Vec<i32>,
    /// So far, of all trees.
    pub nodes: usize,
    _tableaus: Reservation,
}

struct Split {
    variable: usize,
    before: Interval,
    /// The half that is still to be tried.
    second: Option<Interval>,
    basis: Option<Basis>,
    /// The count of nodes when the present half began.
    began: usize,
}

/// What one more node has shown.
pub(crate) enum Step {
    Line(Vec<Jump>),
    NoLine,
    Open,
}

impl<'a> Balances<'a> {
    pub fn new(board: &'a Board, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _tableaus: reserve_tableaus(board, SAVED_BASES + 2, true, budget)?,
            program: Program::new(board),
            finish: Finish::exactly(Position::EMPTY),
            path: Vec::new(),
            refused: Vec::new(),
            nodes: 0,
        })
    }

    /// A line of just so many jumps to the finish, or `None` if it is proved that there is none.
    pub fn find_line(
        &mut self,
        start: Position,
        finish: Finish,
        jumps: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Jump>>, Stop> {
        let left = start.peg_count() - jumps;
        self.pose(start, finish, left);
        if self.program.is_refuted(budget)? {
            return Ok(None);
        }
        let narrowed = self.program.narrowed(budget)?;
        let whole = std::mem::replace(&mut self.program, narrowed);
        self.pose(start, finish, left);
        let mut step = Ok(if self.program.jumps.is_empty() { Step::NoLine } else { Step::Open });
        while let Ok(Step::Open) = step {
            step = self.step(budget);
        }
        self.program = whole;
        Ok(if let Step::Line(line) = step? { Some(line) } else { None })
    }

    /// Begins a tree, for the lines to the finish that leave just so many pegs.
    pub fn pose(&mut self, start: Position, finish: Finish, left: usize) {
        self.program.pose(start, finish, Some(left));
        (self.finish, self.path, self.refused) = (finish, vec![], vec![]);
    }

    /// Settles or splits the node in hand.
    pub fn step(&mut self, budget: &Budget) -> Result<Step, Stop> {
        self.nodes += 1;
        let rounds = if self.path.is_empty() { ROUNDS_AT_ROOT } else { ROUNDS };
        let values = match self.program.relax(rounds, budget)? {
            Fractions::Refuted(_) => return Ok(self.backtrack()),
            Fractions::Balance(values) => Some(values),
            Fractions::Unknown => None,
        };
        let mut split = values.as_ref().and_then(|values| self.program.fractional(values));
        if split.is_none() {
            // Where floating point has failed, splitting still ends, with every count fixed.
            let bounds = self.program.bounds[..self.program.jumps.len()].iter().enumerate();
            let count = |nth: usize| values.as_ref().map_or(0, |all| all[nth].round() as i32);
            let counts = Vec::from_iter(bounds.map(|(nth, it)| count(nth).clamp(it[0], it[1])));
            if let Some(line) = self.play(&counts, budget)? {
                return Ok(Step::Line(line));
            }
            split = self.split_away_from(&counts);
            self.refused = counts;
        }
        let Some((variable, at_most)) = split else { return Ok(self.backtrack()) };
        self.program.charge(2, budget);
        if let Some(old) = self.path.iter_mut().rev().nth(SAVED_BASES - 1) {
            old.basis = None;
        }
        let before @ [least, most] = self.program.bounds[variable];
        let (second, basis) = (Some([at_most + 1, most]), Some(self.program.basis.clone()));
        self.path.push(Split { variable, before, second, basis, began: self.nodes });
        self.program.bounds[variable] = [least, at_most];
        Ok(Step::Open)
    }

    fn total(&self) -> i32 {
        self.program.bounds[self.program.bounds.len() - 1][0]
    }

    /// The counts come from floating point, so the line itself is what must be right.
    fn play(&self, counts: &[i32], budget: &Budget) -> Result<Option<Vec<Jump>>, Stop> {
        let made = self.program.jumps.iter().zip(counts);
        let jumps = Vec::from_iter(
            made.flat_map(|(&jump, &count)| std::iter::repeat_n(jump, count as usize)),
        );
        let is_right = jumps.len() as i32 == self.total()
            && self.finish.is_met_by(self.program.start.after_all(&jumps));
        if is_right && counts != self.refused {
            in_order(self.program.start, jumps, budget)
        } else {
            Ok(None)
        }
    }

    /// A split that brings these counts nearer to being ruled out. If they reach the fixed total, any
    /// other solution has less of some jump; if they fall short, any solution has more of one.
    /// `None` if the bounds allow neither, so that the node holds nothing else.
    fn split_away_from(&self, counts: &[i32]) -> Option<(usize, i32)> {
        let (reaches_total, bounds) =
            (counts.iter().sum::<i32>() >= self.total(), &self.program.bounds);
        (0..counts.len()).find_map(|nth| match reaches_total {
            true => (counts[nth] > bounds[nth][0]).then(|| (nth, counts[nth] - 1)),
            false => (counts[nth] < bounds[nth][1]).then(|| (nth, counts[nth])),
        })
    }

    /// Moves to the next node that is still to be tried.
    fn backtrack(&mut self) -> Step {
        while let Some(split) = self.path.last_mut() {
            self.program.credit(split.variable, Some(self.nodes - split.began));
            let second = split.second.take();
            self.program.bounds[split.variable] = second.unwrap_or(split.before);
            if second.is_some() {
                split.basis.take().into_iter().for_each(|basis| self.program.basis = basis);
                split.began = self.nodes;
                return Step::Open;
            }
            self.path.pop();
        }
        Step::NoLine
    }
}
