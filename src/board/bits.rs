//! Sets of holes packed into machine words, one bit a hole.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Hole;

/// A set of holes in `N` words. Hole `h` is bit `h % 64` of word `h / 64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits<const N: usize>(pub [u64; N]);

/// Evaluates `$body` with the constant `$N` set to the fewest words that hold `$board`'s holes.
/// The choice is made once, so that no inner loop pays for it. Each width is another copy to
/// compile, so code that gains little from those between the narrowest and 16 lists fewer.
macro_rules! with_width {
    ($board:expr, $N:ident => $body:expr) => { with_width!($board, $N in [1, 2, 4] => $body) };
    ($board:expr, $N:ident in [$($words:literal),*] => $body:expr) => {
        $(if $board.holes().len() <= 64 * $words {
            const $N: usize = $words;
            $body
        } else)* {
            const $N: usize = 16;
            $body
        }
    };
}
pub(crate) use with_width;

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline]
    pub fn contains(&self, hole: Hole) -> bool {
        self.0[hole.index() / 64 % N] >> (hole.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, hole: Hole) {
        self.0[hole.index() / 64 % N] |= 1 << (hole.index() % 64);
    }

    #[inline]
    pub fn toggle(&mut self, hole: Hole) {
        self.0[hole.index() / 64 % N] ^= 1 << (hole.index() % 64);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// The holes of the set, in order.
    #[inline]
    pub fn holes(self) -> impl Iterator<Item = Hole> {
        let (mut rest, mut word) = (self.0, 0);
        std::iter::from_fn(move || {
            while *rest.get(word)? == 0 {
                word += 1;
            }
            let bit = rest[word].trailing_zeros() as usize;
            rest[word] &= rest[word] - 1;
            Some(Hole::at(word * 64 + bit))
        })
    }

    /// The set with these words, of any number. Those past its width are dropped.
    #[inline]
    pub fn from_words(words: &[u64]) -> Self {
        Self(std::array::from_fn(|nth| words.get(nth).copied().unwrap_or(0)))
    }

    /// The same set in another width, which must hold all its holes.
    #[inline]
    pub fn resize<const M: usize>(self) -> Bits<M> {
        Bits::from_words(&self.0)
    }
}

/// The places of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> FromIterator<Hole> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Self {
        let mut bits = Self::EMPTY;
        holes.into_iter().for_each(|hole| bits.insert(hole));
        bits
    }
}

// Word by word: the derived forms go through slices, which costs a single word dearly.
impl<const N: usize> Hash for Bits<N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl<const N: usize> Ord for Bits<N> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let word = (0..N - 1).find(|&word| self.0[word] != other.0[word]).unwrap_or(N - 1);
        self.0[word].cmp(&other.0[word])
    }
}

impl<const N: usize> PartialOrd for Bits<N> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! wordwise {
    ($($Trait:ident $method:ident),*) => {$(
        impl<const N: usize> $Trait for Bits<N> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..N {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    )*};
}
wordwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

/// Also sets the bits beyond the board, so use the result as a mask.
impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; N])
    }
}
