//! Lists the finishes with a given number of pegs that no pagoda function, cut or position class rules
//! out. Of the thousands of ways to leave three pegs, often a handful are left.

use super::program::{Fractions, Program};
use super::reserve_tableaus;
use crate::board::{Board, Finish, Hole, Position};
use crate::limits::{Budget, Reservation, Stop};
use crate::proof::class::PositionClass;

/// The cuts stay from choice to choice, so a few rounds for each are enough.
const ROUNDS_OF_CUTS: usize = 6;

/// Decides hole by hole whether it ends with a peg, and drops a choice as soon as no fractional
/// counts of jumps allow it.
pub(crate) struct Finishes<'a> {
    start: Position,
    program: Program<'a>,
    class: PositionClass,
    pegs: usize,
    /// The choices still to be followed up. Their free holes are those not yet decided.
    pending: Vec<Finish>,
    pub found: Vec<Position>,
    _memory: Reservation,
}

impl<'a> Finishes<'a> {
    pub fn new(board: &'a Board, start: Position, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            _memory: reserve_tableaus(board, 2, true, budget)?,
            start,
            program: Program::new(board),
            class: PositionClass::of(board),
            pegs: 0,
            pending: Vec::new(),
            found: Vec::new(),
        })
    }

    /// Whether the list for this many `pegs` is complete. It goes on with that until its work in
    /// all passes `most_work`, or it has found more than `most`.
    pub fn list(
        &mut self,
        pegs: usize,
        most: usize,
        most_work: u64,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if std::mem::replace(&mut self.pegs, pegs) != pegs {
            self.pending = vec![self.choice(Position::EMPTY, self.program.board.full())];
            self.found.clear();
        }
        while self.found.len() <= most && self.program.work < most_work {
            let Some(&choice) = self.pending.last() else { return Ok(true) };
            self.program.pose(self.start, choice, Some(pegs));
            let fractions = self.program.relax(ROUNDS_OF_CUTS, budget)?;
            self.pending.pop();
            match fractions {
                Fractions::Refuted(_) => {}
                Fractions::Balance(values) => {
                    self.follow_up(choice, &values[self.program.jumps.len()..])
                }
                Fractions::Unknown => self.follow_up(choice, &[]),
            }
        }
        Ok(false)
    }

    pub fn work(&self) -> u64 {
        self.program.work
    }

    /// Decides next the hole where the program leaves most of a peg, by the `gains` of each. So the
    /// holes where it can leave none are ruled out together.
    fn follow_up(&mut self, Finish { pegs, free }: Finish, gains: &[f64]) {
        let left = |hole: &Hole| {
            f64::from(self.start.has_peg(*hole)) + gains.get(hole.index()).unwrap_or(&0.0)
        };
        if pegs.peg_count() == self.pegs {
            self.found.push(pegs);
        } else if let Some(hole) = free.pegs().max_by(|a, b| left(a).total_cmp(&left(b))) {
            let hole = Position::from_iter([hole]);
            let halves = [pegs, pegs.with(hole)].map(|pegs| self.choice(pegs, free.without(hole)));
            self.pending.extend(halves);
        }
    }

    /// The linear program cannot see the position class, which leaves the last peg few holes.
    fn choice(&self, pegs: Position, free: Position) -> Finish {
        let suits = |&hole: &Hole| match self.pegs - pegs.peg_count() {
            0 => false,
            1 => self.class.joins(self.start, pegs.with(Position::from_iter([hole]))),
            _ => true,
        };
        Finish { pegs, free: free.pegs().filter(suits).collect() }
    }
}
