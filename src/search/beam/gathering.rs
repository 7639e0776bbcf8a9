//! Beams for scattered pegs and for ragged boards, where keeping the pegs compact is not enough:
//! some must be spent on fetching the stragglers.
//!
//! A position is ranked by the [entropy](super::flow) of the jumps that remain, expanded to second
//! order about the average of the beam, and by how lonely its pegs are. That costs several times
//! the score of a pass, so these beams wait until the passes have failed. They prove nothing.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::flow::{Aim, Flow};
use super::{Rank, Records, StateSpace, WIDEST};
use crate::board::bits::Bits;
use crate::board::{Board, Finish, Hole, Jump, PlainPuzzle, Position};
use crate::limits::{Budget, Kernel, Passes, Stop};
use crate::packed::{Direction, GoalTest, JumpId, Jumps};
use crate::proof::reach::Reach;

/// Each level inverts a matrix with a row for each hole, which is too slow on a larger board.
const MOST_HOLES: usize = 256;
type Pegs = Bits<{ MOST_HOLES / 64 }>;

/// A narrower beam would cost less than its matrices.
const FIRST_WIDTH: usize = 64;
/// Each step away, a peg is this much less company; and a peg with none has this much. These and
/// the weights in [`Weights::draw`] were found by trial, on midgames and trees of 37 to 100 holes.
const FADING: f32 = 0.4;
const LEAST_COMPANY: f32 = 0.1;

/// The beams for one board.
pub(crate) struct Gathering<'a> {
    board: &'a Board,
    /// Made for the first beam, which an easy puzzle never needs.
    tables: Option<Tables<'a>>,
    shown: Passes,
    /// So far, in the positions that a pass would visit in the same time.
    pub work: u64,
}

struct Tables<'a> {
    board: &'a Board,
    jumps: Jumps<{ MOST_HOLES / 64 }>,
    /// What a peg in each hole is to one in each other, row after row.
    company: Vec<f32>,
}

/// What a beam is to reach.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// The puzzle's goal, which only these of its finishes can meet.
    Goal(&'a PlainPuzzle, &'a [Finish]),
    /// Fewer pegs than `best`, and no fewer than `bound`.
    FewerPegs { best: usize, bound: usize },
}

impl<'a> Gathering<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, tables: None, shown: Passes::default(), work: 0 }
    }

    pub fn suits(board: &Board) -> bool {
        board.holes().len() <= MOST_HOLES
    }

    /// On a board that [suits](Self::suits) them, runs one more beam on each thread, and gives the line that
    /// met the purpose, or else the longest. `beams` counts those run from this start. They widen
    /// slowly, since a change of weights helps as often as width does.
    pub fn next_line(
        &mut self,
        start: Position,
        purpose: Purpose,
        beams: &mut usize,
        budget: &Budget,
    ) -> Result<Vec<Jump>, Stop> {
        let tables = &*self.tables.get_or_insert_with(|| Tables::new(self.board));
        let (race, first) = (budget.cancellable(), *beams);
        *beams += budget.threads();
        let width = (FIRST_WIDTH as f64 * 1.25_f64.powi(first as i32)).min(WIDEST as f64) as usize;
        let run_beam = |seed| {
            let (is_won, line) = tables.run(start, purpose, seed as u64, width, &race);
            if is_won {
                race.cancel();
            }
            (is_won, line)
        };
        let lines = self.shown.run(width, budget, || race.map(first..*beams, run_beam));
        // Timed against passes on boards of 40 to 100 holes.
        let holes = self.board.holes().len() as u64;
        let each_level = (width as u64) * (3 + holes / 32) + holes.pow(3) / 1024 + 64;
        self.work += each_level * (start.peg_count() * lines.len()) as u64;
        let (is_won, line) = lines
            .into_iter()
            .max_by_key(|(is_won, line)| (*is_won, line.len()))
            .unwrap_or_default();
        if is_won { Ok(line) } else { budget.check().map(|()| line) }
    }
}

impl<'a> Tables<'a> {
    fn new(board: &'a Board) -> Self {
        let reach = Reach::new(board);
        let steps = board.holes().flat_map(|hole| reach.distances(Position::from_iter([hole])));
        let company = steps.map(|steps| match steps {
            Some(steps @ 1..16) => FADING.powi(steps as i32 - 1),
            _ => 0.0,
        });
        Self { board, jumps: Jumps::new(board), company: company.collect() }
    }

