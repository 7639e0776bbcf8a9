//! Any permutation of a block's bits, as a Beneš network.
//!
//! Each stage exchanges chosen pairs of bits whose indices differ in one place. The places run
//! 8, 7, .. 0, .. 7, 8: the outermost two stages send the bits of each pair to different halves,
//! and the stages between them permute each half in the same manner.
//! If no bit of an index affects a higher one, the way in does it all.

use super::block::{BLOCK_BITS, Block, EMPTY, INDEX_BITS, block_where};
use super::kernel::Vector;

const PLACES: usize = INDEX_BITS as usize;

#[repr(align(64))]
pub(super) struct Shuffle {
    /// For each place, the bits that are exchanged on the way in and on the way out.
    inwards: [Block; PLACES],
    outwards: [Block; PLACES],
    /// Whether the way in is all that is needed.
    pub is_short: bool,
    /// For each bit of the result, the bit that it comes from.
    pub sources: [u16; BLOCK_BITS],
    /// For each bit, where it goes.
    pub targets: [u16; BLOCK_BITS],
}

impl Shuffle {
    pub fn new(sources: [u16; BLOCK_BITS]) -> Self {
        let mut targets = [0; _];
        (0..).zip(sources).for_each(|(target, source)| targets[usize::from(source)] = target);
        let (inwards, outwards) = ([EMPTY; _], [EMPTY; _]);
        let mut shuffle = Self { inwards, outwards, is_short: false, sources, targets };
        let mut sources = sources.map(usize::from);
        for place in (0..PLACES).rev() {
            let pair = 1 << place;
            let mut targets = [0; BLOCK_BITS];
            sources.iter().enumerate().for_each(|(target, &source)| targets[source] = target);
            // Two bits that start as a pair, or end as one, must take different halves. Follow
            // each chain of such demands until it closes.
            let mut halves = [None; BLOCK_BITS];
            for first in 0..BLOCK_BITS {
                let mut target = first;
                while halves[target].is_none() {
                    (halves[target], halves[target ^ pair]) = (Some(0), Some(pair));
                    target = targets[sources[target ^ pair] ^ pair];
                }
            }
            let half = |target: usize| halves[target].unwrap_or_default();
            let is_named = |index: usize| pair >= 8 || index & pair == 0;
            shuffle.inwards[place] =
                block_where(|source| is_named(source) && source & pair != half(targets[source]));
            shuffle.outwards[place] =
                block_where(|target| is_named(target) && target & pair != half(target));
            for (target, source) in sources.into_iter().enumerate() {
                sources[target & !pair | half(target)] = source & !pair | half(target);
            }
        }
        shuffle.is_short = shuffle.outwards == [EMPTY; _];
        shuffle
    }

    #[inline(always)]
    pub fn apply<V: Vector>(&self, mut bits: V) -> V {
        // Written out, so that each stage is compiled for its own place.
        macro_rules! stages {
            ($masks:ident: $($place:literal)*) => {$(
                bits = bits.exchange::<$place>(V::load(&self.$masks[$place]));
            )*};
        }
        stages!(inwards: 8 7 6 5 4 3 2 1 0);
        if self.is_short {
            return bits;
        }
        // In the innermost place, the way in has done all that is needed.
        stages!(outwards: 1 2 3 4 5 6 7 8);
        bits
    }
}
