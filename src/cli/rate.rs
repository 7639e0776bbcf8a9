//! The `rate` command.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use pegsol::render::{self, Answer, Status};

use super::limits::LimitArgs;
use super::source::PuzzleFlags;
use super::{output, signals};

pub const TIME_EACH: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pegsol rate pack/*.toml\n  pegsol rate triangle-15 pyramid --json"
)]
pub struct RateArgs {
    /// Board files or bare pictures, `-` for standard input, or names from `pegsol boards`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print JSON, one object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: PuzzleFlags,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &RateArgs) -> Result<Status> {
    let (mut rated, mut status) = (Vec::new(), Status::Done);
    // Once a job has begun, the first Ctrl-C would not end a wait for input.
    let mut piped =
        args.files.iter().find(|&path| path == "-").map(|path| args.flags.read(path, ""));
    for path in &args.files {
        let file = path.to_string_lossy();
        let read = piped.take_if(|_| path == "-").unwrap_or_else(|| args.flags.read(path, ""));
        let answer = match read {
            Ok(reading) => {
                reading
                    .doubts()
                    .iter()
                    .for_each(|doubt| output::note(format_args!("{file}: {doubt}")));
                let puzzle = reading.puzzle;
                let rating = args
                    .limits
                    .run(|limits| pegsol::rate(&puzzle, &args.limits.timed(limits, TIME_EACH)));
                let answer = Answer::rate(&file, &puzzle, &rating);
                rated.extend((!args.json).then_some((file, puzzle, rating)));
                answer
            }
            Err(error) => {
                let answer = Answer::not_rated(&file, &format!("{error:#}"));
                output::error(&answer);
                answer
            }
        };
        answer.notes().iter().for_each(output::note);
        if status != Status::BadInput && answer.status() != Status::Done {
            status = answer.status();
        }
        let mut is_read = !args.json;
        if args.json {
            output::stream(|out| {
                writeln!(out, "{}", answer.to_json()).and_then(|()| out.flush())?;
                is_read = true;
                Ok(())
            })?;
        }
        if !is_read || signals::monitor().is_interrupted() {
            break;
        }
    }
    if !rated.is_empty() {
        let rows = rated.iter().map(|(file, puzzle, rating)| (&**file, puzzle, rating));
        output::print(&render::ratings(rows))?;
    }
    Ok(status)
}
