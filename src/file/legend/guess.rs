//! The symbols that a picture holds, and the legend to offer when they are unclear.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Legend, PEGS, RINGS, is_among, shown, usual_no_hole};
use crate::file::error::{Fault, Setting};
use crate::file::picture::{Mark, Symbol};
use crate::file::write::toml_string;

/// The lines of a table. Read as no hole, they would part each hole from the next.
const RULES: &str = "|│";

/// The remedy of adding a legend with these symbols for a peg, an empty hole and no hole.
pub(super) fn add_legend(parts: [&[Symbol]; 3]) -> Setting {
    // `-1` cannot be listed with others, and a part that is left out keeps its usual symbols.
    let can_be_written =
        |part: &[Symbol]| part.len() == 1 || !part.is_empty() && !part.contains(&Symbol::MinusOne);
    let parts = ["peg", "empty", "none"].iter().zip(parts).filter(|(_, part)| can_be_written(part));
    let parts = parts.map(|(key, part)| {
        format!("{key} = {}", toml_string(&String::from_iter(part.iter().map(Symbol::to_string))))
    });
    Setting(format!("add the line `legend = {{ {} }}`", parts.collect::<Vec<_>>().join(", ")))
}

pub(super) struct SymbolsSeen {
    /// The commonest first.
    pub symbols: Vec<Symbol>,
}

impl SymbolsSeen {
    pub fn of(picture: &[Mark]) -> Self {
        let mut counts = BTreeMap::new();
        picture.iter().for_each(|mark| *counts.entry(mark.symbol).or_insert(0_usize) += 1);
        let mut symbols: Vec<_> = counts.keys().copied().collect();
        symbols.sort_by_key(|symbol| Reverse(counts[symbol]));
        Self { symbols }
    }

    pub fn among(&self, chars: &str) -> Vec<Symbol> {
        self.symbols.iter().copied().filter(|&symbol| is_among(symbol, chars)).collect()
    }

    pub fn unclear(&self, start: &[Mark]) -> Fault {
        let fault = Fault::new("the symbols do not show which are pegs and which are empty holes");
        let rarest = start.iter().find(|mark| Some(&mark.symbol) == self.symbols.last());
        self.offer_legend(rarest.into_iter().fold(fault, |fault, mark| fault.within(mark.span())))
    }

    pub fn offer_legend(&self, fault: Fault) -> Fault {
        let Legend { peg, empty, none } = self.guess();
        let line = || add_legend([&peg, &empty, &none]);
        let is_stray = |&s: &Symbol| !usual_no_hole().contains(&s) && !is_among(s, RINGS);
        let fault = match Vec::from_iter(none.iter().copied().filter(is_stray))[..] {
            [] => fault.offer("say what each symbol stands for; for example, {}", line()),
            [stray] if !is_among(stray, RULES) => fault
                .help(format!("if {} is not part of the board, delete it", shown(stray)))
                .offer("if it stands for no hole, {}", line()),
            _ => fault
                .help("delete what is not part of the board, such as a title or a table's lines")
                .help("a `legend` can say what the board's own symbols stand for"),
        };
        fault.help("or draw a peg as `X`, an empty hole as `O`, and no hole as a space or `#`")
    }

    /// Pegs and rings keep their roles. For a role that is left open, guesses that most holes
    /// hold a peg and few are empty. Whatever remains is no hole.
    fn guess(&self) -> Legend {
        let (mut peg, mut empty) = (self.among(PEGS), self.among(RINGS));
        if self.among("012").len() == 3 {
            // In a matrix of three numbers, 0 is the padding.
            empty.retain(|&symbol| symbol != Symbol::Char('0'));
        }
        if peg.is_empty() {
            let mut holes = self.symbols.iter().filter(|s| !usual_no_hole().contains(s));
            peg.extend(holes.next().or(self.symbols.first()));
            empty.retain(|symbol| !peg.contains(symbol));
        }
        let mut none = self.symbols.clone();
        none.retain(|symbol| !peg.contains(symbol) && !empty.contains(symbol));
        if empty.is_empty() {
            let rarest = none.iter().rposition(|&symbol| !is_among(symbol, RULES));
            let has_spare_peg = peg.len() > 1;
            empty.extend(rarest.map(|n| none.remove(n)).or_else(|| peg.pop_if(|_| has_spare_peg)));
        }
        Legend { peg, empty, none }
    }
}
