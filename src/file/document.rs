//! The keys of a board file, and the puzzle that they make.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::Fault;
use super::goal::{self, Drawing};
use super::keyword::Keyword;
use super::legend::Legend;
use super::picture::{self, Conventions, Picture};
use super::value::{Node, TomlTable, Value, is_invisible};
use crate::{Align, Board, BoardError, Goal, Grid, Lattice, Lean, Notation, Position, Puzzle};

pub(super) const KEYS: [&str; 17] = [
    "name",
    "description",
    "source",
    "lattice",
    "start",
    "vacate",
    "fill",
    "goal",
    "notation",
    "align",
    "lean",
    "legend",
    "steps",
    "wrap",
    "holes",
    "edges",
    "lines",
];
const GRID_KEYS: [&str; 6] = ["start", "align", "lean", "legend", "steps", "wrap"];
const GRAPH_KEYS: [&str; 3] = ["edges", "lines", "holes"];

/// What takes the place of a file's own keys.
#[derive(Clone, Debug, Default)]
pub(super) struct Overrides {
    pub lattice: Option<Lattice>,
    pub align: Option<Align>,
    pub lean: Option<Lean>,
    pub notation: Option<Notation>,
    pub legend: Option<Legend>,
    /// Whether a flag will put other pegs on the board.
    pub is_refilled: bool,
}

/// A board file as it was read, before any flag changes its start or its goal.
pub(super) struct BoardFile {
    pub puzzle: Puzzle,
    /// `None` for a graph, as is `symbols`.
    pub drawing: Option<Drawing>,
    /// The part of the legend that the start uses.
    pub symbols: Option<Legend>,
    /// Other readings that are likely, each with the setting that chooses it.
    pub doubts: Vec<String>,
}

pub(super) fn parse_toml(text: &str) -> Result<Node<'_>, Fault> {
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

/// A board file with these keys, for a text that is not TOML.
pub(super) fn with_keys<'a>(entries: impl IntoIterator<Item = (&'a str, Node<'a>)>) -> Node<'a> {
    let entries = entries.into_iter().map(|(key, value)| (Spanned::new(0..0, key.into()), value));
    Spanned::new(0..0, DeValue::Table(entries.collect()))
}

impl BoardFile {
    /// `name` is used if the file has none.
    pub fn read(root: Value<'_>, flags: &Overrides, name: &str) -> Result<Self, Fault> {
        let table = root.table(&KEYS)?;
        Self::from_keys(table, flags, name).map_err(|fault| {
            match fault.offered.iter().find(|key| table.get(key).is_some()) {
                Some(key) => {
                    let remedy = format!("that line takes the place of the file's own `{key}`");
                    fault.help(remedy)
                }
                None => fault,
            }
        })
    }

