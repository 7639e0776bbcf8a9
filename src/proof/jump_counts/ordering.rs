//! Puts some jumps in an order that can be played, by backtracking.

use foldhash::HashSet;

use crate::board::{Hole, Jump, Position};
use crate::limits::{Budget, Reservation, Stop};

/// `None` if there is no such order.
pub(super) fn in_order(
    start: Position,
    mut jumps: Vec<Jump>,
    budget: &Budget,
) -> Result<Option<Vec<Jump>>, Stop> {
    jumps.sort_unstable();
    let left = jumps.chunk_by(Jump::eq).map(|copies| copies.len() as u16).collect();
    jumps.dedup();
    let holes = jumps.iter().flat_map(|jump| jump.holes()).map(|hole| hole.index() + 1).max();
    let mut changing = vec![[Vec::new(), Vec::new()]; holes.unwrap_or_default()];
    for (nth, &jump) in jumps.iter().enumerate() {
        for (hole, has_peg) in needs(jump) {
            changing[hole.index()][usize::from(has_peg)].push(nth);
        }
    }
    let (line, failed, memory) = (Vec::new(), HashSet::default(), budget.no_memory());
    let mut ordering = Ordering { jumps, changing, left, line, failed, memory, budget };
    Ok(ordering.play_on(start)?.then_some(ordering.line))
}

/// A jump's holes, and whether each must have a peg. It changes all three.
fn needs(jump: Jump) -> [(Hole, bool); 3] {
    [(jump.from, true), (jump.over, true), (jump.to, false)]
}

struct Ordering<'a> {
    /// Each only once.
    jumps: Vec<Jump>,
    /// For each hole, those that fill it, and those that empty it.
    changing: Vec<[Vec<usize>; 2]>,
    /// How often each is still to be made.
    left: Vec<u16>,
    line: Vec<Jump>,
    /// What was left wherever it failed. That fixes the position too.
    failed: HashSet<Vec<u16>>,
    memory: Reservation,
    budget: &'a Budget,
}

impl Ordering<'_> {
    fn play_on(&mut self, position: Position) -> Result<bool, Stop> {
        let is_done = self.left.iter().all(|&times| times == 0);
        if is_done || self.failed.contains(&self.left) {
            return Ok(is_done);
        }
        self.budget.visit(1)?;
        self.budget.charge(self.left.len() as u64 / 8);
        let is_legal = |&nth: &usize| self.left[nth] > 0 && position.allows(self.jumps[nth]);
        let legal = (0..self.jumps.len()).filter(is_legal);
        let fewest = legal.map(|nth| self.rivals(position, nth)).min_by_key(Vec::len);
        for nth in fewest.unwrap_or_default() {
            self.left[nth] -= 1;
            self.line.push(self.jumps[nth]);
            if self.play_on(position.after(self.jumps[nth]))? {
                return Ok(true);
            }
            self.line.pop();
            self.left[nth] += 1;
        }
        // A hash table that has just doubled is less than half full, and the old one is still alive.
        let bytes = 4 * size_of::<Vec<u16>>() + size_of_val(&self.left[..]);
        self.memory.resize(self.memory.bytes() + bytes as u64)?;
        self.failed.insert(self.left.clone());
        Ok(false)
    }

    /// Some legal jumps, with which any order may as well begin: those of Valmari's stubborn set.
    /// With a legal jump, it has all that could change one of its holes first. With a blocked one, it
    /// has all that could change one hole that blocks it.
    fn rivals(&self, position: Position, first: usize) -> Vec<usize> {
        let (mut set, mut next, mut outside) =
            (Vec::with_capacity(self.left.len()), 0, self.left.clone());
        set.push(first);
        outside[first] = 0;
        while let Some(jump) = set.get(next).map(|&nth| self.jumps[nth]) {
            let block = needs(jump).into_iter().find(|&(hole, peg)| position.has_peg(hole) != peg);
            for hole in jump.holes().into_iter().filter(|&it| block.is_none_or(|on| on.0 == it)) {
                let changing = &self.changing[hole.index()][usize::from(position.has_peg(hole))];
                set.extend(changing.iter().filter(|&&nth| std::mem::take(&mut outside[nth]) > 0));
            }
            next += 1;
        }
        set.retain(|&nth| position.allows(self.jumps[nth]));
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
