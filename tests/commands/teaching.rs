//! The commands for a lecture, and those for a pack of puzzles.

use serde_json::Value;

use super::{run, run_in, run_on};

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_row_of_a_comparison_is_the_search_that_its_rules_name() {
    let runs = run("pegsol compare pyramid --json --time-limit 60").json()["runs"].clone();
    let runs = runs.as_array().unwrap();
    assert_eq!((runs.len(), &runs[5]["pruning"]), (6, &"tuned".into()));
    for each in &runs[..5] {
        let rules = each["pruning"].as_str().unwrap();
        let alone = run(&format!("pegsol solve pyramid --pruning {rules} --json")).json();
        assert_eq!(
            (&alone["positions"], &alone["outcome"]),
            (&each["positions"], &each["outcome"])
        );
    }
}

#[test]
fn a_run_that_is_cut_short_is_a_row_of_the_table_and_a_bar_of_the_chart() {
    let board = "name = '<b>&'\nvacate = 'e5'\ngoal = 'e5'\nstart = [\n".to_owned()
        + &"'XXXXXXXXX',\n".repeat(9)
        + "]";
    let run = run_on(&board, "pegsol compare board.toml --time-limit 0.2 -o a.svg >&2; cat a.svg");
    assert!(run.err.contains("undecided: time limit") && run.err.contains("tuned"), "{}", run.err);
    let chart = roxmltree::Document::parse(&run.out).unwrap();
    let texts = Vec::from_iter(chart.descendants().filter_map(|node| node.text()));
    for start in ["<b>&: ", "+ symmetry", "> "] {
        assert!(texts.iter().any(|text| text.starts_with(start)), "{start}");
    }
}

#[test]
fn a_trace_is_indented_by_depth_in_the_notation_asked_for_and_ends_with_the_answer() {
    let line = "pegsol solve board.toml --pruning symmetry --trace --notation numbers";
    let expected = "\
1-3 made
  4-2 made
  4-2 undone, as it led nowhere
1-3 undone, as it led nowhere
5-3 pruned by symmetry: a mirror image was seen";
    let stuck = run_on("start = 'XXOXX'", line);
    let steps = Vec::from_iter(stuck.out.lines().take_while(|line| !line.is_empty()));
    assert_eq!((steps, stuck.status), (Vec::from_iter(expected.lines()), 1));

    let lines = json_lines(&run("pegsol solve triangle-15 --trace --pruning table --json").out);
    let (answer, steps) = lines.split_last().unwrap();
    let made = steps.iter().filter(|step| step["step"] == "made").count();
    assert_eq!(
        (&answer["outcome"], &answer["positions"]),
        (&"solved".into(), &(made + 1).to_string().into())
    );
    assert!(steps.iter().any(|step| step["reason"] == "table"));
}

#[test]
fn an_endless_trace_ends_with_its_reader_or_its_time() {
    let job = "pegsol solve wiegleb --vacate e1 --goal e1 --trace";
    let cut = run(&format!("({job} --pruning none; echo $? >&2) | head -n 3"));
    assert_eq!((cut.out.lines().count(), &*cut.err), (3, "3\n"));
    let timed = run(&format!("{job} --time-limit 0.3 --json | tail -n 1"));
    assert_eq!(timed.json()["reason"], "time limit");
}

#[test]
fn flags_that_cannot_be_met_are_refused_with_the_remedy() {
    for (job, words) in [
        ("solve english --pruning tabel", "table, symmetry, pagoda and order"),
        ("solve english --pruning none,table", "alone"),
        ("solve english --pruning none --all", "cannot be used with"),
        ("solve english --trace --fewest-moves", "cannot be used with"),
        ("graph english --pruning table --view all", "--view search"),
        ("graph english --pruning table --mirrors", "add `symmetry`"),
        ("graph english --pruning symmetry --no-symmetry", "contradicts"),
        ("generate english --count 3", "name a folder"),
        ("generate english --count 3 -o board.toml", "is a file"),
        ("generate english --pegs 14-6", "such as 6-14"),
        ("generate english --pegs 40-50", "from 2 to 32 pegs"),
    ] {
        let run = run_on("", &format!("pegsol {job}"));
        assert!(run.status == 2 && run.err.contains(words), "{job}: {}", run.err);
    }
}

#[test]
fn a_pack_is_written_with_its_booklet_and_rate_goes_on_past_a_bad_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line);
    let line = "pegsol generate english --count 7 --pegs 5-8 --seed 3 --notation numbers --json";
    let pack = run(&format!("{line} -o a/pack")).json();
    assert_eq!(run(&format!("{line} --threads 1")).json(), pack);

    let rated = run("echo 'start = 3' > bad.toml; pegsol rate bad.toml a/pack/*.toml --json");
    let lines = json_lines(&rated.out);
    assert_eq!((rated.status, lines.len(), &lines[0]["outcome"]), (2, 8, &"error".into()));
    assert!(rated.err.contains("bad.toml"));
    let booklet = run("cat a/pack/booklet.html").out;
    let (puzzles, answers) = booklet.split_once("<h2>Answers</h2>").unwrap();
    assert_eq!(puzzles.matches("<figcaption><b>").count(), 7);
    let answers = answers.lines().filter_map(|line| line.split_once("</b>"));
    assert_eq!(answers.clone().count(), 7);
    for ((made, rated), (_, answer)) in
        pack["puzzles"].as_array().unwrap().iter().zip(&lines[1..]).zip(answers)
    {
        for key in ["solutions", "distinct_solutions", "chance", "score", "difficulty"] {
            assert!(!made[key].is_null() && made[key] == rated[key], "{key}");
        }
        let moves = answer.replace(['<', '>', '/', 's', 'p', 'a', 'n'], "");
        assert_eq!(run(&format!("pegsol verify {} {moves}", rated["file"])).status, 0, "{moves}");
    }
}

#[test]
fn a_pack_that_falls_short_is_written_and_says_so() {
    let line = "pegsol generate board.toml --count 5 --pegs 2 --difficulty easy -o pack >&2; \
                echo $?; ls pack; grep -c '<script>' pack/booklet.html";
    let run = run_on("name = '<script>'\nstart = 'XXOX'", line);
    assert_eq!(run.out, "3\nbooklet.html\npuzzle-01.toml\n0\n");
    assert!(run.err.contains("only 1 puzzle of the 5"), "{}", run.err);
}

#[test]
fn a_brief_rating_has_columns_only_for_what_it_measures() {
    let table = run("pegsol rate triangle-15 --brief").out;
    assert_eq!(
        table,
        "file          pegs   score   difficulty\ntriangle-15     14      98   hard\n"
    );
}
