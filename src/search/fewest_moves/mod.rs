//! The engines for the shortest solution, where one peg's run of jumps is one move.

mod beam;
mod bounds;
mod exact;
mod regions;
#[cfg(test)]
mod tests;

pub(crate) use beam::FewMovesBeam;
pub(crate) use bounds::LowerBounds;
pub(crate) use exact::{BoundedSearch, MovePruning};
