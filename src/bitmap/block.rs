//! A block: one bit for each pattern of the rim.

use crate::board::bits::ones;

/// The bits of an index into a block.
pub(super) const INDEX_BITS: u32 = 9;
pub(super) const BLOCK_BITS: usize = 1 << INDEX_BITS;

/// 512 bits: one cache line, and one register of the widest kernel.
pub(super) type Block = [u64; BLOCK_BITS / 64];

pub(super) const EMPTY: Block = [0; _];

pub(super) fn block_where(is_set: impl Fn(usize) -> bool) -> Block {
    std::array::from_fn(|word| {
        (0..64).fold(0, |bits, bit| bits | u64::from(is_set(64 * word + bit)) << bit)
    })
}

#[inline(always)]
pub(super) fn has_bit(block: &Block, index: usize) -> bool {
    block[index % BLOCK_BITS / 64] >> (index % 64) & 1 == 1
}

#[inline(always)]
pub(super) fn count_bits(block: &Block) -> u32 {
    block.iter().map(|word| word.count_ones()).sum()
}

/// Calls `visit` with the index of each set bit, lowest first.
#[inline(always)]
pub(super) fn for_each_bit(block: &Block, mut visit: impl FnMut(usize)) {
    // Passing over the empty words without a branch for each saves mispredictions.
    let used = (0..block.len()).fold(0, |used, word| used | u64::from(block[word] != 0) << word);
    for word in ones(used) {
        for bit in ones(block[word % block.len()]) {
            visit((64 * word + bit) % BLOCK_BITS);
        }
    }
}

/// Numbers the set bits of a block from 0.
pub(super) struct Ranks<'a> {
    block: &'a Block,
    before: [u32; BLOCK_BITS / 64],
}

impl<'a> Ranks<'a> {
    #[inline(always)]
    pub fn of(block: &'a Block) -> Self {
        let mut before = [0; _];
        for word in 1..block.len() {
            before[word] = before[word - 1] + block[word - 1].count_ones();
        }
        Self { block, before }
    }

    /// How many bits are set below this index.
    #[inline(always)]
    pub fn below(&self, index: usize) -> usize {
        let word = index % BLOCK_BITS / 64;
        (self.before[word] + (self.block[word] & ((1 << (index % 64)) - 1)).count_ones()) as usize
    }
}
