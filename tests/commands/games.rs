//! Going on from a game, choosing among goals, and answering in numbers.

use serde_json::json;

use super::{run, run_on};

#[test]
fn every_command_goes_on_from_moves_already_made() {
    let moves = "triangle-15 4-1 6-4";
    let pegs = run(&format!("pegsol verify {moves} --json")).json()["pegs"].clone();
    assert_eq!(run(&format!("pegsol show {moves} --json")).json()["pegs"], pegs);
    assert_eq!(run(&format!("pegsol graph {moves} --json")).json()["nodes"][0]["pegs"], pegs);
    let list =
        Vec::from_iter(pegs.as_array().unwrap().iter().map(|peg| peg.as_str().unwrap())).join(",");
    let [played, filled] = [moves.to_owned(), format!("triangle-15 --fill {list}")]
        .map(|puzzle| run(&format!("pegsol count {puzzle}")).out);
    assert!(played.contains("solutions:") && played == filled);
    let whole = format!("(echo 4-1 6-4; pegsol solve {moves}) | pegsol verify triangle-15 -");
    assert_eq!(run(&whole).status, 0);
}

#[test]
fn moves_are_drawn_alike_whoever_found_them() {
    for flags in ["", "--animate"] {
        let line = format!(
            "pegsol solve plus {flags} -o a.svg | pegsol verify plus - {flags} -o b.svg && cmp a.svg b.svg"
        );
        assert_eq!(run(&line).status, 0, "{flags}");
    }
    let cut_short = run("pegsol verify english d2-d4 d2-d4 --diagrams -o -");
    let (text, picture) = cut_short.out.split_once("<svg").unwrap();
    assert_eq!(cut_short.status, 1);
    for drawing in [text, picture] {
        assert!(drawing.contains("1. d2-d4") && !drawing.contains("2. d2-d4"));
    }
}

#[test]
fn the_goal_is_named() {
    let goal = run("pegsol show plus --goal d4 --json").json()["goal"].clone();
    for job in ["solve", "solve --fewest-moves", "hint", "count"] {
        assert!(
            run(&format!("pegsol {job} plus --goal d4")).out.contains("one peg, in d4"),
            "{job}"
        );
        assert_eq!(run(&format!("pegsol {job} plus --goal d4 --json")).json()["goal"], goal);
    }
    assert!(run("pegsol solve plus --goal c4").out.contains("one peg, in c4"));
    assert!(!run("pegsol solve english --vacate c3 --goal d4").err.contains("--goal any"));
}

#[test]
fn a_goal_comes_from_a_file() {
    let picture =
        "# the end\\n..XXX\\n..XOX\\nXXXOXXX\\nXXXXXXX\\nXXXXXXX\\n..XXX\\n..XXX".replace('.', " ");
    let solved = run(&format!("printf '{picture}' >g; pegsol solve english --goal @g --json"));
    assert_eq!(solved.json()["moves"], json!(["d2-d4"]));
    assert!(run("pegsol solve english --goal @g").err.contains("cannot read g"));
}

#[test]
fn a_choice_of_goals_works_in_every_command() {
    let count = |goal| {
        let counted = run(&format!("pegsol count triangle-15 --goal '{goal}' --json")).json();
        counted["solutions"].as_str().unwrap().parse::<u64>().unwrap()
    };
    assert_eq!(count("a1|c5"), count("a1") + count("c5"));
    for job in
        ["solve -o s.svg", "show -o s.svg", "hint", "graph", "survey", "generate --pegs 6 --seed 1"]
    {
        let done = run(&format!("pegsol {job} triangle-15 --goal 'b3|c5|a1,a5'"));
        assert_eq!(done.status, 0, "{job}: {}", done.err);
    }
    let puzzle = "english --goal 'c4|a3,e5'";
    let refuted = run(&format!("pegsol solve {puzzle} -o s.svg; grep -c 'Now: ' s.svg"));
    assert_eq!(refuted.out.matches("The holes marked").count(), 1, "{}", refuted.out);
    assert!(refuted.out.ends_with("\n1\n"), "{}", refuted.out);
    assert_eq!(
        run(&format!("pegsol solve {puzzle} --json | pegsol verify {puzzle} --proof -")).status,
        0
    );
}

