//! One pass of recursive backtracking: make a jump, search on, undo it.

use super::course::Course;
use super::gate::Gate;
use super::guard::Slack;
use super::observer::{Fate, Observer};
use super::score::{Score, Scorer, Terrain, Weights};
use super::table::Table;
use crate::board::bits::Bits;
use crate::board::symmetry::Group;
use crate::board::{Board, Jump};
use crate::limits::{Budget, Stage, Stop};
use crate::packed::{Folding, JumpId, Jumps};

/// How often a pass may refill each place at the gate. A typical one does so about ten times.
const ENTRIES_EACH: u64 = 32;

/// What every pass over one board needs.
pub(super) struct Engine<'a, const N: usize> {
    pub board: &'a Board,
    /// It must keep the target, or a dead position could stand for a mirror image that is alive.
    pub group: Group,
    pub jumps: Jumps<N>,
    pub folding: Folding<N>,
    pub terrain: Terrain,
}

impl<'a, const N: usize> Engine<'a, N> {
    pub fn new(board: &'a Board, group: Group) -> Self {
        let (jumps, folding) = (Jumps::new(board), Folding::new(board, &group));
        Self { board, group, jumps, folding, terrain: Terrain::new(board) }
    }
}

/// All that one pass depends on, so that it can be run again with the same result.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    /// From 1. It picks the weights of the score, and the start if there are several.
    pub number: usize,
    pub width: usize,
}

impl Pass {
    /// One forwards and one backwards.
    const IN_A_ROUND: usize = 2;
    const FIRST_WIDTH: usize = 8;

    /// The passes of a search come in rounds, each twice as wide as the one before.
    pub fn nth(nth: usize) -> Self {
        let doublings = u32::try_from(nth / Self::IN_A_ROUND).unwrap_or(u32::MAX);
        Self {
            number: nth + 1,
            width: Self::FIRST_WIDTH.saturating_mul(2_usize.saturating_pow(doublings)),
        }
    }

    /// The passes to run side by side after `rounds` rounds. Spare threads try other weights.
    pub fn round(rounds: usize, threads: usize) -> Vec<Self> {
        let pass =
            |place: usize| match Self::nth(rounds * Self::IN_A_ROUND + place % Self::IN_A_ROUND) {
                pass if place < Self::IN_A_ROUND => pass,
                pass => Self { number: pass.number + (place << 16), ..pass },
            };
        (0..threads.max(Self::IN_A_ROUND)).map(pass).collect()
    }

    /// One of many passes of another width, each with other weights but in the same direction.
    pub fn variation(self, nth: usize, width: usize) -> Self {
        Self { number: self.number + ((nth + 1) << 8), width }
    }

    pub fn stage(self) -> Stage {
        Stage::Pass { number: self.number, width: self.width }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// The target was met.
    Found,
    /// The gate turned nothing away, so there is no solution from this start.
    Exhausted,
    /// Nothing was found, but the gate turned positions away.
    TooNarrow,
    Stopped(Stop),
}

pub(super) struct Attempt {
    pub ending: Ending,
    /// The solution, or else the longest line played.
    pub line: Vec<Jump>,
    pub positions: u64,
}

pub(super) fn run_pass<const N: usize>(
    engine: &Engine<N>,
    course: &Course<N>,
    pass: Pass,
    budget: &Budget,
    observer: &mut impl Observer,
) -> Attempt {
    let start = course.start_for(pass.number);
    let weights =
        Weights::draw(engine.board, &engine.terrain, &course.finishes, pass.number as u64);
    // A gate that does not fit in memory is left open, which makes the pass exhaustive.
    let gate_bytes = Gate::bytes(pass.width, start.peg_count());
    let gate_memory = budget.reserve(gate_bytes.saturating_sub(Gate::ALWAYS_ROOM)).ok();
    let width = gate_memory.is_some().then_some(pass.width);
    let mut search = Backtracker {
        engine,
        course,
        budget,
        observer,
        pegs: start.bits(),
        pegs_at_start: start.peg_count(),
        images: engine.folding.blank_images(),
        scorer: Scorer::new(engine.board, &engine.terrain, &weights, start),
        gate: Gate::new(width, start.peg_count()),
        dead: Table::new(width, budget),
        choices: Vec::new(),
        line: Vec::new(),
        longest: Vec::new(),
        positions: 0,
        stride: engine.jumps.stride() as u64,
        allowance: (pass.width as u64).saturating_mul(ENTRIES_EACH * start.peg_count() as u64),
        gate_turned_away: false,
    };
    engine.folding.fill_images(search.pegs, &mut search.images);
    let ending = match search.explore(0, &course.guard.slack(search.pegs)) {
        Err(ending) => ending,
        Ok(()) if search.gate_turned_away => Ending::TooNarrow,
        Ok(()) => Ending::Exhausted,
    };
    // The ending stands even if the time ran out just now.
    let _ = budget.visit(search.positions % search.stride);
    let line = if ending == Ending::Found { &search.line } else { &search.longest };
    let line = line.iter().map(|&id| engine.jumps.jump(id)).collect();
    Attempt { ending, line, positions: search.positions }
}

struct Backtracker<'a, const N: usize, O> {
    engine: &'a Engine<'a, N>,
    course: &'a Course<N>,
    budget: &'a Budget,
    observer: &'a mut O,
    pegs: Bits<N>,
    pegs_at_start: usize,
    /// The position under each symmetry.
    images: Vec<Bits<N>>,
    scorer: Scorer,
    gate: Gate,
    /// The positions entered. Each has fewer pegs than its parent, so by the time that one is met
    /// again it has been searched, and is dead as far as this pass can see.
    dead: Table<N>,
    /// The jumps still to try at every depth, as one stack.
    choices: Vec<(Score, JumpId)>,
    line: Vec<JumpId>,
    longest: Vec<JumpId>,
    positions: u64,
    /// Positions between reports to the budget.
    stride: u64,
    /// A pass that can no longer be exhaustive gives up after this many positions.
    allowance: u64,
    gate_turned_away: bool,
}

