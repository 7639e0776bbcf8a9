//! The longest move in any solution, and the longest last move.
//!
//! A move lies on a solution just when it begins and ends in the winning set, so one scan of that
//! set settles the matter. Until the set is found, stretches of the best line are reworked in the
//! same way, each as a small puzzle between two of its positions.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::trails::Trails;
use super::{Incumbent, Objective};
use crate::board::bits::{Bits, with_width};
use crate::board::{Hole, Jump, PlainPuzzle, Position};
use crate::limits::{Budget, Kernel, Stop, lock};
use crate::packed::GoalTest;
use crate::schedule::Question;
use crate::solvers::WinningSet;
use crate::solvers::idle::end_at_goal;

/// The work of the first round: enough for the winning set of any problem of the English board.
const FIRST_WORK: u64 = 1 << 23;
/// In jumps. A stretch this short takes about a millisecond on any board.
const FIRST_STRETCH: usize = 10;
/// A look into the winning set costs as much as many jumps, so a shorter move is followed blindly.
const MOST_BLIND_JUMPS: usize = 8;

pub(super) fn improve(incumbent: &mut Incumbent) -> Result<(), Stop> {
    let Incumbent { puzzle, objective, budget, .. } = *incumbent;
    incumbent.prove(Trails::<16>::of(puzzle.board()).longest());
    let (mut work, mut stretch, mut shortage) = (FIRST_WORK, FIRST_STRETCH, None);
    while !incumbent.is_settled() {
        if shortage.is_none() {
            let whole = |budget: &Budget| {
                let (line, scanned) = longer(puzzle, objective, incumbent.best(), budget)?;
                line.into_iter().for_each(|line| incumbent.offer(line));
                scanned
            };
            match budget.attempt(work, whole) {
                Ok(Some(())) => incumbent.prove(incumbent.best()),
                Ok(None) => {}
                Err(stop @ Stop::MemoryLimit { .. }) => shortage = Some(stop),
                Err(stop) => return Err(stop),
            }
        }
        let rework = |budget: &Budget| {
            while stretch < incumbent.line.len() && !incumbent.is_settled() {
                // A line that has changed has new stretches of this length.
                stretch += usize::from(!rework(incumbent, stretch, &budget.quietly().in_memory())?);
            }
            Ok(())
        };
        match (budget.attempt(work / 4, rework), shortage) {
            (Ok(Some(())) | Err(Stop::MemoryLimit { .. }), Some(stop)) => return Err(stop),
            (Ok(_) | Err(Stop::MemoryLimit { .. }), _) => work = work.saturating_mul(4),
            (Err(stop), _) => return Err(stop),
        }
    }
    Ok(())
}

/// Replaces each stretch of so many jumps by the best between its ends. The answer is whether the
/// line got better.
fn rework(incumbent: &mut Incumbent, stretch: usize, budget: &Budget) -> Result<bool, Stop> {
    let Incumbent { puzzle, objective, .. } = *incumbent;
    let before = incumbent.best();
    let places = if objective == Objective::LongestFinish { 1 } else { usize::MAX };
    for rest in (0..incumbent.line.len()).step_by(stretch / 3).take(places) {
        let line = &incumbent.line;
        let Some(first) = line.len().checked_sub(rest + stretch) else { break };
        let [from, to] =
            [first, first + stretch].map(|jumps| puzzle.start().after_all(&line[..jumps]));
        let part = if rest == 0 { puzzle.continued_from(from) } else { puzzle.between(from, to) };
        let (middle, scanned) = longer(&part, objective, incumbent.best(), budget)?;
        if let Some(middle) = middle {
            let mut line = [&line[..first], &middle, &line[first + stretch..]].concat();
            end_at_goal(puzzle, &mut line);
            incumbent.offer(line);
        }
        scanned?;
    }
    Ok(incumbent.best() > before)
}

/// The best solution that a scan found, and whether the scan came to its end.
type Scanned = (Option<Vec<Jump>>, Result<(), Stop>);

