//! `rate`: how many solutions a puzzle has, and how hard it is.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Decimal, Failure, Job, Question};
use crate::generate::{self, Chance, Difficulty, Rating, Score};
use crate::limits::Stop;
use crate::solvers::{Count, Verdict};

/// Enough for every measure of the English board, and short enough for a folder of puzzles.
const TIME_FOR_A_PUZZLE: Duration = Duration::from_secs(10);

/// Measure puzzles: their solutions, their distinct solutions, and how hard they are
///
/// Solutions are distinct if they differ in which jumps they use, and not only in their order or by
/// a symmetry. The chance is that of winning by random play. The score is how much a player must search:
/// ten points more mean twice as much, on any board. A file that cannot be read is reported, and the
/// rest are rated. --time-limit is for each puzzle, and is 10 seconds unless given.
#[derive(Clone, Debug, Default, clap::Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(
    after_help = "Examples:\n  pegsol rate pack/*.toml\n  pegsol rate triangle-15 pyramid --json"
)]
pub struct RateRequest {
    /// Give only the score and its band, and do not wait for the counts or the chance
    #[arg(long)]
    pub brief: bool,
}

/// The measures of a puzzle. Those that a limit or `brief` left unknown are null.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RateResponse {
    /// The file as it was given to the command, or else the puzzle's name.
    pub file: String,
    /// The puzzle's name.
    pub name: String,
    /// Whether it can be solved.
    pub outcome: Verdict,
    /// How many pegs it starts with.
    pub peg_count: usize,
    /// Its measures.
    #[serde(flatten)]
    pub measures: Measures,
    /// The limit, if one was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Stop>,
    /// Whether only the score was asked for.
    #[serde(skip)]
    pub brief: bool,
}

/// What is measured of any puzzle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Measures {
    /// How many solutions it has.
    pub solutions: Option<Decimal<Count>>,
    /// How many differ in which jumps they use, and not only in their order or by a symmetry.
    pub distinct_solutions: Option<Decimal>,
    /// If that is unknown, how many had been found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct_found: Option<Decimal>,
    /// The chance that uniformly random play wins.
    #[serde(serialize_with = "probability")]
    #[schemars(with = "Option<f64>")]
    pub chance: Option<Chance>,
    /// Whether it was counted. Otherwise it has only the digits that a sample supports.
    pub chance_is_exact: Option<bool>,
    /// Whether it is only a bound, as too few of the sample won.
    pub chance_is_bound: Option<bool>,
    /// How much a player must search, on one scale for every board: ten points more mean twice as much.
    /// An impossible puzzle has none.
    #[serde(serialize_with = "points")]
    #[schemars(with = "Option<u32>")]
    pub score: Option<Score>,
    /// Whether every game was followed for it, and not just a sample.
    pub score_is_exact: Option<bool>,
    /// The band of the score: easy below 50, and hard from 80.
    pub difficulty: Option<Difficulty>,
}

fn probability<S: serde::Serializer>(chance: &Option<Chance>, out: S) -> Result<S::Ok, S::Error> {
    chance.map(Chance::probability).serialize(out)
}

fn points<S: serde::Serializer>(score: &Option<Score>, out: S) -> Result<S::Ok, S::Error> {
    score.map(Score::points).serialize(out)
}

impl Measures {
    pub(super) fn uncounted(chance: Option<Chance>, score: Option<Score>) -> Self {
        Self {
            solutions: None,
            distinct_solutions: None,
            distinct_found: None,
            chance,
            chance_is_exact: chance.map(Chance::is_exact),
            chance_is_bound: chance.map(Chance::is_bound),
            score,
            score_is_exact: score.map(Score::is_exact),
            difficulty: score.map(Score::difficulty),
        }
    }

    pub(super) fn of(rating: &Rating) -> Self {
        let found = rating.distinct_solutions.is_none().then_some(rating.distinct_found);
        Self {
            solutions: rating.solutions.clone().map(Decimal),
            distinct_solutions: rating.distinct_solutions.map(Decimal),
            distinct_found: found.map(Decimal),
            ..Self::uncounted(rating.chance, rating.score)
        }
    }
}

impl Question for RateRequest {
    type Response = RateResponse;

    fn answer(&self, job: &Job) -> Result<RateResponse, Failure> {
        let puzzle = job.puzzle()?;
        let measure = if self.brief { generate::rate_briefly } else { generate::rate };
        let rating = measure(&puzzle, &job.limits.clone().or_time(TIME_FOR_A_PUZZLE));
        Ok(RateResponse {
            file: puzzle.name().to_owned(),
            name: puzzle.name().to_owned(),
            outcome: rating.verdict,
            peg_count: puzzle.start().peg_count(),
            measures: Measures::of(&rating),
            reason: rating.stop,
            brief: self.brief,
        })
    }
}
