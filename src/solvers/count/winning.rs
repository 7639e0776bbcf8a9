//! The winning positions of a puzzle, as a set to look positions up in.

use std::fmt;

use foldhash::fast::FixedState;
use hashbrown::HashSet;
use serde_json::Value;

use super::by_levels_or_bitmap;
use super::levels::LevelCounter;
use super::retrograde::WinningLevels;
use crate::bitmap::{Bitmap, Plan};
use crate::board::bits::{Bits, with_width};
use crate::board::symmetry::Group;
use crate::board::{PlainPuzzle, Position, Puzzle};
use crate::levels::{Count, Level, LongSearch};
use crate::limits::{Budget, Limits, Reservation, Stage, Stop};
use crate::packed::{Canonicaliser, Direction};
use crate::proof::refutation::Refutation;
use crate::schedule::Scheduler;
use crate::search::fewest_moves::Winnable;

/// Every position that is on some solution of a puzzle.
///
/// It holds its memory for as long as it lives. A look-up takes constant time.
///
/// ```
/// use pegsol::solvers::WinningSet;
/// use pegsol::{Limits, Puzzle};
///
/// let puzzle = Puzzle::built_in("triangle-15")?;
/// let winning = WinningSet::new(&puzzle, &Limits::new())?;
///
/// // Stay within the set, and the game is won.
/// let mut position = puzzle.start();
/// while !puzzle.is_goal(position) {
///     let mut next = puzzle.board().legal_jumps(position).map(|jump| position.after(jump));
///     position = next.find(|&after| winning.contains(after)).unwrap();
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct WinningSet {
    start: Position,
    store: Store,
}

/// The winning classes, level by level. The trait hides how many words they were built for.
trait Listed: Send + Sync {
    fn contains(&self, words: &[u64]) -> bool;
    fn for_each(&self, budget: &Budget, visit: Visit) -> Result<(), Stop>;
    fn size(&self) -> u64;
}

/// Sees the words of a position, on any thread.
type Visit<'a> = &'a (dyn Fn(&[u64]) + Sync);

enum Store {
    Empty,
    Listed(Box<dyn Listed>),
    Marked(Box<Bitmap>),
}

impl WinningSet {
    /// Finds the set, which is empty if the puzzle is impossible. A position says nothing of kinds
    /// of peg, so a puzzle that has them is refused.
    pub fn new(puzzle: &Puzzle, limits: &Limits) -> Result<Self, Stop> {
        let puzzle = &puzzle.plain().ok_or(Stop::HasKinds)?;
        Self::within(puzzle, &Budget::start(limits))
    }

    /// As [`new`](Self::new), as part of a larger job.
    pub(crate) fn within(puzzle: &PlainPuzzle, budget: &Budget) -> Result<Self, Stop> {
        let start = puzzle.start();
        if Refutation::by_class(puzzle).is_complete() {
            return Ok(Self { start, store: Store::Empty });
        }
        let _phase = budget.begin(Stage::BitmapBackwards);
        let group = Group::of_puzzle(puzzle);
        let plan = Plan::both_ways(puzzle, &group).filter(|plan| budget.has_room_for(plan.bytes()));
        let store = by_levels_or_bitmap(
            &Scheduler::new(puzzle, budget).with_plan(plan),
            &Plan::work,
            &|work| with_width!(puzzle.board(), N => list::<N>(puzzle, &group, work, budget)),
            &|plan| Ok(Store::Marked(Box::new(plan.winning(budget)?))),
        )?;
        Ok(Self { start, store })
    }

    /// Whether a position is on some solution.
    pub fn contains(&self, position: Position) -> bool {
        self.contains_bits::<16>(position.bits())
    }

    /// Whether the puzzle has no solution.
    pub fn is_empty(&self) -> bool {
        !self.contains(self.start)
    }

    /// As [`contains`](Self::contains), in an engine's width. Any image of a position will do.
    #[inline]
    pub(crate) fn contains_bits<const N: usize>(&self, pegs: Bits<N>) -> bool {
        match &self.store {
            Store::Empty => false,
            Store::Listed(levels) => levels.contains(&pegs.0),
            Store::Marked(bitmap) => bitmap.contains_bits(pegs),
        }
    }

    /// The number of solutions, if the set is a bitmap, which counts them without listing anything.
    pub(crate) fn solutions_by_bitmap(&self, budget: &Budget) -> Option<Result<Count, Stop>> {
        let Store::Marked(bitmap) = &self.store else { return None };
        Some(bitmap.solutions(budget).map(|by_hole| by_hole.iter().sum()))
    }

