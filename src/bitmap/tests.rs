//! Holds the bitmap, on each kernel that this processor has, equal to a plain enumeration.

use super::*;
use crate::Puzzle;
use crate::board::symmetry::Group;
use crate::board::{Goal, Position};
use crate::levels::Count;
use crate::solvers::count::tests::{budget, plain_counts, symmetric_puzzles};
use crate::solvers::count::{Counts, Figure, count_by_bitmap};
use crate::testing::{Enumeration, random_puzzle};

fn puzzles(max_holes: usize) -> impl Iterator<Item = Puzzle> {
    (0..160).map(move |seed| random_puzzle(seed, max_holes)).chain(symmetric_puzzles(max_holes))
}

#[test]
fn every_kernel_counts_as_a_plain_enumeration_does() {
    for puzzle in puzzles(15) {
        let (group, plain) = (Group::of_puzzle(&puzzle), Enumeration::of(&puzzle));
        let expected = plain_counts(&puzzle, &plain);
        let plan = Plan::both_ways(&puzzle.classic(), &group).unwrap();
        for kernel in Kernel::available() {
            let mut counts = Counts::blank(group.order(), Figure::ALL);
            count_by_bitmap(
                Plan { kernel, ..plan.clone() },
                Figure::ALL,
                &group,
                &[],
                &mut counts,
                &budget(),
            )
            .unwrap();
            assert_eq!(counts.kernel.take(), Some(kernel.name()));
            assert_eq!(counts, expected, "{} on {kernel:?}", puzzle.name());
        }

        let mut counts = Counts::blank(group.order(), Figure::ALL);
        let (plan, figures) =
            (Plan::forwards(&puzzle.classic()).unwrap(), [Figure::Reachable, Figure::Games]);
        count_by_bitmap(plan, &figures, &group, &[], &mut counts, &budget()).unwrap();
        assert_eq!((counts.reachable, counts.games), (expected.reachable, expected.games));
    }
}

#[test]
fn a_puzzle_that_is_its_own_reverse_is_counted_from_half_the_layers() {
    let mut solvable_by_parity = [0, 0];
    for board in (0..150).map(|seed| random_puzzle(seed, 15).board().clone()) {
        for vacancies in [1, 2, 3].map(|step| board.holes().step_by(step).take(step).collect()) {
            let start = board.full().without(vacancies);
            let puzzle = Puzzle::new(board.clone(), start, Goal::Complement).unwrap();
            let plan = Plan::both_ways(&puzzle.classic(), &Group::of_puzzle(&puzzle)).unwrap();
            if !Bitmap::new(plan.clone(), &budget()).unwrap().is_own_reverse() {
                continue;
            }
            let plain = Enumeration::of(&puzzle);
            for kernel in Kernel::available() {
                let bitmap = Plan { kernel, ..plan.clone() }.winning(&budget()).unwrap();
                let is_held = |position: &&Position| bitmap.contains_bits::<1>(position.bits());
                assert_eq!(plain.reachable.iter().filter(is_held).count(), plain.winning.len());
                let ends = bitmap.paths(PathEnd::Goal, &budget()).unwrap();
                let solutions: Count = ends.at_goal.iter().sum();
                assert_eq!(solutions, plain.solutions.into(), "{}", puzzle.to_toml());
                solvable_by_parity[bitmap.directory.layers.len() % 2] +=
                    usize::from(plain.solutions > 0 && kernel.name() == plan.kernel.name());
            }
        }
    }
    assert!(solvable_by_parity.iter().all(|&count| count >= 5), "{solvable_by_parity:?}");
}

#[test]
fn the_bitmaps_hold_exactly_their_positions_of_the_whole_board() {
    for puzzle in puzzles(10) {
        let (board, plain) = (puzzle.board(), Enumeration::of(&puzzle));
        let plan = Plan::both_ways(&puzzle.classic(), &Group::of_puzzle(&puzzle)).unwrap();
        let winning = plan.winning(&budget()).unwrap();
        let winnable = Plan::backwards(&puzzle.classic()).unwrap().winnable(&budget()).unwrap();
        assert!(winnable.blocks().len() as u64 <= winnable.indexing.rim.blocks);

        let class = crate::proof::class::PositionClass::of(board);
        let mut all: Vec<_> = (0..).map_while(|code| Position::from_code(board, code)).collect();
        all.sort_by_key(Position::peg_count);
        let mut can_win = std::collections::HashSet::new();
        for position in all {
            let mut children = board.legal_jumps(position).map(|jump| position.after(jump));
            if puzzle.is_goal(position) || children.any(|child| can_win.contains(&child)) {
                can_win.insert(position);
            }
            let expected = can_win.contains(&position) && class.joins(puzzle.start(), position);
            assert_eq!(winnable.contains_bits::<1>(position.bits()), expected, "{}", puzzle.name());
            let expected = plain.winning.contains(&position);
            assert_eq!(winning.contains_bits::<2>(position.bits()), expected, "{}", puzzle.name());
        }
    }
}

#[test]
fn the_english_rim_is_the_ends_of_the_arms() {
    let english = Puzzle::built_in("english").unwrap();
    let rim = Plan::forwards(&english.classic()).unwrap().rim;
    let holes = Position::from_code(english.board(), rim.holes).unwrap().pegs();
    let names: Vec<_> = holes.map(|hole| english.board().name(hole)).collect();
    assert_eq!(names.join(" "), "c1 d1 e1 a3 g3 a4 g4 a5 g5 c7 d7 e7");
    assert_eq!(rim.symmetries.len(), 8);
    let views = Indexing::new(rim, linear::word(english.start())).views;
    assert!(views.iter().all(|view| view.shuffle.is_short));
}

#[test]
fn the_backward_bitmap_folds_a_start_that_has_no_symmetry() {
    let english = Puzzle::built_in("english").unwrap().classic();
    let centre = english.board().hole("d4").into_iter().collect();
    let mut later = english.towards([Goal::exactly(centre)]);
    while Group::of_puzzle(&later).order() > 1 {
        let jump = later.board().legal_jumps(later.start()).last().unwrap();
        later = later.continued_from(later.start().after(jump));
    }
    assert_eq!(Plan::backwards(&later).unwrap().bytes(), Plan::forwards(&english).unwrap().bytes());
}
