//! Exhaustive search from both ends.
//!
//! One side holds every position with some number of pegs that can be reached from the start, the
//! other every position from which a finish can be. The smaller side takes a step, until both
//! have the same number of pegs. If they then share no position, there is no solution.

use super::backtrack::Engine;
use super::course::Course;
use super::frontier::Frontier;
use crate::board::Position;
use crate::board::bits::Bits;
use crate::limits::{Budget, FastPath, Stop};
use crate::packed::Level;

pub(super) enum Step {
    /// The next level would cost more than the passes have so far.
    Waiting,
    /// This position is on a solution, and is neither its start nor its end.
    Met(Position),
    Missed {
        positions: u64,
    },
}

pub(super) struct Meeting<const N: usize> {
    /// Forwards, and backwards unless that is the same puzzle over again.
    sides: Vec<Frontier<N>>,
    /// Jumps between the two ends' levels.
    gap: usize,
    positions: u64,
}

impl<const N: usize> Meeting<N> {
    /// `None` unless there is a course each way, and room to meet between their starts.
    pub fn new(engine: &Engine<N>, courses: &[Course<N>], budget: &Budget) -> Option<Self> {
        let [forwards, backwards] = courses else { return None };
        let gap = forwards.starts[0]
            .peg_count()
            .checked_sub(forwards.target.fewest_pegs)
            .filter(|&gap| gap >= 4)?;
        let distinct = if forwards.starts == backwards.starts { 1 } else { 2 };
        let sides =
            courses[..distinct].iter().map(|course| Frontier::new(engine, course, budget).ok());
        Some(Self { sides: sides.collect::<Option<_>>()?, gap, positions: 0 })
    }

    /// Takes steps until the levels have had their share of the work, given that the passes have
    /// `searched` so many positions. The courses gain the pagodas that are learned on the way.
    pub fn keep_up(
        &mut self,
        engine: &Engine<N>,
        courses: &mut [Course<N>],
        searched: u64,
        budget: &Budget,
    ) -> Result<Step, Stop> {
        // A lone side steps from both ends at once.
        let stride = 2 / self.sides.len();
        loop {
            let urgency =
                |&side: &usize| (self.sides[side].steps > 0, self.sides[side].level.len());
            let near = (0..self.sides.len()).min_by_key(urgency).expect("there is a side");
            let (side, course) = (&mut self.sides[near], &mut courses[near]);
            if side.level.is_empty() {
                return Ok(Step::Missed { positions: self.positions });
            }
            if !side.is_due(self.gap / 2, searched, budget) {
                return Ok(Step::Waiting);
            }
            self.positions += side.level.len() as u64;
            if self.gap > 1 {
                side.tighten(engine, course, budget)?;
            }
            let middle = if self.gap > stride {
                side.step(engine, course, budget)?;
                self.gap -= stride;
                continue;
            } else if self.gap == 2 {
                let left = side.step(engine, course, budget)?;
                join(engine, course, &left, &side.level, budget)?
            } else {
                let far = self.sides.len() - 1 - near;
                join(engine, course, &self.sides[near].level, &self.sides[far].level, budget)?
            };
            budget.trace(FastPath::Bidirectional);
            let as_played = |pegs| if near == 0 { pegs } else { engine.board.full().without(pegs) };
            return Ok(middle.map_or(Step::Missed { positions: self.positions }, |pegs| {
                Step::Met(as_played(pegs))
            }));
        }
    }
}

/// A position of the `near` level that is a jump away from the `far` one, which is complemented.
fn join<const N: usize>(
    engine: &Engine<N>,
    course: &Course<N>,
    near: &Level<N>,
    far: &Level<N>,
    budget: &Budget,
) -> Result<Option<Position>, Stop> {
    let full: Bits<N> = engine.board.full().bits();
    let begin = || (engine.folding.blank_images(), None);
    let found = near.scan(budget, begin, |(images, found), pegs, ()| {
        engine.folding.fill_images(pegs ^ full, images);
        let slack = course.guard.slack(pegs);
        engine.jumps.for_each_legal(pegs, |jump| {
            if !course.guard.after(&slack, jump).is_spent()
                && far.get(&engine.folding.canonical_after(images, jump)).is_some()
            {
                *found = (*found).max(Some(pegs));
            }
        });
        Ok(())
    })?;
    Ok(found.into_iter().filter_map(|(_, found)| found).max().map(Position::from_bits))
}
