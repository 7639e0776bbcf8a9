//! Levels in memory, on disk and across ranks against a plain enumeration, with tiny buckets and
//! batches. It is compiled with the library's unit tests, which can ask for those.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::bits::with_width;
use crate::board::symmetry::Group;
use crate::limits::{Budget, FastPath, Transport};
use crate::packed::PackedBoard;
use crate::search::bidirectional::Bidirectional;
use crate::search::fewest_moves::{BoundedSearch, LowerBounds, MovePruning};
use crate::search::problem::SearchProblem;
use crate::solvers::assist::lead_or_assist;
use crate::solvers::count::count_within;
use crate::solvers::count::tests::{
    assert_finishes_are_plain, assert_odds_are_plain, plain_counts, symmetric_puzzles,
};
use crate::testing::{Enumeration, embedded, random_puzzle, random_puzzle_of_parts};
use crate::{board::*, limits::*, solvers::*};

/// Ranks as threads, so that the protocol is tested where there is no MPI.
#[derive(Debug)]
struct ThreadRank {
    rank: usize,
    /// By the rank at the other end.
    outboxes: Vec<Sender<Vec<u8>>>,
    inboxes: Mutex<Vec<Receiver<Vec<u8>>>>,
}

impl Transport for ThreadRank {
    fn rank(&self) -> usize {
        self.rank
    }

    fn ranks(&self) -> usize {
        self.outboxes.len()
    }

    fn greatest(&self, number: u64) -> u64 {
        let heard = (0..self.ranks()).map(|shift| {
            let [to, from] =
                [shift, self.ranks() - shift].map(|by| (self.rank + by) % self.ranks());
            u64::from_le_bytes(self.swap(to, from, &number.to_le_bytes()).try_into().unwrap())
        });
        heard.max().unwrap()
    }

    fn swap(&self, to: usize, from: usize, bytes: &[u8]) -> Vec<u8> {
        self.outboxes[to].send(bytes.to_vec()).unwrap();
        self.inboxes.lock().unwrap()[from].recv().unwrap()
    }
}

fn on_ranks<T>(ranks: usize, lead: impl FnOnce(&Cluster) -> T) -> T {
    let mut outboxes = vec![Vec::new(); ranks];
    let mut inbox_from = |from: usize| {
        let (outbox, inbox) = channel();
        outboxes[from].push(outbox);
        inbox
    };
    let inboxes =
        Vec::from_iter((0..ranks).map(|_| Vec::from_iter((0..ranks).map(&mut inbox_from))));
    let rank = |(rank, (outboxes, inboxes))| {
        Cluster::new(ThreadRank { rank, outboxes, inboxes: Mutex::new(inboxes) })
    };
    let mut clusters = outboxes.into_iter().zip(inboxes).enumerate().map(rank);
    std::thread::scope(|scope| {
        let first = clusters.next().unwrap();
        for cluster in clusters {
            scope.spawn(move || lead_or_assist(&cluster, &Limits::new(), |_| unreachable!()));
        }
        lead_or_assist(&first, &Limits::new(), lead).unwrap()
    })
}

fn tiny(monitor: &Monitor) -> Limits {
    let mut limits = Limits::new().threads(2).memory(1 << 30).monitor(monitor);
    limits.is_tiny = true;
    limits
}

/// Every kind of board and goal, many symmetries, several parts, and two words.
fn puzzles(every: usize) -> impl Iterator<Item = Puzzle> {
    let random = (0..240).map(|seed| random_puzzle(seed, 14));
    let wide = (0..)
        .map(|seed| random_puzzle(seed, 12))
        .filter(|each| each.goals().len() == 1 && each.goals() == [Goal::Any]);
    let wide = wide.take(20).map(|small| embedded(&small, 65).0);
    random
        .chain(symmetric_puzzles(15))
        .chain((0..40).map(random_puzzle_of_parts))
        .chain(wide)
        .step_by(every)
}

/// Runs the three searches that use levels. `allowance` gives each its budget.
fn assert_agrees(
    puzzle: &Puzzle,
    plain: &Enumeration,
    allowance: &dyn Fn() -> Budget,
) -> Result<(), Stop> {
    let counts = count_within(puzzle, Figure::ALL, &[], &allowance());
    counts.stop.map_or(Ok(()), Err)?;
    assert_eq!(counts, plain_counts(puzzle, plain), "{}", puzzle.name());
    let counts = count_within(puzzle, &[Figure::Odds, Figure::Finishes], &[], &allowance());
    counts.stop.map_or(Ok(()), Err)?;
    assert_odds_are_plain(&counts, plain, puzzle.name());
    assert_finishes_are_plain(&counts, plain, puzzle.name());
    if puzzle.is_goal(puzzle.start()) {
        return Ok(());
    }
    with_width!(puzzle.board(), N => assert_searches_agree::<N>(puzzle, plain, allowance))
}