    fn from_keys(table: TomlTable<'_>, flags: &Overrides, name: &str) -> Result<Self, Fault> {
        let lattice = flags.lattice.or(table.keyword()?);
        let notation = flags.notation.or(table.keyword()?).unwrap_or_default();
        let first_of = |keys: &[&'static str]| keys.iter().find_map(|&k| Some((k, table.get(k)?)));
        let mut file = if lattice == Some(Lattice::Graph) {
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
            let (align, lean) = (flags.align.or(table.keyword()?), flags.lean.or(table.keyword()?));
            // Only rows that begin in line can lean.
            let align = align.or(lean.map(|_| Align::Left));
            Self::grid(
                table,
                Conventions { lattice, align, lean, reserved: Vec::new() },
                flags,
                notation,
            )?
        };
        let mut puzzle = file.puzzle;
        match (table.get("vacate"), table.get("fill")) {
            (Some(_), Some(fill)) => {
                return Err(fill
                    .fault("`vacate` and `fill` both set the start")
                    .help("delete one of them"));
            }
            (Some(holes), None) => puzzle = vacate(puzzle, holes)?,
            (None, Some(holes)) => puzzle = fill(puzzle, holes)?,
            (None, None) => {}
        }
        if let Some(value) = table.get("goal") {
            puzzle = goal::set(puzzle, value, file.drawing.as_ref())?;
        }
        let text = |key, default| table.get(key).map_or(Ok(default), Value::text);
        file.puzzle = puzzle
            .with_name(text("name", name)?)
            .with_description(text("description", "")?)
            .with_source(text("source", "")?);
        Ok(file)
    }

    fn grid(
        table: TomlTable<'_>,
        mut style: Conventions,
        flags: &Overrides,
        notation: Notation,
    ) -> Result<Self, Fault> {
        if style.lean.is_some() && style.lattice != Some(Lattice::Triangular) {
            return Err(Fault::new("only a triangular board has a `lean`")
                .offer("{}", Lattice::Triangular.setting()));
        }
        let start = table.get("start").ok_or_else(|| {
            Fault::new("the file has no `start`")
                .help("draw the board with X for a peg and O for an empty hole: `start = \"XXOX\"`")
        })?;
        let given = flags.legend.clone().or(table.get("legend").map(Legend::read).transpose()?);
        let has_vacate = table.get("vacate").or(table.get("fill")).is_some();
        style.reserved = given.iter().flat_map(Legend::symbols).collect();
        let mut drawn = picture::read(start, &style)?;
        if drawn.marks.is_empty() {
            let remedy = "draw the `start` with X for a peg and O for an empty hole";
            return Err(start.fault(BoardError::NoHoles).help(remedy));
        }
        let legend = match given.clone() {
            Some(legend) => legend.completed(&drawn.marks)?,
            None if flags.is_refilled => Legend::infer_under_flag(&drawn.marks, has_vacate)?,
            None => Legend::infer(&drawn.marks, has_vacate)?,
        };
        drawn.check_first_row(&legend.none)?;
        let Picture { marks: all_marks, is_staggered, .. } = drawn;
        let (symbols, mut marks) = (legend.used_by(&all_marks), all_marks.clone());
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
        } else if given.is_none() {
            legend.check_for_links(&all_marks)?;
        }

        let cells = marks.iter().map(|mark| mark.cell);
        let mut grid = Grid::new(style.lattice.unwrap_or_default(), cells.clone());
        if let Some(wrap) = table.keyword()? {
            grid = grid.wrap(wrap);
        }
        if let Some(value) = table.get("steps") {
            grid = grid.steps(steps(value)?);
        }
        let board =
            Board::from_grid(grid).map_err(|error| start.fault(error))?.with_notation(notation);
        let pegs = board.holes().zip(&marks).filter(|(_, mark)| legend.peg.contains(&mark.symbol));
        let pegs: Position = pegs.map(|(hole, _)| hole).collect();
        let mut doubts = Vec::new();
        if given.is_none() && !is_chequered {
            let has_jump = board.legal_jumps(pegs).next().is_some();
            doubts = symbols.doubts(&all_marks, has_jump, has_vacate || flags.is_refilled);
        }
        let is_flush =
            !is_staggered && !is_chequered && style.lean.is_none() && table.get("steps").is_none();
        if is_flush && leans_right(&board) {
            doubts.push(format!(
                "if the board leans the other way, as a triangle drawn flush right does, {}",
                Lean::Right.setting()
            ));
        }
        let puzzle = Puzzle::new(board, pegs, Goal::Any).map_err(Fault::new)?;
        let drawing = Drawing { style, legend, origin: goal::corner(cells), is_chequered };
        Ok(Self { puzzle, drawing: Some(drawing), symbols: Some(symbols), doubts })
    }

    fn graph(table: TomlTable<'_>) -> Result<Self, Fault> {
        let example = "for example, `edges = [[\"a\", \"b\"], [\"b\", \"c\"]]`";
        let [edges, lines, holes] = GRAPH_KEYS.map(|key| table.get(key));
        let Some(first) = edges.or(lines).or(holes) else {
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
        let holes = holes.map(Value::names).transpose()?.unwrap_or_default();
        let holes = Vec::from_iter(holes.iter().map(|name| name.get_ref().as_str()));
        let board = Board::from_listed_graph(&holes, &pairs, &rows).map_err(|error| {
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
        Ok(Self { puzzle, drawing: None, symbols: None, doubts: Vec::new() })
    }
}

/// Whether a triangular board would have more jumps along the other diagonal.
fn leans_right(board: &Board) -> bool {
    let cells = board.holes().filter_map(|hole| board.cell(hole)).map(picture::leant);
    board.lattice() == Lattice::Triangular
        && Board::from_grid(Grid::new(Lattice::Triangular, cells))
            .is_ok_and(|other| other.jumps().len() > board.jumps().len())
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

/// Empties the board, then fills the holes named.
pub(super) fn fill(puzzle: Puzzle, holes: Value<'_>) -> Result<Puzzle, Fault> {
    let start = goal::holes(holes, puzzle.board())?;
    puzzle.with_start(start).map_err(Fault::new)
}
