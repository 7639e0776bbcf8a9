//! The WebAssembly kernel: a block is four 128-bit vectors.
//!
//! A module with vector instructions does not load where they are lacking, so there is nothing to
//! detect, and nothing here is unsafe.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::shuffles::{BYTES, NIBBLES};
use super::{Block, Vector};

#[derive(Clone, Copy)]
pub(super) struct Lanes([v128; 4]);

impl Lanes {
    #[inline(always)]
    fn each(lane: impl Fn(usize) -> v128) -> Self {
        Self([lane(0), lane(1), lane(2), lane(3)])
    }
}

impl Vector for Lanes {
    #[inline(always)]
    fn load(block: &Block) -> Self {
        Self(cast(*block))
    }

    #[inline(always)]
    fn store(self) -> Block {
        cast(self.0)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::each(|at| v128_and(self.0[at], other.0[at]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::each(|at| v128_or(self.0[at], other.0[at]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self::each(|at| v128_xor(self.0[at], other.0[at]))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        !v128_any_true(v128_or(v128_or(a, b), v128_or(c, d)))
    }

    #[inline(always)]
    fn raise(self, places: u32) -> Self {
        Self::each(|at| u64x2_shl(self.0[at], places))
    }

    #[inline(always)]
    fn lower(self, places: u32) -> Self {
        Self::each(|at| u64x2_shr(self.0[at], places))
    }

    #[inline(always)]
    fn shift_bits(self, by: usize) -> Self {
        let (of_low, of_high) = (cast(NIBBLES[by]), cast(NIBBLES[by ^ 4]));
        Self::each(|at| {
            let (low, high) = (v128_and(self.0[at], u8x16_splat(15)), u8x16_shr(self.0[at], 4));
            v128_or(u8x16_swizzle(of_low, low), u8x16_swizzle(of_high, high))
        })
    }

    #[inline(always)]
    fn shift_bytes(self, by: usize) -> Self {
        Self::each(|at| u8x16_swizzle(self.0[at], cast(BYTES[by])))
    }

    #[inline(always)]
    fn shift_lanes(self, by: usize) -> Self {
        Self::each(|at| self.0[at ^ (by & 3)])
    }
}
