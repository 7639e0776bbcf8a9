//! Linear algebra over GF(2), on sets of holes that fit in one word.

use crate::board::bits::{Bits, ones};
use crate::board::symmetry::Symmetry;
use crate::board::{Hole, Position};
use crate::packed::Basis;

const BYTES: usize = 6;
/// The most holes that a [`ByteTable`] reads. A bitmap of more would take terabytes.
pub(super) const MOST_HOLES: usize = 8 * BYTES;

pub(super) fn word(position: Position) -> u64 {
    position.bits::<1>().0[0]
}

pub(super) fn word_of(holes: impl IntoIterator<Item = Hole>) -> u64 {
    holes.into_iter().fold(0, |set, hole| set | 1 << hole.index())
}

pub(super) fn image(symmetry: &Symmetry, holes: u64) -> u64 {
    word_of(ones(holes).map(|index| symmetry.hole(Hole::at(index))))
}

/// The XOR of the vectors that the bits of `choice` pick.
pub(super) fn combine(vectors: &[u64], choice: u64) -> u64 {
    ones(choice).filter_map(|nth| vectors.get(nth)).fold(0, |sum, vector| sum ^ vector)
}

/// The bits of `word` in the places of `mask`, moved together.
pub(super) fn gather(word: u64, mask: u64) -> u64 {
    ones(mask).enumerate().fold(0, |bits, (nth, place)| bits | (word >> place & 1) << nth)
}

/// A [`Basis`] whose vectors are single words.
#[derive(Clone, Debug)]
pub(super) struct WordBasis {
    basis: Basis<1>,
    pub pivots: u64,
}

impl WordBasis {
    /// Takes pivots from the `preferred` holes where it can. The vectors whose pivots lie
    /// elsewhere then span all the sums that hold none of those holes.
    pub fn spanning(vectors: impl Iterator<Item = u64>, preferred: u64) -> Self {
        let pivot =
            |Bits([row]): Bits<1>| ones(row & preferred).chain(ones(row)).next().map(Hole::at);
        let basis = Basis::spanning(vectors.map(|vector| Bits([vector])), pivot);
        Self { pivots: basis.pivots.0[0], basis }
    }

    pub fn reduce(&self, vector: u64) -> u64 {
        self.basis.reduce(Bits([vector])).0[0]
    }

    /// The vectors whose pivots are among these holes, in the order of the holes.
    pub fn vectors(&self, holes: u64) -> Vec<u64> {
        ones(self.pivots & holes).map(|pivot| self.basis.row(Hole::at(pivot)).0[0]).collect()
    }
}

/// A basis of the sums of these independent vectors that a symmetry maps to themselves.
pub(super) fn fixed_by(symmetry: &Symmetry, vectors: &[u64]) -> Vec<u64> {
    // Each vector goes beside what the symmetry changes in it, and that is eliminated first.
    let pairs = vectors.iter().map(|&vector| Bits([vector ^ image(symmetry, vector), vector]));
    let basis = Basis::spanning(pairs, |pair| pair.holes().next());
    let rows = basis.pivots.holes().map(|pivot| basis.row(pivot).0);
    rows.filter(|&[change, _]| change == 0).map(|[_, sum]| sum).collect()
}

/// A function of a set of holes that joins a value for each hole, looked up a byte at a time.
pub(super) struct ByteTable<T>(Box<[[T; 256]; BYTES]>);

impl<T: Copy + Default> ByteTable<T> {
    /// `value` is given each hole as a set of one; look-ups must use the same `join`.
    pub fn new(value: impl Fn(u64) -> T, join: impl Fn(T, T) -> T) -> Self {
        let mut table = Box::new([[T::default(); 256]; BYTES]);
        for (byte, entries) in table.iter_mut().enumerate() {
            for bit in 0..8 {
                let hole = value(1 << (8 * byte + bit));
                for lower in 0..1 << bit {
                    entries[1 << bit | lower] = join(entries[lower], hole);
                }
            }
        }
        Self(table)
    }

    #[inline(always)]
    pub fn look_up(&self, holes: u64, join: impl Fn(T, T) -> T) -> T {
        let part = |byte: usize| self.0[byte][(holes >> (8 * byte) & 255) as usize];
        (1..BYTES).fold(part(0), |joined, byte| join(joined, part(byte)))
    }
}

/// A linear function of a set of holes.
pub(super) struct LinearMap<T>(ByteTable<T>);

impl<T: Copy + Default + std::ops::BitXor<Output = T>> LinearMap<T> {
    /// Tabulates a linear `function` of the `domain`'s holes; other holes are ignored.
    pub fn new(domain: u64, function: impl Fn(u64) -> T) -> Self {
        let value = |hole| if hole & domain == 0 { T::default() } else { function(hole) };
        Self(ByteTable::new(value, T::bitxor))
    }

    #[inline(always)]
    pub fn apply(&self, holes: u64) -> T {
        self.0.look_up(holes, T::bitxor)
    }
}
