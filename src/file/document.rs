//! The keys of a board file, and the puzzle that they make.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::Fault;
use super::goal::{self, Drawing};
use super::keyword::Keyword;
use super::legend::Legend;
use super::picture::{self, Conventions, Picture};
use super::value::{TomlTable, Value, bare_string, is_invisible};
use crate::{Align, Board, BoardError, Goal, Grid, Lattice, Position, Puzzle};

const KEYS: [&str; 13] = [
    "name",
    "description",
    "source",
    "lattice",
    "start",
    "vacate",
    "goal",
    "align",
    "legend",
    "steps",
    "wrap",
    "edges",
    "lines",
];
const GRID_KEYS: [&str; 5] = ["start", "align", "legend", "steps", "wrap"];
const GRAPH_KEYS: [&str; 2] = ["edges", "lines"];

/// A board file as it was read, before any flag acts on it.
pub(super) struct BoardFile {
    pub puzzle: Puzzle,
    /// `None` for a graph, as is `symbols`.
    pub drawing: Option<Drawing>,
    /// The part of the legend that the start uses.
    pub symbols: Option<Legend>,
}

pub(super) fn parse_toml(text: &str) -> Result<Spanned<DeValue<'_>>, Fault> {
    match DeTable::parse(text) {
        Ok(table) => Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner()))),
        Err(error) if error.message().contains("recursion") => {
            let fault =
                Fault::new("arrays or tables are nested more than 80 deep, which is the limit");
            Err(error.span().into_iter().fold(fault, Fault::within))
        }
        Err(error) => {
            let message = format!("this is not valid TOML: {}", error.message());
            let mut fault = error.span().into_iter().fold(Fault::new(message), Fault::within);
            let is_odd = |c: &char| !c.is_ascii() && c.is_whitespace() || is_invisible(*c);
            let start =
                text.floor_char_boundary(error.span().map_or(text.len(), |span| span.start));
            if let Some(odd) = text[start..].chars().take_while(|&c| c != '\n').find(is_odd) {
                let code = u32::from(odd);
                fault = fault
                    .help(format!("this line holds the unseen character U+{code:04X}: retype it"));
            }
            Err(fault
                .help("write each key once, as `key = \"value\"`, with straight quotes")
                .help("a picture goes between `start = '''` and `'''`, or alone in a .txt file"))
        }
    }
}

/// The board file that has this picture as its start, and no other key.
pub(super) fn around_picture(text: &str) -> Spanned<DeValue<'_>> {
    let table = DeTable::from_iter([(Spanned::new(0..0, "start".into()), bare_string(text))]);
    Spanned::new(0..text.len(), DeValue::Table(table))
}

