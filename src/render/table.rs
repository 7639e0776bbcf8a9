//! Tables in plain text.

use crate::text::width as text_width;

/// Columns set `gap` spaces apart. Those of numbers are flush right.
pub fn table(rows: &[Vec<String>], gap: usize, is_number: impl Fn(usize) -> bool) -> String {
    let width = |column: usize| rows.iter().map(|row| text_width(&row[column])).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(width));
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text_width(cell));
        if is_number(column) { padding + cell } else { format!("{cell}{padding}") }
    };
    let line =
        |row: &Vec<_>| Vec::from_iter(row.iter().enumerate().map(padded)).join(&" ".repeat(gap));
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}
