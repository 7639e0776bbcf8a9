//! Exact counts of a puzzle's positions, solutions and games, and its winning set.
//!
//! There are two engines. Each job begins on [`levels`], whose work follows the positions reached,
//! and moves to a [`bitmap`], whose work follows the board, once the levels show that to be quicker.

mod bitmap;
mod figures;
mod graph;
mod levels;
mod odds;
mod parts;
mod reached;
mod record;
mod retrograde;
#[cfg(test)]
pub(crate) mod tests;
mod winning;

use std::cell::RefCell;

pub(crate) use bitmap::count_by_bitmap;
pub use figures::{Counts, Ending, Figure, Games, LastPeg};
pub(crate) use graph::{Edge, WinningGraph};
pub(crate) use levels::LevelCounter;
pub use odds::Odds;
pub use winning::WinningSet;

use super::Outcome;
use super::parts::split;
use super::solve::{Evidence, decide};
use crate::bitmap::Plan;
use crate::board::bits::with_width;
use crate::board::symmetry::{Group, Symmetry};
use crate::board::{Goal, PlainPuzzle, Puzzle, Wanted};
use crate::limits::{Budget, Limits, Stage, Stop};
use crate::proof::refutation::Refutation;
use crate::schedule::table::{COUNT, Name};
use crate::schedule::{Allowance, Scheduler, Turn, engine};
use parts::count_by_parts;

/// The bytes of a bitmap that one core fills in a few minutes.
const MOST_UNSAVED_BYTES: u64 = 4 << 30;

/// Counts these figures exactly. At a limit, the result holds the levels that were finished, and
/// [`Counts::stop`] says why there are no more.
///
/// ```
/// use pegsol::solvers::{Count, Figure};
/// use pegsol::{Limits, Puzzle};
///
/// let counts = pegsol::solvers::count(&Puzzle::built_in("triangle-15")?, Figure::ALL, &Limits::new());
/// assert_eq!(counts.solutions, Some(Count::from(29_760)));
/// assert_eq!(counts.games.and_then(|games| games.total()), Some(Count::from(568_630)));
/// assert_eq!(counts.reachable.and_then(|census| census.positions()), Some(3_016));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count(puzzle: &Puzzle, figures: &[Figure], limits: &Limits) -> Counts {
    count_within(puzzle, figures, &[], &Budget::start(limits))
}

/// Each census also counts the positions that each of the `probes` fixes.
pub(crate) fn count_within(
    puzzle: &Puzzle,
    figures: &[Figure],
    probes: &[Symmetry],
    budget: &Budget,
) -> Counts {
    let is_anywhere = puzzle.goals() == [Goal::Any] && puzzle.wanted() == [Wanted::Anything];
    if figures.contains(&Figure::Finishes) && !is_anywhere {
        return count_with_finishes_apart(puzzle, figures, budget);
    }
    let _phase = budget.begin(Stage::Counting);
    let Some(puzzle) = &puzzle.plain() else { return super::kinds::count(puzzle, figures, budget) };
    let group = Group::of_puzzle(puzzle);
    let mut counts = Counts::blank(group.order(), figures);
    let mut figures = figures.to_vec();
    if Refutation::by_class(puzzle).is_complete()
        || figures.iter().any(Figure::needs_solutions) && is_soon_refuted(puzzle, budget)
    {
        counts.record_impossible(&mut figures);
    }
    if let Some(parts) = split(puzzle).filter(|_| probes.is_empty()) {
        counts.stop =
            count_by_parts(puzzle, &parts, &group, &mut figures, &mut counts, budget).err();
    }
    if figures.is_empty() || counts.stop.is_some() {
        return counts;
    }
    let plan = match figures.iter().all(Figure::ignores_goal) {
        true => Plan::forwards(puzzle),
        false => Plan::both_ways(puzzle, &group),
    };
    let bitmap_bytes = plan.as_ref().map(Plan::bytes);
    // A bitmap is neither shared out nor saved, so with a work folder it must be a short job.
    let plan =
        plan.filter(|plan| budget.work_dir().is_none() || plan.bytes() <= MOST_UNSAVED_BYTES);
    let plan = plan.filter(|plan| budget.has_room_for(plan.bytes()));
    let plan = plan.filter(|_| budget.cluster().is_none() && !budget.is_tiny());
    let by_levels = |bitmap_work, counts: &mut Counts| {
        with_width!(puzzle.board(), N => {
            let mut counter = LevelCounter::<N>::new(puzzle, &group, bitmap_work);
            counter.probes = probes;
            counter.unless_given_way(counter.count(&figures, counts, budget))
        })
    };
    let (blank, counts) = (counts.clone(), RefCell::new(counts));
    let stop = by_levels_or_bitmap(
        &Scheduler::new(puzzle, budget).with_plan(plan),
        &|plan| plan.work_with_census(&group),
        &|bitmap_work| by_levels(bitmap_work, &mut counts.borrow_mut()),
        &|plan| count_by_bitmap(plan, &figures, &group, probes, &mut counts.borrow_mut(), budget),
    );
    let mut counts = Counts { stop: stop.err(), ..counts.into_inner() };
    if let (Some(Stop::MemoryLimit { .. }), Some(_), Some(_)) =
        (counts.stop, counts.kernel, budget.work_dir())
    {
        // The bitmap fitted, but not the counts beside it.
        counts = blank;
        counts.stop = by_levels(None, &mut counts).err();
    }
    if let (Some(Stop::MemoryLimit { .. }), None) = (counts.stop, counts.kernel) {
        counts.bitmap_memory = bitmap_bytes;
    }
    counts
}

