//! The loop that gives the engines their turns.

use std::cell::OnceCell;

use super::table::{Due, Name, Ratio, Rota, Row, Share};
use super::{Allowance, Engine, Hired, Question, Turn};
use crate::bitmap::Plan;
use crate::board::PlainPuzzle;
use crate::limits::{Budget, Stop, UNLIMITED};
use crate::proof::pagoda::Pagoda;

pub(crate) struct Scheduler<'a> {
    pub puzzle: &'a PlainPuzzle,
    pub budget: &'a Budget,
    /// The lead's first work, which earns the others nothing.
    pub head_start: u64,
    /// The budget's work before the question began.
    earlier: u64,
    plan: OnceCell<Option<Plan>>,
}

/// Makes an engine when its first turn comes, which on an easy puzzle is never.
type Hire<'a, 'b, Q> = &'b dyn Fn(Name) -> Hired<'a, Q>;

struct Seat<'a, Q> {
    name: Name,
    engine: Option<Box<dyn Engine<Q> + 'a>>,
    spent: u64,
}

/// The work so far that earns the engines their shares.
#[derive(Clone, Copy)]
struct Clocks {
    lead: u64,
    all: u64,
}

impl<'a> Scheduler<'a> {
    pub fn new(puzzle: &'a PlainPuzzle, budget: &'a Budget) -> Self {
        Self { puzzle, budget, head_start: 0, earlier: budget.work(), plan: OnceCell::new() }
    }

    /// The same, for a question that has chosen its own bitmap, or to have none.
    pub fn with_plan(self, plan: Option<Plan>) -> Self {
        Self { plan: plan.into(), ..self }
    }

    /// The plan for a bitmap of the positions that can win. It is made when it is first asked for.
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.get_or_init(|| Plan::backwards(self.puzzle)).as_ref()
    }

    /// Runs until the question is settled. An engine that runs out of memory is dropped, and the
    /// others go on with what it gives back.
    pub fn run<Q: Question>(
        &self,
        rota: &Rota,
        question: &mut Q,
        hire: Hire<Q>,
    ) -> Result<(), Stop> {
        let seat = |name| Seat { name, engine: None, spent: 0 };
        let (mut lead, mut seats) = (Some(seat(rota.lead)), Vec::new());
        seats.extend(rota.rows.chunk_by(|a, b| a.0 == b.0).map(|rows| (seat(rows[0].0), rows)));
        // `unpaid` is the work that earns no share of all the searching.
        let (mut led, mut unpaid, mut shortage) = (0, self.earlier, None);
        'turns: while !question.is_settled() {
            let clocks = Clocks { lead: led, all: self.budget.work() - unpaid };
            let mut until_due = UNLIMITED;
            for (nth, (seat, rows)) in seats.iter_mut().enumerate() {
                let is_due = |&&Row(_, due, share, last_try): &&Row| match lead {
                    Some(_) => self.is_due(due, share, clocks),
                    None => last_try > 0,
                };
                let Some(&Row(_, _, share, last_try)) = rows.iter().rfind(is_due) else { continue };
                let (ratio, clock) = self.terms(share, clocks);
                let earned = ((ratio * clock as f64).ceil() as u64)
                    .saturating_add(if lead.is_none() { last_try } else { 0 });
                let before = self.budget.work();
                let turn = self.give_turn(seat, question, earned, hire);
                if let Share::OfAll(_) = share {
                    unpaid += self.budget.work() - before;
                }
                match turn {
                    Ok(Turn::Worked(_)) => continue 'turns,
                    Ok(Turn::Waits) => continue,
                    Ok(Turn::Needs(work)) => {
                        until_due = until_due.min(((work - earned) as f64 / ratio).ceil() as u64);
                        continue;
                    }
                    Ok(Turn::Finished) => {}
                    Err(stop @ Stop::MemoryLimit { .. }) if lead.is_none() => {
                        shortage.get_or_insert(stop);
                    }
                    Err(Stop::MemoryLimit { .. }) => {}
                    Err(stop) => return Err(stop),
                }
                seats.remove(nth);
                continue 'turns;
            }
            let Some(seat) = &mut lead else { return Err(shortage.unwrap_or(Stop::TimeLimit)) };
            match self.give_turn(seat, question, led.saturating_add(until_due), hire) {
                Ok(Turn::Worked(total)) => led = total,
                Ok(_) => lead = None,
                Err(stop @ Stop::MemoryLimit { .. }) => (lead, shortage) = (None, Some(stop)),
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    fn give_turn<'b, Q>(
        &self,
        seat: &mut Seat<'b, Q>,
        question: &mut Q,
        earned: u64,
        hire: Hire<'b, '_, Q>,
    ) -> Result<Turn, Stop> {
        let engine = match &mut seat.engine {
            Some(engine) => engine,
            vacant => vacant.insert(hire(seat.name)?),
        };
        if !engine.applies(question) {
            return Ok(Turn::Finished);
        }
        let before = self.budget.work();
        let turn = engine.work(question, Allowance { earned, spent: seat.spent })?;
        if let Turn::Worked(total) = turn {
            // The budget has seen the positions that it visited, but not its other work.
            let seen = self.budget.work() - before;
            self.budget.charge(total.saturating_sub(seat.spent + seen));
            seat.spent = total;
        }
        Ok(turn)
    }

    fn is_due(&self, due: Due, share: Share, Clocks { lead, all }: Clocks) -> bool {
        let program = Pagoda::cost(self.puzzle.board());
        let has_come = match due {
            Due::Work(work) => lead >= work,
            Due::Programs(count) => lead >= count * program,
            Due::Sooner(count, work) => lead >= work.min(count * program),
            Due::Later(count, work) => lead >= work.max(count * program),
            Due::WorkOrSize(work) => lead.max(program) >= work,
            Due::Midgame(count) => lead >= count * program && self.puzzle.is_midgame(),
            Due::OnDisk(work) => lead >= work && self.budget.work_dir().is_some(),
            Due::OfAllSooner(count, work) => all >= work.min(count * program),
        };
        has_come && (lead >= self.head_start || matches!(share, Share::Once))
    }

    /// A share as a ratio, and the work that it is of.
    fn terms(&self, share: Share, clocks: Clocks) -> (f64, u64) {
        let ratio = |[brief, long, none]: Ratio| match brief == long && long == none {
            // A plan takes a millisecond, so none is made for nothing.
            true => none,
            false => self.plan().map_or(none, |plan| if plan.is_brief() { brief } else { long }),
        };
        match share {
            Share::Once => (0.0, 0),
            Share::OfLead(each) => (ratio(each), clocks.lead.saturating_sub(self.head_start)),
            Share::OfAll(each) => (ratio(each), clocks.all),
        }
    }
}
