//! The exact search for a solution within a number of moves, level by level.
//!
//! For each position it keeps the fewest moves that reach it, and where the last peg may stand
//! after that many: a jump from one of those holes carries the move on, and any other starts a
//! new one. A line with more moves can do no better, wherever its last peg stands.

use super::bounds::LowerBounds;
use crate::bitmap::Bitmap;
use crate::board::Jump;
use crate::board::bits::Bits;
use crate::levels::{Expansion, Frontier, Label, Level};
use crate::limits::{Budget, Stop};
use crate::packed::{Direction, PackedBoard};
use crate::search::problem::SearchProblem;

#[derive(Clone, Copy)]
struct Arrival<const N: usize> {
    moves: u16,
    landed: Bits<N>,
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
        if other.moves < self.moves {
            *self = other;
        } else if other.moves == self.moves {
            self.landed = self.landed | other.landed;
        }
    }
}

/// What every exact search of one puzzle prunes by.
pub(crate) struct MovePruning<'a, const N: usize> {
    pub packed: &'a PackedBoard<'a, N>,
    pub problem: &'a SearchProblem<N>,
    pub bounds: &'a LowerBounds<N>,
    /// The positions from which the goal can be reached, if they are known.
    pub winnable: Option<&'a Bitmap>,
    pub budget: &'a Budget,
}

impl<const N: usize> MovePruning<'_, N> {
    fn expansion(&self) -> Expansion<'_, N> {
        Expansion {
            until: Some(&self.problem.goal),
            ..self.problem.expansion(self.packed, self.budget)
        }
    }
}

pub(crate) struct BoundedSearch<const N: usize> {
    pub most_moves: usize,
    frontier: Frontier<N, Arrival<N>>,
    earlier: Vec<Level<N, Arrival<N>>>,
    /// The fewest moves to the goal so far, with its depth and position.
    best: Option<(u16, usize, Bits<N>)>,
}

impl<const N: usize> BoundedSearch<N> {
    /// The start must not meet the goal.
    pub fn new(pruning: &MovePruning<N>, most_moves: usize) -> Result<Self, Stop> {
        let start = Arrival { moves: 0, landed: Bits::EMPTY, may_start_move: true };
        let frontier = Frontier::new(&pruning.problem.starts, start, &pruning.expansion())?;
        Ok(Self { most_moves, frontier, earlier: Vec::new(), best: None })
    }

    /// The size of the newest level; 0 once the search is over.
    pub fn breadth(&self) -> usize {
        self.frontier.level.len()
    }

    pub fn positions(&self) -> u64 {
        self.earlier.iter().map(|level| level.len() as u64).sum()
    }

    pub fn step(&mut self, pruning: &MovePruning<N>) -> Result<(), Stop> {
        let MovePruning { packed: PackedBoard { jumps, .. }, problem, bounds, winnable, budget } =
            *pruning;
        self.earlier.push(self.frontier.advance(&pruning.expansion())?);
        let (peg_count, most_moves) = (self.frontier.pegs, self.most_moves);
        // After the duplicates are gone, the costly tests run once for each position.
        self.frontier.level.retain(budget, |pegs, arrival| {
            if problem.goal.is_met(pegs, peg_count) {
                return usize::from(arrival.moves) <= most_moves;
            }
            let total = usize::from(arrival.moves) + bounds.to_goal(pegs);
            arrival.may_start_move = total <= most_moves;
            // A move that is carried on may save one of those that the bound counts.
            let mut is_within = arrival.may_start_move;
            if total == most_moves + 1 {
                jumps.for_each_legal(pegs, |id| is_within |= arrival.allows(|| jumps.jump(id)));
            }
            is_within && winnable.is_none_or(|winnable| winnable.contains_bits(pegs))
        })?;
        if problem.goal.is_within_reach(peg_count) {
            let goals = self
                .frontier
                .level
                .iter()
                .filter(|&(pegs, _)| problem.goal.is_met(pegs, peg_count));
            let goals = goals.map(|(pegs, arrival)| (arrival.moves, self.earlier.len(), pegs));
            self.best = goals.chain(self.best).min();
        }
        Ok(())
    }

    /// The shortest solution within the limit, once the search is over. It is traced back from the
    /// goal, through the parent in each level that makes the fewest moves.
    pub fn solution(&self, pruning: &MovePruning<N>) -> Result<Option<Vec<Jump>>, Stop> {
        let PackedBoard { board, group, jumps, forms } = pruning.packed;
        let Some((_, depth, mut pegs)) = self.best else { return Ok(None) };
        let (mut line, mut images) = (Vec::<Jump>::new(), forms.blank_images());
        for level in self.earlier[..depth].iter().rev() {
            // Each parent's class, and the jump as it is played from that canonical form.
            let mut parents = Vec::new();
            jumps.for_each_legal(Direction::Backwards.orient(pegs, board.full().bits()), |id| {
                let class = forms.canonical(jumps.after(pegs, id), &mut images);
                let symmetry = images.iter().position(|&image| image == class).unwrap_or(0);
                if !pruning.problem.goal.is_met(class, class.len()) {
                    parents.push((class, id, group.symmetries()[symmetry].jump(jumps.jump(id))));
                }
            });
            let carried_on_from = line.last().map(|next| next.from);
            let cheapest = level.least(pruning.budget, |pegs, arrival| {
                let costs =
                    parents.iter().filter(|parent| parent.0 == pegs).map(|&(_, id, jump)| {
                        let ends_move = carried_on_from != Some(jumps.jump(id).to);
                        (arrival.moves_after(jump) + u16::from(ends_move), id)
                    });
                costs.min()
            })?;
            let (_, id) =
                cheapest.expect("every position in a level has a parent in the one before");
            line.push(jumps.jump(id));
            pegs = jumps.after(pegs, id);
        }
        Ok(Some(Direction::Backwards.reorder(line)))
    }
}
