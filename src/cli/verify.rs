//! The `verify` command.

use std::fs::File;
use std::path::PathBuf;

use anyhow::Context;
use pegsol::render::{Answer, Status};

use super::output;
use super::source::GameArgs;

/// Replay moves and say whether they solve the puzzle, or check a proof that none can
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pegsol verify english d2-d4 f3-d3
  pegsol solve english | pegsol verify english -
  pegsol solve french --vacate d4 --json | pegsol verify french --vacate d4 --proof -

Exit status:
  0 a solution or a proof; 1 an illegal move, an end that is not the goal or a false proof;
  2 bad input; 3 a proof that rests on a search, which cannot be checked")]
pub struct VerifyArgs {
    #[command(flatten)]
    game: GameArgs,

    /// Instead of moves, check the certificates that `solve --json` wrote to this file, or to `-`
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    proof: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &VerifyArgs) -> anyhow::Result<Status> {
    let reading = args.game.load()?;
    let puzzle = &reading.puzzle;
    let board = puzzle.board();
    let answer = match &args.proof {
        None => Answer::verify(puzzle, reading.played())?,
        Some(path) if path == "-" => {
            Answer::verify_proofs(puzzle, &board.read_proofs(std::io::stdin(), "-")?)
        }
        Some(path) => {
            let name = path.to_string_lossy();
            let file =
                File::open(path).with_context(|| format!("cannot read proofs from {name}"))?;
            Answer::verify_proofs(puzzle, &board.read_proofs(file, &name)?)
        }
    };
    output::answer(&answer, args.json)
}
