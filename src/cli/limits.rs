//! The flags that limit a job, and running one under them.

use std::num::NonZeroUsize;
use std::time::Duration;

use bytesize::ByteSize;
use pegsol::Limits;

use super::{progress, signals};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,

    /// Keep tables within this size, such as 512M or 4G [default: 3/4 of the available memory]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,

    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,
}

impl LimitArgs {
    /// The limits of a job that a signal stops.
    pub fn limits(&self) -> Limits {
        self.unwatched().monitor(signals::monitor())
    }

    pub fn unwatched(&self) -> Limits {
        let threads = self.threads.map_or(0, usize::from);
        let mut limits = Limits::new().threads(threads);
        if let Some(time) = self.time_limit {
            limits = limits.time(time);
        }
        if let Some(bytes) = self.memory_limit {
            limits = limits.memory(bytes);
        }
        limits
    }

    /// For a command that times each of its searches: these limits, with a time unless one was given.
    pub fn timed(&self, limits: &Limits, default: Duration) -> Limits {
        limits.clone().time(self.time_limit.unwrap_or(default))
    }

    /// Runs a command's job, with a progress bar, until it ends or a signal stops it.
    pub fn run<T>(&self, job: impl FnOnce(&Limits) -> T) -> T {
        progress::show_during(|| job(&self.limits()))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 10 or 0.5")
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number from 1 up")
}

/// `M` and `G` are powers of two, as they are for `ulimit` and `sort`.
pub fn size(text: &str) -> Result<u64, &'static str> {
    let is_bare_prefix = text.ends_with(|unit: char| "kmgt".contains(unit.to_ascii_lowercase()));
    let size = format!("{text}{}", if is_bare_prefix { "iB" } else { "" }).parse::<ByteSize>();
    size.map(|size| size.as_u64()).map_err(|_| "give a size such as 512M or 4G")
}
