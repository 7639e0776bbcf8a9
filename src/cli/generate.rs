//! The `generate` command.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::Result;
use pegsol::render::{Answer, Status};
use pegsol::{Difficulty, Recipe};

use super::limits::LimitArgs;
use super::output;
use super::save;
use super::source::BoardArgs;

const AFTER_HELP: &str = "\
The new puzzle keeps the board and its goal, and is solvable by construction.

Examples:
  pegsol generate english --pegs 16 --symmetric -o new.toml
  pegsol generate triangle-15 --difficulty hard --pegs 11 --seed 7";

/// Make a new solvable puzzle on a board, as a board file
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct GenerateArgs {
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
    difficulty: Option<DifficultyFlag>,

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
enum DifficultyFlag {
    /// At least 0.62^n
    Easy,
    /// At least 0.5^n
    Medium,
    /// Less
    Hard,
}

pub fn run(args: &GenerateArgs) -> Result<Status> {
    let model = args.board.load("")?.puzzle;
    // Short enough to read out to someone.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let recipe = args.recipe(seed);
    let new = match args.limits.run(|limits| pegsol::generate(&model, &recipe, limits)) {
        Ok(new) => new,
        Err(error) => {
            let answer = Answer::not_generated(&error, args.symmetric);
            output::error(&answer);
            let prints_json = args.json && answer.status() == Status::Undecided;
            return if prints_json { output::answer(&answer, true) } else { Ok(answer.status()) };
        }
    };
    let answer = Answer::generate(&new, seed);
    if let Some(path) = &args.output {
        save::save(path, |out| write!(out, "{answer}"))?;
        output::note(format_args!("wrote {}: {}", path.display(), new.puzzle.description()));
    }
    if args.json || args.output.is_none() {
        output::answer(&answer, args.json)?;
    }
    Ok(Status::Done)
}

impl GenerateArgs {
    fn recipe(&self, seed: u64) -> Recipe {
        let recipe = Recipe::new(seed).symmetric(self.symmetric);
        let recipe = self.pegs.into_iter().fold(recipe, Recipe::pegs);
        match self.difficulty {
            Some(DifficultyFlag::Easy) => recipe.difficulty(Difficulty::Easy),
            Some(DifficultyFlag::Medium) => recipe.difficulty(Difficulty::Medium),
            Some(DifficultyFlag::Hard) => recipe.difficulty(Difficulty::Hard),
            None => recipe,
        }
    }
}
