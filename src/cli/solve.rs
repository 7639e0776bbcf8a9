//! The `solve` command.

use std::io::{IsTerminal, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use pegsol::{Jump, Limits, Move, Objective, Optimum, Outcome, Puzzle, Report, Stats, Stop};

use super::limits::{LimitArgs, explain};
use super::output;
use super::save;
use super::source::BoardArgs;
use super::status::Status;
use crate::render::{json, proofs, solution, svg};

const EXAMPLES: &str = "\
Examples:
  pegsol solve english
  pegsol solve french --vacate d4 --goal any
  pegsol solve triangle-15 --fewest-moves --diagrams";

/// Find a solution, or say why there is none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// Draw the board after every jump
    #[arg(long, conflicts_with_all = ["json", "all"])]
    diagrams: bool,

    /// Find a solution with the fewest moves, where one peg's run of jumps is one move
    #[arg(long, group = "aim")]
    fewest_moves: bool,

    /// Ignore the goal, and leave as few pegs as possible
    #[arg(long, group = "aim")]
    fewest_pegs: bool,

    /// Ignore the goal, and leave as many pegs as possible with no jump to play
    #[arg(long, group = "aim")]
    most_pegs: bool,

    /// List every solution, one a line
    #[arg(long, group = "aim")]
    all: bool,

    /// With --all, stop after this many solutions
    #[arg(long, value_name = "N", requires = "all", conflicts_with_all = ["fewest_moves", "fewest_pegs", "most_pegs"])]
    limit: Option<NonZeroU64>,

    /// Also draw the solution, or the proof that there is none, in this SVG file
    #[arg(long, short, value_name = "FILE", conflicts_with = "all", value_parser = save::svg_path)]
    output: Option<PathBuf>,

    /// Make the SVG file play the solution by itself
    #[arg(long, requires = "output")]
    animate: bool,

    /// Print JSON; with --all, one object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let puzzle = args.board.load()?;
    if args.all {
        return list_all(args, &puzzle);
    }
    let objectives = [
        (args.fewest_moves, Objective::FewestMoves),
        (args.fewest_pegs, Objective::FewestPegs),
        (args.most_pegs, Objective::MostPegs),
    ];
    match objectives.into_iter().find(|&(is_chosen, _)| is_chosen) {
        Some((_, objective)) => {
            let best = args.limits.run(|limits| pegsol::optimise(&puzzle, objective, limits));
            present(args, &puzzle, &best.outcome, best.stats, Some((objective, &best)))
        }
        None => {
            let report = args.limits.run(|limits| pegsol::solve(&puzzle, limits));
            present(args, &puzzle, &report.outcome, report.stats, None)
        }
    }
}

fn present(
    args: &Args,
    puzzle: &Puzzle,
    outcome: &Outcome,
    stats: Stats,
    best: Option<(Objective, &Optimum)>,
) -> Result<Status> {
    let unproved = best.and_then(|(_, best)| best.stop);
    if args.json {
        let mut answer = solution::outcome_json(puzzle, outcome);
        if let Some((_, best)) = best {
            answer["optimal"] = unproved.is_none().into();
            if unproved.is_some() {
                answer["bound"] = best.bound.into();
            }
        }
        answer["stats"] = solution::stats_json(stats);
        output::print_json(&answer)?;
    } else {
        output::print(&describe(args, puzzle, outcome, best))?;
    }
    draw(args, puzzle, outcome)?;

    Ok(match (outcome, unproved) {
        (Outcome::Solved(_), None) => Status::Done,
        (Outcome::Solved(_), Some(stop)) => {
            output::note(format_args!("this is not proved to be the best: {}", explain(stop)));
            if stop == Stop::Interrupted { Status::Interrupted } else { Status::Done }
        }
        (Outcome::Impossible(_), _) => Status::Refuted,
        (Outcome::Undecided { reason, .. }, _) => (*reason).into(),
    })
}

fn describe(
    args: &Args,
    puzzle: &Puzzle,
    outcome: &Outcome,
    best: Option<(Objective, &Optimum)>,
) -> String {
    match outcome {
        Outcome::Solved(jumps) => {
            let mut text = solution::headline(puzzle, jumps, best);
            if args.diagrams {
                return text + &solution::diagrams(puzzle, jumps);
            }
            text += &solution::moves(puzzle, jumps);
            if args.fewest_pegs || args.most_pegs {
                text += &format!("\n{}", puzzle.board().diagram(puzzle.start().after_all(jumps)));
            }
            text
        }
        Outcome::Impossible(all) => {
            proofs::explain(puzzle, all) + "\nTo see how few pegs can be left, use --fewest-pegs.\n"
        }
        Outcome::Undecided { reason, best, .. } => {
            format!("Undecided: {}.\n{}", explain(*reason), solution::best_so_far(puzzle, best))
        }
    }
}

fn draw(args: &Args, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    let Some(path) = &args.output else { return Ok(()) };
    let picture = match outcome {
        Outcome::Solved(jumps) if args.animate => svg::animation(puzzle, jumps),
        Outcome::Solved(jumps) => svg::solution(puzzle, jumps),
        Outcome::Impossible(all) => svg::impossible(puzzle, all),
        Outcome::Undecided { .. } => {
            output::note(format_args!(
                "there is no answer to draw, so {} was not written",
                path.display()
            ));
            return Ok(());
        }
    };
    save::save(path, |file| file.write_all(picture.as_bytes()))
}

fn list_all(args: &Args, puzzle: &Puzzle) -> Result<Status> {
    let mut listing = None;
    output::stream(|out| {
        let mut list = |limits: &Limits| write_solutions(args, puzzle, limits, out);
        // On a terminal the solutions are their own progress, and would tear a bar.
        let (report, listed, written) = if std::io::stdout().is_terminal() {
            list(&args.limits.limits())
        } else {
            args.limits.run(list)
        };
        listing = Some((report, listed));
        written
    })?;
    match listing.expect("the search has run") {
        (report, 0) if !matches!(report.outcome, Outcome::Solved(_)) => {
            present(args, puzzle, &report.outcome, report.stats, None)
        }
        (Report { outcome: Outcome::Undecided { reason, .. }, .. }, listed) => {
            output::note(format_args!(
                "the list stops after {listed} solutions: {}",
                explain(reason)
            ));
            Ok(reason.into())
        }
        _ => Ok(Status::Done),
    }
}

/// Also returns how many it wrote, and whether writing failed.
fn write_solutions(
    args: &Args,
    puzzle: &Puzzle,
    limits: &Limits,
    out: &mut dyn Write,
) -> (Report, u64, std::io::Result<()>) {
    let write = |jumps: &[Jump], out: &mut dyn Write| match args.json {
        true => json::write(out, &solution::solved_json(puzzle, jumps)),
        false => {
            let moves = Move::group(jumps).map(|each| puzzle.board().notation(each));
            writeln!(out, "{}", Vec::from_iter(moves).join(" "))
        }
    };
    let (mut listed, mut written) = (0_u64, Ok(()));
    let report = pegsol::for_each_solution(puzzle, limits, |jumps| {
        listed += 1;
        written = write(jumps, out);
        // The first few may be far apart, so a reader must not wait for the buffer to fill.
        if written.is_ok() && listed <= 100 {
            written = out.flush();
        }
        let is_over = written.is_err() || args.limit.is_some_and(|limit| listed == limit.get());
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (report, listed, written)
}
