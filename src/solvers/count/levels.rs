//! Counting on any board, by listing its classes level by level. The work is in proportion to the
//! positions reached, however large the board.

use std::cell::Cell;

use serde_json::{Value, json};

use super::retrograde::WinningLevels;
use super::{Counts, Figure, Games, Odds};
use crate::board::bits::Bits;
use crate::board::symmetry::{Group, Symmetry};
use crate::board::{PlainPuzzle, Position};
use crate::levels::{
    Archive, Census, CensusLevel, Chance, Count, Expansion, Frontier, History, Keep, Label, Level,
    LongSearch, Scope, Ways,
};
use crate::limits::{Budget, Forecast, Stage, Stop};
use crate::packed::{Direction, GoalTest, PackedBoard};

/// Adds a level to the record of those before it.
type Tally<'a, const N: usize, V> = &'a mut dyn FnMut(&Level<N, V>, &Value) -> Result<Value, Stop>;

pub(crate) struct LevelCounter<'a, const N: usize> {
    pub(super) puzzle: &'a PlainPuzzle,
    pub(super) packed: PackedBoard<'a, N>,
    /// The work of a bitmap, in classes, if one is on offer.
    bitmap_work: Option<u64>,
    /// A census also counts the positions that each of these fixes.
    pub probes: &'a [Symmetry],
    forecast: Cell<Option<Forecast>>,
    /// Whether they have stopped because the bitmap looks quicker.
    has_given_way: Cell<bool>,
}

impl<'a, const N: usize> LevelCounter<'a, N> {
    /// `group` must keep both start and goal.
    pub fn new(puzzle: &'a PlainPuzzle, group: &Group, bitmap_work: Option<u64>) -> Self {
        let packed = PackedBoard::new(puzzle.board(), group.clone());
        let (forecast, has_given_way) = Default::default();
        Self { puzzle, packed, bitmap_work, probes: &[], forecast, has_given_way }
    }

    /// Fills in these figures, each level as soon as it is finished.
    pub fn count(
        &self,
        figures: &[Figure],
        counts: &mut Counts,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let wanted = Figure::to_flags(figures);
        let probes = self
            .probes
            .iter()
            .map(|probe| Value::from_iter(probe.0.iter().map(|hole| hole.index())));
        let task = json!({ "count": wanted, "probes": Value::from_iter(probes) });
        let mut search = LongSearch::begin(self.puzzle, &self.packed.group, task, budget);
        if search.conclusion().is_some_and(|saved| counts.restore(&saved).is_some()) {
            return Ok(());
        }
        let name = search.name("");
        let counted =
            search.step(Value::Null, |budget| self.count_each(&name, figures, counts, budget));
        match counted {
            Ok(()) => search.conclude(&counts.to_record()),
            Err(_) if self.has_given_way.get() => search.conclude(&Value::Null),
            Err(_) => counts.forecast = self.forecast.get(),
        }
        budget.report(|progress| progress.forecast = None);
        counted
    }

    fn count_each(
        &self,
        name: &str,
        figures: &[Figure],
        counts: &mut Counts,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let wants = |figure| figures.contains(&figure);
        let forwards = &Expansion::forwards(&self.packed, budget);
        if let (true, Some(census)) = (wants(Figure::Reachable), &mut counts.reachable) {
            self.descend(format!("{name}reachable"), (), forwards, None, &mut |level, note| {
                *census = Census::from_record(note).unwrap_or_default();
                self.add_to(census, level, &[Direction::Forwards], budget)?;
                Ok(census.to_record())
            })?;
            census.is_complete = true;
        }
        if figures.iter().any(Figure::needs_solutions) {
            let mut winning = WinningLevels::find(self, name, budget, &mut |level, views| {
                counts
                    .winning
                    .as_mut()
                    .map_or(Ok(()), |census| self.add_to(census, level, views, budget))
            })?;
            counts.winning.iter_mut().for_each(|census| census.is_complete = true);
            if wants(Figure::Solutions) || wants(Figure::Finishes) {
                let (solutions, last) = winning.solutions(name)?;
                counts.solutions = wants(Figure::Solutions).then_some(solutions);
                if wants(Figure::Finishes) {
                    counts.record_finishes(&self.by_last_peg(&last, budget)?, &self.packed.group);
                }
            }
        }
        if wants(Figure::Odds) {
            let mut odds = self.odds(format!("{name}odds"), forwards)?;
            if self.puzzle.can_pass_goal() {
                let until_goal = Expansion { until: Some(&GoalTest::of(self.puzzle)), ..*forwards };
                odds.goal = self.odds(format!("{name}first-odds"), &until_goal)?.goal;
            }
            counts.odds = Some(odds);
        }
        if let (true, Some(games)) = (wants(Figure::Games), &mut counts.games) {
            self.descend(
                format!("{name}games"),
                Count::ONE,
                forwards,
                None,
                &mut |level, note| {
                    let jumps = &self.packed.jumps;
                    let is_over = |pegs| jumps.count_legal(pegs) == 0;
                    *games = Games::from_record(note).unwrap_or_default();
                    games.record(level.pegs, ways_to(level, &is_over, budget)?);
                    Ok(games.to_record())
                },
            )?;
            games.is_complete = true;
        }
        Ok(())
    }

