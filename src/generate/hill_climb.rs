//! Hill climbing: grows starts and measures them, until one fits the recipe.
//!
//! Each miss changes the bias. Most attempts then take the nearest miss so far, play some of its
//! solution, and grow it again another way, so that the measure climbs towards what is wanted.

use std::ops::Range;

use super::backward_beam::BackwardBeam;
use super::bias::Bias;
use super::random::Randomness;
use super::{Chance, Difficulty, GenerateError, Generated, Recipe, endings, pegs_in};
use crate::board::bits::Bits;
use crate::board::symmetry::Symmetry;
use crate::board::{Jump, Position, Puzzle};
use crate::limits::{Budget, Stop};
use crate::packed::Jumps;

/// No attempt begins after this much work, which takes a second or two.
const MOST_WORK: u64 = 15_000_000;
/// Until this much, only a puzzle well inside its band will do.
const STRICT_WORK: u64 = 1_000_000;
/// What an attempt costs before it has looked at any position.
const WORK_TO_BEGIN: usize = 5_000;
/// Jumps followed in each measurement of a start, as long as it still seems to fit.
const EFFORTS: [usize; 3] = [30_000, 200_000, 2_000_000];
/// Starts measured in each attempt.
const SAMPLES: usize = 3;
/// Attempts with one mirror before the next has its turn.
const PATIENCE: usize = 6;

pub(super) struct HillClimb<'a, const N: usize> {
    model: &'a Puzzle,
    pegs: usize,
    wanted: Option<Difficulty>,
    /// Empty unless the start is to be symmetric.
    mirrors: Vec<Symmetry>,
    jumps: Jumps<N>,
    random: Randomness<'a>,
}

impl<'a, const N: usize> HillClimb<'a, N> {
    pub fn new(
        model: &'a Puzzle,
        recipe: &Recipe,
        pegs: usize,
        budget: &'a Budget,
    ) -> Result<Self, GenerateError> {
        let mirrors = if recipe.is_symmetric { Symmetry::choices(model, pegs) } else { Vec::new() };
        if recipe.is_symmetric && mirrors.is_empty() {
            return Err(GenerateError::NoSymmetry);
        }
        let (jumps, random) =
            (Jumps::new(model.board()), Randomness::new(recipe.seed, model.board(), budget));
        Ok(Self { model, pegs, wanted: recipe.difficulty, mirrors, jumps, random })
    }

    pub fn run(mut self) -> Result<Generated, GenerateError> {
        let mirrors = std::mem::take(&mut self.mirrors);
        let mut bias = Bias::first(self.wanted);
        let mut nearest: Option<Generated> = None;
        let mut attempts = 0;
        while self.random.work * self.random.cost < MOST_WORK {
            self.random.spend(WORK_TO_BEGIN + self.model.board().jumps().len())?;
            bias.mirror = mirrors.get(attempts / PATIENCE % mirrors.len().max(1));
            // A mirror that gives starts keeps its turn for longer.
            attempts += usize::from(nearest.is_none() || self.random.work > 3 * STRICT_WORK);
            let current = nearest.as_ref().filter(|_| self.random.roll(3) > 0);
            let Some(new) = self.attempt(current, bias)? else {
                bias.after_dead_end(&mut self.random);
                continue;
            };
            if new.chance.parts < self.aim(&new.solution).start {
                bias.ease_off();
            } else {
                bias.toughen(&mut self.random);
            }
            let best = [Some(new), nearest].into_iter().flatten().min_by_key(|new| self.miss(new));
            match best {
                Some(best) if self.miss(&best) == 0 => return Ok(best),
                best => nearest = best,
            }
        }
        Err(GenerateError::NotFound { nearest: nearest.map(|new| new.difficulty) })
    }

