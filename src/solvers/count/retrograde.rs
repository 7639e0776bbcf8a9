//! The winning levels, by retrograde analysis, and the solutions that pass through them.
//!
//! Going down, keep every level of positions that no pagoda refutes. Coming back up, a position wins
//! if it is a goal or the parent of one that wins. Far fewer win than are reached, so only then is
//! it worth carrying a count beside each.
//!
//! Levels that are played back from the goal can meet those half way. A position among them wins if it
//! is the child of one that wins. If the goal is the start's complement, the puzzle is its own
//! reverse, and the complements of the first half serve for the second.
//!
//! On disk, such a puzzle keeps only every third large level. The parents of winning positions can
//! all win, whether or not they can be reached, so they bridge the gap to the next one that is kept.

use serde_json::Value;

use super::levels::{LevelCounter, ways_to};
use super::reached::{LONGEST_BRIDGE, Reached};
use crate::levels::{Archive, Count, Expansion, History, Level};
use crate::limits::{Budget, FastPath, Stop};
use crate::packed::Direction::{self, Backwards, Forwards};
use crate::packed::GoalTest;
use crate::proof::refutation::Refutation;
use crate::search::problem::SearchProblem;

/// Is shown a winning level. Each of these directions' views of it is one too.
type Inspect<'a, const N: usize> = &'a mut dyn FnMut(&Level<N>, &[Direction]) -> Result<(), Stop>;

pub(super) struct WinningLevels<'a, const N: usize> {
    counter: &'a LevelCounter<'a, N>,
    budget: &'a Budget,
    goal: GoalTest<N>,
    /// The jumps of the longest solution, and the depth of the last level that is stored.
    jumps: usize,
    deepest: usize,
    levels: Archive<N>,
}

impl<'a, const N: usize> WinningLevels<'a, N> {
    /// Shows each level to `found`.
    pub fn find(
        counter: &'a LevelCounter<N>,
        name: &str,
        budget: &'a Budget,
        found: Inspect<N>,
    ) -> Result<Self, Stop> {
        let (puzzle, goal) = (counter.puzzle, GoalTest::of(counter.puzzle));
        let jumps = puzzle.start().peg_count().saturating_sub(goal.fewest_pegs);
        let is_own_reverse = jumps >= 2 && puzzle.is_own_reverse();
        let deepest = if is_own_reverse { jumps / 2 } else { jumps };
        let levels = Archive::new(Some(format!("{name}winning")), 0);
        let mut winning = Self { counter, budget, goal: goal.clone(), jumps, deepest, levels };

        let finishes = Refutation::by_class(puzzle).open;
        let problems = SearchProblem::<N>::both_ways(puzzle, &finishes);
        // Where the sides meet depends on their pagodas, which another run or rank would not know.
        let may_meet = !is_own_reverse
            && jumps >= 2
            && finishes.first().is_some_and(|it| it.pegs.peg_count() == goal.fewest_pegs)
            && budget.work_dir().is_none()
            && budget.cluster().is_none();
        let mut reached = Reached::new(counter, &problems[0], Some(&goal), Some(name), budget)?;
        reached.last_kept = (is_own_reverse && budget.work_dir().is_some()).then(|| deepest - 1);
        let (mut below, mut turn) = (None, deepest);
        if let Some(problem) = problems.get(1).filter(|_| may_meet) {
            let mut far = Reached::new(counter, problem, None, None, budget)?;
            turn = reached.meet(&mut far, jumps)?;
            let mut above = reached.level(turn)?;
            for depth in turn + 1..=jumps {
                above = winning.step_down(&above, &far.level(jumps - depth)?, depth, found)?;
                far.forget(jumps - depth)?;
                below.get_or_insert_with(|| above.clone());
            }
        }
        winning.climb(&mut reached, turn, below, found)?;
        Ok(winning)
    }