    /// The ways to a level of lone pegs, by the hole of each class's stored member.
    fn by_last_peg(&self, level: &Level<N, Count>, budget: &Budget) -> Result<Vec<Count>, Stop> {
        let add = |sums: &mut [Count], _: &mut Vec<_>, pegs, ways: &Count| {
            Position::from_bits(pegs).pegs().for_each(|hole| sums[hole.index()] += ways);
        };
        level.sums(budget, Scope::All, self.packed.board.holes().len(), &add)
    }

    /// Passes the chance of random play down the levels. It adds to that of the goal each time
    /// that the goal is met.
    fn odds(&self, name: String, expansion: &Expansion<N>) -> Result<Odds, Stop> {
        let (jumps, goal) = (&self.packed.jumps, GoalTest::<N>::of(self.puzzle));
        // A class is labelled with what it passes along each of its jumps.
        let share: Keep<N, Chance> = &|entries, positions| {
            for ((_, chance), &pegs) in entries.iter_mut().zip(positions) {
                *chance = chance.along_each(jumps.count_legal(pegs));
            }
        };
        let at_start = Chance(1.0).along_each(jumps.count_legal(self.puzzle.start().bits()));
        let mut odds = Odds::default();
        self.descend(name, at_start, expansion, Some(share), &mut |level, note| {
            let is_near_goal = goal.is_within_reach(level.pegs);
            let add = |sums: &mut [Chance], _: &mut Vec<_>, pegs, each: &Chance| {
                let choices = jumps.count_legal(pegs);
                if choices == 0 {
                    sums[0] += each;
                }
                if is_near_goal && goal.is_met(pegs, level.pegs) {
                    sums[1].0 += each.0 * choices.max(1) as f64;
                }
            };
            let sums = level.sums(expansion.budget, Scope::All, 2, &add)?;
            odds = Odds::from_record(note).unwrap_or_default();
            odds.add_ending(level.pegs, sums[0].0);
            odds.goal += sums[1].0;
            Ok(odds.to_record())
        })?;
        Ok(odds)
    }

    /// Plays from the start until no jump is left, and shows each level to `tally`.
    fn descend<V: Label<N>>(
        &self,
        name: String,
        at_start: V,
        expansion: &Expansion<N>,
        keep: Option<Keep<N, V>>,
        tally: Tally<N, V>,
    ) -> Result<(), Stop> {
        let budget = expansion.budget;
        let _phase = budget.begin(Stage::Counting);
        let mut frontier = self.frontier(name, at_start, History::Dropped, expansion)?;
        loop {
            frontier.note = tally(&frontier.level, &frontier.note)?;
            if frontier.level.is_empty() {
                return Ok(());
            }
            self.look_ahead(&frontier, None, frontier.level.pegs, budget)?;
            frontier.advance_by(budget, |level| expansion.next(level, keep))?;
        }
    }

    /// A search from the start, as far on as an earlier run left it.
    pub(super) fn frontier<V: Label<N>>(
        &self,
        name: String,
        at_start: V,
        history: History,
        expansion: &Expansion<N>,
    ) -> Result<Frontier<N, V>, Stop> {
        let first = Frontier::new(&[self.puzzle.start()], at_start, expansion)?;
        let mut frontier = first.archived(Archive::new(Some(name), 0), history);
        frontier.rewind(usize::MAX, expansion).map(|()| frontier)
    }

