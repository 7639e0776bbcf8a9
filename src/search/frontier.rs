//! An exhaustive search of one course, a whole level at a time, on all threads.

use super::backtrack::Engine;
use super::course::Course;
use super::learn::improve_pagodas;
use crate::board::bits::Bits;
use crate::limits::{Budget, FastPath, Stage, Stop};
use crate::packed::Level;
use crate::proof::pagoda::Pagoda;

/// Every canonical position after some number of jumps that the course's guard lets through.
pub(super) struct Frontier<const N: usize> {
    pub level: Level<N>,
    pub steps: usize,
    /// How many times larger the level is than the one before.
    growth: f64,
    pagodas: Vec<Pagoda>,
}

impl<const N: usize> Frontier<N> {
    pub fn new(engine: &Engine<N>, course: &Course<N>, budget: &Budget) -> Result<Self, Stop> {
        let mut images = engine.folding.blank_images();
        let starts = course
            .starts
            .iter()
            .map(|start| (engine.folding.canonical(start.bits(), &mut images), ()));
        Ok(Self { level: Level::of(budget, starts)?, steps: 0, growth: 1.0, pagodas: Vec::new() })
    }

    /// Whether the next step is worth its cost, when passes have `searched` so many positions and
    /// the widest level is some steps away. Levels get most of the work if they look like fitting
    /// in memory, and just enough to notice an early end if not.
    pub fn is_due(&self, steps_to_peak: usize, searched: u64, budget: &Budget) -> bool {
        // The growth dwindles to nothing on the way.
        let peak = self.level.len() as f64 * self.growth.max(1.0).powf(steps_to_peak as f64 * 0.4);
        let fits = peak * (size_of::<Bits<N>>() as f64) < budget.memory_left() as f64;
        self.level.len() as f64 <= searched as f64 * if fits { 1.0 } else { 0.01 }
    }

    /// Gives the course pagodas that suit the present level.
    pub fn tighten(
        &mut self,
        engine: &Engine<N>,
        course: &mut Course<N>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if improve_pagodas(engine, &course.finishes, &self.level, &mut self.pagodas, budget)? {
            course.guard_with(engine.board, &self.pagodas);
        }
        if !self.pagodas.is_empty() {
            budget.trace(FastPath::LearnedPagodas);
        }
        Ok(())
    }

    /// Moves on by one jump, and returns the level that it leaves.
    pub fn step(
        &mut self,
        engine: &Engine<N>,
        course: &Course<N>,
        budget: &Budget,
    ) -> Result<Level<N>, Stop> {
        let Engine { jumps, folding, .. } = engine;
        let pegs = course.starts[0].peg_count().saturating_sub(self.steps + 1);
        budget.report(|progress| progress.stage = Stage::Level { pegs });
        let next = self.level.expand(
            budget,
            || folding.blank_images(),
            |images, pegs, (), next| {
                let slack = course.guard.slack(pegs);
                folding.fill_images(pegs, images);
                jumps.for_each_legal(pegs, |jump| {
                    if !course.guard.after(&slack, jump).is_spent() {
                        next.push(folding.canonical_after(images, jump), ());
                    }
                });
            },
            |(), ()| {},
        )?;
        self.growth = next.len() as f64 / self.level.len() as f64;
        self.steps += 1;
        Ok(std::mem::replace(&mut self.level, next))
    }
}
