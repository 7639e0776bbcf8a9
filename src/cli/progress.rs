//! The progress bar. It polls the job from a thread of its own, so the job never waits for it.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use pegsol::Progress;
use thousands::Separable;

use super::{output, signals};

/// A job that ends sooner than this shows nothing.
pub const DELAY: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(125);
const BAR_WIDTH: u64 = 20;

pub fn show_during<T>(job: impl FnOnce() -> T) -> T {
    if output::is_quiet() || !stderr().is_terminal() {
        return job();
    }
    std::thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let (began, mut pause) = (Instant::now(), DELAY);
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let (progress, elapsed) = (signals::monitor().progress(), began.elapsed());
                output::show_progress(&[findings(&progress, elapsed), effort(&progress, elapsed)]);
                pause = REFRESH;
            }
            output::show_progress(&[]);
        });
        job()
    })
}

fn findings(progress: &Progress, elapsed: Duration) -> String {
    let known =
        [("fewest pegs", progress.fewest_pegs), ("best", progress.best), ("bound", progress.bound)];
    let known = known.into_iter().filter_map(|(what, value)| Some(format!(", {what} {}", value?)));
    let bar = progress.steps.map(|(done, total)| {
        let percent = (done as f64 / total as f64 * 100.0).min(100.0) as u64;
        let filled = "█".repeat((percent * BAR_WIDTH / 100) as usize);
        format!(" {filled:░<width$} {percent}%", width = BAR_WIDTH as usize)
    });
    format!("{}s {}{}", elapsed.as_secs(), progress.stage, String::from_iter(known.chain(bar)))
}

fn effort(progress: &Progress, elapsed: Duration) -> String {
    let memory = ByteSize(progress.memory);
    if progress.positions == 0 {
        return format!("  {memory}");
    }
    let rate = (progress.positions as f64 / elapsed.as_secs_f64()) as u64;
    let [positions, rate] = [progress.positions, rate].map(|count| count.separate_with_commas());
    format!("  {positions} positions, {rate} a second, {memory}")
}
