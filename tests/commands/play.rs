//! Plays the game through a real pseudo-terminal.

mod kinds;

use std::io::Read;
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::terminal::{PATIENCE, Terminal};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const ENTER: &str = "\r";

/// Won by a1-c1-c3.
const CORNER: &str = "name = 'Corner'\nstart = ['XXO', '..X', '..O']";
/// Won by a1-c1 d1-b1, and lost by a1-c1 c1-e1.
const ROW: &str = "start = 'XXOXO'\ngoal = 'b1'";

struct Player {
    terminal: Terminal,
    _folder: tempfile::TempDir,
}

impl Player {
    /// `board` is a built-in name, or the text of a file.
    fn start(board: &str, arguments: &[&str]) -> Self {
        let mut player = Self::running("play", board, arguments);
        player.sees("next choice");
        player
    }

    fn running(verb: &str, board: &str, arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("board.toml"), board).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_pegsol"));
        command.cwd(folder.path());
        command.args([verb, if board.contains('=') { "board.toml" } else { board }]);
        command.args(arguments);
        Self { terminal: Terminal::running(command, 24, 80), _folder: folder }
    }

    fn press(&mut self, keys: &[&str]) -> &mut Self {
        self.terminal.press(&keys.concat());
        self
    }

    fn sees(&mut self, text: &str) -> &mut Self {
        self.terminal.shows(&[text]);
        self
    }

    fn screen(&self) -> String {
        self.terminal.parser.screen().contents()
    }

    /// Where the holes are on the screen, in reading order, as a mouse report counts.
    fn holes(&self) -> Vec<String> {
        let screen = self.terminal.parser.screen();
        let spots = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        let is_hole = |&(row, column): &(u16, u16)| {
            screen.cell(row, column).is_some_and(|cell| ["●", "○", "◎"].contains(&cell.contents()))
        };
        spots.filter(is_hole).map(|(row, column)| format!("{};{}", column + 1, row + 1)).collect()
    }

    fn drag(&mut self, from: &str, to: &str) -> &mut Self {
        self.press(&[&format!("\x1b[<0;{from}M\x1b[<0;{to}m")])
    }

    fn click(&mut self, spot: &str) -> &mut Self {
        self.drag(spot, spot)
    }

    fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.terminal.resize(rows, cols);
        self
    }

    /// Checks that the terminal is as it was, and gives the first line left on it that is no note.
    fn leaves(&mut self, key: &str, status: u32) -> String {
        self.press(&[key]).terminal.ends();
        assert_eq!(self.terminal.command.wait().unwrap().exit_code(), status);
        let screen = self.terminal.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let modes = format!("{:?}", self.terminal.pty.get_termios().unwrap().local_flags);
        assert!(modes.contains("ICANON"), "still in raw mode: {modes}");
        self.screen().lines().find(|line| !line.starts_with("note:")).unwrap_or_default().to_owned()
    }
}

#[test]
fn a_game_is_won_with_the_cursor_keys() {
    let mut player = Player::start(CORNER, &[]);
    player.press(&[RIGHT, ENTER]).sees("The peg in b1 cannot jump");
    player.press(&[LEFT, ENTER, RIGHT, RIGHT, ENTER]).sees("2 pegs");
    player.press(&[" ", DOWN, DOWN, UP, DOWN, " "]).sees("Solved in 1 move!");
    assert_eq!(player.leaves("q", 0), "a1-c1-c3");
}

#[test]
fn the_cursor_keys_follow_a_slanted_board() {
    let mut player = Player::start("triangle-15", &[]);
    player.sees("cursor a3").press(&[DOWN, DOWN]).sees("cursor b5");
    player.press(&[UP, UP, ENTER, UP, UP, ENTER]).sees("13 pegs");
    assert_eq!(player.leaves("q", 0), "a3-a1");
}

#[test]
fn the_triangle_is_won_with_the_mouse() {
    const SOLUTION: &str = "4-1 6-4 1-6 7-2 13-4 10-8 2-7 7-9 15-13 12-14 6-13 14-12 11-13";
    let mut player = Player::start("triangle-15", &[]);
    let holes = player.holes();
    for (nth, jump) in SOLUTION.split(' ').enumerate() {
        let (from, to) = jump.split_once('-').unwrap();
        let [from, to] = [from, to].map(|number| &holes[number.parse::<usize>().unwrap() - 1]);
        match nth % 2 {
            0 => player.click(from).click(to),
            _ => player.drag(from, to),
        };
    }
    let moves = player.sees("Solved").leaves("q", 0);
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_pegsol"))
        .args(["verify", "triangle-15", &moves])
        .assert()
        .success();
}

