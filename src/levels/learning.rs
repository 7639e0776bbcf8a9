//! Learns pagodas from the positions that a search has reached.
//!
//! Which pagodas prune well depends on the puzzle and on the stage of the game. So take a sample
//! of a level, ask the linear program why some of its positions are lost, and keep the reasons
//! that explain the most of the sample.

use super::{Expansion, Level};
use crate::board::symmetry::Group;
use crate::board::{Board, Finish, Position};
use crate::limits::{Budget, FastPath, Stop};
use crate::packed::PackedBoard;
use crate::proof::pagoda::Pagoda;
use crate::proof::pagoda_set::{LANES, PagodaSet};

/// More programs for one level add little.
const MOST_PROGRAMS: usize = 600;
/// The programs come in about this many batches. Those of a batch are solved side by side, and may
/// find the same pagoda. The threads have no say in this, so every rank learns the same.
const BATCHES: usize = 16;
/// A level that is worth this many programs is worth another set of pagodas, up to so many sets.
const PROGRAMS_EACH: usize = 100;
const MOST_SETS: usize = 4;
/// Positions in the sample for each linear program that may be solved, since one pagoda explains many.
const SAMPLE_EACH: usize = 16;

/// Replaces `pagodas` by the best of the old and the new, with at most so many linear `programs`,
/// and says whether it looked for any. They and the `finishes` are as the expansion's direction
/// sees them.
pub(crate) fn learn_pagodas<const N: usize>(
    expansion: &Expansion<N>,
    finishes: &[Finish],
    level: &Level<N>,
    programs: u64,
    pagodas: &mut Vec<Pagoda>,
) -> Result<bool, Stop> {
    let Expansion { packed: PackedBoard { board, group, jumps, .. }, budget, direction, .. } =
        *expansion;
    let programs = programs.min(MOST_PROGRAMS as u64) as usize;
    if programs == 0 {
        return Ok(false);
    }
    // The sample is of the level's children, lost ones too, so that the old pagodas get their due.
    let parents = level.sample(256 + programs * SAMPLE_EACH, budget)?;
    let children = parents.into_iter().enumerate().filter_map(|(nth, pegs)| {
        let (pegs, mut legal) = (direction.orient(pegs, board.full().bits()), Vec::new());
        jumps.for_each_legal(pegs, |jump| legal.push(jump));
        Some(Position::from_bits(jumps.after(pegs, *legal.get(nth % legal.len().max(1))?)))
    });
    let mut sample = Sample::new(children.collect(), finishes);
    pagodas.drain(..).for_each(|pagoda| sample.consider(pagoda));
    sample.explain(board, group, programs, budget)?;
    *pagodas = sample.best_pagodas(LANES * (1 + programs / PROGRAMS_EACH).min(MOST_SETS));
    if !pagodas.is_empty() {
        budget.trace(FastPath::LearnedPagodas);
    }
    Ok(true)
}

struct Sample<'a> {
    positions: Vec<Position>,
    finishes: &'a [Finish],
    /// Each pagoda, with the positions that it shows to be lost.
    candidates: Vec<(Pagoda, Vec<usize>)>,
    is_explained: Vec<bool>,
}

impl<'a> Sample<'a> {
    fn new(positions: Vec<Position>, finishes: &'a [Finish]) -> Self {
        Self {
            is_explained: vec![false; positions.len()],
            positions,
            finishes,
            candidates: Vec::new(),
        }
    }

    fn consider(&mut self, pagoda: Pagoda) {
        if self.candidates.iter().all(|(known, _)| *known != pagoda) {
            let needed = pagoda.needed_for_any(self.finishes);
            let lost: Vec<_> = (0..self.positions.len())
                .filter(|&nth| pagoda.total(self.positions[nth]) < needed)
                .collect();
            lost.iter().for_each(|&nth| self.is_explained[nth] = true);
            self.candidates.push((pagoda, lost));
        }
    }

    /// Solves at most this many linear programs, each for a position that no candidate explains.
    fn explain(
        &mut self,
        board: &Board,
        group: &Group,
        programs: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (mut untried, finishes) = (0..self.positions.len(), self.finishes);
        let batch = (programs / BATCHES).next_power_of_two();
        for begun in (0..programs).step_by(batch) {
            let unexplained = untried.by_ref().filter(|&nth| !self.is_explained[nth]);
            let chosen = Vec::from_iter(unexplained.take(batch.min(programs - begun)));
            let found = budget.try_map(chosen.into_iter(), |nth| {
                Pagoda::separating(board, self.positions[nth], finishes, budget)
            })?;
            for pagoda in found.into_iter().flatten().filter(PagodaSet::fits) {
                for symmetry in group.symmetries().iter().take(LANES) {
                    self.consider(pagoda.image(symmetry));
                }
            }
        }
        Ok(())
    }

    /// Chooses greedily: each pagoda explains the most of what the earlier ones leave.
    fn best_pagodas(mut self, most: usize) -> Vec<Pagoda> {
        self.is_explained.fill(false);
        let next_best = || {
            let gain = |&nth: &usize| {
                self.candidates[nth].1.iter().filter(|&&lost| !self.is_explained[lost]).count()
            };
            let best = (0..self.candidates.len()).rev().max_by_key(gain)?;
            let (pagoda, lost) = self.candidates.remove(best);
            lost.iter().for_each(|&nth| self.is_explained[nth] = true);
            Some(pagoda)
        };
        std::iter::from_fn(next_best).take(most).collect()
    }
}
