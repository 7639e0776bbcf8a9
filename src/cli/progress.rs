//! The progress bar. It polls the job from a thread of its own, so the job never waits for it.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use pegsol::Progress;
use pegsol::render::Answer;

use super::delayed::DelayedThread;
use super::{output, signals};

/// A job that ends sooner than this shows nothing.
pub const DELAY: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(125);

pub fn show_during<T>(job: impl FnOnce() -> T) -> T {
    if stderr().is_terminal() { watch_during(|_| {}, job) } else { job() }
}

/// Also shows the progress to `watch`, whether or not there is a terminal.
pub fn watch_during<T>(
    mut watch: impl FnMut(&Progress) + Send + 'static,
    job: impl FnOnce() -> T,
) -> T {
    if output::is_quiet() {
        return job();
    }
    let (monitor, began) = (signals::monitor(), Instant::now());
    let (running, ended) = mpsc::channel::<()>();
    let bar = DelayedThread::after(DELAY, move || {
        let mut pause = Duration::ZERO;
        while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            let progress = monitor.progress();
            watch(&progress);
            if stderr().is_terminal() {
                let text = Answer::progress(&progress, began.elapsed()).to_string();
                output::show_progress(&Vec::from_iter(text.lines().map(str::to_owned)));
            }
            pause = REFRESH;
        }
        output::show_progress(&[]);
    });
    // These are dropped in order, after a panic too: the bar is told to end, and then waited for.
    let _guards = (running, bar);
    job()
}
