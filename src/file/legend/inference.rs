//! The legend of a picture that comes without one.
//!
//! People's symbols conflict: `o` is a peg to some and an empty hole to others, and `.` an empty
//! hole or no hole. So the start picture as a whole decides, and where it could be read in two
//! ways it is refused.

use super::guess::SymbolsSeen;
use super::{
    Legend, PEGS, RINGS, in_all_corners, is_among, shown, symbols, unknown, usual_no_hole,
};
use crate::file::error::Fault;
use crate::file::picture::{Mark, Symbol, rows};

/// The rings that are pegs when they are alone.
const ROUND_PEGS: &str = "Oo";
pub(super) const DOTS: &str = ".-";

impl Legend {
    /// Reads the legend from the start picture alone.
    pub fn infer(start: &[Mark], has_vacate: bool) -> Result<Self, Fault> {
        let seen = SymbolsSeen::of(start);
        let [pegs, rings, dots] = [PEGS, RINGS, DOTS].map(|chars| seen.among(chars));
        let none = usual_no_hole();
        let is_known = |s| is_among(s, PEGS) || is_among(s, RINGS) || none.contains(&s);
        if let Some(stranger) = start.iter().find(|mark| !is_known(mark.symbol)) {
            return Err(seen.offer_legends(start, unknown(stranger)));
        }
        let peg = match (&pegs[..], &rings[..]) {
            (&[peg], &[ring]) => {
                return match lone_dot_amid_holes(start, &[peg, ring]) {
                    Some(dot) => Err(lone_dot(dot, peg, ring)),
                    None => Ok(Self { peg: pegs, empty: rings, none }),
                };
            }
            (&[peg], []) => peg,
            ([], &[peg]) if is_among(peg, ROUND_PEGS) => peg,
            _ => return Err(seen.unclear(start)),
        };
        let is_round = pegs.is_empty();
        if has_vacate {
            let empty = symbols(if is_round { "." } else { RINGS });
            return Ok(Self { peg: vec![peg], empty, none });
        }
        // The programming contests draw `o` for a peg, `.` for an empty hole and `#` for no hole.
        // With no dot, or with dots in the corners, `#` may as well be a peg.
        let walls = seen.among("#");
        let dotted_corner = in_all_corners(start).filter(|mark| is_among(mark.symbol, DOTS));
        let may_be_pegs =
            !walls.is_empty() && (is_round && dots.is_empty() || dotted_corner.is_some());
        if dots.len() > 1 || seen.symbols.len() > dots.len() + walls.len() + 1 || may_be_pegs {
            return Err(seen.unclear(start));
        }
        if let Some(corner) = dotted_corner {
            return Err(dotted_corners(corner, peg));
        }
        // With no empty hole in the start, the goal is free to draw one in either way.
        let unused = if is_round { symbols(DOTS) } else { symbols(&format!("{DOTS}{RINGS}")) };
        let empty = if dots.is_empty() { unused } else { dots };
        Ok(Self { peg: vec![peg], empty, none: walls })
    }

    /// As [`infer`](Self::infer), when a flag will fill the board. A picture that cannot be read on
    /// its own is then taken as a shape, unless a dot between holes may be meant as an empty one.
    pub fn infer_under_flag(start: &[Mark], has_vacate: bool) -> Result<Self, Fault> {
        Self::infer(start, has_vacate).or_else(|fault| {
            let is_dot = |mark: &Mark| is_among(mark.symbol, DOTS);
            let has_inner_dot = rows(start).any(|row| {
                let holes = row.iter().skip_while(|mark| is_dot(mark));
                holes.skip_while(|mark| !is_dot(mark)).any(|mark| !is_dot(mark))
            });
            Self::infer(start, true).ok().filter(|_| !has_inner_dot).ok_or(fault)
        })
    }

    /// Refuses `X-X-O` in every row: such dashes may well be lines that join the holes.
    pub fn check_for_links(&self, start: &[Mark]) -> Result<(), Fault> {
        let is_link = |mark: &Mark| is_among(mark.symbol, "-_") && self.none.contains(&mark.symbol);
        let is_linked = |row: &[Mark]| {
            row.len() % 2 == 1 && (0..).zip(row).all(|(n, mark)| is_link(mark) == (n % 2 == 1))
        };
        // A row of two holes has no jump to lose.
        let long_row = rows(start).find(|row| row.len() >= 5);
        let Some(row) = long_row.filter(|_| rows(start).all(is_linked)) else { return Ok(()) };
        let (dash, used) = (shown(row[1].symbol), self.used_by(start));
        let legend = Legend::setting([&used.peg, &used.empty, &used.none]);
        Err(Fault::at(row[1].span(), format!("{dash} could join two holes or be no hole"))
            .help(format!("if the holes are next to each other, replace each {dash} by a space"))
            .offer("if there is no hole here, {}", legend))
    }
}

/// The picture's only dot, if it has holes on all sides: it may well be meant as an empty hole.
fn lone_dot_amid_holes<'a>(picture: &'a [Mark], holes: &[Symbol]) -> Option<&'a Mark> {
    let mut dots = picture.iter().filter(|mark| is_among(mark.symbol, DOTS));
    let dot = dots.next().filter(|_| dots.next().is_none())?;
    let holes = picture.iter().filter(|mark| holes.contains(&mark.symbol));
    let cells = holes.map(|mark| mark.cell).filter(|cell| cell.layer == dot.cell.layer);
    let in_row = cells.clone().filter(|cell| cell.row == dot.cell.row);
    let in_column = cells.clone().filter(|cell| cell.column == dot.cell.column);
    let flank = |line: Vec<_>| {
        line.first().is_some_and(|first| *first < dot.cell) && line.last() > Some(&dot.cell)
    };
    let [across, down] = [in_row.collect::<Vec<_>>(), in_column.collect()];
    let is_one_line = [&across, &down].iter().any(|line| line.len() == cells.clone().count());
    let (across, down) = (flank(across), flank(down));
    (across && down || is_one_line && (across || down)).then_some(dot)
}

fn lone_dot(dot: &Mark, peg: Symbol, ring: Symbol) -> Fault {
    let message = format!("this {} could be an empty hole or no hole", shown(dot.symbol));
    Fault::at(dot.span(), message)
        .offer("if there is no hole here, {}", Legend::setting([&[peg], &[ring], &[dot.symbol]]))
        .help(format!("if it is an empty hole, draw it as {}", shown(ring)))
}

fn dotted_corners(corner: &Mark, peg: Symbol) -> Fault {
    let dot = shown(corner.symbol);
    Fault::at(corner.span(), format!("{dot} could mean an empty hole or no hole"))
        .offer(
            &format!("if every {dot} is an empty hole, {{}}"),
            Legend::setting([&[peg], &[corner.symbol], &[]]),
        )
        .offer(
            &format!("if every {dot} is no hole, {{}}"),
            Legend::setting([&[peg], &[], &[corner.symbol]]),
        )
        .help("if some are empty holes and some are not, draw pegs as `X` and empty holes as `O`")
}
