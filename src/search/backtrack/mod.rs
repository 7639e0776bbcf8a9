//! One pass of recursive backtracking: make a jump, search on, undo it.

mod listing;
mod observed;
mod switched;
mod table;
mod threshold;

use std::ops::ControlFlow::{self, Break, Continue};

pub(crate) use listing::list_solutions;
pub(crate) use observed::observe;
pub(crate) use switched::run_plain;

use super::pass::{Attempt, Pass, PassEnding};
use super::problem::SearchProblem;
use super::score::{Score, Scorer};
use crate::board::Jump;
use crate::board::bits::Bits;
use crate::limits::{Budget, Stop};
use crate::packed::{JumpId, PackedBoard};
use crate::proof::pagoda_set::Slack;
use table::TranspositionTable;
pub(crate) use threshold::BeamThreshold;

/// How many positions a pass may enter for each place in its beam: three times the typical ten.
const ENTRIES_EACH: u64 = 32;

/// What became of a legal jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// The search went on from the position that it leads to.
    Entered,
    /// That position, or a mirror image of it, had been entered before.
    Seen,
    /// Its score did not pass the beam threshold.
    Gated,
    /// A pagoda function shows that it is lost.
    Outweighed,
    /// With kinds of peg: their rules show that it is lost.
    Stranded,
}

/// Is told of every jump that a pass considers, in order, with the number of jumps before it. It
/// is played from the position last entered at that depth, or from the start.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(usize, Jump, Fate);

pub(crate) fn run_pass<'a, const N: usize>(
    packed: &'a PackedBoard<N>,
    problem: &'a SearchProblem<N>,
    pass: Pass,
    budget: &'a Budget,
    observer: Option<Observer<'a>>,
) -> Attempt {
    let start = problem.start_for(pass);
    let memory = BeamThreshold::reserve(pass.width, start.peg_count(), budget);
    let width = memory.is_some().then_some(pass.width);
    let mut search = Backtracker {
        packed,
        problem,
        budget,
        observer,
        pegs: start.bits(),
        pegs_at_start: start.peg_count(),
        images: packed.forms.blank_images(),
        scorer: Scorer::new(packed.board, start, &problem.finishes, pass.seed),
        threshold: BeamThreshold::new(width, start.peg_count()),
        dead: TranspositionTable::new(width, budget),
        choices: Vec::new(),
        line: Vec::new(),
        longest: Vec::new(),
        positions: 0,
        stride: packed.jumps.stride() as u64,
        allowance: (pass.width as u64).saturating_mul(ENTRIES_EACH * start.peg_count() as u64),
        is_exhaustive: true,
    };
    packed.forms.fill_images(search.pegs, &mut search.images);
    let ending = match search.explore(0, &problem.pagodas.slack(search.pegs)) {
        Break(ending) => ending,
        Continue(()) if search.is_exhaustive => Ok(PassEnding::Exhaustive),
        Continue(()) => Ok(PassEnding::Unsettled),
    };
    // The ending stands even if the time ran out just now.
    let _ = budget.visit(search.positions % search.stride);
    let line = if ending == Ok(PassEnding::Solved) { &search.line } else { &search.longest };
    let line = line.iter().map(|&id| packed.jumps.jump(id)).collect();
    Attempt { ending, line, positions: search.positions }
}

/// A break ends the whole pass.
type Flow = ControlFlow<Result<PassEnding, Stop>>;

struct Backtracker<'a, const N: usize> {
    packed: &'a PackedBoard<'a, N>,
    problem: &'a SearchProblem<N>,
    budget: &'a Budget,
    observer: Option<Observer<'a>>,
    pegs: Bits<N>,
    pegs_at_start: usize,
    /// The position under each symmetry.
    images: Vec<Bits<N>>,
    scorer: Scorer,
    threshold: BeamThreshold,
    /// The positions entered. Each has fewer pegs than its parent, so by the time that one is met
    /// again it has been searched, and is dead as far as this pass can see.
    dead: TranspositionTable<N>,
    /// The jumps still to try at every depth, as one stack.
    choices: Vec<(Score, JumpId)>,
    line: Vec<JumpId>,
    longest: Vec<JumpId>,
    positions: u64,
    /// Positions between reports to the budget.
    stride: u64,
    /// A pass that can no longer be exhaustive gives up after this many positions.
    allowance: u64,
    /// True until the threshold turns a position away.
    is_exhaustive: bool,
}

