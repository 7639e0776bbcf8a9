//! Connectivity cuts: why a straggler must be fetched.
//!
//! Counts alone let a ghost jump to and fro over a peg and take it, although no real peg is near.
//! But a set of holes that starts with a peg keeps one, until some jump takes from it and lands
//! outside. So those jumps, and the pegs that end in the set, come to at least one. That is the rule
//! which forbids subtours to a travelling salesman.

use crate::board::{Hole, Jump, Position};
use crate::proof::simplex::{Interval, Row};

/// No program holds more cuts for each of its holes. It seldom needs one.
pub(super) const MOST_A_HOLE: usize = 2;
// These were found by trial, on lost positions of 27 to 44 pegs on boards of 56 to 90 holes.
/// A cut that is all but kept is not worth its row.
const BROKEN_BELOW: f32 = 0.95;
/// A set grows no further once so much leaves it.
const HOPELESS: f32 = 3.0;
/// Of two sets, the one with fewer ways out makes the stronger cut, so each way counts for a little.
const EACH_WAY_OUT: f32 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct Cut(Position);

impl Cut {
    /// The jumps out of the set, plus the pegs that it gains.
    pub fn row(self, jumps: &[Jump]) -> Row {
        let factors = jumps.iter().map(|jump| {
            let [from, over, to] = jump.holes().map(|hole| i32::from(self.0.has_peg(hole)));
            (from | over) * (1 - to) + to - from - over
        });
        factors.enumerate().filter(|&(_, factor)| factor != 0).collect()
    }

    pub fn bounds(self, start: Position) -> Interval {
        let pegs = start.within(self.0).peg_count() as i32;
        [pegs.min(1) - pegs, start.peg_count() as i32]
    }
}

/// Some cuts that these `counts` of the jumps break, if each hole `gains` so much by them. From each
/// peg a set grows greedily, by the hole into which most of its jumps land.
pub(super) fn broken(start: Position, jumps: &[Jump], counts: &[f64], gains: &[f64]) -> Vec<Cut> {
    let mut taking_from = vec![Vec::new(); gains.len()];
    for (&jump, &count) in jumps.iter().zip(counts) {
        taking_from[jump.from.index()].push((jump.over, jump.to, count as f32));
        taking_from[jump.over.index()].push((jump.from, jump.to, count as f32));
    }
    let grow = |peg: Hole| {
        // For each hole outside, what lands in it from the set, and by how many ways.
        let (mut landings, mut border) = (vec![[0.0; 2]; gains.len()], vec![peg]);
        let (mut set, mut kept, mut out) = (Position::EMPTY, 0.0, [0.0; 2]);
        let mut best = (f32::MAX, None);
        while kept < BROKEN_BELOW && kept + out[0] < HOPELESS && !border.is_empty() {
            let landed = |&nth: &usize| f32::to_bits(landings[border[nth].index()][0]);
            let hole = border.swap_remove((0..border.len()).max_by_key(landed)?);
            out = [0, 1].map(|nth| out[nth] - landings[hole.index()][nth]);
            kept += f32::from(start.has_peg(hole)) + gains[hole.index()] as f32;
            set = set.with(Position::from_iter([hole]));
            for &(other, to, count) in &taking_from[hole.index()] {
                if !set.has_peg(other) && !set.has_peg(to) {
                    let (count, landing) =
                        (count * f32::from(count > 1e-5), &mut landings[to.index()]);
                    border.extend((count > 0.0 && landing[0] == 0.0).then_some(to));
                    *landing = [landing[0] + count, landing[1] + 1.0];
                    out = [out[0] + count, out[1] + 1.0];
                }
            }
            let score = kept + out[0] + EACH_WAY_OUT * out[1];
            if kept + out[0] < BROKEN_BELOW && score < best.0 {
                best = (score, Some(Cut(set)));
            }
        }
        best.1
    };
    let mut cuts = Vec::<Cut>::new();
    for peg in start.pegs() {
        if !cuts.iter().any(|cut| cut.0.has_peg(peg)) {
            cuts.extend(grow(peg));
        }
    }
    cuts
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::Puzzle;
    use crate::testing::random_puzzle;

    #[test]
    fn every_line_of_play_keeps_every_cut() {
        let (random, mut tight) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
        for puzzle in (0..300).map(|seed| random_puzzle(seed, 30)) {
            let (board, mut position) = (puzzle.board(), puzzle.start());
            let mut counts = vec![0; board.jumps().len()];
            while let Some(jump) = board.legal_jumps(position).choose(random) {
                counts[board.jumps().iter().position(|&each| each == jump).unwrap()] += 1;
                position = position.after(jump);
            }
            for size in 1..=board.holes().len() {
                let cut = Cut(board.holes().sample(random, size).into_iter().collect());
                let sum = cut.row(board.jumps()).iter().map(|&(nth, it)| it * counts[nth]).sum();
                let [least, most] = cut.bounds(puzzle.start());
                assert!((least..=most).contains(&sum), "{}", puzzle.name());
                tight += usize::from(sum == least);
            }
        }
        assert!(tight > 100, "{tight}");
    }

    #[test]
    fn a_ghost_that_jumps_to_and_fro_breaks_a_cut() {
        let puzzle = Puzzle::from_toml("start = 'OXOOOX'").unwrap();
        let (start, jumps) = (puzzle.start(), puzzle.board().jumps());
        let counts = Vec::from_iter(jumps.iter().map(|it| f64::from(it.over.index() == 1) / 2.0));
        let [Cut(set)] = broken(start, jumps, &counts, &[0.0, -1.0, 0.0, 0.0, 0.0, 0.0])[..] else {
            panic!("one peg vanishes, and the other stays");
        };
        assert_eq!(Vec::from_iter(set.pegs().map(Hole::index)), [0, 1, 2]);
    }
}
