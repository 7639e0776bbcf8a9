//! The exact search for a solution within a number of moves, level by level.
//!
//! For each position it keeps the fewest moves that reach it, and where the last peg may stand
//! after that many: a jump from one of those holes carries the move on, and any other starts a
//! new one. A line with more moves can do no better, wherever its last peg stands.

use std::hint::select_unpredictable;

use foldhash::HashMap;
use serde_json::{Value, json};

use super::Winnable;
use super::bounds::LowerBounds;
use crate::board::bits::Bits;
use crate::board::symmetry::Symmetry;
use crate::board::{Hole, Jump, PlainPuzzle, Position};
use crate::levels::{
    Archive, Expansion, Frontier, History, Label, Level, LongSearch, holes_from_json, holes_to_json,
};
use crate::limits::{Budget, Kernel, Stop};
use crate::packed::{Direction, PackedBoard};
use crate::search::bidirectional::WORTH_SAVING;
use crate::search::problem::SearchProblem;

#[derive(Clone, Copy)]
pub(super) struct Arrival<const N: usize> {
    pub moves: u16,
    pub landed: Bits<N>,
    /// False if only carrying the move on can stay within the limit.
    may_start_move: bool,
}

impl<const N: usize> Arrival<N> {
    #[inline]
    fn moves_after(&self, jump: Jump) -> u16 {
        self.moves + u16::from(!self.landed.contains(jump.from))
    }
}

impl<const N: usize> Label<N> for Arrival<N> {
    #[inline]
    fn allows(&self, jump: impl Fn() -> Jump) -> bool {
        self.may_start_move || self.landed.contains(jump().from)
    }

    #[inline]
    fn after(&self, jump: impl Fn() -> Jump, landed: impl FnOnce() -> Bits<N>) -> Self {
        Self { moves: self.moves_after(jump()), landed: landed(), may_start_move: true }
    }

    #[inline]
    fn merge(&mut self, other: Self) {
        // Which is better cannot be predicted, so there is no branch on it.
        let moves = self.moves.min(other.moves);
        let landed =
            |each: &Self| select_unpredictable(each.moves == moves, each.landed, Bits::EMPTY);
        *self = Self { moves, landed: landed(self) | landed(&other), may_start_move: true };
    }

    fn image(self, symmetry: &Symmetry) -> Self {
        Self { landed: self.landed.holes().map(|hole| symmetry.hole(hole)).collect(), ..self }
    }

    /// Two bytes for the moves and the flag, then a bit for each hole.
    #[inline]
    fn width(&self) -> usize {
        2 + self.landed.holes().last().map_or(0, |hole: Hole| hole.index() / 8 + 1)
    }

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        let head = (self.moves << 1 | u16::from(self.may_start_move)).to_le_bytes();
        let (first, rest) = bytes.split_at_mut(2);
        first.copy_from_slice(&head);
        for (bytes, word) in rest.chunks_mut(8).zip(self.landed.0) {
            bytes.iter_mut().zip(word.to_le_bytes()).for_each(|(to, from)| *to = from);
        }
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        let (head, mut landed) = (u16::from_le_bytes([bytes[0], bytes[1]]), Bits::EMPTY);
        for (word, bytes) in landed.0.iter_mut().zip(bytes[2..].chunks(8)) {
            *word = read_word(bytes);
        }
        Self { moves: head >> 1, landed, may_start_move: head & 1 == 1 }
    }
}

/// Up to eight bytes, the lowest first. Two reads that overlap are quicker than one for each byte.
#[inline]
fn read_word(bytes: &[u8]) -> u64 {
    let half = |four: &[u8; 4]| u64::from(u32::from_le_bytes(*four));
    match bytes.first_chunk().zip(bytes.last_chunk()) {
        Some((low, high)) => half(low) | half(high) << (8 * (bytes.len() - 4)),
        None => bytes.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte)),
    }
}

