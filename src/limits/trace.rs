//! Lets a test assert that a fast path really ran. Outside tests it compiles to nothing.

use super::Budget;

/// A part of the engines that small puzzles never reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FastPath {
    Sharding,
    LearnedPagodas,
    Bidirectional,
    Bitmap,
    Split,
    Runs,
    Batches,
    Resumed,
    ListedGuide,
    Bridged,
}

impl Budget {
    #[cfg(not(test))]
    pub fn trace(&self, _: FastPath) {}

    #[cfg(test)]
    pub fn trace(&self, path: FastPath) {
        self.monitor().0.traced.lock().unwrap().insert(path);
    }
}

#[cfg(test)]
impl super::Monitor {
    /// The paths that the jobs with this monitor took.
    pub(crate) fn traced(&self) -> Vec<FastPath> {
        self.0.traced.lock().unwrap().iter().copied().collect()
    }
}