fn assert_searches_agree<const N: usize>(
    puzzle: &Puzzle,
    plain: &Enumeration,
    allowance: &dyn Fn() -> Budget,
) -> Result<(), Stop> {
    let puzzle = &puzzle.classic();
    let (packed, name) =
        (&PackedBoard::<N>::new(puzzle.board(), Group::of_puzzle(puzzle)), puzzle.name());
    let mut problems = SearchProblem::both_ways(puzzle, &puzzle.finishes());
    if let Some(mut search) = Bidirectional::new(puzzle, packed, &problems, &allowance())? {
        while !search.is_over() {
            search.step(packed, &mut problems)?;
        }
        let wins = search.middle.map(|middle| plain.winning.contains(&middle));
        assert_eq!(wins, (plain.solutions > 0).then_some(true), "{name}");
    }

    let Some(fewest) = plain.fewest_moves else { return Ok(()) };
    let (bounds, budget) = (&LowerBounds::new(puzzle), &allowance());
    let pruning =
        &MovePruning { puzzle, packed, problem: &problems[0], bounds, winnable: None, budget };
    for most_moves in [fewest + 1, fewest - 1] {
        let mut search = BoundedSearch::new(pruning, most_moves)?;
        while search.breadth() > 0 {
            search.step(pruning)?;
        }
        let line = search.solution(pruning)?;
        line.iter()
            .for_each(|line| assert!(puzzle.is_goal(puzzle.remainder(line).unwrap().start())));
        // A resumed search keeps the limit that it had.
        let expected = Some(fewest).filter(|&fewest| fewest <= search.most_moves);
        assert_eq!(line.map(|line| Move::group(&line).count()), expected, "{name}");
    }
    Ok(())
}

fn assert_all_agree(every: usize, cluster: Option<&Cluster>, folder: Option<&Path>) {
    let monitor = Monitor::new();
    for (nth, puzzle) in puzzles(every).enumerate() {
        let mut limits = cluster.into_iter().fold(tiny(&monitor), Limits::cluster);
        let path = folder.map(|folder| folder.join(nth.to_string()));
        if let Some(path) = &path {
            limits = limits.work_dir(&WorkDir::open(path, &puzzle).unwrap());
        }
        assert_agrees(&puzzle, &Enumeration::of(&puzzle), &|| Budget::start(&limits)).unwrap();
    }
    let is_batched = folder.is_some() || cluster.is_some_and(|cluster| cluster.ranks() > 1);
    let expected = [FastPath::Split, FastPath::Runs]
        .into_iter()
        .chain(is_batched.then_some(FastPath::Batches));
    let traced = BTreeSet::from_iter(monitor.traced());
    assert!(traced.is_superset(&expected.collect()), "{traced:?}");
}

#[test]
fn levels_agree_in_memory() {
    assert_all_agree(1, None, None);
}

#[test]
fn levels_agree_on_disk() {
    assert_all_agree(11, None, Some(tempfile::tempdir().unwrap().path()));
}

#[test]
fn levels_agree_across_ranks() {
    on_ranks(2, |cluster| assert_all_agree(7, Some(cluster), None));
    on_ranks(3, |cluster| {
        assert_all_agree(23, Some(cluster), Some(tempfile::tempdir().unwrap().path()))
    });
}

#[test]
#[cfg(feature = "mpi")]
#[ignore = "run it alone, under mpirun"]
fn levels_agree_under_mpi() {
    on_cluster(&Monitor::new(), |cluster| {
        assert_all_agree(7, Some(cluster), None);
        assert_all_agree(23, Some(cluster), Some(tempfile::tempdir().unwrap().path()));
    });
}

#[test]
fn the_fewest_moves_are_the_same_inside_a_winning_set_that_was_listed_on_disk() {
    let monitor = Monitor::new();
    let triangle = Puzzle::built_in("triangle-15").unwrap();
    let vacating = |hole| triangle.board().full().without(Position::from_iter([hole]));
    let starts = triangle
        .board()
        .holes()
        .take(5)
        .map(|it| triangle.clone().with_start(vacating(it)).unwrap());
    for puzzle in puzzles(5).chain(starts) {
        let folder = tempfile::tempdir().unwrap();
        let limits = tiny(&monitor).work_dir(&WorkDir::open(&folder, &puzzle).unwrap());
        assert_fewest_moves_agree(&puzzle, &limits);
    }
    assert!(monitor.traced().contains(&FastPath::ListedGuide));
}

#[test]
fn the_fewest_moves_of_a_midgame_are_the_same_inside_its_winning_set() {
    let (monitor, english) = (Monitor::new(), Puzzle::built_in("english").unwrap());
    let Outcome::Solved(line) = solve(&english, &Limits::new().threads(1)).outcome else {
        panic!()
    };
    for played in 17..22 {
        assert_fewest_moves_agree(&english.remainder(&line[..played]).unwrap(), &tiny(&monitor));
    }
    assert!(monitor.traced().contains(&FastPath::ListedGuide));
}

