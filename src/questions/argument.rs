//! Proofs in a player's words, each with the signs to write on the board. The words name no colour
//! and no place on a page, so they serve for text, pictures and other programs alike.

use indexmap::IndexMap;

use crate::board::{Board, Finish, Goal, Hole, Position, Puzzle};
use crate::phrases::{MOST_NAMED, goal, listed, names, parity};
use crate::proof::stranded::stranded_pegs;
use crate::proof::{Method, Proof};
use crate::text::counted;

/// A goal of one peg anywhere can take a count for each hole, each as large as the board.
const MOST_COUNTS: usize = 24;
/// More sets of holes than this cannot be told apart on one board.
const LETTERS: [&str; 4] = ["A", "B", "C", "D"];
const MARKED: &str = "#";
pub(crate) const STRANDED: &str = "!";

/// One step in showing that a puzzle is impossible.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Argument {
    /// The proofs that it puts into words: all those by position class, or one of another kind.
    /// Stranded pegs take the place of a proof by search, and hold that one.
    pub proofs: Vec<Proof>,
    /// What rules out the goal, or some of its finishes.
    pub claim: String,
    /// Why no jump can change that. It is empty if that is plain, or has been said before.
    pub detail: String,
    /// The signs that the words speak of, in reading order.
    pub marks: Vec<(Hole, String)>,
    /// The finishes that it is the first to rule out.
    pub(crate) finishes: Vec<Finish>,
}

impl Argument {
    /// The claim and the detail.
    pub fn words(&self) -> String {
        format!("{} {}", self.claim, self.detail).trim_end().to_owned()
    }

    /// One that is words alone.
    pub(super) fn saying(claim: String) -> Self {
        let (proofs, detail, marks, finishes) = Default::default();
        Self { proofs, claim, detail, marks, finishes }
    }

    /// Pegs that can never move, and by themselves keep a puzzle from its goal.
    pub(super) fn of_stranded(rest: &Puzzle, pegs: Position) -> Self {
        let (noun, it, stays) =
            match Vec::from_iter(pegs.pegs().flat_map(|at| rest.state().peg(at)))[..] {
                [only] => (rest.kind_name(only.kind), "it", "stays"),
                _ => ("pegs".to_owned(), "they", "stay"),
            };
        let harm = match rest.goals() {
            [_] if rest
                .patterns()
                .flatten()
                .any(|end| end.room().within(pegs) == Position::EMPTY) =>
            {
                "The goal has no peg there.".to_owned()
            }
            _ if rest.pegs_at_goal().1 == 1 && rest.start().peg_count() > 1 => {
                "So more than one peg will always be left.".to_owned()
            }
            _ => format!("The goal cannot be met while {it} {stays}."),
        };
        let claim = format!(
            "Nothing can reach the {noun} in {} any more: {it} can never jump or be taken. {harm}",
            names(rest.board(), pegs, "and")
        );
        let marks = pegs.pegs().map(|hole| (hole, STRANDED.to_owned())).collect();
        Self { marks, ..Self::saying(claim) }
    }
}

pub(crate) fn named_marks(board: &Board, marks: &[(Hole, String)]) -> IndexMap<String, String> {
    marks.iter().map(|(hole, sign)| (board.name(*hole).to_owned(), sign.clone())).collect()
}

/// Why a puzzle is impossible, with no diagrams, for a program that draws the board itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Each rules out some finishes, and together they rule out all.
    pub arguments: Vec<Argument>,
    /// What there is to add after them.
    pub remarks: Vec<String>,
}

impl Explanation {
    /// Explains the proofs of an [impossible](crate::Outcome::Impossible) puzzle.
    pub fn of(puzzle: &Puzzle, proofs: &[Proof]) -> Self {
        if let Some(search) = proofs.iter().find(|proof| matches!(proof, Proof::Search { .. }))
            && let Some(pegs) = stranded_pegs(puzzle)
        {
            let (proofs, finishes) = (vec![search.clone()], puzzle.finishes());
            let argument = Argument { proofs, finishes, ..Argument::of_stranded(puzzle, pegs) };
            return Self { arguments: vec![argument], remarks: Vec::new() };
        }
        let relaxed = puzzle.relaxed();
        let puzzle = relaxed.as_deref().unwrap_or(puzzle);
        let open = puzzle.finishes();
        let mut case = Case { puzzle, all: open.len(), open };
        let mut arguments = Vec::from_iter(case.by_class(proofs));
        let mut counts = proofs.iter().filter_map(|proof| match proof {
            Proof::Pagoda { weights } => Some(weights),
            _ => None,
        });
        for (nth, weights) in counts.by_ref().take(MOST_COUNTS).enumerate() {
            arguments.extend(case.by_count(weights, nth == 0));
        }
        let more = Some(counts.count()).filter(|&more| more > 0).map(|more| {
            format!("The JSON has {} like these, for other finishes.", counted(more, "more count"))
        });
        arguments.extend(proofs.iter().find_map(|proof| case.by_search(proof)));
        Self { arguments, remarks: Vec::from_iter(more) }
    }
}