/// What every exact search of one puzzle prunes by.
pub(crate) struct MovePruning<'a, const N: usize> {
    pub puzzle: &'a PlainPuzzle,
    pub packed: &'a PackedBoard<'a, N>,
    pub problem: &'a SearchProblem<N>,
    pub bounds: &'a LowerBounds<N>,
    /// At least the positions that are on a solution, if they are known.
    pub winnable: Option<&'a dyn Winnable<N>>,
    pub budget: &'a Budget,
}

impl<const N: usize> MovePruning<'_, N> {
    fn expansion<'a>(&'a self, budget: &'a Budget) -> Expansion<'a, N> {
        Expansion { until: Some(&self.problem.goal), ..self.problem.expansion(self.packed, budget) }
    }

    /// After the duplicates are gone, these costly tests run once for each position.
    fn prune(
        &self,
        entries: &mut Vec<(Bits<N>, Arrival<N>)>,
        positions: &[Bits<N>],
        most_moves: usize,
        kernel: Kernel,
    ) {
        let mut places = Vec::from_iter(0..positions.len());
        if let Some(winnable) = self.winnable {
            let mut count = 0;
            for (place, can_win) in winnable.holds_each(positions).into_iter().enumerate() {
                places[count] = place;
                count += usize::from(can_win);
            }
            places.truncate(count);
        }
        let mut count = 0;
        kernel.autovectorise(
            #[inline(always)]
            || {
                for &place in &places {
                    entries[count] = entries[place];
                    let arrival = &mut entries[count].1;
                    count += usize::from(self.is_within(positions[place], arrival, most_moves));
                }
            },
        );
        entries.truncate(count);
    }

    #[inline(always)]
    fn is_within(&self, pegs: Bits<N>, arrival: &mut Arrival<N>, most_moves: usize) -> bool {
        let Self { packed: PackedBoard { jumps, .. }, problem, bounds, .. } = *self;
        if problem.goal.is_met(pegs, pegs.len()) {
            return usize::from(arrival.moves) <= most_moves;
        }
        let total = usize::from(arrival.moves) + bounds.to_goal(pegs);
        arrival.may_start_move = total <= most_moves;
        // A move that is carried on may save one of those that the bound counts.
        let mut is_within = arrival.may_start_move;
        if total == most_moves + 1 {
            jumps.for_each_legal(pegs, |id| is_within |= arrival.allows(|| jumps.jump(id)));
        }
        is_within
    }
}

pub(crate) struct BoundedSearch<const N: usize> {
    /// It may be lowered between steps.
    pub most_moves: usize,
    frontier: Frontier<N, Arrival<N>>,
    /// The fewest moves to the goal so far, with its position.
    best: Option<(u16, Position)>,
    search: LongSearch,
}

impl<const N: usize> BoundedSearch<N> {
    /// The start must not meet the goal.
    pub fn new(pruning: &MovePruning<N>, most_moves: usize) -> Result<Self, Stop> {
        let MovePruning { puzzle, packed, problem, budget, .. } = *pruning;
        let mut search = LongSearch::begin(puzzle, &packed.group, "fewest moves".into(), budget);
        let archive = Archive::new(Some(search.name("arrivals")), WORTH_SAVING);
        let frontier = search.step(most_moves.into(), |budget| {
            let start = Arrival { moves: 0, landed: Bits::EMPTY, may_start_move: true };
            let expansion = &pruning.expansion(budget);
            let mut frontier =
                Frontier::new(&problem.starts, start, expansion)?.archived(archive, History::Kept);
            frontier.rewind(usize::MAX, expansion).map(|()| frontier)
        })?;
        // An earlier run may have had another limit, and its levels are good for just that one.
        let note = &frontier.note;
        let most_moves = note["most"].as_u64().map_or(most_moves, |most| most as usize);
        let best =
            note["moves"].as_u64().map(|moves| moves as u16).zip(holes_from_json(&note["goal"]));
        Ok(Self { most_moves, frontier, best, search })
    }

    /// The size of the newest level; 0 once the search is over.
    pub fn breadth(&self) -> u64 {
        self.frontier.level.len()
    }

    pub(super) fn level(&self) -> &Level<N, Arrival<N>> {
        &self.frontier.level
    }

