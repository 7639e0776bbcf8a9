//! The sizes of the levels of a set of positions.

/// How many positions a set holds, level by level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The finished levels that hold a position, most pegs first.
    pub levels: Vec<CensusLevel>,
    /// Whether every level is finished.
    pub is_complete: bool,
    /// For each symmetry that was asked about, the positions that it fixes, by their number of pegs.
    pub(crate) fixed: Vec<Vec<u64>>,
}

impl Census {
    /// The number of positions, if every level is finished.
    pub fn positions(&self) -> Option<u64> {
        self.is_complete.then(|| self.levels.iter().map(|level| level.positions).sum())
    }

    /// The number of classes, if every level is finished.
    pub fn classes(&self) -> Option<u64> {
        self.is_complete.then(|| self.levels.iter().map(|level| level.classes).sum())
    }

    pub(crate) fn record(&mut self, level: CensusLevel) {
        let place = self.levels.binary_search_by(|known| level.pegs.cmp(&known.pegs));
        if let (Err(place), 1..) = (place, level.positions) {
            self.levels.insert(place, level);
        }
    }
}

/// The positions of a [`Census`] that have one number of pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusLevel {
    /// That number.
    pub pegs: usize,
    /// How many positions there are.
    pub positions: u64,
    /// How many there are if images of each other count once.
    pub classes: u64,
}
