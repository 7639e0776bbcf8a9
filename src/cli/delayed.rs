//! A thread that starts only if it is still wanted after a delay. To start and join one would add a
//! twentieth to the time of an easy puzzle.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

enum State {
    Waiting { until: Instant, task: Box<dyn FnOnce() + Send> },
    Started(JoinHandle<()>),
}

/// There is one at a time. Dropping it calls the task off or, if that has begun, waits for it.
pub struct DelayedThread(());

impl DelayedThread {
    pub fn after(delay: Duration, task: impl FnOnce() + Send + 'static) -> Self {
        *state() = Some(State::Waiting { until: Instant::now() + delay, task: Box::new(task) });
        Self(())
    }
}

impl Drop for DelayedThread {
    fn drop(&mut self) {
        let last = state().take();
        if let Some(State::Started(thread)) = last {
            // Its panic has been printed already.
            let _ = thread.join();
        }
    }
}

/// For a thread that runs anyway to call often. If the system refuses a thread, the task is dropped.
pub fn start_if_due() {
    let mut state = state();
    *state = match state.take() {
        Some(State::Waiting { until, task }) if until <= Instant::now() => {
            std::thread::Builder::new().spawn(task).ok().map(State::Started)
        }
        other => other,
    };
}

fn state() -> MutexGuard<'static, Option<State>> {
    static STATE: Mutex<Option<State>> = Mutex::new(None);
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
