//! Refuting a puzzle by counting jumps, whatever their order.
//!
//! Each hole must end with what it began with, plus the jumps into it, less those from and over
//! it. If no whole numbers of jumps balance every hole, there is no solution. With fractions
//! allowed this is the pagoda test, and whole numbers are far stronger. Where they do balance, the
//! first and last jumps are tried case by case, since few are possible there.
//!
//! The simplex method suggests each reason in floating point, and it is used only once it has been
//! checked in integers.

mod balances;
mod branch_and_cut;
mod cuts;
mod finishes;
mod ordering;
mod program;
mod tree;

use foldhash::HashMap;

pub(crate) use balances::Balances;
pub(crate) use branch_and_cut::BranchAndCut;
pub(crate) use finishes::Finishes;
pub(super) use program::gains;
pub(crate) use tree::Branch;

use crate::board::{Board, Finish, Position};
use crate::limits::{Budget, Reservation, Stop};
use program::Program;
use tree::{Balance, balance};

/// A larger tableau would take milliseconds for each pivot.
const LARGEST_TABLEAU: usize = 1 << 22;
/// The steps of one program in the first round; those of Diamond-41 take 100 to 2,000.
const FIRST_STEPS: u64 = 2000;

/// Why a position cannot reach a finish.
#[derive(Clone, Debug)]
pub(crate) enum Reason {
    Counts(Vec<Branch>),
    /// Each first jump, or each last one, leads to a case that was refuted earlier.
    FirstJump,
    LastJump,
}

pub(crate) struct JumpCounts<'a> {
    program: Program<'a>,
    /// For each case whose program was solved or that was refuted, whether it was.
    is_refuted: HashMap<(Position, Finish), bool>,
    /// Each case that was refuted, after those that it rests on; kept only on request.
    pub refuted: Option<Vec<(Position, Finish, Reason)>>,
    /// For each case that was asked about, the rounds that failed to refute it.
    rounds: HashMap<(Position, Finish), usize>,
    bytes: usize,
    memory: Reservation,
    _tableau: Reservation,
}

impl<'a> JumpCounts<'a> {
    pub fn new(board: &'a Board, budget: &Budget) -> Result<Self, Stop> {
        let (_tableau, memory) = (reserve_tableaus(board, 2, false, budget)?, budget.no_memory());
        let program = Program::new(board);
        let (is_refuted, rounds) = Default::default();
        Ok(Self { program, is_refuted, refuted: None, rounds, bytes: 0, memory, _tableau })
    }

    /// Its work so far, in the positions that a search would visit in the same time.
    pub fn work(&self) -> u64 {
        self.program.work
    }

    pub fn cases_refuted(&self) -> u64 {
        self.is_refuted.values().filter(|&&is_refuted| is_refuted).count() as u64
    }

    /// Strikes the finishes that it can refute off the list, until none is left or it has done so
    /// much more `work`. Each in turn gets a round of deeper cases and larger trees, so one that
    /// resists does not hold up the others. Another call goes on from there.
    pub fn strike_off(
        &mut self,
        start: Position,
        finishes: &mut Vec<Finish>,
        work: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let most_work = self.program.work.saturating_add(work);
        loop {
            let rounds = finishes
                .iter()
                .map(|&finish| self.rounds.get(&(start, finish)).map_or(0, |&round| round));
            let Some((round, nth)) = rounds.zip(0..).min() else { return Ok(()) };
            let work_each = (FIRST_STEPS * self.program.work_a_step()) << (round / 2).min(32);
            if self.refute(start, finishes[nth], round, work_each, most_work, budget)? {
                finishes.remove(nth);
            } else if self.program.work >= most_work {
                return Ok(());
            } else {
                self.rounds.insert((start, finishes[nth]), round + 1);
            }
        }
    }

