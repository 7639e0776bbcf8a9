//! Exact counts of a puzzle's positions, solutions and games, and its winning set.
//!
//! There are two engines. Each job begins on [`levels`], whose work follows the positions reached,
//! and moves to a [`bitmap`], whose work follows the board, once the levels show that to be quicker.

mod bitmap;
mod figures;
mod levels;
#[cfg(test)]
pub(crate) mod tests;
mod winning;

pub(crate) use bitmap::count_by_bitmap;
pub use figures::{Counts, Ending, Figure, Games};
pub use winning::WinningSet;

use crate::bitmap::Plan;
use crate::board::Puzzle;
use crate::board::bits::with_width;
use crate::board::symmetry::Group;
use crate::levels::Count;
use crate::limits::{Budget, Limits, Stop};
use crate::proof::refutation::Refutation;
use levels::LevelCounter;

/// Counts these figures exactly. At a limit, the result holds the levels that were finished, and
/// [`Counts::stop`] says why there are no more.
///
/// ```
/// use pegsol::{Count, Figure, Limits, Puzzle};
///
/// let counts = pegsol::count(&Puzzle::built_in("triangle-15")?, Figure::ALL, &Limits::new());
/// assert_eq!(counts.solutions, Some(Count::from(29_760)));
/// assert_eq!(counts.games.and_then(|games| games.total()), Some(Count::from(568_630)));
/// assert_eq!(counts.reachable.and_then(|census| census.positions()), Some(3_016));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count(puzzle: &Puzzle, figures: &[Figure], limits: &Limits) -> Counts {
    let budget = Budget::start(limits);
    let group = Group::of_puzzle(puzzle);
    let mut counts = Counts::blank(group.order(), figures);
    let mut figures = figures.to_vec();
    let ignores_goal = |figure: &Figure| matches!(figure, Figure::Reachable | Figure::Games);
    if Refutation::by_class(puzzle).is_complete() {
        counts.solutions = figures.contains(&Figure::Solutions).then_some(Count::ZERO);
        counts.winning.iter_mut().for_each(|census| census.is_complete = true);
        figures.retain(ignores_goal);
    }
    if figures.is_empty() {
        return counts;
    }
    let plan = match figures.iter().all(ignores_goal) {
        true => Plan::forwards(puzzle),
        false => Plan::both_ways(puzzle, &group),
    };
    let bitmap_bytes = plan.as_ref().map(Plan::bytes);
    let plan = plan.filter(|plan| budget.has_room_for(plan.bytes()));
    let bitmap_work = plan.as_ref().map(|plan| plan.work_with_census(&group));
    let listed = with_width!(puzzle.board(), N => {
        LevelCounter::<N>::new(puzzle, &group, bitmap_work, &budget).count(&figures, &mut counts)
    });
    counts.stop = match (listed, plan) {
        (Err(Stop::MemoryLimit { .. }), Some(plan)) => {
            count_by_bitmap(plan, &figures, &group, &mut counts, &budget).err()
        }
        (listed, _) => listed.err(),
    };
    if let (Some(Stop::MemoryLimit { .. }), None) = (counts.stop, counts.kernel) {
        counts.sweep_memory = bitmap_bytes;
    }
    counts
}
