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
use crate::levels::{
    Archive, Count, Expansion, Frontier, History, Level, MOST_PAGODAS, learn_pagodas,
};
use crate::limits::{Budget, FastPath, Stage, Stop};
use crate::packed::Direction::{self, Backwards, Forwards};
use crate::packed::GoalTest;
use crate::proof::pagoda::Pagoda;
use crate::proof::pagoda_set::PagodaSet;
use crate::proof::refutation::Refutation;
use crate::search::problem::SearchProblem;

/// The most levels in a row that are not kept, and the size from which that is worth it.
const LONGEST_BRIDGE: usize = 2;
const LEAST_DROPPED: u64 = 1 << 26;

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
        let mut levels = Archive::new(Some(format!("{name}winning")), 0);

        let forwards = Expansion::forwards(&counter.packed, budget);
        let backwards = Expansion { direction: Backwards, ..forwards };
        let finishes = Refutation::by_class(puzzle).open;
        let problems = SearchProblem::<N>::both_ways(puzzle, &finishes);
        // Where the sides meet depends on their pagodas, which another run or rank would not know.
        let may_meet = !is_own_reverse
            && jumps >= 2
            && finishes.first().is_some_and(|it| it.pegs.peg_count() == goal.fewest_pegs)
            && budget.work_dir().is_none()
            && budget.cluster().is_none();
        let until = Some(&goal);
        let mut reached = Reached::new(counter, &problems[0], until, Some(name), budget)?;
        reached.last_kept = (is_own_reverse && budget.work_dir().is_some()).then(|| deepest - 1);
        let mut found = |depth, level: &Level<N>| {
            let has_mirror = is_own_reverse && 2 * depth < jumps;
            found(level, if has_mirror { &[Forwards, Backwards] } else { &[Forwards] })
        };
        let (mut below, mut turn): (Option<Level<N>>, _) = (None, deepest);
        if let Some(problem) = problems.get(1).filter(|_| may_meet) {
            let mut far = Reached::new(counter, problem, None, None, budget)?;
            turn = reached.meet(&mut far, jumps)?;
            let mut above = reached.level(turn)?;
            for depth in turn + 1..=jumps {
                above = forwards.join(&above, &far.level(jumps - depth)?, Forwards)?;
                far.forget(jumps - depth)?;
                levels.put(depth, &above, Value::Null, budget)?;
                found(depth, &above)?;
                below.get_or_insert_with(|| above.clone());
            }
        }
        let mut bridge = Vec::new();
        for depth in (0..=turn).rev() {
            let last = bridge.last().or(below.as_ref());
            let level = if let Some((level, _)) = levels.get(depth, &forwards)? {
                level
            } else if let Some(last) = last.filter(|_| bridge.len() < LONGEST_BRIDGE)
                && reached.has_dropped(depth)?
            {
                budget.trace(FastPath::Bridged);
                bridge.push(backwards.next(last, None)?);
                continue;
            } else {
                let here = reached.level(depth)?;
                let goals = || here.filtered(&|pegs, ()| goal.is_met(pegs, here.pegs), budget);
                let level = match last {
                    None if is_own_reverse => {
                        forwards.join(&reached.level(jumps - depth - 1)?, &here, Backwards)?
                    }
                    None => goals()?,
                    Some(last) if goal.is_within_reach(here.pegs) => {
                        backwards.join(last, &here, Forwards)?.union(goals()?, budget)?
                    }
                    Some(last) => backwards.join(last, &here, Forwards)?,
                };
                levels.put(depth, &level, Value::Null, budget)?;
                level
            };
            reached.forget(depth)?;
            found(depth, &level)?;
            let mut above = level.clone();
            for (depth, can_win) in (depth + 1..).zip(bridge.drain(..).rev()) {
                above = forwards.join(&above, &can_win, Forwards)?;
                levels.put(depth, &above, Value::Null, budget)?;
                found(depth, &above)?;
            }
            below = Some(level);
        }
        Ok(Self { counter, budget, goal, jumps, deepest, levels })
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
            let (depth, pegs) = (ways.depth(), ways.pegs);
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

