//! From a file, a stream or text to a puzzle.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::changes::Changes;
use super::document::{BoardFile, Overrides};
use super::error::{Fault, LoadError, Setting, quoted};
use super::legend::GivenLegend;
use super::source::Source;
use super::{built_in, choices, foreign, games, picture, remarks};
use crate::Puzzle;
use crate::board::{Board, Lattice, Notation};
use crate::file::{Align, Coordinates, Game, Lean, MoveError, Reading};

/// Reads board files, bare pictures and other programs' formats, with settings that take the place
/// of the file's own.
///
/// ```
/// use pegsol::board::Lattice;
/// use pegsol::file::Reader;
///
/// let reader = Reader::new().lattice(Lattice::Triangular).vacate("a2").goal("b2");
/// let puzzle = reader.read_text("X\nXX\nXXX\nXXXX")?.puzzle;
/// assert_eq!((puzzle.start().peg_count(), puzzle.board().jumps().len()), (9, 18));
/// # Ok::<(), pegsol::file::LoadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    overrides: Overrides,
    legend: Option<String>,
    shape: Option<String>,
    changes: Changes,
    moves: String,
    coordinates: Option<Coordinates>,
}

/// What is known about a text before it is read.
#[derive(Clone, Copy)]
struct Origin<'a> {
    /// What messages call it.
    label: &'a str,
    /// The puzzle's name, unless it gives one.
    name: &'a str,
    /// In lower case, or empty.
    extension: &'a str,
}

const UNNAMED: Origin<'_> = Origin { label: "<text>", name: "", extension: "" };

impl Reader {
    /// The most bytes that a board file or a list of moves may have: 1 MiB.
    pub const MAX_BYTES: usize = 1 << 20;

    /// A reader that takes each file as it stands.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the picture as a puzzle of this game.
    pub fn game(self, game: impl Into<Option<&'static Game>>) -> Self {
        Self { overrides: Overrides { game: game.into(), ..self.overrides }, ..self }
    }

    /// Reads the picture on this lattice.
    pub fn lattice(self, lattice: impl Into<Option<Lattice>>) -> Self {
        Self { overrides: Overrides { lattice: lattice.into(), ..self.overrides }, ..self }
    }

    /// Sets rows with no indent in this way.
    pub fn align(self, align: impl Into<Option<Align>>) -> Self {
        Self { overrides: Overrides { align: align.into(), ..self.overrides }, ..self }
    }

    /// Reads a triangular board that is not staggered as leaning this way.
    pub fn lean(self, lean: impl Into<Option<Lean>>) -> Self {
        Self { overrides: Overrides { lean: lean.into(), ..self.overrides }, ..self }
    }

    /// Has the board write its holes in this way.
    pub fn notation(self, notation: impl Into<Option<Notation>>) -> Self {
        Self { overrides: Overrides { notation: notation.into(), ..self.overrides }, ..self }
    }

