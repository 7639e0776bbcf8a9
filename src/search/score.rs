//! A guess at how far a position is from a finish. It orders jumps and feeds the beam threshold, and no
//! verdict depends on it.
//!
//! A hole is *wrong* if it differs from the finish. Each wrong hole has a cost, which grows with
//! its distance from the finish and with being hard to clear; and wrong holes cost less side by
//! side than scattered, so the pegs stay in one compact group that shrinks towards the finish.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::bits::Bits;
use crate::board::{Board, Finish, Hole, Position};
use crate::packed::JumpId;
use crate::proof::reach;

/// Lower is better.
pub(crate) type Score = i32;

/// On a dense graph nearly all holes are neighbours, and compactness would cost much to say little.
/// No lattice has more than this.
const MOST_NEIGHBOURS: usize = 8;

/// What the score needs to know of a board.
pub(super) struct Adjacency {
    neighbours: Vec<Vec<Hole>>,
    /// For each hole, how many lines pass over it.
    lines_over: Vec<usize>,
}

impl Adjacency {
    pub fn new(board: &Board) -> Self {
        let mut neighbours = vec![Vec::new(); board.holes().len()];
        for (a, b) in board.neighbours() {
            if neighbours[a.index()].len().max(neighbours[b.index()].len()) < MOST_NEIGHBOURS {
                neighbours[a.index()].push(b);
                neighbours[b.index()].push(a);
            }
        }
        let mut lines_over = vec![0; board.holes().len()];
        board.lines().for_each(|line| lines_over[line.over.index()] += 1);
        Self { neighbours, lines_over }
    }

    fn neighbours(&self, hole: Hole) -> &[Hole] {
        &self.neighbours[hole.index()]
    }

    /// Steps from each hole to the nearest of the sources; 0 where there is no way.
    pub fn distances(&self, sources: impl Iterator<Item = Hole>) -> Vec<f64> {
        let distances = reach::distances(&self.neighbours, sources).into_iter();
        distances.map(|steps| steps.unwrap_or(0) as f64).collect()
    }
}

/// The weights of one pass. No choice suits every board, so each pass draws its own.
struct Weights {
    /// What a peg in each hole adds by itself.
    alone: Vec<f64>,
    /// How much each hole's neighbourhood matters, negative where the finish wants a peg.
    cohesion: Vec<f64>,
}

impl Weights {
    /// Costs are in steps of perimeter. The ranges were found by trial, averaged over many
    /// seeds on boards of 30 to 100 holes.
    pub fn draw(board: &Board, adjacency: &Adjacency, finishes: &[Finish], seed: u64) -> Self {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let aim = match finishes.choose(rng) {
            Some(finish) if !finish.is_exact() => {
                return Self::advancing(board, adjacency, finish, rng);
            }
            Some(finish) => finish.pegs,
            None => board.holes().choose(rng).into_iter().collect(),
        };
        // A lone last peg may come from anywhere, but a pattern's pegs are best left in place.
        let wanted = if aim.peg_count() > 1 { aim } else { Position::EMPTY };
        let distances = match rng.random() {
            true => adjacency.distances(aim.pegs()),
            false => adjacency.distances(aim.pegs().choose(rng).into_iter()),
        };
        let mut mostly_small = |largest: f64| largest * rng.random::<f64>() * rng.random::<f64>();
        let (pull, edge) = (0.1 + mostly_small(2.0), mostly_small(1.2));
        let (corner, outside) = (rng.random_range(1.0..3.0), rng.random_range(0.9..1.0));
        let noise = rng.random_range(0.0..0.3);

        let most_neighbours = adjacency.neighbours.iter().map(Vec::len).max().unwrap_or(0) as f64;
        let most_lines = adjacency.lines_over.iter().copied().max().unwrap_or(0) as f64;
        let mut cost = |hole: Hole| {
            let neighbours = adjacency.neighbours(hole).len() as f64;
            let perimeter = neighbours + outside * (most_neighbours - neighbours);
            let hard_to_clear = match adjacency.lines_over[hole.index()] {
                0 => corner,
                lines => edge * (1.0 - lines as f64 / most_lines),
            };
            perimeter
                + hard_to_clear
                + pull * distances[hole.index()]
                + noise * rng.random_range(-1.0..1.0)
        };
        // Where a peg is wanted, it is the empty hole that is wrong, so every sign turns round.
        let sign = |hole| if wanted.has_peg(hole) { -1.0 } else { 1.0 };
        let alone = |hole: Hole| {
            let wanted_around =
                adjacency.neighbours(hole).iter().filter(|&&other| wanted.has_peg(other));
            sign(hole) * (cost(hole) - 2.0 * wanted_around.count() as f64)
        };
        Self {
            alone: board.holes().map(alone).collect(),
            cohesion: board.holes().map(sign).collect(),
        }
    }

