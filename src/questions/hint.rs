//! Which jumps still win, and which one lost the game.

use std::collections::HashMap;
use std::time::Duration;

use super::optimum::{Objective, optimise_within};
use super::portfolio::{Question, Turn, share_time};
use super::solve::{Evidence, Outcome, decide};
use crate::bitmap::{Bitmap, Plan};
use crate::board::symmetry::Group;
use crate::board::{BoardError, Jump, Position, Puzzle};
use crate::limits::{Budget, Limits, Stop};

/// The result of [`hint`]. Whatever a limit left unknown is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Each legal jump, and whether the goal can be reached after it.
    pub jumps: Vec<(Jump, Option<bool>)>,
    /// Whether the goal can still be reached.
    pub winnable: Option<bool>,
    /// In a lost game, which of the jumps played lost it, from 0. Also `None` if the puzzle was
    /// impossible from its start.
    pub lost_by: Option<usize>,
    /// In a lost game, the fewest pegs that can still be left.
    pub fewest_pegs: Option<usize>,
    /// The limit that left something unknown.
    pub stop: Option<Stop>,
}

/// Judges the position after some jumps, and each jump that can follow. It fails only if one of
/// those played is illegal.
///
/// ```
/// use pegsol::{Limits, Puzzle};
///
/// let hint = pegsol::hint(&Puzzle::built_in("triangle-15")?, &[], &Limits::new())?;
/// assert_eq!(hint.winnable, Some(true));
/// assert!(hint.jumps.iter().all(|&(_, wins)| wins == Some(true)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(puzzle: &Puzzle, played: &[Jump], limits: &Limits) -> Result<Hint, BoardError> {
    let budget = Budget::start(limits);
    let position = puzzle.remainder(played)?.start();
    let mut oracle = Oracle::new(puzzle, &budget);
    let mut hint = Hint::default();
    hint.stop = analyse(&mut oracle, played, &mut hint).err();
    hint.winnable = oracle.verdict(position);
    let judge = |jump| {
        (jump, hint.winnable.filter(|&wins| !wins).or_else(|| oracle.verdict(position.after(jump))))
    };
    hint.jumps = puzzle.board().legal_jumps(position).map(judge).collect();
    Ok(hint)
}

fn analyse(oracle: &mut Oracle, played: &[Jump], hint: &mut Hint) -> Result<(), Stop> {
    let Oracle { puzzle, budget, .. } = *oracle;
    let after = |jumps: usize| puzzle.start().after_all(&played[..jumps]);
    let position = after(played.len());
    if oracle.wins(position)? {
        return oracle.settle(&Vec::from_iter(
            puzzle.board().legal_jumps(position).map(|jump| position.after(jump)),
        ));
    }

    // A lost game stays lost, so bisect for the first lost position.
    let (mut low, mut high) = (0, played.len());
    while low < high {
        let middle = low.midpoint(high);
        if oracle.wins(after(middle))? { low = middle + 1 } else { high = middle }
    }
    hint.lost_by = low.checked_sub(1);

    let fewest = optimise_within(&puzzle.continued_from(position), Objective::FewestPegs, budget);
    hint.fewest_pegs = fewest.stop.is_none().then_some(fewest.bound);
    fewest.stop.map_or(Ok(()), Err)
}

/// Says whether the goal can be reached from positions of one puzzle, and shares its work between
/// them: a solution speaks for every position on it, a position for its mirror images, and one
/// bitmap filled back from the goal for them all.
struct Oracle<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    group: Group,
    known: HashMap<Position, bool>,
    bitmap: Option<Bitmap>,
    /// The positions whose verdicts are wanted now.
    asked: Vec<Position>,
}

impl Question for Oracle<'_> {
    fn is_settled(&self) -> bool {
        self.asked.iter().all(|&position| self.verdict(position).is_some())
    }
}

impl<'a> Oracle<'a> {
    fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Self {
        Self {
            puzzle,
            budget,
            group: Group::of_puzzle(puzzle),
            known: HashMap::new(),
            bitmap: None,
            asked: Vec::new(),
        }
    }

    fn verdict(&self, position: Position) -> Option<bool> {
        match &self.bitmap {
            Some(bitmap) => Some(bitmap.contains_bits::<16>(position.bits())),
            None => self.known.get(&self.group.canonical(position)).copied(),
        }
    }

    fn wins(&mut self, position: Position) -> Result<bool, Stop> {
        self.settle(&[position])?;
        Ok(self.verdict(position) == Some(true))
    }

    /// Gives each position a short search, then ever longer ones, so that a hard one cannot starve
    /// the rest. Fills the bitmap instead once the searches have cost a small part of that.
    fn settle(&mut self, positions: &[Position]) -> Result<(), Stop> {
        /// A position that outlasts the first searches is usually lost, and then far dearer still.
        const BITMAP_AFTER: u64 = 64;
        self.asked = positions.to_vec();
        let mut slice = Duration::from_millis(1);
        let searches = &mut |oracle: &mut Self| {
            slice = slice.saturating_mul(2);
            positions.iter().try_for_each(|&position| oracle.search(position, slice))?;
            Ok(oracle.budget.positions().max(1))
        };
        let mut plan = None;
        let bitmap = move |oracle: &mut Self, searched: u64| {
            if searched == 0 {
                return Ok(Turn::Waited);
            }
            let plan = plan.get_or_insert_with(|| Plan::backwards(oracle.puzzle));
            let Some(plan) = plan.take_if(|plan| plan.work() / BITMAP_AFTER <= searched) else {
                return Ok(Turn::Waited);
            };
            oracle.bitmap = Some(plan.winnable(oracle.budget)?);
            Ok(Turn::Finished)
        };
        share_time(self, searches, vec![Box::new(bitmap)])
    }

    fn search(&mut self, mut position: Position, slice: Duration) -> Result<(), Stop> {
        if self.verdict(position).is_some() {
            return Ok(());
        }
        self.budget.check()?;
        match decide(
            &self.puzzle.continued_from(position),
            Evidence::Whichever,
            &self.budget.for_at_most(slice),
        ) {
            Outcome::Solved(jumps) => {
                self.known.insert(self.group.canonical(position), true);
                for jump in jumps {
                    position = position.after(jump);
                    self.known.insert(self.group.canonical(position), true);
                }
            }
            Outcome::Impossible(_) => _ = self.known.insert(self.group.canonical(position), false),
            Outcome::Undecided { reason: Stop::TimeLimit, .. } => {}
            Outcome::Undecided { reason, .. } => return Err(reason),
        }
        Ok(())
    }
}