impl<const N: usize> Backtracker<'_, N> {
    /// Searches on from the current position. After a break, `line` is left as it is.
    fn explore(&mut self, score: Score, slack: &Slack) -> Flow {
        let depth = self.line.len();
        let peg_count = self.pegs_at_start - depth;
        self.note_visit()?;
        if self.problem.goal.is_met(self.pegs, peg_count) {
            return Break(Ok(PassEnding::Solved));
        }
        if peg_count <= self.problem.goal.fewest_pegs {
            return Continue(());
        }

        let first = self.choices.len();
        self.list_choices(depth, score);
        for next in first..self.choices.len() {
            let (score, jump) = self.choices[next];
            let slack = self.problem.pagodas.after(slack, jump);
            let fate = self.judge(depth, jump, score, &slack);
            if let Some(observer) = &mut self.observer {
                observer(depth, self.packed.jumps.jump(jump), fate);
            }
            if fate == Fate::Entered {
                self.make(jump);
                self.explore(score, &slack)?;
                self.undo(jump);
            }
        }
        self.choices.truncate(first);
        Continue(())
    }

    /// Stacks the legal jumps that could pass the threshold, the best first.
    #[inline]
    fn list_choices(&mut self, depth: usize, score: Score) {
        let (first, bar) = (self.choices.len(), self.threshold.bar(depth));
        let (choices, scorer, mut legal) = (&mut self.choices, &self.scorer, 0);
        self.packed.jumps.for_each_legal(self.pegs, |jump| {
            // Whether a jump passes is too hard to predict for a branch.
            let (score, listed) = (score + scorer.change(jump), choices.len());
            choices.push((score, jump));
            choices.truncate(listed + usize::from(score < bar));
            legal += 1;
        });
        self.is_exhaustive &= self.choices.len() == first + legal;
        if self.observer.is_some() {
            self.tell_of_unlisted(depth, first);
        }
        best_first(&mut self.choices[first..]);
    }

    /// Apart from the loop that lists the choices, which is the hottest of the search.
    #[cold]
    fn tell_of_unlisted(&mut self, depth: usize, first: usize) {
        let mut listed = self.choices[first..].iter().peekable();
        self.packed.jumps.for_each_legal(self.pegs, |jump| {
            if let (None, Some(observer)) =
                (listed.next_if(|choice| choice.1 == jump), &mut self.observer)
            {
                observer(depth, self.packed.jumps.jump(jump), Fate::Gated);
            }
        });
    }

    /// Decides whether to enter the position after a jump; the cheapest tests come first.
    #[inline]
    fn judge(&mut self, depth: usize, jump: JumpId, score: Score, slack: &Slack) -> Fate {
        if slack.is_negative() {
            Fate::Outweighed
        } else if score >= self.threshold.bar(depth) {
            self.is_exhaustive = false;
            Fate::Gated
        } else if self.dead.insert(self.packed.forms.canonical_after(&self.images, jump)) {
            self.threshold.admit(depth, score);
            Fate::Entered
        } else {
            Fate::Seen
        }
    }

    #[inline]
    fn make(&mut self, jump: JumpId) {
        self.pegs = self.packed.jumps.after(self.pegs, jump);
        self.packed.forms.play(&mut self.images, jump);
        self.scorer.make(jump);
        self.line.push(jump);
    }

    #[inline]
    fn undo(&mut self, jump: JumpId) {
        self.pegs = self.packed.jumps.after(self.pegs, jump);
        self.packed.forms.play(&mut self.images, jump);
        self.scorer.undo(jump);
        self.line.pop();
    }

    #[inline]
    fn note_visit(&mut self) -> Flow {
        if self.line.len() > self.longest.len() {
            self.longest.clone_from(&self.line);
        }
        self.positions += 1;
        if self.positions & (self.stride - 1) == 0 {
            self.take_stock()?;
        }
        Continue(())
    }

    #[cold]
    fn take_stock(&self) -> Flow {
        self.problem.report_line(self.longest.len(), self.budget);
        match self.budget.visit(self.stride).and_then(|()| self.dead.check_thrashing()) {
            Err(stop) => Break(Err(stop)),
            Ok(()) if !self.is_exhaustive && self.positions > self.allowance => {
                Break(Ok(PassEnding::Unsettled))
            }
            Ok(()) => Continue(()),
        }
    }
}

fn best_first(choices: &mut [(Score, JumpId)]) {
    choices.sort_unstable_by_key(|&(score, _)| score);
}
