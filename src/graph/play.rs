//! Graphs made by playing jumps, and the view of every position that can be reached.

use std::cmp::Reverse;

use petgraph::graph::NodeIndex;

use super::draft::{Draft, STRIDE};
use super::finish::{Finishing, Link};
use super::positions::{Child, Positions};
use super::spread::spread;
use super::{EdgeKind, NodeKind, StateGraph};
use crate::board::Jump;
use crate::limits::Stop;
use crate::solvers::Verdict;

/// A larger graph is numbered rank by rank, and not in the order of growth.
const MOST_NODES_IN_CACHE: usize = 1 << 14;

pub(super) fn graph<P: Positions>(mut draft: Draft<P>) -> StateGraph {
    let job = draft.job;
    let (verdict, mut line) = job.solve_within(&job.for_solver(|time| time / 2));
    if verdict != Verdict::SOLVED {
        line.truncate(job.cap - 1);
    }
    draft.play(&line);
    let grown = draft.grow(job.cap, AtGoal::PlayOn, |_, _| Ok(true));
    draft.link_and_finish(grown, line.len(), AtGoal::PlayOn, |_, _| true, verdict)
}

/// A goal with free holes can be met with jumps still to play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AtGoal {
    PlayOn,
    Stop,
}

impl AtGoal {
    /// As [`Positions::add_children`], unless play stops here.
    pub fn add_children<P: Positions>(
        self,
        positions: &mut P,
        pegs: &P::Key,
        skipped: usize,
        list: &mut Vec<Child<P::Key>>,
    ) {
        if self == Self::PlayOn || !positions.is_goal(pegs) {
            positions.add_children(pegs, skipped, list);
        }
    }
}

impl<P: Positions> Draft<'_, P> {
    /// Adds a line of play to a graph of the start alone.
    pub fn play(&mut self, line: &[Jump]) {
        let mut node = NodeIndex::new(0);
        for &jump in line {
            let pegs = self.positions.after(&self.graph[node].pegs, jump);
            node = self.add(pegs, Some(node), NodeKind::Open);
        }
    }

    /// Adds wanted positions that follow from those in the graph, until it has `cap` nodes.
    pub fn grow(
        &mut self,
        cap: usize,
        at_goal: AtGoal,
        mut is_wanted: impl FnMut(&mut Self, &P::Key) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let pegs = self.job.puzzle.start().peg_count();
        self.graph.node_weights_mut().for_each(|node| node.is_exhausted = false);
        // A node waits with its position, which saves a look into the graph when its turn comes.
        let ranked = |node| (pegs - self.peg_count(node), (node, self.graph[node].pegs.clone()));
        let nodes = Vec::from_iter(self.graph.node_indices().map(ranked));
        let room = cap.saturating_sub(nodes.len());
        let (mut steps, mut children) = (0.., Vec::new());
        spread(nodes, room, |&(node, ref pegs), first| {
            if steps.next().is_some_and(|step: usize| step.is_multiple_of(STRIDE)) {
                self.job.report(self.graph.node_count())?;
                self.reserve()?;
            }
            at_goal.add_children(&mut self.positions, pegs, first, &mut children);
            for (place, child) in (first..).zip(children.drain(..)) {
                if self.find(&child.class).is_none() && is_wanted(self, &child.pegs)? {
                    let added = self.add(child.pegs.clone(), Some(node), NodeKind::Open);
                    return Ok(Some((place, (added, child.pegs))));
                }
            }
            self.graph[node].is_exhausted = true;
            Ok(None)
        })
    }

    /// Finishes a graph that has `grown` around a line of so many jumps. `may_belong` tells
    /// whether a position that is left out is missed from the view.
    pub fn link_and_finish(
        mut self,
        grown: Result<(), Stop>,
        line: usize,
        at_goal: AtGoal,
        may_belong: impl Fn(&mut P, &P::Key) -> bool,
        verdict: Verdict,
    ) -> StateGraph {
        let (mut shown, solution) = (Vec::from_iter(self.graph.node_indices()), self.solution());
        let whole = grown.and_then(|()| {
            let mut shown = shown.clone();
            if shown.len() > MOST_NODES_IN_CACHE {
                // Each rank's edges then lead into one stretch of memory.
                shown.sort_by_cached_key(|&node| Reverse(self.peg_count(node) as u16));
            }
            let mut finishing = self.finish_nodes(&shown, &solution, verdict);
            for nodes in shown.chunks(STRIDE) {
                self.link(nodes, at_goal, &may_belong, &mut finishing);
                self.reserve_for_edges(finishing.states.graph.edge_count())?;
                self.job.budget.check()?;
            }
            Ok(finishing)
        });
        let finishing = whole.unwrap_or_else(|stop| {
            // Each node was added after its parent, so the first few are connected.
            shown.truncate(self.cap_after_stop().max(line + 1));
            let kept = shown.len();
            shown.extend(solution.iter().filter(|node| node.index() >= kept));
            // What was wanted of the graph when it stopped may not be all that belongs.
            shown.iter().for_each(|&node| self.graph[node].is_exhausted = false);
            let mut finishing = self.finish_nodes(&shown, &solution, verdict);
            self.link(&shown, at_goal, &may_belong, &mut finishing);
            finishing.states.stop = Some(stop);
            finishing
        });
        let mut states = self.finished(finishing);
        if states.solution.is_empty() && states.is_complete() {
            states.verdict = Verdict::IMPOSSIBLE;
        }
        states
    }

    /// Joins each of these nodes to its children in the graph.
    fn link(
        &mut self,
        nodes: &[NodeIndex],
        at_goal: AtGoal,
        may_belong: impl Fn(&mut P, &P::Key) -> bool,
        finishing: &mut Finishing,
    ) {
        let (mut children, mut families, mut links) = (Vec::new(), Vec::new(), Vec::<Link>::new());
        for &node in nodes {
            let first = children.len();
            at_goal.add_children(&mut self.positions, &self.graph[node].pegs, 0, &mut children);
            families.push(first..children.len());
        }
        let found = Vec::from_iter(children.iter().map(|child| self.find(&child.class)));
        for (&from, family) in nodes.iter().zip(families) {
            let (node, first_link) = (finishing.node(from), links.len());
            if family.is_empty() && node.kind == NodeKind::Open {
                node.kind = NodeKind::DeadEnd;
            }
            let mut missing = family.clone().filter(|&nth| found[nth].is_none());
            node.is_cut = !self.graph[from].is_exhausted
                && missing.any(|nth| may_belong(&mut self.positions, &children[nth].pegs));
            for &to in found[family.clone()].iter().flatten() {
                if links[first_link..].iter().all(|link| link.to != to) {
                    links.push(Link { from, to, kind: EdgeKind::Played, children: family.clone() });
                }
            }
        }
        self.finish_edges(&links, &children, finishing);
    }
}
