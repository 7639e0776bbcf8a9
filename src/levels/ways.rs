//! What flows from the start along the jumps: a count of the ways, or the chance of random play.

use std::ops::AddAssign;

use super::{Count, Label};

/// A position gets the sum of what its parents pass along their jumps.
pub(crate) trait Ways:
    Clone + Default + PartialEq + Send + Sync + From<u128> + for<'a> AddAssign<&'a Self>
{
    /// Whether the jumps from a position share what it has. If not, each passes all of it on.
    const IS_SHARED: bool = false;

    /// What a position with so many legal jumps passes along each. One with none keeps it all.
    #[inline(always)]
    fn along_each(self, _jumps: usize) -> Self {
        self
    }

    fn times(&self, factor: &Self) -> Self;

    /// The bytes that it holds on the heap.
    #[inline(always)]
    fn heap_bytes(&self) -> u64 {
        0
    }
}

impl Ways for Count {
    #[inline]
    fn times(&self, factor: &Self) -> Self {
        self.times(factor)
    }

    #[inline]
    fn heap_bytes(&self) -> u64 {
        self.heap_bytes()
    }
}

/// A count that is quicker than a [`Count`], and exact unless it has stuck at the most that it holds.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ShortCount(u64);

impl ShortCount {
    pub fn exact(self) -> Option<Count> {
        (self.0 < u64::MAX).then(|| u128::from(self.0).into())
    }
}

impl Ways for ShortCount {
    #[inline(always)]
    fn times(&self, factor: &Self) -> Self {
        Self(self.0.saturating_mul(factor.0))
    }
}

impl From<u128> for ShortCount {
    #[inline(always)]
    fn from(whole: u128) -> Self {
        Self(whole.try_into().unwrap_or(u64::MAX))
    }
}

impl AddAssign<&Self> for ShortCount {
    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        self.0 = self.0.saturating_add(other.0);
    }
}

/// The chance of something, for a player who picks each jump at random from the legal ones.
///
/// Nothing is ever subtracted, so even a tiny chance keeps its leading digits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Chance(pub f64);

impl Ways for Chance {
    const IS_SHARED: bool = true;

    #[inline(always)]
    fn along_each(self, jumps: usize) -> Self {
        Self(self.0 / jumps.max(1) as f64)
    }

    #[inline(always)]
    fn times(&self, factor: &Self) -> Self {
        Self(self.0 * factor.0)
    }
}

impl From<u128> for Chance {
    #[inline(always)]
    fn from(whole: u128) -> Self {
        Self(whole as f64)
    }
}

impl AddAssign<&Self> for Chance {
    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        self.0 += other.0;
    }
}

/// As for a [`Count`], it is that of all members of a class together.
impl<const N: usize> Label<N> for Chance {
    #[inline]
    fn merge(&mut self, other: Self) {
        *self += &other;
    }

    fn width(&self) -> usize {
        size_of::<f64>()
    }

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        bytes[..size_of::<f64>()].copy_from_slice(&self.0.to_le_bytes());
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        Self(f64::from_le_bytes(bytes.as_chunks().0[0]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_count_is_exact_or_says_that_it_is_not() {
        let edges = [0, 1, 3, 1 << 32, 1 << 63, u128::from(u64::MAX) - 1, 1 << 64];
        for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
            let (mut short, mut long) = (ShortCount::from(a), Count::from(a));
            short += &b.into();
            long += &b.into();
            let (short, long) = (short.times(&b.into()), long.times(&b.into()));
            assert_eq!(short.exact(), Some(long).filter(|it| *it < u128::from(u64::MAX).into()));
        }
    }
}
