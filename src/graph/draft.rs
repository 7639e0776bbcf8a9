//! A graph under construction: positions as keys, one node for each class.

use std::num::NonZeroU64;

use hashbrown::HashMap;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};

use super::positions::Positions;
use super::{EdgeKind, GraphEdge, GraphNode, GraphOptions, Job, MirrorJump, NodeKind};
use crate::limits::{Reservation, Stop};

/// Petgraph numbers nodes and edges in 32 bits.
pub(super) const MOST_NODES: usize = u32::MAX as usize / 2;
const MOST_EDGES: usize = u32::MAX as usize / 4 * 3;

/// Nodes between looks at the budget.
pub(super) const STRIDE: usize = 256;

#[derive(Clone)]
pub(super) struct DraftNode<Key> {
    /// The position as it was played.
    pub pegs: Key,
    pub class: Key,
    /// The node that it was reached from. The start has none.
    pub parent: Option<NodeIndex>,
    pub kind: NodeKind,
    pub visit: Option<NonZeroU64>,
    pub is_cut: bool,
    /// Whether the last [growth](Draft::grow) tried all its children. Any that is missing was then
    /// not wanted, so the node is not cut.
    pub is_exhausted: bool,
}

pub(super) struct Draft<'a, P: Positions> {
    pub job: &'a Job<'a>,
    /// Only a search records edges. The other views find theirs as they are finished.
    pub graph: DiGraph<DraftNode<P::Key>, EdgeKind>,
    pub positions: P,
    by_class: HashMap<P::Key, NodeIndex>,
    memory: Reservation,
}

impl<'a, P: Positions> Draft<'a, P> {
    /// A graph of the start alone, which is node 0.
    pub fn new(job: &'a Job<'a>, positions: P) -> Self {
        let (start, memory) = (positions.start(), job.budget.no_memory());
        let mut draft =
            Self { job, graph: DiGraph::new(), positions, by_class: HashMap::default(), memory };
        draft.add(start, None, NodeKind::Open);
        draft
    }

    pub fn peg_count(&self, node: NodeIndex) -> usize {
        P::peg_count(&self.graph[node].pegs)
    }

    pub fn is_too_deep(&self, pegs: &P::Key) -> bool {
        let taken = || self.job.puzzle.start().peg_count() - P::peg_count(pegs);
        self.job.depth.is_some_and(|depth| taken() > depth)
    }

    pub fn find(&self, class: &P::Key) -> Option<NodeIndex> {
        self.by_class.get(class).copied()
    }

    /// Adds a position. If its class has a node already, this one is found from now on.
    pub fn add(&mut self, pegs: P::Key, parent: Option<NodeIndex>, kind: NodeKind) -> NodeIndex {
        let class = self.positions.class_of(&pegs);
        let drafted = DraftNode {
            pegs,
            class: class.clone(),
            parent,
            kind,
            visit: None,
            is_cut: false,
            is_exhausted: false,
        };
        let node = self.graph.add_node(drafted);
        self.by_class.insert(class, node);
        node
    }

    /// Joins two nodes, once however often it is asked to.
    pub fn join(&mut self, from: NodeIndex, to: NodeIndex, kind: EdgeKind) {
        match self.graph.find_edge(from, to) {
            Some(edge) => self.graph[edge] = kind.min(self.graph[edge]),
            None => _ = self.graph.add_edge(from, to, kind),
        }
    }

    /// Whether a node meets the goal. One that the search turned away does not count.
    pub fn is_goal(&mut self, node: NodeIndex) -> bool {
        self.graph[node].kind != NodeKind::Gated && self.positions.is_goal(&self.graph[node].pegs)
    }

    /// Sets memory aside for the draft, and for the finished graph that will stand beside it.
    pub fn reserve(&mut self) -> Result<(), Stop> {
        self.reserve_for_edges(self.graph.edge_count())
    }

    pub fn reserve_for_edges(&mut self, edges: usize) -> Result<(), Stop> {
        const LINKS: usize = 4 * size_of::<EdgeIndex>();
        let (key, state) = self.positions.bytes();
        let node_bytes =
            size_of::<DraftNode<()>>() + 4 * key + size_of::<GraphNode>() + state + 3 * LINKS;
        // An estimate: only the edges of symmetric positions stand for more than one jump.
        let mirror_bytes = if self.job.lists_mirrors { 2 * size_of::<MirrorJump>() } else { 0 };
        let edge_bytes = size_of::<GraphEdge>() + 3 * LINKS + mirror_bytes;
        let nodes = self.graph.node_count();
        let needed = (nodes * node_bytes + edges * edge_bytes) as u64;
        if edges > MOST_EDGES {
            return Err(Stop::MemoryLimit { needed });
        }
        self.memory.resize(needed)
    }

    /// The nodes from the start to this one, by the links from child to parent.
    pub fn line_to(&self, node: NodeIndex) -> Vec<NodeIndex> {
        let up = std::iter::successors(Some(node), |&node| self.graph[node].parent);
        let mut line = Vec::from_iter(up);
        line.reverse();
        line
    }

    /// The line to the goal node with the most pegs, which can pass no other on its way.
    pub fn solution(&mut self) -> Vec<NodeIndex> {
        let goals = Vec::from_iter(self.graph.node_indices().filter(|&node| self.is_goal(node)));
        let first = goals.into_iter().rev().max_by_key(|&node| self.peg_count(node));
        first.map_or_else(Vec::new, |goal| self.line_to(goal))
    }

    /// The most nodes that a graph keeps once a limit has come, so that it is finished at once.
    pub fn cap_after_stop(&self) -> usize {
        self.job.cap.min(GraphOptions::default().max_nodes)
    }
}