    /// For a goal with free holes: a peg is worth more the nearer it is to a hole that needs one.
    fn advancing(
        board: &Board,
        adjacency: &Adjacency,
        finish: &Finish,
        rng: &mut ChaCha8Rng,
    ) -> Self {
        // Around the golden ratio, at which a jump straight ahead neither gains nor loses.
        let (ratio, cohesion): (f64, f64) =
            (rng.random_range(0.5..0.68), rng.random_range(0.0..0.2));
        let distances = adjacency.distances(finish.pegs.pegs());
        let worth = |hole: Hole| ratio.powf(distances[hole.index()]);
        let must_empty = board.full().without(finish.pegs.with(finish.free));
        let alone = |hole| if must_empty.has_peg(hole) { 1.0 } else { -worth(hole) };
        Self {
            alone: board.holes().map(alone).collect(),
            cohesion: board.holes().map(|hole| (cohesion * worth(hole)).sqrt()).collect(),
        }
    }

    /// What two neighbouring pegs add together.
    fn pair(&self, a: Hole, b: Hole) -> f64 {
        -2.0 * self.cohesion[a.index()] * self.cohesion[b.index()]
    }
}

/// Keeps up with the pegs, so that any jump's effect on the score is three look-ups.
pub(crate) struct Scorer {
    /// What a peg in each hole adds, given the pegs around it. The last entry is a spare.
    field: Vec<Score>,
    /// For each hole, `stride` neighbours with what the pair adds; padded with the spare, so that
    /// every loop over them has the same length.
    pairs: Vec<(u16, Score)>,
    stride: usize,
    /// What a peg in each hole adds by itself.
    alone: Vec<Score>,
    unit: f64,
    /// Each jump's holes, and the correction for their being neighbours of each other.
    jumps: Vec<([u16; 3], Score)>,
}

impl Scorer {
    /// A scorer of play from `start` towards one of the finishes, with weights drawn from the seed.
    pub fn new(board: &Board, start: Position, finishes: &[Finish], seed: u64) -> Self {
        let adjacency = &Adjacency::new(board);
        let weights = &Weights::draw(board, adjacency, finishes, seed);
        // As fine a scale as cannot overflow, even with a few units added for each move.
        let pairs_of = |hole: Hole| {
            adjacency.neighbours(hole).iter().map(move |&other| (other, weights.pair(hole, other)))
        };
        let magnitude = |hole: Hole| {
            weights.alone[hole.index()].abs()
                + pairs_of(hole).map(|(_, pair)| pair.abs()).sum::<f64>()
        };
        let scale = f64::from(Score::MAX / 64)
            / board.holes().map(magnitude).sum::<f64>().max(board.holes().len() as f64);
        let fixed = |weight: f64| (weight * scale) as Score;

        let stride = adjacency.neighbours.iter().map(Vec::len).max().unwrap_or(0);
        let spare = std::iter::repeat((board.holes().len() as u16, 0));
        let padded = |hole| {
            pairs_of(hole)
                .map(|(other, pair)| (other.index() as u16, fixed(pair)))
                .chain(spare.clone())
                .take(stride)
        };
        let pair =
            |a, b| pairs_of(a).find(|&(other, _)| other == b).map_or(0, |(_, pair)| fixed(pair));
        let jumps = board.jumps().iter().map(|jump| {
            let overlap =
                pair(jump.from, jump.over) - pair(jump.to, jump.over) - pair(jump.to, jump.from);
            (jump.holes().map(|hole| hole.index() as u16), overlap)
        });
        let mut scorer = Self {
            field: weights.alone.iter().map(|&weight| fixed(weight)).chain([0]).collect(),
            pairs: board.holes().flat_map(padded).collect(),
            stride,
            alone: weights.alone.iter().map(|&weight| fixed(weight)).collect(),
            unit: scale,
            jumps: jumps.collect(),
        };
        start.pegs().for_each(|hole| scorer.add(hole.index() as u16, 1));
        scorer
    }

    /// How much a legal jump changes the score.
    #[inline]
    pub fn change(&self, jump: JumpId) -> Score {
        let ([from, over, to], overlap) = self.jumps[jump.index()];
        let field = |hole: u16| self.field[usize::from(hole)];
        field(to) - field(from) - field(over) + overlap
    }

    /// As [`change`](Self::change), in any position: slower, but it needs no keeping up.
    #[inline]
    pub fn change_in<const N: usize>(&self, pegs: &Bits<N>, jump: JumpId) -> Score {
        let ([from, over, to], overlap) = self.jumps[jump.index()];
        let field = |hole: u16| {
            let pairs = self.pairs[usize::from(hole) * self.stride..][..self.stride].iter();
            let beside = pairs
                .map(|&(other, pair)| pair * Score::from(pegs.contains(Hole::at(other.into()))));
            self.alone[usize::from(hole)] + beside.sum::<Score>()
        };
        field(to) - field(from) - field(over) + overlap
    }

    /// The score of one step of perimeter.
    pub fn unit(&self) -> f64 {
        self.unit
    }

    #[inline]
    pub fn make(&mut self, jump: JumpId) {
        self.flip(jump, 1);
    }

    #[inline]
    pub fn undo(&mut self, jump: JumpId) {
        self.flip(jump, -1);
    }

    #[inline(always)]
    fn flip(&mut self, jump: JumpId, sign: Score) {
        let [from, over, to] = self.jumps[jump.index()].0;
        self.add(from, -sign);
        self.add(over, -sign);
        self.add(to, sign);
    }

    #[inline(always)]
    fn add(&mut self, hole: u16, pegs: Score) {
        for &(other, pair) in &self.pairs[usize::from(hole) * self.stride..][..self.stride] {
            self.field[usize::from(other)] += pegs * pair;
        }
    }
}
