//! Every command at its limits, with nowhere to write, and on puzzles with nothing to them.

use super::{run, run_on, shell};

/// Jobs that no machine finishes in a few seconds, and the status that a limit gives them.
pub const ENDLESS: [(&str, i32); 14] = [
    ("solve wiegleb --vacate e1 --goal e1", 3),
    ("solve square-9x9 --fewest-moves", 0),
    ("solve square-9x9 --most-pegs", 0),
    ("solve wiegleb --all", 3),
    ("solve wiegleb --pruning none", 3),
    ("solve wiegleb --vacate e1 --goal e1 --pruning all", 3),
    ("graph wiegleb --view all --depth 40 --max-nodes 1000000000", 3),
    ("generate square-9x9 --count 1000000 --pegs 4-9 --json", 3),
    ("rate wiegleb", 3),
    ("hint wiegleb --vacate e1 --goal e1", 3),
    ("count wiegleb", 3),
    ("count square-9x9 --what games", 3),
    ("graph square-9x9 --view all --max-nodes 1000000000", 3),
    ("graph square-9x9 --view winning --max-nodes 1000000000", 3),
];

/// One of each command that prints, and its status.
const QUICK: [(&str, i32); 24] = [
    ("solve english", 0),
    ("solve english --json", 0),
    ("solve english --goal c4", 1),
    ("solve triangle-15 --all", 0),
    ("hint triangle-15", 0),
    ("verify english d2-d4", 1),
    ("count triangle-15", 0),
    ("survey triangle-15", 0),
    ("graph triangle-15", 0),
    ("generate english --pegs 8 --seed 1", 0),
    ("generate english --pegs 6 --count 3 --json", 0),
    ("solve english --trace --pruning none", 0),
    ("solve triangle-15 --goal b3 --trace --json", 1),
    ("solve triangle-15 --pruning table", 0),
    ("compare triangle-15", 0),
    ("rate triangle-15", 0),
    ("rate triangle-15 fireplace --json", 0),
    ("show english", 0),
    ("boards", 0),
    ("man", 0),
    ("completions bash", 0),
    ("--help", 0),
    ("--version", 0),
    ("solve --help", 0),
];

#[test]
fn a_time_limit_ends_every_job_and_is_named() {
    for (job, status) in ENDLESS {
        let run = run(&format!("(pegsol {job} --time-limit 1; echo $? >&2) | tail -n 200"));
        assert!(run.err.ends_with(&format!("{status}\n")), "{job}: {}", run.err);
        assert!(format!("{}{}", run.out, run.err).contains("time limit"), "{job}");
    }
}

