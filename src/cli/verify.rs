//! The `verify` command.

use std::fs::File;
use std::path::PathBuf;

use anyhow::Context;
use pegsol::render::{Answer, Status};

use super::output;
use super::source::BoardArgs;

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
    board: BoardArgs,

    /// Moves such as `d2-d4` or `d7-d5-f5`, or `-` to read them from standard input
    moves: Vec<String>,

    /// Instead of moves, check the certificates that `solve --json` wrote to this file, or to `-`
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    proof: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &VerifyArgs) -> anyhow::Result<Status> {
    let puzzle = args.board.load()?;
    let board = puzzle.board();
    let answer = match &args.proof {
        None => Answer::verify(
            &puzzle,
            board.read_moves(puzzle.start(), &args.board.moves(&args.moves)?),
        )?,
        Some(path) if path == "-" => {
            Answer::verify_proofs(&puzzle, &board.read_proofs(std::io::stdin(), "-")?)
        }
        Some(path) => {
            let name = path.to_string_lossy();
            let file =
                File::open(path).with_context(|| format!("cannot read proofs from {name}"))?;
            Answer::verify_proofs(&puzzle, &board.read_proofs(file, &name)?)
        }
    };
    output::answer(&answer, args.json)
}
