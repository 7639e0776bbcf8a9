//! Decides a puzzle by [`Balances`], finish by finish, with a tree under way on each thread.

use std::sync::Mutex;

use super::balances::{Balances, Step};
use crate::board::{Board, Finish, Jump, Position};
use crate::limits::{Budget, Stop, lock};

/// On a larger board a pivot takes too long for any tree to be finished.
const MOST_HOLES: usize = 256;

pub(crate) struct BranchAndCut<'a> {
    /// Each with the finish of its tree.
    workers: Vec<(Balances<'a>, Option<Finish>)>,
}

impl<'a> BranchAndCut<'a> {
    /// Only an exact finish says how many jumps are made.
    pub fn suits(board: &Board, finishes: &[Finish]) -> bool {
        board.holes().len() <= MOST_HOLES && finishes.iter().all(Finish::is_exact)
    }

    pub fn new(board: &'a Board, finishes: &[Finish], budget: &Budget) -> Result<Self, Stop> {
        let worker = |_| Ok((Balances::new(board, budget)?, None));
        let workers = (0..budget.threads().min(finishes.len())).map(worker);
        Ok(Self { workers: workers.collect::<Result<_, Stop>>()? })
    }

    /// The nodes of its trees.
    pub fn cases(&self) -> u64 {
        self.workers.iter().map(|(balances, _)| balances.nodes as u64).sum()
    }

    /// Strikes the finishes that have no line off the list, until one has a line, or none is left, or
    /// it has done so much `work`. Another call with the same start goes on from there.
    pub fn strike_off(
        &mut self,
        start: Position,
        finishes: &mut Vec<Finish>,
        work: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<Jump>>, Stop> {
        for (_, finish) in &mut self.workers {
            finish.take_if(|finish| !finishes.contains(finish));
        }
        let is_taken = |finish| self.workers.iter().any(|worker| worker.1 == Some(finish));
        let waiting = Vec::from_iter(finishes.iter().copied().filter(|&it| !is_taken(it)));
        let (waiting, finishes) = (Mutex::new(waiting.into_iter()), Mutex::new(finishes));
        let most_work = budget.work().saturating_add(work);
        let race = &budget.cancellable();
        let ends = race.map(self.workers.iter_mut(), |(balances, finish)| {
            while budget.work() < most_work {
                if finish.is_none() {
                    let Some(next) = lock(&waiting).next() else { break };
                    balances.pose(start, *finish.insert(next), next.pegs.peg_count());
                }
                match balances.step(race)? {
                    Step::Line(line) => {
                        race.cancel();
                        return Ok(Some(line));
                    }
                    Step::NoLine => {
                        let refuted = finish.take();
                        lock(&finishes).retain(|&other| Some(other) != refuted);
                    }
                    Step::Open => {}
                }
            }
            Ok(None)
        });
        // A line stands, whatever has stopped the other workers.
        ends.into_iter().filter_map(Result::transpose).min_by_key(Result::is_err).transpose()
    }
}
