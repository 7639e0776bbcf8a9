//! The beam threshold, which keeps a depth-first pass as narrow as a beam.

use std::collections::BinaryHeap;

use crate::limits::{Budget, Reservation};
use crate::search::score::Score;

/// Admits a position only if its score would be among the best `width` admitted at its depth.
/// It can lose solutions, so a pass in which it turned anything away proves nothing.
pub(crate) struct BeamThreshold {
    /// `None` admits everything.
    width: Option<usize>,
    /// For each depth, the best scores so far, with the worst of them on top.
    admitted: Vec<BinaryHeap<Score>>,
    /// For each depth, the score to beat.
    bars: Vec<Score>,
}

impl BeamThreshold {
    /// Bytes that even the smallest memory limit allows, so that narrow passes can always run.
    const BYTES_ALWAYS_ALLOWED: u64 = 1 << 20;

    pub fn new(width: Option<usize>, depths: usize) -> Self {
        Self { width, admitted: vec![BinaryHeap::new(); depths], bars: vec![Score::MAX; depths] }
    }

    /// The most memory that a threshold can come to hold. One that does not fit is left out, which
    /// makes the pass exhaustive.
    pub fn reserve(width: usize, depths: usize, budget: &Budget) -> Option<Reservation> {
        let bytes = (width as u64).saturating_mul((depths * size_of::<Score>()) as u64);
        budget.reserve(bytes.saturating_sub(Self::BYTES_ALWAYS_ALLOWED)).ok()
    }

    /// A score must be below this to be admitted.
    #[inline]
    pub fn bar(&self, depth: usize) -> Score {
        self.bars[depth]
    }

    #[inline]
    pub fn admit(&mut self, depth: usize, score: Score) {
        let Some(width) = self.width else { return };
        let best = &mut self.admitted[depth];
        if best.len() < width {
            best.push(score);
        } else if let Some(mut worst) = best.peek_mut() {
            *worst = score;
        }
        if best.len() == width {
            self.bars[depth] = best.peek().copied().unwrap_or(Score::MAX);
        }
    }
}
