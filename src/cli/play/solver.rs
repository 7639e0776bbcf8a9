//! The solver, on a thread of its own, so that input never waits for it.

use std::sync::mpsc::{self, Receiver, Sender};

use pegsol::{Jump, Limits, Monitor, Outcome, Position, Puzzle, Stop};

#[derive(Clone)]
pub enum Assessment {
    /// These jumps win.
    Winnable(Vec<Jump>),
    /// How it came to that takes longer to find, and follows in a second assessment.
    Lost(Option<Loss>),
    Undecided(Stop),
}

#[derive(Clone, Copy)]
pub struct Loss {
    /// Which of the jumps played lost the game, if one is known to have.
    pub by: Option<usize>,
    pub fewest_pegs: Option<usize>,
}

struct Question {
    played: Vec<Jump>,
    monitor: Monitor,
    answers: Sender<Assessment>,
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
    questions: Sender<Question>,
    pending: Option<Pending>,
    assessment: Option<Assessment>,
    /// The last solution found, from the very start. A player who keeps to it needs no search.
    solution: Vec<Jump>,
}

impl<'a> BackgroundSolver<'a> {
    pub fn start(puzzle: &'a Puzzle, limits: Limits) -> Self {
        let (questions, queue) = mpsc::channel();
        let copy = puzzle.clone();
        std::thread::spawn(move || queue.iter().for_each(|next| answer(&copy, &limits, &next)));
        Self { puzzle, questions, pending: None, assessment: None, solution: Vec::new() }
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
        let (sender, answers) = mpsc::channel();
        let monitor = Monitor::new();
        self.assessment =
            self.known_way(self.puzzle.start().after_all(played)).map(Assessment::Winnable);
        self.pending = Some(Pending { played: played.to_vec(), monitor: monitor.clone(), answers });
        if self.assessment.is_none() {
            // The game goes on even if the solver's thread has died.
            let _ =
                self.questions.send(Question { played: played.to_vec(), monitor, answers: sender });
        }
    }

    fn known_way(&self, position: Position) -> Option<Vec<Jump>> {
        let start = self.puzzle.start();
        let (before, after) =
            self.solution.split_at_checked(start.peg_count() - position.peg_count())?;
        (!after.is_empty() && start.after_all(before) == position).then(|| after.to_vec())
    }
}

fn answer(puzzle: &Puzzle, limits: &Limits, question: &Question) {
    if question.monitor.is_interrupted() {
        return;
    }
    let limits = limits.clone().monitor(&question.monitor);
    let tell = |assessment| drop(question.answers.send(assessment));
    let remainder = puzzle.remainder(&question.played).expect("the game plays only legal jumps");
    match pegsol::solve(&remainder, &limits).outcome {
        Outcome::Solved(jumps) => tell(Assessment::Winnable(jumps)),
        Outcome::Undecided { reason, .. } => tell(Assessment::Undecided(reason)),
        Outcome::Impossible(_) => {
            tell(Assessment::Lost(None));
            let hint = pegsol::hint(puzzle, &question.played, &limits).unwrap_or_default();
            tell(Assessment::Lost(Some(Loss { by: hint.lost_by, fewest_pegs: hint.fewest_pegs })));
        }
    }
}
