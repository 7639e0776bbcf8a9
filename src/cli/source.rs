//! The arguments that name a puzzle or list moves, and reading them.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pegsol::{Align, Jump, Lattice, Puzzle, Reader, Reading};
use serde_json::Value;

use super::output;
use crate::render::text::plain;

#[derive(clap::Args)]
pub struct BoardArgs {
    /// A board file or a bare picture, `-` for standard input, or a name from `pegsol boards`
    board: PathBuf,

    /// Fill the board, then empty these holes: `d4` or `c1,e7`
    #[arg(long, value_name = "HOLES", help_heading = "Puzzle")]
    pub vacate: Option<String>,

    /// What to end on: `any`, `complement`, holes such as `d4` or `a4,g4`, or a picture
    #[arg(long, help_heading = "Puzzle")]
    pub goal: Option<String>,

    /// Read the picture as `square`, `diagonal`, `triangular` or `cubic`
    #[arg(long, help_heading = "Puzzle")]
    lattice: Option<Lattice>,

    /// Set rows that have no indent `left` or `center`
    #[arg(long, help_heading = "Puzzle")]
    align: Option<Align>,
}

impl BoardArgs {
    pub fn load(&self) -> Result<Puzzle> {
        let Reading { puzzle, symbols, .. } = self.read()?;
        let (board, start) = (puzzle.board(), puzzle.start());
        if board.legal_jumps(start).next().is_none() {
            let (symbols, remedy) = match symbols {
                Some(symbols) => {
                    (format!("; in its picture, {symbols}"), "set `legend` or `vacate`")
                }
                None => (String::new(), "set `vacate`"),
            };
            output::note(format_args!(
                "the start has no legal jump{symbols}\n\n{}\n\
                 Here X is a peg and O an empty hole. If that is not what you meant, {remedy}.",
                board.diagram(start)
            ));
        }
        Ok(puzzle)
    }

    /// Loads the puzzle, and the jumps of the `MOVES...` arguments that came with it.
    pub fn load_with_moves(&self, moves: &[String]) -> Result<(Puzzle, Vec<Jump>)> {
        let puzzle = self.load()?;
        let jumps = self.read_moves(&puzzle, moves)?;
        Ok((puzzle, jumps))
    }

    /// The jumps of `MOVES...` arguments, or of standard input for `-`, legal from the start.
    /// The error for an illegal one is a [`pegsol::MoveError`].
    pub fn read_moves(&self, puzzle: &Puzzle, moves: &[String]) -> Result<Vec<Jump>> {
        let mut text = moves.join(" ");
        if moves == ["-"] {
            if self.is_standard_input() {
                bail!(
                    "standard input cannot hold both the board and the moves: use a file for one"
                );
            }
            text = Reader::decode(io::stdin().lock(), "stdin")?;
        }
        if let Ok(answer @ Value::Object(_)) = serde_json::from_str(&text) {
            text = moves_of_json(&answer)
                .context("this JSON has no \"jumps\", each with \"from\", \"over\" and \"to\"")?;
        }
        Ok(puzzle.board().read_moves(puzzle.start(), &text)?)
    }

    fn is_standard_input(&self) -> bool {
        self.board == Path::new("-")
    }

    pub fn read(&self) -> Result<Reading> {
        let reader = Reader::new()
            .lattice(self.lattice)
            .align(self.align)
            .vacate(self.vacate.as_deref())
            .goal(self.goal.as_deref());
        let name = self.board.to_string_lossy();
        let is_built_in = Puzzle::built_in_names().any(|known| known.eq_ignore_ascii_case(&name));
        let is_path = self.board.extension().is_some() || name.contains(std::path::is_separator);
        let is_file = self.board.exists() && !self.board.is_dir();
        Ok(if self.is_standard_input() {
            reader.read_stream(io::stdin().lock(), "stdin")?
        } else if is_built_in && !is_file {
            reader.read_built_in(&name)?
        } else if is_path || self.board.exists() {
            reader.read_file(&self.board)?
        } else {
            let missing = || format!("there is no file `{}`", plain(&name));
            reader
                .read_built_in(&name)
                .map_err(|error| anyhow::anyhow!("{}, and {error}", missing()))?
        })
    }
}

/// The jumps of what `solve --json` prints, one a line.
fn moves_of_json(answer: &Value) -> Option<String> {
    let jumps = answer.get("jumps")?.as_array()?.iter().map(|jump| {
        let [from, over, to] = ["from", "over", "to"].map(|key| jump.get(key)?.as_str());
        Some(format!("{}-{}/{}\n", from?, to?, over?))
    });
    jumps.collect()
}
