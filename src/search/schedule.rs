//! Widening: rounds of passes, each round twice as wide as the last, until one finds a solution or
//! turns nothing away. The widths grow without end, so given time the search is complete.

use super::backtrack::{Attempt, Ending, Engine, Pass, run_pass};
use super::course::{Course, Direction};
use super::marathon;
use crate::board::Jump;
use crate::limits::{Budget, Stop};

/// Until this many positions have been searched, a thread costs more than it saves.
const WORTH_THREADS: u64 = 5000;
/// In a long game, the beams that run before each pass, and how many times wider they are. That
/// gives both about the same time.
const BEAMS: usize = 2;
const BEAM_WIDTH: usize = 16;

/// A search that has come to an answer.
pub(super) enum Verdict {
    Solution(Vec<Jump>),
    /// An exhaustive search of this many positions found none.
    NoSolution {
        positions: u64,
    },
}

/// The passes run so far.
#[derive(Default)]
pub(super) struct Schedule {
    rounds: usize,
    /// Positions entered by all of them.
    pub positions: u64,
    /// The longest line that any played forwards.
    pub longest: Vec<Jump>,
}

#[derive(Clone, Copy)]
enum Method {
    Backtracking,
    Beam,
}

impl Schedule {
    /// Runs the next round. Its passes take the courses in turn, the forward one first.
    pub fn next_round<const N: usize>(
        &mut self,
        engine: &Engine<N>,
        courses: &[Course<N>],
        budget: &Budget,
    ) -> Result<Option<Verdict>, Stop> {
        let is_brief = self.positions < WORTH_THREADS && !marathon::suits(&courses[0]);
        let budget = &budget.on_threads(if is_brief { 1 } else { budget.threads() });
        let round = Pass::round(self.rounds, budget.threads());
        self.rounds += 1;
        budget.report(|progress| progress.stage = round[0].stage());
        if marathon::suits(&courses[0]) {
            for nth in 0..BEAMS {
                let wider =
                    |pass: &Pass| pass.variation(nth, pass.width.saturating_mul(BEAM_WIDTH));
                let beams = Vec::from_iter(round.iter().map(wider));
                if let Some(verdict) = self.race(engine, courses, &beams, Method::Beam, budget)? {
                    return Ok(Some(verdict));
                }
            }
        }
        self.race(engine, courses, &round, Method::Backtracking, budget)
    }

    /// Shares the passes between the threads, until one has an answer.
    fn race<const N: usize>(
        &mut self,
        engine: &Engine<N>,
        courses: &[Course<N>],
        passes: &[Pass],
        method: Method,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Stop> {
        let race = budget.cancellable();
        let attempts = race.share(passes.len(), |tasks| {
            let attempt = |task: usize| {
                let pass = passes[task];
                let course = &courses[(pass.number - 1) % courses.len()];
                let attempt = match method {
                    Method::Backtracking => run_pass(engine, course, pass, &race, &mut ()),
                    Method::Beam => marathon::run_beam(engine, course, pass, &race),
                };
                if verdict(course, &attempt).is_some() {
                    race.cancel();
                }
                (course, attempt)
            };
            // The first always runs, so that even a search that is stopped at once has a line.
            Vec::from_iter(tasks.take_while(|&task| task == 0 || race.check().is_ok()).map(attempt))
        });

        let (mut answer, mut ran) = (None, Ok(()));
        for (course, attempt) in attempts.into_iter().flatten() {
            self.positions += attempt.positions;
            if let Ending::Stopped(stop @ Stop::MemoryLimit { .. }) = attempt.ending {
                ran = Err(stop);
            }
            answer = answer.or_else(|| verdict(course, &attempt));
            if course.direction == Direction::Forwards && attempt.line.len() > self.longest.len() {
                course.report_line(attempt.line.len(), budget);
                self.longest = attempt.line;
            }
        }
        if answer.is_none() {
            budget.check().and(ran)?;
        }
        Ok(answer)
    }
}

fn verdict<const N: usize>(course: &Course<N>, attempt: &Attempt) -> Option<Verdict> {
    match attempt.ending {
        Ending::Found => Some(Verdict::Solution(course.in_playing_order(attempt.line.clone()))),
        // A pass tries one start, so it says nothing of the others.
        Ending::Exhausted if course.starts.len() == 1 => {
            Some(Verdict::NoSolution { positions: attempt.positions })
        }
        _ => None,
    }
}
