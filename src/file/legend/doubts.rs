//! Other ways in which a picture may well have been meant. It is read as it always was, and
//! these become notes.

use super::inference::DOTS;
use super::{Legend, in_all_corners, is_among, shown};
use crate::file::picture::{Mark, Symbol, blanks, rows};

impl Legend {
    /// `self` was inferred, and holds only the symbols that the start uses. `is_refilled` says that
    /// only the shape of the start counts.
    pub fn doubts(&self, start: &[Mark], has_jump: bool, is_refilled: bool) -> Vec<String> {
        let Some(&peg) = self.peg.first() else { return Vec::new() };
        let [pegs, vacant] = self.tally(start);
        let corner = in_all_corners(start).map(|mark| mark.symbol);
        let mut doubts = Vec::new();
        let mut doubt = |reading: String, parts: [&[Symbol]; 3]| {
            doubts.push(format!("if {reading}, {}", Self::setting(parts)));
        };
        if let Some(&empty) = self.empty.first() {
            // Most puzzles begin nearly full. Few have under a tenth of their holes filled.
            if !is_refilled && pegs < vacant && (!has_jump || pegs * 10 < pegs + vacant) {
                let reading = format!("{} is a peg and {} an empty hole", shown(empty), shown(peg));
                doubt(reading, [&[empty], &[peg], &self.none]);
            }
            let is_padding = is_among(empty, DOTS) || is_among(empty, "0");
            if is_padding
                && self.none.is_empty()
                && (is_refilled && vacant > 1 || corner == Some(empty))
            {
                doubt(format!("{} is no hole", shown(empty)), [&[peg], &[], &[empty]]);
            }
            if let (&[dot], true) = (&self.none[..], corner == Some(peg))
                && is_among(dot, DOTS)
            {
                let reading = format!("{} is a peg and {} is no hole", shown(empty), shown(peg));
                doubt(reading, [&[empty], &[dot], &[peg]]);
            }
        } else if matches!((blanks(start).len(), is_refilled), (1, _) | (2.., false)) {
            doubt(
                "a blank between holes is an empty hole".into(),
                [&[peg], &[Symbol::Char(' ')], &self.none],
            );
        }
        doubts.extend(self.stray_lines(start));
        doubts
    }

    /// Rows that may be no part of the board: a frame whose symbols stand closer than the holes do,
    /// and so part each hole from the next; or the blank row between two pictures.
    fn stray_lines(&self, start: &[Mark]) -> Option<String> {
        let is_hole = |mark: &&Mark| !self.none.contains(&mark.symbol);
        let holes = Vec::from_iter(start.iter().filter(is_hole).map(|mark| mark.cell));
        let mut pairs = holes.array_windows().filter(|[a, b]| a.layer == b.layer);
        let are_parted =
            pairs.clone().all(|[a, b]| a.column % 2 == b.column % 2) && !blanks(start).is_empty();
        if let Some(line) =
            rows(start).find(|row| are_parted && !row.iter().any(|mark| is_hole(&mark)))
        {
            return Some(format!(
                "if the lines of {} are a frame, delete them",
                shown(line[0].symbol)
            ));
        }
        pairs
            .any(|[a, b]| b.row > a.row + 1 && start.iter().all(|mark| mark.cell.row != a.row + 1))
            .then(|| {
                "if the blank row parts two pictures, keep only one; if it is a stray, delete it"
                    .to_owned()
            })
    }
}
