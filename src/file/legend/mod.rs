//! What the symbols of a picture stand for.

mod guess;
mod inference;

use std::fmt;

use super::error::{Fault, quoted};
use super::picture::{Mark, Symbol};
use super::value::Value;

const PEGS: &str = "Xx*●1";
const RINGS: &str = "Oo0○";

fn symbols(chars: &str) -> Vec<Symbol> {
    chars.chars().map(Symbol::Char).collect()
}

fn is_among(symbol: Symbol, chars: &str) -> bool {
    matches!(symbol, Symbol::Char(char) if chars.contains(char))
}

fn usual_no_hole() -> Vec<Symbol> {
    [symbols(".-#_"), vec![Symbol::MinusOne]].concat()
}

#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    pub peg: Vec<Symbol>,
    pub empty: Vec<Symbol>,
    /// A space is always no hole. After `vacate` with round pegs, `.` is here and in `empty`.
    pub none: Vec<Symbol>,
}

impl Legend {
    /// The value of the `legend` key, which need not give all three parts.
    pub fn read(value: Value<'_>) -> Result<Self, Fault> {
        let example = "for example, `legend = { peg = \"+\", empty = \".\", none = \"#\" }`";
        let table = value.table(&["peg", "empty", "none"]).map_err(|fault| fault.help(example))?;
        let mut taken = Vec::new();
        let mut part = |key| {
            let Some(value) = table.get(key) else { return Ok(Vec::new()) };
            let part = match value.text()?.trim() {
                "-1" => vec![Symbol::MinusOne],
                "" if key != "none" => {
                    let fault = value.fault("a space always stands for no hole");
                    return Err(fault.help("give the `legend` a symbol that can be seen"));
                }
                text if text.chars().count() > MOST_SYMBOLS => {
                    return Err(value.fault("this is too long for a symbol").help(example));
                }
                text => symbols(text),
            };
            if let Some(twice) = part.iter().find(|symbol| taken.contains(*symbol)) {
                let message = format!("the `legend` gives {} two meanings", shown(*twice));
                return Err(value.fault(message).help("draw each thing with a symbol of its own"));
            }
            taken.extend(part.iter().copied());
            Ok(part)
        };
        Ok(Self { peg: part("peg")?, empty: part("empty")?, none: part("none")? })
    }

    pub fn symbols(&self) -> Vec<Symbol> {
        [&self.peg[..], &self.empty, &self.none].concat()
    }

    pub fn knows(&self, symbol: Symbol) -> bool {
        [&self.peg, &self.empty, &self.none].iter().any(|part| part.contains(&symbol))
    }

    /// Fills in the parts that the file's legend leaves out, and checks the start against it.
    pub fn completed(mut self, start: &[Mark]) -> Result<Self, Fault> {
        let spare = |legend: &Self, choices: &str| {
            let drawn = start.iter().map(|mark| mark.symbol).filter(|&s| is_among(s, choices));
            Vec::from_iter(drawn.chain(symbols(choices)).find(|&symbol| !legend.knows(symbol)))
        };
        if self.peg.is_empty() {
            let has_peg = start.iter().any(|mark| is_among(mark.symbol, PEGS));
            let is_round = !has_peg && !self.empty.is_empty();
            self.peg = spare(&self, if is_round { "XOo" } else { PEGS });
        }
        if self.empty.is_empty() {
            self.empty = spare(&self, RINGS);
        }
        if self.none.is_empty() {
            self.none = usual_no_hole().into_iter().filter(|&s| !self.knows(s)).collect();
        }
        match start.iter().find(|mark| !self.knows(mark.symbol)) {
            Some(stranger) => Err(self.refuse(stranger)),
            None => Ok(self),
        }
    }

    /// The fault of a symbol that this legend does not know.
    pub fn refuse(&self, stranger: &Mark) -> Fault {
        unknown(stranger).help(format!("here {self}; use those, or give the symbol in a `legend`"))
    }

    /// This legend without the symbols that a picture does not use.
    pub fn used_by(&self, picture: &[Mark]) -> Self {
        let used = |part: &[Symbol]| {
            let is_drawn = |symbol: &Symbol| picture.iter().any(|mark| mark.symbol == *symbol);
            part.iter().copied().filter(is_drawn).collect::<Vec<_>>()
        };
        let mut empty = used(&self.empty);
        empty.retain(|symbol| !self.none.contains(symbol));
        Self { peg: used(&self.peg), empty, none: used(&self.none) }
    }
}

/// A part of a legend may list a few symbols that mean the same, such as `Xx`.
const MOST_SYMBOLS: usize = 16;

/// `` `X` is a peg, `O` is an empty hole ``
impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [(&self.peg, "a peg"), (&self.empty, "an empty hole"), (&self.none, "no hole")];
        let parts = parts.iter().filter(|(part, _)| !part.is_empty()).map(|(part, meaning)| {
            let part: Vec<_> = part.iter().copied().map(shown).collect();
            format!("{} is {meaning}", part.join(" or "))
        });
        f.write_str(&parts.collect::<Vec<_>>().join(", "))
    }
}

fn shown(symbol: Symbol) -> String {
    quoted(&symbol.to_string())
}

fn unknown(stranger: &Mark) -> Fault {
    Fault::at(stranger.span(), format!("unknown symbol {}", shown(stranger.symbol)))
}
