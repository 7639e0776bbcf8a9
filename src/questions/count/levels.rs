//! Counting on any board, by listing its classes level by level. The work is in proportion to the
//! positions reached, however large the board.

use super::{Counts, Figure};
use crate::board::bits::Bits;
use crate::board::symmetry::{Group, Symmetry};
use crate::board::{Position, Puzzle};
use crate::levels::{Census, CensusLevel, Count, Expansion, Frontier, Label, Level};
use crate::limits::{Budget, Stage, Stop};
use crate::packed::{Direction, GoalTest, PackedBoard};

/// Is shown a level, with its number of pegs.
type Inspect<'a, const N: usize, V> = &'a mut dyn FnMut(usize, &Level<N, V>) -> Result<(), Stop>;

pub(super) struct LevelCounter<'a, const N: usize> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    pub packed: PackedBoard<'a, N>,
    goal: GoalTest<N>,
    /// The work of a bitmap, in classes, if one is on offer. The levels give way to it as they do
    /// when memory runs out, once they look like more work.
    bitmap_work: Option<u64>,
    /// A census also counts the positions that each of these fixes.
    pub probes: &'a [Symmetry],
}

impl<'a, const N: usize> LevelCounter<'a, N> {
    /// `group` must keep both start and goal.
    pub fn new(
        puzzle: &'a Puzzle,
        group: &Group,
        bitmap_work: Option<u64>,
        budget: &'a Budget,
    ) -> Self {
        let packed = PackedBoard::new(puzzle.board(), group.clone());
        Self { puzzle, budget, packed, goal: GoalTest::of(puzzle), bitmap_work, probes: &[] }
    }

    /// Fills in these figures, each level as soon as it is finished.
    pub fn count(&self, figures: &[Figure], counts: &mut Counts) -> Result<(), Stop> {
        let wants = |figure| figures.contains(&figure);
        let needs_goal = wants(Figure::Winning) || wants(Figure::Solutions);
        let mut reached = None;
        if let (true, Some(census)) = (wants(Figure::Reachable), &mut counts.reachable) {
            let is_reusable = needs_goal && !self.puzzle.can_pass_goal();
            let kept = self.descend((), None, is_reusable, &mut |pegs, level| {
                self.add_to(census, pegs, level)
            })?;
            census.is_complete = true;
            reached = is_reusable.then_some(kept);
        }
        if needs_goal {
            let reached = reached.map_or_else(|| self.towards_goal(), Ok)?;
            let solutions = self.ascend(reached, &mut |pegs, level| {
                let Some(census) = &mut counts.winning else { return Ok(()) };
                self.add_to(census, pegs, level)
            })?;
            counts.winning.iter_mut().for_each(|census| census.is_complete = true);
            counts.solutions = wants(Figure::Solutions).then_some(solutions);
        }
        if let (true, Some(games)) = (wants(Figure::Games), &mut counts.games) {
            self.descend(Count::ONE, None, false, &mut |pegs, level| {
                self.games_ending_in(level).map(|ended| games.record(pegs, ended))
            })?;
            games.is_complete = true;
        }
        Ok(())
    }

    /// The levels that a solution might pass through, the start's first.
    pub fn towards_goal(&self) -> Result<Vec<Level<N>>, Stop> {
        self.descend((), Some(&self.goal), true, &mut |_, _| Ok(()))
    }

    /// Shows each level to `finished`, and returns them all if asked to `keep` them.
    fn descend<V: Label<N>>(
        &self,
        at_start: V,
        until: Option<&GoalTest<N>>,
        keep: bool,
        finished: Inspect<N, V>,
    ) -> Result<Vec<Level<N, V>>, Stop> {
        /// The first levels say little, so spend this fraction of a bitmap's work before judging.
        const TRIAL: u64 = 64;
        self.budget.report(|progress| progress.steps = None);
        let expansion = Expansion { until, ..Expansion::forwards(&self.packed, self.budget) };
        let mut frontier = Frontier::new(&[self.puzzle.start()], at_start, &expansion)?;
        let mut kept = Vec::new();
        loop {
            finished(frontier.pegs, &frontier.level)?;
            if frontier.level.is_empty()
                || frontier.pegs <= until.map_or(0, |goal| goal.fewest_pegs)
            {
                kept.extend(keep.then_some(frontier.level));
                return Ok(kept);
            }
            if let Some(work) = self.bitmap_work
                && frontier.sizes.iter().sum::<u64>() > work / TRIAL
                && frontier.forecast().sum::<f64>() > work as f64
            {
                return Err(Stop::MemoryLimit { needed: 0 });
            }
            kept.extend(Some(frontier.advance(&expansion)?).filter(|_| keep));
        }
    }