/// A puzzle, as its finishes are ruled out.
struct Case<'a> {
    puzzle: &'a Puzzle,
    /// How many finishes it has.
    all: usize,
    open: Vec<Finish>,
}

impl Case<'_> {
    /// `None` if there is no such finish.
    fn rule_out(&mut self, is_ruled_out: impl Fn(&Finish) -> bool) -> Option<Vec<Finish>> {
        let finishes = Vec::from_iter(self.open.extract_if(.., |finish| is_ruled_out(finish)));
        (!finishes.is_empty()).then_some(finishes)
    }

    /// Some finishes, as the subject of a sentence.
    fn subject(&self, finishes: &[Finish]) -> String {
        match last_pegs(finishes) {
            _ if self.all == 1 => "the goal".to_owned(),
            Some(holes) if holes == self.puzzle.board().full() => "a last peg anywhere".to_owned(),
            Some(holes) if self.open.is_empty() && holes.peg_count() > MOST_NAMED => {
                "a last peg in any hole that is still possible".to_owned()
            }
            Some(holes) => format!("a last peg in {}", names(self.puzzle.board(), holes, "or")),
            None if finishes.len() == self.all => "each of the goals".to_owned(),
            None => {
                let goals =
                    finishes.iter().map(|&Finish { pegs, free }| Goal::Pattern { pegs, free });
                let some = self.puzzle.clone().with_goals(goals.take(Puzzle::MAX_GOALS));
                format!("ending with {}", goal(&some.expect("these goals fit the board")))
            }
        }
    }

    fn by_class(&mut self, proofs: &[Proof]) -> Option<Argument> {
        let sets = Vec::from_iter(proofs.iter().filter_map(|proof| match *proof {
            Proof::Class { holes } => Some(holes),
            _ => None,
        }));
        let start = self.puzzle.start();
        let finishes = self.rule_out(|finish| {
            sets.iter().any(|&set| {
                set.within(finish.free) == Position::EMPTY
                    && pegs_in(set, start) % 2 != pegs_in(set, finish.pegs) % 2
            })
        })?;
        let (claim, touches, marks) = match (&sets[..], self.colours(&sets, &finishes)) {
            (_, Some(colours)) => {
                (self.three_counts(colours), "one hole of each letter", lettered(&colours))
            }
            (&[set], _) => {
                (self.one_count(set, &finishes), "two of those holes, or none", marked(set))
            }
            _ => (self.several_counts(&sets), "two holes of each letter, or none", lettered(&sets)),
        };
        let mut detail = format!(
            "That is because every jump touches {touches}. This rule of odd and even is called the \
             position class."
        );
        if let Some(holes) = last_pegs(&self.open).filter(|_| !self.open.is_empty()) {
            let holes = names(self.puzzle.board(), holes, "or");
            detail += &format!(" By that rule, the last peg could only end in {holes}.");
        }
        let proofs = sets.into_iter().map(|holes| Proof::Class { holes }).collect();
        Some(Argument { proofs, claim, detail, marks, finishes })
    }

    /// Two sets that cover the board, each with an even number of pegs, are the three colours of the
    /// books: the holes in the first alone, in both, and in the second alone.
    fn colours(&self, sets: &[Position], finishes: &[Finish]) -> Option<[Position; 3]> {
        let &[a, b] = sets else { return None };
        let are_even = sets.iter().all(|&set| pegs_in(set, self.puzzle.start()).is_multiple_of(2));
        let mut colours = [a.without(b), a.within(b), b.without(a)];
        colours.sort_by_key(|colour| colour.pegs().next());
        let covers = a.with(b) == self.puzzle.board().full();
        (are_even && covers && last_pegs(finishes).is_some()).then_some(colours)
    }

    fn three_counts(&self, colours: [Position; 3]) -> String {
        let [a, b, c] = colours.map(|colour| pegs_in(colour, self.puzzle.start()));
        format!(
            "The holes marked A, B and C hold {a}, {b} and {c} pegs. Whatever is played, those \
             numbers are all even or all odd, but a last peg would make one of them 1 and the \
             others 0."
        )
    }

    fn one_count(&self, set: Position, finishes: &[Finish]) -> String {
        let now = pegs_in(set, self.puzzle.start());
        let end = match (finishes, last_pegs(finishes)) {
            ([only], _) if self.all == 1 => {
                format!("the goal has {} there", pegs_in(set, only.pegs))
            }
            (_, Some(_)) if now.is_multiple_of(2) => "a last peg there would make it 1".to_owned(),
            (_, Some(_)) => "a last peg anywhere else would make it 0".to_owned(),
            _ => format!("{} needs it {}", self.subject(finishes), parity(now + 1)),
        };
        format!(
            "The holes marked {MARKED} hold {}. Whatever is played, that number stays {}, but {end}.",
            counted(now, "peg"),
            parity(now)
        )
    }

    fn several_counts(&self, sets: &[Position]) -> String {
        let (drawn, others) = sets.split_at(sets.len().min(LETTERS.len()));
        let counts = drawn.iter().map(|&set| pegs_in(set, self.puzzle.start()).to_string());
        let others = match others.len() {
            0 => String::new(),
            more => format!(", and the JSON has {} of holes", counted(more, "more such set")),
        };
        format!(
            "The holes marked {} hold {} pegs{others}. Whatever is played, an odd one of those \
             numbers stays odd and an even one even, which {} the goal would not allow.",
            listed(&LETTERS[..drawn.len()], "and"),
            listed(&Vec::from_iter(counts), "and"),
            if self.open.is_empty() { "meeting" } else { "some ways of meeting" },
        )
    }

    fn by_count(&mut self, weights: &[i64], is_first: bool) -> Option<Argument> {
        let (board, now) = (self.puzzle.board(), total_weight(weights, self.puzzle.start()));
        let needed_for = |finish: &Finish| total_weight(weights, lightest(weights, *finish));
        let finishes = self.rule_out(|finish| now < needed_for(finish))?;
        let needed = finishes.iter().map(needed_for).min()?;
        let is_exact = finishes.iter().all(|end| end.is_exact() && needed_for(end) == needed);
        let least = if is_exact { "" } else { "at least " };
        let need = format!("{} needs {least}{needed}", self.subject(&finishes));
        let weighted = board.holes().zip(weights).filter(|&(_, &weight)| weight != 0);
        let counting = Position::from_iter(weighted.clone().map(|(hole, _)| hole));
        let (claim, detail, marks) = if weighted.clone().any(|(_, &weight)| weight != 1) {
            (
                format!(
                    "The pegs stand on numbers that add up to {now}. No jump can raise that total, \
                     but {need}."
                ),
                "That is because the hole that a jump fills never counts for more than the two that \
                 it empties. Such numbers are called a pagoda function.",
                weighted.map(|(hole, weight)| (hole, weight.to_string())).collect(),
            )
        } else if counting == board.full() {
            let pegs = counted(now, "peg");
            (
                format!("The board holds {pegs} and every jump takes one, but {need}."),
                "",
                Vec::new(),
            )
        } else {
            (
                format!(
                    "The holes marked {MARKED} hold {}. No jump can raise that number, but {need} \
                     there.",
                    counted(now, "peg")
                ),
                "That is because a jump that fills one of those holes also empties one.",
                marked(counting),
            )
        };
        let detail = if is_first { detail } else { "" }.to_owned();
        let proofs = vec![Proof::Pagoda { weights: weights.to_vec() }];
        Some(Argument { proofs, claim, detail, marks, finishes })
    }

    fn by_search(&mut self, proof: &Proof) -> Option<Argument> {
        let &Proof::Search { method, .. } = proof else { return None };
        let end = if self.open.len() == self.all { "the goal" } else { "a finish that is left" };
        let claim = match method {
            Method::Parts => format!(
                "The pegs form groups that can never meet. Trying every way to play each group \
                 shows that together they cannot reach {end}."
            ),
            Method::JumpCounts => format!(
                "Working out how often each jump would have to be made to reach {end} shows that no \
                 numbers fit, in any order of play."
            ),
            Method::Positions | Method::Diagram => {
                format!("Trying every way to play shows that none reaches {end}.")
            }
        };
        let (proofs, finishes) = (vec![proof.clone()], std::mem::take(&mut self.open));
        Some(Argument { proofs, finishes, ..Argument::saying(claim) })
    }
}

