//! Verdicts on many positions of one puzzle.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};

use super::slices::Slices;
use crate::bitmap::{Bitmap, Plan};
use crate::board::symmetry::Group;
use crate::board::{Jump, Position, Puzzle};
use crate::limits::{Budget, Stop};
use crate::proof::pagoda::Pagoda;
use crate::proof::refutation::Refutation;
use crate::questions::portfolio::{ExactEngine, Question, Turn, share_time};
use crate::questions::solve::{Evidence, Outcome, decide};
use crate::search::beam::{Gathering, Purpose};
use crate::search::saturation::Saturation;

/// How many positions to search before filling a bitmap instead. A position that outlasts the first
/// searches is usually lost, and then far dearer still, so a small bitmap hardly waits. A large one
/// waits about as long as it would take, out of cache: the searches mostly finish well before.
fn patience(plan: &Plan) -> u64 {
    if plan.is_brief() { plan.work() / 64 } else { plan.work() * 4 }
}

/// Passes on what has just been learned.
type Tell<'a, 'b> = &'b dyn Fn(&Oracle<'a>) -> Result<(), Stop>;

/// Says whether the goal can be reached from positions of one puzzle, and shares its work between
/// them: a solution speaks for every position on it, a position for its mirror images, and one
/// bitmap filled back from the goal for them all.
pub(super) struct Oracle<'a> {
    pub puzzle: &'a Puzzle,
    pub budget: &'a Budget,
    group: Group,
    known: HashMap<Position, bool>,
    bitmap: Option<Bitmap>,
    /// Made once a verdict has proved costly, and taken out to be filled.
    plan: OnceCell<Option<Plan>>,
    /// The positions whose verdicts are wanted now.
    asked: Vec<Position>,
}

impl Question for Oracle<'_> {
    fn is_settled(&self) -> bool {
        self.asked.iter().all(|&position| self.verdict(position).is_some())
    }
}

impl<'a> Oracle<'a> {
    pub fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Self {
        Self {
            puzzle,
            budget,
            group: Group::of_puzzle(puzzle),
            known: HashMap::new(),
            bitmap: None,
            plan: OnceCell::new(),
            asked: Vec::new(),
        }
    }

    pub fn verdict(&self, position: Position) -> Option<bool> {
        match &self.bitmap {
            Some(bitmap) => Some(bitmap.contains_bits::<16>(position.bits())),
            None => self.known.get(&self.group.canonical(position)).copied(),
        }
    }

    pub fn wins(&mut self, position: Position) -> Result<bool, Stop> {
        self.settle(&[position], &mut |_| Ok(()))?;
        Ok(self.verdict(position) == Some(true))
    }

    /// The searches of each position begin afresh in each round, so the engines that can keep their
    /// work, or share it between positions, take turns with them here.
    pub fn settle(
        &mut self,
        positions: &[Position],
        after_each: &mut dyn FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.asked = positions.to_vec();
        let after_each = &RefCell::new(after_each);
        let tell = &|oracle: &Self| after_each.borrow_mut()(oracle);
        let mut slices = Slices::new();
        let searches = &mut |oracle: &mut Self| {
            let Self { puzzle, budget, .. } = *oracle;
            let mut open = Vec::from_iter(oracle.open());
            let mut classes = HashSet::new();
            open.retain(|&position| classes.insert(oracle.group.canonical(position)));
            let search = |nth: usize, budget: &Budget| {
                decide(&puzzle.continued_from(open[nth]), Evidence::Whichever, budget)
            };
            slices.round(open.len(), oracle.bitmap_due(), budget, search, |nth, outcome| {
                let position = open[nth];
                match outcome {
                    Outcome::Solved(jumps) => oracle.learn(position, &jumps),
                    Outcome::Impossible(_) => {
                        _ = oracle.known.insert(oracle.group.canonical(position), false)
                    }
                    Outcome::Undecided { reason: Stop::TimeLimit, .. } => {}
                    Outcome::Undecided { reason, .. } => return Err(reason),
                }
                tell(oracle)
            })
        };
        let engines = vec![Box::new(Self::try_bitmap), self.gathering(tell), self.saturation(tell)];
        share_time(self, searches, engines)?;
        tell(self)
    }

