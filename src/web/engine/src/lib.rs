//! The pegsol library, as the page calls it.
//!
//! Each exported function takes a whole [`Game`](game::Game) and remembers nothing of it, so a
//! worker can be thrown away at any time. Holes and jumps cross over as their places in
//! `Board::holes` and `Board::jumps`. `tsify` declares every type here to TypeScript.

mod edit;
mod game;
mod goal;
mod job;
mod link;
mod open;
mod questions;
mod sketch;
mod view;

use tsify::{Ts, Tsify};
use wasm_bindgen::JsError;

/// The error is a message for the user.
type Fallible<T> = Result<T, JsError>;

/// What an exported function returns.
type Reply<T> = Fallible<Ts<T>>;

fn reply<T: Tsify + serde::Serialize>(value: T) -> Reply<T> {
    Ok(value.into_ts()?)
}
