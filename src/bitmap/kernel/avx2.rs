//! The AVX2 kernel: a block is two registers.
//!
//! `Halves` is private, and only [`run`] hands it to a task. So wherever one exists,
//! the processor has AVX2, which is all that its intrinsics need.
#![expect(unsafe_code, reason = "intrinsics that the baseline processor lacks")]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::shuffles::{BYTES, NIBBLES};
use super::{Block, Task, Vector};
use crate::limits::Avx2;

pub(super) fn run<T: Task>(detected: Avx2, task: T) -> T::Output {
    detected.run(
        #[inline(always)]
        || task.run::<Halves>(),
    )
}

#[derive(Clone, Copy)]
struct Halves([__m256i; 2]);

/// Works out an expression of intrinsics for each `$half`.
macro_rules! each {
    ($half:ident => $value:expr) => {
        // SAFETY: the processor has AVX2 wherever `Halves` is used.
        unsafe {
            Halves([
                {
                    let $half = 0;
                    $value
                },
                {
                    let $half = 1;
                    $value
                },
            ])
        }
    };
}

impl Halves {
    /// The same 16 bytes in every lane.
    #[inline(always)]
    fn lanes(bytes: &[u8; 16]) -> Self {
        each!(_half => _mm256_broadcastsi128_si256(cast(*bytes)))
    }

    /// Looks each byte of `indices` up in its lane of `self`.
    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        each!(half => _mm256_shuffle_epi8(self.0[half], indices.0[half]))
    }
}

impl Vector for Halves {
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
        each!(half => _mm256_and_si256(self.0[half], other.0[half]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each!(half => _mm256_or_si256(self.0[half], other.0[half]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        each!(half => _mm256_xor_si256(self.0[half], other.0[half]))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: the processor has AVX2 wherever `Halves` is used.
        unsafe {
            let either = _mm256_or_si256(self.0[0], self.0[1]);
            _mm256_testz_si256(either, either) == 1
        }
    }

    #[inline(always)]
    fn raise(self, places: u32) -> Self {
        each!(half => _mm256_sll_epi64(self.0[half], _mm_cvtsi32_si128(places as i32)))
    }

    #[inline(always)]
    fn lower(self, places: u32) -> Self {
        each!(half => _mm256_srl_epi64(self.0[half], _mm_cvtsi32_si128(places as i32)))
    }

    #[inline(always)]
    fn shift_bits(self, by: usize) -> Self {
        let nibble = Self::lanes(&[15; 16]);
        let high = each!(half => _mm256_srli_epi16::<4>(self.0[half])).and(nibble);
        let low = Self::lanes(&NIBBLES[by]).look_up(self.and(nibble));
        low.or(Self::lanes(&NIBBLES[by ^ 4]).look_up(high))
    }

    #[inline(always)]
    fn shift_bytes(self, by: usize) -> Self {
        self.look_up(Self::lanes(&BYTES[by]))
    }

    #[inline(always)]
    fn shift_lanes(self, by: usize) -> Self {
        const QUARTERS: [[u32; 8]; 2] = [[0, 1, 2, 3, 4, 5, 6, 7], [4, 5, 6, 7, 0, 1, 2, 3]];
        let sources = cast(QUARTERS[by & 1]);
        let is_crossed = each!(_half => _mm256_set1_epi32(-((by >> 1) as i32)));
        let change = self.xor(Self([self.0[1], self.0[0]])).and(is_crossed);
        each!(half => _mm256_permutevar8x32_epi32(self.xor(change).0[half], sources))
    }

    #[inline(always)]
    fn prefetch<T>(place: &T) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast()) }
    }
}
