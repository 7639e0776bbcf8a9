//! A graph as one JSON object, written a node at a time.

use std::io::{self, Write};
use std::num::NonZeroU64;

use pegsol::petgraph::visit::EdgeRef;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Export, edge_name, ending_name, node_name, outcome_name, view_name};
use crate::render;

#[derive(Serialize)]
struct Document<N, E> {
    #[serde(flatten)]
    head: serde_json::Value,
    nodes: N,
    edges: E,
}

#[derive(Serialize)]
struct Node<'a> {
    id: usize,
    kind: &'static str,
    pegs: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visit: Option<NonZeroU64>,
    cut: bool,
}

#[derive(Serialize)]
struct Edge<'a> {
    source: usize,
    target: usize,
    kind: &'static str,
    jump: Jump<'a>,
    mirrored: bool,
}

#[derive(Serialize)]
struct Jump<'a> {
    from: &'a str,
    over: &'a str,
    to: &'a str,
}

/// An array whose items are made as they are written.
struct Stream<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Stream<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl Export<'_> {
    pub fn json(&self, out: impl Write) -> io::Result<()> {
        let (board, graph) = (self.puzzle.board(), &self.states.graph);
        let nodes = graph.node_indices().map(|id| Node {
            id: id.index(),
            kind: node_name(graph[id].kind),
            pegs: graph[id].position.pegs().map(|hole| board.name(hole)).collect(),
            visit: graph[id].visit,
            cut: graph[id].is_cut,
        });
        let edges = graph.edge_references().map(|edge| {
            let [from, over, to] = edge.weight().jump.holes().map(|hole| board.name(hole));
            Edge {
                source: edge.source().index(),
                target: edge.target().index(),
                kind: edge_name(edge.weight().kind),
                jump: Jump { from, over, to },
                mirrored: edge.weight().is_mirrored,
            }
        });
        let document = Document { head: self.head(), nodes: Stream(nodes), edges: Stream(edges) };
        render::json::write(out, &document)
    }

    fn head(&self) -> serde_json::Value {
        let (board, states) = (self.puzzle.board(), self.states);
        let mut head = json!({
            "name": self.puzzle.name(),
            "view": view_name(self.view),
            "outcome": outcome_name(states.solvability),
            "complete": states.is_complete(),
            "symmetries": states.symmetries,
            "holes": render::json::holes(board, board.full()),
            "solution": Vec::from_iter(states.solution.iter().map(|node| node.index())),
        });
        if let Some(stop) = states.stop {
            head["reason"] = stop.to_string().into();
        }
        if let Some(pass) = states.pass {
            head["pass"] = json!({
                "ending": ending_name(pass.ending),
                "entered": pass.entered.to_string(),
                "pruned": pass.pruned.to_string(),
            });
        }
        head
    }
}
