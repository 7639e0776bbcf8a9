//! Plays backwards from the goal, adding one peg at a time.
//!
//! It is a beam search: of all the positions one jump earlier, it keeps a few. Chance picks most of
//! them, and a [`Bias`] leans on the choice.

use super::bias::{Bias, Costs};
use super::chance::CERTAIN;
use super::random::Randomness;
use crate::board::bits::Bits;
use crate::board::{Board, Jump};
use crate::limits::Stop;
use crate::packed::{Direction, JumpId, Jumps};

/// The most that chance adds to a position's cost.
const NOISE: usize = 64;

#[derive(Clone, Copy)]
struct Candidate<const N: usize> {
    pegs: Bits<N>,
    cost: i64,
    /// That random play wins by way of the positions kept, which is a lower bound.
    chance: u64,
    /// The first jump of a solution, and where in the level before it leads.
    onward: Option<(JumpId, usize)>,
}

/// The positions kept, a level for each number of pegs.
pub(super) struct BackwardBeam<const N: usize>(Vec<Vec<Candidate<N>>>);

impl<const N: usize> BackwardBeam<N> {
    /// Grows the `roots` by this many pegs each. No start is left if all come to a dead end.
    pub fn new(
        board: &Board,
        jumps: &Jumps<N>,
        roots: &[Bits<N>],
        added: usize,
        bias: Bias,
        random: &mut Randomness,
    ) -> Result<Self, Stop> {
        let (costs, holes) = (Costs::new(board, bias), board.full().bits());
        let root = |&pegs: &Bits<N>| {
            let cost = costs.change(Bits::<N>::EMPTY, pegs.holes());
            Candidate { pegs, cost, chance: CERTAIN, onward: None }
        };
        let mut levels = vec![Vec::from_iter(roots.iter().map(root))];
        let mut memory = random.budget.no_memory();
        for depth in 0..added {
            let mut earlier = Vec::new();
            for (index, later) in levels[depth].iter().enumerate() {
                let known = earlier.len();
                jumps.for_each_legal(Direction::Backwards.orient(later.pegs, holes), |id| {
                    earlier.push(Candidate {
                        pegs: jumps.after(later.pegs, id),
                        cost: later.cost + costs.change(later.pegs, jumps.jump(id).holes()),
                        chance: later.chance,
                        onward: Some((id, index)),
                    });
                });
                random.spend(2 * (earlier.len() - known))?;
                let candidates = 2 * earlier.capacity() + depth * bias.width;
                memory.resize((candidates * size_of::<Candidate<N>>()) as u64)?;
            }
            levels.push(choose(earlier, jumps, bias, random));
        }
        Ok(Self(levels))
    }

    /// The positions with all their pegs, the cheapest first.
    pub fn starts(&self) -> impl Iterator<Item = Bits<N>> {
        self.0.last().into_iter().flatten().map(|candidate| candidate.pegs)
    }

    /// A solution of one of the [`starts`](Self::starts).
    pub fn solution(&self, jumps: &Jumps<N>, mut index: usize) -> Vec<Jump> {
        let step = |level: &Vec<Candidate<N>>| {
            let (jump, next) = level[index].onward?;
            index = next;
            Some(jumps.jump(jump))
        };
        self.0.iter().rev().map_while(step).collect()
    }
}

/// Merges the ways to each position, and keeps the cheapest positions.
fn choose<const N: usize>(
    mut candidates: Vec<Candidate<N>>,
    jumps: &Jumps<N>,
    bias: Bias,
    random: &mut Randomness,
) -> Vec<Candidate<N>> {
    candidates.sort_unstable_by_key(|candidate| (candidate.pegs, candidate.onward));
    let rank = |ways: &[Candidate<N>]| {
        let choices = jumps.count_legal(ways[0].pegs) as u64;
        let chance = ways.iter().map(|way| way.chance / choices).sum::<u64>().max(1);
        // Squaring gives the logarithm in halves.
        let doublings = i64::from(u128::from(chance).pow(2).ilog2());
        let cost = ways[0].cost - bias.ease * doublings / 2 + random.roll(NOISE) as i64;
        (cost, Candidate { chance, ..ways[0] })
    };
    let mut ranked: Vec<_> = candidates.chunk_by(|a, b| a.pegs == b.pegs).map(rank).collect();
    ranked.sort_unstable_by_key(|(cost, candidate)| (*cost, candidate.pegs));
    ranked.iter().take(bias.width).map(|&(_, candidate)| candidate).collect()
}
