//! The `hint` command.

use std::collections::HashSet;
use std::io::{IsTerminal, stderr};
use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;
use pegsol::Hint;
use pegsol::render::{Answer, Status};

use super::limits::LimitArgs;
use super::source::GameArgs;
use super::{output, progress};

/// Mark each legal jump as winning or losing, or name the move that lost the game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pegsol hint english d2-d4 d5-d3 b4-d4")]
pub struct HintArgs {
    #[command(flatten)]
    game: GameArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &HintArgs) -> Result<Status> {
    let reading = args.game.load()?;
    let (puzzle, played) = (&reading.puzzle, reading.played()?);
    let (began, mut shown) = (Instant::now(), HashSet::new());
    // Someone who is kept waiting at a terminal sees each jump as it is judged.
    let show = |so_far: &Hint| {
        if so_far.winnable == Some(true)
            && stderr().is_terminal()
            && began.elapsed() > progress::DELAY
        {
            let news =
                so_far.jumps.iter().filter(|(jump, wins)| wins.is_some() && shown.insert(*jump));
            news.for_each(|&(jump, wins)| output::remark(Answer::jump(puzzle.board(), jump, wins)));
        }
        ControlFlow::Continue(())
    };
    let found =
        args.limits.run(|limits| pegsol::hint_with(puzzle, played.jumps(), limits, show))?;
    output::answer(&Answer::hint(puzzle, &played, &found).about(&reading), args.json)
}
