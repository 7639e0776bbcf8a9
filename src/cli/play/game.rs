//! A game in progress, with its past and the future that was undone.

use pegsol::{Goal, Jump, Position, Puzzle};

pub struct Game<'a> {
    pub puzzle: &'a Puzzle,
    /// The jumps played, then those that can be redone.
    line: Vec<Jump>,
    played: usize,
    position: Position,
}

impl<'a> Game<'a> {
    pub fn new(puzzle: &'a Puzzle, jumps: &[Jump]) -> Self {
        let mut game = Self { puzzle, line: Vec::new(), played: 0, position: puzzle.start() };
        jumps.iter().for_each(|&jump| game.play(jump));
        game
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn played(&self) -> &[Jump] {
        &self.line[..self.played]
    }

    /// The holes in which the goal wants a peg.
    pub fn wanted(&self) -> Position {
        match self.puzzle.remainder(&[]).map(|fixed| fixed.goal()) {
            Ok(Goal::Pattern { pegs, .. }) => pegs,
            _ => Position::EMPTY,
        }
    }

    pub fn is_won(&self) -> bool {
        self.puzzle.is_goal(self.position)
    }

    /// A game ends the first time it meets the goal, so a won game has none.
    pub fn legal_jumps(&self) -> impl Iterator<Item = Jump> {
        let position = if self.is_won() { Position::EMPTY } else { self.position };
        self.puzzle.board().legal_jumps(position)
    }

    /// Plays a jump that the position allows, unless the game is won.
    pub fn play(&mut self, jump: Jump) {
        if self.is_won() {
            return;
        }
        if self.line.get(self.played) != Some(&jump) {
            self.line.truncate(self.played);
            self.line.push(jump);
        }
        self.redo();
    }

    pub fn undo(&mut self) -> Option<Jump> {
        let jump = *self.played().last()?;
        (self.played, self.position) = (self.played - 1, self.position.after(jump));
        Some(jump)
    }

    pub fn redo(&mut self) -> Option<Jump> {
        let jump = *self.line.get(self.played)?;
        (self.played, self.position) = (self.played + 1, self.position.after(jump));
        Some(jump)
    }

    /// Undoes everything, so a restart by mistake loses nothing.
    pub fn restart(&mut self) {
        (self.played, self.position) = (0, self.puzzle.start());
    }
}
