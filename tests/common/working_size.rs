//! The engines against a plain enumeration, on puzzles large enough for their fast paths.
//!
//! It is compiled with the library's unit tests, which can ask what paths a job took.

use std::sync::LazyLock;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::symmetry::Group;
use crate::limits::{Budget, FastPath, UNLIMITED};
use crate::packed::PackedBoard;
use crate::proof::jump_counts::BranchAndCut;
use crate::search::bidirectional::Bidirectional;
use crate::search::problem::SearchProblem;
use crate::testing::{Enumeration, embedded};
use crate::{board::*, limits::*, proof::*, solvers::*};

const FAST_PATHS: [FastPath; 5] = [
    FastPath::Sharding,
    FastPath::LearnedPagodas,
    FastPath::Bidirectional,
    FastPath::Bitmap,
    FastPath::Split,
];

/// Puzzles of 24 to 28 holes whose goal the position class allows, with their plain answers.
static PUZZLES: LazyLock<Vec<(Puzzle, Enumeration)>> = LazyLock::new(|| {
    let listed = (0..)
        .map(puzzle)
        .filter_map(|puzzle| Some((Enumeration::within(&puzzle, 250_000)?, puzzle)));
    let large = listed.filter(|(plain, _)| plain.reachable.len() > 60_000);
    large.map(|(plain, puzzle)| (puzzle, plain)).take(8).collect()
});

fn puzzle(seed: u64) -> Puzzle {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (lattice, columns, rows) =
        *[(Lattice::Square, 6, 5), (Lattice::Square, 7, 4), (Lattice::Triangular, 10, 3)]
            .choose(rng)
            .unwrap();
    let holes = rng.random_range(24..=28);
    let cells =
        (0..columns * rows).map(|n| Cell::flat(n % columns, n / columns)).sample(rng, holes);
    let board = Board::from_grid(Grid::new(lattice, cells)).unwrap();
    let start = board.holes().sample(rng, 20).into_iter().collect();
    let puzzle = Puzzle::new(board, start, Goal::Any).unwrap().with_name(format!("seed {seed}"));
    match class_finishes(&puzzle).pegs().choose(rng) {
        Some(hole) => puzzle.with_goal(Goal::exactly(Position::from_iter([hole]))).unwrap(),
        None => puzzle.with_start(Position::EMPTY).unwrap(),
    }
}

fn line(outcome: Outcome) -> Option<Vec<Jump>> {
    match outcome {
        Outcome::Solved(jumps) => Some(jumps),
        Outcome::Impossible(_) => None,
        Outcome::Undecided { reason, .. } => panic!("{reason}"),
    }
}

fn assert_agrees(puzzle: &Puzzle, plain: &Enumeration, limits: &Limits) {
    let name = puzzle.name();
    let end = |jumps: &[Jump]| puzzle.remainder(jumps).unwrap().start();
    let solution = line(solve(puzzle, limits).outcome);
    let wins = solution.map(|jumps| puzzle.is_goal(end(&jumps)));
    assert_eq!(wins, (plain.solutions > 0).then_some(true), "{name}");

    let best = |objective| {
        let best = optimise(puzzle, objective, limits);
        assert_eq!(best.stop, None, "{name}");
        line(best.outcome)
    };
    let shortest = best(Objective::FewestMoves).filter(|jumps| puzzle.is_goal(end(jumps)));
    assert_eq!(shortest.map(|jumps| Move::group(&jumps).count()), plain.fewest_moves, "{name}");
    let left = [Objective::FewestPegs, Objective::MostPegs]
        .map(|objective| end(&best(objective).unwrap()).peg_count());
    assert_eq!(left, [plain.fewest_pegs(), plain.most_pegs()], "{name}");

    let counts = count(puzzle, Figure::ALL, limits);
    let positions = [counts.reachable, counts.winning].map(|set| set.unwrap().positions());
    let expected = [plain.reachable.len(), plain.winning.len()].map(|len| Some(len as u64));
    assert_eq!((positions, counts.solutions), (expected, Some(plain.solutions.into())), "{name}");
    let endings = counts.games.unwrap().endings.into_iter();
    let endings = endings.map(|ending| (ending.pegs, ending.games.to_u128().unwrap()));
    assert!(endings.eq(plain.endings.clone()), "{name}");
}