impl BoardFile {
    /// `lattice` and `align` take the place of the file's own; `name` is used if it has none.
    pub fn read(
        root: Value<'_>,
        lattice: Option<Lattice>,
        align: Option<Align>,
        name: &str,
    ) -> Result<Self, Fault> {
        let table = root.table(&KEYS)?;
        let (lattice, align) = (lattice.or(table.keyword()?), align.or(table.keyword()?));
        let first_of = |keys: &[&'static str]| keys.iter().find_map(|&k| Some((k, table.get(k)?)));
        let Self { mut puzzle, drawing, symbols } = if lattice == Some(Lattice::Graph) {
            if let Some((key, value)) = first_of(&GRID_KEYS) {
                let remedy = "a graph has `edges` or `lines`, and `vacate` names its empty holes";
                return Err(value.fault(format!("a graph has no `{key}`")).help(remedy));
            }
            Self::graph(table)?
        } else {
            if let Some((key, value)) = first_of(&GRAPH_KEYS) {
                let fault = value.fault(format!("only a graph has `{key}`"));
                return Err(fault.offer("{}", Lattice::Graph.setting()));
            }
            Self::grid(table, Conventions { lattice, align, reserved: Vec::new() })?
        };
        if let Some(value) = table.get("vacate") {
            puzzle = vacate(puzzle, value)?;
        }
        if let Some(value) = table.get("goal") {
            puzzle = set_goal(puzzle, value, drawing.as_ref())?;
        }
        let text = |key, default| table.get(key).map_or(Ok(default), Value::text);
        let puzzle = puzzle
            .with_name(text("name", name)?)
            .with_description(text("description", "")?)
            .with_source(text("source", "")?);
        Ok(Self { puzzle, drawing, symbols })
    }

    fn grid(table: TomlTable<'_>, mut style: Conventions) -> Result<Self, Fault> {
        let start = table.get("start").ok_or_else(|| {
            Fault::new("the file has no `start`")
                .help("draw the board with X for a peg and O for an empty hole: `start = \"XXOX\"`")
        })?;
        let given = table.get("legend").map(Legend::read).transpose()?;
        style.reserved = given.iter().flat_map(Legend::symbols).collect();
        let mut drawn = picture::read(start, &style)?;
        if drawn.marks.is_empty() {
            let remedy = "draw the `start` with X for a peg and O for an empty hole";
            return Err(start.fault(BoardError::NoHoles).help(remedy));
        }
        let legend = match given {
            Some(legend) => legend.completed(&drawn.marks)?,
            None => Legend::infer(&drawn.marks, table.get("vacate").is_some())?,
        };
        drawn.check_first_row(&legend.none)?;
        let Picture { mut marks, is_staggered, .. } = drawn;
        let links = legend.check_for_links(&marks);
        let symbols = Some(legend.used_by(&marks));
        marks.retain(|mark| !legend.none.contains(&mark.symbol));
        if let Some(extra) = marks.get(Board::MAX_HOLES) {
            return Err(Fault::at(extra.span(), BoardError::TooManyHoles));
        }

        let is_chequered = style.lattice == Some(Lattice::Triangular)
            && style.align != Some(Align::Left)
            && !is_staggered
            && picture::is_chequered(&Vec::from_iter(marks.iter().map(|mark| mark.cell)));
        if is_chequered {
            picture::close_up(&mut marks);
        } else if table.get("legend").is_none() {
            links?;
        }

        let cells = marks.iter().map(|mark| mark.cell);
        let mut grid = Grid::new(style.lattice.unwrap_or_default(), cells.clone());
        if let Some(wrap) = table.keyword()? {
            grid = grid.wrap(wrap);
        }
        if let Some(value) = table.get("steps") {
            grid = grid.steps(steps(value)?);
        }
        let board = Board::from_grid(grid).map_err(|error| start.fault(error))?;
        let pegs = board.holes().zip(&marks).filter(|(_, mark)| legend.peg.contains(&mark.symbol));
        let pegs: Position = pegs.map(|(hole, _)| hole).collect();
        let puzzle = Puzzle::new(board, pegs, Goal::Any).map_err(Fault::new)?;
        let drawing = Drawing { style, legend, origin: goal::corner(cells), is_chequered };
        Ok(Self { puzzle, drawing: Some(drawing), symbols })
    }

    fn graph(table: TomlTable<'_>) -> Result<Self, Fault> {
        let example = "for example, `edges = [[\"a\", \"b\"], [\"b\", \"c\"]]`";
        let [edges, lines] = GRAPH_KEYS.map(|key| table.get(key));
        let Some(first) = edges.or(lines) else {
            return Err(Fault::new("a graph needs `edges` or `lines`").help(example));
        };
        let as_edge = |(value, names): (Value<'_>, Vec<_>)| {
            <[&str; 2]>::try_from(names).map_err(|names| {
                let message = format!("an edge joins two holes, and this has {}", names.len());
                value.fault(message).help("a longer row of holes belongs in `lines`")
            })
        };
        let pairs: Vec<_> = lists(edges)?.into_iter().map(as_edge).collect::<Result<_, _>>()?;
        let rows: Vec<_> = lists(lines)?.into_iter().map(|(_, names)| names).collect();
        let board = Board::from_graph(&pairs, &rows).map_err(|error| {
            let lists = [edges, lines].into_iter().flatten().filter_map(Value::as_array).flatten();
            let mut names = lists.filter_map(Value::as_array).flatten();
            let culprit = match &error {
                BoardError::BadName(bad) => names.find(|name| name.as_text() == Some(bad)),
                _ => None,
            };
            culprit.unwrap_or(first).fault(error)
        })?;
        let start = board.full();
        let puzzle = Puzzle::new(board, start, Goal::Any).map_err(Fault::new)?;
        Ok(Self { puzzle, drawing: None, symbols: None })
    }
}

/// The lists of names under `edges` or `lines`.
fn lists(value: Option<Value<'_>>) -> Result<Vec<(Value<'_>, Vec<&str>)>, Fault> {
    const WANTED: &str = "lists of hole names, such as `[[\"a\", \"b\"], [\"b\", \"c\"]]`";
    let Some(value) = value else { return Ok(Vec::new()) };
    let lists = value.as_array().ok_or_else(|| value.expected(WANTED))?.map(|list| {
        let names = list.as_array().ok_or_else(|| list.expected(WANTED))?;
        Ok((list, names.map(Value::text).collect::<Result<_, _>>()?))
    });
    lists.collect()
}

fn steps(value: Value<'_>) -> Result<Vec<[i32; 2]>, Fault> {
    const EXAMPLE: &str = "for example, `steps = [[1, 0], [0, 1], [1, -1]]`";
    let steps = value.as_array().ok_or_else(|| value.expected("a list of steps").help(EXAMPLE))?;
    let steps = steps.map(|step| {
        let numbers = step.as_array().into_iter().flatten();
        match numbers.map(|n| n.as_text()?.parse().ok()).collect::<Vec<_>>()[..] {
            [Some(0), Some(0)] => {
                Err(step.fault(BoardError::ZeroStep).help("take it out of `steps`"))
            }
            [Some(column), Some(row)] => Ok([column, row]),
            _ => Err(step.fault("a step is two whole numbers, `[column, row]`").help(EXAMPLE)),
        }
    });
    steps.collect()
}

/// Fills the board, then empties the holes named.
pub(super) fn vacate(puzzle: Puzzle, holes: Value<'_>) -> Result<Puzzle, Fault> {
    let start = puzzle.board().full().without(goal::holes(holes, puzzle.board())?);
    puzzle.with_start(start).map_err(Fault::new)
}

pub(super) fn set_goal(
    puzzle: Puzzle,
    value: Value<'_>,
    drawing: Option<&Drawing>,
) -> Result<Puzzle, Fault> {
    let goal = goal::read(value, puzzle.board(), drawing)?;
    puzzle.with_goal(goal).map_err(Fault::new)
}
