//! A puzzle that is known to have one plain kind of peg.

use std::borrow::Borrow;
use std::ops::Deref;
use std::sync::Arc;

use super::{Board, Finish, Goal, Hole, Position, Puzzle, Rules, Wanted};

/// A puzzle of the classic game. The fast engines see only which holes hold a peg, so they take
/// nothing else, and cannot answer about another game by mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlainPuzzle(Puzzle);

impl Deref for PlainPuzzle {
    type Target = Puzzle;

    fn deref(&self) -> &Puzzle {
        &self.0
    }
}

impl Borrow<Puzzle> for PlainPuzzle {
    fn borrow(&self) -> &Puzzle {
        self
    }
}

impl Puzzle {
    /// The same puzzle, if it is one of the classic game.
    pub(crate) fn plain(&self) -> Option<PlainPuzzle> {
        self.rules.is_none().then(|| PlainPuzzle(self.clone()))
    }

    /// A test's puzzle, which has no kinds.
    #[cfg(test)]
    pub(crate) fn classic(&self) -> PlainPuzzle {
        self.plain().unwrap()
    }

    /// If every peg lands beyond what it takes, the puzzle without its kinds: any peg may make the
    /// jumps of all of them, either way. Each solution solves that too, so whatever refutes it
    /// refutes this one.
    ///
    /// A goal that names the last peg's kind keeps the holes where such a peg could ever stand.
    pub(crate) fn relaxed(&self) -> Option<PlainPuzzle> {
        let Some(rules) = self.rules() else { return self.plain() };
        let jumps = self.all_jumps();
        if jumps.iter().any(|jump| jump.to == jump.over) {
            return None;
        }
        let board = Arc::new(self.board.with_lines(jumps.iter().map(|jump| jump.holes())).ok()?);
        let narrowed = |(&goal, wanted): (&Goal, &Wanted)| match (self.resolve(goal), wanted) {
            (Goal::Any, &Wanted::Last(kind)) => {
                let lone = |hole: Hole| Goal::exactly(Position::from_iter([hole]));
                self.range_of(rules, kind).pegs().map(lone).collect()
            }
            (goal, _) => vec![goal],
        };
        let goals = self.goals.iter().zip(self.wanted()).flat_map(narrowed);
        let bare = Self { board, rules: None, state: self.start().into(), ..self.clone() };
        let whole = || bare.clone().with_goals(self.goals.iter().copied());
        // With no hole left, or too many, the goals stay as they were: that only allows more.
        bare.clone().with_goals(goals).or_else(|_| whole()).ok().map(PlainPuzzle)
    }

    /// The holes where a peg of this kind could ever stand, whatever the others do.
    fn range_of(&self, rules: &Rules, symbol: char) -> Position {
        let pegs = self.state.pegs().filter(|(_, peg)| peg.kind == symbol);
        let mut range = Position::from_iter(pegs.map(|(hole, _)| hole));
        let mut open = Vec::from_iter(range.pegs());
        while let Some(from) = open.pop() {
            for jump in rules.jumps_from(rules.index(symbol), from) {
                if !range.has_peg(jump.to) {
                    range = range.with(Position::from_iter([jump.to]));
                    open.push(jump.to);
                }
            }
        }
        range
    }
}

impl PlainPuzzle {
    /// One peg anywhere, from a start that lies on the board.
    pub fn on(board: Board, start: Position) -> Self {
        Self(Puzzle::new(board, start, Goal::Any).expect("the start is on the board"))
    }

    /// The same puzzle from another start on its board. [`Goal::Complement`] follows the start.
    pub fn starting_from(&self, start: Position) -> Self {
        Self(Puzzle { state: start.into(), ..self.0.clone() })
    }

    /// The same puzzle with other goals on its board: at least one, and not too many.
    pub fn towards(&self, goals: impl IntoIterator<Item = Goal>) -> Self {
        Self(self.0.clone().with_goals(goals).expect("the goals suit the board"))
    }

    /// What is left of the puzzle at a position on its board: the goal stays where it was.
    pub fn continued_from(&self, start: Position) -> Self {
        Self(self.continued_at(start.into()))
    }

    /// The puzzle of getting from one position on this board exactly to another.
    pub fn between(&self, start: Position, finish: Position) -> Self {
        let (goals, wanted) = (Arc::new([Goal::exactly(finish)]), Arc::new([Wanted::Anything]));
        Self(Puzzle { state: start.into(), goals, wanted, ..self.0.clone() })
    }

    /// Whether so few holes are empty that no peg is far from the others.
    pub fn is_nearly_full(&self) -> bool {
        8 * self.start().peg_count() >= 7 * self.board().holes().len()
    }

    /// Whether a third of the holes are empty, so that there are few pegs to spare.
    pub fn is_midgame(&self) -> bool {
        3 * self.start().peg_count() <= 2 * self.board().holes().len()
    }

    /// Whether the goal is the start's complement, so that each solution played backwards is one too.
    pub fn is_own_reverse(&self) -> bool {
        let complement = Finish::exactly(self.board().full().without(self.start()));
        self.patterns().all(|end| end == Some(complement))
    }
}
