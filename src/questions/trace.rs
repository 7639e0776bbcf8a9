//! A record of backtracking, step by step.

use std::fmt;

use crate::board::bits::with_width;
use crate::board::symmetry::Group;
use crate::board::{Jump, Puzzle};
use crate::limits::{Budget, Limits, Stop};
use crate::packed::PackedBoard;
use crate::search::backtrack::{Fate, run_pass};
use crate::search::pass::{Pass, PassEnding};
use crate::search::problem::SearchProblem;

/// What the search did with a jump. It displays as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Made it, and searched on from there.
    Made,
    /// Took it back.
    Undone,
    /// Left it, since it had been to that position or a mirror image of it.
    Seen,
    /// Left it, since its score did not pass the beam threshold. It may well win.
    Gated,
    /// Left it, since a pagoda function shows that it loses.
    Outweighed,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Made => "made",
            Self::Undone => "undone, as it led nowhere",
            Self::Seen => "skipped, as seen before, perhaps in a mirror",
            Self::Gated => "passed over for its poor score",
            Self::Outweighed => "pruned by a pagoda function",
        })
    }
}

/// The result of [`trace`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// Each jump that the search made, undid or left, in order.
    pub steps: Vec<(Jump, Step)>,
    /// How the steps end. They settle nothing if there were more than are recorded.
    pub ending: PassEnding,
    /// The limit that cut the record short, if one did. The cap on steps is not such a limit.
    pub stop: Option<Stop>,
}

/// Records at most `most_steps` of one pass of the solver's own recursion, played forwards.
/// The pass keeps to a beam of this `width`, or with none tries every jump that could win.
///
/// ```
/// use pegsol::{Limits, PassEnding, Puzzle, Step};
///
/// let trace = pegsol::trace(&Puzzle::from_toml("start = 'XXOX'")?, None, 100, &Limits::new());
/// assert_eq!(trace.ending, PassEnding::Solved);
/// assert!(matches!(trace.steps[..], [(_, Step::Made), (_, Step::Made)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn trace(puzzle: &Puzzle, width: Option<usize>, most_steps: usize, limits: &Limits) -> Trace {
    let budget = Budget::start(limits).cancellable();
    // A beam that is wider than the record is long never fills, and so turns nothing away.
    let width = width.unwrap_or(most_steps.saturating_add(1)).max(1);
    let pass = Pass { width, ..Pass::round(0, 1)[0] };
    let mut record = Record::default();
    let mut observer = |depth, jump, fate| {
        record.note(depth, jump, fate);
        if record.steps.len() > most_steps {
            budget.cancel();
        }
    };
    let ending = with_width!(puzzle.board(), N => {
        let packed = PackedBoard::<N>::new(puzzle.board(), Group::of_puzzle(puzzle));
        let problem = SearchProblem::forwards(puzzle, &puzzle.finishes());
        run_pass(&packed, &problem, pass, &budget, Some(&mut observer)).ending
    });
    if ending == Ok(PassEnding::Exhaustive) {
        record.back_to(0);
    }

    let mut steps = record.steps;
    let ending = if steps.len() > most_steps { Ok(PassEnding::Unsettled) } else { ending };
    steps.truncate(most_steps);
    Trace { steps, ending: ending.unwrap_or(PassEnding::Unsettled), stop: ending.err() }
}

#[derive(Default)]
struct Record {
    steps: Vec<(Jump, Step)>,
    /// The jumps made and not undone.
    line: Vec<Jump>,
}

impl Record {
    fn note(&mut self, depth: usize, jump: Jump, fate: Fate) {
        self.back_to(depth);
        let step = match fate {
            Fate::Entered => Step::Made,
            Fate::Seen => Step::Seen,
            Fate::Gated => Step::Gated,
            Fate::Outweighed => Step::Outweighed,
        };
        self.steps.push((jump, step));
        self.line.extend((step == Step::Made).then_some(jump));
    }

    /// An observer is not told of undoing, but sees it when the next jump is at a lesser depth.
    fn back_to(&mut self, depth: usize) {
        self.steps.extend(self.line.drain(depth..).rev().map(|jump| (jump, Step::Undone)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PegSolitaireBoard;
    use crate::testing::random_puzzle;

    #[test]
    fn the_steps_can_be_replayed_and_end_as_the_plain_search_does() {
        let mut undone = 0;
        for seed in 0..200 {
            let puzzle = random_puzzle(seed, 12);
            let trace = trace(&puzzle, None, 1 << 20, &Limits::new());
            let mut board = PegSolitaireBoard::new(puzzle.clone());
            for &(jump, step) in &trace.steps {
                let is_legal = match step {
                    Step::Made => board.move_forward(jump),
                    Step::Undone => board.move_backward() == Some(jump),
                    _ => board.check_move(jump),
                };
                assert!(is_legal && step != Step::Gated, "seed {seed}");
                undone += usize::from(step == Step::Undone);
            }
            let is_at_goal = puzzle.is_goal(board.position());
            assert!(is_at_goal || board.moves().is_empty(), "seed {seed}");
            assert_eq!(is_at_goal, board.find_solution(1), "seed {seed}");
            let ending = if is_at_goal { PassEnding::Solved } else { PassEnding::Exhaustive };
            assert_eq!(trace.ending, ending, "seed {seed}");
        }
        assert!(undone > 100, "only {undone} jumps were undone");
    }

    #[test]
    fn a_record_that_is_full_settles_nothing() {
        let trace = trace(&Puzzle::built_in("english").unwrap(), None, 20, &Limits::new());
        assert_eq!((trace.steps.len(), trace.ending), (20, PassEnding::Unsettled));
        assert_eq!(trace.stop, None);
    }
}
