//! The AVX-512 kernel: a block is one register. It follows the AVX2 kernel step for step.
//!
//! `Whole` is private, and only [`run`] hands it to a task. So wherever one exists, the
//! processor has AVX-512 F and BW, which is all that its intrinsics need.
#![expect(unsafe_code, reason = "intrinsics that the baseline processor lacks")]

use std::arch::x86_64::*;

use super::shuffles::{BYTES, NIBBLES};
use super::{Block, Task, Vector};
use crate::limits::Avx512;

pub(super) fn run<T: Task>(detected: Avx512, task: T) -> T::Output {
    detected.run(
        #[inline(always)]
        || task.run::<Whole>(),
    )
}

#[derive(Clone, Copy)]
struct Whole(__m512i);

/// Works out an expression of intrinsics that touch only registers.
macro_rules! wide {
    ($value:expr) => {
        // SAFETY: the processor has AVX-512 F and BW wherever `Whole` is used.
        unsafe { $value }
    };
}

impl Whole {
    /// The same 16 bytes in every lane.
    #[inline(always)]
    fn lanes(bytes: &[u8; 16]) -> Self {
        Self(wide!(_mm512_broadcast_i32x4(bytemuck::cast(*bytes))))
    }

    /// Looks each byte of `indices` up in its lane of `self`.
    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        Self(wide!(_mm512_shuffle_epi8(self.0, indices.0)))
    }
}

impl Vector for Whole {
    #[inline(always)]
    fn load(block: &Block) -> Self {
        // SAFETY: both types are 64 bytes, and any bytes are valid in either.
        Self(unsafe { std::mem::transmute::<Block, __m512i>(*block) })
    }

    #[inline(always)]
    fn store(self) -> Block {
        // SAFETY: as in `load`.
        unsafe { std::mem::transmute::<__m512i, Block>(self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(wide!(_mm512_and_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(wide!(_mm512_or_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(wide!(_mm512_xor_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        wide!(_mm512_test_epi64_mask(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn raise(self, places: u32) -> Self {
        Self(wide!(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(places as i32))))
    }

    #[inline(always)]
    fn lower(self, places: u32) -> Self {
        Self(wide!(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(places as i32))))
    }

    #[inline(always)]
    fn shift_bits(self, by: usize) -> Self {
        let nibble = Self::lanes(&[15; 16]);
        let high = Self(wide!(_mm512_srli_epi16::<4>(self.0))).and(nibble);
        let low = Self::lanes(&NIBBLES[by]).look_up(self.and(nibble));
        low.or(Self::lanes(&NIBBLES[by ^ 4]).look_up(high))
    }

    #[inline(always)]
    fn shift_bytes(self, by: usize) -> Self {
        self.look_up(Self::lanes(&BYTES[by]))
    }

    #[inline(always)]
    fn shift_lanes(self, by: usize) -> Self {
        // A lane is two words.
        let sources = Self::load(&[0, 1, 2, 3, 4, 5, 6, 7]).xor(Self::load(&[2 * by as u64; 8]));
        Self(wide!(_mm512_permutexvar_epi64(sources.0, self.0)))
    }

    #[inline(always)]
    fn prefetch<T>(place: &T) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast()) }
    }
}
