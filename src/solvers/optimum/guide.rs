//! When the search for the fewest moves stops to find out which positions can win. Most cannot, so
//! its exact searches are far smaller afterwards.

use crate::bitmap::Plan;
use crate::board::PlainPuzzle;
use crate::limits::{Budget, FastPath, Stop, UNLIMITED};
use crate::search::fewest_moves::Winnable;
use crate::solvers::WinningSet;

/// With a work folder and no bitmap, the winning set is listed once an exact search has passed
/// so many positions. The beams have had about half a minute by then.
const SIZE_BEFORE_LONG_WORK: u64 = 1 << 24;
/// That takes minutes for 44 pegs, and about twice as long for each one more.
const MOST_PEGS_OF_LONG_WORK: usize = 48;

/// A mid-game's winning set is often small. The search first tries to list it after so much work,
/// which is some tenths of a second. Each try may take four times all the work before it.
const WORK_BEFORE_FIRST_TRY: u64 = 1 << 20;

pub(super) struct Guide {
    /// A bitmap, which is filled once as much work has been done.
    plan: Option<Plan>,
    next_try: u64,
    may_work_long: bool,
    pub took_long_work: bool,
}

impl Guide {
    pub fn new(puzzle: &PlainPuzzle, plan: Option<Plan>, budget: &Budget) -> Self {
        let pegs = puzzle.start().peg_count();
        // Other ranks would search without the list.
        let is_alone = budget.cluster().is_none();
        let has_folder = budget.work_dir().is_some();
        let is_brief = plan.as_ref().is_some_and(Plan::is_brief);
        let may_try = is_alone && !has_folder && !is_brief && puzzle.is_midgame();
        let first_try = if budget.is_tiny() { 1 } else { WORK_BEFORE_FIRST_TRY };
        Self {
            may_work_long: is_alone
                && has_folder
                && plan.is_none()
                && pegs <= MOST_PEGS_OF_LONG_WORK,
            took_long_work: false,
            next_try: if may_try { first_try } else { UNLIMITED },
            plan,
        }
    }

    /// The positions that can win, if it is time to find them. The exact search under way has
    /// this `size`. A list that does not fit is done without.
    pub fn if_due<const N: usize>(
        &mut self,
        puzzle: &PlainPuzzle,
        size: u64,
        budget: &Budget,
    ) -> Result<Option<Box<dyn Winnable<N>>>, Stop> {
        if let Some(plan) = self.plan.take_if(|plan| plan.work() <= budget.positions()) {
            return Ok(Some(Box::new(plan.winnable(budget)?)));
        }
        let listed = if budget.positions() >= self.next_try {
            self.next_try = 4 * budget.positions();
            WinningSet::within(puzzle, &budget.quietly().for_work(self.next_try))
        } else if self.may_work_long && (size >= SIZE_BEFORE_LONG_WORK || budget.is_tiny()) {
            let listed = WinningSet::within(puzzle, budget);
            (self.may_work_long, self.took_long_work) = (false, listed.is_ok());
            listed
        } else {
            return Ok(None);
        };
        match listed {
            Ok(winning) => {
                budget.trace(FastPath::ListedGuide);
                Ok(Some(Box::new(winning)))
            }
            Err(_) => budget.check().map(|()| None),
        }
    }
}