    /// One beam: whether it met the purpose, and its line.
    fn run(
        &self,
        start: Position,
        purpose: Purpose,
        seed: u64,
        width: usize,
        budget: &Budget,
    ) -> (bool, Vec<Jump>) {
        let (board, rng) = (self.board, &mut ChaCha8Rng::seed_from_u64(seed));
        let vacancies = board.full().without(start);
        let (direction, starts, goal, aim) = match purpose {
            // From a nearly full board, the game played backwards is one of gathering too, and may
            // be far easier. It begins from all the finishes at once.
            Purpose::Goal(puzzle, finishes)
                if seed % 2 == 1 && puzzle.is_nearly_full() && are_lone_pegs(finishes) =>
            {
                let starts = finishes.iter().map(|end| board.full().without(end.pegs).bits());
                let aim = Aim { pegs: vacancies, free: Position::EMPTY, among_free: None };
                (
                    Direction::Backwards,
                    starts.collect(),
                    GoalTest::of(&puzzle.between(start, vacancies)),
                    aim,
                )
            }
            Purpose::Goal(puzzle, finishes) => (
                Direction::Forwards,
                vec![start.bits()],
                GoalTest::of(puzzle),
                aim_at(finishes, rng),
            ),
            Purpose::FewerPegs { best, bound } => {
                let aim =
                    Aim { pegs: Position::EMPTY, free: board.full(), among_free: Some(best - 1) };
                (Direction::Forwards, vec![start.bits()], GoalTest::at_most(bound), aim)
            }
        };
        let mut space = Space {
            tables: self,
            kernel: Kernel::chosen(),
            goal,
            flow: Flow::new(board, aim),
            weights: Weights::draw(board, aim, direction, rng),
            alone: Vec::new(),
            together: Vec::new(),
            records: Records { to_beat: usize::MAX, is_won: false },
        };
        // A beam that does not fit in memory is just a miss, and the budget remembers any other stop.
        let mut record = None;
        let _ = super::descend(&self.jumps, &mut space, starts, width, budget, &mut record);
        let is_won = space.records.is_won;
        let is_from_start = is_won || direction == Direction::Forwards;
        (is_won, direction.reorder(record.filter(|_| is_from_start).unwrap_or_default()))
    }

    fn company_of(&self, hole: Hole) -> &[f32] {
        row(&self.company, self.board.holes().len(), hole)
    }
}

fn are_lone_pegs(finishes: &[Finish]) -> bool {
    finishes.iter().all(|finish| finish.is_exact() && finish.pegs.peg_count() == 1)
}

/// One of the finishes, or all of them blurred together.
fn aim_at(finishes: &[Finish], rng: &mut ChaCha8Rng) -> Aim {
    match finishes.choose(rng) {
        Some(&Finish { pegs, free }) if !are_lone_pegs(finishes) || rng.random() => {
            Aim { pegs, free, among_free: None }
        }
        _ => {
            let free = finishes.iter().flat_map(|finish| finish.pegs.pegs()).collect();
            Aim { pegs: Position::EMPTY, free, among_free: Some(1) }
        }
    }
}

/// What each term of the rank counts for. No choice suits every puzzle, so each beam draws its own.
struct Weights {
    slope: f32,
    curvature: f32,
    /// For each two pegs side by side.
    cohesion: f32,
    loneliness: f32,
    /// For a peg in each hole. It leads each beam to clear the board in another order.
    noise: Vec<f32>,
}

impl Weights {
    fn draw(board: &Board, aim: Aim, direction: Direction, rng: &mut ChaCha8Rng) -> Self {
        let mut about = |usual: f32| usual * rng.random_range(-0.8_f32..0.8).exp();
        // Backwards, only one end will do, so the pull towards it is stronger.
        let slope = if direction == Direction::Forwards { 1.0 } else { 2.5 };
        let (slope, curvature, cohesion) = (about(slope), about(1.0), about(0.2));
        // Pegs may be left anywhere among holes that are simply free.
        let must_gather = aim.free == Position::EMPTY || aim.among_free.is_some();
        let loneliness = about(2.5) * f32::from(must_gather);
        let loudest = 3.0 * rng.random::<f32>().powi(2);
        let noise = board.holes().map(|_| loudest * rng.random_range(-1.0..1.0)).collect();
        Self { slope, curvature, cohesion, loneliness, noise }
    }
}

struct Space<'a> {
    tables: &'a Tables<'a>,
    kernel: Kernel,
    goal: GoalTest<{ MOST_HOLES / 64 }>,
    flow: Flow<'a>,
    weights: Weights,
    /// In this level, what a peg in each hole adds to the rank, and what each two add together.
    alone: Vec<f32>,
    together: Vec<f32>,
    records: Records,
}

