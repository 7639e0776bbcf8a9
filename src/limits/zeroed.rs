//! Large zeroed arrays, straight from the system.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::Stop;

#[cfg(not(target_family = "wasm"))]
type Memory = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Memory = Box<[u64]>;

/// Unlike a `Vec`, it starts on a cache line and may use huge pages, which spare the bitmap engine
/// most of its page faults and address translations.
pub(crate) struct ZeroedArray<T>(Memory, usize, PhantomData<T>);

impl<T: Pod> ZeroedArray<T> {
    /// The caller has set the memory aside; the system may still refuse it.
    pub fn new(len: usize) -> Result<Self, Stop> {
        let bytes = len.saturating_mul(size_of::<T>());
        #[cfg(not(target_family = "wasm"))]
        let memory = Memory::map_anon(bytes).ok();
        #[cfg(target_family = "wasm")]
        let memory = bytemuck::try_zeroed_slice_box(bytes.div_ceil(8)).ok();
        let memory = memory.ok_or(Stop::MemoryLimit { needed: bytes as u64 })?;
        // Only advice: without it the array is slower.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self(memory, bytes, PhantomData))
    }
}

impl<T: Pod> Deref for ZeroedArray<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&bytemuck::cast_slice::<_, u8>(&self.0)[..self.1])
    }
}

impl<T: Pod> DerefMut for ZeroedArray<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut bytemuck::cast_slice_mut::<_, u8>(&mut self.0)[..self.1])
    }
}
