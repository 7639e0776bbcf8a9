//! Counting on a crowded board, with one bit for each position.

use super::{Counts, Figure, Games, Odds};
use crate::bitmap::{Bitmap, Marking, PathEnd, Plan};
use crate::board::symmetry::{Group, Symmetry};
use crate::levels::Chance;
use crate::limits::{Budget, Stop};

/// Fills in these figures, each as soon as it is finished, with classes under `group`.
pub(crate) fn count_by_bitmap(
    plan: Plan,
    figures: &[Figure],
    group: &Group,
    probes: &[Symmetry],
    counts: &mut Counts,
    budget: &Budget,
) -> Result<(), Stop> {
    let wants = |figure| figures.contains(&figure);
    let mut bitmap = Bitmap::new(plan, budget)?;
    counts.kernel = Some(bitmap.kernel());
    let mut holds_reachable = false;
    if wants(Figure::Reachable) {
        bitmap.fill(Marking::Reachable, budget)?;
        counts.reachable = Some(bitmap.census(group, probes, budget)?);
        holds_reachable = true;
    }
    if figures.iter().any(Figure::needs_solutions) {
        bitmap.keep_winning(std::mem::take(&mut holds_reachable), budget)?;
    }
    if wants(Figure::Winning) {
        counts.winning = Some(bitmap.census(group, probes, budget)?);
    }
    if wants(Figure::Solutions) || wants(Figure::Finishes) {
        let by_hole = bitmap.solutions(budget)?;
        counts.solutions = wants(Figure::Solutions).then(|| by_hole.iter().sum());
        if wants(Figure::Finishes) {
            counts.record_finishes(&by_hole, group);
        }
    }
    // These come last, though that may take a second pass: they are the likeliest not to fit.
    if (wants(Figure::Odds) || wants(Figure::Games)) && !holds_reachable {
        bitmap.fill(Marking::Reachable, budget)?;
    }
    if wants(Figure::Odds) {
        let mut ends = bitmap.paths::<Chance>(PathEnd::Both, budget)?;
        if bitmap.can_pass_goal {
            ends.at_goal = bitmap.paths(PathEnd::Goal, budget)?.at_goal;
        }
        let mut odds = Odds::default();
        ends.at_goal.iter().for_each(|chance| odds.goal += chance.0);
        (0..).zip(ends.stuck).for_each(|(pegs, chance)| odds.add_ending(pegs, chance.0));
        counts.odds = Some(odds);
    }
    if wants(Figure::Games) {
        let mut games = Games { endings: Vec::new(), is_complete: true };
        for (pegs, ended) in (0..).zip(bitmap.paths(PathEnd::NoJumpLeft, budget)?.stuck) {
            games.record(pegs, ended);
        }
        counts.games = Some(games);
    }
    Ok(())
}
