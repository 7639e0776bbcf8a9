//! Each part of the search, held to a plain enumeration. Small puzzles never get as far as levels
//! or learned pagodas through `solve`, so these tests call them directly.

use super::backtrack::run_pass;
use super::beam::{Gathering, Purpose};
use super::bidirectional::Bidirectional;
use super::pass::{Pass, PassEnding};
use super::problem::SearchProblem;
use super::saturation::Saturation;
use crate::board::bits::Bits;
use crate::board::symmetry::Group;
use crate::board::{PlainPuzzle, Position, Puzzle};
use crate::limits::{Budget, Limits};
use crate::packed::PackedBoard;
use crate::proof::jump_counts::{BranchAndCut, Finishes, JumpCounts, strike_off_by_fractions};
use crate::proof::pagoda::Pagoda;
use crate::proof::pagoda_set::PagodaSet;
use crate::proof::refutation::Refutation;
use crate::testing::{Enumeration, random_puzzle, random_puzzle_of_parts};

/// Random puzzles that the position class does not settle, with their plain answers.
pub(crate) fn open_puzzles(
    seeds: u64,
    max_holes: usize,
) -> impl Iterator<Item = (PlainPuzzle, Enumeration)> {
    let puzzles = (0..seeds).map(move |seed| random_puzzle(seed, max_holes).classic());
    let open = puzzles.filter(|puzzle| {
        !puzzle.is_goal(puzzle.start()) && !Refutation::by_class(puzzle).is_complete()
    });
    open.map(|puzzle| (puzzle.clone(), Enumeration::of(&puzzle)))
}

pub(crate) fn set_up(puzzle: &PlainPuzzle) -> (PackedBoard<'_, 1>, Vec<SearchProblem<1>>) {
    let packed = PackedBoard::new(puzzle.board(), Group::of_puzzle(puzzle));
    (packed, SearchProblem::both_ways(puzzle, &Refutation::by_class(puzzle).open))
}

#[test]
fn an_unbounded_pass_decides_in_either_direction() {
    let budget = Budget::start(&Limits::new());
    for (puzzle, plain) in open_puzzles(400, 15) {
        let (packed, problems) = set_up(&puzzle);
        for problem in problems.iter().filter(|problem| problem.starts.len() == 1) {
            let attempt = run_pass(
                &packed,
                problem,
                Pass { width: 1 << 16, ..Pass::round(0, 1)[0] },
                &budget,
                None,
            );
            let expected =
                if plain.solutions > 0 { PassEnding::Solved } else { PassEnding::Exhaustive };
            assert_eq!(attempt.ending, Ok(expected), "{}", puzzle.name());
        }
    }
}

#[test]
fn a_table_that_forgets_stays_correct() {
    let (tight, roomy) = (Budget::start(&Limits::new().memory(0)), Budget::start(&Limits::new()));
    let mut forgot = 0;
    for puzzle in (0..60).map(|seed| random_puzzle(seed, 15).classic()) {
        let packed = PackedBoard::<1>::new(puzzle.board(), Group::of_puzzle(&puzzle));
        let problem = SearchProblem::down_to(&puzzle, 0);
        let [a, b] = [&tight, &roomy].map(|budget| {
            run_pass(
                &packed,
                &problem,
                Pass { width: 1 << 30, ..Pass::round(0, 1)[0] },
                budget,
                None,
            )
        });
        assert_eq!((a.ending, a.line.len()), (b.ending, b.line.len()), "{}", puzzle.name());
        forgot += usize::from(a.positions > b.positions);
    }
    assert!(forgot > 0);
}

#[test]
fn the_two_ends_meet_exactly_when_there_is_a_solution() {
    let budget = Budget::start(&Limits::new());
    let (mut met, mut missed) = (0, 0);
    for (puzzle, plain) in open_puzzles(600, 16) {
        let (packed, mut problems) = set_up(&puzzle);
        let Some(mut search) = Bidirectional::new(&puzzle, &packed, &problems, &budget).unwrap()
        else {
            continue;
        };
        while !search.is_over() {
            search.step(&packed, &mut problems).unwrap();
        }
        match search.middle {
            Some(middle) => {
                assert!(plain.winning.contains(&middle), "{}", puzzle.name());
                assert!(middle != puzzle.start() && !puzzle.is_goal(middle));
                met += 1;
            }
            None => {
                assert_eq!(plain.solutions, 0, "{}", puzzle.name());
                missed += 1;
            }
        }
    }
    assert!(met > 20 && missed > 20, "{met} met, {missed} missed");
}

