//! Exit statuses.

use pegsol::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Solved or done, or a best-so-far that is not proved optimal.
    Done = 0,
    /// Proved impossible, or a claim that does not hold.
    Refuted = 1,
    BadInput = 2,
    Undecided = 3,
    /// The terminal went away.
    HungUp = 129,
    Interrupted = 130,
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Interrupted => Self::Interrupted,
            _ => Self::Undecided,
        }
    }
}
