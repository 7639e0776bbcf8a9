//! Which engines serve which question, from when, and with what share. `docs/search.md` says what
//! each of them buys. The figures were found by trial on the puzzles described there.

use Due::*;
use Name::*;
use Share::*;

use crate::limits::UNLIMITED;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Passes,
    Fractions,
    Pagodas,
    Fibonacci,
    JumpCounts,
    BranchAndCut,
    Gathering,
    Saturation,
    Bidirectional,
    Bitmap,
    Levels,
    /// A whole search for each task, begun afresh in ever longer rounds.
    Searches,
    /// Lists the finishes that would meet the bound on the pegs left.
    Listing,
    /// Solves for those finishes.
    Tries,
    Beams,
    Deepening,
}

/// The engines of one question.
pub(crate) struct Rota {
    /// It works whenever no other engine is due.
    pub lead: Name,
    /// The first with something to do goes first. An engine's later row replaces its earlier one.
    pub rows: &'static [Row],
}

/// An engine, when it begins, its share, and what more it gets if the lead has to give up.
pub(crate) struct Row(pub Name, pub Due, pub Share, pub u64);

/// The lead's work by which an engine begins. A program is the cost of one linear program on the
/// board, which is a fair measure of when a puzzle has proved hard for its size.
#[derive(Clone, Copy)]
pub(crate) enum Due {
    Work(u64),
    Programs(u64),
    /// So many programs or so much work, whichever is less.
    Sooner(u64, u64),
    /// The same, whichever is more.
    Later(u64, u64),
    /// So much work, or at once on a board where one program costs as much.
    WorkOrSize(u64),
    /// So many programs, in a [mid-game](crate::board::PlainPuzzle::is_midgame).
    Midgame(u64),
    /// So much work, in a job that has a work folder.
    OnDisk(u64),
    /// As `Sooner`, but of [all the searching](Share::OfAll).
    OfAllSooner(u64, u64),
}

/// The work that an engine earns for each unit of another's.
#[derive(Clone, Copy)]
pub(crate) enum Share {
    /// It takes a single step, whatever that costs.
    Once,
    OfLead(Ratio),
    /// Of all the searching: the work of the whole question, but for engines with such a share.
    OfAll(Ratio),
}

/// On a board whose bitmap is brief, is long, or does not fit.
pub(crate) type Ratio = [f64; 3];

const fn always(ratio: f64) -> Ratio {
    [ratio; 3]
}

/// Passes solve the classic boards within this work, so on a person's puzzle they have it to
/// themselves. Only the engines that run once do not wait for it.
pub(crate) const HEAD_START: u64 = 100_000;

pub(crate) const SOLVE: Rota = Rota {
    lead: Passes,
    rows: &[
        // Most solvable puzzles are solved before a linear program could finish.
        Row(Fractions, Programs(2), Once, UNLIMITED),
        Row(Pagodas, Later(2, HEAD_START), Once, UNLIMITED),
        // On a small board the program comes sooner, and its weights are easier to check.
        Row(Fibonacci, WorkOrSize(20_000), Once, UNLIMITED),
        Row(BranchAndCut, Programs(2), OfLead(always(1.0)), 1 << 24),
        // Once a mid-game is hard, passes seldom settle it. Cuts, beams or levels mostly do.
        Row(BranchAndCut, Midgame(32), OfLead(always(3.0)), 1 << 24),
        Row(JumpCounts, Programs(16), OfLead(always(1.0)), 0),
        Row(Gathering, Programs(16), OfLead(always(1.0)), 0),
        Row(Gathering, Midgame(16), OfLead(always(5.0)), 0),
        // A long strip is hard for passes well before it has cost what makes other boards hard.
        Row(Saturation, Sooner(16, 1 << 21), OfLead(always(1.0)), UNLIMITED),
        // Large levels hold back until the jump counts have had their chance.
        Row(Bidirectional, Programs(2), OfLead(always(0.25)), UNLIMITED),
        Row(Bidirectional, Programs(64), OfLead(always(1.0)), UNLIMITED),
        Row(Bidirectional, Midgame(64), OfLead(always(3.0)), UNLIMITED),
        // What the others have not settled in some seconds, they seldom settle at all. These give
        // the levels most of the time, and then nearly all.
        Row(Bidirectional, OnDisk(1 << 22), OfLead(always(8.0)), UNLIMITED),
        Row(Bidirectional, OnDisk(1 << 24), OfLead(always(64.0)), UNLIMITED),
    ],
};

