//! A graph as DOT, for Graphviz to draw.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use petgraph::dot::{Config, Dot};

use super::GraphExport;
use super::style::{self, CUT_MARK, FONT_SIZE, INK, NODE_FONT, TEXT_FONT};
use super::thumbnail::Thumbnail;
use crate::render::xml::escaped;
use crate::{GraphEdge, GraphNode, GraphView, NodeKind};

/// The width of a slide against its height.
const SLIDE: f64 = 16.0 / 9.0;
/// Graphviz takes too long to curve more edges than this.
const MOST_CURVES: usize = 1200;

impl GraphExport<'_> {
    /// Writes DOT, for Graphviz to draw.
    pub fn dot(&self, mut out: impl Write) -> io::Result<()> {
        let graph = &self.states.graph;
        let thumbnail = (!self.is_compact).then(|| Thumbnail::of(self.puzzle.board()));
        let jump_names = self.labels_jumps.then(|| self.jump_names(text));
        let mut ranks = BTreeMap::<_, Vec<_>>::new();
        for (id, node) in graph.node_weights().enumerate() {
            ranks.entry(node.position.peg_count()).or_default().push(id);
        }

        let widest = ranks.values().map(Vec::len).max().unwrap_or(1);
        let page = Page::new(thumbnail.as_ref(), ranks.len(), widest, self.labels_jumps);
        self.preamble(&page, &mut out)?;
        let content = [Config::GraphContentOnly, Config::NodeNoLabel, Config::EdgeNoLabel];
        let edge = |edge: &GraphEdge| {
            edge_attributes(edge, jump_names.as_ref().map(|names| &*names[&edge.jump]))
        };
        let node = |node| self.node_attributes(node, thumbnail.as_ref());
        write!(
            out,
            "{:?}",
            Dot::with_attr_getters(graph, &content, &|_, e| edge(e.weight()), &|_, (_, n)| node(n))
        )?;
        for rank in ranks.values().rev() {
            write!(out, "    {{ rank=same;")?;
            rank.iter().try_for_each(|id| write!(out, " {id}"))?;
            writeln!(out, " }}")?;
        }
        writeln!(out, "}}")
    }

    fn preamble(&self, page: &Page, out: &mut impl Write) -> io::Result<()> {
        let (direction, rank, ports) = match page.runs_across {
            true => ("LR", "column", "tailport=e headport=w"),
            false => ("TB", "row", "tailport=s headport=n"),
        };
        let splines = if self.states.graph.edge_count() <= MOST_CURVES { "true" } else { "line" };
        let (size, gap, heading) = (page.lettering, page.gap, self.heading(page.lettering, rank));
        writeln!(
            out,
            r#"digraph positions {{
    graph [rankdir={direction} ranksep={gap:.2} nodesep=0.1 splines={splines}]
    graph [outputorder=edgesfirst]
    graph [pad=0.3 bgcolor=white fontname="{TEXT_FONT}" fontsize={size:.0} fontcolor="{INK}"]
    graph [labelloc=t label=<{heading}>]
    node [shape=box width=0.2 height=0.2 margin="0.07,0.04" fontname="{NODE_FONT}"]
    edge [{ports} color="{INK}" penwidth=1.8 arrowsize=0.7 weight=3]
    edge [fontname="{NODE_FONT}" fontsize={FONT_SIZE}]"#
        )
    }

    fn node_attributes(&self, node: &GraphNode, thumbnail: Option<&Thumbnail>) -> String {
        let style::NodeStyle { fill, text, border, border_width, line, font_size, mark } =
            style::of_node(node.kind);
        let number = match self.view {
            GraphView::Search => node.visit.map(u64::from),
            _ => Some(node.position.peg_count() as u64),
        };
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        let words = [&*number, mark, if node.is_cut { CUT_MARK } else { "" }];
        let caption = Vec::from_iter(words.into_iter().filter(|word| !word.is_empty())).join(" ");

        let mut attributes = String::with_capacity(512);
        attributes.push_str("label=\"");
        thumbnail.inspect(|thumbnail| thumbnail.draw(node.position, &mut attributes));
        let _ = write!(
            attributes,
            "{caption}\" style=\"filled,{line}\" fillcolor=\"{fill}\" color=\"{border}\" \
             fontcolor=\"{text}\" penwidth={border_width} fontsize={font_size} "
        );
        if matches!(node.kind, NodeKind::Start | NodeKind::Solution) {
            attributes.push_str("group=solution ");
        }
        attributes
    }
}

fn edge_attributes(edge: &GraphEdge, name: Option<&str>) -> String {
    let style::EdgeStyle { colour, line, .. } = style::of_edge(edge.kind);
    let mut attributes = String::new();
    if !line.is_empty() {
        attributes.extend(["color=\"", colour, "\" ", line, " "]);
    }
    if edge.is_mirrored {
        attributes.push_str("arrowhead=odot arrowsize=1.1 ");
    }
    if let Some(name) = name {
        attributes.extend(["label=\"", name, "\" "]);
    }
    attributes
}

/// The user's text, for either kind of label. Graphviz reads entities and backslashes in both.
pub(super) fn text(text: &str) -> String {
    escaped(text).replace('\\', "\\\\")
}

/// The proportions of the picture, from an estimate of what Graphviz will make of it. The factors
/// only affect looks, and were set by eye.
struct Page {
    /// Whether the game runs from left to right, or else from top to bottom.
    runs_across: bool,
    /// Between ranks, in inches.
    gap: f64,
    /// The font size of the legend, which must be legible when the whole picture is on a slide.
    lettering: f64,
}

impl Page {
    fn new(thumbnail: Option<&Thumbnail>, ranks: usize, widest: usize, labels_jumps: bool) -> Self {
        const POINTS_IN_AN_INCH: f64 = 72.0;
        let (columns, rows) = thumbnail.map_or((2.0, 0.0), Thumbnail::size);
        let row = FONT_SIZE * 1.2;
        let (width, height) = (columns * row + 18.0, (rows + 1.0) * row + 14.0);
        // Graphviz leaves gaps in a rank, to keep the edges short.
        let (ranks, widest) = (ranks.max(1) as f64, widest as f64 * 1.25);
        let name = if labels_jumps { 4.0 * FONT_SIZE } else { 0.0 };

        let least_gap = 40.0;
        let across = (ranks * (width + name + least_gap), widest * height);
        let down = (widest * width, ranks * (height + least_gap));
        let scale = |(width, height): (f64, f64)| width.max(height * SLIDE);
        let runs_across = scale(across) <= scale(down);
        // Room that the slide has to spare goes between the ranks, where it untangles the edges.
        let spare = match runs_across {
            true => across.1 * SLIDE - across.0,
            false => down.0 / SLIDE - down.1,
        };
        let gap = (least_gap + spare.max(0.0) / ranks).min(4.0 * width) / POINTS_IN_AN_INCH;
        let page_width = if runs_across { across.0 + spare.max(0.0) } else { down.0 };
        Self { runs_across, gap, lettering: (page_width / 105.0).clamp(12.0, 96.0) }
    }
}
