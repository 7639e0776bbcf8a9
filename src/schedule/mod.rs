//! Shares the work on a question between engines: an algorithm portfolio.
//!
//! A heuristic is the quick way to a good line, and an exact engine the only way to a proof. Which
//! of them a puzzle needs is not known in advance, so they take turns. One engine leads, and its
//! work earns the others theirs, by the shares in the [`table`].
//!
//! Work is counted and never timed, so that one thread always gives the same answer. Its unit is
//! what a pass of the search spends on one position.

pub(crate) mod engines;
mod rounds;
mod scheduler;
pub(crate) mod table;
#[cfg(test)]
mod tests;

pub(crate) use rounds::Rounds;
pub(crate) use scheduler::Scheduler;

use crate::bitmap::Bitmap;
use crate::board::{Finish, Jump, Position};
use crate::limits::Stop;
use crate::proof::jump_counts::Reason;
use crate::search::saturation::Reachable;

/// What the engines work on together.
pub(crate) trait Question {
    fn is_settled(&self) -> bool;
}

/// A question that one engine answers whole.
impl<T> Question for Option<T> {
    fn is_settled(&self) -> bool {
        self.is_some()
    }
}

/// A question that the shared [`engines`] can serve.
pub(crate) trait Tasks: Question {
    /// What is still to be settled: at least one task, until the question is.
    fn open(&self) -> Vec<Task>;
    /// Takes in what an engine has found out about the task that begins at `start`.
    fn learn(&mut self, start: Position, finding: Finding) -> Result<(), Stop>;
}

pub(crate) struct Task {
    pub start: Position,
    pub aim: Aim,
}

pub(crate) enum Aim {
    /// The puzzle's goal, which only these of its finishes can still meet.
    Goal(Vec<Finish>),
    /// Fewer pegs than `best`. No line leaves fewer than `bound`.
    FewerPegs { best: usize, bound: usize },
}

pub(crate) enum Finding {
    /// These jumps can be played. They may or may not meet the aim.
    Line(Vec<Jump>),
    /// No line leaves fewer pegs than this.
    Bound(usize),
    /// Every finish but the `open` ones is refuted, in so many `cases`. The reasons come with the
    /// last finish, if they were asked for.
    Refuted { open: Vec<Finish>, cases: u64, reasons: Vec<(Position, Finish, Reason)> },
    /// Every position that can be reached.
    Reachable(Reachable),
    /// Every position that can meet the goal, or get down to the bitmap's number of pegs. It speaks
    /// for every task.
    Winning(Box<Bitmap>),
}

pub(crate) trait Engine<Q> {
    /// Once this is false, the engine gets no more turns.
    fn applies(&self, _question: &Q) -> bool {
        true
    }

    /// Takes a step, if the allowance covers one, and tells the question what came of it.
    fn work(&mut self, question: &mut Q, allowance: Allowance) -> Result<Turn, Stop>;
}

/// An engine that is ready for its first turn, or the limit that it does not fit.
pub(crate) type Hired<'a, Q> = Result<Box<dyn Engine<Q> + 'a>, Stop>;

/// An engine that always applies, from its step alone.
pub(crate) fn engine<'a, Q>(
    step: impl FnMut(&mut Q, Allowance) -> Result<Turn, Stop> + 'a,
) -> Hired<'a, Q> {
    Ok(Box::new(step))
}

impl<Q, F: FnMut(&mut Q, Allowance) -> Result<Turn, Stop>> Engine<Q> for F {
    fn work(&mut self, question: &mut Q, allowance: Allowance) -> Result<Turn, Stop> {
        self(question, allowance)
    }
}

/// An engine's account. The lead has earned what it may spend before another engine is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Allowance {
    pub earned: u64,
    /// What it last [reported](Turn::Worked).
    pub spent: u64,
}

impl Allowance {
    pub fn left(self) -> u64 {
        self.earned.saturating_sub(self.spent)
    }

    /// An engine that was still bearing fruit after so much work may do as much again, unearned.
    pub fn with_bonus(self, fruitful: u64) -> Self {
        Self { earned: self.earned.saturating_add(2 * fruitful), ..self }
    }
}

/// What an engine did with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// It took a step, which brought its work in all to this much.
    Worked(u64),
    /// It can do no more on this allowance.
    Waits,
    /// The same, and it knows how much it must have earned for its next step.
    Needs(u64),
    /// It has no more to give.
    Finished,
}
