//! Fool's solitaire: the most pegs that can be left with no jump to play.

use foldhash::fast::FixedState;

use super::Incumbent;
use crate::board::Position;
use crate::board::bits::with_width;
use crate::board::symmetry::Group;
use crate::levels::{Expansion, Frontier};
use crate::limits::{Passes, Stop};
use crate::packed::PackedBoard;
use crate::schedule::table::{MOST_PEGS, Name};
use crate::schedule::{Hired, Question, Scheduler, Turn, engine};
use crate::search::beam::{self, Deadlock};
use crate::solvers::solve::line_between;

pub(super) fn improve(incumbent: &mut Incumbent) -> Result<(), Stop> {
    with_width!(incumbent.puzzle.board(), N => close_gap::<N>(incumbent))
}

/// Beams look for short games, while levels show that none ends sooner.
fn close_gap<const N: usize>(incumbent: &mut Incumbent) -> Result<(), Stop> {
    let Incumbent { puzzle, budget, .. } = *incumbent;
    let (board, start) = (puzzle.board(), puzzle.start());
    let packed = &PackedBoard::<N>::new(board, Group::keeping(board, &[start]));
    Scheduler::new(puzzle, budget).run(&MOST_PEGS, incumbent, &|name| match name {
        Name::Beams => beams(packed),
        _ => levels(start, Expansion::forwards(packed, budget)),
    })
}

fn beams<'a, 'b, const N: usize>(packed: &'a PackedBoard<N>) -> Hired<'a, Incumbent<'b>> {
    let (jumps, mut number, mut shown) = (&packed.jumps, 0, Passes::default());
    engine(move |incumbent: &mut Incumbent, allowance| {
        let (start, budget) = (incumbent.puzzle.start().bits(), incumbent.budget);
        number += 1;
        let width = 1 << number.min(beam::WIDEST.ilog2() as usize);
        let tie_breaker = FixedState::with_seed(number as u64);
        let space = &mut Deadlock { jumps, tie_breaker, to_beat: incumbent.best() };
        let (record, ran) =
            shown.run(width, budget, || beam::run(jumps, space, start, width, budget));
        record.into_iter().for_each(|line| incumbent.offer(line));
        // This beam counts the jumps of every child, so a position costs it about four of a level's.
        ran.map(|()| Turn::Worked(allowance.spent + 4 * (width * incumbent.line.len()) as u64))
    })
}

fn levels<'a, 'b, const N: usize>(
    start: Position,
    expansion: Expansion<'a, N>,
) -> Hired<'a, Incumbent<'b>> {
    let mut frontier = Frontier::new(&[start], (), &expansion)?;
    engine(move |incumbent: &mut Incumbent, allowance| {
        let Incumbent { puzzle, budget, .. } = *incumbent;
        if !frontier.is_due(incumbent.line.len() - frontier.depth(), allowance.earned, budget) {
            return Ok(Turn::Waits);
        }
        let stuck = |pegs, (): &()| (expansion.packed.jumps.count_legal(pegs) == 0).then_some(0);
        match frontier.level.cheapest(budget, &stuck)? {
            Some((end, ())) => incumbent
                .offer(line_between(&puzzle.between(start, Position::from_bits(end)), budget)?),
            None => incumbent.prove(frontier.level.pegs - 1),
        }
        if !incumbent.is_settled() {
            frontier.advance(&expansion)?;
        }
        Ok(Turn::Worked(frontier.sizes.iter().sum()))
    })
}
