//! Graphs in graph6, and as lists of edges.

use std::collections::HashSet;

use super::{content, list, string};
use crate::file::document::with_keys;
use crate::file::error::Fault;
use crate::file::value::{Node, span_in};
use crate::{Board, BoardError};

const HEADER: &str = ">>graph6<<";

/// Whether a text that is no picture could be read as a graph.
pub(super) fn is_likely(text: &str) -> bool {
    let is_edge = |line| {
        ends(line).count() == 2 && ends(line).all(|name| name.chars().all(char::is_alphanumeric))
    };
    match Vec::from_iter(content(text))[..] {
        [] => false,
        [line] => decode(line).is_some(),
        _ => content(text).all(is_edge),
    }
}

/// The number of vertices, and one bit for each pair of them. Each character holds six bits, plus
/// 63. The number takes one character, or `~` and three.
fn decode(line: &str) -> Option<(usize, impl Iterator<Item = bool>)> {
    let sixes: Vec<_> = line
        .bytes()
        .map(|byte| byte.checked_sub(63).filter(|&six| six < 64))
        .collect::<Option<_>>()?;
    let (size, used) = match sixes[..] {
        [63, a, b, c, ..] => {
            ([a, b, c].iter().fold(0, |size, &six| size << 6 | usize::from(six)), 4)
        }
        _ => (usize::from(*sixes.first()?), 1),
    };
    let is_whole =
        (size.checked_mul(size.saturating_sub(1))? / 2).div_ceil(6) == sixes.len() - used;
    let bits = sixes
        .into_iter()
        .skip(used)
        .flat_map(|six| (0..6).rev().map(move |bit| six >> bit & 1 == 1));
    is_whole.then_some((size, bits))
}

pub(super) fn graph6(
    text: &str,
    is_named_so: bool,
    is_graph: bool,
) -> Option<Result<Node<'_>, Fault>> {
    let mut lines = content(text);
    let first = lines.next()?;
    let line = first.strip_prefix(HEADER).unwrap_or(first);
    let decoded = decode(line);
    if !(is_named_so || line != first || is_graph && decoded.is_some()) {
        return None;
    }
    let fault = |line, message: &str| Fault::at(span_in(text, line), message);
    Some(match (decoded, lines.next()) {
        (None, _) => Err(fault(line, "this is not a graph in graph6")
            .help("write it as graph6, not as sparse6 or digraph6")),
        (_, Some(next)) => {
            Err(fault(next, "this is a second graph").help("keep one graph in the file"))
        }
        (Some((size, _)), _) if size > Board::MAX_HOLES => {
            Err(Fault::new(BoardError::TooManyHoles))
        }
        (Some((size, bits)), None) => {
            let name = |vertex: usize| string(text, line, vertex.to_string());
            let pairs = (1..size).flat_map(|b| (0..b).map(move |a| [a, b]));
            let edges = pairs
                .zip(bits)
                .filter(|&(_, is_edge)| is_edge)
                .map(|(ends, _)| list(ends.map(name)));
            let holes = (0..size).map(name);
            Ok(with_keys([
                ("lattice", string(text, line, "graph")),
                ("holes", list(holes)),
                ("edges", list(edges)),
            ]))
        }
    })
}

/// The names on a line such as `a b`, `a,b`, `a -- b;` or NetworkX's `a b {}`.
fn ends(line: &str) -> impl Iterator<Item = &str> {
    let names = line.split(['{', '#']).next().unwrap_or_default();
    names.split(|c: char| c.is_whitespace() || ",;->\"".contains(c)).filter(|name| !name.is_empty())
}

pub(super) fn edge_list(text: &str) -> Result<Node<'_>, Fault> {
    let lines = content(text).filter(|line| !line.starts_with(['#', '%']));
    let mut rows = Vec::from_iter(lines.map(|line| (line, Vec::from_iter(ends(line)))));
    let is_heading =
        |names: &[&str]| ["source target", "from to"].contains(&&*names.join(" ").to_lowercase());
    if rows.first().is_some_and(|(_, names)| is_heading(names)) {
        rows.remove(0);
    }
    if let [(line, first), edges @ ..] = &rows[..] {
        let holes: HashSet<_> = edges.iter().flat_map(|(_, names)| names).collect();
        let sizes = [holes.len(), edges.len()].map(|size| size.to_string());
        let is_apart = edges.len() > 1 && !first.iter().any(|name| holes.contains(name));
        let is_joined = |(_, names): &(_, Vec<_>)| {
            edges
                .iter()
                .filter(|(_, other)| {
                    other.iter().take(2).any(|name| names.iter().take(2).any(|end| end == name))
                })
                .nth(1)
                .is_some()
        };
        if *first == sizes
            || *first == sizes[..1]
            || is_apart && edges.last().is_some_and(is_joined)
        {
            return Err(Fault::at(
                span_in(text, line),
                "this looks like a count or a heading above the edges",
            )
            .help("delete this line or, if it is an edge, move it to the end"));
        }
    }
    let edges = rows.into_iter().map(|(line, names)| match names[..] {
        [a, b] => Ok(list([a, b].map(|name| string(text, name, name)))),
        _ => Err(Fault::at(
            span_in(text, line),
            format!("an edge joins two holes, and this line has {}", names.len()),
        )
        .help("write two names on each line, with no weight, and no `-` within a name")),
    });
    Ok(with_keys([("edges", list(edges.collect::<Result<Vec<_>, _>>()?))]))
}