    /// How many positions [`for_each_class`](Self::for_each_class) visits.
    pub(crate) fn size(&self, budget: &Budget) -> Result<u64, Stop> {
        match &self.store {
            Store::Empty => Ok(0),
            Store::Listed(levels) => Ok(levels.size()),
            Store::Marked(bitmap) => bitmap.size(budget),
        }
    }

    /// Visits at least one position of each class.
    pub(crate) fn for_each_class(&self, budget: &Budget, visit: Visit) -> Result<(), Stop> {
        match &self.store {
            Store::Empty => Ok(()),
            Store::Listed(levels) => levels.for_each(budget, visit),
            Store::Marked(bitmap) => bitmap.for_each_class(budget, &|word| visit(&[word])),
        }
    }
}

impl<const N: usize> Winnable<N> for WinningSet {
    fn holds(&self, pegs: Bits<N>) -> bool {
        self.contains_bits(pegs)
    }
}

impl fmt::Debug for WinningSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WinningSet").field("start", &self.start).finish_non_exhaustive()
    }
}

fn list<const N: usize>(
    puzzle: &PlainPuzzle,
    group: &Group,
    bitmap_work: Option<u64>,
    budget: &Budget,
) -> Result<Option<Store>, Stop> {
    // The levels may be on disk, but the set is this rank's alone.
    let budget = &if budget.cluster().is_some() { budget.in_memory() } else { budget.clone() };
    let counter = LevelCounter::<N>::new(puzzle, group, bitmap_work);
    let mut search = LongSearch::begin(puzzle, group, "winning set".into(), budget);
    let (forms, holes) = (&counter.packed.forms, puzzle.board().full().bits::<N>());
    let mut by_pegs = Vec::from_iter((0..=holes.len()).map(|_| None));
    let mut images = forms.blank_images();
    let mut keep = |level: &Level<N>, views: &[Direction]| {
        for &view in views {
            // A hash table is at least 7/16 full, and has a control byte for each place.
            let memory =
                budget.reserve(level.len() * (size_of::<Bits<N>>() as u64 + 1) * 16 / 7)?;
            let mut classes =
                HashSet::with_capacity_and_hasher(level.len() as usize, FixedState::default());
            level.for_each(budget, |pegs, ()| {
                classes.insert(forms.canonical(view.orient(pegs, holes), &mut images));
            })?;
            by_pegs[view.pegs(level.pegs, holes.len())] = Some((classes, memory));
        }
        Ok(())
    };
    let name = search.name("");
    let found = search.step(Value::Null, |budget| {
        WinningLevels::find(&counter, &name, budget, &mut keep).map(drop)
    });
    if counter.unless_given_way(found)?.is_none() {
        return Ok(None);
    }
    Ok(Some(Store::Listed(Box::new(Classes { forms: counter.packed.forms, holes, by_pegs }))))
}

struct Classes<const N: usize> {
    forms: Canonicaliser<N>,
    holes: Bits<N>,
    /// The hash is fixed, so that every run visits them in the same order.
    by_pegs: Vec<Option<(HashSet<Bits<N>, FixedState>, Reservation)>>,
}

impl<const N: usize> Listed for Classes<N> {
    fn contains(&self, words: &[u64]) -> bool {
        let Self { forms, holes, by_pegs } = self;
        let pegs = Bits::from_words(words);
        let is_on_board = pegs & *holes == pegs && words.iter().skip(N).all(|&word| word == 0);
        let Some(Some((classes, _))) = by_pegs.get(pegs.len()) else { return false };
        // A grid's images fit on the stack.
        let canonical = match [Bits::EMPTY; 12].get_mut(..forms.order()) {
            Some(images) => forms.canonical(pegs, images),
            None => forms.canonical(pegs, &mut forms.blank_images()),
        };
        is_on_board && classes.contains(&canonical)
    }

    fn for_each(&self, budget: &Budget, visit: Visit) -> Result<(), Stop> {
        /// Positions between looks at the clock.
        const STRIDE: usize = 1024;
        let scanned = budget.try_map(self.by_pegs.iter(), |level| {
            for (nth, pegs) in level.iter().flat_map(|(classes, _)| classes).enumerate() {
                visit(&pegs.0);
                if nth % STRIDE == 0 {
                    budget.check()?;
                }
            }
            Ok(())
        });
        scanned.map(drop)
    }

    fn size(&self) -> u64 {
        self.by_pegs.iter().flatten().map(|(classes, _)| classes.len() as u64).sum()
    }
}
