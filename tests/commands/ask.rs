//! `pegsol ask`, and errors as JSON.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use super::{run, run_in, shell};

/// The exit status, and the reply to each line.
fn ask(flags: &str, lines: &[impl ToString]) -> (i32, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    let text = String::from_iter(lines.iter().map(|line| line.to_string() + "\n"));
    std::fs::write(folder.path().join("lines"), text).unwrap();
    std::fs::write(folder.path().join("goal"), "a1").unwrap();
    let done = run_in(folder.path(), &format!("pegsol ask {flags} <lines"));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2, "it wrote a file");
    (done.status, done.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn reply(request: Value) -> Value {
    ask("", &[request]).1.remove(0)
}

fn without_times(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_times).collect(),
        Value::Object(keys) => {
            let kept = keys.into_iter().filter(|(key, _)| key != "seconds" && key != "file");
            kept.map(|(key, value)| (key, without_times(value))).collect()
        }
        other => other,
    }
}

#[test]
fn each_question_is_answered_as_its_command_answers_it() {
    let cases = [
        ("solve --fewest-moves --vacate a2", json!({ "fewest_moves": true, "vacate": "a2" })),
        (
            "solve --goal b3 --pruning table,order",
            json!({ "goal": "b3", "pruning": ["table", "order"] }),
        ),
        ("hint a3-a1 c3-a3 c5-c3", json!({ "moves": ["a3-a1", "c3-a3 c5-c3"] })),
        ("verify 4-1 4-1", json!({ "moves": "4-1 4-1" })),
        ("show --fill 1,2,8", json!({ "fill": [1, 2, 8] })),
        ("count --what games,winning", json!({ "what": "games, WINNING" })),
        ("survey --goal complement", json!({ "goal": "complement" })),
        (
            "graph --view all --depth 2 --mirrors",
            json!({ "view": "all", "depth": 2, "mirrors": true }),
        ),
        ("compare a3-a1", json!({ "moves": { "from": "a3", "over": "a2", "to": "a1" } })),
        ("generate --pegs 6 --seed 3 --count 2", json!({ "pegs": 6, "seed": "3", "count": 2 })),
        ("rate", json!({ "time_limit": 60, "memory_limit": "1G", "lattice": null })),
    ];
    for (line, mut request) in cases {
        let (name, flags) = line.split_once(' ').unwrap_or((line, ""));
        (request["question"], request["board"]) = (name.into(), "triangle-15".into());
        let printed = run(&format!("pegsol {name} triangle-15 {flags} --threads 1 --json")).json();
        let replied = ask("--threads 1", &[request]).1.remove(0);
        assert_eq!(without_times(replied), without_times(printed), "{line}");
    }
    assert_eq!(reply(json!({ "question": "boards" })), run("pegsol boards --json").json());
}