    /// Makes a forecast of so many more `levels`, and gives way if they look like more work than the bitmap.
    /// If they are to meet a `far` side, pagodas prune so much that only these levels count.
    pub(super) fn look_ahead<V: Label<N>>(
        &self,
        frontier: &Frontier<N, V>,
        far: Option<&Frontier<N, V>>,
        levels: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        /// The first levels say little, so spend this fraction of a bitmap's work before judging.
        const TRIALS_IN_A_BITMAP: u64 = 64;
        let Some(work) = self.bitmap_work else {
            self.forecast.set(frontier.foretell_alone(levels, budget));
            return Ok(());
        };
        let done = far.into_iter().chain([frontier]).flat_map(|side| &side.sizes).sum::<u64>();
        let to_come: f64 = match far {
            Some(_) => frontier.forecast().take(levels).sum(),
            None => frontier.forecast().sum(),
        };
        let is_slower = done > work / TRIALS_IN_A_BITMAP && to_come > work as f64;
        self.has_given_way.set(is_slower);
        if is_slower { Err(Stop::TimeLimit) } else { Ok(()) }
    }

    /// The result of some counting, or `None` if it [gave way](Self::look_ahead).
    pub(super) fn unless_given_way<T>(&self, counted: Result<T, Stop>) -> Result<Option<T>, Stop> {
        if self.has_given_way.get() { Ok(None) } else { counted.map(Some) }
    }

    /// How many positions a class has. `images` is left with them, each equally often.
    fn orbit(packed: &PackedBoard<N>, pegs: Bits<N>, images: &mut Vec<Bits<N>>) -> usize {
        images.resize(packed.forms.order(), Bits::EMPTY);
        packed.forms.fill_images(pegs, images);
        images.len() / images.iter().filter(|&&image| image == pegs).count()
    }

    /// Adds a level as each of these directions sees it. A complement has the same symmetries.
    fn add_to(
        &self,
        census: &mut Census,
        level: &Level<N>,
        views: &[Direction],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let Self { packed, probes, .. } = self;
        let order = packed.forms.order();
        // Most classes have a position for each symmetry, so it is the shortfall that is added up.
        let scope = if probes.is_empty() { Scope::Symmetric } else { Scope::All };
        let add = |sums: &mut [Count], images: &mut Vec<_>, pegs, (): &()| {
            let orbit = Self::orbit(packed, pegs, images);
            sums[0] += &((order - orbit) as u128).into();
            for (probe, fixed) in probes.iter().zip(&mut sums[1..]) {
                let kept = images.iter().filter(|&&image| probe.keeps(Position::from_bits(image)));
                *fixed += &((kept.count() * orbit / order) as u128).into();
            }
        };
        let sums = match order + probes.len() {
            1 => vec![Count::ZERO],
            _ => level.sums(budget, scope, 1 + probes.len(), &add)?,
        };
        let sum = |nth: usize| sums[nth].to_u128().expect("positions are few") as u64;
        let (classes, holes) = (level.len(), packed.board.holes().len());
        census.fixed.resize(probes.len(), vec![0; self.puzzle.start().peg_count() + 1]);
        for &view in views {
            let pegs = view.pegs(level.pegs, holes);
            (1..).zip(&mut census.fixed).for_each(|(nth, fixed)| fixed[pegs] += sum(nth));
            census.record(CensusLevel {
                pegs,
                positions: classes * order as u64 - sum(0),
                classes,
            });
        }
        Ok(())
    }
}

/// The ways to those of a level's positions that are `chosen`.
pub(super) fn ways_to<const N: usize>(
    level: &Level<N, Count>,
    chosen: &(dyn Fn(Bits<N>) -> bool + Sync),
    budget: &Budget,
) -> Result<Count, Stop> {
    let add = |sums: &mut [Count], _: &mut Vec<_>, pegs, ways: &Count| {
        if chosen(pegs) {
            sums[0] += ways;
        }
    };
    Ok(level.sums(budget, Scope::All, 1, &add)?.remove(0))
}
