//! Pictures: a puzzle, its solution as a sheet or an animation, and why it has none. Each is a whole
//! SVG document. Sizes and spacings in these files were set by eye.

mod animation;
mod certificate;
mod element;
mod painter;
mod route;
mod shapes;
mod sheet;
mod statement;
mod steps;

pub use animation::animation;
pub use certificate::impossible;
pub use statement::puzzle;
pub use steps::solution;
