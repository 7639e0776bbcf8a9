//! The bounds and the exact search, held to a plain enumeration.

use super::bounds::Bounds;
use super::shortest::{Pruning, Shortest};
use crate::board::Move;
use crate::count::sweep::Plan;
use crate::limits::{Budget, Limits};
use crate::search::tests::{open_puzzles, set_up};

#[test]
fn no_bound_overestimates() {
    let mut tight = 0;
    for (puzzle, plain) in open_puzzles(500, 15) {
        let bounds = Bounds::<1>::new(&puzzle);
        for (&position, &needed) in plain.winnable.iter().filter(|&(_, &moves)| moves > 0) {
            let bound = bounds.to_goal(position.bits());
            assert!(bound <= needed, "{}: {bound} > {needed} at {position:?}", puzzle.name());
            tight += usize::from(bound == needed && needed > 2);
        }
    }
    assert!(tight > 100);
}

#[test]
fn the_exact_search_finds_the_optimum_and_nothing_below_it() {
    let budget = Budget::start(&Limits::new());
    for (puzzle, plain) in open_puzzles(500, 15) {
        let Some(fewest) = plain.fewest_moves else { continue };
        let (engine, courses) = set_up(&puzzle);
        let bounds = Bounds::new(&puzzle);
        let winnable = Plan::backwards(&puzzle).unwrap().winnable(&budget).unwrap();
        let pruning =
            |may_win| Pruning { engine: &engine, course: &courses[0], bounds: &bounds, may_win };
        let within = |most_moves, pruning: &Pruning<1>| {
            let mut search = Shortest::new(&puzzle, most_moves, &budget).unwrap();
            while search.breadth() > 0 {
                search.step(pruning, &budget).unwrap();
            }
            let line = search.solution(&engine, &courses[0])?;
            assert!(puzzle.is_goal(puzzle.start().after_all(&line)));
            Some(Move::group(&line).count())
        };
        let in_the_set = |pegs| winnable.contains_bits(pegs);
        let tests: [&(dyn Fn(_) -> bool + Sync); 2] = [&|_| true, &in_the_set];
        for pruning in tests.map(pruning) {
            let found = [fewest - 1, fewest, fewest + 2].map(|moves| within(moves, &pruning));
            assert_eq!(found, [None, Some(fewest), Some(fewest)], "{}", puzzle.name());
        }
    }
}
