//! The text of `generate`.

use super::rate::table_of_ratings;
use super::{Render, Status, svg};
use crate::phrases::explain;
use crate::questions::{GenerateResponse, NewPack};
use crate::solvers::Verdict;
use crate::text::counted;

impl Render for GenerateResponse {
    /// A puzzle's board file, or a table of a pack's measures.
    fn text(&self) -> String {
        match self {
            Self::Puzzle(new) => new.file.clone(),
            Self::Pack(pack) => {
                let rows = pack.puzzles.iter().map(|new| {
                    let file = new.file_name.as_deref().unwrap_or_default();
                    (file, new.pegs.len(), Verdict::SOLVED, &new.measures)
                });
                table_of_ratings(rows, false)
            }
        }
    }

    fn summary(&self) -> String {
        match self {
            Self::Puzzle(new) => new.puzzle.description().to_owned(),
            Self::Pack(_) => String::new(),
        }
    }

    fn notes(&self) -> Vec<String> {
        let Self::Pack(pack @ NewPack { complete: false, wanted, .. }) = self else {
            return Vec::new();
        };
        let no_more = "no others were found, and there may be none; try a wider range of --pegs";
        let (made, why) =
            (counted(pack.puzzles.len(), "puzzle"), pack.stop.map_or(no_more.into(), explain));
        vec![format!("the pack has only {made} of the {wanted} asked for: {why}")]
    }

    fn status(&self) -> Status {
        Status::unless(matches!(self, Self::Pack(NewPack { complete: false, .. })))
    }

    fn picture(&self, _: bool) -> Option<String> {
        Some(match self {
            Self::Puzzle(new) => svg::puzzle(&new.puzzle),
            Self::Pack(pack) => svg::booklet(pack),
        })
    }
}
