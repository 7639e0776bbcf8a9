//! What the `verify` command adds: a proof's file.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::asking::Drawn;
use super::progress;
use crate::questions::{Request, Response, VerifyRequest};
use crate::render::Status;

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// Check the proof that `solve --certificate` or `solve --json` wrote to this file; `-` reads
    /// standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "animate"])]
    proof: Option<PathBuf>,

    /// Make the SVG file of -o play the moves by itself
    #[arg(long, requires = "output")]
    animate: bool,

    #[command(flatten)]
    drawn: Drawn,
}

pub fn run(request: VerifyRequest, args: &VerifyArgs) -> Result<Status> {
    let Some(path) = &args.proof else {
        return args.drawn.run(Request::Verify(request), args.animate);
    };
    let (asking, name) = (&args.drawn.asking, path.to_string_lossy());
    ensure!(
        path != "-" || !asking.game.reads_standard_input(),
        "standard input cannot hold both the puzzle and the proof: use a file for one"
    );
    let reading = asking.load(true, [])?;
    let file: Box<dyn Read> = if path == "-" {
        // Until the job begins, Ctrl-C ends the wait for input at once, and no time limit runs.
        let mut input = std::io::stdin().lock();
        input.fill_buf().context("cannot read proofs from standard input")?;
        Box::new(input)
    } else {
        Box::new(File::open(path).with_context(|| format!("cannot read proofs from {name}"))?)
    };
    let response = progress::show_during(|| request.answer_by(file, &name, &asking.job(&reading)))?;
    asking.format.print(&Response::Verify(response), None)
}
