//! Which jumps still win, or else why the game is lost and which jump lost it.

mod instead;
mod keeper;
mod knowledge;
mod oracle;
mod pegs_left;
mod searches;
#[cfg(test)]
mod tests;
mod why;

use std::ops::ControlFlow;

pub use knowledge::Knowledge;
pub use pegs_left::PegsLeft;
pub use why::Why;

use super::optimum::fewest_pegs_from;
use super::{Outcome, Suggestion};
use crate::board::{BoardError, Goal, Jump, Puzzle};
use crate::limits::{Budget, Limits, Stage, Stop, Tallied};
use crate::schedule::Scheduler;
use keeper::Keeper;
use knowledge::Learned;
use oracle::Oracle;

/// The result of [`hint`]. Whatever a limit left unknown is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Each legal jump, and whether the goal can be reached after it.
    pub jumps: Vec<(Jump, Option<bool>)>,
    /// Whether the goal can still be reached.
    pub winnable: Option<bool>,
    /// In a lost game, the simplest reason found that this position is lost.
    pub why: Option<Why>,
    /// In a lost game, which of the jumps played lost it, from 0. Also `None` if the puzzle was
    /// impossible from its start.
    pub lost_by: Option<usize>,
    /// Each jump that was legal where the game was lost, and whether the goal could be reached after
    /// it. They get only so much work, so on a large board some may stay unknown.
    pub instead: Vec<(Jump, Option<bool>)>,
    /// If the puzzle was impossible from its start, the starts and finishes that would work.
    pub suggestions: Vec<Suggestion>,
    /// Whether the game is lost, and the three fields above are final.
    pub is_traced: bool,
    /// In a lost game, the fewest pegs that can still be left.
    pub fewest_pegs: Option<usize>,
    /// In a lost game, the line from here that leaves the fewest pegs, or the best found by a limit.
    pub best_line: Vec<Jump>,
    /// In a lost game, the fewest pegs that each of the [`jumps`](Self::jumps) leaves, in their
    /// order. It is empty while [`fewest_pegs`](Self::fewest_pegs) is unknown.
    pub pegs_left: Vec<PegsLeft>,
    /// The limit that left something unknown.
    pub stop: Option<Stop>,
}

impl Hint {
    /// Finds the best line of a lost game, given that none leaves fewer pegs than `bound`.
    pub(super) fn find_fewest_pegs(
        &mut self,
        rest: &Puzzle,
        bound: usize,
        budget: &Budget,
    ) -> Result<usize, Stop> {
        let fewest = fewest_pegs_from(rest, bound, budget);
        if let Outcome::Solved(line) = fewest.outcome {
            self.best_line = line;
        }
        fewest.stop.map_or(Ok(()), Err)?;
        Ok(*self.fewest_pegs.insert(fewest.bound))
    }
}

/// Judges the position after some jumps, and each jump that can follow. It fails only if one of
/// those played is illegal. With some `knowledge`, it uses that and adds to it.
///
/// `on_news` sees the hint so far whenever more of it is known. If that breaks, the job ends there,
/// as it does when it is interrupted. The last news is [`Hint::fewest_pegs`]. A break then only saves
/// the time of [`Hint::pegs_left`].
///
/// ```
/// use std::ops::ControlFlow;
/// use pegsol::{Limits, Puzzle};
///
/// let puzzle = Puzzle::built_in("triangle-15")?;
/// let hint = pegsol::solvers::hint(&puzzle, &[], None, &Limits::new(), |_| ControlFlow::Continue(()))?;
/// assert_eq!(hint.winnable, Some(true));
/// assert!(hint.jumps.iter().all(|&(_, wins)| wins == Some(true)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(
    puzzle: &Puzzle,
    played: &[Jump],
    knowledge: Option<&Knowledge>,
    limits: &Limits,
    mut on_news: impl FnMut(&Hint) -> ControlFlow<()>,
) -> Result<Hint, BoardError> {
    let jumps = puzzle.legal_jumps(puzzle.remainder(played)?.state()).into_iter();
    let mut hint = Hint { jumps: jumps.map(|jump| (jump, None)).collect(), ..Hint::default() };
    let tell = &mut |hint: &Hint| on_news(hint).continue_value().ok_or(Stop::Interrupted);
    let Some(puzzle) = &puzzle.plain() else {
        let budget = &Budget::start(limits);
        let _phase = budget.begin(Stage::Searching);
        hint.stop = super::kinds::analyse(puzzle, played, &mut hint, budget, tell).err();
        return Ok(hint);
    };
    let learned =
        knowledge.map_or_else(|| Learned::new(puzzle).into(), |all| all.of(puzzle, limits));
    let budget =
        &Budget::start(&knowledge.map_or_else(|| limits.clone(), |all| all.beside(limits)));
    let _phase = budget.begin(Stage::Searching);
    let (scheduler, before) = (&Scheduler::new(puzzle, budget), learned.bytes());
    let mut keeper = knowledge.map(|_| Keeper::new(&learned, scheduler));
    hint.stop = analyse(scheduler, &learned, keeper.as_mut(), played, &mut hint, tell).err();
    if let Some(keeper) = keeper.as_mut().filter(|_| hint.stop.is_none()) {
        // The hint is whole, so a limit here only leaves the work to a later one.
        let _ = keeper.prepare();
    }
    if let Some(knowledge) = knowledge.filter(|_| learned.bytes() > before) {
        knowledge.trim(budget.memory_limit());
    }
    Ok(hint)
}

