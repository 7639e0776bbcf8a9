//! The title and the legend, as one table in the label of the graph.

use std::collections::BTreeSet;

use super::style::{self, CUT_MARK, FAINT, INK};
use super::{GraphExport, dot};
use crate::graph::{EdgeKind, GraphView, NodeKind};
use crate::text::shortened;

const LONGEST_NAME: usize = 80;
const ROWS_OF_ENTRIES: usize = 3;
const TABLE: &str = r#"<table border="0" cellborder="0" cellspacing="0""#;

impl GraphExport<'_> {
    /// `size` is that of the lettering. `rank` is what holds the positions with one peg count.
    pub(super) fn heading(&self, size: f64, rank: &str) -> String {
        let name = shortened(self.puzzle.name(), LONGEST_NAME);
        let name = Vec::from_iter(name.trim().lines().map(dot::text)).join("<br/>");
        let title = format!("{name}{}{}", if name.is_empty() { "" } else { ": " }, self.subject());

        let mut rows = vec![
            format!(r#"<font point-size="{:.0}"><b>{title}</b></font>"#, size * 1.7),
            format!("{} {}", self.verdict(), self.extent()),
        ];
        if self.states.graph.node_count() > 0 {
            rows.push(format!(r#"<font color="{FAINT}">{}</font>"#, self.how_to_read(rank)));
            let entries = self.entries(size);
            let lines = entries
                .chunks(entries.len().div_ceil(ROWS_OF_ENTRIES).max(4))
                .map(|row| format!("<tr>{}</tr>\n", row.concat()));
            let (padding, lines) = (size / 5.0, String::from_iter(lines));
            rows.push(format!("{TABLE} cellpadding=\"{padding:.0}\">\n{lines}</table>"));
        }
        rows.push("&#160;".to_owned());
        let rows = String::from_iter(rows.iter().map(|row| format!("<tr><td>{row}</td></tr>\n")));
        format!("{TABLE} cellpadding=\"{:.0}\">\n{rows}</table>", size / 5.0)
    }

    fn how_to_read(&self, rank: &str) -> String {
        let numbers = match self.view {
            GraphView::Search => "the order of visit",
            _ => "the pegs left",
        };
        let folding = match self.states.symmetries {
            1 => "",
            _ => " A position stands for its mirror images too.",
        };
        let order = match self.is_slide {
            true => "Each arrow takes one peg.".to_owned(),
            false => format!("Each {rank} has one peg fewer."),
        };
        let is_limited = self.puzzle.kinds().iter().any(|kind| kind.most_jumps.is_some());
        let left =
            if is_limited && !self.is_compact { " Beside a peg are its jumps left." } else { "" };
        format!("{order} Numbers give {numbers}.{left}{folding}")
    }

    /// A sample and its meaning, for each thing that is in the picture.
    fn entries(&self, size: f64) -> Vec<String> {
        let graph = &self.states.graph;
        let nodes = BTreeSet::from_iter(graph.node_weights().map(|node| node.kind));
        let mut nodes = Vec::from_iter(nodes);
        let is_pruned =
            |kind| matches!(kind, NodeKind::Gated | NodeKind::Outweighed | NodeKind::Stranded);
        nodes.sort_by_key(|&kind| {
            (is_pruned(kind), kind != NodeKind::Start, kind == NodeKind::DeadEnd)
        });
        let edges = BTreeSet::from_iter(graph.edge_weights().map(|edge| edge.kind));

        let sign = |sign, colour| format!(r#"<font color="{colour}">{sign}</font>"#);
        let nodes = nodes.into_iter().map(|kind| (swatch(kind, size), self.node_meaning(kind)));
        let edges = edges.into_iter().map(|kind| {
            let style = style::of_edge(kind);
            (sign(style.sample, style.colour), edge_meaning(kind))
        });
        let mut entries = Vec::from_iter(nodes.chain(edges));
        if graph.edge_weights().any(|edge| edge.is_mirrored) {
            entries.push((sign("──○", INK), "jump to a mirror image"));
        }
        if graph.edge_weights().any(|edge| edge.jumps > 1) {
            entries.push((sign("<b>x2</b>", INK), "stands for so many jumps"));
        }
        if !self.states.mirrors.is_empty() {
            let meaning = match self.is_slide {
                true => "skipped: the same as the node above",
                false => "skipped: the same as the node in its box",
            };
            entries.push((sign("mirror", FAINT), meaning));
        }
        if graph.node_weights().any(|node| node.is_cut) {
            entries.push((sign(CUT_MARK, INK), "cut: more jumps from here"));
        }
        let cells = |(sample, meaning)| {
            format!(r#"<td>{sample}</td><td align="left">{meaning}&#160;&#160;&#160;</td>"#)
        };
        entries.into_iter().map(cells).collect()
    }

    fn node_meaning(&self, kind: NodeKind) -> &'static str {
        let is_unsettled = self.has_given_up();
        match (kind, self.view) {
            (NodeKind::Start, _) => "the start",
            (NodeKind::Goal, _) => "the goal",
            (NodeKind::Solution, GraphView::Search) => "on the solution",
            (NodeKind::Solution, _) => "on one solution",
            (NodeKind::DeadEnd, _) => "dead end",
            (NodeKind::Gated, _) => "pruned: score too poor",
            (NodeKind::Outweighed | NodeKind::Stranded, _) => "pruned: proved lost",
            (_, GraphView::Search) if is_unsettled => "entered",
            (_, GraphView::Search) => "entered, then taken back",
            (_, GraphView::Winning) => "on another solution",
            _ => "can be reached",
        }
    }
}

fn edge_meaning(kind: EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Solution => "jump of the solution",
        EdgeKind::Seen => "jump to a position already seen",
        EdgeKind::Pruned => "jump pruned",
        _ => "jump played",
    }
}

fn swatch(kind: NodeKind, size: f64) -> String {
    let style::NodeStyle { fill, text, border, border_width, line, mark, .. } =
        style::of_node(kind);
    let (width, small, border_width) = (size * 2.6, size * 0.7, border_width + (size / 30.0) as u8);
    format!(
        "<table style=\"{line}\" bgcolor=\"{fill}\" color=\"{border}\" border=\"{border_width}\" \
         cellborder=\"0\" cellspacing=\"0\"><tr><td width=\"{width:.0}\">\
         <font color=\"{text}\" point-size=\"{small:.0}\">&#160;{mark}&#160;</font></td></tr></table>"
    )
}
