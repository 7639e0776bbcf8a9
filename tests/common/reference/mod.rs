//! Random puzzles, and the plain answers that the engines are held to.

mod enumeration;
mod random;

pub use enumeration::Enumeration;
pub use random::random_puzzle;