#[test]
fn a_graph_is_won_by_typed_and_pasted_moves() {
    let board = "lattice = 'graph'\nlines = [['hub', 'q', 'r', 'up', 'w']]\nvacate = 'r,w'";
    let mut player = Player::start(board, &[]);
    player.press(&["m", "hub-w", ENTER]).sees("illegal");
    player.press(&["\x7f", "r", ENTER]).sees("2 pegs");
    player.press(&["\x1b[200~up-q\n\x1b[201~", ENTER]).sees("Solved in 2 moves!");
    assert_eq!(player.leaves("q", 0), "hub-r up-q");
}

#[test]
fn jumps_that_share_both_ends_are_told_apart() {
    let mut player = Player::start("start = 'XXOX'\nwrap = 'columns'", &[]);
    player.press(&[ENTER, "\t", ENTER]).sees("Several jumps");
    player.press(&["\t", ENTER]).sees("2 pegs");
    assert_eq!(player.leaves("q", 0), "a1-c1/d1");
}

#[test]
fn undo_redo_restart_and_resume() {
    let mut player = Player::start("english", &[]);
    player.press(&["u"]).sees("nothing to undo");
    player.press(&["d2-d4 f3-d3 e1-e3", ENTER]).sees("29 pegs");
    player.press(&["uu"]).sees("31 pegs");
    player.press(&["n"]).sees("32 pegs");
    player.press(&["rr"]).sees("30 pegs");
    let moves = player.leaves("\x03", 130);
    assert_eq!(moves, "d2-d4 f3-d3");

    let mut player = Player::start("english", &Vec::from_iter(moves.split(' ')));
    player.sees("30 pegs").press(&["u", "b3-d3", ENTER, "r"]).sees("nothing to redo");
    assert_eq!(player.leaves("q", 0), "d2-d4 b3-d3");
}

#[test]
fn the_light_and_the_hint_know_a_lost_game() {
    let mut player = Player::start(ROW, &["a1-c1"]);
    player.press(&["l"]).sees("winnable");
    player.press(&["c1-e1", ENTER]).sees("✗ lost");
    player.press(&["h"]).sees("c1-e1 lost the game: undo 1 jump. Then d1-b1 wins.");
    player.press(&["uh"]).sees("Hint: d1-b1 wins");
    player.press(&[ENTER]).sees("Solved");
}

#[test]
fn the_solver_finishes_the_english_game() {
    let mut player = Player::start("english", &["f4-d4", "--speed", "16"]);
    player.press(&["++"]).sees("speed 64/s");
    let moves = player.press(&["w"]).sees("Solved").leaves("q", 0);
    assert!(moves.starts_with("f4-d4"));
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_pegsol"))
        .args(["verify", "english", &moves])
        .assert()
        .success();
}

#[test]
fn input_does_not_wait_for_the_solver() {
    let mut player = Player::start("wiegleb", &["--vacate=e1", "--goal=e1", "--time-limit=600"]);
    player.press(&["h"]).sees("Thinking");
    player.press(&["l", "e3-e1", ENTER]).sees("43 pegs");
    assert_eq!(player.leaves("q", 0), "e3-e1");
}

#[test]
fn a_small_window_scrolls_and_a_tiny_one_says_so() {
    let mut player = Player::start("english", &[]);
    player.resize(3, 14).sees("too");
    player.resize(8, 30).sees("↓");
    player.press(&[DOWN; 5]).sees("7     ●[●]●");
    player.resize(30, 100).sees("next choice").sees("1           ●   ●   ●");
    player.leaves("q", 0);
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let mut player = Player::start("name = \"a\\u001b[?1049lb\"\nstart = 'XXO'", &[]);
    assert!(player.sees("[?1049lb").terminal.parser.screen().alternate_screen());
}

#[test]
fn with_no_terminal_it_says_so() {
    let run = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pegsol"))
        .args(["play", "english"])
        .assert()
        .code(2)
        .stdout("");
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("needs a terminal"));
}