    fn open(&self) -> impl Iterator<Item = Position> {
        self.asked.iter().copied().filter(|&position| self.verdict(position).is_none())
    }

    /// Most jumps of a game that can be won win too, and these beams are the likeliest to show it.
    fn gathering<'b>(&self, tell: Tell<'a, 'b>) -> ExactEngine<'b, Self> {
        let Self { puzzle, budget, .. } = *self;
        let mut gathering = Gathering::new(puzzle.board());
        let (mut beams, mut fruitful) = (HashMap::<Position, usize>::new(), 0);
        Box::new(move |oracle, searched| {
            if !(Pagoda::cost(puzzle.board())..u64::MAX).contains(&searched) {
                return Ok(Turn::Waited);
            }
            // On a board small enough for a bitmap, the passes seldom miss a solution.
            let share = searched / if oracle.bitmap_due() == u64::MAX { 2 } else { 8 };
            // While they keep finding solutions, they keep their turn.
            let is_due = gathering.is_due(share + 2 * fruitful) && !oracle.is_bitmap_due();
            let least_tried = oracle.open().min_by_key(|position| beams.get(position));
            let Some(position) = least_tried.filter(|_| is_due) else {
                return Ok(Turn::Waited);
            };
            let rest = &puzzle.continued_from(position);
            let purpose = Purpose::Goal(rest, &Refutation::by_class(rest).open);
            let line = gathering.next_line(
                position,
                purpose,
                beams.entry(position).or_default(),
                budget,
            )?;
            if rest.is_goal(position.after_all(&line)) {
                fruitful = gathering.work;
                oracle.learn(position, &line);
                tell(oracle)?;
            }
            Ok(Turn::Stepped)
        })
    }

    /// Once one position has a diagram, those of its sisters cost little more.
    fn saturation<'b>(&self, tell: Tell<'a, 'b>) -> ExactEngine<'b, Self> {
        let puzzle = self.puzzle;
        let mut saturation = Saturation::new(puzzle.board(), self.budget);
        Box::new(move |oracle, searched| {
            let is_due = searched >= Pagoda::cost(puzzle.board()) && !oracle.is_bitmap_due();
            let Some(position) = oracle.open().next().filter(|_| is_due) else {
                return Ok(Turn::Waited);
            };
            let Some(reachable) = saturation.reachable(position, searched / 16)? else {
                return Ok(Turn::Waited);
            };
            let wins = reachable.meeting(&puzzle.finishes()).is_some();
            oracle.known.insert(oracle.group.canonical(position), wins);
            tell(oracle).map(|()| Turn::Stepped)
        })
    }

    /// How many positions the whole hint may visit before the bitmap is filled. That bounds its time.
    fn bitmap_due(&self) -> u64 {
        let plan = self.plan.get().and_then(Option::as_ref);
        plan.map_or(u64::MAX, patience)
    }

    fn is_bitmap_due(&self) -> bool {
        self.budget.positions() >= self.bitmap_due()
    }

    fn try_bitmap(&mut self, searched: u64) -> Result<Turn, Stop> {
        if searched == 0 {
            return Ok(Turn::Waited);
        }
        self.plan.get_or_init(|| Plan::backwards(self.puzzle));
        let is_due = self.is_bitmap_due() || searched == u64::MAX;
        let Some(plan) = self.plan.get_mut().and_then(|plan| plan.take_if(|_| is_due)) else {
            return Ok(Turn::Waited);
        };
        self.bitmap = Some(plan.winnable(self.budget)?);
        Ok(Turn::Finished)
    }

    /// Every position of a solution wins.
    fn learn(&mut self, mut position: Position, solution: &[Jump]) {
        self.known.insert(self.group.canonical(position), true);
        for &jump in solution {
            position = position.after(jump);
            self.known.insert(self.group.canonical(position), true);
        }
    }
}
