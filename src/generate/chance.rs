//! The chance that random play wins, stated with no more digits than are known.

use std::fmt;

use num_bigint::BigUint;

use super::Score;
use super::exact::Exact;
use super::random::{Randomness, briefly};
use super::sample::Sample;
use crate::board::{Jump, Puzzle};
use crate::limits::{Budget, Stop};

/// Independent samples in an estimate, and the jumps followed in each: a tenth of a second in all.
const SAMPLES: usize = 8;
const EFFORT_EACH: usize = 250_000;
/// Standard errors to each side of the mean that hold the truth 95 times in 100: Student's t, for
/// 7 degrees of freedom.
const STUDENT_T: f64 = 2.365;
/// The positions that the exact chance may take at a first try: about a second's worth.
const POSITIONS_TO_COUNT: u64 = 4_000_000;

/// The chance of meeting the goal for a player who takes any legal jump, each as likely as the
/// next. Its `Display` form is a clause, such as "random play wins 1 game in 250".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    known: Known,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Known {
    Exactly(f64),
    /// An estimate, of which so many digits are supported.
    About(f64, usize),
    /// At least 1 in 10 to this power.
    AtLeast(i32),
}

impl Chance {
    /// From 0 to 1, and 0 only for an impossible puzzle. An estimate is rounded to the digits that
    /// its sample supports. Anything below [`f64::MIN_POSITIVE`] is given as that.
    pub fn probability(self) -> f64 {
        match self.known {
            Known::Exactly(chance) => chance,
            Known::About(chance, digits) => rounded(chance, digits),
            Known::AtLeast(power) => rounded(0.1_f64.powi(power), 1).max(f64::MIN_POSITIVE),
        }
    }

    /// Whether every game was followed, and not just a sample.
    pub fn is_exact(self) -> bool {
        matches!(self.known, Known::Exactly(_))
    }

    /// Whether the sample supports no digit, so that the [probability](Self::probability) is only
    /// a lower bound. It is wrong at most once in 100 times.
    pub fn is_bound(self) -> bool {
        matches!(self.known, Known::AtLeast(_))
    }

    /// The words before the figure, then so many wins, in so many games.
    pub(crate) fn odds(self) -> (&'static str, u64, String) {
        /// Sums of floats keep about 15 digits; this leaves a margin.
        const EXACT_DIGITS: usize = 12;
        let (words, chance, digits) = match self.known {
            Known::Exactly(chance) => ("", chance, EXACT_DIGITS),
            Known::About(chance, digits) => ("about ", chance, digits),
            Known::AtLeast(power) => return ("at least ", 1, format!("1e{power}")),
        };
        match rounded(chance.recip(), digits) {
            ..=10.0 | f64::INFINITY => {
                (words, (rounded(chance, digits) * 100.0).round() as u64, "100".to_owned())
            }
            games @ ..1e12 => (words, 1, games.round().to_string()),
            games => ("about ", 1, format!("{:e}", rounded(games, 3))),
        }
    }

    pub(super) const IMPOSSIBLE: Self = Self { known: Known::Exactly(0.0) };

    /// The chance of a solvable puzzle: exact if that is quick, and otherwise what samples support.
    pub(super) fn of(
        exact: &mut Exact,
        solution: &[Jump],
        score: Score,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let puzzle = exact.puzzle;
        // Where all the games were scored, one sample is likely to hold them all.
        if score.is_exact() {
            let sample = Self::sample(puzzle, &mut Randomness::new(0, puzzle, budget))?;
            if sample.is_whole && sample.won.is_normal() {
                return Ok(Self { known: Known::Exactly(sample.won) });
            }
        }
        // Where no sampled game won, a count seldom ends.
        let positions = POSITIONS_TO_COUNT / if score.is_win_seen { 1 } else { 16 };
        // One thread always finds the set with the same work. The count's is the same on any number.
        let alone = briefly(puzzle, positions, budget).on_threads(1);
        let counted = exact.prepare(&alone).ok().and_then(|()| {
            // With the winning set found, the count is sure to end. With kinds of peg there is no set.
            let positions = if exact.is_prepared() { POSITIONS_TO_COUNT } else { positions };
            Self::counted(exact, &briefly(puzzle, positions, budget))
        });
        counted.map_or_else(|| Self::estimate(puzzle, solution, budget), Ok)
    }

    fn sample(puzzle: &Puzzle, random: &mut Randomness) -> Result<Sample, Stop> {
        Sample::of(puzzle, 0, EFFORT_EACH / random.board_cost as usize, random)
    }

    /// The exact chance of a solvable puzzle, if it can be counted within the budget.
    pub(super) fn counted(exact: &mut Exact, budget: &Budget) -> Option<Self> {
        let chance = exact.chance(budget).ok().filter(|chance| chance.is_normal())?;
        Some(Self { known: Known::Exactly(chance) })
    }

    /// Takes several samples, whose spread tells how far their mean can be trusted.
    fn estimate(puzzle: &Puzzle, solution: &[Jump], budget: &Budget) -> Result<Self, Stop> {
        let random = &mut Randomness::new(0, puzzle, budget);
        let samples = (0..SAMPLES).map(|_| Ok(Self::sample(puzzle, random)?.won));
        let samples = samples.collect::<Result<Vec<_>, Stop>>()?;
        let mean = samples.iter().sum::<f64>() / SAMPLES as f64;
        let squares: f64 = samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum();
        let margin = STUDENT_T * (squares / (SAMPLES * (SAMPLES - 1)) as f64).sqrt();
        // Half a unit of the second digit is at least 0.5% of a number; of the first, up to 50%.
        let known = match margin / mean {
            ..0.005 => Known::About(mean, 2),
            ..0.25 => Known::About(mean, 1),
            _ => Known::AtLeast(bounding_power(puzzle, solution, mean)),
        };
        Ok(Self { known })
    }
}

/// The better of two lower bounds. Random play may follow the one solution that is known. And by
/// Markov's inequality, an unbiased estimate is 100 times too high at most once in 100 times.
fn bounding_power(puzzle: &Puzzle, solution: &[Jump], estimate: f64) -> i32 {
    let (mut state, mut games) = (puzzle.state().clone(), BigUint::from(1_u8));
    for &jump in solution {
        games *= puzzle.legal_jumps(&state).len();
        state = state.after(jump);
    }
    let by_solution = games.to_string().len() as i32;
    let by_estimate = (-(estimate / 100.0).log10()).ceil() as i32;
    by_solution.min(by_estimate)
}

/// To so many significant digits.
fn rounded(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().expect("a float reads back")
}

/// No chance is NaN.
impl Eq for Chance {}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, wins, games) = self.odds();
        let plural = if wins == 1 { "" } else { "s" };
        write!(f, "random play wins {words}{wins} game{plural} in {games}")
    }
}
