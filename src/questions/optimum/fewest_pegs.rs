//! The fewest pegs that can be left.

use std::collections::HashSet;

use super::{Incumbent, played_out};
use crate::board::bits::with_width;
use crate::board::symmetry::Group;
use crate::board::{Goal, Position, Puzzle};
use crate::levels::{Expansion, Frontier};
use crate::limits::Stop;
use crate::packed::PackedBoard;
use crate::proof::class::{PositionClass, tells_apart};
use crate::proof::pagoda::peg_types;
use crate::questions::portfolio::{ExactEngine, Question, Turn, share_time};
use crate::questions::solve::{Evidence, Outcome, decide};
use crate::search::problem::SearchProblem;
use crate::search::widening::{Verdict, Widening};

pub(super) fn improve(incumbent: &mut Incumbent) -> Result<(), Stop> {
    let puzzle =
        &incumbent.puzzle.clone().with_goal(Goal::Any).expect("this goal fits every board");
    incumbent.prove(lower_bound(puzzle, puzzle.start().peg_count().min(incumbent.bound.max(1))));
    if incumbent.bound == 1 && !incumbent.is_settled() {
        match decide(puzzle, Evidence::Whichever, incumbent.budget) {
            Outcome::Solved(line) => incumbent.offer(line),
            Outcome::Impossible(_) => incumbent.prove(lower_bound(puzzle, 2)),
            Outcome::Undecided { reason, best } => {
                incumbent.offer(played_out(puzzle, best));
                return Err(reason);
            }
        }
    }
    if incumbent.is_settled() {
        Ok(())
    } else {
        with_width!(puzzle.board(), N => close_gap::<N>(puzzle, incumbent))
    }
}

/// Passes aim for the bound, while levels look for the depth at which the game must end.
fn close_gap<const N: usize>(puzzle: &Puzzle, incumbent: &mut Incumbent) -> Result<(), Stop> {
    let budget = incumbent.budget;
    let packed = &PackedBoard::<N>::new(puzzle.board(), Group::of_puzzle(puzzle));
    let mut widening = Widening::default();
    let passes = &mut |incumbent: &mut Incumbent| {
        let verdict =
            widening.next_round(packed, &[SearchProblem::down_to(puzzle, incumbent.bound)], budget);
        incumbent.offer(played_out(puzzle, widening.longest.clone()));
        if let Some(Verdict::NoSolution { .. }) = verdict? {
            // That pass saw every position, so its longest line is the longest of all.
            incumbent.prove(incumbent.best());
        }
        Ok(widening.positions)
    };
    let expansion = &Expansion::forwards(packed, budget);
    let levels =
        Frontier::new(&[puzzle.start()], (), expansion).map(|mut frontier| -> ExactEngine<_> {
            Box::new(move |incumbent: &mut Incumbent, searched| {
                if frontier.level.is_empty() {
                    incumbent.prove(frontier.pegs + 1);
                    Ok(Turn::Finished)
                } else if frontier.is_due(frontier.pegs, searched, budget) {
                    frontier.advance(expansion).map(|_| Turn::Stepped)
                } else {
                    Ok(Turn::Waited)
                }
            })
        });
    share_time(incumbent, passes, levels.into_iter().collect())
}

/// The fewest pegs, from `least` up, that peg types and the position class allow.
fn lower_bound(puzzle: &Puzzle, least: usize) -> usize {
    /// Leaving invariants out only weakens the bound.
    const MOST_INVARIANTS: usize = 10;
    let (board, start) = (puzzle.board(), puzzle.start());
    let jumped: Position = board.jumps().iter().map(|jump| jump.over).collect();
    let never_jumped = peg_types(board).into_iter().filter(|&holes| holes.without(jumped) == holes);
    let lasting: usize =
        never_jumped.map(|holes| holes.peg_count() - holes.without(start).peg_count()).sum();

    let class = PositionClass::of(board);
    let parities = |position| {
        let invariants = class.invariants().iter().take(MOST_INVARIANTS);
        invariants.fold(0_u16, |bits, &marked| {
            bits << 1 | u16::from(tells_apart(marked, position, Position::EMPTY))
        })
    };
    let of_one_peg: HashSet<_> =
        board.holes().map(|hole| parities(Position::from_iter([hole]))).collect();
    let mut of_this_many = HashSet::from([0]);
    for pegs in 0..start.peg_count() {
        if pegs >= least.max(lasting) && of_this_many.contains(&parities(start)) {
            return pegs;
        }
        of_this_many = of_this_many
            .iter()
            .flat_map(|sum| of_one_peg.iter().map(move |peg| sum ^ peg))
            .collect();
    }
    start.peg_count()
}
