//! What a command prints: results, notes and errors.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use crossterm::cursor::MoveToPreviousLine;
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType, DisableLineWrap, EnableLineWrap};
use pegsol::render::{Answer, Status, printable};

static IS_QUIET: AtomicBool = AtomicBool::new(false);
static SHOWS_PROGRESS: AtomicBool = AtomicBool::new(false);

pub fn silence_notes() {
    IS_QUIET.store(true, Relaxed);
}

pub fn is_quiet() -> bool {
    IS_QUIET.load(Relaxed)
}

/// Writes to standard output. A reader that has gone away is no fault: the writing stops, and
/// the command keeps its status.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints text as it is, without its colours unless a terminal wants them.
pub fn print(text: &str) -> Result<()> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => {
            stream(|out| write!(out, "{}", anstream::adapter::strip_str(text)))
        }
        _ => stream(|_| anstream::stdout().write_all(text.as_bytes())),
    }
}

/// Prints an answer and its notes.
pub fn answer(answer: &Answer, as_json: bool) -> Result<Status> {
    match as_json {
        true => stream(|out| writeln!(out, "{}", answer.to_json()))?,
        false => print(answer.coloured())?,
    }
    answer.notes().iter().for_each(note);
    Ok(answer.status())
}

/// Tells the user something beside the result, unless they asked for quiet.
pub fn note(text: impl Display) {
    remark(format_args!("note: {text}"));
}

/// Says how the work goes, unless the user asked for quiet.
pub fn remark(text: impl Display) {
    if !is_quiet() {
        to_standard_error(text);
    }
}

pub fn error(text: impl Display) {
    to_standard_error(format_args!("error: {text}"));
}

/// Draws these rows in place of the last ones, and leaves the cursor at their start.
pub fn show_progress(rows: &[String]) {
    let mut out = BufWriter::new(io::stderr().lock());
    if SHOWS_PROGRESS.swap(!rows.is_empty(), Relaxed) {
        let _ = queue!(out, Print('\r'), Clear(ClearType::FromCursorDown));
    }
    if !rows.is_empty() {
        let (text, back) = (Print(rows.join("\n") + "\n"), MoveToPreviousLine(rows.len() as u16));
        let _ = queue!(out, DisableLineWrap, text, back, EnableLineWrap);
    }
}

fn to_standard_error(text: impl Display) {
    let mut out = io::stderr().lock();
    show_progress(&[]);
    // There is nowhere left to report a failure.
    let _ = out.write_all(printable(&format!("{text}\n")).as_bytes());
}
