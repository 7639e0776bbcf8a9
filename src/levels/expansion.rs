//! The one step from a level to the next.

use std::sync::Arc;

use super::Level;
use super::label::Label;
use super::merge::{Keep, Target};
use super::partition::Partition;
use super::scatter::{Sink, hashed_for, scatter};
use super::split::{Split, pull, split_for};
use crate::board::bits::Bits;
use crate::limits::{Budget, Kernel, Stage, Stop};
use crate::packed::{Direction, GoalTest, PackedBoard};
use crate::proof::pagoda_set::PagodaSet;

/// How one level follows from another. Levels hold positions as they are played, in either direction.
#[derive(Clone, Copy)]
pub(crate) struct Expansion<'a, const N: usize> {
    pub packed: &'a PackedBoard<'a, N>,
    pub budget: &'a Budget,
    pub direction: Direction,
    /// May prune the positions that these refute, as the direction sees them. The best come first.
    pub pagodas: &'a [PagodaSet],
    /// Plays no jump from a position that meets this goal.
    pub until: Option<&'a GoalTest<N>>,
    /// Whether the pagodas will prune nearly every child. A split level would visit all their buckets.
    pub is_sparse: bool,
}

impl<'a, const N: usize> Expansion<'a, N> {
    /// Plays every jump.
    pub fn forwards(packed: &'a PackedBoard<'a, N>, budget: &'a Budget) -> Self {
        Self {
            packed,
            budget,
            direction: Direction::Forwards,
            pagodas: &[],
            until: None,
            is_sparse: false,
        }
    }

    /// The classes one jump on from a level, or those of them that `keep` chooses.
    pub fn next<V: Label<N>>(
        &self,
        level: &Level<N, V>,
        keep: Option<Keep<N, V>>,
    ) -> Result<Level<N, V>, Stop> {
        let Self { packed, budget, .. } = *self;
        let mut level = level.clone();
        if const { Split::suits(N) }
            && !self.is_sparse
            && level.partition.split::<N>().is_none()
            && let Some(split) = split_for(&level, packed, budget)?
        {
            let partition = Partition::Split(Arc::new(split));
            let target = Target { pegs: level.pegs, partition, within: None, keep: None };
            let copy =
                |_: &mut _, pegs, label: &V, sink: &mut Sink<N, V>| sink.push(pegs, label.clone());
            level = scatter(&level, &target, &packed.group, &copy, budget)?;
        }
        let stays_split = level.partition.split::<N>().is_some()
            && !budget.team().any(!Split::has_room(level.store.buckets().len() as u64, budget))?;
        let partition =
            if stays_split { level.partition.clone() } else { hashed_for(&level, budget)? };
        let pegs = match self.direction {
            Direction::Forwards => level.pegs.saturating_sub(1),
            Direction::Backwards => level.pegs + 1,
        };
        // Each jump is tested against the first set of pagodas, and each class against the others.
        let others = self.pagodas.get(1..).filter(|sets| !sets.is_empty() && !stays_split);
        let prune: Keep<N, V> = &|entries, positions| {
            let alive = self.unrefuted(others.unwrap_or_default(), positions);
            *entries = alive.into_iter().map(|place| entries[place].clone()).collect();
        };
        let keep = keep.or(others.map(|_| prune));
        self.make(&level, &Target { pegs, partition, within: None, keep }, Direction::Forwards)
    }

    /// The places of the positions that none of these pagodas refutes.
    pub(super) fn unrefuted(&self, sets: &[PagodaSet], positions: &[Bits<N>]) -> Vec<usize> {
        let mut places = Vec::from_iter(0..positions.len());
        Kernel::chosen().autovectorise(
            #[inline(always)]
            || {
                for set in sets {
                    let mut count = 0;
                    for nth in 0..places.len() {
                        places[count] = places[nth];
                        let slack = set.slack_towards(self.direction, positions[places[nth]]);
                        count += usize::from(!slack.is_negative());
                    }
                    places.truncate(count);
                }
            },
        );
        places
    }

    /// The classes one jump on from a level that are `within` another too. That one holds them as
    /// the `stored` direction sees them, and so does the result.
    pub fn join<V: Label<N>>(
        &self,
        level: &Level<N, V>,
        within: &Level<N>,
        stored: Direction,
    ) -> Result<Level<N, V>, Stop> {
        let (pegs, partition) = (within.pegs, within.partition.clone());
        self.make(level, &Target { pegs, partition, within: Some(within), keep: None }, stored)
    }

    fn make<V: Label<N>>(
        &self,
        level: &Level<N, V>,
        target: &Target<N, V>,
        stored: Direction,
    ) -> Result<Level<N, V>, Stop> {
        let Self { packed, budget, .. } = *self;
        let _phase = budget.begin(Stage::Level { pegs: target.pegs });
        let until = self.until.filter(|goal| goal.is_within_reach(level.pegs));
        if const { Split::suits(N) }
            && let Some(split) = target.partition.split::<N>()
            && target.partition == level.partition
        {
            let parents = match until {
                Some(goal) => level.filtered(&|pegs| !goal.is_met(pegs, level.pegs), budget)?,
                None => level.clone(),
            };
            return pull(self, split, &parents, target, stored);
        }

        let PackedBoard { board, group, jumps, forms } = packed;
        let holes = board.full().bits();
        let play = |images: &mut Vec<_>, pegs: Bits<N>, label: &V, next: &mut Sink<N, V>| {
            if until.is_some_and(|goal| goal.is_met(pegs, level.pegs)) {
                return;
            }
            let oriented = self.direction.orient(pegs, holes);
            let pruning = self
                .pagodas
                .first()
                .map(|pagodas| (pagodas, pagodas.slack_towards(self.direction, pegs)));
            images.resize(forms.order(), Bits::EMPTY);
            forms.fill_images(stored.orient(pegs, holes), images);
            jumps.for_each_legal(oriented, |id| {
                let jump = || jumps.jump(id);
                let is_refuted = || {
                    pruning.as_ref().is_some_and(|(set, slack)| set.after(slack, id).is_negative())
                };
                if label.allows(jump) && !is_refuted() {
                    let child = forms.canonical_after(images, id);
                    let landed = || {
                        let mappings = forms.images_after(images, id).zip(group.symmetries());
                        let onto_child = mappings.filter(|&(image, _)| image == child);
                        onto_child.map(|(_, symmetry)| symmetry.hole(jump().to)).collect()
                    };
                    next.push(child, label.after(jump, landed));
                }
            });
        };
        scatter(level, target, group, &play, budget)
    }
}