fn assert_fewest_moves_agree(puzzle: &Puzzle, limits: &Limits) {
    let best = optimise(puzzle, Objective::FewestMoves, limits);
    let moves = match best.outcome {
        Outcome::Solved(line) => Some(Move::group(&line).count()),
        _ => None,
    };
    assert_eq!(
        (moves, best.stop),
        (Enumeration::of(puzzle).fewest_moves, None),
        "{}",
        puzzle.name()
    );
}

/// An odd and an even number of jumps meet differently in the middle.
#[test]
fn levels_that_were_not_kept_are_bridged_wherever_the_work_stops() {
    let monitor = Monitor::new();
    let triangle = Puzzle::built_in("triangle-15").unwrap().with_goal(Goal::Complement).unwrap();
    let bent = "lattice = 'triangular'\nalign = 'left'\nstart = ['OXX', 'XXXX', 'XXXXX', 'XXXXXX']";
    for puzzle in [triangle, Puzzle::from_toml(bent).unwrap().with_goal(Goal::Complement).unwrap()]
    {
        let (plain, folder) = (Enumeration::of(&puzzle), tempfile::tempdir().unwrap());
        assert!(plain.solutions > 0);
        let limits = tiny(&monitor).work_dir(&WorkDir::open(&folder, &puzzle).unwrap());
        let allowances = std::iter::successors(Some(10), |work| Some(work + work / 4));
        let mut runs = allowances.map(|work| {
            count_within(&puzzle, Figure::ALL, &[], &Budget::start(&limits).for_work(work))
        });
        assert_eq!(runs.find(|counts| counts.stop.is_none()), Some(plain_counts(&puzzle, &plain)));
    }
    assert!(monitor.traced().contains(&FastPath::Bridged));
}

/// Flips a bit of one file, cuts it short, or deletes it.
fn damage(folder: &Path, rng: &mut ChaCha8Rng) {
    let paths =
        BTreeSet::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    let path = paths.iter().filter(|path| path.extension().unwrap() != "lock").choose(rng).unwrap();
    let mut bytes = fs::read(path).unwrap();
    let place = rng.random_range(0..bytes.len());
    match rng.random_range(0..3) {
        0 => bytes[place] ^= 1 << rng.random_range(0..8),
        1 => bytes.truncate(place),
        _ => return fs::remove_file(path).unwrap(),
    }
    fs::write(path, bytes).unwrap();
}

#[test]
fn work_that_is_stopped_and_damaged_goes_on_to_the_same_answer_on_any_ranks() {
    let (monitor, rng, mut stops) = (Monitor::new(), &mut ChaCha8Rng::seed_from_u64(1), 0);
    let listed = puzzles(3).map(|puzzle| (Enumeration::of(&puzzle), puzzle));
    let chosen = listed
        .filter(|(plain, _)| plain.solutions > 0 && (300..1500).contains(&plain.reachable.len()));
    for (plain, puzzle) in chosen.step_by(2).take(8) {
        let (folder, mut positions) = (tempfile::tempdir().unwrap(), 10);
        loop {
            positions += 1 + positions / 4;
            let limits = tiny(&monitor).work_dir(&WorkDir::open(&folder, &puzzle).unwrap());
            let ran = on_ranks(rng.random_range(1..=3), |cluster| {
                let limits = limits.cluster(cluster);
                assert_agrees(&puzzle, &plain, &|| Budget::start(&limits).for_work(positions))
            });
            match ran {
                Ok(()) => break,
                Err(stop) => assert_eq!(stop, Stop::TimeLimit),
            }
            stops += 1;
            if rng.random() {
                damage(folder.path(), rng);
            }
        }
    }
    assert!(stops > 40 && monitor.traced().contains(&FastPath::Resumed), "{stops} stops");
}

/// The folder is never written again. Its count was stopped in the last figure.
#[test]
fn a_folder_of_format_1_is_taken_up() {
    let puzzle = Puzzle::built_in("triangle-15").unwrap().with_goal(Goal::Complement).unwrap();
    let (monitor, folder) = (Monitor::new(), tempfile::tempdir().unwrap());
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/work-1");
    for file in fs::read_dir(stored).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let limits = tiny(&monitor).work_dir(&WorkDir::open(&folder, &puzzle).unwrap());
    let [resumed, anew] = [limits, tiny(&monitor)].map(|limits| {
        let budget = Budget::start(&limits);
        let counts = count_within(&puzzle, Figure::ALL, &[], &budget);
        assert_eq!(counts, plain_counts(&puzzle, &Enumeration::of(&puzzle)));
        budget.positions()
    });
    assert!(2 * resumed < anew, "{resumed} positions, against {anew}");
}