/// Jump counts and diagrams make far smaller certificates if they succeed, and levels always do.
pub(crate) const CERTIFY: Rota = Rota {
    lead: Levels,
    rows: &[
        Row(JumpCounts, Work(0), OfLead(always(1.0)), 1 << 26),
        // A list of fewer positions is easier to read than a diagram.
        Row(Saturation, Work(1000), OfLead(always(1.0)), UNLIMITED),
    ],
};

pub(crate) const HINT: Rota = Rota {
    lead: Searches,
    rows: &[
        // A position that outlasts the first searches is usually lost, and then far dearer still,
        // so a brief bitmap hardly waits. The searches nearly always finish before a long one.
        Row(Bitmap, Work(1), OfAll([64.0, 0.125, 0.0]), UNLIMITED),
        // On a board small enough for a bitmap, the passes seldom miss a solution.
        Row(Gathering, Programs(1), OfLead([0.125, 0.125, 0.5]), 0),
    ],
};

/// The fewest pegs after each jump of a lost game.
pub(crate) const PEGS_LEFT: Rota = Rota {
    lead: Searches,
    rows: &[
        Row(Saturation, Programs(1), OfLead(always(0.5)), UNLIMITED),
        // Most jumps do as well as the best, which the searches show far sooner.
        Row(Bitmap, Work(0), OfAll([1.0, 0.25, 0.0]), UNLIMITED),
    ],
};

/// Most of the work may go into the tries, so the engines that follow them are paid for that too.
pub(crate) const FEWEST_PEGS: Rota = Rota {
    lead: Passes,
    rows: &[
        Row(Tries, Work(0), OfLead(always(4.0)), UNLIMITED),
        Row(Listing, OfAllSooner(3, UNLIMITED), OfAll(always(0.33)), 0),
        Row(Bitmap, OfAllSooner(3, UNLIMITED), OfAll([1.33, 0.67, 0.0]), UNLIMITED),
        Row(Saturation, OfAllSooner(3, 3 << 18), OfAll(always(0.33)), UNLIMITED),
        Row(Gathering, Programs(1), OfLead(always(1.0)), 0),
        Row(Gathering, Midgame(1), OfLead(always(3.0)), 0),
        Row(Levels, Work(0), OfAll(always(0.33)), UNLIMITED),
    ],
};

pub(crate) const MOST_PEGS: Rota =
    Rota { lead: Beams, rows: &[Row(Levels, Work(0), OfLead(always(1.0)), UNLIMITED)] };

/// Where a bitmap fits, a proof is in reach and gets most of the work. Elsewhere beams matter more.
pub(crate) const FEWEST_MOVES: Rota =
    Rota { lead: Beams, rows: &[Row(Deepening, Work(0), OfLead([4.0, 4.0, 0.1]), UNLIMITED)] };

/// In a short game a proof is in reach on any board.
pub(crate) const FEWEST_MOVES_OF_SHORT_GAME: Rota =
    Rota { lead: Beams, rows: &[Row(Deepening, Work(0), OfLead(always(4.0)), UNLIMITED)] };
pub(crate) const MOST_PEGS_FOR_QUICK_PROOF: usize = 28;

/// The levels give up as soon as they look like more work than the bitmap.
pub(crate) const COUNT: Rota =
    Rota { lead: Levels, rows: &[Row(Bitmap, Work(0), OfLead(always(1.0)), UNLIMITED)] };
