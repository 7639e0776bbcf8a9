//! Certificates that a puzzle is impossible, and the code that finds and checks them.

pub(crate) mod certificate;
mod check;
pub(crate) mod class;
pub(crate) mod jump_counts;
pub(crate) mod pagoda;
pub(crate) mod pagoda_set;
pub(crate) mod reach;
pub(crate) mod refutation;
pub(crate) mod separator;
mod simplex;
pub(crate) mod smallest;
mod stored;
pub(crate) mod stranded;

use crate::board::Position;

pub use certificate::CertificateFault;
pub use check::{ProofFault, check_proofs};
pub use class::class_finishes;
pub use stored::{ProofCheck, check_certificate, verify_proof};

/// Why a goal, or some of its finishes, cannot be reached.
///
/// ```
/// use pegsol::proof::Proof;
/// use pegsol::{Limits, Outcome, Puzzle};
///
/// let puzzle = Puzzle::from_toml("start = 'XXXXO'")?;
/// let Outcome::Impossible(proofs) = pegsol::solve(&puzzle, &Limits::new()).outcome else { panic!() };
/// assert!(matches!(proofs[0], Proof::Class { .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// Every jump touches an even number of these holes, so the number of pegs in them stays odd
    /// or stays even.
    Class {
        /// The marked holes.
        holes: Position,
    },
    /// Weights with `from + over >= to` for every jump, so the total under the pegs never rises.
    Pagoda {
        /// The weight of each hole, by [`Hole::index`](crate::board::Hole::index).
        weights: Vec<i64>,
    },
    /// An exhaustive search, or an analysis of cases, found no solution. Unlike the others, this
    /// cannot be checked by hand; [`certify`](crate::solvers::certify) writes it out for a program to check.
    Search {
        /// How it went through them.
        method: Method,
        /// How many cases it took. The method says what a case is.
        cases: u64,
    },
}

/// How a [search](Proof::Search) ruled out every case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "render", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// It visited positions. A case is one of them.
    #[default]
    Positions,
    /// It split the puzzle into parts that never meet. A case is a position of one part.
    Parts,
    /// It counted how often each jump would be made. A case is a range of counts that cannot be played.
    JumpCounts,
    /// It built a decision diagram of all that can be reached. A case is one of its nodes.
    Diagram,
}
