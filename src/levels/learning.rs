//! Learns pagodas from the positions that a search has reached.
//!
//! Which pagodas prune well depends on the puzzle and on the stage of the game. So take a sample
//! of the next level, ask a linear program why some of its positions are lost, and go on for as
//! long as the reasons rule out enough of the others to pay for that.
//!
//! Backwards from the goal, they say which positions the start cannot lead to. In mid-game that is
//! nearly all, so those levels stay small where the forward ones do not.

use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::split::MOST_SIEVES;
use super::{Expansion, Level};
use crate::board::bits::{Bits, ones};
use crate::board::{Finish, Position};
use crate::limits::{FastPath, Kernel, Stop};
use crate::packed::{Direction, PackedBoard};
use crate::proof::pagoda::Pagoda;
use crate::proof::pagoda_set::{LANES, PagodaSet};
use crate::proof::separator::Separator;

// These were found by trial, on lost positions of 20 to 40 pegs on boards of 40 to 80 holes.
/// Each position that is kept is tested against them all.
pub(crate) const MOST_PAGODAS: usize = 1024;
const MOST_PARENTS: u64 = 2048;
const MOST_CHILDREN: usize = 1 << 16;
/// The programs of the first batch. Each later one has twice as many, up to a set's worth.
const FIRST_BATCH: usize = 8;
const MOST_PROGRAMS: usize = 4096;
/// To prune one child saves the time in which a pivot changes so many entries. A split level is
/// made about ten times faster.
const ENTRIES_A_CHILD: u64 = 800;
const ENTRIES_A_SPLIT_CHILD: u64 = 80;

/// Replaces `pagodas` by the best of the old and the new, at `most` so many and the best first, and
/// says whether it looked for any. They and the `finishes` are as the expansion's direction sees them.
pub(crate) fn learn_pagodas<const N: usize>(
    expansion: &Expansion<N>,
    finishes: &[Finish],
    level: &Level<N>,
    most: usize,
    pagodas: &mut Vec<Pagoda>,
) -> Result<bool, Stop> {
    let Expansion { packed, budget, direction, .. } = *expansion;
    let entries = Separator::entries(packed.board, finishes);
    // A smaller level is expanded sooner than the programs are solved. Backwards, pagodas prune far
    // more, so they pay earlier.
    let least = match direction {
        _ if budget.is_tiny() => 8,
        Direction::Forwards => entries,
        Direction::Backwards => entries * packed.board.holes().len() as u64 / 4096,
    };
    // The tableau twice over, and about 32 children of each sampled parent, with a bit for each pagoda.
    let bytes = 16 * entries
        + level.len().min(MOST_PARENTS) * 32 * (size_of::<Bits<N>>() + most / 8) as u64;
    let Some(_memory) = (level.len() > least).then(|| budget.reserve(bytes).ok()).flatten() else {
        return Ok(false);
    };
    let (most, worth) = match level.partition.split::<N>() {
        Some(_) => (most.min(MOST_SIEVES * LANES), ENTRIES_A_SPLIT_CHILD),
        None => (most, ENTRIES_A_CHILD),
    };
    let sample = Sample::of(expansion, finishes, level)?;
    sample.explain(worth as f64 / entries as f64, pagodas)?;
    *pagodas = sample.best_of(pagodas, most);
    if !pagodas.is_empty() {
        budget.trace(FastPath::LearnedPagodas);
    }
    Ok(true)
}

struct Sample<'a, const N: usize> {
    expansion: &'a Expansion<'a, N>,
    finishes: &'a [Finish],
    /// Of some of the level's positions, in no order. Lost ones too, so that the old pagodas get their due.
    children: Vec<Bits<N>>,
    /// How many of the level's children each stands for.
    scale: f64,
}

impl<'a, const N: usize> Sample<'a, N> {
    fn of(
        expansion: &'a Expansion<N>,
        finishes: &'a [Finish],
        level: &Level<N>,
    ) -> Result<Self, Stop> {
        let Expansion { packed: PackedBoard { board, jumps, .. }, budget, direction, .. } =
            *expansion;
        let parents = level.sample((256 + level.len() / 64).min(MOST_PARENTS) as usize, budget)?;
        let (holes, mut children) = (board.full().bits(), Vec::new());
        for &parent in &parents {
            jumps.for_each_legal(direction.orient(parent, holes), |id| {
                children.push(jumps.after(parent, id))
            });
        }
        children.sort_by_cached_key(|child| FixedState::default().hash_one(child));
        children.dedup();
        let all = children.len() as f64 * level.len() as f64 / parents.len().max(1) as f64;
        children.truncate(MOST_CHILDREN);
        Ok(Self { expansion, finishes, scale: all / children.len().max(1) as f64, children })
    }

    fn sets(&self, pagodas: &[Pagoda]) -> Vec<PagodaSet> {
        PagodaSet::several(self.expansion.packed.board, pagodas, self.finishes)
    }

    fn drop_refuted(&self, positions: &mut Vec<Bits<N>>, pagodas: &[Pagoda]) {
        let alive = self.expansion.unrefuted(&self.sets(pagodas), positions);
        *positions = alive.into_iter().map(|place| positions[place]).collect();
    }

