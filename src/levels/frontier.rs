//! The newest level of a breadth-first search, and a forecast of those to come.

use std::time::Duration;

use serde_json::{Value, json};
use web_time::Instant;

use super::{Archive, Expansion, Label, Level};
use crate::board::Position;
use crate::limits::{Budget, Forecast, Stop};

/// Which levels a search needs, once it has moved on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum History {
    Dropped,
    Kept,
}

pub(crate) struct Frontier<const N: usize, V = ()> {
    pub level: Level<N, V>,
    /// Of every level so far, this one included.
    pub sizes: Vec<u64>,
    /// What the search knows besides. It is saved with the next level, and comes back with that.
    pub note: Value,
    pub archive: Archive<N, V>,
    history: History,
    first: Level<N, V>,
    /// The most jumps that can be played from the first level.
    length: usize,
    /// What the last step took for each parent.
    seconds_each: f64,
}

impl<const N: usize, V: Label<N>> Frontier<N, V> {
    /// The starts must all have the same number of pegs.
    pub fn new(starts: &[Position], label: V, expansion: &Expansion<N>) -> Result<Self, Stop> {
        let Expansion { packed, budget, direction, .. } = *expansion;
        let classes =
            Vec::from_iter(starts.iter().map(|&start| packed.group.canonical(start).bits()));
        let level = Level::of(starts[0].peg_count(), &classes, &label, budget)?;
        Ok(Self {
            sizes: vec![level.len()],
            note: Value::Null,
            archive: Archive::new(None, 0),
            history: History::Dropped,
            first: level.clone(),
            level,
            length: direction.orient::<N>(starts[0].bits(), packed.board.full().bits()).len(),
            seconds_each: 0.0,
        })
    }

    /// Gives its levels to an archive. Call [`rewind`](Self::rewind) to go on from those it has.
    pub fn archived(self, archive: Archive<N, V>, history: History) -> Self {
        Self { archive, history, ..self }
    }

    /// Goes to the deepest whole level in the archive that is not beyond this depth, or else to the first.
    pub fn rewind(&mut self, depth: usize, expansion: &Expansion<N>) -> Result<(), Stop> {
        let mut stored =
            (1..=depth.min(self.length + 1)).rev().map(|depth| self.archive.get(depth, expansion));
        let first = || (self.first.clone(), json!({ "sizes": [self.first.len()] }));
        let (level, mut note) =
            stored.find_map(Result::transpose).transpose()?.unwrap_or_else(first);
        self.sizes =
            note["sizes"].as_array().into_iter().flatten().filter_map(Value::as_u64).collect();
        (self.level, self.note) = (level, note["search"].take());
        Ok(())
    }

    /// How many jumps the level is from the first.
    pub fn depth(&self) -> usize {
        self.sizes.len() - 1
    }

    /// Moves on by one jump.
    pub fn advance(&mut self, expansion: &Expansion<N>) -> Result<(), Stop> {
        self.advance_by(expansion.budget, |level| expansion.next(level, None))
    }

    /// Moves on to the level that `step` makes of this one.
    pub fn advance_by(
        &mut self,
        budget: &Budget,
        step: impl FnOnce(&Level<N, V>) -> Result<Level<N, V>, Stop>,
    ) -> Result<(), Stop> {
        let (began, depth) = (Instant::now(), self.depth());
        let next = step(&self.level)?;
        self.seconds_each = began.elapsed().as_secs_f64() / self.level.len().max(1) as f64;
        let sizes = Vec::from_iter(self.sizes.iter().copied().chain([next.len()]));
        self.archive.put(
            depth + 1,
            &next,
            json!({ "sizes": sizes, "search": self.note }),
            budget,
        )?;
        (self.level, self.sizes) = (next, sizes);
        if self.history == History::Dropped {
            self.archive.discard(depth, budget)?;
        }
        Ok(())
    }

    /// How many times larger the level is than the one before.
    pub fn growth(&self) -> f64 {
        self.level.len() as f64 / self.sizes[self.depth().saturating_sub(1)].max(1) as f64
    }

    /// A guess at the sizes of the levels to come. A wrong one only costs time.
    ///
    /// Each level grows by a smaller factor than the one before. On the English board, whose
    /// game has 32 pegs, that factor falls to about 0.87 of itself at each level. A longer game
    /// is taken to slow down as much over its whole length.
    pub fn forecast(&self) -> impl Iterator<Item = f64> {
        let slowing = 0.87_f64.powf(32.0 / self.length.max(32) as f64);
        let mut size = self.level.len() as f64;
        let mut growth = self.growth();
        (self.depth() + 1..self.length).map(move |_| {
            growth *= slowing;
            size *= growth;
            size
        })
    }

    /// What so many more `levels` would take.
    fn outlook(&self, levels: usize, budget: &Budget) -> Forecast {
        let size = self.level.len() as f64;
        let (sum, peak) = self
            .forecast()
            .take(levels)
            .fold((0.0, size), |(sum, peak), next| (sum + next, peak.max(next)));
        let held = match self.history {
            History::Dropped => 2.0 * peak,
            History::Kept => sum + self.sizes.iter().sum::<u64>() as f64,
        };
        // A small level is mostly its directory, which says nothing of a large one.
        let bytes_each = self.level.store.bytes as f64 / size.max(1.0);
        let (bytes, ranks) =
            ((held * bytes_each) as u64, budget.cluster().map_or(1, |all| all.ranks() as u64));
        let fits = match budget.work_dir() {
            Some(_) => bytes / ranks <= budget.disk_limit(),
            None => budget.has_room_for((bytes / ranks).saturating_sub(self.level.bytes() / ranks)),
        };
        let time = Duration::try_from_secs_f64(sum * self.seconds_each).unwrap_or(Duration::MAX);
        Forecast { bytes, time, fits, has_work_dir: budget.work_dir().is_some() }
    }

    /// Shows what so many more `levels` would take, once there are enough to go by.
    pub fn foretell(&self, levels: usize, budget: &Budget) -> Option<Forecast> {
        const LEAST_TELLING_SIZE: u64 = 1 << 17;
        let is_telling =
            self.sizes.iter().any(|&size| size >= LEAST_TELLING_SIZE) && self.seconds_each > 0.0;
        let forecast = is_telling.then(|| self.outlook(levels, budget));
        budget.report(|progress| progress.forecast = forecast);
        forecast
    }

    /// As [`foretell`](Self::foretell), for levels that have the job to themselves, so that their
    /// time is the job's. It is shown until the present phase ends.
    pub fn foretell_alone(&self, levels: usize, budget: &Budget) -> Option<Forecast> {
        let forecast = self.foretell(levels, budget)?;
        let time = |parents: u64| Duration::from_secs_f64(parents as f64 * self.seconds_each);
        let spent = time(self.sizes[..self.depth()].iter().sum());
        // The last of those levels is made, but not expanded.
        let later = self.outlook(levels.saturating_sub(1), budget).time;
        budget.foresee(spent, later.saturating_add(time(self.level.len())));
        Some(forecast)
    }

    /// Whether the next level is worth its cost, when a heuristic has `searched` so many positions
    /// and at most so many `levels` remain. Levels keep pace with the heuristic if they look like
    /// fitting. If not they get a hundredth of that, enough to notice an early end.
    pub fn is_due(&self, levels: usize, searched: u64, budget: &Budget) -> bool {
        let size = self.level.len();
        size <= searched && (size <= searched / 100 || self.outlook(levels, budget).fits)
    }
}