#[test]
fn a_tiny_memory_limit_never_gives_a_wrong_verdict() {
    let statuses = [
        ("solve english", 0),
        ("solve triangle-15 --goal b3", 1),
        ("solve english --fewest-moves", 0),
        ("solve english --most-pegs", 0),
        ("solve english --explain", 0),
        ("solve french --vacate d4 --fewest-pegs", 0),
        ("solve english --all --limit 5", 0),
        ("hint triangle-15", 0),
        ("survey triangle-15", 0),
        ("solve english --pruning table,symmetry", 0),
        ("solve triangle-15 --goal b3 --pruning all --trace", 1),
        ("compare triangle-15", 0),
        ("rate pyramid", 3),
        ("generate english --count 5 --unique -o pack", 3),
        ("count english", 3),
        ("graph english --view all --max-nodes 100000", 3),
    ];
    for (job, status) in statuses {
        let run = run(&format!("pegsol {job} --memory-limit 1K"));
        assert_eq!(run.status, status, "{job}: {}", run.err);
        assert!(
            status != 3 || format!("{}{}", run.out, run.err).contains("--memory-limit"),
            "{job}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_address_space_leaves_a_job_undecided() {
    for job in [
        "count english --what games",
        "count english --what games --memory-limit 4G",
        "graph english --view all --max-nodes 100000000",
        "solve wiegleb --vacate e1 --goal e1 --time-limit 20",
    ] {
        let run = run(&format!("ulimit -v 150000; pegsol {job} --json"));
        assert_eq!((run.status, run.json()["reason"].is_string()), (3, true), "{job}: {}", run.err);
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_status() {
    for (job, status) in QUICK.into_iter().chain([("solve english --all", 0)]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            shell(".".as_ref(), &format!("pegsol {job} --quiet")).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(status), &b""[..]), "{job}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let to_file = [
        "solve english",
        "show english",
        "graph english --format dot",
        "generate english --seed 1",
        "compare triangle-15",
    ];
    let lines = QUICK.map(|(job, _)| format!("pegsol {job} > /dev/full"));
    for line in lines.into_iter().chain(to_file.map(|job| format!("pegsol {job} -o /dev/full"))) {
        let run = run(&line);
        assert!(run.status == 2 && run.err.contains("No space left"), "{line}: {}", run.err);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    for job in
        ["solve english", "show english", "graph english --format dot", "generate english --seed 1"]
    {
        let run = run(&format!("pegsol {job} -o missing/file"));
        assert!(
            run.status == 2 && run.err.contains("cannot write missing/file"),
            "{job}: {}",
            run.err
        );
    }
}

#[test]
fn puzzles_with_nothing_to_play_get_their_answers() {
    let legend = "legend = { peg = 'X', empty = 'O', none = '.' }";
    // The start is the goal; no pegs; no jumps on the board; no empty hole.
    for (start, verdict) in [("OXOO", 0), ("OOOO", 1), ("XX", 1), ("XXXX", 1)] {
        let board = format!("{legend}\nstart = '{start}'");
        let judged = [
            "solve",
            "solve --fewest-moves",
            "solve --all",
            "solve -o sheet.svg",
            "solve --explain -o sheet.svg",
            "solve --pruning all",
            "verify",
        ]
        .map(|job| (job, verdict));
        let done = [
            "solve --fewest-pegs",
            "solve --most-pegs",
            "hint",
            "count",
            "survey",
            "survey --fewest-moves",
            "graph",
            "graph --view winning",
            "graph --depth 1 --mirrors",
            "graph --view winning --depth 0",
            "graph --pruning none",
            "compare -o chart.svg",
            "rate",
            "show",
        ];
        for (job, status) in judged.into_iter().chain(done.map(|job| (job, 0))) {
            let run = run_on(&board, &format!("pegsol {job} board.toml --json"));
            assert_eq!(run.status, status, "{job} on {start}: {}", run.err);
            assert!(run.json().is_object());
        }
    }
}

#[test]
fn the_largest_board_works_in_every_command() {
    let board =
        format!("vacate = 'c1'\nstart = '''\n{}'''", format!("{}\n", "X".repeat(32)).repeat(32));
    let jobs = [
        "solve",
        "solve --fewest-moves",
        "solve --fewest-pegs",
        "solve --most-pegs",
        "solve --explain",
        "hint",
        "count",
        "graph",
        "generate --seed 1",
        "generate --seed 1 --count 2 --unique --pegs 5",
        "solve --pruning all",
        "graph --pruning symmetry --depth 3",
        "rate",
    ];
    for job in jobs {
        let run = run_on(&board, &format!("pegsol {job} board.toml --json --time-limit 0.5"));
        assert!([0, 3].contains(&run.status) && run.json().is_object(), "{job}: {}", run.err);
    }
    let too_large =
        run_on(&board.replacen("X\n", "X\nX\n", 1), "pegsol solve board.toml --align left");
    assert!(
        too_large.status == 2 && too_large.err.contains("1,024") | too_large.err.contains("1024"),
        "{}",
        too_large.err
    );
}

#[test]
fn input_that_could_be_misread_is_taken_whole_or_refused() {
    let after = |line: &str| run(&format!("{line} --json")).json()["pegs"].clone();
    let both = after("pegsol verify english d2-d4 f3-d3");
    assert_eq!(both.as_array().unwrap().len(), 30);
    for line in [
        "echo f3-d3 | pegsol verify english d2-d4 -",
        "echo d2-d4 | pegsol verify english - f3-d3",
        "pegsol verify english d2 - d4 f3 - d3",
        "printf 'd2;d4\\nf3;d3' | pegsol verify english -",
    ] {
        assert_eq!(after(line), both, "{line}");
    }
    for (line, cause) in [
        ("pegsol solve english --goal 33 --coordinates row,column,0", "may be coordinates"),
        ("echo d2-d4 >mine.txt; pegsol verify english mine.txt", "`- < mine.txt`"),
        ("echo XXO | pegsol verify - --proof -", "cannot hold both"),
        (r#"echo '{"outcome": "solved",' | pegsol verify english -"#, "not valid JSON"),
        ("pegsol solve english --threads 0", "from 1 up"),
    ] {
        let refused = run(line);
        assert!(refused.status == 2 && refused.err.contains(cause), "{line}: {}", refused.err);
    }
}

#[test]
fn a_certificate_goes_down_a_pipe_alone() {
    let puzzle = "triangle-15 --goal b3";
    let checked =
        run(&format!("pegsol solve {puzzle} --certificate - | pegsol verify {puzzle} --proof -"));
    assert_eq!(checked.status, 0, "{}", checked.err);
    assert!(checked.err.contains("Impossible") && checked.out.contains("holds"));
}

#[test]
fn a_board_file_named_without_its_extension_is_suggested() {
    let refused = run("touch my-board.toml; pegsol solve my-board");
    assert!(refused.err.contains("did you mean `my-board.toml`?"), "{}", refused.err);
}