    /// Adds pagodas for the children that none explains, while each child that they rule out pays
    /// for so many `pivots`.
    fn explain(&self, pivots: f64, pagodas: &mut Vec<Pagoda>) -> Result<(), Stop> {
        let Expansion { packed: PackedBoard { board, group, .. }, budget, direction, .. } =
            *self.expansion;
        let (mut separator, mut open) =
            (Separator::new(board, self.finishes), self.children.clone());
        self.drop_refuted(&mut open, pagodas);
        let (mut batch, mut programs) = (FIRST_BATCH, 0);
        while !open.is_empty() && programs < MOST_PROGRAMS {
            let (known, pivots_before, mut solved) = (pagodas.len(), separator.pivots(), 0);
            let (mut needs, mut unasked) = (Vec::new(), 0);
            while let Some(child) = open.pop_if(|_| solved < batch) {
                let position = Position::from_bits(direction.orient(child, board.full().bits()));
                let mut fresh = pagodas[known..].iter().zip(&needs);
                if fresh.any(|(pagoda, &needed)| pagoda.total(position) < needed) {
                    unasked += 1;
                    continue;
                }
                solved += 1;
                let Some(pagoda) = separator.separate(position, budget)? else { continue };
                for image in group.symmetries().iter().take(LANES).map(|it| pagoda.image(it)) {
                    needs.push(image.needed_for_any(self.finishes));
                    pagodas.push(image);
                }
            }
            let before = open.len();
            self.drop_refuted(&mut open, &pagodas[known..]);
            let (refuted, spent) =
                (unasked + before - open.len(), separator.pivots() - pivots_before);
            budget.charge(spent * Separator::entries(board, self.finishes) / ENTRIES_A_CHILD);
            if refuted as f64 * self.scale * pivots <= spent as f64 {
                break;
            }
            (programs, batch) = (programs + batch, LANES.min(2 * batch));
        }
        Ok(())
    }

    /// Chooses greedily: each pagoda explains the most of what the earlier ones leave.
    fn best_of(&self, pagodas: &[Pagoda], most: usize) -> Vec<Pagoda> {
        let (sets, words) = (self.sets(pagodas), self.children.len().div_ceil(64));
        let mut explained = vec![vec![0_u64; words]; sets.len() * LANES];
        Kernel::chosen().autovectorise(
            #[inline(always)]
            || {
                for (set, explained) in sets.iter().zip(explained.chunks_mut(LANES)) {
                    for (nth, &child) in self.children.iter().enumerate() {
                        let lanes =
                            set.slack_towards(self.expansion.direction, child).negative_lanes();
                        ones(lanes.into())
                            .for_each(|lane| explained[lane][nth / 64] |= 1 << (nth % 64));
                    }
                }
            },
        );
        // A gain only falls, so one that is still the greatest when it is counted again is the best.
        let mut gains = BinaryHeap::from_iter((0..pagodas.len()).map(|nth| (u32::MAX, nth)));
        let (mut left, mut best) = (vec![u64::MAX; words], Vec::new());
        while let Some((_, nth)) = gains.pop().filter(|_| best.len() < most) {
            let gain =
                explained[nth].iter().zip(&left).map(|(own, left)| (own & left).count_ones()).sum();
            if gain > 0 && gains.peek().is_some_and(|&(next, _)| next > gain) {
                gains.push((gain, nth));
            } else if gain > 0 {
                left.iter_mut().zip(&explained[nth]).for_each(|(left, own)| *left &= !own);
                best.push(pagodas[nth].clone());
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand::seq::IteratorRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::board::symmetry::Group;
    use crate::levels::Frontier;
    use crate::limits::Budget;
    use crate::{Limits, Puzzle};

    /// A game is played backwards at random, so that its positions are known to be on a solution.
    #[test]
    fn backward_levels_lose_what_their_pagodas_refute_and_nothing_else() {
        let (puzzle, budget) =
            (Puzzle::built_in("square-7x7").unwrap(), &Budget::start(&Limits::new()));
        let (board, mut most_sets) = (puzzle.board(), 0);
        let packed = &PackedBoard::<1>::new(board, Group::trivial(board));
        let earlier =
            |at: Position| board.legal_jumps(board.full().without(at)).map(move |it| at.after(it));
        for seed in 0..3 {
            let random = &mut ChaCha8Rng::seed_from_u64(seed);
            let last = Position::from_iter(board.holes().choose(random));
            let game = std::iter::successors(Some(last), |&at| earlier(at).choose(random));
            let game = Vec::from_iter(game.take(19));
            let finishes = &[Finish::exactly(board.full().without(game[game.len() - 1]))];
            let plain = Expansion {
                direction: Direction::Backwards,
                is_sparse: true,
                ..Expansion::forwards(packed, budget)
            };
            let (mut frontier, mut learned) =
                (Frontier::new(&[last], (), &plain).unwrap(), Vec::new());
            let mut level = HashSet::from([last]);
            for position in &game[1..] {
                learn_pagodas(&plain, finishes, &frontier.level, MOST_PAGODAS, &mut learned)
                    .unwrap();
                let pagodas = &PagodaSet::several(board, &learned, finishes);
                most_sets = most_sets.max(pagodas.len());
                frontier.advance(&Expansion { pagodas, ..plain }).unwrap();

                let mut children = HashSet::<_>::from_iter(level.drain().flat_map(earlier));
                frontier
                    .level
                    .for_each(budget, |pegs, ()| _ = level.insert(Position::from_bits(pegs)))
                    .unwrap();
                assert!(level.contains(position) && level.is_subset(&children));
                // The last set is filled up with the counts of each type of peg.
                let refutes =
                    |pagoda: &Pagoda, at| pagoda.rules_out(board.full().without(at), &finishes[0]);
                let is_refuted = |at, by: &[Pagoda]| by.iter().any(|pagoda| refutes(pagoda, at));
                let types = Pagoda::of_peg_types(board);
                for child in children.drain().step_by(16) {
                    let is_kept = level.contains(&child);
                    assert!(
                        is_kept != is_refuted(child, &learned)
                            || !is_kept && is_refuted(child, &types)
                    );
                }
            }
        }
        assert!(most_sets > 1, "{most_sets}");
    }
}
