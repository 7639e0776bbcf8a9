//! What a graph shows, in words.

use thousands::Separable;

use super::GraphExport;
use crate::render::explain;
use crate::text::counted;
use crate::{GraphView, PassEnding, Reading, Solvability};

impl GraphExport<'_> {
    /// What the command adds on standard error: what is left out, and why there is no solution.
    pub fn notes(&self) -> Vec<String> {
        let shortfall = match self.states.stop {
            Some(stop) => Some(format!("Incomplete: {}. {}", explain(stop), self.extent())),
            None if self.states.is_complete() => None,
            None => Some(format!("{} Raise --max-nodes to show more.", self.extent())),
        };
        shortfall
            .into_iter()
            .chain(self.states.solution.is_empty().then(|| self.verdict()))
            .collect()
    }

    /// If the puzzle is impossible or takes no jumps, a note that shows how it was read.
    pub fn about(&self, reading: &Reading) -> Option<String> {
        let is_impossible = matches!(self.states.solvability, Solvability::Impossible);
        reading.second_look().filter(|_| is_impossible || self.states.solution.len() == 1)
    }

    pub(super) fn subject(&self) -> &'static str {
        match self.view {
            GraphView::All => "the positions that can be reached",
            GraphView::Winning => "the positions that win",
            _ => "what the search explored",
        }
    }

    /// A sentence on the puzzle, and on the pass if one is shown.
    pub fn verdict(&self) -> String {
        let jumps = self.states.solution.len().checked_sub(1);
        let ending = self.states.pass.map(|pass| pass.ending);
        match (jumps, self.states.solvability, ending) {
            (Some(jumps), ..) => {
                format!("Solved in {}.", counted(jumps.separate_with_commas(), "jump"))
            }
            (_, _, Some(PassEnding::Exhaustive)) => "Impossible: this pass is exhaustive.".into(),
            (_, solvability, ending) => {
                let known = match solvability {
                    Solvability::Solved => "Proved solvable",
                    Solvability::Impossible => "Proved impossible",
                    Solvability::Undecided(_) => "Undecided",
                };
                match (ending, solvability) {
                    (None, _) => format!("{known}."),
                    (_, Solvability::Undecided(_)) => {
                        format!("{known}: this pass settles nothing.")
                    }
                    _ => format!("{known}, though not by this pass."),
                }
            }
        }
    }

    /// A sentence on how much of the view is in the graph.
    pub fn extent(&self) -> String {
        let graph = &self.states.graph;
        let figure = |count: u64, noun| counted(count.separate_with_commas(), noun);
        let nodes = figure(graph.node_count() as u64, "position");
        let Some(pass) = self.states.pass else {
            let cut =
                graph.node_weights().filter(|node| node.is_cut).count().separate_with_commas();
            return match (self.states.is_complete(), graph.node_count()) {
                (true, 0) => "No position is on a solution.".to_owned(),
                (false, 0) => "No position is known to be on a solution.".to_owned(),
                (true, _) => format!("All are shown: {nodes}."),
                (false, _) => format!("Part is shown: {nodes}, {cut} of them with jumps left out."),
            };
        };
        let (entered, pruned) = (figure(pass.entered, "position"), figure(pass.pruned, "jump"));
        let effort = format!("The pass entered {entered} and pruned {pruned}.");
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
