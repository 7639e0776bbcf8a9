//! The rules that can be added to plain backtracking, one by one.

use std::fmt;
use std::str::FromStr;

use crate::text::{one_line, shortened};

/// One way to spare a depth-first search some work. None of them can lose a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PruningRule {
    /// Never enter a position twice.
    Table,
    /// Never enter a mirror image of a position that was entered. Without the table, the search
    /// remembers only the other jumps from the same position.
    Symmetry,
    /// Never enter a position that a pagoda function shows to be lost.
    Pagoda,
    /// Try the jump with the best score first.
    Order,
}

impl PruningRule {
    /// Every rule, in the order in which [`compare`](crate::solvers::compare) adds them.
    pub const ALL: &[Self] = &[Self::Table, Self::Symmetry, Self::Pagoda, Self::Order];

    /// Its word in a list of rules.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Symmetry => "symmetry",
            Self::Pagoda => "pagoda",
            Self::Order => "order",
        }
    }
}

/// A set of rules. It is written as their names with commas between, or as `none`.
///
/// ```
/// use pegsol::solvers::{Pruning, PruningRule};
///
/// let pruning = Pruning::NONE.with(PruningRule::Symmetry).with(PruningRule::Table);
/// assert_eq!(pruning.to_string(), "table,symmetry");
/// assert_eq!("symmetry, table".parse(), Ok(pruning));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pruning(u8);

impl Pruning {
    /// The bare recursion, which plays every game until one is won.
    pub const NONE: Self = Self(0);
    /// Every rule.
    pub const ALL: Self = Self((1 << PruningRule::ALL.len()) - 1);

    /// These rules and another.
    #[must_use]
    pub const fn with(self, rule: PruningRule) -> Self {
        Self(self.0 | 1 << rule as u8)
    }

    /// These rules but for one.
    #[must_use]
    pub const fn without(self, rule: PruningRule) -> Self {
        Self(self.0 & !(1 << rule as u8))
    }

    /// Whether the rule is among them.
    pub const fn has(self, rule: PruningRule) -> bool {
        self.0 & 1 << rule as u8 != 0
    }

    /// The rules, in the order of [`PruningRule::ALL`].
    pub fn rules(self) -> impl Iterator<Item = PruningRule> {
        PruningRule::ALL.iter().copied().filter(move |&rule| self.has(rule))
    }
}

impl FromIterator<PruningRule> for Pruning {
    fn from_iter<I: IntoIterator<Item = PruningRule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Display for Pruning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Vec::from_iter(self.rules().map(PruningRule::name)).join(",");
        f.write_str(if names.is_empty() { "none" } else { &names })
    }
}

/// A word that has no place in a list of pruning rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a rule; list any of table, symmetry, pagoda and order, or give `none` or `all` alone"
)]
pub struct UnknownRule(String);

impl FromStr for Pruning {
    type Err = UnknownRule;

    fn from_str(list: &str) -> Result<Self, UnknownRule> {
        let rule = |word: &str| {
            let found = PruningRule::ALL.iter().find(|rule| rule.name() == word.trim());
            found.copied().ok_or_else(|| UnknownRule(shortened(&one_line(word), 40)))
        };
        match &*list.trim().to_ascii_lowercase() {
            "none" => Ok(Self::NONE),
            "all" => Ok(Self::ALL),
            list => list.split(',').map(rule).collect(),
        }
    }
}