#[test]
fn the_list_of_finishes_holds_every_one_that_can_be_reached() {
    let (budget, mut exact) = (Budget::start(&Limits::new()), 0);
    for (puzzle, plain) in open_puzzles(200, 14) {
        let Ok(mut finishes) = Finishes::new(puzzle.board(), puzzle.start(), &budget) else {
            continue;
        };
        for pegs in 1..=puzzle.start().peg_count().min(4) {
            (1..).find(|slice| finishes.list(pegs, usize::MAX, slice << 10, &budget).unwrap());
            let reached =
                Vec::from_iter(plain.reachable.iter().filter(|end| end.peg_count() == pegs));
            assert!(reached.iter().all(|end| finishes.found.contains(end)), "{}", puzzle.name());
            exact += usize::from(reached.len() == finishes.found.len());
        }
    }
    assert!(exact > 100, "{exact} exact");
}

#[test]
fn a_diagram_holds_exactly_the_reachable_positions() {
    let (budget, mut paused, mut finished) = (Budget::start(&Limits::new()), 0, 0);
    let small = (0..100).flat_map(|seed| [random_puzzle(seed, 13), random_puzzle_of_parts(seed)]);
    for puzzle in small.chain((0..12).map(|seed| random_puzzle(seed, 16))) {
        let (board, mut saturation) = (puzzle.board(), Saturation::new(puzzle.board(), &budget));
        // The second start reuses the nodes of the first.
        let child = board.legal_jumps(puzzle.start()).next().map(|jump| puzzle.start().after(jump));
        for start in child.into_iter().chain([puzzle.start()]) {
            let puzzle = puzzle.classic().continued_from(start);
            let attempt = |slice: u64| {
                let reachable = saturation.reachable(start, slice << 11).unwrap();
                paused += usize::from(reachable.is_none());
                reachable
            };
            // A crowded board is no job for a diagram.
            let Some(reachable) = (1..40).find_map(attempt) else { break };
            let plain = Enumeration::of(&puzzle);
            finished += 1;
            let paths = reachable.layers.iter().rev().fold(vec![0, 1], |below, layer| {
                let sums =
                    layer.iter().map(|node| below[node[0] as usize] + below[node[1] as usize]);
                [0].into_iter().chain(sums).collect()
            });
            assert_eq!(paths[1], plain.reachable.len(), "{}", puzzle.name());
            assert!(plain.reachable.iter().all(|&position| reachable.contains(position)));
            assert_eq!(reachable.emptiest().peg_count(), plain.fewest_pegs(), "{}", puzzle.name());
            let end = reachable.meeting(&puzzle.finishes());
            assert_eq!(end.is_some(), plain.solutions > 0, "{}", puzzle.name());
            if let Some(end) = end {
                let rest = puzzle.remainder(&reachable.line_to(board, end)).unwrap();
                assert!(puzzle.is_goal(rest.start()), "{}", puzzle.name());
            }
        }
    }
    assert!(paused > 50 && finished > 330, "{paused} paused, {finished} finished");
}

#[test]
fn gathering_beams_play_legal_lines_and_seldom_miss_on_a_small_board() {
    let (budget, mut solvable, mut solved) = (Budget::start(&Limits::new().threads(1)), 0, 0);
    for (puzzle, plain) in open_puzzles(200, 16) {
        let mut gathering = Gathering::new(puzzle.board());
        // The second beam is the first that may run backwards.
        let mut end = |purpose| {
            let line = gathering.next_line(puzzle.start(), purpose, &mut 1, &budget).unwrap();
            puzzle.remainder(&line).unwrap().start()
        };
        let finishes = puzzle.finishes();
        solvable += usize::from(plain.solutions > 0);
        solved += usize::from(puzzle.is_goal(end(Purpose::Goal(&puzzle, &finishes))));
        let (best, bound) = (plain.fewest_pegs() + 1, plain.fewest_pegs());
        solvable += 1;
        solved += usize::from(end(Purpose::FewerPegs { best, bound }).peg_count() == bound);
    }
    assert!(solved * 20 > solvable * 19, "{solved} of {solvable}");
}

#[test]
fn jump_counts_refute_only_what_is_impossible() {
    let (budget, mut refuted) = (Budget::start(&Limits::new()), 0);
    for (puzzle, plain) in open_puzzles(400, 15) {
        let Ok(mut counts) = JumpCounts::new(puzzle.board(), &budget) else { continue };
        let mut open = puzzle.finishes();
        strike_off_by_fractions(puzzle.board(), puzzle.start(), &mut open, &budget).unwrap();
        counts.strike_off(puzzle.start(), &mut open, 30_000, &budget).unwrap();
        for finish in puzzle.finishes() {
            let is_reached = plain.reachable.iter().any(|&position| finish.is_met_by(position));
            let is_refuted = !open.contains(&finish);
            assert!(!(is_reached && is_refuted), "{}", puzzle.name());
            refuted += usize::from(is_refuted);
        }
    }
    assert!(refuted > 200, "{refuted} refuted");
}

