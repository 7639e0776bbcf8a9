//! The engines that serve several questions. Each works on the open [`Task`]s, and reports
//! [`Finding`]s.

use std::collections::HashMap;

use super::table::Name;
use super::{Aim, Allowance, Engine, Finding, Hired, Scheduler, Task, Tasks, Turn, engine};
use crate::board::{PlainPuzzle, Position};
use crate::limits::{Budget, Stage, Stop};
use crate::proof::jump_counts::JumpCounts;
use crate::search::beam::{Gathering, Purpose};
use crate::search::saturation::Saturation;

impl Scheduler<'_> {
    /// Panics if the engine is one that only its own question can make.
    pub fn hire<Q: Tasks>(&self, name: Name) -> Hired<'_, Q> {
        let Self { puzzle, budget, .. } = *self;
        match name {
            Name::JumpCounts => jump_counts(JumpCounts::new(puzzle.board(), budget)?, budget),
            Name::Saturation => saturation(Saturation::new(puzzle.board(), budget)),
            Name::Bitmap => Ok(Box::new(Bitmaps(self))),
            Name::Gathering => {
                let (beams, run) = (Gathering::new(puzzle.board()), HashMap::new());
                Ok(Box::new(Gatherer { puzzle, budget, beams, run, fruitful: 0 }))
            }
            _ => unreachable!("the table gives {name:?} to a question that lacks it"),
        }
    }
}

/// Strikes off the finishes of the first task that no whole numbers of jumps can reach.
pub(crate) fn jump_counts<'a, Q: Tasks>(
    mut counts: JumpCounts<'a>,
    budget: &'a Budget,
) -> Hired<'a, Q> {
    engine(move |question: &mut Q, allowance| {
        let (Task { start, aim: Aim::Goal(mut open) }, work @ 1..) =
            (question.open().swap_remove(0), allowance.left())
        else {
            return Ok(Turn::Waits);
        };
        let _phase = budget.begin(Stage::Certificates);
        counts.strike_off(start, &mut open, work, budget)?;
        let reasons = counts.refuted.take_if(|_| open.is_empty()).unwrap_or_default();
        question.learn(start, Finding::Refuted { open, cases: counts.cases_refuted(), reasons })?;
        Ok(Turn::Worked(counts.work()))
    })
}

/// Once one task has a diagram, those of the others cost little more.
fn saturation<Q: Tasks>(mut saturation: Saturation<'_>) -> Hired<'_, Q> {
    engine(move |question: &mut Q, allowance| {
        let start = question.open()[0].start;
        let Some(reachable) = saturation.reachable(start, allowance.earned)? else {
            return Ok(Turn::Waits);
        };
        question.learn(start, Finding::Reachable(reachable))?;
        Ok(Turn::Worked(allowance.spent))
    })
}

/// One bitmap, filled back from the goal, judges every task. For the fewest pegs it asks for one
/// fewer than the best line leaves: that line is mostly the best there is, so one bitmap proves it.
struct Bitmaps<'a>(&'a Scheduler<'a>);

impl<Q: Tasks> Engine<Q> for Bitmaps<'_> {
    fn applies(&self, _: &Q) -> bool {
        self.0.plan().is_some()
    }

    fn work(&mut self, question: &mut Q, allowance: Allowance) -> Result<Turn, Stop> {
        let plan = self.0.plan().expect("it applies");
        if allowance.earned < plan.work() {
            return Ok(Turn::Needs(plan.work()));
        }
        let aims = question.open().into_iter().map(|Task { start, aim }| match aim {
            Aim::Goal(_) => (None, start),
            Aim::FewerPegs { best, .. } => (Some(best - 1), start),
        });
        let (most_pegs, start) = aims.min().expect("a task is open");
        let bitmap = match most_pegs {
            Some(pegs) => plan.clone().reducible_to(pegs, self.0.budget)?,
            None => plan.clone().winnable(self.0.budget)?,
        };
        question.learn(start, Finding::Winning(Box::new(bitmap)))?;
        Ok(Turn::Worked(allowance.spent + plan.work()))
    }
}

/// Gathering beams, for whichever task has had the fewest.
struct Gatherer<'a> {
    puzzle: &'a PlainPuzzle,
    budget: &'a Budget,
    beams: Gathering<'a>,
    /// How many have run from each start.
    run: HashMap<Position, usize>,
    /// Their work up to the last solution. While they keep finding those, they keep their turn.
    fruitful: u64,
}

impl<Q: Tasks> Engine<Q> for Gatherer<'_> {
    fn applies(&self, _: &Q) -> bool {
        Gathering::suits(self.puzzle.board())
    }

    fn work(&mut self, question: &mut Q, allowance: Allowance) -> Result<Turn, Stop> {
        if allowance.with_bonus(self.fruitful).left() == 0 {
            return Ok(Turn::Waits);
        }
        let least_tried = question.open().into_iter().min_by_key(|task| self.run.get(&task.start));
        let Task { start, aim } = least_tried.expect("a task is open");
        let rest = &self.puzzle.continued_from(start);
        let purpose = match aim {
            Aim::Goal(ref finishes) => Purpose::Goal(rest, finishes),
            Aim::FewerPegs { best, bound } => Purpose::FewerPegs { best, bound },
        };
        let run = self.run.entry(start).or_default();
        let line = self.beams.next_line(start, purpose, run, self.budget)?;
        if rest.is_goal(start.after_all(&line)) {
            self.fruitful = self.beams.work;
        }
        question.learn(start, Finding::Line(line))?;
        Ok(Turn::Worked(self.beams.work))
    }
}