/// The positions that can be reached from one end without passing a goal, less those that a pagoda
/// refutes.
struct Reached<'a, const N: usize> {
    counter: &'a LevelCounter<'a, N>,
    problem: &'a SearchProblem<N>,
    expansion: Expansion<'a, N>,
    frontier: Frontier<N>,
    learned: Vec<Pagoda>,
    /// If large levels are dropped, the depth that the kept ones are counted back from.
    last_kept: Option<usize>,
}

impl<'a, const N: usize> Reached<'a, N> {
    fn new(
        counter: &'a LevelCounter<N>,
        problem: &'a SearchProblem<N>,
        until: Option<&'a GoalTest<N>>,
        name: Option<&str>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let archive = Archive::new(name.map(|name| format!("{name}promising")), 0);
        let frontier = problem.frontier(&counter.packed, budget)?.archived(archive, History::Kept);
        let expansion = Expansion { until, ..problem.expansion(&counter.packed, budget) };
        Ok(Self { counter, problem, expansion, frontier, learned: Vec::new(), last_kept: None })
    }

    /// Grows the smaller side until one of the `jumps` lies between them, and gives this one's depth.
    fn meet(&mut self, far: &mut Self, jumps: usize) -> Result<usize, Stop> {
        let _phase = self.expansion.budget.begin(Stage::Counting);
        for gap in (2..=jumps).rev() {
            let weight = |side: &Self| side.problem.weight(&side.frontier.level);
            let (near, other) =
                if weight(self) <= weight(far) { (&mut *self, &*far) } else { (&mut *far, &*self) };
            near.counter.look_ahead(
                &near.frontier,
                Some(&other.frontier),
                gap / 2,
                near.expansion.budget,
            )?;
            near.advance(0)?;
        }
        Ok(self.frontier.depth())
    }

    /// The level at a depth, made from the nearest one before it that is stored.
    fn level(&mut self, depth: usize) -> Result<Level<N>, Stop> {
        /// A level that takes less time than so many linear programs seldom has much to prune.
        const LEAST_PROGRAMS: u64 = 32;
        let Expansion { packed, budget, .. } = self.expansion;
        let _phase = budget.begin(Stage::Counting);
        self.frontier.rewind(depth, &self.expansion)?;
        while self.frontier.depth() < depth {
            self.counter.look_ahead(&self.frontier, None, depth - self.frontier.depth(), budget)?;
            let (parent, size) = (self.frontier.depth(), self.frontier.level.len());
            self.advance(LEAST_PROGRAMS * Pagoda::cost(packed.board))?;
            if self.may_drop(parent) && (size >= LEAST_DROPPED || budget.is_tiny()) {
                self.frontier.archive.discard(parent, budget)?;
            }
        }
        budget.report(|progress| progress.forecast = None);
        Ok(self.frontier.level.clone())
    }

    /// Learns pagodas first, if the level has the `least` positions for that.
    fn advance(&mut self, least: u64) -> Result<(), Stop> {
        let Self { problem: SearchProblem { finishes, .. }, expansion, frontier, learned, .. } =
            self;
        if frontier.level.len() >= least || expansion.budget.is_tiny() {
            learn_pagodas(expansion, finishes, &frontier.level, MOST_PAGODAS, learned)?;
        }
        let pagodas = &PagodaSet::several(expansion.packed.board, learned, finishes);
        frontier.advance(&Expansion { pagodas, ..*expansion })
    }

    fn may_drop(&self, depth: usize) -> bool {
        let is_between =
            |last: usize| depth < last && !(last - depth).is_multiple_of(LONGEST_BRIDGE + 1);
        depth > 0 && self.last_kept.is_some_and(is_between)
    }

    fn has_dropped(&mut self, depth: usize) -> Result<bool, Stop> {
        Ok(self.may_drop(depth) && self.frontier.archive.get(depth, &self.expansion)?.is_none())
    }

    fn forget(&mut self, depth: usize) -> Result<(), Stop> {
        self.frontier.rewind(0, &self.expansion)?;
        self.frontier.archive.discard(depth, self.expansion.budget)
    }
}