/// A mid-game is often lost, and there are far quicker ways to show that than to list its positions.
fn is_soon_refuted(puzzle: &PlainPuzzle, budget: &Budget) -> bool {
    /// About a second's worth.
    const MOST_WORK: u64 = 1 << 22;
    let briefly = &budget.quietly().in_memory().for_work(MOST_WORK);
    puzzle.is_midgame()
        && !budget.is_tiny()
        && matches!(decide(puzzle, Evidence::Whichever, briefly), Outcome::Impossible(_))
}

/// Whether a count takes the puzzle part by part.
pub(crate) fn is_in_parts(puzzle: &PlainPuzzle) -> bool {
    split(puzzle).is_some()
}

/// The finishes are the solutions of another puzzle: the same start, to one peg anywhere.
fn count_with_finishes_apart(puzzle: &Puzzle, figures: &[Figure], budget: &Budget) -> Counts {
    let others = Vec::from_iter(figures.iter().copied().filter(|&each| each != Figure::Finishes));
    let counts = count_within(puzzle, &others, &[], budget);
    if counts.stop.is_some() {
        return counts;
    }
    let anywhere = puzzle.clone().with_goal(Goal::Any).expect("that goal suits any board");
    let Counts { finishes, stop, bitmap_memory, forecast, kernel, .. } =
        count_within(&anywhere, &[Figure::Finishes], &[], budget);
    Counts { finishes, stop, bitmap_memory, forecast, kernel: counts.kernel.or(kernel), ..counts }
}

/// The levels are told the work of the bitmap, if there is one, and give `None` if it is less.
fn by_levels_or_bitmap<T>(
    scheduler: &Scheduler,
    work_of: &dyn Fn(&Plan) -> u64,
    by_levels: &dyn Fn(Option<u64>) -> Result<Option<T>, Stop>,
    by_bitmap: &dyn Fn(Plan) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let (plan, mut answer) = (scheduler.plan(), None);
    scheduler.run(&COUNT, &mut answer, &|name| {
        engine(move |answer: &mut Option<T>, Allowance { earned, .. }| {
            *answer = match (name, plan) {
                (Name::Levels, _) => by_levels(plan.map(|_| earned))?,
                (_, Some(plan)) if earned < work_of(plan) => return Ok(Turn::Needs(work_of(plan))),
                _ => plan.cloned().map(by_bitmap).transpose()?,
            };
            Ok(Turn::Finished)
        })
    })?;
    Ok(answer.expect("it is settled"))
}