#[test]
fn branch_and_cut_finds_a_line_to_just_the_finishes_that_can_be_reached() {
    let mut answers = [0, 0];
    for (nth, (puzzle, plain)) in open_puzzles(500, 18).enumerate() {
        let (board, start) = (puzzle.board(), puzzle.start());
        let budget = &Budget::start(&Limits::new().threads(1 + nth % 2));
        let mut finishes = Refutation::by_class(&puzzle).open;
        finishes.retain(|it| it.is_exact() && it.pegs.peg_count() < start.peg_count());
        let Ok(mut search) = BranchAndCut::new(board, &finishes, budget) else { continue };
        while !finishes.is_empty() {
            let before = finishes.clone();
            let line = search.strike_off(start, &mut finishes, 500, budget).unwrap();
            for refuted in before.iter().filter(|finish| !finishes.contains(finish)) {
                assert!(!plain.reachable.contains(&refuted.pegs), "{}", puzzle.name());
                answers[0] += 1;
            }
            if let Some(line) = line {
                let end = puzzle.remainder(&line).unwrap().start();
                assert!(finishes.iter().any(|finish| finish.pegs == end), "{}", puzzle.name());
                finishes.retain(|finish| finish.pegs != end);
                answers[1] += 1;
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}

/// Its programs run long enough for rounding errors to matter, and levels cannot finish it.
#[test]
fn branch_and_cut_refutes_a_large_midgame_in_a_small_tree() {
    let start = "start = ['OOOXOOOOXX', 'OXOOOOOOOX', 'XOOOOOOOOO', 'OXOOOOOXXX', 'OOXXXXOXOX', \
        'OOOXOXXXXX', 'XXXXXXXOOX', 'XOOXXOOXOX', 'OXXXXXXXXX']";
    let puzzle = Puzzle::from_toml(start).unwrap().classic();
    let (budget, mut open) =
        (&Budget::start(&Limits::new().threads(1)), Refutation::by_class(&puzzle).open);
    let mut search = BranchAndCut::new(puzzle.board(), &open, budget).unwrap();
    assert_eq!(search.strike_off(puzzle.start(), &mut open, 1 << 23, budget), Ok(None));
    assert!(open.is_empty() && search.cases() < 200, "{} cases", search.cases());
}

#[test]
fn no_pagoda_set_cuts_a_winning_position() {
    let budget = Budget::start(&Limits::new());
    let mut cut = 0;
    for (puzzle, plain) in open_puzzles(300, 14) {
        let board = puzzle.board();
        let mut reachable = Vec::from_iter(plain.reachable.iter().copied());
        reachable.sort_unstable();
        let views: [&dyn Fn(Position) -> Position; 2] =
            [&|pegs| pegs, &|pegs| board.full().without(pegs)];
        for (mut problem, view) in set_up(&puzzle).1.into_iter().zip(views) {
            let sample = reachable.iter().step_by(reachable.len().div_ceil(8));
            let pagodas = sample.filter_map(|&pegs| {
                Pagoda::separating(board, view(pegs), &problem.finishes, &budget).unwrap()
            });
            problem.pagodas = PagodaSet::new(board, &Vec::from_iter(pagodas), &problem.finishes);
            for &position in &reachable {
                let is_cut = problem.pagodas.slack::<1>(view(position).bits()).is_negative();
                assert!(!(is_cut && plain.winning.contains(&position)), "{}", puzzle.name());
                cut += usize::from(is_cut);
            }
        }
    }
    assert!(cut > 1000);
}

#[test]
fn packed_jumps_and_images_match_the_plain_ones_at_every_width() {
    fn check<const N: usize>(puzzle: &Puzzle) {
        let board = puzzle.board();
        let PackedBoard { jumps, forms, group, .. } =
            PackedBoard::<N>::new(board, Group::keeping(board, &[]));
        let (mut position, mut images) = (puzzle.start(), forms.blank_images());
        for turn in 0..30 {
            let pegs: Bits<N> = position.bits();
            let mut legal = Vec::new();
            jumps.for_each_legal(pegs, |id| legal.push(id));
            legal.sort_unstable();
            assert!(
                legal.iter().map(|&id| jumps.jump(id)).eq(board.legal_jumps(position)),
                "{}",
                puzzle.name()
            );
            assert_eq!(jumps.count_legal(pegs), legal.len());
            assert_eq!(forms.canonical(pegs, &mut images), group.canonical(position).bits());
            let Some(&id) = legal.get(turn % legal.len().max(1)) else { return };
            position = position.after(jumps.jump(id));
            assert_eq!(forms.canonical_after(&images, id), group.canonical(position).bits());
        }
    }
    for seed in 0..25 {
        check::<1>(&random_puzzle(seed, 64));
        check::<2>(&random_puzzle(seed, 128));
        check::<4>(&random_puzzle(seed, 256));
    }
    (0..6).for_each(|seed| check::<16>(&random_puzzle(seed, 1024)));
}
