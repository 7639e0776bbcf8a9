//! Finds generators of a board's symmetries by colour refinement, within a fixed amount of work.
//!
//! Holes start with a colour that a symmetry must keep. Each hole then takes on the colours of
//! the lines through it, until no more holes can be told apart. Where several still look alike,
//! one is singled out and tried against each of the others. Colours are hashes and only guide
//! the search: every symmetry is checked against the jumps before it is used.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::Symmetry;
use crate::board::{Board, Hole, Jump, Position};

/// Visits of a hole or a line: some tens of milliseconds. Counting work instead of time keeps
/// the result the same on every machine.
const WORK: usize = 1_200_000;
/// Orders are reported as JSON numbers, which are exact up to here.
const LARGEST_ORDER: u64 = 1 << 53;

pub(super) struct Automorphisms {
    pub generators: Vec<Symmetry>,
    /// The order of the whole group, if the search got to its end.
    pub order: Option<u64>,
}

impl Automorphisms {
    /// Looks for the symmetries that map each of `sets` onto itself.
    pub fn find(board: &Board, sets: &[Position]) -> Self {
        let membership =
            |hole| sets.iter().fold(0, |colour, set| mix(colour, set.has_peg(hole).into()));
        let colours = Colours(board.holes().map(membership).collect());
        let lines = board.lines().collect();
        let mut search = Search { board, sets, lines, work_left: WORK, generators: Vec::new() };
        let order = search.order(colours).ok();
        Self { generators: search.generators, order }
    }
}

/// The group is too large, or too hard, to find whole.
struct GaveUp;

fn mix(a: u64, b: u64) -> u64 {
    FixedState::default().hash_one((a, b))
}

#[derive(Clone)]
struct Colours(Vec<u64>);

impl Colours {
    fn sorted(&self) -> Vec<(u64, Hole)> {
        let mut holes: Vec<_> = self.0.iter().copied().zip((0..).map(Hole::at)).collect();
        holes.sort_unstable();
        holes
    }

    fn distinct(&self) -> usize {
        self.0.iter().collect::<foldhash::HashSet<_>>().len()
    }

    /// The first hole that shares its colour with another.
    fn first_ambiguous(&self) -> Option<Hole> {
        self.sorted().array_windows().filter(|[a, b]| a.0 == b.0).map(|[a, _]| a.1).min()
    }

    fn holes_of(&self, colour: u64) -> impl Iterator<Item = Hole> + '_ {
        (0..self.0.len()).filter(move |&index| self.0[index] == colour).map(Hole::at)
    }
}

struct Search<'a> {
    board: &'a Board,
    sets: &'a [Position],
    lines: Vec<Jump>,
    work_left: usize,
    generators: Vec<Symmetry>,
}

impl Search<'_> {
    /// The order of a group is the size of one hole's orbit, times the order of the subgroup
    /// that fixes that hole.
    fn order(&mut self, colours: Colours) -> Result<u64, GaveUp> {
        let mut colours = self.refine(colours)?;
        let mut order = 1_u64;
        while let Some(base) = colours.first_ambiguous() {
            let fixed = self.single_out(&colours, base)?;
            let first_new = self.generators.len();
            let mut orbit = Position::from_iter([base]);
            for rival in colours.holes_of(colours.0[base.index()]) {
                if orbit.has_peg(rival) {
                    continue;
                }
                let moved = self.single_out(&colours, rival)?;
                if let Some(symmetry) = self.map(&fixed, &moved)? {
                    self.generators.push(symmetry);
                    orbit = self.spread(orbit, first_new)?;
                }
            }
            order *= orbit.peg_count() as u64;
            if order > LARGEST_ORDER {
                return Err(GaveUp);
            }
            colours = fixed;
        }
        Ok(order)
    }

    /// Closes a set of holes under the generators from `first` on.
    fn spread(&mut self, mut orbit: Position, first: usize) -> Result<Position, GaveUp> {
        let mut pending: Vec<_> = orbit.pegs().collect();
        while let Some(hole) = pending.pop() {
            self.spend(self.generators.len() - first)?;
            for image in self.generators[first..].iter().map(|symmetry| symmetry.hole(hole)) {
                if !orbit.has_peg(image) {
                    orbit = orbit.with(Position::from_iter([image]));
                    pending.push(image);
                }
            }
        }
        Ok(orbit)
    }

    /// A symmetry that takes each hole to one of the same colour in `target`.
    fn map(&mut self, source: &Colours, target: &Colours) -> Result<Option<Symmetry>, GaveUp> {
        self.spend(8 * source.0.len() + self.lines.len())?;
        let mut guess = Symmetry(self.board.holes().collect());
        for ((colour, hole), (image_colour, image)) in
            source.sorted().into_iter().zip(target.sorted())
        {
            if colour != image_colour {
                return Ok(None);
            }
            guess.0[hole.index()] = image;
        }
        if self.is_symmetry(&guess) {
            return Ok(Some(guess));
        }
        let Some(hole) = source.first_ambiguous() else { return Ok(None) };
        let narrowed = self.single_out(source, hole)?;
        for image in target.holes_of(source.0[hole.index()]) {
            let candidate = self.single_out(target, image)?;
            if let Some(symmetry) = self.map(&narrowed, &candidate)? {
                return Ok(Some(symmetry));
            }
        }
        Ok(None)
    }

    fn is_symmetry(&self, guess: &Symmetry) -> bool {
        let is_jump = |jump| self.board.jumps().binary_search(&jump).is_ok();
        self.sets.iter().all(|&set| guess.keeps(set))
            && self.lines.iter().all(|&line| is_jump(guess.jump(line)))
    }

    fn single_out(&mut self, colours: &Colours, hole: Hole) -> Result<Colours, GaveUp> {
        let mut colours = colours.clone();
        colours.0[hole.index()] = mix(colours.0[hole.index()], 0);
        self.refine(colours)
    }

    fn refine(&mut self, mut colours: Colours) -> Result<Colours, GaveUp> {
        let mut distinct = colours.distinct();
        loop {
            self.spend(colours.0.len() + self.lines.len())?;
            // Sums, because the order of the lines through a hole must not matter.
            let mut next: Vec<_> = colours.0.iter().map(|&colour| mix(colour, 1)).collect();
            for line in &self.lines {
                let [from, over, to] = line.holes().map(|hole| colours.0[hole.index()]);
                let seen = [mix(over, to), !mix(from.min(to), from.max(to)), mix(over, from)];
                for (hole, view) in line.holes().into_iter().zip(seen) {
                    next[hole.index()] = next[hole.index()].wrapping_add(view);
                }
            }
            colours = Colours(next);
            let before = std::mem::replace(&mut distinct, colours.distinct());
            if distinct <= before || distinct == colours.0.len() {
                return Ok(colours);
            }
        }
    }

    fn spend(&mut self, work: usize) -> Result<(), GaveUp> {
        self.work_left = self.work_left.checked_sub(work).ok_or(GaveUp)?;
        Ok(())
    }
}