    pub fn positions(&self) -> u64 {
        self.frontier.sizes.iter().sum()
    }

    pub fn step(&mut self, pruning: &MovePruning<N>) -> Result<(), Stop> {
        let Self { most_moves, frontier, best, search } = self;
        search.step((*most_moves).into(), |budget| {
            Self::advance(frontier, best, pruning, *most_moves, budget)
        })
    }

    /// Takes in the goals of the newest level, and moves on from it.
    fn advance(
        frontier: &mut Frontier<N, Arrival<N>>,
        best: &mut Option<(u16, Position)>,
        pruning: &MovePruning<N>,
        most_moves: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let goal = &pruning.problem.goal;
        if goal.is_within_reach(frontier.level.pegs) {
            let moves =
                |pegs, arrival: &Arrival<N>| goal.is_met(pegs, pegs.len()).then_some(arrival.moves);
            let found = frontier.level.cheapest(budget, &moves)?;
            let found = found.map(|(pegs, arrival)| (arrival.moves, Position::from_bits(pegs)));
            *best = best.iter().copied().chain(found).min_by_key(|&(moves, _)| moves);
        }
        let (moves, end) = best.map(|(moves, end)| (moves, holes_to_json(end))).unzip();
        frontier.note = json!({ "most": most_moves, "moves": moves, "goal": end });
        let kernel = Kernel::chosen();
        let keep =
            |entries: &mut _, positions: &_| pruning.prune(entries, positions, most_moves, kernel);
        frontier.advance_by(budget, |level| pruning.expansion(budget).next(level, Some(&keep)))
    }

    /// The shortest solution within the limit, once the search is over. It is traced back from the
    /// goal, through the parent in each level that makes the fewest moves.
    pub fn solution(&mut self, pruning: &MovePruning<N>) -> Result<Option<Vec<Jump>>, Stop> {
        let Self { most_moves, frontier, best, search } = self;
        let within_limit = best.filter(|&(moves, _)| usize::from(moves) <= *most_moves);
        let Some((_, mut position)) = within_limit else { return Ok(None) };
        let (PackedBoard { board, group, .. }, mut line) = (pruning.packed, Vec::<Jump>::new());
        search.step(Value::Null, |budget| {
            for depth in (0..pruning.puzzle.start().peg_count() - position.peg_count()).rev() {
                // A level that was too small to save, or is damaged, is made again.
                frontier.rewind(depth, &pruning.expansion(budget))?;
                while frontier.depth() < depth {
                    Self::advance(frontier, best, pruning, *most_moves, budget)?;
                }
                // Each image of each parent, with the jump, and the jump as it is played there.
                let mut parents = HashMap::<Bits<N>, Vec<_>>::default();
                for jump in board.legal_jumps(board.full().without(position)) {
                    let parent = position.after(jump);
                    for symmetry in
                        group.symmetries().iter().filter(|_| !pruning.puzzle.is_goal(parent))
                    {
                        let image = symmetry.position(parent).bits();
                        parents.entry(image).or_default().push((jump, symmetry.jump(jump)));
                    }
                }
                let carried_on_from = line.last().map(|next| next.from);
                let cheapest_jump = |pegs, arrival: &Arrival<N>| {
                    let cost = |&(jump, played): &(Jump, Jump)| {
                        (
                            arrival.moves_after(played)
                                + u16::from(carried_on_from != Some(jump.to)),
                            jump,
                        )
                    };
                    parents.get(&pegs)?.iter().map(cost).min()
                };
                let cost = |pegs, arrival: &_| cheapest_jump(pegs, arrival).map(|(cost, _)| cost);
                let (_, jump) = (frontier.level.cheapest(budget, &cost)?)
                    .and_then(|(pegs, arrival)| cheapest_jump(pegs, &arrival))
                    .expect("every position in a level has a parent in the one before");
                line.push(jump);
                position = position.after(jump);
            }
            Ok(())
        })?;
        Ok(Some(Direction::Backwards.reorder(line)))
    }
}