/// Looks for a solution with the longest sweep of all, if that has more than so many jumps.
fn longer(
    puzzle: &PlainPuzzle,
    objective: Objective,
    than: usize,
    budget: &Budget,
) -> Result<Scanned, Stop> {
    let (board, winning) = (puzzle.board(), &WinningSet::within(puzzle, budget)?);
    let (found, scanned) = with_width!(board, N in [1] => {
        let (scan, kernel) = (Scan::<N>::new(puzzle, objective, winning, than), Kernel::chosen());
        let scanned = winning.for_each_class(budget, &|words| kernel.autovectorise(#[inline(always)] || scan.sweep_from(words)));
        (lock(&scan.found).take(), scanned)
    });
    let line = found.map(|(from, sweep)| {
        let (mut line, mut position) = (Vec::new(), from);
        while position != puzzle.start() {
            let leads_here = |&jump: &Jump| {
                winning.contains(position.after(jump)) && !puzzle.is_goal(position.after(jump))
            };
            let jump = board.legal_jumps(board.full().without(position)).find(leads_here);
            position =
                position.after(*line.push_mut(jump.expect("play reaches a winning position")));
        }
        line.reverse();
        line.extend(&sweep);
        position = from.after_all(&sweep);
        while !puzzle.is_goal(position) {
            let jump = board.legal_jumps(position).find(|&it| winning.contains(position.after(it)));
            position = position.after(*line.push_mut(jump.expect("a winning position can be won")));
        }
        line
    });
    Ok((line, scanned))
}

struct Scan<'a, const N: usize> {
    /// For each hole, the jumps from it, each with its three holes and its two pegs.
    onward: Vec<Vec<(Jump, Bits<N>, Bits<N>)>>,
    trails: Trails<N>,
    /// The jumps of the longest trail.
    most_jumps: usize,
    goal: GoalTest<N>,
    /// The most pegs that the move may leave.
    most_left: usize,
    must_finish: bool,
    winning: &'a WinningSet,
    longest: AtomicUsize,
    found: Mutex<Option<(Position, Vec<Jump>)>>,
}

impl<'a, const N: usize> Scan<'a, N> {
    fn new(
        puzzle: &PlainPuzzle,
        objective: Objective,
        winning: &'a WinningSet,
        than: usize,
    ) -> Self {
        let (board, must_finish) = (puzzle.board(), objective == Objective::LongestFinish);
        let trails = Trails::of(board);
        let ready =
            |it: Jump| (it, Bits::from_iter(it.holes()), Bits::from_iter([it.from, it.over]));
        Self {
            onward: board.holes().map(|hole| board.jumps_from(hole).map(ready).collect()).collect(),
            goal: GoalTest::of(puzzle),
            most_jumps: trails.longest(),
            trails,
            most_left: if must_finish { puzzle.pegs_at_goal().1 } else { usize::MAX },
            must_finish,
            winning,
            longest: than.into(),
            found: Mutex::new(None),
        }
    }

    #[inline(always)]
    fn sweep_from(&self, words: &[u64]) {
        let pegs = Bits::from_words(words);
        let needed = pegs.len().saturating_sub(self.most_left).max(self.longest.load(Relaxed) + 1);
        if needed > self.most_jumps {
            return;
        }
        for from in self.trails.sources(pegs, needed).holes() {
            if !self.goal.is_met(pegs, pegs.len()) {
                self.jump_from(from, pegs, None);
            }
        }
    }

    fn jump_from(&self, from: Hole, pegs: Bits<N>, before: Option<&Trail>) {
        let length = before.map_or(0, |trail| trail.length) + 1;
        for &(jump, holes, needed) in &self.onward[from.index()] {
            if pegs & holes == needed {
                self.follow(pegs ^ holes, &Trail { jump, length, before });
            }
        }
    }

    /// Carries a move on in every way. `pegs` is where it has led.
    fn follow(&self, pegs: Bits<N>, trail: &Trail) {
        let is_record = trail.length > self.longest.load(Relaxed);
        if (is_record || trail.length > MOST_BLIND_JUMPS) && !self.winning.contains_bits(pegs) {
            return;
        }
        let is_solved = self.goal.is_met(pegs, pegs.len());
        if is_record && (is_solved || !self.must_finish) {
            self.record(pegs, trail);
        }
        if !is_solved {
            self.jump_from(trail.jump.to, pegs, Some(trail));
        }
    }

    #[cold]
    fn record(&self, pegs: Bits<N>, trail: &Trail) {
        let mut found = lock(&self.found);
        if self.longest.fetch_max(trail.length, Relaxed) < trail.length {
            let trails = std::iter::successors(Some(trail), |trail| trail.before);
            let mut sweep = Vec::from_iter(trails.map(|trail| trail.jump));
            sweep.reverse();
            *found = Some((Position::from_bits(pegs).after_all(&sweep), sweep));
        }
    }
}

/// A move, as its last jump and the move before that.
struct Trail<'a> {
    jump: Jump,
    length: usize,
    before: Option<&'a Trail<'a>>,
}
