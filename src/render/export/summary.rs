//! What a graph shows, in words.

use thousands::Separable;

use super::GraphExport;
use crate::graph::{GraphView, PassEnding};
use crate::phrases::explain;
use crate::questions::GraphResponse;
use crate::render::{Render, Status, Surprise};
use crate::solvers::{Pruning, PruningRule, Verdict};
use crate::text::counted;

impl Render for GraphResponse {
    /// The command prints a [file](GraphExport) in place of this.
    fn text(&self) -> String {
        self.summary() + "\n"
    }

    fn summary(&self) -> String {
        let export = GraphExport::of(self);
        [export.verdict(), export.extent()].join("\n")
    }

    fn notes(&self) -> Vec<String> {
        GraphExport::of(self).notes()
    }

    fn status(&self) -> Status {
        Status::unless(self.reason.is_some())
    }

    fn surprise(&self) -> Option<Surprise> {
        Surprise::of(self.outcome == Verdict::IMPOSSIBLE, self.solution.len() == 1)
    }
}

impl GraphExport<'_> {
    /// The [notes](Render::notes) that suit the [drawing](Self::dot), which may show less.
    pub fn notes_on_drawing(&self) -> Vec<String> {
        self.slide().map_or_else(|| self.notes(), |slide| self.showing(&slide).notes())
    }

    /// Whether it shows a plain search that stopped short of a verdict.
    pub(super) fn has_given_up(&self) -> bool {
        self.states.pruning.is_some()
            && self.states.pass.is_some_and(|pass| pass.ending == PassEnding::Unsettled)
    }

    /// What is left out, and why there is no solution.
    fn notes(&self) -> Vec<String> {
        let states = self.states;
        let has_given_up = self.has_given_up();
        let shortfall = match states.stop {
            Some(stop) => Some(format!("Incomplete: {}. {}", explain(stop), self.extent())),
            None if self.is_slide => Some(format!(
                "{} That is what fits on a slide; --max-nodes 200 shows more.",
                self.extent()
            )),
            None if self.states.is_complete() => None,
            None if self.is_whole_to_depth() && !has_given_up => None,
            None if has_given_up => Some(format!(
                "{} With a --time-limit, the search goes on until then.",
                self.extent()
            )),
            None if states.depth.is_none()
                && states.graph.node_count() == states.solution.len() =>
            {
                Some(format!(
                    "{} A solution is shown whole, and takes all the room. Raise --max-nodes to \
                     show more, or give --depth for the top of the tree.",
                    self.extent()
                ))
            }
            None => Some(format!("{} Raise --max-nodes to show more.", self.extent())),
        };
        shortfall
            .into_iter()
            .chain(self.states.solution.is_empty().then(|| self.verdict()))
            .collect()
    }

    pub(super) fn subject(&self) -> String {
        match (self.view, self.states.pruning) {
            (GraphView::All, _) => "the positions that can be reached".to_owned(),
            (GraphView::Winning, _) => "the positions that win".to_owned(),
            (_, None) => "what the search explored".to_owned(),
            (_, Some(Pruning::NONE)) => "backtracking with no pruning".to_owned(),
            (_, Some(pruning)) => {
                let names = Vec::from_iter(pruning.rules().map(PruningRule::name));
                format!("backtracking with {}", names.join(", "))
            }
        }
    }

    /// A plain search is not one pass of many.
    fn searcher(&self) -> &'static str {
        if self.states.pruning.is_some() { "search" } else { "pass" }
    }

    /// Whether a depth was set, and nothing above it is left out.
    fn is_whole_to_depth(&self) -> bool {
        let pegs = self.puzzle.start().peg_count();
        let mut cut = self.states.graph.node_weights().filter(|node| node.is_cut);
        self.states.stop.is_none()
            && self.states.depth.is_some()
            && cut.all(|node| Some(pegs - node.position.peg_count()) == self.states.depth)
    }

    /// A sentence on the puzzle, and on the pass if one is shown.
    pub(super) fn verdict(&self) -> String {
        let jumps = self.states.solution.len().checked_sub(1);
        let ending = self.states.pass.map(|pass| pass.ending);
        let pass = self.searcher();
        match (jumps, self.states.verdict, ending) {
            (Some(jumps), ..) => {
                format!("Solved in {}.", counted(jumps.separate_with_commas(), "jump"))
            }
            (_, _, Some(PassEnding::Exhaustive)) => {
                format!("Impossible: this {pass} is exhaustive.")
            }
            (_, _, Some(PassEnding::Solved)) => "Solved, further down.".into(),
            (_, verdict, ending) => {
                let known = match verdict {
                    Verdict::SOLVED => "Proved solvable",
                    Verdict::IMPOSSIBLE => "Proved impossible",
                    Verdict::Undecided { .. } => "Undecided",
                };
                match (ending, verdict) {
                    (None, _) => format!("{known}."),
                    (_, Verdict::Undecided { .. }) => {
                        format!("{known}: this {pass} settles nothing.")
                    }
                    _ => format!("{known}, though not by this {pass}."),
                }
            }
        }
    }

    /// A sentence on how much of the view is in the graph.
    pub(super) fn extent(&self) -> String {
        let graph = &self.states.graph;
        let figure = |count: u64, noun| counted(count.separate_with_commas(), noun);
        let nodes = figure(graph.node_count() as u64, "position");
        let top =
            self.states.depth.filter(|_| self.is_whole_to_depth() && !self.states.is_complete());
        let top =
            top.map(|depth| format!("Shown to a depth of {}: {nodes}.", counted(depth, "jump")));
        let Some(pass) = self.states.pass else {
            let cut =
                graph.node_weights().filter(|node| node.is_cut).count().separate_with_commas();
            return match (self.states.is_complete(), graph.node_count()) {
                (true, 0) => "No position is on a solution.".to_owned(),
                (false, 0) => "No position is known to be on a solution.".to_owned(),
                (true, _) => format!("All are shown: {nodes}."),
                (false, _) => top.unwrap_or_else(|| {
                    format!("Part is shown: {nodes}, {cut} of them with jumps left out.")
                }),
            };
        };
        let (entered, pruned) = (figure(pass.entered, "position"), figure(pass.pruned, "jump"));
        let effort = match self.states.pruning {
            // What the table and symmetry skip is not counted, so a figure would mislead.
            Some(_) => format!("The search entered {entered}."),
            None => format!("The pass entered {entered} and pruned {pruned}."),
        };
        if let Some(top) = top {
            return format!("{effort} {top}");
        }
        if self.states.is_complete() {
            return format!("{effort} All are shown.");
        }
        let entered = graph.node_weights().filter(|node| node.visit.is_some()).count() as u64;
        let pruned = figure(graph.node_count() as u64 - entered, "pruned position");
        let share =
            if entered == pass.entered { "all".into() } else { entered.separate_with_commas() };
        format!("{effort} Shown: {share} of those entered, and {pruned}.")
    }
}
