//! The graph of positions: what the search explored, all that can be reached, or all that wins.
//!
//! A view is gathered in a [`draft`], either by the [`recorder`] from the real search or by
//! [`play`]ing jumps. Under a cap, [`spread`] decides which positions get a place; down to
//! a depth, [`top`] does. Then [`finish`] makes the edges. All of that is written once, for the
//! [`positions`] of any game.

mod draft;
mod finish;
mod kinded;
mod packed;
mod play;
mod positions;
mod recorder;
mod search;
mod spread;
mod state_graph;
mod top;
mod winning;

use std::time::Duration;

/// The version of petgraph that [`StateGraph`] is built with.
pub use petgraph;
pub use state_graph::{
    EdgeKind, GraphEdge, GraphNode, MirrorJump, NodeKind, SearchPass, StateGraph,
};

pub use crate::search::pass::PassEnding;

use crate::board::bits::with_width;
use crate::board::symmetry::Group;
use crate::board::{Jump, Puzzle};
use crate::kinds::Game;
use crate::limits::{Budget, Limits, Phase, Stage, Stop};
use crate::search::pruning::{Pruning, PruningRule};
use crate::solvers::Outcome;
use crate::solvers::Verdict;
use crate::solvers::solve::{Evidence, decide};
use draft::Draft;
use kinded::Kinded;
use packed::Packed;
use positions::Positions;

/// Which positions a [`StateGraph`] holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "render", derive(clap::ValueEnum, schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GraphView {
    /// What the solver explored, in its final pass.
    #[default]
    Search,
    /// Every position that can be reached from the start.
    All,
    /// The positions that are on some solution.
    Winning,
}

/// What [`state_graph`] is to build. By default: the search, with one node for each class of
/// symmetric positions, and few enough nodes to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GraphOptions {
    /// Which positions to show. The search is on one thread, and plays forwards.
    pub view: GraphView,
    /// The most nodes to keep, except that a solution is always kept whole.
    pub max_nodes: usize,
    /// Whether one node stands for all the images of a position under the symmetries that keep
    /// both start and goal.
    pub symmetry: bool,
    /// In the search view, shows [`backtrack`](crate::solvers::backtrack) with these rules, in place
    /// of the tuned search. Mirror images then share a node only if symmetry is one of the rules, and
    /// without the table a position has a node for each time that it is entered.
    pub pruning: Option<Pruning>,
    /// Keeps only the positions within this many jumps of the start, and under a cap the nearest.
    pub depth: Option<usize>,
    /// Whether to list [the jumps to mirror images](StateGraph::mirrors) that the edges stand for.
    pub mirrors: bool,
}

impl Default for GraphOptions {
    fn default() -> Self {
        // Graphviz lays out this many nodes in a moment.
        let (view, max_nodes) = (GraphView::default(), 200);
        Self { view, max_nodes, symmetry: true, pruning: None, depth: None, mirrors: false }
    }
}

/// Builds the graph of a puzzle's positions. At a limit, the result holds a small part of it, and
/// [`StateGraph::stop`] says why there is no more.
///
/// ```
/// use pegsol::graph::petgraph::algo::dijkstra;
/// use pegsol::graph::{GraphOptions, GraphView};
/// use pegsol::{Limits, Puzzle};
///
/// let puzzle = Puzzle::built_in("triangle-15")?;
/// let options = GraphOptions { view: GraphView::Winning, max_nodes: usize::MAX, ..Default::default() };
/// let winning = pegsol::graph::state_graph(&puzzle, &options, &Limits::new());
/// assert_eq!((winning.graph.node_count(), winning.graph.edge_count()), (390, 1000));
///
/// let (start, goal) = (winning.solution[0], winning.solution[13]);
/// assert_eq!(dijkstra(&winning.graph, start, Some(goal), |_| 1)[&goal], 13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn state_graph(puzzle: &Puzzle, options: &GraphOptions, limits: &Limits) -> StateGraph {
    let job = &Job::new(puzzle, options, limits);
    match &puzzle.plain() {
        Some(plain) => with_width!(plain.board(), N in [1] => {
            build(job, options.view, Packed::<N>::new(job, plain))
        }),
        None => {
            let game = Game::new(puzzle, job.group.clone());
            build(job, options.view, Kinded::new(job, &game))
        }
    }
}

fn build<P: Positions>(job: &Job, view: GraphView, positions: P) -> StateGraph {
    let draft = Draft::new(job, positions);
    match view {
        GraphView::Search => search::graph(draft, job.cap.max(search::CANDIDATES)),
        GraphView::All if job.depth.is_some() => top::all(draft),
        GraphView::Winning if job.depth.is_some() => top::winning(draft),
        GraphView::All => play::graph(draft),
        GraphView::Winning => winning::graph(draft),
    }
}

/// What every view is built from.
struct Job<'a> {
    puzzle: &'a Puzzle,
    group: Group,
    cap: usize,
    /// The rules, if the view is of a plain search.
    pruning: Option<Pruning>,
    depth: Option<usize>,
    lists_mirrors: bool,
    budget: Budget,
    phase: Phase,
}

/// The work that the solver gets if no time limit says otherwise: about two seconds' worth. A puzzle
/// that takes hours to settle still has a graph worth showing.
const WORK_FOR_SOLVER: u64 = 1 << 23;

impl<'a> Job<'a> {
    fn new(puzzle: &'a Puzzle, options: &GraphOptions, limits: &Limits) -> Self {
        let pruning = options.pruning.filter(|_| options.view == GraphView::Search).map(|rules| {
            if options.symmetry { rules } else { rules.without(PruningRule::Symmetry) }
        });
        let budget = Budget::start(limits);
        Self {
            puzzle,
            phase: budget.begin(Stage::Graphing),
            budget,
            group: Group::of_puzzle_if(
                pruning.map_or(options.symmetry, |rules| rules.has(PruningRule::Symmetry)),
                puzzle,
            ),
            cap: options.max_nodes.clamp(1, draft::MOST_NODES),
            pruning,
            depth: options.depth,
            lists_mirrors: options.mirrors,
        }
    }

    /// Whether the view is of a plain search that goes without this rule.
    fn lacks(&self, rule: PruningRule) -> bool {
        self.pruning.is_some_and(|rules| !rules.has(rule))
    }

    /// Whether no two jumps share an edge, even if they lead to the very same position.
    fn merges_nothing(&self) -> bool {
        self.lacks(PruningRule::Table) && self.lacks(PruningRule::Symmetry)
    }

    /// What the solver may take: this much of the time limit, or a little work if there is none.
    fn for_solver(&self, part_of: impl FnOnce(Duration) -> Duration) -> Budget {
        let budget = self.budget.on_threads(1);
        match budget.time_limit() {
            Some(time) => budget.for_at_most(part_of(time)),
            None => budget.for_work(WORK_FOR_SOLVER),
        }
    }

    /// The solver's verdict within a budget, and its solution or else its longest line.
    fn solve_within(&self, budget: &Budget) -> (Verdict, Vec<Jump>) {
        let outcome = decide(self.puzzle, Evidence::Whichever, budget);
        let verdict = outcome.verdict();
        let (Outcome::Solved(line) | Outcome::Undecided { best: line, .. }) = outcome else {
            return (verdict, Vec::new());
        };
        (verdict, line)
    }

    /// Shows how near the cap a graph is, and fails once the job must stop.
    fn report(&self, nodes: usize) -> Result<(), Stop> {
        if self.cap < draft::MOST_NODES {
            self.phase.set_steps(nodes as u64, self.cap as u64);
        }
        self.budget.check()
    }
}
