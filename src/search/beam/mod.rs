//! A beam search: play every jump from the best few lines, and keep the best few results. It finds
//! good lines where nothing can be proved.

mod deadlock;
mod flow;
mod gathering;
pub(super) mod long_game;

use std::hash::Hash;

use foldhash::HashSet;

pub(crate) use deadlock::Deadlock;
pub(crate) use gathering::{Gathering, Purpose};

use crate::board::Jump;
use crate::board::bits::Bits;
use crate::limits::{Budget, Stop};
use crate::packed::{GoalTest, JumpId, Jumps};

/// Lower is better.
pub(crate) type Rank = i32;

/// What a beam is looking for.
pub(crate) trait StateSpace {
    /// Two lines with equal states have the same future.
    type State: Copy + Eq + Hash;

    /// Sees each level before its states branch.
    fn prepare(&mut self, _beam: &[Self::State]) {}

    /// Reports each jump that is worth playing, with the rank of the state that it leads to. Those
    /// that rank `bar` or worse may be left out.
    fn branch(&self, state: &Self::State, bar: Rank, report: impl FnMut(JumpId, Rank));

    fn after(&self, state: &Self::State, jump: JumpId) -> Self::State;

    /// Whether this state ends a line that is better than every one before.
    fn is_record(&mut self, state: &Self::State) -> bool;
}

/// The records of a beam that aims at a goal: each nearer miss, and last of all a win.
struct Records {
    /// A line that gets stuck is a record if it leaves fewer pegs than this.
    to_beat: usize,
    is_won: bool,
}

impl Records {
    /// Whether the line that has come to this position sets one.
    #[inline]
    fn consider<const N: usize>(
        &mut self,
        pegs: Bits<N>,
        goal: &GoalTest<N>,
        jumps: &Jumps<N>,
    ) -> bool {
        if self.is_won {
            return false;
        }
        let count = pegs.len();
        self.is_won = goal.is_met(pegs, count);
        let is_nearer_miss = count < self.to_beat && jumps.count_legal(pegs) == 0;
        if is_nearer_miss {
            self.to_beat = count;
        }
        self.is_won || is_nearer_miss
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    rank: Rank,
    parent: u32,
    jump: JumpId,
}

/// Many branches lead to the same state, so this many are gathered for each place in the beam.
const BRANCHES_EACH: usize = 4;
/// Past this width, more beams are a better use of time than wider ones.
pub(crate) const WIDEST: usize = 1 << 20;

/// Runs a beam of some width until it dies out. Even at a limit, it gives the last record line.
pub(crate) fn run<const N: usize, S: StateSpace>(
    jumps: &Jumps<N>,
    space: &mut S,
    start: S::State,
    width: usize,
    budget: &Budget,
) -> (Option<Vec<Jump>>, Result<(), Stop>) {
    let mut record = None;
    let ran = descend(jumps, space, vec![start], width, budget, &mut record);
    (record, ran)
}

/// As [`run`], from any number of states.
fn descend<const N: usize, S: StateSpace>(
    jumps: &Jumps<N>,
    space: &mut S,
    mut beam: Vec<S::State>,
    width: usize,
    budget: &Budget,
    record: &mut Option<Vec<Jump>>,
) -> Result<(), Stop> {
    let width = width.min(WIDEST);
    let stride = jumps.stride();
    let kept = width * BRANCHES_EACH;
    let working_bytes = 2 * kept * size_of::<Branch>() + 5 * width * size_of::<S::State>();
    let mut memory = budget.reserve(working_bytes as u64)?;
    let mut history: Vec<Vec<(u32, JumpId)>> = Vec::new();
    let (mut branches, mut seen) = (Vec::new(), HashSet::default());
    while !beam.is_empty() {
        space.prepare(&beam);
        let mut bar = Rank::MAX;
        for (parent, state) in beam.iter().enumerate() {
            if parent & (stride - 1) == 0 {
                budget.visit(stride.min(beam.len() - parent) as u64)?;
            }
            if space.is_record(state) {
                *record = Some(trace(jumps, &history, parent));
                continue;
            }
            space.branch(state, bar, |jump, rank| {
                if rank < bar {
                    branches.push(Branch { rank, parent: parent as u32, jump });
                }
            });
            if branches.len() > 2 * kept {
                bar = branches.select_nth_unstable(kept).1.rank;
                branches.truncate(kept);
            }
        }

        branches.sort_unstable();
        seen.clear();
        let children = branches.drain(..).map(|Branch { parent, jump, .. }| {
            (space.after(&beam[parent as usize], jump), (parent, jump))
        });
        let (next, links): (_, Vec<_>) =
            children.filter(|&(child, _)| seen.insert(child)).take(width).unzip();
        beam = next;
        history.push(links);
        let links: usize = history.iter().map(Vec::capacity).sum();
        memory.resize((working_bytes + links * size_of::<(u32, JumpId)>()) as u64)?;
    }
    Ok(())
}

fn trace<const N: usize>(
    jumps: &Jumps<N>,
    history: &[Vec<(u32, JumpId)>],
    mut place: usize,
) -> Vec<Jump> {
    let mut line = Vec::new();
    for links in history.iter().rev() {
        let (parent, jump) = links[place];
        line.push(jumps.jump(jump));
        place = parent as usize;
    }
    line.reverse();
    line
}
