//! Board files, pictures and lists of moves in; a checked puzzle or a located error out.

mod built_in;
mod document;
mod error;
mod goal;
mod json;
mod keyword;
mod legend;
mod moves;
mod picture;
mod reader;
mod value;
mod write;

pub use error::LoadError;
pub use keyword::Align;
pub use moves::MoveError;
pub use reader::{Reader, Reading};
