//! The fewest pegs that can be left.

use std::cell::RefCell;

use super::reductions::lower_bound;
use super::{Incumbent, played_out};
use crate::bitmap::Plan;
use crate::board::bits::with_width;
use crate::board::symmetry::Group;
use crate::board::{Goal, PlainPuzzle, Position, Puzzle};
use crate::levels::{Expansion, Frontier};
use crate::limits::{Budget, Stop};
use crate::packed::PackedBoard;
use crate::proof::jump_counts::Finishes;
use crate::proof::pagoda::Pagoda;
use crate::schedule::table::{FEWEST_PEGS, Name};
use crate::schedule::{Hired, Question, Scheduler, Turn, engine};
use crate::search::problem::SearchProblem;
use crate::search::widening::Widening;
use crate::solvers::Outcome;
use crate::solvers::solve::{Evidence, decide};

pub(super) fn improve(incumbent: &mut Incumbent) -> Result<(), Stop> {
    let puzzle = &incumbent.puzzle.towards([Goal::Any]);
    incumbent.prove(lower_bound(puzzle, puzzle.start().peg_count().min(incumbent.bound.max(1))));
    if incumbent.is_settled() {
        Ok(())
    } else {
        with_width!(puzzle.board(), N => close_gap::<N>(puzzle, incumbent))
    }
}

/// Passes aim for the bound while the exact engines raise it.
fn close_gap<const N: usize>(puzzle: &PlainPuzzle, incumbent: &mut Incumbent) -> Result<(), Stop> {
    let budget = incumbent.budget;
    let packed = &PackedBoard::<N>::new(puzzle.board(), Group::of_puzzle(puzzle));
    let (scheduler, target) = (&Scheduler::new(puzzle, budget), &RefCell::new((1, puzzle.clone())));
    scheduler.run(&FEWEST_PEGS, incumbent, &|name| match name {
        Name::Passes => passes(puzzle, packed),
        Name::Tries => tries(target, scheduler),
        Name::Listing => listing(target, puzzle, budget),
        Name::Levels => levels(puzzle.start(), Expansion::forwards(packed, budget)),
        shared => scheduler.hire(shared),
    })
}

fn passes<'a, 'b, const N: usize>(
    puzzle: &'a PlainPuzzle,
    packed: &'a PackedBoard<N>,
) -> Hired<'a, Incumbent<'b>> {
    let mut widening = Widening::default();
    engine(move |incumbent: &mut Incumbent, _| {
        let problem = SearchProblem::down_to(puzzle, incumbent.bound);
        let verdict = widening.next_round(packed, &[problem], incumbent.budget);
        incumbent.offer(played_out(puzzle, widening.longest.clone()));
        if let Some(Outcome::Impossible(_)) = verdict? {
            // That pass saw every position, so its longest line is the longest of all.
            incumbent.prove(incumbent.best());
        }
        Ok(Turn::Worked(widening.positions * packed.slowness()))
    })
}

/// Looks for the depth at which the game must end.
fn levels<'a, 'b, const N: usize>(
    start: Position,
    expansion: Expansion<'a, N>,
) -> Hired<'a, Incumbent<'b>> {
    let mut frontier = Frontier::new(&[start], (), &expansion)?;
    engine(move |incumbent: &mut Incumbent, allowance| {
        let positions = allowance.earned / expansion.packed.slowness();
        if frontier.level.is_empty() {
            incumbent.prove(frontier.level.pegs + 1);
            Ok(Turn::Finished)
        } else if frontier.is_due(frontier.level.pegs, positions, incumbent.budget) {
            frontier.advance(&expansion).map(|()| Turn::Worked(frontier.sizes.iter().sum()))
        } else {
            Ok(Turn::Waits)
        }
    })
}

/// A number of pegs, and a puzzle whose goal is every way to leave that many. That is an ordinary
/// puzzle, with a backward search and pagodas of its own.
type Target = RefCell<(usize, PlainPuzzle)>;

/// Makes the bound a target, if the finishes that pagodas allow are few enough to list.
fn listing<'a, 'b>(
    target: &'a Target,
    puzzle: &'a PlainPuzzle,
    budget: &'a Budget,
) -> Hired<'a, Incumbent<'b>> {
    /// A short list is the quickest way to the answer, so listing gets 16 times its share until it
    /// has done this much work: enough for three pegs on a board of 40 holes.
    const WORK_OF_SHORT_LIST: u64 = 1 << 20;
    /// On a larger board it then gets half of that, for the work of so many linear programs.
    const PROGRAMS_OF_LONG_LIST: u64 = 256;
    let long = PROGRAMS_OF_LONG_LIST * Pagoda::cost(puzzle.board());
    let mut finishes = Finishes::new(puzzle.board(), puzzle.start(), budget)?;
    engine(move |incumbent: &mut Incumbent, allowance| {
        let bound = incumbent.bound;
        let earned = allowance.earned;
        let work = earned + (16 * earned).min(WORK_OF_SHORT_LIST).max((8 * earned).min(long));
        if target.borrow().0 == bound || !finishes.list(bound, Puzzle::MAX_GOALS, work, budget)? {
            return Ok(Turn::Waits);
        }
        if finishes.found.is_empty() {
            incumbent.raise_bound();
        } else {
            let goals = finishes.found.iter().map(|&pegs| Goal::exactly(pegs));
            target.replace((bound, puzzle.towards(goals)));
        }
        Ok(Turn::Worked(finishes.work()))
    })
}

/// Solves for the target. Each try begins afresh: briefly, then at length, and after that with four
/// times the work whenever as much as the last has been earned.
fn tries<'a, 'b>(target: &'a Target, scheduler: &'a Scheduler) -> Hired<'a, Incumbent<'b>> {
    /// A few times what it costs to plan a bitmap.
    const WORK_OF_FIRST_TRY: u64 = 1 << 14;
    /// A few seconds' worth. Unless a bitmap is quicker, little else can end the job.
    const WORK_OF_SECOND_TRY: u64 = 1 << 24;
    let (mut tried, mut made, mut work) = (0, 0, 0);
    engine(move |incumbent: &mut Incumbent, allowance| {
        let (pegs, puzzle) = &*target.borrow();
        if std::mem::replace(&mut tried, *pegs) != *pegs {
            made = 0;
        }
        let brief_plan = || scheduler.plan().filter(|plan| plan.is_brief());
        work = match made {
            _ if *pegs != incumbent.bound => return Ok(Turn::Waits),
            0 => WORK_OF_FIRST_TRY,
            1 => brief_plan().map_or(WORK_OF_SECOND_TRY, Plan::work),
            _ if allowance.earned < work => return Ok(Turn::Waits),
            _ => work.saturating_mul(4),
        };
        made += 1;
        let budget = &incumbent.budget.for_work(work);
        match decide(puzzle, Evidence::Whichever, budget) {
            Outcome::Solved(line) => incumbent.offer(line),
            Outcome::Impossible(_) => incumbent.raise_bound(),
            Outcome::Undecided { reason, best } => {
                incumbent.offer(played_out(puzzle, best));
                if reason == Stop::TimeLimit { incumbent.budget.check() } else { Err(reason) }?;
            }
        }
        Ok(Turn::Worked(allowance.spent + budget.work()))
    })
}
