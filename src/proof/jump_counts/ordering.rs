//! Puts some jumps in an order that can be played, by backtracking.

use std::collections::HashSet;

use crate::board::{Jump, Position};
use crate::limits::{Budget, Reservation, Stop};

/// `None` if there is no such order.
pub(super) fn in_order(
    start: Position,
    jumps: Vec<Jump>,
    budget: &Budget,
) -> Result<Option<Vec<Jump>>, Stop> {
    let (failed, memory) = (HashSet::new(), budget.no_memory());
    let mut ordering = Ordering { line: Vec::new(), left: jumps, failed, memory, budget };
    Ok(ordering.play_on(start)?.then_some(ordering.line))
}

struct Ordering<'a> {
    line: Vec<Jump>,
    left: Vec<Jump>,
    /// What was left wherever it failed. That fixes the position too.
    failed: HashSet<Vec<Jump>>,
    memory: Reservation,
    budget: &'a Budget,
}

impl Ordering<'_> {
    fn play_on(&mut self, position: Position) -> Result<bool, Stop> {
        if self.left.is_empty() || self.failed.contains(&self.left) {
            return Ok(self.left.is_empty());
        }
        self.budget.visit(1)?;
        self.budget.charge(self.left.len() as u64 / 4);
        let legal = (0..self.left.len()).filter(|&nth| position.allows(self.left[nth]));
        let fewest = legal.map(|nth| self.rivals(position, nth)).min_by_key(Vec::len);
        for nth in fewest.unwrap_or_default() {
            let jump = self.left.remove(nth);
            self.line.push(jump);
            if self.play_on(position.after(jump))? {
                return Ok(true);
            }
            self.line.pop();
            self.left.insert(nth, jump);
        }
        // A hash table that has just doubled is less than half full, and the old one is still alive.
        let bytes = 4 * size_of::<Vec<Jump>>() + size_of_val(&self.left[..]);
        self.memory.resize(self.memory.bytes() + bytes as u64)?;
        self.failed.insert(self.left.clone());
        Ok(false)
    }

    /// Some legal jumps, with which any order may as well begin: those of Valmari's stubborn set.
    /// With a legal jump, it has all that could change one of its holes first. With a blocked one, it
    /// has all that could change one hole that blocks it.
    fn rivals(&self, position: Position, first: usize) -> Vec<usize> {
        let (mut set, mut next) = (vec![first], 0);
        while let Some(jump) = set.get(next).map(|&nth| self.left[nth]) {
            let mut needs = jump.holes().into_iter().zip([true, true, false]);
            let block = needs.find(|&(hole, needs_peg)| position.has_peg(hole) != needs_peg);
            for hole in jump.holes().into_iter().filter(|&it| block.is_none_or(|on| on.0 == it)) {
                let changes = |other: Jump| match position.has_peg(hole) {
                    true => other.from == hole || other.over == hole,
                    false => other.to == hole,
                };
                for nth in (0..self.left.len()).filter(|&nth| changes(self.left[nth])) {
                    if !set.contains(&nth) {
                        set.push(nth);
                    }
                }
            }
            next += 1;
        }
        set.retain(|&nth| position.allows(self.left[nth]));
        set
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::Limits;
    use crate::testing::random_puzzle;

    fn can_be_played(position: Position, jumps: &[Jump]) -> bool {
        let then = |nth: usize| {
            can_be_played(position.after(jumps[nth]), &[&jumps[..nth], &jumps[nth + 1..]].concat())
        };
        jumps.is_empty() || (0..jumps.len()).any(|nth| position.allows(jumps[nth]) && then(nth))
    }

    #[test]
    fn an_order_is_found_just_when_trying_them_all_finds_one() {
        let (budget, random) = (&Budget::start(&Limits::new()), &mut ChaCha8Rng::seed_from_u64(1));
        let mut found = [0, 0];
        for (seed, puzzle) in (0..1000).map(|seed| (seed, random_puzzle(seed, 16))) {
            let (board, start, mut jumps) = (puzzle.board(), puzzle.start(), Vec::new());
            while let Some(jump) = board.legal_jumps(start.after_all(&jumps)).choose(random) {
                jumps.push(jump);
            }
            jumps.truncate(9);
            jumps.extend(board.jumps().choose(random).filter(|_| seed % 2 == 0));
            jumps.shuffle(random);
            let line = in_order(start, jumps.clone(), budget).unwrap();
            assert_eq!(line.is_some(), can_be_played(start, &jumps), "{}", puzzle.name());
            assert!(line.iter().all(|line| puzzle.remainder(line).is_ok()));
            found[usize::from(line.is_some())] += 1;
        }
        assert!(found.iter().all(|&count| count > 200), "{found:?}");
    }
}