    /// Reads the picture with these symbols, given as in `peg=o,empty=.,none=#`.
    pub fn legend<'a>(self, legend: impl Into<Option<&'a str>>) -> Self {
        Self { legend: legend.into().map(str::to_owned), ..self }
    }

    /// Reads this board of a text that holds several: a number from 1, `all` for their rows as one
    /// board, or `gaps` for that with each blank row as a row with no holes.
    pub fn nth<'a>(self, nth: impl Into<Option<&'a str>>) -> Self {
        let nth = nth.into().map(str::to_lowercase);
        Self { overrides: Overrides { nth, ..self.overrides }, ..self }
    }

    /// Lays the cells, in reading order, on the holes of this built-in board.
    pub fn shape<'a>(self, board: impl Into<Option<&'a str>>) -> Self {
        Self { shape: board.into().map(str::to_owned), ..self }
    }

    /// Once the start is set, fills the board's box with empty holes, and adds this many rings of
    /// them. A [goal](Self::goal) and moves name the holes of the larger board.
    pub fn margin(self, rings: impl Into<Option<usize>>) -> Self {
        Self { changes: Changes { margin: rings.into(), ..self.changes }, ..self }
    }

    /// Once the board is read, empties it and fills these holes.
    pub fn fill<'a>(self, holes: impl Into<Option<&'a str>>) -> Self {
        Self { changes: Changes { fill: holes.into().map(str::to_owned), ..self.changes }, ..self }
    }

    /// Takes these as the moves already made, for [`Reading::played`].
    pub fn moves(self, moves: &str) -> Self {
        Self { moves: moves.to_owned(), ..self }
    }

    /// Reads pairs of numbers in those moves as holes, counted in this way.
    pub fn coordinates(self, coordinates: impl Into<Option<Coordinates>>) -> Self {
        Self { coordinates: coordinates.into(), ..self }
    }

    /// Once the board is read, fills it and empties these holes.
    pub fn vacate<'a>(self, holes: impl Into<Option<&'a str>>) -> Self {
        Self {
            changes: Changes { vacate: holes.into().map(str::to_owned), ..self.changes },
            ..self
        }
    }

    /// Once the board is read, sets this goal: `any`, `center`, `complement`, holes or a picture,
    /// several of them parted by `|`, a table such as `{ last = "A" }`, or `@` and a file that holds it.
    pub fn goal<'a>(self, goal: impl Into<Option<&'a str>>) -> Self {
        Self { changes: Changes { goal: goal.into().map(str::to_owned), ..self.changes }, ..self }
    }

    /// Refuses a [goal](Self::goal) that names a file, for a goal that comes from a stranger.
    pub fn without_files(self) -> Self {
        Self { changes: Changes { opens_no_goal_file: true, ..self.changes }, ..self }
    }

    /// Reads the file at this path or, if there is none, the built-in board of this name. A game
    /// ID of Tatham's Pegs or a FEN may stand in place of either.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Reading, LoadError> {
        let (path, name) = (path.as_ref(), &path.as_ref().to_string_lossy());
        let is_path = path.extension().is_some() || name.contains(std::path::is_separator);
        match built_in::find(name) {
            Some(_) if !path.exists() || path.is_dir() => self.read_built_in(name),
            _ if foreign::is_game_id(name) && !path.exists() => {
                self.read(name, Origin { label: "the game ID", ..UNNAMED })
            }
            _ if picture::fen_field(name).is_some()
                && games::is_all_pieces(name)
                && !path.exists() =>
            {
                self.read(name, Origin { label: "the FEN", ..UNNAMED })
            }
            None if !is_path && !path.exists() => {
                let file = Some(format!("{name}.toml")).filter(|file| Path::new(file).is_file());
                Err(built_in::unknown(name)
                    .after(&format!("there is no file {}, and ", quoted(name)))
                    .suggest(name, file.as_deref())
                    .unlocated())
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
        self.read_contents(file, path)
    }

    /// Reads a file that is already open, or that a browser holds, as if it were at this path.
    pub fn read_contents(&self, contents: impl Read, path: &Path) -> Result<Reading, LoadError> {
        let label = &path.to_string_lossy();
        let name = &path.file_stem().unwrap_or_default().to_string_lossy();
        let extension = &path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        self.read(&Self::decode(contents, label)?, Origin { label, name, extension })
    }

    /// Reads a board file or a bare picture from a stream. `name` stands for it in messages, and
    /// names a puzzle that has no name.
    pub fn read_stream(&self, stream: impl Read, name: &str) -> Result<Reading, LoadError> {
        self.read(&Self::decode(stream, name)?, Origin { label: name, name, extension: "" })
    }

    /// Reads the text of a board file, or a bare picture.
    pub fn read_text(&self, text: &str) -> Result<Reading, LoadError> {
        self.read(text, UNNAMED)
    }

    /// Reads one of the [built-in boards](Puzzle::built_in_names).
    pub fn read_built_in(&self, name: &str) -> Result<Reading, LoadError> {
        let text = built_in::find(name).unwrap_or_else(|| Err(built_in::unknown(name)));
        let origin = Origin { label: name, name, extension: "toml" };
        Ok(Reading { label: None, ..self.read(&text.map_err(Fault::unlocated)?, origin)? })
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
        let text = &normalised(text);
        choices::settle(text.len(), |settings| {
            settings.iter().try_fold(self.clone(), Self::with)?.read_once(text, origin)
        })
    }

    fn with(self, Setting { key, flag, .. }: &Setting) -> Result<Self, LoadError> {
        Ok(match *key {
            "lattice" => self.lattice(flag.parse::<Lattice>()?),
            "game" => self.game(flag.parse::<&Game>()?),
            "notation" => self.notation(flag.parse::<Notation>()?),
            "align" => self.align(flag.parse::<Align>()?),
            "lean" => self.lean(flag.parse::<Lean>()?),
            "coordinates" => self.coordinates(flag.parse::<Coordinates>()?),
            "legend" => self.legend(&**flag),
            "goal" => self.goal(&**flag),
            "shape" => self.shape(&**flag),
            _ => self.nth(&**flag),
        })
    }

    /// The settings that act on the text, before there is a puzzle.
    fn overrides(&self) -> Result<Overrides, LoadError> {
        let legend = |flag: &String| {
            GivenLegend::from_flag(flag).map_err(|fault| fault.locate("--legend", flag))
        };
        let shape = self.shape.as_deref().map(Puzzle::built_in).transpose()?;
        let shape = shape.as_ref().map(Puzzle::board);
        Ok(Overrides {
            legend: self.legend.as_ref().map(legend).transpose()?,
            lattice: self.overrides.lattice.or(shape.map(Board::lattice)),
            shape: shape.map(|board| board.holes().filter_map(|hole| board.cell(hole)).collect()),
            is_refilled: self.changes.start_flag().is_some(),
            ..self.overrides.clone()
        })
    }

    /// Reads a text with these settings alone, and stops at the first that is missing.
    fn read_once(&self, text: &str, origin: Origin<'_>) -> Result<Reading, LoadError> {
        let overrides = self.overrides()?;
        let board_file = |overrides: &Overrides| {
            let source = Source::read(text, origin.label, origin.extension, overrides)?;
            let file = BoardFile::read(&source, overrides, origin.name).map_err(|fault| {
                foreign::diagnose(text, fault).locate(origin.label, &source.text)
            })?;
            Ok((source, file))
        };
        let (source, BoardFile { puzzle, drawing, symbols, doubt }) = board_file(&overrides)
            .map_err(|error| {
                let read = |flags: &Overrides| {
                    board_file(flags).map(|(source, file)| source.is_bare.then_some(file.puzzle))
                };
                games::offer(error, text, origin.label, &overrides, read)
            })?;
        if let Some(legend) = symbols.as_ref().filter(|_| source.is_bare) {
            remarks::check(text, legend, &overrides, self.changes.goal.is_some())
                .map_err(|fault| fault.locate(origin.label, text))?;
        }
        let puzzle = self.changes.apply(puzzle, drawing.as_ref(), &overrides, self.coordinates)?;
        let reading = Reading {
            puzzle,
            symbols: symbols.map(|legend| legend.to_string()),
            label: Some(origin.label.to_owned()),
            headings: source.headings,
            is_bare: source.is_bare,
            doubt,
            start_flag: self.changes.start_flag(),
            has_goal_flag: self.changes.goal.is_some(),
            typed_numbers: self
                .overrides
                .notation
                .is_none()
                .then(|| self.changes.in_numbers().next().is_some()),
            moves: self.moves.clone(),
            coordinates: self.coordinates,
        };
        match reading.played() {
            Err(MoveError::Unreadable(question)) if !question.answers.is_empty() => Err(question),
            _ => Ok(reading),
        }
    }
}

pub(super) fn normalised(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn check_size(bytes: usize, label: &str) -> Result<(), LoadError> {
    if bytes > Reader::MAX_BYTES {
        return Err(Fault::new("the input is over 1 MiB, which is the limit").locate(label, ""));
    }
    Ok(())
}

pub(super) fn unreadable(label: &str, error: &std::io::Error) -> Fault {
    Fault::new(format!("cannot read {label}: {error}"))
}

impl Puzzle {
    /// Reads a board file or a bare picture. [`Reader`] has more ways to do so.
    ///
    /// ```
    /// assert_eq!(pegsol::Puzzle::load("boards/english.toml")?.board().holes().len(), 33);
    /// # Ok::<(), pegsol::file::LoadError>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Ok(Reader::new().read_file(path)?.puzzle)
    }

    /// Reads the text of a board file.
    ///
    /// ```
    /// let puzzle = pegsol::Puzzle::from_toml("start = 'XXOX'\ngoal = 'b1'")?;
    /// assert_eq!(puzzle.start().peg_count(), 3);
    /// # Ok::<(), pegsol::file::LoadError>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, LoadError> {
        Ok(Reader::new().read(text, Origin { extension: "toml", ..UNNAMED })?.puzzle)
    }
}
