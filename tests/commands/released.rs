//! Files that version 0.1.0 wrote still open, and mean the same. They are never written again.

use std::path::Path;

use serde_json::Value;

use super::{Run, run_in};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/0.1.0");
const BOARDS: [&str; 6] =
    ["english", "triangle-15", "torus", "block-4x3x3", "solomon", "generated"];

fn run(line: &str) -> Run {
    run_in(FOLDER.as_ref(), line)
}

fn recorded(file: &str) -> Value {
    serde_json::from_slice(&std::fs::read(Path::new(FOLDER).join(file)).unwrap()).unwrap()
}

#[test]
fn boards_open_as_the_same_puzzles() {
    for board in BOARDS {
        let now = run(&format!("pegsol show {board}.toml --json")).json();
        for (key, value) in recorded(&format!("{board}.json")).as_object().unwrap() {
            assert_eq!(&now[key], value, "{board}: {key}");
        }
    }
}

#[test]
fn printed_diagrams_open_as_the_same_boards() {
    for (board, lattice) in [("english", "square"), ("triangle-15", "triangular")] {
        let now = run(&format!("pegsol show {board}.txt --lattice {lattice} --json")).json();
        let then = recorded(&format!("{board}.json"));
        assert_eq!([&now["holes"], &now["pegs"]], [&then["holes"], &then["pegs"]]);
    }
}

#[test]
fn move_lists_are_still_solutions() {
    let plain = BOARDS.map(|board| (board, "moves.txt"));
    let others = [
        ("triangle-15", "diagrams.txt"),
        ("triangle-15", "moves.json"),
        ("solomon", "diagrams.txt"),
    ];
    for (board, form) in plain.into_iter().chain(others) {
        let verified = run(&format!("pegsol verify {board}.toml - < {board}.{form}"));
        assert_eq!(verified.status, 0, "{board}.{form}: {}", verified.err);
    }
}

#[test]
fn proofs_keep_their_verdicts() {
    for (puzzle, kind, status) in [
        ("french --vacate d4", "class", 0),
        ("pagoda.toml", "pagoda", 0),
        ("triangle-15 --goal b3", "search", 3),
    ] {
        let file = format!("{kind}.proof.json");
        assert_eq!(recorded(&file)["proofs"][0]["kind"], kind);
        assert_eq!(run(&format!("pegsol verify {puzzle} --proof {file}")).status, status, "{kind}");
    }
}
