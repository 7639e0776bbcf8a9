//! A graph of positions as a file: DOT, GraphML or JSON.

mod dot;
mod graphml;
mod json;
mod legend;
mod miniature;
mod style;
mod summary;

use foldhash::HashMap;
use pegsol::{EdgeKind, GraphView, Jump, NodeKind, PassEnding, Puzzle, Solvability, StateGraph};

pub use dot::Labels;

/// A graph, and what it is the graph of.
pub struct Export<'a> {
    pub puzzle: &'a Puzzle,
    pub view: GraphView,
    pub states: &'a StateGraph,
}

impl Export<'_> {
    /// Each jump's name, made fit for a format once, however many edges bear it.
    fn jump_names(&self, fit: fn(&str) -> String) -> HashMap<Jump, String> {
        let board = self.puzzle.board();
        board.jumps().iter().map(|jump| (*jump, fit(&board.notation(jump.into())))).collect()
    }
}

fn view_name(view: GraphView) -> &'static str {
    match view {
        GraphView::All => "all",
        GraphView::Winning => "winning",
        _ => "search",
    }
}

fn outcome_name(solvability: Solvability) -> &'static str {
    match solvability {
        Solvability::Solved => "solved",
        Solvability::Impossible => "impossible",
        Solvability::Undecided(_) => "undecided",
    }
}

fn node_name(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Goal => "goal",
        NodeKind::Start => "start",
        NodeKind::Solution => "solution",
        NodeKind::Outweighed => "outweighed",
        NodeKind::Gated => "gated",
        NodeKind::DeadEnd => "dead-end",
        _ => "open",
    }
}

fn edge_name(kind: EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Solution => "solution",
        EdgeKind::Seen => "seen",
        EdgeKind::Pruned => "pruned",
        _ => "played",
    }
}

fn ending_name(ending: PassEnding) -> &'static str {
    match ending {
        PassEnding::Solved => "solved",
        PassEnding::Exhaustive => "exhaustive",
        _ => "unsettled",
    }
}

/// The user's text without the characters that XML cannot hold, even escaped. Graphviz needs
/// that too, for its labels and for the SVG that it writes.
fn fit_for_xml(text: &str) -> String {
    crate::text::printable(&text.replace("\r\n", "\n").replace('\t', " "))
}
