//! The fewest pegs that each jump of a lost game leaves.

use std::time::Duration;

use super::oracle::BITMAP_AFTER;
use crate::bitmap::Plan;
use crate::board::{Goal, Jump, Puzzle};
use crate::limits::{Budget, Stop};
use crate::questions::optimum::fewest_pegs_from;
use crate::questions::portfolio::{Question, Turn, share_time};

/// The hint's answer is known by now, and on a large board a proof for a poor jump may never come.
const PATIENCE: Duration = Duration::from_secs(5);

/// The fewest pegs that can be left after a jump, as far as a few seconds could settle it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PegsLeft {
    /// Some line leaves this many.
    pub best: usize,
    /// No line leaves fewer. The answer is proved if the two are equal.
    pub bound: usize,
}

/// What is left of the puzzle after each jump, and what is known of that.
struct Continuations(Vec<(Puzzle, PegsLeft)>);

impl Continuations {
    fn open(&mut self) -> impl Iterator<Item = &mut (Puzzle, PegsLeft)> {
        self.0.iter_mut().filter(|(_, left)| left.best > left.bound)
    }
}

impl Question for Continuations {
    fn is_settled(&self) -> bool {
        self.0.iter().all(|(_, left)| left.best == left.bound)
    }
}

/// `best_line` must be proved the best. Only an interruption counts as a failure.
pub(super) fn after_each_jump(
    puzzle: &Puzzle,
    best_line: &[Jump],
    budget: &Budget,
) -> (Vec<PegsLeft>, Result<(), Stop>) {
    let puzzle = &puzzle.clone().with_goal(Goal::Any).expect("this goal fits every board");
    let (start, budget) = (puzzle.start(), &budget.quietly().for_at_most(PATIENCE));
    let bound = start.peg_count() - best_line.len();
    let continuation = |jump| {
        let best = if best_line.first() == Some(&jump) { bound } else { start.peg_count() - 1 };
        (puzzle.continued_from(start.after(jump)), PegsLeft { best, bound })
    };
    let mut all = Continuations(puzzle.board().legal_jumps(start).map(continuation).collect());

    // Ever longer searches of each, so that a hard one cannot starve the rest.
    let (mut slice, before) = (Duration::from_millis(1), budget.positions());
    let searches = &mut |all: &mut Continuations| {
        slice = slice.saturating_mul(2);
        for (rest, left) in all.open() {
            budget.check()?;
            let (best, bound) = fewest_pegs_from(rest, left.bound, &budget.for_at_most(slice));
            *left = PegsLeft { best: best.min(left.best), bound };
        }
        Ok(budget.positions() - before)
    };
    // One bitmap of the positions that can get down to a number of pegs judges every jump.
    let plan = Plan::backwards(puzzle);
    let bitmaps = |all: &mut Continuations, searched| {
        let Some(plan) = plan.as_ref().filter(|plan| plan.work() / BITMAP_AFTER <= searched) else {
            return Ok(Turn::Waited);
        };
        let pegs = all.open().map(|(_, left)| left.bound).min().unwrap_or(1);
        let bitmap = plan.clone().reducible_to(pegs, budget)?;
        for (rest, left) in all.open().filter(|(_, left)| left.bound == pegs) {
            if bitmap.contains_bits::<1>(rest.start().bits()) {
                left.best = pegs
            } else {
                left.bound += 1
            }
        }
        Ok(Turn::Stepped)
    };
    let ran = share_time(&mut all, searches, vec![Box::new(bitmaps)]);
    let interruption = ran.err().filter(|&stop| stop == Stop::Interrupted);
    (all.0.into_iter().map(|(_, left)| left).collect(), interruption.map_or(Ok(()), Err))
}