fn analyse(
    scheduler: &Scheduler,
    learned: &Learned,
    mut keeper: Option<&mut Keeper>,
    played: &[Jump],
    hint: &mut Hint,
    tell: &mut dyn FnMut(&Hint) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let Scheduler { puzzle, budget, .. } = *scheduler;
    let mut oracle = Oracle::new(scheduler, learned);
    let mut judged = judge(&mut oracle, scheduler, played, hint, tell);
    if judged.is_ok() && hint.winnable == Some(false) {
        judged = trace(&mut oracle, scheduler, learned, played, hint, tell);
    }
    // Unless it is kept for later hints, the bitmap is freed here: the next search needs the memory.
    if let (Some(bitmap), Some(keeper)) = (oracle.bitmap.take(), &mut keeper) {
        keeper.keep_winnable(bitmap);
    }
    if judged.map(|()| hint.winnable)? == Some(true) {
        return Ok(());
    }

    let rest = puzzle.continued_from(puzzle.start().after_all(played));
    if let Some((line, pegs_left)) = keeper.and_then(|keeper| keeper.reduce(rest.start())) {
        hint.fewest_pegs = Some(rest.start().peg_count() - line.len());
        hint.best_line = line;
        if tell(hint).is_ok() {
            hint.pegs_left = pegs_left;
        }
        return Ok(());
    }
    // If one peg anywhere would have won, that is ruled out already.
    let least = if puzzle.goals().contains(&Goal::Any) { 2 } else { 1 };
    hint.find_fewest_pegs(&rest, least.min(rest.start().peg_count()), budget)?;
    if tell(hint).is_err() {
        return Ok(());
    }
    let ran;
    (hint.pegs_left, ran) = pegs_left::after_each_jump(&rest, &hint.best_line, budget);
    ran
}

/// Finds whether the game can be won, and by which jumps.
fn judge(
    oracle: &mut Oracle,
    &Scheduler { puzzle, budget, .. }: &Scheduler,
    played: &[Jump],
    hint: &mut Hint,
    tell: &mut dyn FnMut(&Hint) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let position = puzzle.start().after_all(played);
    let children = Vec::from_iter(hint.jumps.iter().map(|&(jump, _)| position.after(jump)));
    let update = &mut |oracle: &Oracle| {
        let before = (hint.winnable, hint.jumps.clone());
        hint.winnable = oracle.verdict(position);
        for ((_, wins), &child) in hint.jumps.iter_mut().zip(&children) {
            *wins = hint.winnable.filter(|&wins| !wins).or_else(|| oracle.verdict(child));
        }
        if hint.winnable == Some(true) {
            let judged = hint.jumps.iter().filter(|(_, wins)| wins.is_some()).count();
            budget.tally(Tallied::Jumps, judged, children.len(), None);
        }
        if (hint.winnable, &hint.jumps) == (before.0, &before.1) { Ok(()) } else { tell(hint) }
    };
    oracle.settle(position, update)?;
    if oracle.verdict(position) == Some(true) {
        oracle.settle_jumps(position, update)
    } else {
        Ok(())
    }
}

/// Finds why a game is lost, which jump lost it, and what would have been better.
fn trace(
    oracle: &mut Oracle,
    scheduler: &Scheduler,
    learned: &Learned,
    played: &[Jump],
    hint: &mut Hint,
    tell: &mut dyn FnMut(&Hint) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let Scheduler { puzzle, budget, .. } = *scheduler;
    let after = |jumps: usize| puzzle.start().after_all(&played[..jumps]);
    let game = Vec::from_iter((0..=played.len()).map(after));
    hint.why = Some(Why::of(&puzzle.continued_from(game[played.len()]), budget)?);
    tell(hint)?;

    hint.lost_by = oracle.first_lost(&game)?.checked_sub(1);
    if let Some(before) = hint.lost_by.map(|index| game[index]) {
        hint.instead = instead::known(oracle, scheduler, before);
        tell(hint)?;
        let settled = instead::settle(oracle, scheduler, learned, before);
        hint.instead = instead::known(oracle, scheduler, before);
        settled?;
    } else {
        hint.suggestions = learned.suggestions(puzzle, budget)?;
    }
    hint.is_traced = true;
    tell(hint)
}