#[test]
fn a_survey_takes_a_goal() {
    let survey = run("pegsol survey triangle-15 --goal a1 --json").json();
    let holes = run("pegsol show triangle-15 --json").json()["holes"].clone();
    let is_solvable = |hole: &&serde_json::Value| {
        run(&format!("pegsol solve triangle-15 --goal a1 --vacate {hole}")).status == 0
    };
    let solvable = Vec::from_iter(holes.as_array().unwrap().iter().filter(is_solvable));
    assert!(!solvable.is_empty());
    assert_eq!(survey["solvable_starts"], json!(solvable));
}

#[test]
fn a_lost_game_gives_each_jump_its_fewest_pegs_and_quotes_the_losing_move() {
    let lost = "english 5-17 24-10 15-17 '10 to 24'";
    assert!(run(&format!("pegsol hint {lost}")).out.contains("lost by move 4, 10 to 24."));
    let hint = run("pegsol hint triangle-15 --goal b3 4-1 6-4 --json").json();
    for jump in hint["jumps"].as_array().unwrap() {
        let after = format!("triangle-15 4-1 6-4 {}-{}", jump["from"], jump["to"]);
        let best = run(&format!("pegsol solve {after} --fewest-pegs --json")).json();
        assert_eq!(jump["fewest_pegs"], best["pegs_left"]);
    }
    assert_eq!(hint["best"]["pegs_left"], hint["fewest_pegs"]);
}

#[test]
fn numbers_hold_in_all_text_and_pictures_but_not_in_json() {
    let names_a_hole = |text: &str| {
        ["a1", "a3", "c3", "c5"]
            .iter()
            .any(|name| text.split(|c: char| !c.is_alphanumeric()).any(|word| word == *name))
    };
    for job in [
        "show -o -",
        "solve --diagrams -o -",
        "solve --all --limit 1",
        "solve --goal a2",
        "hint",
        "survey",
        "verify",
        "graph --labels boards,jumps",
        "graph --format graphml",
    ] {
        let [letters, numbers] = ["letters", "numbers"].map(|notation| {
            run(&format!("pegsol {job} triangle-15 --notation {notation} 2>&1")).out
        });
        assert!(names_a_hole(&letters) && !names_a_hole(&numbers), "{job}: {numbers}");
    }
    let solved = run("pegsol solve triangle-15 --notation numbers --json").json();
    assert!(solved["moves"][0].as_str().unwrap().ends_with("-a1"));
    for board in ["triangle-15", "plus", "block-4x3x3"] {
        let line =
            format!("pegsol solve {board} --notation numbers --diagrams | pegsol verify {board} -");
        assert_eq!(run(&line).status, 0, "{board}");
    }
}

#[test]
fn an_impossible_puzzle_is_drawn_as_it_was_read() {
    for command in ["solve", "hint", "count", "graph"] {
        let notes = |board| run_on(board, &format!("pegsol {command} board.toml")).err;
        assert!(notes("start = 'XXOOX'").contains("this is how board.toml was read"), "{command}");
        assert!(!notes("start = 'XXOX'").contains("this is how"), "{command}");
    }
}

#[test]
fn a_count_writes_its_finishes_in_the_puzzles_notation() {
    let count = "pegsol count 1N1N/4/4/1R2 --game chess --what finishes";
    assert!(run(count).out.contains("d4          1"));
    assert_eq!(run(&format!("{count} --json")).json()["finishes"][0]["hole"], "d1");
}

#[test]
fn a_survey_says_that_it_sets_moves_aside() {
    assert!(run("pegsol survey triangle-15 a3-a1").err.contains("in place of the moves"));
}

#[test]
fn a_lone_peg_is_not_said_to_leave_others() {
    let text = run("pegsol solve R3/4/4/4 --game chess --goal 'a1|b1'").out;
    assert!(text.contains("Impossible") && !text.contains("more than one"), "{text}");
}
