//! The kernel for any processor: eight plain words.

use super::{Block, Vector};

#[derive(Clone, Copy)]
pub(super) struct Words(Block);

/// For each place of an index within a word, the bits in which it is 0.
const LOWER: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

impl Words {
    #[inline(always)]
    fn each(word: impl Fn(usize) -> u64) -> Self {
        Self([word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)])
    }

    /// Shifts within each word, by `by << first`.
    #[inline(always)]
    fn shift_three_places(mut self, first: usize, by: usize) -> Self {
        for nth in 0..3 {
            if by >> nth & 1 == 1 {
                let (lower, gap) = (LOWER[first + nth], 1 << (first + nth));
                self = Self::each(|at| (self.0[at] & lower) << gap | self.0[at] >> gap & lower);
            }
        }
        self
    }
}

impl Vector for Words {
    #[inline(always)]
    fn load(block: &Block) -> Self {
        Self(*block)
    }

    #[inline(always)]
    fn store(self) -> Block {
        self.0
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::each(|at| self.0[at] & other.0[at])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::each(|at| self.0[at] | other.0[at])
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self::each(|at| self.0[at] ^ other.0[at])
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn raise(self, places: u32) -> Self {
        Self::each(|at| self.0[at] << places)
    }

    #[inline(always)]
    fn lower(self, places: u32) -> Self {
        Self::each(|at| self.0[at] >> places)
    }

    #[inline(always)]
    fn shift_bits(self, by: usize) -> Self {
        self.shift_three_places(0, by)
    }

    #[inline(always)]
    fn shift_bytes(self, by: usize) -> Self {
        Self::each(|at| self.0[at ^ (by >> 3 & 1)]).shift_three_places(3, by)
    }

    #[inline(always)]
    fn shift_lanes(self, by: usize) -> Self {
        Self::each(|at| self.0[at ^ (by << 1 & 6)])
    }
}
