//! Dealing tasks out to threads. Where there are no threads, the calling one does them all.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError, mpsc};

use super::budget::IN_BROWSER;
use super::{Budget, Stop};

pub(super) static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// A panic in another thread ends the whole job, so a poisoned lock needs no handling.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Budget {
    /// Deals the tasks out in order, and gives their results in that order.
    pub fn map<S, T: Send>(
        &self,
        tasks: impl ExactSizeIterator<Item = S> + Send,
        work: impl Fn(S) -> T + Sync,
    ) -> Vec<T> {
        let results = Mutex::new(Vec::from_iter((0..tasks.len()).map(|_| None)));
        let (count, tasks) = (tasks.len(), Mutex::new(tasks.enumerate()));
        self.on_each_thread(count, &|| {
            for (nth, task) in std::iter::from_fn(|| lock(&tasks).next()) {
                let result = work(task);
                lock(&results)[nth] = Some(result);
            }
        });
        lock(&results).drain(..).flatten().collect()
    }

    /// As [`map`](Self::map), for work that can fail. No task begins once the job must stop.
    pub fn try_map<S, T: Send>(
        &self,
        tasks: impl ExactSizeIterator<Item = S> + Send,
        work: impl Fn(S) -> Result<T, Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        self.map(tasks, |task| self.check().and_then(|()| work(task))).into_iter().collect()
    }

    /// Deals out the tasks below `count`, and gives each result to `take` on this thread as soon as
    /// it is ready. If that fails, the tasks under way are cancelled and no more begin.
    pub fn for_each_done<T: Send>(
        &self,
        count: usize,
        work: &(dyn Fn(usize, &Self) -> T + Sync),
        take: &mut dyn FnMut(usize, T) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (part, tasks) = (&self.cancellable(), &Mutex::new(0..count));
        let results = || {
            let begun = std::iter::from_fn(|| part.check().ok().and_then(|()| lock(tasks).next()));
            begun.map(|nth| (nth, work(nth, part)))
        };
        if !IN_BROWSER && self.threads().min(count) > 1 {
            std::thread::scope(|scope| {
                let (sender, ready) = mpsc::channel();
                for sender in std::iter::repeat_n(sender, self.threads().min(count)) {
                    let worker = move || results().try_for_each(|done| sender.send(done)).is_ok();
                    let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
                }
                let taken = ready.iter().try_for_each(|(nth, result)| take(nth, result));
                taken.inspect_err(|_| part.cancel())
            })?;
        }
        // Any tasks that are left found no other thread.
        results().try_for_each(|(nth, result)| take(nth, result))
    }

    /// Not generic, so that the threading is compiled once.
    fn on_each_thread(&self, most: usize, worker: &(dyn Fn() + Sync)) {
        std::thread::scope(|scope| {
            for _ in 1..self.threads().min(most) {
                // A thread that the system refuses just leaves its tasks to the others.
                let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
            }
            worker();
        });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::Limits;

    fn until_stopped(budget: &Budget) {
        while budget.check().is_ok() {
            std::thread::yield_now();
        }
    }

    #[test]
    fn each_result_is_taken_once_on_any_number_of_threads() {
        for threads in [1, 2, 7] {
            let (budget, mut taken) = (Budget::start(&Limits::new().threads(threads)), Vec::new());
            let mut take = |nth, square| {
                taken.push((nth, square));
                Ok(())
            };
            assert_eq!(budget.for_each_done(50, &|nth, _| nth * nth, &mut take), Ok(()));
            taken.sort_unstable();
            assert_eq!(taken, Vec::from_iter((0..50).map(|nth| (nth, nth * nth))));
        }
    }

    #[test]
    fn a_result_overtakes_a_slow_task_and_its_refusal_cancels_the_rest() {
        let limits = Limits::new().threads(2).time(std::time::Duration::from_secs(60));
        let (budget, begun) = (Budget::start(&limits), AtomicUsize::new(0));
        let work = |nth, part: &Budget| {
            begun.fetch_add(1, Relaxed);
            if nth != 1 {
                until_stopped(part);
            }
        };
        let mut refuse = |nth, ()| if nth == 1 { Err(Stop::DiskLimit) } else { Ok(()) };
        assert_eq!(budget.for_each_done(50, &work, &mut refuse), Err(Stop::DiskLimit));
        assert!(begun.into_inner() <= 3);
        assert_eq!(budget.check(), Ok(()));
    }
}
