//! Breadth-first search, a whole level at a time, on all threads and ranks.
//!
//! Every jump removes one peg, so the positions with one number of pegs follow from those with one
//! more, and from nothing else. [`Expansion`] is the one place where that step is taken. Counting,
//! the bidirectional search and the exact search for the fewest moves differ only in the [`Label`]
//! that each position carries.
//!
//! A [`Level`] is a list of buckets in a [store]. It is made by [pushing](scatter) children to hash
//! tables, which suits any board, or once it is crowded by [pulling](split) each bucket from its
//! parents, which is several times as quick.
//!
//! On a cluster, every rank makes the same calls, inside a [`LongSearch::step`]. So whatever decides
//! which call comes next must be the same on all of them, or be put to their vote.

mod archive;
mod census;
mod expansion;
mod frontier;
mod label;
mod learning;
mod level;
mod long_search;
mod merge;
mod number;
mod partition;
mod scatter;
mod split;
mod store;
mod ways;

pub(crate) use archive::Archive;
pub use census::{Census, CensusLevel};
pub(crate) use expansion::Expansion;
pub(crate) use frontier::{Frontier, History};
pub(crate) use label::Label;
pub(crate) use learning::{MOST_PAGODAS, learn_pagodas};
pub(crate) use level::{Level, Scope};
pub(crate) use long_search::{LongSearch, holes_from_json, holes_to_json};
pub(crate) use merge::Keep;
pub use number::Count;
pub(crate) use ways::{Chance, ShortCount, Ways};
