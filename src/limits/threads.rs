//! Dealing tasks out to threads. Where there are no threads, the calling one does them all.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use super::Budget;

pub(super) static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// A panic in another thread ends the whole job, so a poisoned lock needs no handling.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Budget {
    /// Runs `work` once on each thread, this one included, and gathers the results. Each is given
    /// an iterator that deals out `0..tasks` in order, every task to exactly one thread.
    pub fn share<T: Send>(
        &self,
        tasks: usize,
        work: impl Fn(&mut dyn Iterator<Item = usize>) -> T + Sync,
    ) -> Vec<T> {
        let results = Mutex::new(Vec::new());
        self.run_workers(tasks, &|tasks| {
            let result = work(tasks);
            lock(&results).push(result);
        });
        std::mem::take(&mut lock(&results))
    }

    /// Not generic, so that the threading is compiled once.
    fn run_workers(&self, tasks: usize, work: &(dyn Fn(&mut dyn Iterator<Item = usize>) + Sync)) {
        let next = AtomicUsize::new(0);
        let deal = || Some(next.fetch_add(1, Relaxed)).filter(|&task| task < tasks);
        let worker = || work(&mut std::iter::from_fn(deal));
        std::thread::scope(|scope| {
            for _ in 1..self.threads().min(tasks) {
                // A thread that the system refuses just leaves its tasks to the others.
                let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
            }
            worker();
        });
    }
}