    /// Finds the winning levels from the depth `turn` up to the start, given the one `below` it.
    fn climb(
        &mut self,
        reached: &mut Reached<N>,
        turn: usize,
        mut below: Option<Level<N>>,
        found: Inspect<N>,
    ) -> Result<(), Stop> {
        let Self { counter, budget, jumps, deepest, .. } = *self;
        let forwards = Expansion::forwards(&counter.packed, budget);
        let backwards = Expansion { direction: Backwards, ..forwards };
        let mut bridge = Vec::new();
        for depth in (0..=turn).rev() {
            let last = bridge.last().or(below.as_ref());
            let level = if let Some((level, _)) = self.levels.get(depth, &forwards)? {
                level
            } else if let Some(last) = last.filter(|_| bridge.len() < LONGEST_BRIDGE)
                && reached.has_dropped(depth)?
            {
                budget.trace(FastPath::Bridged);
                bridge.push(backwards.next(last, None)?);
                continue;
            } else {
                let (here, goal) = (reached.level(depth)?, &self.goal);
                let goals = || here.filtered(&|pegs| goal.is_met(pegs, here.pegs), budget);
                let level = match last {
                    None if deepest < jumps => {
                        forwards.join(&reached.level(jumps - depth - 1)?, &here, Backwards)?
                    }
                    None => goals()?,
                    Some(last) if goal.is_within_reach(here.pegs) => {
                        backwards.join(last, &here, Forwards)?.union(goals()?, budget)?
                    }
                    Some(last) => backwards.join(last, &here, Forwards)?,
                };
                self.levels.put(depth, &level, Value::Null, budget)?;
                level
            };
            reached.forget(depth)?;
            found(&level, self.views(depth))?;
            let mut above = level.clone();
            for (depth, can_win) in (depth + 1..).zip(bridge.drain(..).rev()) {
                above = self.step_down(&above, &can_win, depth, found)?;
            }
            below = Some(level);
        }
        Ok(())
    }

    /// The winning level at a depth: the children of the one `above` it that `can_win`.
    fn step_down(
        &mut self,
        above: &Level<N>,
        can_win: &Level<N>,
        depth: usize,
        found: Inspect<N>,
    ) -> Result<Level<N>, Stop> {
        let forwards = Expansion::forwards(&self.counter.packed, self.budget);
        let level = forwards.join(above, can_win, Forwards)?;
        self.levels.put(depth, &level, Value::Null, self.budget)?;
        found(&level, self.views(depth))?;
        Ok(level)
    }

    /// Where only half the levels are stored, each stands for its complement too.
    fn views(&self, depth: usize) -> &'static [Direction] {
        let has_mirror = self.deepest < self.jumps && 2 * depth < self.jumps;
        if has_mirror { &[Forwards, Backwards] } else { &[Forwards] }
    }

    /// Passes the number of ways down from the start, and takes out those that reach a goal. The
    /// ways to the last level come with their total.
    pub fn solutions(&mut self, name: &str) -> Result<(Count, Level<N, Count>), Stop> {
        let Self { counter, budget, jumps, deepest, .. } = *self;
        let forwards = Expansion::forwards(&counter.packed, budget);
        let mut ways =
            counter.frontier(format!("{name}ways"), Count::ONE, History::Dropped, &forwards)?;
        let mut solutions = Count::from_record(&ways.note).unwrap_or_default();
        loop {
            let (depth, pegs) = (ways.depth(), ways.level.pegs);
            if depth <= deepest && self.goal.is_within_reach(pegs) {
                solutions +=
                    &ways_to(&ways.level, &|position| self.goal.is_met(position, pegs), budget)?;
            } else if depth > deepest && depth == jumps {
                // The goal's complement is the start, which is all that this level can hold.
                solutions += &ways_to(&ways.level, &|_| true, budget)?;
            }
            if depth == jumps || ways.level.is_empty() {
                return Ok((solutions, ways.level));
            }
            // Past the middle, the stored levels are the complements, so the way leads back up them.
            let (stored_at, direction, stored) = match depth.cmp(&deepest) {
                std::cmp::Ordering::Less => (depth + 1, Forwards, Forwards),
                std::cmp::Ordering::Equal => (jumps - depth - 1, Forwards, Backwards),
                std::cmp::Ordering::Greater => (jumps - depth - 1, Backwards, Forwards),
            };
            let (winning, _) = self.levels.get(stored_at, &forwards)?.ok_or(Stop::LOST_FILE)?;
            let until = Some(&self.goal).filter(|_| depth < deepest);
            ways.note = solutions.to_record();
            ways.advance_by(budget, |level| {
                Expansion { direction, until, ..forwards }.join(level, &winning, stored)
            })?;
        }
    }
}
