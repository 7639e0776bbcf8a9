//! The text of `hint`. Its parts stand in the order in which they become known, so that a terminal
//! can show each at once.

use anstyle::{AnsiColor, Style};

use super::proofs::{drawn, suggested, wrapped};
use super::response::shortfall;
use super::table::table;
use super::{Render, Status, Surprise, svg};
use crate::board::State;
use crate::phrases::{self, jumps_listed};
use crate::questions::{HintResponse, JudgedJump, LosingJump, NamedJump};
use crate::solvers::PegsLeft;
use crate::text::counted;

impl Render for HintResponse {
    fn text(&self) -> String {
        let row = |judged: &JudgedJump| {
            let left = judged.pegs_left.map(|PegsLeft { best, bound }| {
                let least = if bound == best { String::new() } else { format!("{bound} to ") };
                format!("leaves {least}{} at best", counted(best, "peg"))
            });
            let jump = self.rest.notation(self.rest.state(), (&judged.jump.jump()).into());
            vec![String::new(), jump, mark(judged.winning), left.unwrap_or_default()]
        };
        let is_shown = |judged: &&JudgedJump| {
            !self.is_won() && (!self.request.one || judged.winning == Some(true))
        };
        let jumps =
            table(&Vec::from_iter(self.jumps.iter().filter(is_shown).map(row)), 2, |_| false);
        let rest = String::from_iter(self.outlook().into_iter().map(|line| line + "\n"));
        self.opening(true) + &rest + &jumps
    }

    fn summary(&self) -> String {
        let why = self.why.iter().map(|why| why.text.clone());
        let (verdict, history) = (self.verdict().to_owned(), self.history(true));
        let lines = [verdict].into_iter().chain(history).chain(why).chain(self.outlook());
        Vec::from_iter(lines).join("\n")
    }

    fn notes(&self) -> Vec<String> {
        Vec::from_iter(shortfall(self.reason, "some of this is undecided"))
    }

    fn status(&self) -> Status {
        Status::unless(self.reason.is_some())
    }

    fn surprise(&self) -> Option<Surprise> {
        let was_never_winnable = self.suggestions.is_some();
        Surprise::of(was_never_winnable, self.puzzle.is_won(self.puzzle.state()))
    }

    fn picture(&self, _: bool) -> Option<String> {
        self.winnable.map(|_| svg::hint(self))
    }
}

impl HintResponse {
    /// As much of the [text](Render::text) as no later news can change, for a hint that is
    /// [under way](crate::questions::News::Hinted).
    pub fn text_so_far(&self) -> String {
        self.winnable.map(|_| self.opening(self.is_traced)).unwrap_or_default()
    }

    fn opening(&self, is_final: bool) -> String {
        let (rest, goal) = (&self.rest, phrases::goal(&self.puzzle));
        let board = rest.diagram(rest.state());
        let why = self.why.as_ref().map(|why| format!("\n{}\n", drawn(rest, &why.argument)));
        let history = String::from_iter(self.history(is_final).iter().map(|line| wrapped(line)));
        format!(
            "{board}\nThe goal is {goal}.\n{}\n{}{history}",
            self.verdict(),
            why.unwrap_or_default()
        )
    }

    fn is_won(&self) -> bool {
        self.rest.is_won(self.rest.state())
    }

    pub(super) fn verdict(&self) -> &'static str {
        match self.winnable {
            _ if self.is_won() => "The game is won: this position meets the goal.",
            Some(true) => "The game can still be won.",
            Some(false) => "The game cannot be won.",
            None => "It is not known yet whether the game can still be won.",
        }
    }

    /// Where the game was lost, and what would have been better, if that `is_final`.
    pub(super) fn history(&self, is_final: bool) -> Vec<String> {
        let Some(losing) = &self.lost_by else {
            let never = (self.is_traced && !self.played.jumps().is_empty()).then(|| {
                "No move was to blame: the puzzle is impossible from its start.".to_owned()
            });
            let suggestions = self.suggestions.as_deref().unwrap_or_default();
            return never.into_iter().chain(suggested(&self.puzzle, suggestions)).collect();
        };
        let before = &self.puzzle.state().after_all(&self.played.jumps()[..losing.jump - 1]);
        let listed = |jumps: &Option<Vec<NamedJump>>| {
            let jumps = Vec::from_iter(jumps.iter().flatten().map(NamedJump::jump));
            (!jumps.is_empty()).then(|| jumps_listed(&self.puzzle, before, &jumps))
        };
        let instead = match listed(&self.instead) {
            _ if self.puzzle.is_won(before) => Some("The goal was met just before it.".to_owned()),
            jumps => jumps.map(|jumps| format!("Instead, {jumps} would have kept the win.")),
        };
        let perhaps = listed(&self.perhaps_instead).filter(|_| !self.request.one);
        let perhaps = perhaps.map(|jumps| format!("It is not known whether {jumps} would have."));
        let better = instead.into_iter().chain(perhaps).filter(|_| is_final);
        [loss(self, losing, before)].into_iter().chain(better).collect()
    }

    /// What is left to play for in a lost game.
    fn outlook(&self) -> Vec<String> {
        let Some(best) = self.best.as_ref().filter(|_| !self.jumps.is_empty()) else {
            return Vec::new();
        };
        vec![
            format!("The best that can still be done is {} left.", counted(best.pegs_left, "peg")),
            format!("One way: {}", self.rest.moves(self.rest.state(), &best.jumps()).join(" ")),
        ]
    }
}

pub(super) fn mark(wins: Option<bool>) -> String {
    let (style, word) = match wins {
        Some(true) => (AnsiColor::Green.on_default(), "winning"),
        Some(false) => (AnsiColor::Red.on_default(), "losing"),
        None => (Style::new(), "undecided"),
    };
    format!("{style}{word}{style:#}")
}

/// Quotes the losing move as it was typed.
fn loss(hint: &HintResponse, losing: &LosingJump, before: &State) -> String {
    let (puzzle, number) = (&hint.puzzle, losing.r#move);
    let (written, length) = hint.played.typed(losing.jump - 1);
    let within = match length {
        1 => String::new(),
        _ => format!(", at the jump {}", puzzle.notation(before, (&losing.holes.jump()).into())),
    };
    format!("The game was lost by move {number}, {written}{within}.")
}
