//! The `generate` command.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::{Result, bail};
use pegsol::{Difficulty, GenerateError, Generated, Recipe};
use serde_json::{Value, json};

use super::limits::{LimitArgs, explain};
use super::output;
use super::save;
use super::source::BoardArgs;
use super::status::Status;
use crate::render::json;

const AFTER_HELP: &str = "\
The new puzzle keeps the board and its goal, and is solvable by construction.

Examples:
  pegsol generate english --pegs 16 --symmetric -o new.toml
  pegsol generate triangle-15 --difficulty hard --pegs 11 --seed 7";

/// Make a new solvable puzzle on a board, as a board file
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// Start with this many pegs [default: about half the holes, up to some 16]
    #[arg(long, value_name = "N")]
    pegs: Option<usize>,

    /// The same seed and options give the same puzzle on any machine [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Make the start symmetric: left to right, if the board and goal allow it
    #[arg(long)]
    symmetric: bool,

    /// By the chance that random play wins, where a solution has n jumps (counted up to 20)
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    difficulty: Option<Level>,

    /// Write the board file here
    #[arg(long, short, value_name = "FILE", value_parser = save::board_path)]
    output: Option<PathBuf>,

    /// Print the board file, its figures and a solution as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Level {
    /// At least 0.62^n
    Easy,
    /// At least 0.5^n
    Medium,
    /// Less
    Hard,
}

pub fn run(args: &Args) -> Result<Status> {
    let model = args.board.load()?;
    // Short enough to read out to someone.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let recipe = args.recipe(seed);
    let new = match args.limits.run(|limits| pegsol::generate(&model, &recipe, limits)) {
        Ok(new) => new,
        Err(error) => return refuse(args, error),
    };
    let file = new.puzzle.to_toml();
    if let Some(path) = &args.output {
        save::save(path, |out| out.write_all(file.as_bytes()))?;
        output::note(format_args!("wrote {}: {}", path.display(), new.puzzle.description()));
    }
    if args.json {
        output::print_json(&to_json(&new, seed, &file))?;
    } else if args.output.is_none() {
        output::stream(|out| out.write_all(file.as_bytes()))?;
    }
    Ok(Status::Done)
}

impl Args {
    fn recipe(&self, seed: u64) -> Recipe {
        let recipe = Recipe::new(seed).symmetric(self.symmetric);
        let recipe = self.pegs.into_iter().fold(recipe, Recipe::pegs);
        match self.difficulty {
            Some(Level::Easy) => recipe.difficulty(Difficulty::Easy),
            Some(Level::Medium) => recipe.difficulty(Difficulty::Medium),
            Some(Level::Hard) => recipe.difficulty(Difficulty::Hard),
            None => recipe,
        }
    }
}

fn refuse(args: &Args, error: GenerateError) -> Result<Status> {
    let (status, message) = match error {
        GenerateError::Stopped(stop) => (stop.into(), format!("no puzzle yet: {}", explain(stop))),
        GenerateError::NotFound { nearest: Some(nearest), .. } => (
            Status::Undecided,
            format!("{error}; the nearest was {nearest}. Try another number of --pegs"),
        ),
        GenerateError::NotFound { .. } => {
            let symmetry = if args.symmetric { ", or leave out --symmetric" } else { "" };
            (Status::Undecided, format!("{error}; try fewer --pegs or another --goal{symmetry}"))
        }
        GenerateError::NoSymmetry => bail!("{error}; change --pegs, or leave out --symmetric"),
        GenerateError::NoLastJump => bail!("{error}; try another --goal or board"),
        _ => bail!("{error}; change --pegs or --goal"),
    };
    output::error(&anyhow::anyhow!(message));
    if args.json {
        output::print_json(&json!({ "outcome": "undecided", "reason": error.to_string() }))?;
    }
    Ok(status)
}

fn to_json(new: &Generated, seed: u64, file: &str) -> Value {
    let Generated { puzzle, solution, chance, difficulty, .. } = new;
    json!({
        "outcome": "generated",
        "name": puzzle.name(),
        "seed": seed.to_string(),
        "pegs": json::holes(puzzle.board(), puzzle.start()),
        "difficulty": difficulty.to_string(),
        "chance": chance.probability(),
        "chance_is_exact": chance.is_exact(),
        "jumps": json::jumps(puzzle.board(), solution),
        "moves": json::moves(puzzle.board(), solution),
        "file": file,
    })
}
