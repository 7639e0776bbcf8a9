//! Kinds of peg and the pegs of a position, as responses hold them.

use schemars::JsonSchema;
use serde::Serialize;

use super::NamedHole;
use crate::board::{Kind, Landing, Look, Puzzle, State};

/// What a peg may do, and what may be done to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Kind")]
pub struct NamedKind {
    /// Its symbol in a picture.
    pub symbol: char,
    /// What to call it, such as `rook`.
    pub name: String,
    /// How it is drawn. With none, it is a peg that bears its symbol.
    pub look: Option<Look>,
    /// Its `[column, row]` directions. With none, it has the board's.
    pub steps: Option<Vec<[i32; 2]>>,
    /// Whether each step is used only as written.
    pub one_way: bool,
    /// Whether it may first cross any number of empty holes in a line.
    pub slides: bool,
    /// Where its jumps end.
    pub lands: Landing,
    /// The kinds that may take it. With no list, all may.
    pub taken_by: Option<Vec<char>>,
    /// How often each peg of this kind may jump, if there is a limit.
    pub most_jumps: Option<u16>,
    /// All of that in a sentence.
    pub rules: String,
}

impl NamedKind {
    /// The puzzle's kinds. The plain peg is left out if it is neither declared nor in play.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let has_plain = puzzle.state().pegs().any(|(_, peg)| peg.kind == Kind::PLAIN);
        let kinds =
            puzzle.kinds().iter().filter(|&it| has_plain || *it != Kind::plain(Kind::PLAIN));
        let named = |kind: &Kind| {
            let Kind { symbol, look, steps, one_way, slides, lands, taken_by, most_jumps, .. } =
                kind.clone();
            let (name, rules) = (kind.noun(), rules(kind));
            Self { symbol, name, look, steps, one_way, slides, lands, taken_by, most_jumps, rules }
        };
        kinds.map(named).collect()
    }
}

/// `slides to a peg and lands on it, along rows and columns; at most twice`
fn rules(kind: &Kind) -> String {
    let motion = match (kind.slides, kind.lands) {
        (false, Landing::Beyond) => "jumps over a neighbour",
        (false, Landing::On) => "lands on a peg one step away",
        (true, Landing::Beyond) => "slides to a peg and jumps over it",
        (true, Landing::On) => "slides to a peg and lands on it",
    };
    let way = if kind.one_way { ", one way only" } else { "" };
    let mut clauses = vec![match kind.steps.as_deref() {
        _ if kind.most_jumps == Some(0) => "never moves".to_owned(),
        Some([]) => "never moves".to_owned(),
        Some(steps) => format!("{motion}, {}", directions(steps, kind.one_way)),
        None => format!("{motion}{way}"),
    }];
    clauses.extend(kind.most_jumps.filter(|&most| most > 0).map(|most| match most {
        1 => "at most once".to_owned(),
        2 => "at most twice".to_owned(),
        _ => format!("at most {most} times"),
    }));
    clauses.extend(kind.taken_by.as_ref().map(|takers| match &takers[..] {
        [] => "nothing takes it".to_owned(),
        _ => format!(
            "only {} may take it",
            Vec::from_iter(takers.iter().map(char::to_string)).join(" or ")
        ),
    }));
    clauses.join("; ")
}

/// Steps in words where they have a name, and otherwise as a board file has them.
fn directions(steps: &[[i32; 2]], one_way: bool) -> String {
    const NAMED: [(&str, &[[i32; 2]]); 5] = [
        ("along rows and columns", &[[1, 0], [0, 1], [-1, 0], [0, -1]]),
        ("diagonally", &[[1, 1], [1, -1], [-1, 1], [-1, -1]]),
        (
            "in all eight directions",
            &[[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]],
        ),
        (
            "as a knight steps",
            &[[1, 2], [2, 1], [1, -2], [2, -1], [-1, 2], [-2, 1], [-1, -2], [-2, -1]],
        ),
        ("diagonally up the page", &[[1, -1], [-1, -1]]),
    ];
    let back = steps.iter().filter(|_| !one_way).map(|step| step.map(i32::wrapping_neg));
    let all = Vec::from_iter(steps.iter().copied().chain(back));
    let is_same = |named: &[[i32; 2]]| {
        all.iter().all(|it| named.contains(it)) && named.iter().all(|it| all.contains(it))
    };
    match NAMED.iter().find(|(_, named)| is_same(named)) {
        Some((words, _)) => (*words).to_owned(),
        None => format!("by the steps {steps:?}{}", if one_way { ", one way only" } else { "" }),
    }
}

/// A peg in its hole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Peg")]
pub struct NamedPeg {
    /// Where it is.
    pub hole: NamedHole,
    /// The symbol of its kind.
    pub kind: char,
    /// How often it may still jump, if its kind has a limit.
    pub jumps_left: Option<u16>,
}

impl NamedPeg {
    /// The pegs of a state, in reading order. The classic game has no such list.
    pub fn all(puzzle: &Puzzle, state: &State) -> Vec<Self> {
        let pegs = state.pegs().filter(|_| !puzzle.kinds().is_empty());
        let named = pegs.map(|(hole, peg)| Self {
            hole: NamedHole::of(puzzle.board(), hole),
            kind: peg.kind,
            jumps_left: peg.jumps_left,
        });
        named.collect()
    }
}
