//! Long work: its limits, its progress, and what to say when it is cut short.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

use js_sys::Function;
use pegsol::{Limits, Monitor, Progress, Stop};
use serde::Serialize;
use thousands::Separable;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// Often enough for a stop to feel prompt, and seldom enough to cost nothing.
const REPORT_EVERY: Duration = Duration::from_millis(100);

thread_local! {
    static WATCHER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// What a running job knows. Nothing in it is an estimate.
#[derive(Serialize, Tsify)]
pub struct Status {
    stage: String,
    facts: Vec<String>,
    /// How much of the stage is done, from 0 to 1, where the total is known.
    share: Option<f64>,
}

impl From<Progress> for Status {
    fn from(progress: Progress) -> Self {
        let facts = [
            ("positions", Some(progress.positions).filter(|&positions| positions > 0)),
            ("fewest pegs", progress.fewest_pegs.map(|pegs| pegs as u64)),
            ("best", progress.best.map(|best| best as u64)),
            ("bound", progress.bound.map(|bound| bound as u64)),
        ];
        let fact = |(what, value): (&str, Option<u64>)| {
            Some(format!("{what}: {}", value?.separate_with_commas()))
        };
        let steps = progress.steps.filter(|&(_, total)| total > 0);
        Self {
            stage: progress.stage.to_string(),
            facts: facts.into_iter().filter_map(fact).collect(),
            share: steps.map(|(done, total)| done as f64 / total as f64),
        }
    }
}

/// Every job shows its status to `watcher`, and stops when that returns false.
#[wasm_bindgen]
pub fn watch(
    #[wasm_bindgen(unchecked_param_type = "(status: Status) => boolean")] watcher: Function,
) {
    WATCHER.set(Some(watcher));
}

pub fn limits() -> Limits {
    let monitor = Monitor::calling(REPORT_EVERY, |progress| {
        let reply = WATCHER.with_borrow(|watcher| {
            let status = JsValue::from(Status::from(progress).into_ts().ok()?);
            watcher.as_ref()?.call1(&JsValue::NULL, &status).ok()?.as_bool()
        });
        if reply == Some(false) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    Limits::new().threads(1).monitor(&monitor)
}

/// Why an answer is not whole.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Shortfall {
    Stopped,
    Time,
    Memory,
}

impl From<Stop> for Shortfall {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TimeLimit => Self::Time,
            Stop::MemoryLimit { .. } => Self::Memory,
            _ => Self::Stopped,
        }
    }
}
