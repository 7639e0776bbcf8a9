//! The `hint` command.

use anyhow::Result;
use pegsol::render::{Answer, Status};

use super::limits::LimitArgs;
use super::output;
use super::source::BoardArgs;

/// Mark each legal jump as winning or losing, or name the move that lost the game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pegsol hint english d2-d4 d5-d3 b4-d4")]
pub struct HintArgs {
    #[command(flatten)]
    board: BoardArgs,

    /// The moves played so far, or `-` to read them from standard input
    moves: Vec<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &HintArgs) -> Result<Status> {
    let (puzzle, played) = args.board.load_with_moves(&args.moves)?;
    let found = args.limits.run(|limits| pegsol::hint(&puzzle, &played, limits))?;
    output::answer(&Answer::hint(&puzzle, &played, &found), args.json)
}
