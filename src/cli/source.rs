//! The arguments that name a puzzle or list moves, and reading them.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use pegsol::{Align, Jump, Lattice, Puzzle, Reader, Reading};

use super::output;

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
        let reading = self.read()?;
        reading.notes().iter().for_each(output::note);
        Ok(reading.puzzle)
    }

    /// Loads the puzzle, and the jumps of the `MOVES...` arguments that came with it.
    pub fn load_with_moves(&self, moves: &[String]) -> Result<(Puzzle, Vec<Jump>)> {
        let puzzle = self.load()?;
        let jumps = puzzle.board().read_moves(puzzle.start(), &self.moves(moves)?)?;
        Ok((puzzle, jumps))
    }

    /// The text of `MOVES...` arguments, or of standard input for `-`.
    pub fn moves(&self, moves: &[String]) -> Result<String> {
        if moves != ["-"] {
            return Ok(moves.join(" "));
        }
        ensure!(
            self.board != *"-",
            "standard input cannot hold both the board and the moves: use a file for one"
        );
        Ok(Reader::decode(io::stdin(), "stdin")?)
    }

    pub fn read(&self) -> Result<Reading> {
        let reader = Reader::new()
            .lattice(self.lattice)
            .align(self.align)
            .vacate(self.vacate.as_deref())
            .goal(self.goal.as_deref());
        let is_piped = self.board == *"-";
        Ok(if is_piped {
            reader.read_stream(io::stdin(), "stdin")
        } else {
            reader.open(&self.board)
        }?)
    }
}
