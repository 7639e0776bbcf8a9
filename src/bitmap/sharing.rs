//! Shares a pass over the blocks among the threads, and reports how far it has got.

use std::sync::Mutex;

use super::Bitmap;
use crate::limits::{Budget, Stage, Stop, lock};

pub(super) struct Sharing<'a>(&'a Budget);

impl Bitmap {
    pub(super) fn begin<'a>(&self, stage: Stage, budget: &'a Budget) -> Sharing<'a> {
        let blocks = self.directory.anchors.len() as u64;
        budget.report(|shown| (shown.stage, shown.steps) = (stage, Some((0, blocks))));
        Sharing(budget)
    }
}

impl Sharing<'_> {
    /// Runs `work` on each share, and returns the results in order. With its result, `work` gives
    /// the number of blocks that it has done.
    pub fn share<S, T: Send>(
        &self,
        shares: impl ExactSizeIterator<Item = S> + Send,
        work: impl Fn(S) -> (usize, T) + Sync,
    ) -> Result<Vec<T>, Stop> {
        let (count, shares) = (shares.len(), Mutex::new(shares.enumerate()));
        let next = || lock(&shares).next();
        let results = Mutex::new(Vec::from_iter((0..count).map(|_| None)));
        let by_thread = self.0.share(count, |_| {
            while let Some((nth, share)) = next() {
                self.0.check()?;
                let (blocks, result) = work(share);
                lock(&results)[nth] = Some(result);
                self.0.report(|shown| {
                    shown.steps = shown.steps.map(|(done, all)| (done + blocks as u64, all));
                });
            }
            Ok(())
        });
        by_thread.into_iter().collect::<Result<(), Stop>>()?;
        Ok(lock(&results).drain(..).flatten().collect())
    }
}