#[test]
fn bad_input_gets_a_reply_that_names_it_and_the_rest_are_answered() {
    let faults = [
        (r#""board": "english", "colour": 1"#, "`colour`"),
        (r#""board": "english", "what": "games""#, "`what`"),
        (r#""board": "english", "time_limit": -1"#, "`time_limit`"),
        (r#""board": "english", "goal": [3, 3]"#, "`goal`"),
        (r#""board": "english", "moves": "d2-d9""#, "d9"),
        (r#""board": "english", "all": true, "most_pegs": true"#, "--all"),
        (r#""board": "english", "text": "XXO""#, "both"),
        (r#""text": "start = 'XXO'\ngaol = 'a1'""#, "did you mean `goal`"),
        (r#""threads": 1"#, "no puzzle"),
        (r#""board": "lines""#, "`text`"),
        (r#""board": "triangle-15", "goal": "@goal""#, "file"),
        (r#""board": "triangle-15", "work_dir": "work""#, "file"),
        (r#""board": "triangle-15", "output": "x.svg""#, "file"),
        (r#""text": "XOX", "certificate": "c.json""#, "file"),
    ];
    let request = |(id, (keys, _))| format!(r#"{{"id": {id}, "question": "solve", {keys}}}"#);
    let mut lines = Vec::from_iter(faults.iter().copied().enumerate().map(request));
    lines.extend(["[1]", "{", "", r#"{"question": "play"}"#].map(String::from));
    lines.push(format!(r#"{{"question": "show", "text": "{}"}}"#, " ".repeat(33 << 20)));
    lines.push(r#"{"id": null, "question": "solve", "text": "XXO"}"#.to_owned());
    let (status, mut replies) = ask("", &lines);
    let last = replies.pop().unwrap();
    assert_eq!(
        (status, &last["outcome"], last.get("id")),
        (2, &json!("solved"), Some(&Value::Null))
    );
    let causes =
        faults.iter().map(|(_, cause)| *cause).chain(["JSON", "JSON", "`question`", "32 MiB"]);
    assert_eq!(replies.len(), causes.clone().count());
    for (id, (reply, cause)) in replies.iter().zip(causes).enumerate() {
        assert!(
            reply["outcome"] == "error" && reply["error"].as_str().unwrap().contains(cause),
            "{reply}"
        );
        assert!(id >= faults.len() || reply["id"] == id, "{reply}");
    }
}

#[test]
fn what_a_flag_would_write_or_read_is_text() {
    let lost = json!({ "question": "solve", "board": "triangle-15", "goal": "b3", "certificate": true, "output": true, "words": true });
    let lost = reply(lost);
    assert!(lost["picture"].as_str().unwrap().contains("</svg>"));
    assert!(lost["words"]["text"].as_str().unwrap().starts_with("Impossible"));
    for (goal, outcome) in [("b3", "proved"), ("a1", "invalid")] {
        let check = json!({ "question": "verify", "board": "triangle-15", "goal": goal, "proof": lost["certificate"] });
        assert_eq!(reply(check)["outcome"], outcome);
    }
    let graph =
        reply(json!({ "question": "graph", "board": "plus", "format": "dot", "threads": 1 }));
    assert_eq!(graph["dot"], run("pegsol graph plus").out);
    let shown = reply(json!({ "question": "show", "board": "plus", "toml": true }));
    assert_eq!(shown["file"], run("pegsol show plus --toml").out);
}

#[test]
fn many_lines_are_one_list_within_the_memory_limit() {
    let all = json!({ "question": "solve", "board": "triangle-15", "all": true, "limit": 70 });
    assert_eq!(reply(all)["solutions"].as_array().unwrap().len(), 70);
    let trace =
        reply(json!({ "question": "solve", "text": "OXXOX", "trace": true, "pruning": [] }));
    assert_eq!(
        (&trace["steps"][1]["jump"]["to"], &trace["outcome"]),
        (&json!("c1"), &json!("solved"))
    );
    let endless =
        json!({ "question": "solve", "board": "english", "all": true, "memory_limit": "64G" });
    let cut = ask("--memory-limit 16M", &[endless]).1.remove(0);
    assert_eq!((&cut["outcome"], &cut["reason"]), (&json!("undecided"), &json!("memory limit")));
    assert!(!cut["solutions"].as_array().unwrap().is_empty());
}

#[test]
fn a_time_limit_caps_the_whole_of_each_request() {
    // Each of its many problems would take all of its own time.
    let long = json!({ "question": "survey", "board": "square-9x9", "fewest_moves": true, "time_limit": 9999 });
    let (status, replies) =
        ask("--time-limit 0.5", &[long, json!({ "question": "count", "text": "XXO" })]);
    assert!(
        replies[0]["problems"]
            .as_array()
            .unwrap()
            .iter()
            .any(|each| each["reason"] == "time limit")
    );
    assert_eq!((status, &replies[1]["solutions"]), (0, &json!("1")));
}

#[test]
fn a_game_can_be_played_by_what_each_reply_offers_and_ctrl_c_ends_the_wait() {
    let mut command = shell(&std::env::temp_dir(), "exec pegsol ask");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |question, moves: &[Value]| -> Value {
        writeln!(
            input,
            "{}",
            json!({ "question": question, "board": "triangle-15", "moves": moves })
        )
        .unwrap();
        serde_json::from_str(&output.next().unwrap().unwrap()).unwrap()
    };
    let mut moves = Vec::new();
    while ask("show", &moves)["won"] == false {
        let (hint, shown) = (ask("hint", &moves), ask("show", &moves));
        let winning =
            hint["jumps"].as_array().unwrap().iter().position(|jump| jump["winning"] == true);
        moves.push(shown["legal_jumps"][winning.unwrap()].clone());
    }
    assert_eq!(moves.len(), 13);
    assert_eq!(run(&format!("kill -INT {}", child.id())).status, 0);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn under_json_an_error_is_json_too() {
    for line in [
        "hint english d2-d9",
        "solve nowhere",
        "solve english --colour",
        "graph plus -o no/x",
        "generate plus --pegs 99",
    ] {
        let failed = run(&format!("pegsol {line} --json"));
        let cause = failed.json()["error"].as_str().unwrap().lines().next().unwrap().to_owned();
        assert!(
            failed.status == 2
                && failed.json()["outcome"] == "error"
                && failed.err.contains(&cause),
            "{line}"
        );
    }
}

#[test]
fn the_schema_and_the_help_list_every_question() {
    let (schema, help) = (run("pegsol schema").json(), run("pegsol -h").out);
    for (name, _) in pegsol::questions::Request::ALL {
        assert!(schema["$defs"]["Responses"]["properties"][name].is_object(), "{name}");
        assert!(help.contains(&format!("\n  {name} ")), "{name}");
    }
    let [short, long] = ["-h", "--help"].map(|flag| run(&format!("pegsol solve {flag}")).out);
    assert!(
        short.starts_with("Find a solution")
            && !short.contains("--lean")
            && long.contains("--lean")
    );
}

#[test]
fn the_jumps_of_an_answer_can_be_handed_back_in_any_notation() {
    let jumps = &reply(json!({ "question": "solve", "board": "solo-chess-2" }))["jumps"];
    let checked = reply(json!({ "question": "verify", "board": "solo-chess-2", "moves": jumps }));
    assert_eq!(checked["outcome"], "solved", "{checked}");
}

#[test]
fn jumps_keep_their_letters_among_moves_in_chess_notation() {
    let verify = |moves| {
        reply(
            json!({ "question": "verify", "text": "1N1N/4/4/1R1N", "game": "chess", "moves": moves }),
        )
    };
    let jump = json!({ "from": "b1", "over": "d1", "to": "d1" });
    assert_eq!(verify(json!(["Rb1xb4", jump, "Rxd1"]))["moves"], json!(["b4-b1-d1-d4"]));
    let illegal = verify(json!(["Rb1xb4", jump, "Rxa4"]));
    assert_eq!((&illegal["illegal"]["number"], &illegal["pegs_left"]), (&json!(3), &json!(2)));
}

#[test]
fn a_losing_jump_that_came_in_letters_is_quoted_in_chess_notation() {
    let jump = json!({ "from": "c1", "over": "d3", "to": "d3" });
    let hint =
        reply(json!({ "question": "hint", "board": "chess-1", "words": true, "moves": [jump] }));
    assert!(hint.to_string().contains("lost by move 1, Nc4xd2."), "{hint}");
}

#[test]
fn an_illegal_jump_that_came_in_letters_says_how_its_rows_count() {
    let reason = |board: &str| {
        let jump = json!({ "from": "c1", "over": "c2", "to": "c3" });
        let verify = reply(json!({ "question": "verify", "board": board, "moves": [jump] }));
        verify["illegal"]["reason"].as_str().unwrap().to_owned()
    };
    assert!(reason("chess-1").ends_with("(JSON counts rows from the top)"));
    assert_eq!(reason("english"), "c3 is not empty");
}

#[test]
fn stranded_pegs_come_with_the_proof_that_they_explain() {
    let text = "start = 'XOXXOOOOOXOOX'";
    let solve = reply(json!({ "question": "solve", "text": text, "words": true }));
    let argument = &solve["words"]["reasoning"]["parts"][0];
    assert!(argument.to_string().contains("Nothing can reach"), "{solve}");
    assert_eq!(argument["proof"]["kind"], "search");
}
