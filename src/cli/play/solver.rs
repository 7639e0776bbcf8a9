//! The solver, on a thread of its own, so that input never waits for it.

use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use pegsol::{Hint, Jump, Limits, Monitor, Outcome, Position, Puzzle, Stop};

#[derive(Clone)]
pub enum Assessment {
    /// These jumps win.
    Winnable(Vec<Jump>),
    /// How it came to that takes longer to find, and follows in a second assessment.
    Lost(Option<Hint>),
    Undecided(Stop),
}

/// The question that is open. Dropping it stops the work on it, and discards late answers.
struct Pending {
    played: Vec<Jump>,
    monitor: Monitor,
    answers: Receiver<Assessment>,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.monitor.interrupt();
    }
}

pub struct BackgroundSolver<'a> {
    puzzle: &'a Puzzle,
    limits: Limits,
    worker: Option<JoinHandle<()>>,
    pending: Option<Pending>,
    assessment: Option<Assessment>,
    /// The last solution found, from the very start. A player who keeps to it needs no search.
    solution: Vec<Jump>,
}

impl<'a> BackgroundSolver<'a> {
    pub fn new(puzzle: &'a Puzzle, limits: Limits) -> Self {
        Self { puzzle, limits, worker: None, pending: None, assessment: None, solution: Vec::new() }
    }

    /// What is known of the game that was last [considered](Self::consider).
    pub fn assessment(&self) -> Option<&Assessment> {
        self.assessment.as_ref()
    }

    /// Turns to the game after these jumps, or goes on with it. True if there is news.
    pub fn consider(&mut self, played: &[Jump]) -> bool {
        let Some(pending) = self.pending.as_ref().filter(|open| open.played == played) else {
            self.ask(played);
            return true;
        };
        let Some(assessment) = pending.answers.try_iter().last() else { return false };
        if let Assessment::Winnable(rest) = &assessment {
            self.solution = [played, rest].concat();
        }
        self.assessment = Some(assessment);
        true
    }

    pub fn rest(&mut self) {
        (self.pending, self.assessment) = (None, None);
    }

    fn ask(&mut self, played: &[Jump]) {
        let ((sender, answers), monitor) = (mpsc::channel(), Monitor::new());
        let (puzzle, limits) = (self.puzzle.clone(), self.limits.clone().monitor(&monitor));
        self.assessment =
            self.known_way(puzzle.start().after_all(played)).map(Assessment::Winnable);
        self.pending = Some(Pending { played: played.to_vec(), monitor, answers });
        if self.assessment.is_none() {
            let (played, previous) = (played.to_vec(), self.worker.take());
            self.worker = Some(std::thread::spawn(move || {
                // The last search has been interrupted. Two at once could pass the memory limit.
                drop(previous.map(JoinHandle::join));
                assess(&puzzle, &played, &limits, |news| drop(sender.send(news)));
            }));
        }
    }

    fn known_way(&self, position: Position) -> Option<Vec<Jump>> {
        let start = self.puzzle.start();
        let (before, after) =
            self.solution.split_at_checked(start.peg_count() - position.peg_count())?;
        (!after.is_empty() && start.after_all(before) == position).then(|| after.to_vec())
    }
}

fn assess(puzzle: &Puzzle, played: &[Jump], limits: &Limits, tell: impl Fn(Assessment)) {
    let remainder = puzzle.remainder(played).expect("the game plays only legal jumps");
    match pegsol::solve(&remainder, limits).outcome {
        Outcome::Solved(jumps) => tell(Assessment::Winnable(jumps)),
        Outcome::Undecided { reason, .. } => tell(Assessment::Undecided(reason)),
        Outcome::Impossible(_) => {
            tell(Assessment::Lost(None));
            tell(Assessment::Lost(pegsol::hint(puzzle, played, limits).ok()));
        }
    }
}
