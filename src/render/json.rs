//! The pieces of JSON that several commands share.

use std::io::{self, Write};

use pegsol::{Board, Jump, Move, Position};
use serde::Serialize;
use serde_json::{Value, json};

use crate::text::is_unprintable;

/// Writes a value on one line.
pub fn write(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Escaping))?;
    writeln!(out)
}

/// JSON lets most unprintable characters stand as they are, and a terminal would obey them.
struct Escaping;

impl serde_json::ser::Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if !text.contains(is_unprintable) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match is_unprintable(c) {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }
}

/// `["c1", "d1"]`
pub fn holes(board: &Board, holes: Position) -> Value {
    holes.pegs().map(|hole| board.name(hole)).collect()
}

/// `{"from": "d2", "over": "d3", "to": "d4"}`
pub fn jump(board: &Board, jump: Jump) -> Value {
    let [from, over, to] = jump.holes().map(|hole| board.name(hole));
    json!({ "from": from, "over": over, "to": to })
}

/// A list of [`jump`]s.
pub fn jumps(board: &Board, jumps: &[Jump]) -> Value {
    jumps.iter().map(|&each| jump(board, each)).collect()
}

/// `["d2-d4", "d5-d3-b3"]`
pub fn moves(board: &Board, jumps: &[Jump]) -> Value {
    Move::group(jumps).map(|each| board.notation(each)).collect()
}
