//! The `play` command: the game in the terminal.
//!
//! `game` holds the rules and the history, and `session` what the player is doing with them.
//! `input` changes a session, `screen` draws it with `map` and `messages`, and `solver` searches.

mod canvas;
mod game;
mod input;
mod map;
mod messages;
mod screen;
mod session;
mod solver;
mod terminal;

use std::io::{IsTerminal, stdout};
use std::sync::mpsc;
use std::time::Duration;

use crate::Puzzle;
use crate::render::Status;
use anyhow::{Context, Result, ensure};
use crossterm::event;

use super::asking::watched;
use super::source::GameArgs;
use super::{output, signals};
use crate::questions::LimitFlags;
use game::Game;
use map::Map;
use session::{SPEEDS, Session};
use solver::BackgroundSolver;
use terminal::FullScreen;

/// How long the solver thinks about one position, unless `--time-limit` says otherwise.
const THINKING_TIME: Duration = Duration::from_secs(30);
/// How soon an answer from the solver reaches the screen.
const TICK: Duration = Duration::from_millis(15);
/// The same number on every system that has it.
const SIGHUP: i32 = 1;

const AFTER_HELP: &str = "\
The keys are on the screen. On leaving, the moves so far are printed; give them back to resume.
The limits are for each position that the solver looks at; the time limit is 30 s by default.

Examples:
  pegsol play english
  pegsol play english d2-d4 f3-d3 --light";

#[derive(clap::Args)]
#[command(about = None, long_about = None, after_help = AFTER_HELP)]
pub struct PlayArgs {
    /// Show from the start whether the game can still be won
    #[arg(long)]
    light: bool,

    /// Jumps a second while you watch the solver
    #[arg(long, value_name = "N", default_value = "2", value_parser = speed)]
    speed: f64,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: &PlayArgs) -> Result<Status> {
    let reading = args.game.load(true, false)?;
    let (puzzle, played) = (&reading.puzzle, reading.played()?);
    ensure!(
        stdout().is_terminal(),
        "play needs a terminal, and standard output is not one; `pegsol hint` and `pegsol verify` \
         work without"
    );
    let limits = watched(args.limits).or_time(THINKING_TIME);
    let game = Game::new(puzzle.clone(), played.jumps());
    let mut session = Session::new(game, BackgroundSolver::new(limits));
    session.coordinates = args.game.flags.coordinates;
    (session.is_light_on, session.speed) = (args.light, args.speed);

    // Even if the terminal fails, the player keeps the moves.
    let status = event_loop(&mut session).context("play cannot use this terminal");
    if !stdout().is_terminal() {
        signals::simulate(SIGHUP);
        return Ok(Status::Done);
    }
    let (text, way_back) = resumption(puzzle, &session.game, args.game.flags.margin.is_some());
    if !text.is_empty() {
        output::print(&format!("{}\n", text.trim_end()))?;
        if !session.game.is_won() {
            output::note(way_back);
        }
    }
    status.map(|()| Status::Done)
}

/// What resumes a game that began as this puzzle, and how to use that.
fn resumption(puzzle: &Puzzle, game: &Game, has_margin: bool) -> (String, &'static str) {
    let start = game.puzzle.state();
    // `--fill` cannot give a peg a kind, nor name a hole of the margin.
    let has_new_peg = start.pegs().any(|(hole, peg)| puzzle.state().peg(hole) != Some(peg));
    if has_new_peg && !puzzle.kinds().is_empty() || has_margin && start != puzzle.state() {
        let file = game.puzzle.continued_at(game.state().clone()).to_toml();
        return (file, "to resume, save that as a board file: pegsol play FILE");
    }
    let pegs = Vec::from_iter(start.pegs().map(|(hole, _)| puzzle.board().label(hole))).join(",");
    let fill = (start != puzzle.state() && !pegs.is_empty()).then(|| format!("--fill {pegs}"));
    let words = Vec::from_iter(fill.into_iter().chain(game.puzzle.moves(start, game.played())));
    (words.join(" "), "to resume, give that line after the board: pegsol play BOARD ...")
}

fn event_loop(session: &mut Session) -> std::io::Result<()> {
    let puzzle = session.game.puzzle.clone();
    let mut map = Map::new(&puzzle);
    let mut terminal = FullScreen::enter()?;
    // Reading never returns once the terminal has gone, so it gets a thread that can be left behind.
    let (sender, events) = mpsc::channel();
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
    let mut is_stale = true;
    while !session.is_over && !signals::monitor().is_interrupted() && stdout().is_terminal() {
        // Input that is waiting goes first, so that a held key never piles up.
        if let Ok(event) = events.recv_timeout(if is_stale { Duration::ZERO } else { TICK }) {
            input::handle(&event?, session, &map);
            is_stale = true;
        } else if session.advance() || is_stale || terminal.is_resized() {
            terminal.draw(|canvas| screen::draw(canvas, session, &mut map))?;
            is_stale = false;
        }
    }
    Ok(())
}

fn speed(text: &str) -> Result<f64, String> {
    let speed = text.parse().ok().filter(|speed| SPEEDS.contains(speed));
    speed.ok_or_else(|| format!("give a number from {} to {}", SPEEDS.start(), SPEEDS.end()))
}
