//! Random puzzles, and the plain answers that the engines are held to.

mod embedding;
mod enumeration;
mod random;

pub use embedding::embedded;
pub use enumeration::Enumeration;
pub use random::{random_puzzle, random_puzzle_of_parts};
