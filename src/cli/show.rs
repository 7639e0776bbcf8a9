//! The `show` command.

use std::path::PathBuf;

use pegsol::{Goal, Lattice, Position, Puzzle};
use serde_json::{Value, json};

use super::output;
use super::save;
use super::source::BoardArgs;
use super::status::Status;
use crate::render::json::holes;
use crate::render::svg;
use crate::render::text::{counted, plain};

/// Draw a board as it was read
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pegsol show french
  pegsol show picture.txt --lattice triangular --toml > my-board.toml")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Print the puzzle as a tidy board file
    #[arg(long, conflicts_with = "json")]
    toml: bool,

    /// Also draw the puzzle in this SVG file
    #[arg(long, short, value_name = "FILE", value_parser = save::svg_path)]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let puzzle = args.board.load()?;
    if args.json {
        output::print_json(&as_json(&puzzle))?;
    } else {
        output::print(&if args.toml { puzzle.to_toml() } else { as_text(&puzzle) })?;
    }
    if let Some(path) = &args.output {
        save::save(path, |file| file.write_all(svg::puzzle(&puzzle).as_bytes()))?;
    }
    Ok(Status::Done)
}

fn as_json(puzzle: &Puzzle) -> Value {
    let board = puzzle.board();
    let symmetries = board.symmetries();
    let goal = match puzzle.goal() {
        Goal::Pattern { pegs, free } => {
            json!({ "kind": "pattern", "pegs": holes(board, pegs), "free": holes(board, free) })
        }
        Goal::Complement => {
            let pegs = board.full().without(puzzle.start());
            json!({ "kind": "complement", "pegs": holes(board, pegs), "free": [] })
        }
        _ => json!({ "kind": "any" }),
    };
    json!({
        "name": puzzle.name(),
        "description": puzzle.description(),
        "source": puzzle.source(),
        "lattice": board.lattice().to_string(),
        "holes": holes(board, board.full()),
        "pegs": holes(board, puzzle.start()),
        "goal": goal,
        "jumps": board.jumps().len(),
        "symmetries": symmetries.order,
        "symmetries_complete": symmetries.is_whole,
    })
}

fn as_text(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let source = Some(puzzle.source()).filter(|source| !source.is_empty());
    let source = source.map(|source| format!("Source: {source}")).unwrap_or_default();
    let about = [puzzle.name(), puzzle.description(), &source].map(plain);
    let about = about.iter().filter(|line| !line.is_empty()).map(|line| format!("{line}\n"));
    let parts = [about.collect(), board.diagram(puzzle.start()), neighbours(puzzle), facts(puzzle)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// A graph's diagram is only a list, so this says which holes are next to each.
fn neighbours(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    if board.lattice() != Lattice::Graph {
        return String::new();
    }
    let mut around = vec![Vec::new(); board.holes().len()];
    for (a, b) in board.neighbours() {
        around[a.index()].push(board.label(b));
        around[b.index()].push(board.label(a));
    }
    let rows = board.holes().zip(around).filter(|(_, around)| !around.is_empty());
    rows.map(|(hole, around)| format!("{} is next to {}\n", board.label(hole), around.join(", ")))
        .collect()
}

fn facts(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let symmetries = board.symmetries();
    format!(
        "Board: {}, {}, {}, {}{} {}\nStart: {} (X), {} (O)\nGoal: {}",
        board.geometry(),
        counted(board.holes().len(), "hole"),
        counted(board.jumps().len(), "jump"),
        if symmetries.is_whole { "" } else { "at least " },
        symmetries.order,
        if symmetries.order == 1 { "symmetry" } else { "symmetries" },
        counted(puzzle.start().peg_count(), "peg"),
        counted(board.holes().len() - puzzle.start().peg_count(), "empty hole"),
        goal(puzzle),
    )
}

fn goal(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let (pegs, free) = match puzzle.goal() {
        Goal::Pattern { pegs, free } => (pegs, free),
        Goal::Complement => (board.full().without(puzzle.start()), Position::EMPTY),
        _ => return "one peg, anywhere\n".to_owned(),
    };
    let is_exact = free == Position::EMPTY;
    if let (true, [only]) = (is_exact, &pegs.pegs().collect::<Vec<_>>()[..]) {
        return format!("one peg, in {}\n", board.label(*only));
    }
    let symbol = |hole| match (pegs.has_peg(hole), free.has_peg(hole)) {
        (true, _) => "X",
        (_, true) => "?",
        _ => "O",
    };
    let key = if is_exact { "" } else { ", where ? is a peg or an empty hole" };
    format!("this position{key}\n\n{}", board.diagram_with(|hole| symbol(hole).to_owned()))
}
