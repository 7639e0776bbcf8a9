//! Takes the idle moves out of a solution.
//!
//! A goal with free holes does not care how many pegs are left, so a search may play jumps that
//! lead nowhere on its way there.

use std::ops::Range;

use crate::board::{Jump, Move, Puzzle};

/// Cuts a line short where it first meets the goal.
pub(super) fn end_at_goal(puzzle: &Puzzle, line: &mut Vec<Jump>) {
    let is_solved = |&length: &usize| puzzle.is_won(&puzzle.state().after_all(&line[..length]));
    line.truncate((0..line.len()).find(is_solved).unwrap_or(line.len()));
}

/// A solution that ends the first time it meets the goal, and from which no jump, and no whole
/// move, can be deleted.
pub(super) fn without_idle_moves(puzzle: &Puzzle, mut line: Vec<Jump>) -> Vec<Jump> {
    if !puzzle.can_pass_goal() {
        return line;
    }
    end_at_goal(puzzle, &mut line);
    loop {
        let before = line.len();
        // From the end, since a jump may serve only a later one that is idle itself.
        for first in (0..before).rev() {
            let Some(run) = line.get(first..).and_then(|rest| Move::group(rest).next()) else {
                continue;
            };
            let deletions = [first..first + run.jumps().len(), first..first + 1];
            line = deletions.into_iter().find_map(|gap| skip(puzzle, &line, gap)).unwrap_or(line);
        }
        if line.len() == before {
            return line;
        }
    }
}

/// Plays the line without some jumps, and without those that needed them, if that still wins.
fn skip(puzzle: &Puzzle, line: &[Jump], gap: Range<usize>) -> Option<Vec<Jump>> {
    let mut kept = line[..gap.start].to_vec();
    let mut state = puzzle.state().after_all(&kept);
    for &jump in &line[gap.end..] {
        if puzzle.allows(&state, jump) {
            state = state.after(jump);
            kept.push(jump);
            if puzzle.is_won(&state) {
                return Some(kept);
            }
        }
    }
    None
}