impl<const N: usize, O: Observer> Backtracker<'_, N, O> {
    /// Searches on from the current position. `Err` ends the whole pass, with `line` left as it is.
    fn explore(&mut self, score: Score, slack: &Slack) -> Result<(), Ending> {
        let depth = self.line.len();
        let peg_count = self.pegs_at_start - depth;
        self.note_visit()?;
        if self.course.target.is_met(self.pegs, peg_count) {
            return Err(Ending::Found);
        }
        if peg_count <= self.course.target.fewest_pegs {
            return Ok(());
        }

        let first = self.choices.len();
        self.list_choices(depth, score);
        for next in first..self.choices.len() {
            let (score, jump) = self.choices[next];
            let slack = self.course.guard.after(slack, jump);
            let fate = self.judge(depth, jump, score, &slack);
            self.observer.jump(depth, self.engine.jumps.jump(jump), fate);
            if fate == Fate::Entered {
                self.make(jump);
                self.explore(score, &slack)?;
                self.undo(jump);
            }
        }
        self.choices.truncate(first);
        Ok(())
    }

    /// Stacks the legal jumps that stand a chance at the gate, the best first.
    #[inline]
    fn list_choices(&mut self, depth: usize, score: Score) {
        let (first, bar) = (self.choices.len(), self.gate.bar(depth));
        self.engine.jumps.for_each_legal(self.pegs, |jump| {
            let score = score + self.scorer.change(jump);
            if score < bar {
                self.choices.push((score, jump));
            } else {
                self.gate_turned_away = true;
                self.observer.jump(depth, self.engine.jumps.jump(jump), Fate::Gated);
            }
        });
        best_first(&mut self.choices[first..]);
    }

    /// Decides whether to enter the position after a jump; the cheapest tests come first.
    #[inline]
    fn judge(&mut self, depth: usize, jump: JumpId, score: Score, slack: &Slack) -> Fate {
        if slack.is_spent() {
            Fate::Outweighed
        } else if score >= self.gate.bar(depth) {
            self.gate_turned_away = true;
            Fate::Gated
        } else if self.dead.insert(self.engine.folding.canonical_after(&self.images, jump)) {
            self.gate.admit(depth, score);
            Fate::Entered
        } else {
            Fate::Seen
        }
    }

    #[inline]
    fn make(&mut self, jump: JumpId) {
        self.pegs = self.engine.jumps.after(self.pegs, jump);
        self.engine.folding.play(&mut self.images, jump);
        self.scorer.make(jump);
        self.line.push(jump);
    }

    #[inline]
    fn undo(&mut self, jump: JumpId) {
        self.pegs = self.engine.jumps.after(self.pegs, jump);
        self.engine.folding.play(&mut self.images, jump);
        self.scorer.undo(jump);
        self.line.pop();
    }

    #[inline]
    fn note_visit(&mut self) -> Result<(), Ending> {
        if self.line.len() > self.longest.len() {
            self.longest.clone_from(&self.line);
        }
        self.positions += 1;
        if self.positions & (self.stride - 1) == 0 {
            self.take_stock()?;
        }
        Ok(())
    }

    #[cold]
    fn take_stock(&self) -> Result<(), Ending> {
        self.course.report_line(self.longest.len(), self.budget);
        self.budget.visit(self.stride).map_err(Ending::Stopped)?;
        self.dead.check_thrashing().map_err(Ending::Stopped)?;
        if self.gate_turned_away && self.positions > self.allowance {
            Err(Ending::TooNarrow)
        } else {
            Ok(())
        }
    }
}

fn best_first(choices: &mut [(Score, JumpId)]) {
    choices.sort_unstable_by_key(|&(score, _)| score);
}
