//! Breadth-first search, a whole level at a time, on all threads.
//!
//! Every jump removes one peg, so the positions with one number of pegs follow from those with one
//! more, and from nothing else. [`Expansion`] is the one place where that step is taken. Counting,
//! the bidirectional search and the exact search for the fewest moves differ only in the [`Label`]
//! that each position carries.

mod census;
mod frontier;
mod learning;
mod number;
mod store;

pub use census::{Census, CensusLevel};
pub(crate) use frontier::Frontier;
pub(crate) use learning::learn_pagodas;
pub use number::Count;
pub(crate) use store::Level;

use crate::board::Jump;
use crate::board::bits::Bits;
use crate::limits::{Budget, Stop};
use crate::packed::{Direction, GoalTest, PackedBoard};
use crate::proof::pagoda_set::PagodaSet;
use store::Sink;

/// What a level keeps beside each canonical form. Most labels never look at a jump, so it is given
/// as a function.
pub(crate) trait Label<const N: usize>: Clone + Send + Sync {
    /// The bytes that a level's labels hold on the heap.
    fn heap_bytes(_: &Level<N, Self>) -> u64 {
        0
    }

    fn allows(&self, _: impl Fn() -> Jump) -> bool {
        true
    }

    /// The child's label. `landed` gives the holes of its canonical form where the peg may stand.
    fn after(&self, _: impl Fn() -> Jump, _landed: impl FnOnce() -> Bits<N>) -> Self {
        self.clone()
    }

    /// Takes in the label of another way to the same class.
    fn merge(&mut self, other: Self);
}

impl<const N: usize> Label<N> for () {
    fn merge(&mut self, (): Self) {}
}

/// The ways to all members of a class together. Each member has the same jumps as the canonical
/// one, so passing that total along the canonical member's jumps is exact.
impl<const N: usize> Label<N> for Count {
    fn heap_bytes(level: &Level<N, Self>) -> u64 {
        level.iter().map(|(_, count)| count.heap_bytes()).sum()
    }

    #[inline]
    fn merge(&mut self, other: Self) {
        *self += &other;
    }
}

/// How one level follows from another. Levels hold positions as they are played, in either direction.
#[derive(Clone, Copy)]
pub(crate) struct Expansion<'a, const N: usize> {
    pub packed: &'a PackedBoard<'a, N>,
    pub budget: &'a Budget,
    pub direction: Direction,
    /// Prunes the positions that these refute, as the direction sees them.
    pub pagodas: Option<&'a PagodaSet>,
    /// Plays no jump from a position that meets this goal.
    pub until: Option<&'a GoalTest<N>>,
}

impl<'a, const N: usize> Expansion<'a, N> {
    /// Plays every jump.
    pub fn forwards(packed: &'a PackedBoard<'a, N>, budget: &'a Budget) -> Self {
        Self { packed, budget, direction: Direction::Forwards, pagodas: None, until: None }
    }

    /// The classes one jump on from a level. With `within`, only those that are in that other
    /// level too, which holds them as its direction sees them; the result then does the same.
    pub fn next<V: Label<N>>(
        &self,
        level: &Level<N, V>,
        within: Option<(&Level<N>, Direction)>,
    ) -> Result<Level<N, V>, Stop> {
        let PackedBoard { board, group, jumps, forms } = self.packed;
        let holes = board.full().bits();
        let stored = within.map_or(Direction::Forwards, |(_, direction)| direction);
        let play = |images: &mut Vec<_>, pegs: Bits<N>, label: &V, next: &mut Sink<N, V>| {
            if self.until.is_some_and(|goal| goal.is_met(pegs, pegs.len())) {
                return;
            }
            let oriented = self.direction.orient(pegs, holes);
            let pruning = self.pagodas.map(|pagodas| (pagodas, pagodas.slack(oriented)));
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
        // Room for the next level's labels too, which may be a few times as many.
        let _heap = self.budget.reserve(4 * V::heap_bytes(level))?;
        let other = within.map(|(other, _)| other);
        level.expand(self.budget, other, || forms.blank_images(), play, V::merge)
    }
}
