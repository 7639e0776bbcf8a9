//! From a file, a stream or text to a puzzle.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::built_in;
use super::document::{self, BoardFile};
use super::error::{Fault, LoadError, quoted};
use super::value::{Value, bare_string};
use crate::{Align, Lattice, Puzzle};

/// Reads board files and bare pictures, with settings that take the place of the file's own.
///
/// ```
/// use pegsol::{Lattice, Reader};
///
/// let reader = Reader::new().lattice(Lattice::Triangular).vacate("a2").goal("b2");
/// let puzzle = reader.read_text("X\nXX\nXXX\nXXXX")?.puzzle;
/// assert_eq!((puzzle.start().peg_count(), puzzle.board().jumps().len()), (9, 18));
/// # Ok::<(), pegsol::LoadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    lattice: Option<Lattice>,
    align: Option<Align>,
    vacate: Option<String>,
    goal: Option<String>,
}

/// A puzzle, and how its picture was understood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What each symbol of the start was taken for, in words. A graph has no picture.
    pub symbols: Option<String>,
}

impl Reading {
    /// What to tell the user before playing from the start, in case it was misread.
    pub fn notes(&self) -> Vec<String> {
        let (board, start) = (self.puzzle.board(), self.puzzle.start());
        if board.legal_jumps(start).next().is_some() {
            return Vec::new();
        }
        let (symbols, remedy) = match &self.symbols {
            Some(symbols) => (format!("; in its picture, {symbols}"), "`legend` or `vacate`"),
            None => (String::new(), "`vacate`"),
        };
        vec![format!(
            "the start has no legal jump{symbols}\n\n{}\n\
             Here X is a peg and O an empty hole. If that is not what you meant, set {remedy}.",
            board.diagram(start)
        )]
    }
}

/// What is known about a text before it is read.
#[derive(Clone, Copy)]
struct Origin<'a> {
    /// What messages call it.
    label: &'a str,
    /// The puzzle's name, unless it gives one.
    name: &'a str,
    is_toml: bool,
}

const UNNAMED: Origin<'_> = Origin { label: "<text>", name: "", is_toml: false };

const TO_ADD_A_LINE: &str =
    "to add a line to a bare picture, first put `start = '''` above it and `'''` below";

impl Reader {
    /// The most bytes that a board file or a list of moves may have: 1 MiB.
    pub const MAX_BYTES: usize = 1 << 20;

    /// A reader that takes each file as it stands.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the picture on this lattice.
    pub fn lattice(self, lattice: impl Into<Option<Lattice>>) -> Self {
        Self { lattice: lattice.into(), ..self }
    }

    /// Sets rows with no indent in this way.
    pub fn align(self, align: impl Into<Option<Align>>) -> Self {
        Self { align: align.into(), ..self }
    }