    /// Whether it refutes the case, splitting it at most `depth` times. One program may take
    /// `work_each`, and it gives up once the work of all comes to `most_work`.
    fn refute(
        &mut self,
        start: Position,
        finish: Finish,
        depth: usize,
        work_each: u64,
        most_work: u64,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        self.program.charge(1, budget);
        match self.is_refuted.get(&(start, finish)) {
            Some(true) => return Ok(true),
            _ if finish.is_met_by(start) || self.program.work >= most_work => return Ok(false),
            Some(false) => budget.check()?,
            None => {
                let most_work = most_work.min(self.program.work + work_each);
                match balance(&mut self.program, start, finish, most_work, budget)? {
                    Balance::None(tree) => {
                        return self.record(start, finish, Some(Reason::Counts(tree)));
                    }
                    Balance::Some => _ = self.record(start, finish, None)?,
                    Balance::Unknown => {}
                }
            }
        }
        let Some(depth) = depth.checked_sub(1) else { return Ok(false) };
        let (reason, cases) = self.cases(start, finish);
        for (start, finish) in cases {
            if !self.refute(start, finish, depth, work_each, most_work, budget)? {
                return Ok(false);
            }
        }
        self.record(start, finish, Some(reason))
    }

    /// The cases of the first jump or of the last, whichever are fewer.
    fn cases(&self, start: Position, finish: Finish) -> (Reason, Vec<(Position, Finish)>) {
        let first = Vec::from_iter(
            self.program.board.legal_jumps(start).map(|jump| (start.after(jump), finish)),
        );
        if finish.is_exact() {
            let before = |jump| (start, Finish::exactly(finish.pegs.after(jump)));
            let last = Vec::from_iter(
                self.program
                    .board
                    .legal_jumps(self.program.board.full().without(finish.pegs))
                    .map(before),
            );
            if last.len() < first.len() {
                return (Reason::LastJump, last);
            }
        }
        (Reason::FirstJump, first)
    }

    /// Remembers a case, and says whether it is refuted, which it is if there is a reason.
    fn record(
        &mut self,
        start: Position,
        finish: Finish,
        reason: Option<Reason>,
    ) -> Result<bool, Stop> {
        let is_refuted = reason.is_some();
        // A growing hash table holds up to three times its entries.
        self.bytes += 3 * size_of::<(Position, Finish)>();
        if let (Some(refuted), Some(reason)) = (&mut self.refuted, reason) {
            let branches = if let Reason::Counts(tree) = &reason { tree.len() } else { 0 };
            self.bytes +=
                (2 + branches) * (size_of::<Branch>() + 8 * self.program.board.holes().len());
            refuted.push((start, finish, reason));
        }
        self.memory.resize(self.bytes as u64)?;
        self.is_refuted.insert((start, finish), is_refuted);
        Ok(is_refuted)
    }
}

/// Strikes finishes off the front of the list, until it comes to one that fractions of jumps can
/// reach. That is the pagoda test, without the search for small weights.
pub(crate) fn strike_off_by_fractions(
    board: &Board,
    start: Position,
    finishes: &mut Vec<Finish>,
    budget: &Budget,
) -> Result<(), Stop> {
    let _tableau = reserve_tableaus(board, 2, false, budget)?;
    let mut program = Program::new(board);
    while let Some(&finish) = finishes.first() {
        program.pose(start, finish, None);
        if !program.is_refuted(budget)? {
            break;
        }
        finishes.remove(0);
    }
    Ok(())
}

fn reserve_tableaus(
    board: &Board,
    count: usize,
    has_cuts: bool,
    budget: &Budget,
) -> Result<Reservation, Stop> {
    let (holes, jumps) = (board.holes().len(), board.jumps().len());
    let rows = holes + 2 + usize::from(has_cuts) * cuts::MOST_A_HOLE * holes;
    let bytes = (count * rows * jumps * size_of::<f64>()) as u64;
    match (1..=LARGEST_TABLEAU).contains(&((holes + 2) * jumps)) {
        true => budget.reserve(bytes),
        false => Err(Stop::MemoryLimit { needed: bytes }),
    }
}