    /// Retrograde analysis: shows the winning part of each `reached` level, the start's last, and
    /// returns the number of solutions. A class holds the ways from all its members to the goal.
    pub fn ascend(
        &self,
        mut reached: Vec<Level<N>>,
        finished: Inspect<N, Count>,
    ) -> Result<Count, Stop> {
        let classes_in = |levels: &[Level<N>]| levels.iter().map(Level::len).sum::<usize>() as u64;
        let total = classes_in(&reached);
        let forwards = Expansion::forwards(&self.packed, self.budget);
        let parents = Expansion { direction: Direction::Backwards, ..forwards };
        let (mut winning, mut images) =
            (Level::of(self.budget, 0, [])?, self.packed.forms.blank_images());
        while let Some(level) = reached.pop() {
            let pegs = self.puzzle.start().peg_count() - reached.len();
            let steps = Some((total - classes_in(&reached) - level.len() as u64, total));
            self.budget.report(|shown| (shown.stage, shown.steps) = (Stage::Level { pegs }, steps));
            winning = parents.next(&winning, Some((&level, Direction::Forwards)))?;
            if self.goal.is_within_reach(pegs) {
                // A solution ends at a goal, so there its own count replaces that of its children.
                let goals = level.iter().filter(|&(class, ())| self.goal.is_met(class, pegs));
                let goals = goals
                    .map(|(class, ())| (class, u128::from(self.orbit(class, &mut images)).into()));
                let others = winning.iter().map(|(class, ways)| (class, Count::clone(ways)));
                winning = Level::of(self.budget, level.len(), others.chain(goals))?;
            }
            finished(pegs, &winning)?;
        }
        Ok(winning.iter().map(|(_, ways)| ways).sum())
    }

    /// How many positions a class has.
    fn orbit(&self, class: Bits<N>, images: &mut [Bits<N>]) -> u64 {
        self.packed.forms.fill_images(class, images);
        (images.len() / images.iter().filter(|&&image| image == class).count()) as u64
    }

    fn add_to<V: Label<N>>(
        &self,
        census: &mut Census,
        pegs: usize,
        level: &Level<N, V>,
    ) -> Result<(), Stop> {
        let begin = || (0, vec![0; self.probes.len()], self.packed.forms.blank_images());
        let sums = level.scan(self.budget, begin, |(positions, fixed, images), class, _| {
            let orbit = self.orbit(class, images);
            *positions += orbit;
            for (probe, fixed) in self.probes.iter().zip(fixed) {
                // Each position of the class is among the images equally often.
                let kept = images.iter().filter(|&&image| probe.keeps(Position::from_bits(image)));
                *fixed += kept.count() as u64 * orbit / images.len() as u64;
            }
            Ok(())
        })?;
        census.fixed.resize(self.probes.len(), vec![0; self.puzzle.start().peg_count() + 1]);
        for (nth, fixed) in census.fixed.iter_mut().enumerate() {
            fixed[pegs] = sums.iter().map(|(_, fixed, _)| fixed[nth]).sum();
        }
        let positions = sums.iter().map(|(sum, ..)| sum).sum();
        census.record(CensusLevel { pegs, positions, classes: level.len() as u64 });
        Ok(())
    }

    fn games_ending_in(&self, level: &Level<N, Count>) -> Result<Count, Stop> {
        let sums = level.scan(self.budget, Count::default, |games, position, ways| {
            if self.packed.jumps.count_legal(position) == 0 {
                *games += ways;
            }
            Ok(())
        })?;
        Ok(sums.iter().sum())
    }
}