    /// The best of a few starts, grown from the goal or from part way along the current one's solution.
    fn attempt(
        &mut self,
        current: Option<&Generated>,
        bias: Bias,
    ) -> Result<Option<Generated>, Stop> {
        let (roots, ending) = match current {
            None => (self.finishes(bias.width), &[][..]),
            Some(Generated { puzzle, solution, .. }) => {
                let (opening, ending) = solution.split_at(1 + self.random.roll(solution.len() / 2));
                (vec![puzzle.start().after_all(opening).bits()], ending)
            }
        };
        let (model, added) = (self.model, self.pegs - roots[0].len());
        let beam =
            BackwardBeam::new(model.board(), &self.jumps, &roots, added, bias, &mut self.random)?;
        let starts = beam.starts().map(Position::from_bits).enumerate().filter(|&(_, start)| {
            let is_new = current.is_none_or(|current| current.puzzle.start() != start);
            is_new && !model.is_goal(start) && bias.mirror.is_none_or(|mirror| mirror.keeps(start))
        });
        let mut measured = Vec::new();
        for (index, start) in starts.take(SAMPLES) {
            let solution = [&beam.solution(&self.jumps, index), ending].concat();
            let new = self.measure(start, solution)?;
            if self.miss(&new) == 0 {
                return Ok(Some(new));
            }
            measured.push(new);
        }
        Ok(measured.into_iter().min_by_key(|new| self.miss(new)))
    }

    /// Positions that meet the goal, all with the same number of pegs.
    fn finishes(&mut self, most: usize) -> Vec<Bits<N>> {
        let endings =
            Vec::from_iter(endings(self.model).filter(|&ending| pegs_in(ending) < self.pegs));
        let chosen = if endings.len() > 1 { self.random.roll(endings.len()) } else { 0 };
        let (pegs, choices, extras) = match endings[chosen] {
            None => (Position::EMPTY, self.model.board().full(), 1),
            Some(finish) => {
                let spare = self.pegs - finish.pegs.peg_count();
                let extras = self.random.roll(spare.div_ceil(2).min(finish.free.peg_count() + 1));
                (finish.pegs, finish.free, extras.max(usize::from(finish.pegs == Position::EMPTY)))
            }
        };
        let mut choices = Vec::from_iter(choices.pegs());
        let finish = |_| {
            for nth in 0..extras {
                let other = nth + self.random.roll(choices.len() - nth);
                choices.swap(nth, other);
            }
            pegs.with(choices[..extras].iter().copied().collect()).bits()
        };
        let mut finishes: Vec<_> = (0..most).map(finish).collect();
        finishes.sort_unstable();
        finishes.dedup();
        finishes
    }

    /// A rough measurement turns most starts away. One that may be kept is measured afresh and with more care,
    /// so that its figure owes nothing to a lucky sample.
    fn measure(&mut self, start: Position, mut solution: Vec<Jump>) -> Result<Generated, Stop> {
        // With free holes, the goal may be met before the position that the start grew from.
        let is_solved = |&length: &usize| self.model.is_goal(start.after_all(&solution[..length]));
        solution.truncate((0..solution.len()).find(is_solved).unwrap_or(solution.len()));
        let puzzle = self.model.continued_from(start);

        let widths = EFFORTS.map(|effort| effort / self.pegs / self.random.cost as usize);
        let mut chance = Chance::measure(&puzzle, &self.jumps, widths[0], &mut self.random)?;
        let band = self.wanted.map_or(0..u64::MAX, |wanted| wanted.band(solution.len()));
        for &width in &widths[1..] {
            if band.contains(&chance.parts) && !chance.is_exact() {
                chance = Chance::measure(&puzzle, &self.jumps, width, &mut self.random)?;
            }
        }
        let difficulty = Difficulty::of(chance, solution.len());
        Ok(Generated { puzzle, solution, chance, difficulty })
    }

    /// The chances that will do.
    fn aim(&self, solution: &[Jump]) -> Range<u64> {
        match self.wanted {
            None => 0..u64::MAX,
            Some(wanted) if self.random.work < STRICT_WORK => wanted.middle(solution.len()),
            Some(wanted) => wanted.band(solution.len()),
        }
    }

    /// 0 for a puzzle that will do; otherwise the factor, in hundredths, by which its chance is off.
    fn miss(&self, new: &Generated) -> u128 {
        let (aim, chance) = (self.aim(&new.solution), new.chance.parts);
        let ratio = |more: u64, less: u64| 100 * u128::from(more) / u128::from(less.max(1));
        if aim.contains(&chance) { 0 } else { ratio(aim.start, chance).max(ratio(chance, aim.end)) }
    }
}