#[test]
fn an_illegal_move_is_numbered_by_its_place_in_the_game() {
    let mut player = Player::start("english", &["d2-d4"]);
    player.press(&["f3-d3", ENTER, "d2-d4", ENTER]).sees("move 3, d2-d4, is illegal");
}

#[test]
fn a_signal_gives_the_terminal_back_and_prints_the_moves() {
    for (signal, status) in [("-INT", 130), ("-TERM", 143), ("-HUP", 129)] {
        let mut player = Player::start("english", &["d2-d4"]);
        let id = player.terminal.command.process_id().unwrap().to_string();
        assert!(std::process::Command::new("kill").args([signal, &id]).status().unwrap().success());
        assert_eq!(player.leaves("", status), "d2-d4");
    }
}

#[test]
fn the_game_ends_when_its_terminal_goes_away() {
    for preamble in ["", "trap '' HUP;"] {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new("sh");
        let line = format!("{preamble} exec \"$0\" play english d2-d4");
        command.args(["-c", &line, env!("CARGO_BIN_EXE_pegsol")]);
        let mut game = pair.slave.spawn_command(command).unwrap();
        // Only the game's first screen is this long.
        drop(pair.slave);
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 80 * 24]).unwrap();
        drop(pair.master);
        let deadline = Instant::now() + PATIENCE;
        while game.try_wait().unwrap().is_none() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        let _ = game.kill();
        assert_eq!(game.wait().unwrap().exit_code(), 129, "{preamble}");
    }
}

#[test]
fn a_position_is_set_up_by_placing_pegs_and_can_be_resumed() {
    let mut player = Player::start("triangle-15", &["--notation", "numbers"]);
    let holes = player.sees("● 15").holes();
    player.press(&["p"]).sees("Set up").press(&["c"]).sees("0 pegs");
    player.click(&holes[0]).click(&holes[1]).click(&holes[7]).click(&holes[8]).sees("4 pegs");
    player.press(&[ENTER]).sees("3 pegs");
    player.press(&["p", "1-4", ENTER]).sees("2 pegs");
    let line = player.leaves("q", 0);
    assert_eq!(line, "--fill 1,2,8 1-4");
    Player::start("triangle-15", &Vec::from_iter(line.split(' '))).press(&["w"]).sees("Solved");
}

#[test]
fn a_position_set_up_within_a_margin_is_resumed_from_a_file() {
    let mut player = Player::start("square-3x3", &["--margin", "1"]);
    let holes = player.sees("8 pegs").holes();
    player.press(&["p"]).sees("Set up").press(&["c"]).sees("0 pegs");
    player.click(&holes[11]).click(&holes[12]).sees("2 pegs").press(&["p"]);
    player.leaves("q", 0);
    assert!(player.screen().contains("OOOOO\nOXXOO\nOOOOO"), "{}", player.screen());
}

#[test]
fn the_best_line_of_a_lost_game_is_shown_and_played() {
    let mut player = Player::start("triangle-15", &["--goal", "b3", "--speed", "64"]);
    player.press(&["h"]).sees("The best from here leaves 1 peg; w plays");
    player.press(&["w"]).sees("1 peg, ");
}

/// A binary tree has too many leaves to be cleared, which a pagoda shows at once. Its fewest pegs
/// then take far longer than the test.
#[test]
fn the_hint_command_shows_its_verdict_at_once() {
    let edges = Vec::from_iter((2..100).map(|hole| format!("['v{}', 'v{hole}']", hole / 2)));
    let board =
        format!("lattice = 'graph'\nvacate = 'v1'\ngoal = 'any'\nedges = [{}]", edges.join(", "));
    let mut player = Player::running("hint", &board, &["--threads", "1", "--time-limit", "60"]);
    // The weights follow the verdict, and may have pushed it off the screen.
    player.sees("v99:[");
    assert!(!player.screen().contains("losing"), "{}", player.screen());
    player.press(&["\x03"]).sees("v7-v1  losing");
}

#[test]
fn a_terminal_is_asked_which_reading_is_meant() {
    let mut player = Player::running("solve", "start = '++.'", &[]);
    player.sees("2. `--legend peg=.,empty=+`").sees("Which do you mean?").press(&["9\r", "1\r"]);
    player.sees("a1-c1").leaves("", 0);
    Player::running("solve", "start = '++.'", &[]).sees("Which do you mean?").leaves("\r", 2);
}
