//! The state that a running job shares with other threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Watches a job from another thread, and can interrupt it. Clones watch the same job.
///
/// ```
/// use pegsol::{Limits, Monitor};
///
/// let monitor = Monitor::new();
/// let limits = Limits::new().monitor(&monitor);
/// // Hand `limits` to a job, and from another thread:
/// println!("{} positions so far", monitor.progress().positions);
/// monitor.interrupt();
/// # let _ = limits;
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor(pub(super) Arc<Shared>);

#[derive(Debug, Default)]
pub(super) struct Shared {
    interrupted: AtomicBool,
    pub positions: AtomicU64,
    pub memory: AtomicU64,
    report: Mutex<Progress>,
    #[cfg(test)]
    pub traced: Mutex<std::collections::BTreeSet<super::FastPath>>,
}

impl Monitor {
    /// A monitor that no job reports to yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the job to stop, and every later job that is given this monitor.
    pub fn interrupt(&self) {
        self.0.interrupted.store(true, Relaxed);
    }

    /// Whether [`interrupt`](Self::interrupt) was called.
    pub fn is_interrupted(&self) -> bool {
        self.0.interrupted.load(Relaxed)
    }

    /// What is known right now.
    pub fn progress(&self) -> Progress {
        Progress {
            positions: self.0.positions.load(Relaxed),
            memory: self.0.memory.load(Relaxed),
            ..*self.report()
        }
    }

    pub(super) fn report(&self) -> MutexGuard<'_, Progress> {
        self.0.report.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a running job knows, from [`Monitor::progress`]. Nothing in it is an estimate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What the job is doing.
    pub stage: Stage,
    /// Positions visited.
    pub positions: u64,
    /// Bytes held in tables.
    pub memory: u64,
    /// Steps done and steps in all, where the total is known.
    pub steps: Option<(u64, u64)>,
    /// The fewest pegs in any position reached.
    pub fewest_pegs: Option<usize>,
    /// The best value found, in a search for an optimum.
    pub best: Option<usize>,
    /// The value that the optimum is proved not to pass.
    pub bound: Option<usize>,
}

/// What a job is doing. Its `Display` form is a few words for a progress bar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Building tables.
    #[default]
    Preparing,
    /// One pass of a widening search.
    #[non_exhaustive]
    Pass {
        /// Which pass, from 1.
        number: usize,
        /// How many positions the pass keeps at each depth.
        width: usize,
    },
    /// Looking for a certificate that the puzzle is impossible.
    Certificates,
    /// Listing every position with a number of pegs.
    #[non_exhaustive]
    Level {
        /// That number.
        pegs: usize,
    },
    /// Sweeping the positions that can be reached from the start.
    SweepForwards,
    /// Sweeping the positions from which the goal can be reached.
    SweepBackwards,
    /// Adding up solutions or games.
    Counting,
    /// Listing solutions.
    Listing,
    /// Solving the problems of a survey.
    Surveying,
    /// Building a graph.
    Graphing,
    /// Trying out new puzzles.
    Generating,
}

impl std::fmt::Display for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Preparing => f.write_str("preparing"),
            Self::Pass { number, width } => write!(f, "pass {number}, width {width}"),
            Self::Certificates => f.write_str("looking for a proof"),
            Self::Level { pegs } => write!(f, "level of {pegs} pegs"),
            Self::SweepForwards => f.write_str("sweeping forwards"),
            Self::SweepBackwards => f.write_str("sweeping backwards"),
            Self::Counting => f.write_str("counting"),
            Self::Listing => f.write_str("listing solutions"),
            Self::Surveying => f.write_str("surveying"),
            Self::Graphing => f.write_str("building the graph"),
            Self::Generating => f.write_str("generating"),
        }
    }
}
