//! The `ask` command.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, RecvTimeoutError};

use anyhow::{Context, Result};

use super::{output, signals};
use crate::ask::{Body, Session};
use crate::limits::Limits;
use crate::questions::{Failure, LimitFlags};
use crate::render::Status;

#[derive(clap::Args)]
#[command(about = None, long_about = None, after_help = r#"A request has the key `question`, a command's name; `board`, a built-in name, or `text`, what a
board file would hold; any `id`, which the answer repeats; and that command's flags, with `_` for
`-`. The limits here cap every request. No file is read or written. After any bad request, the exit
status is 2.

Example:
  echo '{"id": 7, "question": "hint", "board": "english", "moves": "d2-d4"}' | pegsol ask"#)]
pub struct AskArgs {
    #[command(flatten)]
    caps: LimitFlags,
}

pub fn run(args: &AskArgs) -> Result<Status> {
    let monitor = signals::monitor();
    let session = Session::new(Limits::new().monitor(monitor), args.caps);
    // A read cannot be interrupted, so it gets a thread that can be left behind.
    let (sender, lines) = mpsc::sync_channel(0);
    let read = move || {
        std::iter::from_fn(|| next_line().transpose()).try_for_each(|line| sender.send(line))
    };
    std::thread::Builder::new().spawn(read).context("cannot read standard input")?;
    let mut status = Status::Done;
    while !monitor.is_interrupted() {
        let line = match lines.recv_timeout(signals::POLL) {
            Ok(line) => line.context("cannot read standard input")?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        if line.trim_ascii().is_empty() {
            continue;
        }
        let reply = session.ask(&line);
        if let Body::Failed(Failure::Error { .. }) = reply.body {
            status = Status::BadInput;
        }
        if output::json(&reply)?.is_break() {
            break;
        }
    }
    Ok(status)
}

/// Of a line that is too long, it keeps only enough to show that.
fn next_line() -> io::Result<Option<Vec<u8>>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(Session::MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > Session::MAX_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}
