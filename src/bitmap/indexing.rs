//! Where each position of a position class has its bit.
//!
//! The class is the start plus all sums of jumps, so a position is known by its pivot holes alone.
//! The pivots in the core make its *core number*, which chooses a block, and those in the rim its
//! *index* in the block. The position with index 0 is the block's *anchor*.
//!
//! The other rim holes follow from the pivots. How they stand in the anchor is the block's
//! *frame*: in blocks of one frame, the same index means the same pattern of the rim.

use super::block::{BLOCK_BITS, Block, block_where};
use super::linear::{LinearMap, WordBasis, combine, gather, image};
use super::rim::Rim;
use super::shuffle::Shuffle;
use crate::board::bits::ones;

pub(super) struct Indexing {
    pub rim: Rim,
    /// The position of the class that has no peg in any pivot.
    pub origin: u64,
    /// For each bit of the core number, the holes that it flips in the anchor.
    pub core_vectors: Vec<u64>,
    /// For each index, the holes in which its position differs from the anchor.
    pub offsets: Vec<u64>,
    /// For each symmetry, how a block is read through it.
    pub views: Vec<Permuted>,
    /// The core number, and above it the holes that tell this class from others.
    core_number: LinearMap<u64>,
    frame: LinearMap<u8>,
    /// For each frame, the rim of its anchors.
    frames: Vec<u64>,
    /// For each frame, and each number of pegs in the rim from 0, the indices with that many.
    levels: Vec<Vec<Block>>,
}

/// What a symmetry does to indices.
pub(super) struct Permuted {
    /// The index of a position's image.
    pub index: LinearMap<u16>,
    /// Brings the index of each offset's image to that offset's own.
    pub shuffle: Shuffle,
}

impl Indexing {
    pub fn new(rim: Rim, start: u64) -> Self {
        let (basis, board) = (&rim.basis, rim.holes | rim.core);
        let in_rim = basis.pivots & rim.holes;
        let dependent = rim.holes & !in_rim;
        let offsets = offsets(&rim);
        let mut indices = [0; BLOCK_BITS];
        (0..).zip(&offsets).for_each(|(at, &offset)| indices[gather(offset, in_rim) as usize] = at);
        let view = |symmetry| {
            let index = |holes| indices[gather(image(symmetry, holes), in_rim) as usize];
            let index = LinearMap::new(board, index);
            let source = |at| offsets.get(at).map_or(at as u16, |&offset| index.apply(offset));
            Permuted { shuffle: Shuffle::new(std::array::from_fn(source)), index }
        };
        let digits = digits(&rim);
        let core_number = |holes: u64| {
            let class = gather(basis.reduce(holes), board & !basis.pivots);
            digits.iter().rfold(class, |number, &hole| number << 1 | u64::from(holes & hole != 0))
        };
        let dependent_holes: Vec<_> = ones(dependent).map(|hole| 1 << hole).collect();
        let mut indexing = Self {
            origin: basis.reduce(start),
            core_vectors: digits.iter().flat_map(|&hole| basis.vectors(hole)).collect(),
            views: rim.symmetries.iter().map(view).collect(),
            core_number: LinearMap::new(board, core_number),
            frame: LinearMap::new(board, |holes| gather(holes, dependent) as u8),
            frames: (0..1 << dependent_holes.len()).map(|n| combine(&dependent_holes, n)).collect(),
            levels: Vec::new(),
            offsets,
            rim,
        };
        indexing.levels = indexing.for_each_frame(|frame| {
            let level = |pegs| indexing.mask(frame, |rim| rim.count_ones() == pegs);
            (0..=indexing.rim.holes.count_ones()).map(level).collect()
        });
        indexing
    }

    /// A position's core number. That of a position in another class is too large for any block.
    #[inline(always)]
    pub fn core_number(&self, position: u64) -> usize {
        self.core_change(position ^ self.origin)
    }

    /// What flipping these holes does to the core number, as an XOR.
    #[inline(always)]
    pub fn core_change(&self, holes: u64) -> usize {
        usize::try_from(self.core_number.apply(holes)).unwrap_or(usize::MAX)
    }

    #[inline(always)]
    pub fn frame(&self, anchor: u64) -> usize {
        self.frame.apply(anchor).into()
    }

    #[inline(always)]
    pub fn core_pegs(&self, anchor: u64) -> usize {
        (anchor & self.rim.core).count_ones() as usize
    }

    /// A block's indices, split by the pegs in the rim, from 0.
    #[inline(always)]
    pub fn levels(&self, anchor: u64) -> &[Block] {
        &self.levels[self.frame(anchor)]
    }

    pub fn for_each_frame<T>(&self, make: impl FnMut(usize) -> T) -> Vec<T> {
        (0..self.frames.len()).map(make).collect()
    }

    /// The indices whose pattern of the rim passes a test, in the blocks of a frame.
    pub fn mask(&self, frame: usize, passes: impl Fn(u64) -> bool) -> Block {
        block_where(|at| {
            self.offsets.get(at).is_some_and(|offset| passes(self.frames[frame] ^ offset))
        })
    }
}

/// The sums of jumps that stay in the rim, in the order of their indices. Where it can be, each bit
/// of an index flips holes that a symmetry changes only by what the lower bits flip, which makes for
/// a short [`Shuffle`]. It always can be if the symmetries number a power of two.
fn offsets(rim: &Rim) -> Vec<u64> {
    let vectors = rim.basis.vectors(rim.holes);
    let all = (0..1 << vectors.len()).map(|choice| combine(&vectors, choice));
    let (mut offsets, mut chosen) = (vec![0], Vec::new());
    loop {
        let lower = WordBasis::spanning(chosen.iter().copied(), 0);
        let mut new = all.clone().filter(|&sum| sum != 0 && lower.reduce(sum) == sum);
        let is_kept = |&sum: &u64| {
            rim.symmetries.iter().all(|symmetry| lower.reduce(image(symmetry, sum)) == sum)
        };
        let Some(next) = new.clone().find(is_kept).or_else(|| new.next()) else {
            return offsets;
        };
        chosen.push(next);
        offsets.extend(offsets.clone().iter().map(|offset| offset ^ next));
    }
}

/// The core's pivots, lowest digit first. With whole orbits together, a symmetry takes numbers that
/// are near each other to others that are, so the directory is read and written in cache. The
/// light holes come first: most jumps touch only those.
fn digits(rim: &Rim) -> Vec<u64> {
    let mut holes = Vec::from_iter(ones(rim.basis.pivots & rim.core));
    holes.sort_by_cached_key(|&hole| {
        let orbit = rim.symmetries.iter().fold(0, |orbit, each| orbit | image(each, 1 << hole));
        (rim.weights[hole], orbit)
    });
    holes.into_iter().map(|hole| 1 << hole).collect()
}
