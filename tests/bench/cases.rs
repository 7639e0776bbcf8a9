//! The jobs, their right answers and their targets. `docs/results.md` gives the answers' sources.

use serde_json::json;

use super::case::{Case, Peer, Run, run, solve};

/// `solo_chess` has a FEN on each line.
pub fn all(solo_chess: &str) -> Vec<Case> {
    [
        solving(),
        planning(),
        counting(),
        long_work(),
        surveying(),
        exporting(),
        shortest(),
        objectives(),
        scaling(),
        kinds(solo_chess),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn solving() -> Vec<Case> {
    let classics = [
        "english",
        "french --vacate a3",
        "wiegleb",
        "diamond-41",
        "diamond-41 --vacate e3",
        "square-9x9",
    ];
    let classics = classics.map(|puzzle| solve(&format!("{puzzle} --goal any")));
    let board_file = "start = ['XXXXXOOX', 'XOOXOOOO', 'XOXXOOXO', 'XXOOOOOO', 'XXXXXXOX', 'XXOOOOOO', 'XXXOOXOO']";
    let lost_midgame = Run { board_file: board_file.to_owned(), ..run("solve", "FILE", "") }
        .expecting("/outcome", json!("impossible"));
    let board_file = "start = ['OOOXOOOOXX', 'OXOOOOOOOX', 'XOOOOOOOOO', 'OXOOOOOXXX', 'OOXXXXOXOX', \
        'OOOXOXXXXX', 'XXXXXXXOOX', 'XOOXXOOXOX', 'OXXXXXXXXX']";
    let stragglers =
        Run { board_file: board_file.to_owned(), ..run("solve", "FILE", "--time-limit 10") }
            .expecting("/outcome", json!("impossible"));
    let lost_early =
        run("hint", "english", "d2-d4 d5-d3 b4-d4 d3-d5").expecting("/winnable", json!(false));
    // The slowest kinds among random games, and among the games near those.
    let french_hint = |name, ends, moves, wins| {
        let hint =
            run("hint", &format!("french {ends}"), moves).expecting("/winnable", json!(wins));
        Case::of(name, hint).within_seconds(4.0)
    };
    vec![
        Case::of("solve English", solve("english"))
            .against(Peer::Feschber, "-p calculate-single", 1.0)
            .within_mib(64),
        Case { runs: classics.into(), ..Case::named("solve the six classics") }
            .against(Peer::Mkhrapov, "", 5.0)
            .within_mib(64),
        Case::of("prove a game of 27 pegs lost", lost_midgame).gaining(3.0),
        Case::of("prove a game of 44 pegs lost", stragglers).beyond_baseline().within_seconds(2.0),
        Case::of("hint, English, lost at move 4", lost_early).within_seconds(0.5),
        french_hint(
            "hint, French, hard at move 6",
            "--vacate c1 --goal any",
            "c3-c1 c5-c3 e2-c2 a4-c4 e5-c5 e3-e5",
            true,
        ),
        french_hint(
            "hint, French, lost at move 5",
            "--vacate d2 --goal d3",
            "d4-d2 f4-d4 f2-f4 d5-d3 e2-e4 b5-d5",
            false,
        ),
        french_hint(
            "hint, French, two pegs at best",
            "--vacate d3 --goal any",
            "d5-d3 b5-d5 d6-d4 c3-c5 e4-c4 b3-b5 c5-c3 f6-d6",
            false,
        ),
    ]
}

fn planning() -> Vec<Case> {
    let plan = |name, puzzle, steps| {
        let run = run("solve", puzzle, "--explain").expecting("/outcome", json!("solved"));
        Case { most_steps: Some(steps), ..Case::of(name, run) }.beyond_baseline()
    };
    vec![
        plan("plan English", "english", 7).within_seconds(1.0),
        plan("plan French from c1", "french --vacate c1 --goal any", 11),
        plan("plan Wiegleb", "wiegleb", 16),
    ]
}

fn counting() -> Vec<Case> {
    let english =
        |flags, pointer, count| run("count", "english", flags).expecting(pointer, json!(count));
    let odds = run("count", "english", "--what odds")
        .expecting("/odds/mean_pegs", json!(7.641_803_205_12));
    let distinct =
        run("rate", "english", "--time-limit 60").expecting("/distinct_solutions", json!("1594"));
    let board_file = "start = ['XOO#######', 'XOOX######', 'OXXXOOX###', '#OOXOXX###', '#OXXOOOOXX', \
        '###OOOOXOO', '###OOOXXOX', '####OXOOXO', '####XXXXXO', '####XXX###']";
    let midgame =
        Run { board_file: board_file.to_owned(), ..run("count", "FILE", "--what solutions") }
            .expecting("/solutions", json!("2723223833184"));
    let french = run("count", "french --vacate d3", "--what reachable")
        .expecting("/reachable/positions", json!("2990375067"));
    vec![
        Case::of(
            "count English reachable",
            english("--what reachable", "/reachable/positions", "187636299"),
        )
        .against(Peer::Amend, "english 1", 75.0)
        .within_mib(48),
        Case::of(
            "count English winning",
            english("--what winning", "/winning/positions", "13428122"),
        )
        .against(Peer::Feschber, "-t 1 calculate-all", 9.0)
        .within_mib(64),
        Case::of(
            "count English solutions",
            english("--what solutions", "/solutions", "40861647040079968"),
        )
        .against(Peer::Feschber, "-t 1 unique-paths", 12.0)
        .within_mib(128),
        Case::of(
            "count English games",
            english("--what games", "/games/total", "577116156815309849672"),
        ),
        Case::of("count English odds", odds).beyond_baseline().against(
            Peer::Feschber,
            "-t 1 calculate-random-chance-success-ratio",
            1.5,
        ),
        Case::of("rate English", distinct).gaining(4.0).against(
            Peer::Feschber,
            "-t 1 unique-solutions",
            24.0,
        ),
        Case::of("count the solutions of a game of 28 pegs", midgame).gaining(3.0),
        Case { least_speed_up: Some(1.4), ..Case::of("count French reachable from d3", french) }
            .within_seconds(10.0)
            .within_mib(2048),
    ]
}

/// `DIR` stands for a new folder.
fn long_work() -> Vec<Case> {
    // The limit ends it early in the level of 29 pegs.
    let top = run("count", "wiegleb", "--what reachable --memory-limit 145M")
        .expecting("/reachable/levels/14/classes", json!("44169812"));
    let french =
        run("count", "french --vacate d3", "--what reachable --memory-limit 128M --work-dir DIR")
            .expecting("/reachable/positions", json!("2990375067"));
    let wiegleb = run(
        "count",
        "wiegleb",
        "--what solutions,winning --memory-limit 16G --work-dir DIR --disk-limit 12GB",
    )
    .expecting("/winning/levels/21/classes", json!("22532441"))
    .expecting("/solutions", json!("15014273904165227353965857200"));
    let top = Case::of("count Wiegleb down to 30 pegs", top).within_mib(286);
    let cases = [
        Case { most_seconds: Some(10.0), least_speed_up: Some(1.4), ..top },
        Case::of("count French reachable, on disk", french).within_mib(160).long(),
        Case::of("count Wiegleb solutions, on disk", wiegleb).within_seconds(900.0).long(),
    ];
    cases.into()
}

fn surveying() -> Vec<Case> {
    let survey = |name: &str, puzzle, problems: usize| {
        let solved = (0..problems).map(|nth| (format!("/problems/{nth}/outcome"), json!("solved")));
        let survey = Run {
            board_file: triangle(11),
            expected: solved.collect(),
            ..run("survey", puzzle, "")
        };
        Case::of(&format!("survey {name}"), survey).within_seconds(10.0)
    };
    let diamond = (0..17).fold(run("survey", "diamond-41", ""), |run, nth| {
        let outcome = if [4, 5, 10, 12].contains(&nth) { "solved" } else { "impossible" };
        run.expecting(&format!("/problems/{nth}/outcome"), json!(outcome))
    });
    let shortest = (0..21).fold(run("survey", "english", "--fewest-moves"), |run, nth| {
        run.expecting(&format!("/problems/{nth}/optimal"), json!(true))
    });
    vec![
        survey("English", "english", 21),
        survey("French", "french", 10),
        survey("triangle of side 11", "FILE", 260),
        Case::of("survey Diamond-41", diamond).within_seconds(5.0),
        Case::of("survey English, fewest moves", shortest).within_seconds(15.0).long(),
    ]
}

fn exporting() -> Vec<Case> {
    let export = |name, flags, node| {
        let run = Run { occurrences: Some((node, 1_000_000)), ..run("graph", "english", flags) };
        Case { most_seconds: Some(10.0), ..Case::of(name, run) }
    };
    vec![
        export(
            "a million nodes, GraphML",
            "--max-nodes 1000000 --view all --format graphml",
            "<node ",
        )
        .gaining(1.1),
        export("a million winning nodes, DOT", "--max-nodes 1000000 --view winning", "[ label="),
    ]
}

fn shortest() -> Vec<Case> {
    let proved = |name, puzzle, moves| {
        let run = run("solve", puzzle, "--fewest-moves").expecting("/optimal", json!(true));
        Case { most_moves: Some(moves), ..Case::of(name, run) }
    };
    let in_a_minute = |name, puzzle, moves| {
        let run = run("solve", puzzle, "--fewest-moves --time-limit 60")
            .expecting("/outcome", json!("solved"));
        Case { most_moves: Some(moves), ..Case::of(name, run) }.long()
    };
    let on_triangle = |name, side, moves| {
        let mut case = in_a_minute(name, "FILE --vacate a3", moves);
        case.runs[0].board_file = triangle(side);
        case
    };
    vec![
        proved("fewest moves, English, proved", "english", 18).within_seconds(2.0).within_mib(256),
        proved("fewest moves, French from c1, proved", "french", 20)
            .long()
            .within_seconds(600.0)
            .within_mib(16 << 10),
        in_a_minute("few moves, Wiegleb", "wiegleb", 23),
        in_a_minute("few moves, Diamond-41 d2 to f2", "diamond-41 --goal f2", 28),
        in_a_minute("few moves, 9x9", "square-9x9", 31),
        on_triangle("few moves, triangle of side 11", 11, 22),
        on_triangle("few moves, triangle of side 12", 12, 25),
    ]
}

fn objectives() -> Vec<Case> {
    let proved = |puzzle, flags| run("solve", puzzle, flags).expecting("/optimal", json!(true));
    let survey = |flags| {
        let is_proved =
            |run: Run, nth| run.expecting(&format!("/problems/{nth}/optimal"), json!(true));
        (0..21).fold(run("survey", "english", flags), is_proved)
    };
    let rows = |cell: &str, count| format!("'{}', ", cell.repeat(13)).repeat(count);
    let (camp, free) = (rows("O", 6) + &rows("X", 6), rows("?", 11));
    let board_file =
        format!("lattice = 'diagonal'\nstart = [{camp}]\ngoal = ['??????X??????', {free}]");
    let army = Run { board_file, ..proved("FILE", "--fewest-jumps") }
        .expecting("/pegs_left", json!(78 - 22));
    let shortest = Run {
        occurrences: Some(("d4\n", 7488)),
        ..run("solve", "english", "--fewest-moves --all")
    };
    let cases = [
        Case::of("every shortest English solution", shortest).within_seconds(3.0),
        Case::of("the smallest army to row 6, with diagonals", army).within_seconds(10.0),
        Case::of("survey English, longest sweep", survey("--longest-sweep"))
            .within_seconds(10.0)
            .long(),
        Case::of("longest sweep, French from c1", proved("french", "--longest-sweep"))
            .within_seconds(60.0)
            .long(),
    ];
    cases.map(Case::beyond_baseline).into()
}

/// How cost grows with the board. Triangles of these sides can be solved from a corner.
fn scaling() -> Vec<Case> {
    let square =
        format!("vacate = 'c1'\nstart = '''\n{}'''", format!("{}\n", "X".repeat(32)).repeat(32));
    let boards = [5, 8, 11, 15, 21, 30]
        .map(|side| (format!("triangle, {} holes", side * (side + 1) / 2), triangle(side)));
    let boards = boards.into_iter().chain([("square, 1024 holes".to_owned(), square)]);
    let case = |(name, board_file)| {
        Case::of(&format!("solve {name}"), Run { board_file, ..solve("FILE") })
    };
    boards.map(case).collect()
}

fn kinds(solo_chess: &str) -> Vec<Case> {
    let of_file = |text: &str, flags| Run { board_file: text.to_owned(), ..solve(flags) };
    let fens =
        solo_chess.lines().map(|fen| of_file(fen, "FILE --game solo-chess --notation letters"));
    let marked = "kinds = { A = {} }\ngoal = { last = 'A' }\n\
        start = ['..XAX..', '..XXX..', 'XXXXXXX', 'XXXOXXX', 'XXXXXXX', '..XXX..', '..XXX..']";
    let list = Case {
        runs: fens.collect(),
        most_seconds_each: Some(0.5),
        ..Case::named("solve a list of Solo Chess")
    };
    let cases = [
        list.against(Peer::Willwang, "", 100.0),
        Case::of("solve English, a marked peg last", of_file(marked, "FILE")).within_seconds(1.0),
        Case::of("solve a hard puzzle of Hoppers", solve("hoppers-3")).within_seconds(0.02),
    ];
    cases.map(Case::beyond_baseline).into()
}

fn triangle(side: usize) -> String {
    let rows: String = (1..=side).map(|row| "X".repeat(row) + "\n").collect();
    format!("lattice = 'triangular'\nvacate = 'a1'\nstart = '''\n{rows}'''")
}
