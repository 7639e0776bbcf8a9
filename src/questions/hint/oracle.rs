//! Verdicts on many positions of one puzzle.

use std::collections::HashMap;
use std::time::Duration;

use crate::bitmap::{Bitmap, Plan};
use crate::board::symmetry::Group;
use crate::board::{Position, Puzzle};
use crate::limits::{Budget, Stop};
use crate::questions::portfolio::{Question, Turn, share_time};
use crate::questions::solve::{Evidence, Outcome, decide};

/// A position that outlasts the first searches is usually lost, and then far dearer still. So a
/// bitmap is filled once they have cost this fraction of one.
pub(super) const BITMAP_AFTER: u64 = 64;

/// Says whether the goal can be reached from positions of one puzzle, and shares its work between
/// them: a solution speaks for every position on it, a position for its mirror images, and one
/// bitmap filled back from the goal for them all.
pub(super) struct Oracle<'a> {
    pub puzzle: &'a Puzzle,
    pub budget: &'a Budget,
    group: Group,
    known: HashMap<Position, bool>,
    bitmap: Option<Bitmap>,
    /// The positions whose verdicts are wanted now.
    asked: Vec<Position>,
}

impl Question for Oracle<'_> {
    fn is_settled(&self) -> bool {
        self.asked.iter().all(|&position| self.verdict(position).is_some())
    }
}

impl<'a> Oracle<'a> {
    pub fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Self {
        Self {
            puzzle,
            budget,
            group: Group::of_puzzle(puzzle),
            known: HashMap::new(),
            bitmap: None,
            asked: Vec::new(),
        }
    }

    pub fn verdict(&self, position: Position) -> Option<bool> {
        match &self.bitmap {
            Some(bitmap) => Some(bitmap.contains_bits::<16>(position.bits())),
            None => self.known.get(&self.group.canonical(position)).copied(),
        }
    }

    pub fn wins(&mut self, position: Position) -> Result<bool, Stop> {
        self.settle(&[position], &mut |_| Ok(()))?;
        Ok(self.verdict(position) == Some(true))
    }

    /// Gives each position a short search, then ever longer ones, so that a hard one cannot starve
    /// the rest. Fills the bitmap instead once the searches have cost a small part of that.
    pub fn settle(
        &mut self,
        positions: &[Position],
        after_each: &mut dyn FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.asked = positions.to_vec();
        let mut slice = Duration::from_millis(1);
        let searches = &mut |oracle: &mut Self| {
            slice = slice.saturating_mul(2);
            positions.iter().try_for_each(|&position| {
                oracle.search(position, slice).and_then(|()| after_each(oracle))
            })?;
            Ok(oracle.budget.positions().max(1))
        };
        let mut plan = None;
        let bitmap = move |oracle: &mut Self, searched: u64| {
            if searched == 0 {
                return Ok(Turn::Waited);
            }
            let plan = plan.get_or_insert_with(|| Plan::backwards(oracle.puzzle));
            let Some(plan) = plan.take_if(|plan| plan.work() / BITMAP_AFTER <= searched) else {
                return Ok(Turn::Waited);
            };
            oracle.bitmap = Some(plan.winnable(oracle.budget)?);
            Ok(Turn::Finished)
        };
        share_time(self, searches, vec![Box::new(bitmap)])?;
        after_each(self)
    }

    fn search(&mut self, mut position: Position, slice: Duration) -> Result<(), Stop> {
        if self.verdict(position).is_some() {
            return Ok(());
        }
        self.budget.check()?;
        match decide(
            &self.puzzle.continued_from(position),
            Evidence::Whichever,
            &self.budget.for_at_most(slice),
        ) {
            Outcome::Solved(jumps) => {
                self.known.insert(self.group.canonical(position), true);
                for jump in jumps {
                    position = position.after(jump);
                    self.known.insert(self.group.canonical(position), true);
                }
            }
            Outcome::Impossible(_) => _ = self.known.insert(self.group.canonical(position), false),
            Outcome::Undecided { reason: Stop::TimeLimit, .. } => {}
            Outcome::Undecided { reason, .. } => return Err(reason),
        }
        Ok(())
    }
}
