//! Keeping to the limits after the graph is built, while it is written or drawn.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use pegsol::Monitor;

/// Why the writing was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cutoff {
    #[error("interrupted")]
    Interrupted,
    #[error("the time limit was reached; raise --time-limit or lower --max-nodes")]
    TimeLimit,
    #[error("Graphviz reached the memory limit; raise --memory-limit or lower --max-nodes")]
    MemoryLimit,
}

impl Cutoff {
    /// The cutoff behind a failure to write, if it was one.
    pub fn behind(error: &anyhow::Error) -> Option<Self> {
        error.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref().copied()
    }
}

pub struct Watch {
    pub monitor: Monitor,
    pub deadline: Option<Instant>,
    pub spare_memory: u64,
}

impl Watch {
    /// For a job that has already been stopped, and has only a small graph left to write.
    pub fn after_stop() -> Self {
        const GRACE: Duration = Duration::from_secs(5);
        Self {
            monitor: Monitor::new(),
            deadline: Some(Instant::now() + GRACE),
            spare_memory: u64::MAX,
        }
    }

    /// Fails once the job must stop, given the memory that it uses beside the graph.
    pub fn check(&self, memory: u64) -> io::Result<()> {
        let cutoff = if self.monitor.is_interrupted() {
            Cutoff::Interrupted
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Cutoff::TimeLimit
        } else if memory > self.spare_memory {
            Cutoff::MemoryLimit
        } else {
            return Ok(());
        };
        Err(io::Error::other(cutoff))
    }

    /// A writer that fails once the job must stop.
    pub fn over<W: Write>(&self, out: W) -> Watched<'_, W> {
        Watched(self, out)
    }
}

pub struct Watched<'a, W>(&'a Watch, W);

impl<W: Write> Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check(0)?;
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}
