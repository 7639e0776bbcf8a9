//! Splits a board's holes into a rim and a core.
//!
//! ```text
//!     r r r            A jump over a rim hole stays within the rim. Every other jump
//!     3 3 3            lowers the weight of the pegs in the core, so a pattern of the
//! r 3 2 2 2 3 r        core never comes back, and patterns can be filled in order of
//! r 3 2 2 2 3 r        falling weight.
//! r 3 2 2 2 3 r
//!     3 3 3
//!     r r r
//! ```

use std::cmp::Reverse;

use super::block::INDEX_BITS;
use super::linear::{WordBasis, fixed_by, image, word_of};
use crate::board::symmetry::Symmetry;
use crate::board::{Board, Jump};

/// The most rim holes that the position class may fix from the rest. Each doubles the masks.
const MOST_DEPENDENT: u32 = 6;
/// Rims are grown under this many single symmetries, and under the whole group.
const MOST_TRIES: usize = 12;

/// A rim, and what follows from it.
#[derive(Clone, Debug)]
pub(super) struct Rim {
    pub holes: u64,
    pub core: u64,
    /// By hole; 0 in the rim.
    pub weights: Vec<u16>,
    /// The symmetries that keep the rim: a group, with the identity first.
    pub symmetries: Vec<Symmetry>,
    /// Spans the jumps, with its pivots in the core where possible.
    pub basis: WordBasis,
    /// The most blocks that a bitmap needs: one for each orbit of the core's patterns.
    pub blocks: u64,
}

impl Rim {
    /// The rim that needs the fewest blocks, among a few grown greedily. A rim that fills a block
    /// may be worth the loss of some of the `group`.
    pub fn choose(board: &Board, group: &[Symmetry]) -> Self {
        let single = group.chunks(1).take(MOST_TRIES);
        let rims =
            single.chain([group]).filter_map(|kept| Self::new(board, grow(board, kept), group));
        rims.min_by_key(|rim| rim.blocks).expect("a grown rim is valid")
    }

    /// `holes` must be closed: a jump over one of them has both ends among them. `None` if their
    /// patterns do not fit a block, or the core has no weights.
    fn new(board: &Board, holes: u64, group: &[Symmetry]) -> Option<Self> {
        let core = word_of(board.holes()) & !holes;
        let basis = WordBasis::spanning(board.lines().map(|line| word_of(line.holes())), core);
        if (holes & basis.pivots).count_ones() > INDEX_BITS
            || (holes & !basis.pivots).count_ones() > MOST_DEPENDENT
        {
            return None;
        }
        let weights = weights(board, holes)?;
        let symmetries: Vec<_> =
            group.iter().filter(|symmetry| image(symmetry, holes) == holes).cloned().collect();
        // Burnside's lemma. A symmetry fixes this many of the class's cores, or none of them.
        let changes: Vec<_> = basis.vectors(core).iter().map(|vector| vector & core).collect();
        let fixed = symmetries.iter().map(|symmetry| 1 << fixed_by(symmetry, &changes).len());
        let blocks = fixed.sum::<u64>().div_ceil((symmetries.len() as u64).max(1));
        Some(Self { holes, core, weights, symmetries, basis, blocks })
    }
}

/// Adds closed sets of holes, the largest first, while the rim stays valid.
fn grow(board: &Board, kept: &[Symmetry]) -> u64 {
    let mut parts: Vec<_> = board.jumps().iter().map(|jump| word_of([jump.from])).collect();
    parts.dedup();
    parts.iter_mut().for_each(|part| *part = closure(board, kept, *part));
    parts.sort_unstable_by_key(|&part| (Reverse(part.count_ones()), part));
    parts.dedup();
    let is_valid = |&holes: &u64| Rim::new(board, holes, &[]).is_some();
    parts.into_iter().fold(0, |rim, part| Some(rim | part).filter(is_valid).unwrap_or(rim))
}

/// These holes, their images, the ends of the jumps over them, and so on.
fn closure(board: &Board, kept: &[Symmetry], mut holes: u64) -> u64 {
    loop {
        let before = holes;
        for line in board.lines() {
            if holes & word_of([line.over]) != 0 {
                holes |= word_of(line.holes());
            }
        }
        holes = kept.iter().fold(holes, |holes, symmetry| holes | image(symmetry, holes));
        if holes == before {
            return holes;
        }
    }
}

/// Weights that every jump touching the core lowers, unless there are none.
///
/// If all weights are within a factor of two, any jump that leaves fewer pegs in the core lowers
/// their total. That leaves the jumps inwards from the rim, which move a core peg from `over` to
/// `to`: give each hole the length of the longest chain of such moves. A cycle has no longest.
fn weights(board: &Board, rim: u64) -> Option<Vec<u16>> {
    let is_inwards = |jump: &&Jump| word_of(jump.holes()) & rim == word_of([jump.from]);
    let inwards: Vec<_> = board.jumps().iter().filter(is_inwards).collect();
    let mut heights = vec![0; board.holes().len()];
    let is_climbing =
        |heights: &[u16], jump: &Jump| heights[jump.over.index()] <= heights[jump.to.index()];
    while let Some(jump) = inwards.iter().find(|jump| is_climbing(&heights, jump)) {
        heights[jump.over.index()] = heights[jump.to.index()] + 1;
        if usize::from(heights[jump.over.index()]) > heights.len() {
            return None;
        }
    }
    let least = heights.iter().max()? + 1;
    let weight = |(hole, height)| if rim >> hole & 1 == 1 { 0 } else { least + height };
    Some(heights.into_iter().enumerate().map(weight).collect())
}
