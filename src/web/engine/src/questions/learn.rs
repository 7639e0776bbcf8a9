//! The search itself: step by step, and as a graph.

use pegsol::render::{GraphExport, counted};
use pegsol::{GraphOptions, GraphView, PassEnding};
use serde::Deserialize;
use thousands::Separable;
use tsify::Tsify;

use super::answer::{Answer, Finding, Step, StepKind, Verdict};
use crate::Fallible;
use crate::game::{Loaded, jump_id};
use crate::job::limits;

/// Nearly a minute's worth at the page's top speed.
const MOST_STEPS: usize = 50_000;
/// The width of the solver's first pass.
const BEAM_WIDTH: usize = 8;

const STEP_KINDS: [(pegsol::Step, StepKind); 5] = [
    (pegsol::Step::Made, StepKind::Made),
    (pegsol::Step::Undone, StepKind::Undone),
    (pegsol::Step::Seen, StepKind::Seen),
    (pegsol::Step::Outweighed, StepKind::Outweighed),
    (pegsol::Step::Gated, StepKind::Gated),
];

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GraphWish {
    pub view: View,
    pub max_nodes: usize,
    pub symmetry: bool,
}

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum View {
    Search,
    All,
    Winning,
}

pub fn trace(loaded: &Loaded, beam: bool) -> Fallible<Answer> {
    let width = beam.then_some(BEAM_WIDTH);
    let trace = pegsol::trace(&loaded.remainder()?, width, MOST_STEPS, &limits());
    let steps = trace.steps.iter().filter_map(|&(jump, step)| {
        let &(_, kind) = STEP_KINDS.iter().find(|&&(known, _)| known == step)?;
        Some(Step { jump: jump_id(loaded.board(), jump), kind })
    });
    let taken =
        STEP_KINDS.iter().filter(|(kind, _)| trace.steps.iter().any(|(_, step)| step == kind));
    let meanings = taken.map(|&(step, kind)| (kind, step.to_string())).collect();

    let length = counted(trace.steps.len().separate_with_commas(), "step");
    let (verdict, words) = match trace.ending {
        PassEnding::Solved => (Verdict::Yes, format!("It meets the goal after {length}.")),
        PassEnding::Exhaustive => {
            (Verdict::No, format!("In {length} it tries all that could win, and nothing does."))
        }
        _ => (Verdict::Undecided, format!("These {length} leave the puzzle undecided.")),
    };
    Ok(Answer::new(
        verdict,
        &words,
        Finding::Trace { steps: steps.collect(), meanings },
        trace.stop,
    ))
}

pub fn graph(loaded: &Loaded, wish: &GraphWish) -> Fallible<Answer> {
    let view = match wish.view {
        View::Search => GraphView::Search,
        View::All => GraphView::All,
        View::Winning => GraphView::Winning,
    };
    let rest = loaded.remainder()?;
    let options = GraphOptions::new().view(view).max_nodes(wish.max_nodes).symmetry(wish.symmetry);
    let states = pegsol::state_graph(&rest, &options, &limits());
    let export = GraphExport::new(&rest, view, &states);
    let mut dot = Vec::new();
    export.dot(&mut dot)?;
    let finding = Finding::Graph { dot: String::from_utf8(dot)? };
    let words = [export.verdict(), export.extent()].join("\n");
    Ok(Answer::new(states.solvability.into(), &words, finding, states.stop))
}