fn pegs_in(set: Position, position: Position) -> usize {
    position.within(set).peg_count()
}

/// The holes of some finishes, if each is one peg.
pub(crate) fn last_pegs(finishes: &[Finish]) -> Option<Position> {
    let is_lone = |finish: &Finish| finish.is_exact() && finish.pegs.peg_count() == 1;
    finishes.iter().try_fold(Position::EMPTY, |all, one| is_lone(one).then(|| all.with(one.pegs)))
}

fn marked(set: Position) -> Vec<(Hole, String)> {
    set.pegs().map(|hole| (hole, MARKED.to_owned())).collect()
}

/// In each hole, the letters of the sets that it is in.
fn lettered(sets: &[Position]) -> Vec<(Hole, String)> {
    let named = || sets.iter().zip(LETTERS);
    let letters = |hole| named().filter(|(set, _)| set.has_peg(hole)).map(|it| it.1).collect();
    let holes = named().fold(Position::EMPTY, |all, (&set, _)| all.with(set));
    holes.pegs().map(|hole| (hole, letters(hole))).collect()
}

/// What a pagoda function gives the pegs in these holes.
fn total_weight(weights: &[i64], pegs: Position) -> i128 {
    pegs.pegs().map(|hole| i128::from(weights.get(hole.index()).copied().unwrap_or(0))).sum()
}

/// The position of least weight that meets a finish.
pub(crate) fn lightest(weights: &[i64], finish: Finish) -> Position {
    let is_negative = |&hole: &Hole| weights.get(hole.index()).is_some_and(|&weight| weight < 0);
    finish.pegs.with(finish.free.pegs().filter(is_negative).collect())
}