/// In `solve`, a pass usually wins before the two sides meet, so they are also run by themselves.
fn assert_ends_meet<const N: usize>(puzzle: &Puzzle, winning: &WinningSet, limits: &Limits) {
    let (packed, budget) =
        (PackedBoard::<N>::new(puzzle.board(), Group::of_puzzle(puzzle)), Budget::start(limits));
    let mut problems = SearchProblem::both_ways(&puzzle.classic(), &puzzle.finishes());
    let mut search =
        Bidirectional::new(&puzzle.classic(), &packed, &problems, &budget).unwrap().unwrap();
    while !search.is_over() {
        search.step(&packed, &mut problems).unwrap();
    }
    let wins = search.middle.map(|middle| winning.contains(middle));
    assert_eq!(wins, (!winning.is_empty()).then_some(true), "{}", puzzle.name());
}

#[test]
fn the_engines_agree_at_24_to_28_holes() {
    let monitor = Monitor::new();
    let limits = Limits::new().threads(2).monitor(&monitor);
    for (puzzle, plain) in &*PUZZLES {
        assert_agrees(puzzle, plain, &limits);
        match certify(puzzle, &limits) {
            Ok(certificate) => assert_eq!(
                (check_certificate(puzzle, &certificate, &limits), plain.solutions),
                (Ok(()), 0)
            ),
            Err(error) => assert!(error == CertifyError::Solvable && plain.solutions > 0),
        }
        assert_ends_meet::<1>(puzzle, &WinningSet::new(puzzle, &limits).unwrap(), &limits);
    }
    assert_eq!(monitor.traced(), FAST_PATHS);
    let solvable = PUZZLES.iter().filter(|(_, plain)| plain.solutions > 0).count();
    assert!((2..PUZZLES.len() - 1).contains(&solvable), "{solvable} are solvable");
}

#[test]
fn branch_and_cut_agrees_at_24_to_28_holes() {
    let budget = &Budget::start(&Limits::new().threads(1));
    for (puzzle, plain) in &*PUZZLES {
        let mut open = puzzle.finishes();
        let mut search = BranchAndCut::new(puzzle.board(), &open, budget).unwrap();
        let line = search.strike_off(puzzle.start(), &mut open, UNLIMITED, budget).unwrap();
        let wins = line.map(|line| puzzle.is_goal(puzzle.remainder(&line).unwrap().start()));
        assert_eq!(wins, (plain.solutions > 0).then_some(true), "{}", puzzle.name());
        assert_eq!(open.is_empty(), plain.solutions == 0, "{}", puzzle.name());
    }
}

fn agree_when_embedded<const N: usize>(holes: usize) {
    let monitor = Monitor::new();
    let limits = Limits::new().threads(2).monitor(&monitor);
    for is_solvable in [true, false] {
        let (small, plain) =
            PUZZLES.iter().find(|(_, plain)| (plain.solutions > 0) == is_solvable).unwrap();
        let (large, carry) = embedded(small, holes);
        assert_agrees(&large, plain, &limits);
        let set = WinningSet::new(&large, &limits).unwrap();
        for &position in plain.reachable.iter().step_by(64).chain(&plain.winning) {
            assert_eq!(set.contains(carry(position)), plain.winning.contains(&position));
        }
        assert_ends_meet::<N>(&large, &set, &limits);
    }
    // The bitmap and the split take one word only.
    assert_eq!(monitor.traced(), FAST_PATHS[..3]);
}

#[test]
fn the_engines_agree_on_two_words() {
    agree_when_embedded::<2>(65);
}

#[test]
fn the_engines_agree_on_four_words() {
    agree_when_embedded::<4>(129);
}

#[test]
fn the_engines_agree_on_sixteen_words() {
    agree_when_embedded::<16>(257);
}
