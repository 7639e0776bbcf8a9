//! Where output goes, and what it may hold.

use super::{run, run_on};

const WRITERS: [(&str, &str); 4] = [
    ("solve plus", "</svg>"),
    ("show plus", "</svg>"),
    ("graph plus", "digraph"),
    ("generate plus --seed 1", "start ="),
];

#[test]
fn a_stream_that_the_shell_opened_keeps_its_contents() {
    for (job, words) in WRITERS {
        for target in ["/dev/stdout >>log", "- >>log", "/dev/stderr 2>>log", "/dev/fd/5 5>>log"] {
            let line = format!("echo before >log; (pegsol {job} -q -o {target}) >/dev/null");
            let log = run(&format!("{line}; cat log")).out;
            assert!(log.starts_with("before\n") && log.contains(words), "{line}: {log}");
        }
        let log = run(&format!("(pegsol {job} -o /dev/stdout; echo after) >log; cat log")).out;
        assert!(log.contains(words) && log.ends_with("after\n"), "{job}: {log}");
    }
}

#[test]
fn a_link_is_followed_even_to_a_file_that_is_not_there() {
    for (job, words) in WRITERS {
        let links = "mkdir sub; ln -s sub/second first; ln -s ../new sub/second";
        let check = "test -L first && test -L sub/second && cat new";
        let followed = run(&format!("{links}; pegsol {job} -o first >/dev/null; {check}"));
        assert!(followed.out.contains(words), "{job}: {}", followed.err);
        assert_eq!(run(&format!("ln -s self self; pegsol {job} -o self")).status, 2);
    }
}

#[test]
fn no_file_gets_the_extension_of_another_format() {
    for job in ["generate plus -o x.svg", "generate plus -o x.JSON", "show plus -o x.png"] {
        let refused = run(&format!("pegsol {job} || ls"));
        assert!(refused.out.is_empty() && refused.err.contains("end its name with"), "{job}");
    }
}

#[test]
fn names_steer_neither_a_terminal_nor_a_viewer() {
    let board = r#"
        name = "a\u202Eb\u009Bc\u2066"
        description = "\u0085\u202D"
        lattice = "graph"
        lines = [["p\u202E", "q\u2067", "r\u202B"]]
        vacate = "r\u202B"
        goal = "r\u202B""#;
    let jobs = [
        "show -o -",
        "show --json",
        "show --toml",
        "solve -o -",
        "solve --goal any --all",
        "solve --json",
        "solve --vacate $(printf 'q\\342\\201\\247') -o -",
        "solve --goal p",
        "hint",
        "verify",
        "survey",
        "graph --labels boards,jumps",
        "graph --json",
        "graph --format graphml",
        "generate --pegs 2",
    ];
    for job in jobs {
        let printed = run_on(board, &format!("pegsol {job} board.toml 2>&1")).out;
        let steers = |c| matches!(c, '\u{80}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        assert!(!printed.is_empty() && !printed.contains(steers), "{job}: {printed:?}");
    }
    assert_eq!(run_on(board, "pegsol show board.toml --json").json()["pegs"][0], "p\u{202e}");
    assert_eq!(run_on(board, "pegsol solve board.toml | pegsol verify board.toml -").status, 0);
}

#[test]
fn a_survey_does_not_speak_of_the_start_but_says_which_flags_it_ignores() {
    let full = run_on("start = ['XXX', 'XXX', 'XXX', 'XXX']", "pegsol survey board.toml");
    assert!(full.status == 0 && !full.err.contains("no legal jump"), "{}", full.err);
    assert!(run("pegsol survey triangle-15 --vacate a2").err.contains("--vacate"));
}

#[test]
fn a_survey_shows_each_problem_as_it_is_settled() {
    let shown = run("pegsol survey triangle-15").err;
    assert_eq!(shown.lines().count(), 17);
    assert!(shown.contains("vacate a1, finish b3: impossible\n"), "{shown}");
    assert_eq!(run("pegsol survey triangle-15 --quiet").err, "");
}
