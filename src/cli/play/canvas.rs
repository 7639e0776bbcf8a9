//! What is to be on the screen: a grid of styled characters.

use crossterm::style::{StyledContent, Stylize};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Some text in one style.
pub type Span = StyledContent<String>;
pub type Line = Vec<Span>;
/// A column and a row of characters, which may lie off the screen.
pub type Spot = [i32; 2];

/// The characters from `first` to `last`, both included.
#[derive(Clone, Copy)]
pub struct Area {
    pub first: Spot,
    pub last: Spot,
}

impl Area {
    pub const NONE: Self = Self { first: [0, 0], last: [-1, -1] };

    pub fn contains(self, spot: Spot) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&spot[axis]))
    }
}

#[derive(Default)]
pub struct Canvas {
    /// A span for each character. A wide character hides the one after it.
    pub rows: Vec<Line>,
    pub cursor: Option<Spot>,
}

impl Canvas {
    pub fn new((columns, rows): (u16, u16)) -> Self {
        let blank = vec![" ".to_owned().stylize(); columns.into()];
        Self { rows: vec![blank; rows.into()], cursor: None }
    }

    pub fn size(&self) -> Spot {
        [self.rows.first().map_or(0, Vec::len), self.rows.len()].map(|length| length as i32)
    }

    /// Writes the part of a line that falls within an area of the canvas.
    pub fn write(&mut self, area: Area, [mut x, y]: Spot, line: &[Span]) {
        for span in line {
            // A mark of no width, such as an accent, stays with its letter.
            let letters = Vec::from_iter(span.content().chars());
            for letter in letters.chunk_by(|_, mark| mark.width() == Some(0)).map(String::from_iter)
            {
                let next = x.saturating_add(letter.width() as i32);
                if area.contains([x, y]) && area.contains([next - 1, y]) {
                    self.rows[y as usize][x as usize] = Span::new(*span.style(), letter);
                }
                x = next;
            }
        }
    }

    /// Writes lines from the top left of an area.
    pub fn fill(&mut self, area: Area, lines: &[Line]) {
        for (y, line) in (area.first[1]..).zip(lines) {
            self.write(area, [area.first[0], y], line);
        }
    }
}

pub fn width(line: &[Span]) -> i32 {
    line.iter().map(|span| span.content().width() as i32).sum()
}

/// Joins pieces into lines of at most this many columns, never parting one.
pub fn wrapped(pieces: impl Iterator<Item = Line>, columns: i32) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for piece in pieces {
        // Each piece ends in a space, which may hang over the edge.
        match lines.last_mut() {
            Some(line) if width(line) + width(&piece) <= columns + 1 => line.extend(piece),
            _ => lines.push(piece),
        }
    }
    lines
}
