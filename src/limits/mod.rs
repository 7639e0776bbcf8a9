//! Limits on time, memory and threads, and a window on a running job. All that differs between
//! platforms is here.

mod budget;
mod memory;
mod monitor;
mod threads;
mod trace;
mod zeroed;

use std::num::NonZeroUsize;
use std::time::Duration;

pub(crate) use budget::{Budget, Reservation};
pub use monitor::{Monitor, Progress, Stage};
pub(crate) use threads::lock;
pub(crate) use trace::FastPath;
pub(crate) use zeroed::ZeroedArray;

/// What a job may spend. By default: any time, every core, and three quarters of the memory that
/// is free for this process.
///
/// ```
/// use std::time::Duration;
///
/// let limits = pegsol::Limits::new().time(Duration::from_secs(5)).memory(512 << 20).threads(1);
/// # let _ = limits;
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    time: Option<Duration>,
    memory: Option<u64>,
    threads: Option<NonZeroUsize>,
    monitor: Option<Monitor>,
}

impl Limits {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops each job after this long.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Keeps each job's tables of positions within this many bytes, or within what the process's
    /// control group and address space allow if that is less.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Uses at most this many threads; 0 means one for each core. With one thread, the same input
    /// gives the same result.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Reports progress to a monitor, and stops when that is interrupted.
    #[must_use]
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }
}

/// Why a job ended before it had its answer.
///
/// ```
/// assert_eq!(pegsol::Stop::TimeLimit.to_string(), "time limit");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time ran out.
    #[error("time limit")]
    TimeLimit,
    /// The job does not fit in its memory.
    #[error("memory limit")]
    #[non_exhaustive]
    MemoryLimit {
        /// The job needs at least this many bytes to get further.
        needed: u64,
    },
    /// [`Monitor::interrupt`] was called.
    #[error("interrupted")]
    Interrupted,
}
