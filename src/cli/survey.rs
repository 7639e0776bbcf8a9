//! The `survey` command.

use std::time::Duration;

use anyhow::Result;
use pegsol::render::{Answer, Status};

use super::limits::LimitArgs;
use super::output;
use super::source::BoardArgs;

const TIME_EACH: Duration = Duration::from_secs(10);

/// Find the holes from which a board can be solved, and where the last peg can end
///
/// Tries every single vacancy against every single finish, so the puzzle's own start and goal play
/// no part. --time-limit is for each problem, and is 10 seconds unless given.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pegsol survey triangle-15")]
pub struct SurveyArgs {
    #[command(flatten)]
    board: BoardArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &SurveyArgs) -> Result<Status> {
    let puzzle = args.board.read()?.puzzle;
    if args.board.vacate.is_some() || args.board.goal.is_some() {
        output::note("--vacate and --goal play no part: a survey tries every vacancy and finish");
    }
    let time = args.limits.time_limit.unwrap_or(TIME_EACH);
    let show = |problem: &_| output::remark(Answer::problem(puzzle.board(), problem));
    let found =
        args.limits.run(|limits| pegsol::survey_with(&puzzle, &limits.clone().time(time), show));
    output::answer(&Answer::survey(&puzzle, &found), args.json)
}
