//! A hint, with kinds of peg.

use super::Oracle;
use crate::board::{Jump, Puzzle};
use crate::kinds::{Game, Play};
use crate::limits::{Budget, Stop, Tallied};
use crate::solvers::optimum::fewest_pegs_from;
use crate::solvers::solve::{Evidence, decide};
use crate::solvers::suggest::suggestions;
use crate::solvers::{Hint, Outcome, PegsLeft, Why};

/// The work for the fewest pegs after all the jumps of a lost game: about a second. The hint's
/// answer is known by then, and the proof for a poor jump may never come.
const WORK_FOR_PEGS_LEFT: u64 = 1 << 21;
/// The same, for the other jumps where the game was lost: about a fifth of a second.
const WORK_FOR_INSTEAD: u64 = 1 << 19;

pub(in crate::solvers) fn analyse(
    puzzle: &Puzzle,
    played: &[Jump],
    hint: &mut Hint,
    budget: &Budget,
    tell: &mut dyn FnMut(&Hint) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let after = |jumps: &[Jump]| puzzle.continued_at(puzzle.state().after_all(jumps));
    let rest = &after(played);
    if judge(rest, hint, budget, tell)? {
        return Ok(());
    }

    hint.why = Some(Why::of(rest, budget)?);
    tell(hint)?;

    // Whatever leads to a winnable position is winnable, so the game is lost from some jump on.
    let (mut won, mut lost, mut last_win) = (0, played.len(), None);
    while won < lost {
        let middle = (won + lost) / 2;
        match decide(&after(&played[..middle]), Evidence::Whichever, &budget.quietly()) {
            Outcome::Solved(line) => (won, last_win) = (middle + 1, line.first().copied()),
            Outcome::Impossible(_) => lost = middle,
            Outcome::Undecided { reason, .. } => return Err(reason),
        }
    }
    hint.lost_by = lost.checked_sub(1);
    if let Some(index) = hint.lost_by {
        let before = &after(&played[..index]);
        let jumps = before.legal_jumps(before.state()).into_iter();
        let known = |jump| match jump == played[index] {
            true => (jump, Some(false)),
            false => (jump, (Some(jump) == last_win).then_some(true)),
        };
        hint.instead = jumps.map(known).collect();
        tell(hint)?;
        let mut there = Hint { jumps: hint.instead.clone(), ..Hint::default() };
        let briefly = &budget.quietly().for_work(WORK_FOR_INSTEAD);
        let judged = judge(before, &mut there, briefly, &mut |_| Ok(()));
        for ((_, known), (_, found)) in hint.instead.iter_mut().zip(there.jumps) {
            *known = known.or(found);
        }
        judged.map(drop).or_else(|_| budget.check())?;
    } else {
        hint.suggestions = suggestions(puzzle, false, Some(budget));
        budget.check()?;
    }
    hint.is_traced = true;
    tell(hint)?;

    let fewest = hint.find_fewest_pegs(rest, 0, budget)?;
    if tell(hint).is_err() {
        return Ok(());
    }
    let work = WORK_FOR_PEGS_LEFT / hint.jumps.len().max(1) as u64;
    for &(jump, _) in &hint.jumps {
        let child = rest.continued_at(rest.state().after(jump));
        let found = fewest_pegs_from(&child, fewest, &budget.quietly().for_work(work));
        let Outcome::Solved(line) = found.outcome else { unreachable!("any line will do") };
        let is_best = hint.best_line.first() == Some(&jump);
        let best = if is_best { fewest } else { child.start().peg_count() - line.len() };
        hint.pegs_left.push(PegsLeft { best, bound: found.bound });
    }
    budget.check().or_else(|stop| if stop == Stop::Interrupted { Err(stop) } else { Ok(()) })
}

/// Finds whether the game can be won from its start, and then which jumps keep that.
fn judge(
    puzzle: &Puzzle,
    hint: &mut Hint,
    budget: &Budget,
    tell: &mut dyn FnMut(&Hint) -> Result<(), Stop>,
) -> Result<bool, Stop> {
    let game = &Game::of(puzzle);
    let (mut oracle, play) = (Oracle::new(game, budget), &mut Play::new(game));
    let is_winnable = oracle.is_winnable(play, budget)?;
    hint.winnable = Some(is_winnable);
    for (jump, wins) in &mut hint.jumps {
        let has_won = play.after(*jump, |play| oracle.search.has_won(play));
        *wins = (has_won || !is_winnable).then_some(has_won);
    }
    tell(hint)?;
    // By rounds, so that one hard jump holds up none of the others.
    for work in super::rounds() {
        let open = Vec::from_iter((0..hint.jumps.len()).filter(|&nth| hint.jumps[nth].1.is_none()));
        if open.is_empty() {
            break;
        }
        for nth in open {
            let judged = hint.jumps.iter().filter(|(_, wins)| wins.is_some()).count();
            budget.tally(Tallied::Jumps, judged, hint.jumps.len(), None);
            let (jump, wins) = &mut hint.jumps[nth];
            let settle =
                |budget: &Budget| play.after(*jump, |play| oracle.search.is_winnable(play, budget));
            *wins = budget.quietly().attempt(work, settle)?;
            if wins.is_some() {
                tell(hint)?;
            }
        }
        if hint.jumps.iter().any(|(_, wins)| wins.is_none()) {
            oracle.consult(work * hint.jumps.len() as u64, budget);
        }
    }
    Ok(is_winnable)
}