    /// Once the board is read, fills it and empties these holes.
    pub fn vacate<'a>(self, holes: impl Into<Option<&'a str>>) -> Self {
        Self { vacate: holes.into().map(str::to_owned), ..self }
    }

    /// Once the board is read, sets this goal: `any`, `complement`, holes or a picture.
    pub fn goal<'a>(self, goal: impl Into<Option<&'a str>>) -> Self {
        Self { goal: goal.into().map(str::to_owned), ..self }
    }

    /// Reads the file at this path or, if there is none, the built-in board of this name.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Reading, LoadError> {
        let (path, name) = (path.as_ref(), &path.as_ref().to_string_lossy());
        let is_path = path.extension().is_some() || name.contains(std::path::is_separator);
        match built_in::find(name) {
            Ok(_) if !path.exists() || path.is_dir() => self.read_built_in(name),
            Err(fault) if !is_path && !path.exists() => {
                Err(fault.after(&format!("there is no file {}, and ", quoted(name))).unlocated())
            }
            _ => self.read_file(path),
        }
    }

    /// Reads a board file or a bare picture. The puzzle's name defaults to the file's stem.
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Reading, LoadError> {
        let path = path.as_ref();
        let label = &path.to_string_lossy();
        let name = &path.file_stem().unwrap_or_default().to_string_lossy();
        let file = File::open(path).map_err(|error| {
            let fault = unreadable(label, &error)
                .help("check the path, or give the name of a built-in board");
            fault.suggest(name, Puzzle::built_in_names()).unlocated()
        })?;
        let is_toml = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        self.read(&Self::decode(file, label)?, Origin { label, name, is_toml })
    }

    /// Reads a board file or a bare picture from a stream. `name` stands for it in messages, and
    /// names a puzzle that has no name.
    pub fn read_stream(&self, stream: impl Read, name: &str) -> Result<Reading, LoadError> {
        self.read(&Self::decode(stream, name)?, Origin { label: name, name, is_toml: false })
    }

    /// Reads the text of a board file, or a bare picture.
    pub fn read_text(&self, text: &str) -> Result<Reading, LoadError> {
        self.read(text, UNNAMED)
    }

    /// Reads one of the [built-in boards](Puzzle::built_in_names).
    pub fn read_built_in(&self, name: &str) -> Result<Reading, LoadError> {
        let (name, text) = built_in::find(name).map_err(Fault::unlocated)?;
        self.read(text, Origin { label: name, name, is_toml: true })
    }

    /// The text of a stream of at most [`MAX_BYTES`](Self::MAX_BYTES), in UTF-8 or as its byte
    /// order mark says. `name` stands for the stream in messages.
    pub fn decode(stream: impl Read, name: &str) -> Result<String, LoadError> {
        let mut bytes = Vec::new();
        let mut limited = stream.take(Self::MAX_BYTES as u64 + 1);
        limited.read_to_end(&mut bytes).map_err(|error| unreadable(name, &error).unlocated())?;
        check_size(bytes.len(), name)?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let is_wrong = |c| c == '\0' || is_malformed && c == char::REPLACEMENT_CHARACTER;
        match text.find(is_wrong) {
            None => Ok(text.into_owned()),
            Some(at) => Err(Fault::at(at..at + 1, "this is not UTF-8 text")
                .help("save it as plain text, with the encoding UTF-8")
                .locate(name, &text)),
        }
    }

    fn read(&self, text: &str, origin: Origin<'_>) -> Result<Reading, LoadError> {
        check_size(text.len(), origin.label)?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let picture = if origin.is_toml { None } else { bare_picture(&text) };
        let text = picture.as_ref().unwrap_or(&text);
        let root = match picture {
            Some(_) => Ok(document::around_picture(text)),
            None => document::parse_toml(text),
        };
        let BoardFile { mut puzzle, drawing, symbols } = root
            .and_then(|root| {
                BoardFile::read(Value::new(text, &root), self.lattice, self.align, origin.name)
            })
            .map_err(|fault| match picture {
                Some(_) if fault.offers_setting => fault.help(TO_ADD_A_LINE),
                _ => fault,
            })
            .map_err(|fault| fault.locate(origin.label, text))?;
        if let Some(holes) = &self.vacate {
            puzzle = document::vacate(puzzle, Value::new(holes, &bare_string(holes)))
                .map_err(|fault| fault.locate("--vacate", holes))?;
        }
        if let Some(goal) = &self.goal {
            puzzle =
                document::set_goal(puzzle, Value::new(goal, &bare_string(goal)), drawing.as_ref())
                    .map_err(|fault| fault.locate("--goal", goal))?;
        }
        Ok(Reading { puzzle, symbols: symbols.map(|legend| legend.to_string()) })
    }
}

/// The text with its comments blanked, unless it has a `key = value` line.
fn bare_picture(text: &str) -> Option<String> {
    // `#` is also a symbol, so only a line with other letters than those of pegs is a comment.
    let is_comment = |line: &str| {
        line.trim_start().starts_with('#')
            && line.contains(|c: char| c.is_alphabetic() && !"XxOo".contains(c))
    };
    let lines = text.split_inclusive('\n').map(|line| if is_comment(line) { "\n" } else { line });
    Some(lines.collect::<String>()).filter(|picture| !picture.contains('='))
}

fn check_size(bytes: usize, label: &str) -> Result<(), LoadError> {
    if bytes > Reader::MAX_BYTES {
        return Err(Fault::new("the input is over 1 MiB, which is the limit").locate(label, ""));
    }
    Ok(())
}

fn unreadable(label: &str, error: &std::io::Error) -> Fault {
    Fault::new(format!("cannot read {label}: {error}"))
}

impl Puzzle {
    /// Reads a board file or a bare picture. [`Reader`] has more ways to do so.
    ///
    /// ```
    /// assert_eq!(pegsol::Puzzle::load("boards/english.toml")?.board().holes().len(), 33);
    /// # Ok::<(), pegsol::LoadError>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Ok(Reader::new().read_file(path)?.puzzle)
    }

    /// Reads the text of a board file.
    ///
    /// ```
    /// let puzzle = pegsol::Puzzle::from_toml("start = 'XXOX'\ngoal = 'b1'")?;
    /// assert_eq!(puzzle.start().peg_count(), 3);
    /// # Ok::<(), pegsol::LoadError>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, LoadError> {
        Ok(Reader::new().read(text, Origin { is_toml: true, ..UNNAMED })?.puzzle)
    }
}
