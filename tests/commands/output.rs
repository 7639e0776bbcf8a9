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
fn a_new_puzzle_on_standard_output_has_one_format() {
    let made = run("pegsol generate triangle-15 --pegs 5 --seed 1 -o - --json");
    assert!(made.json().is_object() && !made.err.contains("wrote"), "{}", made.err);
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

const LOST: &str = "start = 'XOOX'\n";

#[test]
fn no_output_replaces_an_input() {
    let setting =
        "mkdir sub; ln -s board.toml soft; ln board.toml hard; echo a1 >goal; cp goal kept";
    let jobs =
        ["solve --certificate", "solve -o", "show -o", "compare -o", "verify -o", "graph -o"];
    let mut lines = vec!["generate board.toml -o board.toml".to_owned()];
    for (command, flag) in jobs.map(|job| job.split_once(' ').unwrap()) {
        lines.extend([
            format!("{command} board.toml {flag} soft"),
            format!("{command} soft {flag} sub/../hard"),
            format!("{command} - {flag} hard <board.toml"),
            format!("{command} board.toml --goal @goal {flag} ./goal"),
        ]);
    }
    for line in lines {
        let check = "test $? = 2 && cmp goal kept && cat board.toml hard";
        let refused = run_on(LOST, &format!("{setting}; pegsol {line}; {check}"));
        assert_eq!(refused.out, LOST.repeat(2), "{line}: {}", refused.err);
        assert!(refused.err.contains("would replace the input"), "{line}: {}", refused.err);
    }
}

#[test]
fn two_outputs_do_not_share_a_file() {
    for outputs in ["s.svg -o ./s.svg", "link -o s.svg", "- -o /dev/stdout", "out >out"] {
        let line = format!("ln -s s.svg link; pegsol solve board.toml --certificate {outputs}");
        let refused = run_on(LOST, &line);
        assert!(
            refused.status == 2 && refused.err.contains("same file"),
            "{line}: {}",
            refused.err
        );
    }
    assert_eq!(
        run_on(LOST, "pegsol solve board.toml --certificate /dev/null -o /dev/null").status,
        1
    );
}

#[test]
fn a_bad_output_is_refused_before_the_search() {
    // Without a limit, none of these would end.
    let jobs = [
        "solve square-9x9 --fewest-moves -o",
        "solve square-9x9 --fewest-moves --certificate",
        "compare square-9x9 --time-limit 999 -o",
        "graph square-9x9 --pruning none --time-limit 999 -o",
    ];
    for job in jobs {
        for (path, cause) in [("no/x", "does not exist"), (".", "folder"), ("new/", "folder")] {
            let refused = run(&format!("pegsol {job} {path}; echo $?; ls -A"));
            assert!(refused.out == "2\n" && refused.err.contains(cause), "{job}: {}", refused.err);
        }
    }
    assert_eq!(run("pegsol solve plus --work-dir new -o new/plus.svg").status, 0);
}

#[test]
fn a_pack_replaces_another_only_by_force() {
    let pack =
        |board: &str, flags: &str| format!("pegsol generate {board} --count 2 -o pack {flags}");
    let first =
        format!("{} >/dev/null; echo '# mine' >>pack/puzzle-01.toml", pack("triangle-15", ""));
    let then = |second: String| {
        run(&format!("{first}; {second} >/dev/null; echo $?; grep -c mine pack/*1.toml"))
    };
    let refused = then(pack("triangle-15", ""));
    assert!(refused.out == "2\n1\n" && refused.err.contains("--force"), "{}", refused.err);
    assert_eq!(then(pack("triangle-15", "--force")).out, "0\n0\n");
    assert_eq!(then(pack("pack/puzzle-01.toml", "--force")).out, "2\n1\n");
}
