//! A puzzle as a search sees it: forwards from its start, or backwards from a finish. One direction
//! is often far easier than the other.

use super::pass::Pass;
use crate::board::{Board, Finish, PlainPuzzle, Position};
use crate::levels::{Expansion, Frontier, Level};
use crate::limits::{Budget, Stop};
use crate::packed::{Direction, GoalTest, PackedBoard};
use crate::proof::pagoda_set::PagodaSet;
use crate::proof::refutation::Refutation;

/// Its positions are [as its direction sees them](Direction::orient).
pub(crate) struct SearchProblem<const N: usize> {
    pub direction: Direction,
    /// Only a backward search from several finishes has more than one.
    pub starts: Vec<Position>,
    /// The finishes that no certificate rules out. A search that just sheds pegs has none.
    pub finishes: Vec<Finish>,
    pub goal: GoalTest<N>,
    pub pagodas: PagodaSet,
    /// Whether pagodas will prune nearly every child, as they do backwards from a mid-game.
    pub is_sparse: bool,
}

impl<const N: usize> SearchProblem<N> {
    pub fn forwards(puzzle: &PlainPuzzle, finishes: &[Finish]) -> Self {
        let pagodas = PagodaSet::new(puzzle.board(), &[], finishes);
        let (starts, finishes) = (vec![puzzle.start()], finishes.to_vec());
        Self {
            direction: Direction::Forwards,
            starts,
            finishes,
            goal: GoalTest::of(puzzle),
            pagodas,
            is_sparse: false,
        }
    }

    /// Forwards, and backwards if the finishes are single positions of one level to start from.
    pub fn both_ways(puzzle: &PlainPuzzle, finishes: &[Finish]) -> Vec<Self> {
        let mut problems = vec![Self::forwards(puzzle, finishes)];
        let is_in_level = |end: &Finish| end.pegs.peg_count() == finishes[0].pegs.peg_count();
        if finishes.iter().all(|end| end.is_exact() && is_in_level(end)) {
            let (board, direction) = (puzzle.board(), Direction::Backwards);
            let finish = Finish::exactly(orient(direction, board, puzzle.start()));
            problems.push(Self {
                direction,
                starts: finishes.iter().map(|end| orient(direction, board, end.pegs)).collect(),
                finishes: vec![finish],
                goal: GoalTest::of(&puzzle.between(puzzle.start(), finish.pegs)),
                pagodas: PagodaSet::new(board, &[], &[finish]),
                is_sparse: puzzle.is_midgame(),
            });
        }
        problems
    }

    /// A search that ends once no more than this many pegs are left.
    pub fn down_to(puzzle: &PlainPuzzle, pegs: usize) -> Self {
        Self { goal: GoalTest::at_most(pegs), ..Self::forwards(puzzle, &[]) }
    }

    /// The problem in the direction of a pass, or else the forward one.
    pub fn for_pass(problems: &[Self], pass: Pass) -> &Self {
        problems.iter().find(|each| each.direction == pass.direction).unwrap_or(&problems[0])
    }

    pub fn start_for(&self, pass: Pass) -> Position {
        self.starts[pass.start % self.starts.len()]
    }

    /// Its first level.
    pub fn frontier(&self, packed: &PackedBoard<N>, budget: &Budget) -> Result<Frontier<N>, Stop> {
        let as_played = |&start| orient(self.direction, packed.board, start);
        Frontier::new(
            &Vec::from_iter(self.starts.iter().map(as_played)),
            (),
            &self.expansion(packed, budget),
        )
    }

    /// How the level engine plays this problem.
    pub fn expansion<'a>(
        &'a self,
        packed: &'a PackedBoard<N>,
        budget: &'a Budget,
    ) -> Expansion<'a, N> {
        let (&Self { direction, is_sparse, .. }, pagodas) =
            (self, std::slice::from_ref(&self.pagodas));
        Expansion { direction, pagodas, is_sparse, ..Expansion::forwards(packed, budget) }
    }

    /// How large one of its levels counts as, when the smaller of two sides is to grow. Sparse levels
    /// soon stop growing, which no forecast sees. The factor was found by trial.
    pub fn weight(&self, level: &Level<N>) -> u64 {
        level.len() * if self.is_sparse { 1 } else { 8 }
    }

    /// Tells the monitor of a line of this many jumps, if it leaves fewer pegs than any before.
    pub fn report_line(&self, jumps: usize, budget: &Budget) {
        if self.direction == Direction::Forwards {
            let pegs = self.starts[0].peg_count() - jumps;
            budget.report(|progress| {
                progress.fewest_pegs = progress.fewest_pegs.into_iter().chain([pegs]).min()
            });
        }
    }
}

/// What a search aims at if it is to run even where a certificate would spare it: the finishes that
/// the position class allows, or else all of them.
pub(super) fn likely_finishes(puzzle: &PlainPuzzle) -> Vec<Finish> {
    let open = Refutation::by_class(puzzle).open;
    if open.is_empty() { puzzle.finishes() } else { open }
}

/// [`Direction::orient`] for a position that is not packed.
pub(crate) fn orient(direction: Direction, board: &Board, position: Position) -> Position {
    Position::from_bits::<16>(direction.orient(position.bits(), board.full().bits()))
}
