//! Finding solutions, or proving that there are none.
//!
//! Start with `plain.rs`, the algorithm as a student should read it. `backtrack.rs` is the same
//! recursion tuned, and `schedule.rs` runs it in ever wider passes.
//!
//! | files | job |
//! | --- | --- |
//! | `solve`, `all`, `optimum`, `hint`, `survey` | one question each |
//! | `course`, `score`, `gate`, `table`, `guard`, `observer` | the parts of a pass |
//! | `frontier`, `meet`, `learn` | exhaustive search, level by level |
//! | `beam`, `marathon` | beam search, and its use in long games |

mod all;
mod backtrack;
mod beam;
mod course;
mod frontier;
mod gate;
mod guard;
mod hint;
mod idle;
mod learn;
mod marathon;
mod meet;
pub(crate) mod observer;
mod optimum;
mod plain;
mod schedule;
mod score;
mod solve;
mod survey;
mod table;
#[cfg(test)]
mod tests;

pub use all::for_each_solution;
pub use hint::{Hint, hint};
pub use optimum::{Objective, Optimum, optimise};
pub use plain::PegSolitaireBoard;
pub use solve::{Outcome, Report, Stats, solve};
pub use survey::{Problem, Solvability, Survey, survey, survey_with};