impl Space<'_> {
    #[inline(always)]
    fn rank_jumps(&self, pegs: Pegs, bar: Rank, mut report: impl FnMut(JumpId, Rank)) {
        let (Self { tables, alone, .. }, holes) = (self, self.alone.len());
        let together = |hole| row(&self.together, holes, hole);
        let loneliness = |company: f32| self.weights.loneliness / company;
        // What one more peg in each hole would add to the rank, and the company that it would have.
        let (mut field, mut company) = ([0.0; MOST_HOLES], [LEAST_COMPANY; MOST_HOLES]);
        field[..holes].copy_from_slice(alone);
        for peg in pegs.holes() {
            add(&mut field, together(peg));
            add(&mut company, tables.company_of(peg));
        }
        let of_peg = |peg: usize| (field[peg] + alone[peg]) / 2.0 + loneliness(company[peg]);
        let parent: f32 = pegs.holes().map(|peg| of_peg(peg.index())).sum();

        let mut has_peg = [0.0; MOST_HOLES];
        pegs.holes().for_each(|peg| has_peg[peg.index()] = 1.0);

        let mut legal = Vec::new();
        tables.jumps.for_each_legal(pegs, |id| legal.push(id));
        for id in legal {
            let jump = tables.jumps.jump(id).holes();
            let ([from, over, to], [with_from, with_over, with_to]) =
                (jump.map(Hole::index), jump.map(together));
            let [near_from, near_over, near_to] = jump.map(|hole| tables.company_of(hole));
            let company_after =
                |peg: usize| company[peg] + near_to[peg] - near_from[peg] - near_over[peg];
            let overlap = (with_from[from] + with_over[over] + with_to[to]) / 2.0 + with_from[over]
                - with_from[to]
                - with_over[to];
            let rough = parent + field[to] - field[from] - field[over]
                + overlap
                + loneliness(company_after(to))
                - loneliness(company[from])
                - loneliness(company[over]);
            // The other pegs mostly get lonelier, so this spares most of the sums below.
            if rank(rough) < bar {
                (has_peg[from], has_peg[over]) = (0.0, 0.0);
                let mut more = [0.0; MOST_HOLES];
                for peg in 0..holes {
                    let (before, after) = (company[peg], company_after(peg).max(LEAST_COMPANY));
                    more[peg] = has_peg[peg] * (before - after) / (before * after);
                }
                (has_peg[from], has_peg[over]) = (1.0, 1.0);
                report(
                    id,
                    rank(rough + self.weights.loneliness * sum(&more[..holes.next_multiple_of(8)])),
                );
            }
        }
    }
}

impl StateSpace for Space<'_> {
    type State = Pegs;

    fn prepare(&mut self, beam: &[Pegs]) {
        /// Enough for an average.
        const SAMPLE: usize = 256;
        let Self { tables: Tables { board, company, .. }, flow, weights, .. } = self;
        let (sample, holes) =
            (beam.iter().step_by(beam.len().div_ceil(SAMPLE)), board.holes().len());
        let (mut average, share) = (vec![0.0; holes], 1.0 / sample.len() as f32);
        sample.flat_map(|pegs| pegs.holes()).for_each(|hole| average[hole.index()] += share);
        flow.balance(&average);
        let curvature = flow.curvature();
        let alone = board.holes().map(|hole| {
            let pull: f32 =
                row(&curvature, holes, hole).iter().zip(&average).map(|(a, b)| a * b).sum();
            weights.noise[hole.index()]
                - weights.slope * flow.slope(hole)
                - weights.curvature * pull
        });
        self.alone = alone.collect();
        let together = curvature.iter().zip(company).map(|(curvature, &company)| {
            weights.curvature * curvature - weights.cohesion * f32::from(company == 1.0)
        });
        self.together = together.collect();
    }

    fn branch(&self, &pegs: &Pegs, bar: Rank, report: impl FnMut(JumpId, Rank)) {
        if !self.records.is_won {
            self.kernel.autovectorise(
                #[inline(always)]
                || self.rank_jumps(pegs, bar, report),
            );
        }
    }

    fn after(&self, &pegs: &Pegs, jump: JumpId) -> Pegs {
        self.tables.jumps.after(pegs, jump)
    }

    fn is_record(&mut self, &pegs: &Pegs) -> bool {
        self.records.consider(pegs, &self.goal, &self.tables.jumps)
    }
}

#[inline(always)]
fn row(matrix: &[f32], holes: usize, hole: Hole) -> &[f32] {
    &matrix[hole.index() * holes..][..holes]
}

/// In eight strands, which can be added side by side.
#[inline(always)]
fn sum(terms: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for eight in terms.as_chunks::<8>().0 {
        add(&mut sums, eight);
    }
    sums.iter().sum()
}

#[inline(always)]
fn add(totals: &mut [f32], more: &[f32]) {
    for (total, term) in totals.iter_mut().zip(more) {
        *total += term;
    }
}

fn rank(score: f32) -> Rank {
    (score * 4096.0) as Rank
}
