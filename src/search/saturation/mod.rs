//! Every reachable position at once, as a [decision diagram](diagram), by saturation (Ciardo,
//! Lüttgen and Siminiceanu).
//!
//! A search meets each combination of what can happen in distant places as a new position. A
//! diagram holds what can happen in each place once. So it suits strips, trees and scattered pegs,
//! and loses to a search on a crowded, compact board.
//!
//! A node is *saturated* if its set is closed under the jumps whose holes all lie in its layer or
//! below. Nodes are saturated from the bottom up, each as it is made, and a union of saturated
//! nodes is saturated. The top node is then closed under every jump.

mod diagram;
mod order;
mod reachable;
mod rules;

use std::cmp::Reverse;

pub(crate) use reachable::Reachable;

use crate::board::{Board, Hole, Position};
use crate::limits::{Budget, Stop};
use diagram::{Diagram, END, NONE, Node, Pause};
use rules::{Case, DONE, Rule, Rules};

/// The steps that each order gets in the first heat of the race: about a millisecond.
const FIRST_HEAT: u64 = 1 << 12;
/// The race cannot tell the best of these apart before the end.
const FINALISTS: usize = 3;
/// Past this, a table takes long enough to grow to delay Ctrl-C. It also keeps nodes below 2^31.
const MOST_BYTES: u64 = 1 << 28;

/// The order of the holes can change the work tenfold, so several race, by successive halving:
/// after each heat the half that have found the fewest positions drop out, down to the finalists.
pub(crate) struct Saturation<'a> {
    board: &'a Board,
    budget: &'a Budget,
    runners: Vec<Runner>,
    /// The steps that each runner may have taken by the end of this heat.
    heat: u64,
    /// The steps of them all. One takes about as long as a position of a search.
    work: u64,
    /// What they had come to when the last diagram was finished.
    work_when_finished: u64,
}

impl<'a> Saturation<'a> {
    /// It costs nothing until it is first asked, which on an easy puzzle is never.
    pub fn new(board: &'a Board, budget: &'a Budget) -> Self {
        Self {
            board,
            budget,
            runners: Vec::new(),
            heat: FIRST_HEAT,
            work: 0,
            work_when_finished: 0,
        }
    }

    /// It leaves most of the memory to the other engines.
    fn line_up(&mut self) {
        let most_bytes = MOST_BYTES.min(self.budget.memory_left() / 12);
        let runner = |order| Runner {
            order,
            rules: None,
            climb: Climb { diagram: Diagram::new(most_bytes, self.budget), top: NONE },
        };
        self.runners = order::candidates(self.board).into_iter().map(runner).collect();
    }

    /// The positions that can be reached from a start; `None` if it first uses up its share of the
    /// work, beside a heuristic that has `searched` so many positions. Another call goes on from
    /// there, and another start reuses what it can.
    pub fn reachable(&mut self, start: Position, searched: u64) -> Result<Option<Reachable>, Stop> {
        if self.work == 0 && self.runners.is_empty() {
            self.line_up();
        }
        // Most diagrams that are ever finished are finished within seconds, and after
        // one the next is likely.
        let share = searched.saturating_mul(2).min((1 << 23) + searched / 8);
        let (board, most_work) = (self.board, share + 2 * self.work_when_finished);
        while self.work < most_work {
            let is_alone = self.runners.len() == 1;
            let heat = if is_alone { u64::MAX } else { self.heat };
            let Some(nth) = self.runners.iter().position(|each| each.climb.diagram.steps < heat)
            else {
                if self.runners.is_empty() {
                    return Err(Stop::MemoryLimit { needed: MOST_BYTES });
                }
                self.next_heat();
                continue;
            };
            let Runner { order, rules, climb } = &mut self.runners[nth];
            let before = climb.diagram.steps;
            climb.diagram.most_steps = heat.min(before.saturating_add(most_work - self.work));
            let top =
                climb.run(rules.get_or_insert_with(|| Rules::new(board, order)), order, start);
            self.work += climb.diagram.steps - before;
            match top {
                Ok(top) => {
                    let reachable = Reachable::new(start, order, &climb.diagram, top);
                    self.runners = vec![self.runners.swap_remove(nth)];
                    self.work_when_finished = self.work;
                    return Ok(Some(reachable));
                }
                Err(Pause::OutOfSteps) => {}
                Err(Pause::Stopped(Stop::MemoryLimit { .. })) => drop(self.runners.remove(nth)),
                Err(Pause::Stopped(stop)) => return Err(stop),
            }
        }
        Ok(None)
    }

    fn next_heat(&mut self) {
        if self.runners.len() <= FINALISTS {
            self.heat += self.heat / 4;
            return;
        }
        self.runners
            .sort_by_cached_key(|Runner { climb, .. }| Reverse(climb.diagram.count(climb.top)));
        self.runners.truncate(FINALISTS.max(self.runners.len().div_ceil(2)));
        self.heat *= 4;
    }
}

/// One order of the holes.
struct Runner {
    order: Vec<Hole>,
    rules: Option<Rules>,
    climb: Climb,
}

/// A diagram as it is saturated, from the last layer up.
struct Climb {
    diagram: Diagram,
    /// The highest node that has been saturated on the way to the start.
    top: Node,
}

impl Climb {
    /// Adds the start's holes one by one, from the last layer up.
    fn run(&mut self, rules: &Rules, order: &[Hole], start: Position) -> Result<Node, Pause> {
        let mut node = END;
        for (layer, &hole) in order.iter().enumerate().rev() {
            let children = if start.has_peg(hole) { [NONE, node] } else { [node, NONE] };
            node = self.saturate(rules, layer, children)?;
            self.top = node;
        }
        Ok(node)
    }

    /// Plays the jumps that begin in this layer until they add nothing. The children are saturated.
    fn saturate(
        &mut self,
        rules: &Rules,
        layer: usize,
        mut children: [Node; 2],
    ) -> Result<Node, Pause> {
        let mut played = [NONE; 2];
        while played != children {
            for side in 0..2 {
                if std::mem::replace(&mut played[side], children[side]) == children[side] {
                    continue;
                }
                let cases = rules.cases(rules.beginning[layer]).iter();
                for case in cases.filter(|case| usize::from(case.before) == side) {
                    let more = self.play(rules, layer + 1, children[side], case.then)?;
                    children[1 - side] = self.diagram.union(children[1 - side], more)?;
                }
            }
        }
        self.diagram.node(children)
    }

    /// What the rest of some jumps makes of a saturated node, saturated.
    fn play(&mut self, rules: &Rules, layer: usize, node: Node, rule: Rule) -> Result<Node, Pause> {
        if node == NONE || rule == DONE {
            return Ok(node);
        }
        // Counted down from the top, a rule is never taken for the second node of a union.
        let key = [node.0, u32::MAX - rule.0];
        if let Some(known) = self.diagram.recall(key)? {
            return Ok(known);
        }
        let (old, mut new) = (self.diagram.children(node), [NONE; 2]);
        for &Case { before, after, then } in rules.cases(rule) {
            let more = self.play(rules, layer + 1, old[usize::from(before)], then)?;
            new[usize::from(after)] = self.diagram.union(new[usize::from(after)], more)?;
        }
        let result = self.saturate(rules, layer, new)?;
        Ok(self.diagram.remember(key, result))
    }
}
