//! What every engine shares, on positions packed into `N` words: the legal jumps, canonical
//! forms, the goal test, playing backwards, and linear algebra on sets of holes.

mod basis;
mod canonical;
mod direction;
mod goal;
mod jumps;

use std::hash::BuildHasher;

pub(crate) use basis::Basis;
pub(crate) use direction::Direction;
pub(crate) use goal::GoalTest;
pub(crate) use jumps::{JumpId, Jumps};

use crate::board::Board;
use crate::board::bits::Bits;
use crate::board::symmetry::Group;
pub(crate) use canonical::Canonicaliser;

/// A board and a group of its symmetries, with the tables that the engines play by.
pub(crate) struct PackedBoard<'a, const N: usize> {
    pub board: &'a Board,
    /// It must keep the goal, or a dead position could stand for a mirror image that is alive.
    pub group: Group,
    pub jumps: Jumps<N>,
    pub forms: Canonicaliser<N>,
}

impl<'a, const N: usize> PackedBoard<'a, N> {
    pub fn new(board: &'a Board, group: Group) -> Self {
        Self { board, jumps: Jumps::new(board), forms: Canonicaliser::new(board, &group), group }
    }

    /// Roughly how many times longer a position takes here than on a board with few symmetries.
    pub fn slowness(&self) -> u64 {
        1 + self.group.order() as u64 / 24
    }
}

/// Which of a power of two of hash tables holds a position.
#[inline]
pub(crate) fn shard_of<const N: usize>(pegs: &Bits<N>, shards: usize) -> usize {
    shard_of_hash(foldhash::fast::FixedState::default().hash_one(pegs), shards)
}

/// By the middle bits: a table takes its buckets from the low ones and its tags from the high ones.
#[inline]
pub(crate) fn shard_of_hash(hash: u64, shards: usize) -> usize {
    (hash >> 40) as usize & (shards - 1)
}
