//! Memoised backtracking with symmetry: make a jump, search on, undo it, and remember what lost.
//!
//! It runs in passes. Each tries the jumps in another order, and is allowed more than the one
//! before, so a bad first choice costs little. What one pass proves lost, the next need not search.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::guide::{self, Guide, Scope};
use super::{Endings, Game, Play, Table};
use crate::board::{Jump, Move, Position};
use crate::limits::{Budget, Stop};
use crate::search::backtrack::{BeamThreshold, Fate, Observer};
use crate::search::pruning::{Pruning, PruningRule};
use crate::search::score::Score;

/// Positions between reports to the budget: well under a millisecond's worth.
const STRIDE: u64 = 256;

/// What a search looks for. It may be made harder between runs, and never easier, since what was
/// lost is remembered.
pub(crate) enum Aim {
    Reach(Endings),
    /// The same, with at most so many moves from the start.
    ReachInMoves(Endings, usize),
    /// A position with no jump to play, and at least so many pegs.
    GetStuck(usize),
}

/// What is known of a position, from worst to best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Known {
    #[default]
    Lost,
    /// It cannot be won in the moves that are left.
    Short,
    /// The pass with this number has been there, and left some jumps out.
    Tried(u32),
    Won,
}

/// Why a pass ended early.
enum Halt {
    Spent,
    Limit(Stop),
}

pub(crate) struct Search<'a> {
    aim: Aim,
    guide: Box<dyn Guide + 'a>,
    pruning: Pruning,
    /// Tests the occupancy of a position, which is lost if it fails.
    pub sieve: Option<Box<dyn Fn(Position) -> bool + 'a>>,
    known: Table<Known>,
    /// For a position and the peg that last moved, a number of further moves that is too few, plus 1.
    too_few: Table<u16>,
    forgotten: u64,
    passes: u32,
    random: ChaCha8Rng,
    /// The jumps still to try at every depth, as one stack.
    choices: Vec<(Score, Jump)>,
    legal: Vec<Jump>,
    key: Vec<u64>,
    /// The line from the start that the last run found.
    pub found: Vec<Jump>,
    /// The longest line played.
    pub longest: Vec<Jump>,
    /// The positions entered, counting each time that one was.
    pub positions: u64,
    /// Those that the budget has been told of.
    reported: u64,
}

/// What holds for one pass.
struct Pass<'a, 'b> {
    budget: &'a Budget,
    observer: Option<&'a mut Observer<'b>>,
    threshold: BeamThreshold,
    /// The search gives up when it has entered this many positions.
    until: u64,
    /// Whether a position that is known to be won will do, with no line to show for it.
    trusts_wins: bool,
}

impl<'a> Search<'a> {
    /// The search with every rule.
    pub fn new(game: &'a Game, aim: Aim, budget: &Budget) -> Self {
        Self::with_rules(game, aim, Pruning::ALL, budget)
    }

    /// The symmetry is that of the game's group, whatever the rules say. With no table, it only
    /// compares the jumps of one position.
    pub fn with_rules(game: &'a Game, aim: Aim, pruning: Pruning, budget: &Budget) -> Self {
        Self {
            guide: guide::choose(game, &aim),
            aim,
            pruning,
            sieve: None,
            known: Table::new(budget),
            too_few: Table::new(budget),
            forgotten: 0,
            passes: 0,
            random: ChaCha8Rng::seed_from_u64(0),
            choices: Vec::new(),
            legal: Vec::new(),
            key: Vec::new(),
            found: Vec::new(),
            longest: Vec::new(),
            positions: 0,
            reported: 0,
        }
    }

    /// How many positions the `nth` pass keeps at each depth, if not all.
    pub fn width(&self, nth: u32) -> Option<usize> {
        self.guide.scope(nth, 0).width
    }

    pub fn tighten(&mut self, aim: Aim) {
        self.aim = aim;
    }

    /// Whether the aim can be met from a position, which is left as it was. If so, the whole line
    /// is in [`found`](Self::found).
    pub fn solve(&mut self, play: &mut Play, budget: &Budget) -> Result<bool, Stop> {
        self.run(play, false, budget)
    }

    /// As [`solve`](Self::solve), but with no line, so that earlier wins can be used.
    pub fn is_winnable(&mut self, play: &mut Play, budget: &Budget) -> Result<bool, Stop> {
        self.run(play, true, budget)
    }

    /// Whether an earlier run has won from here.
    pub fn has_won(&self, play: &Play) -> bool {
        self.known.get(play.class()) == Some(&Known::Won) || self.is_met(play)
    }

    fn run(&mut self, play: &mut Play, trusts_wins: bool, budget: &Budget) -> Result<bool, Stop> {
        let mut passes = (0..).map(|nth| self.pass(play, Some(nth), trusts_wins, budget, None));
        passes.find_map(Result::transpose).expect("the passes never end")
    }

    /// Runs the `nth` pass, or with no number one that leaves nothing out. The answer is `None` if
    /// that was not enough.
    pub fn pass(
        &mut self,
        play: &mut Play,
        nth: Option<u32>,
        trusts_wins: bool,
        budget: &Budget,
        mut observer: Option<Observer>,
    ) -> Result<Option<bool>, Stop> {
        let moves = Move::group(play.line()).count();
        self.positions += 1;
        if self.is_short_of_moves(play, moves) {
            return Ok(Some(false));
        } else if self.is_met(play) {
            self.found = play.line().to_vec();
            let _ = self.report(budget);
            return Ok(Some(true));
        }
        match self.known.get(play.class()) {
            Some(Known::Lost) => return Ok(Some(false)),
            Some(Known::Won) if trusts_wins => return Ok(Some(true)),
            _ => self.passes += 1,
        }
        self.guide.begin(play, self.random.random());
        let Scope { width, positions } =
            nth.map_or(Scope::WHOLE, |nth| self.guide.scope(nth, play.peg_count() as u64));
        let depths = play.line().len() + play.peg_count();
        let memory = width.and_then(|width| BeamThreshold::reserve(width, depths, budget));
        let threshold = BeamThreshold::new(width.filter(|_| memory.is_some()), depths);
        let until = self.positions.saturating_add(positions);
        let pass = &mut Pass { budget, observer: observer.as_mut(), threshold, until, trusts_wins };
        self.choices.clear();
        let ended = if self.is_hopeless(play) {
            Ok(Known::Lost)
        } else {
            self.explore(play, 0, moves, pass)
        };
        let checked = self.report(budget);
        match ended {
            Ok(Known::Won) => Ok(Some(true)),
            Ok(Known::Lost | Known::Short) => Ok(Some(false)),
            Ok(Known::Tried(_)) | Err(Halt::Spent) => checked.map(|()| None),
            Err(Halt::Limit(stop)) => Err(stop),
        }
    }

    /// Searches on from a position that is neither an ending nor hopeless, and leaves it as it was.
    fn explore(
        &mut self,
        play: &mut Play,
        score: Score,
        moves: usize,
        pass: &mut Pass,
    ) -> Result<Known, Halt> {
        self.note_visit(play, pass)?;
        let (first, depth) = (self.choices.len(), play.line().len());
        let landed = play.line().last().map(|jump| jump.to);
        self.list_choices(play);
        let (mut best, mut sisters) = (Known::Lost, Vec::new());
        for next in first..self.choices.len() {
            let (change, jump) = self.choices[next];
            let (score, moves) =
                (score.saturating_add(change), moves + usize::from(landed != Some(jump.from)));
            let known = play.after(jump, |play| {
                let (fate, known) = self.judge(play, score, moves, &mut sisters, pass);
                self.positions += u64::from(fate == Fate::Entered);
                pass.observer.iter_mut().for_each(|observer| observer(depth, jump, fate));
                known.map_or_else(|| self.explore(play, score, moves, pass), Ok)
            })?;
            best = best.max(known);
            if best == Known::Won {
                break;
            }
        }
        self.choices.truncate(first);
        self.remember(play, best, moves).map_err(Halt::Limit)?;
        Ok(best)
    }

    /// Stacks the legal jumps, the best first.
    fn list_choices(&mut self, play: &Play) {
        let first = self.choices.len();
        play.push_legal(&mut self.legal);
        self.choices.extend(self.legal.drain(..).map(|jump| (0, jump)));
        let choices = &mut self.choices[first..];
        if self.pruning.has(PruningRule::Order) {
            self.guide.rank(play, choices);
        }
        // Where moves count, a peg that can go on does so for nothing.
        let free = play.line().last().filter(|_| matches!(self.aim, Aim::ReachInMoves(..)));
        choices.sort_unstable_by_key(|&(score, jump)| {
            (free.is_none_or(|last| last.to != jump.from), score, jump)
        });
    }

    /// What becomes of the position after a jump, and what is known of it without searching on.
    /// The cheapest tests come first.
    fn judge(
        &mut self,
        play: &Play,
        score: Score,
        moves: usize,
        sisters: &mut Vec<Vec<u64>>,
        pass: &mut Pass,
    ) -> (Fate, Option<Known>) {
        let (depth, tried) = (play.line().len() - 1, Known::Tried(self.passes));
        if self.is_short_of_moves(play, moves) {
            return (Fate::Stranded, Some(Known::Short));
        }
        if self.is_met(play) {
            self.found = play.line().to_vec();
            return (Fate::Entered, Some(Known::Won));
        }
        if self.pruning.has(PruningRule::Table) {
            let is_settled = |&known: &Known| {
                known == Known::Lost || known == tried || (known == Known::Won && pass.trusts_wins)
            };
            if let Some(known) = self.known.get(play.class()).copied().filter(is_settled) {
                return (Fate::Seen, Some(known));
            }
        } else if self.pruning.has(PruningRule::Symmetry) {
            if sisters.iter().any(|class| class == play.class()) {
                return (Fate::Seen, Some(Known::Lost));
            }
            sisters.push(play.class().to_vec());
        }
        if self.is_hopeless(play) {
            (Fate::Stranded, Some(Known::Lost))
        } else if score >= pass.threshold.bar(depth) {
            (Fate::Gated, Some(tried))
        } else {
            pass.threshold.admit(depth, score);
            (Fate::Entered, None)
        }
    }

    fn is_met(&self, play: &Play) -> bool {
        match &self.aim {
            Aim::Reach(endings) | Aim::ReachInMoves(endings, _) => endings.are_met(play),
            &Aim::GetStuck(pegs) => play.peg_count() >= pegs && play.legal_jumps().is_empty(),
        }
    }

    /// Whether the rules alone show that a position, which does not meet the aim, never will. The
    /// guide looks at it in any case, since it ranks the jumps by what it sees.
    pub fn is_hopeless(&mut self, play: &Play) -> bool {
        let endings = match &self.aim {
            Aim::Reach(endings) | Aim::ReachInMoves(endings, _) => endings,
            &Aim::GetStuck(pegs) => return play.peg_count() <= pegs,
        };
        if !self.pruning.has(PruningRule::Pagoda) {
            if self.pruning.has(PruningRule::Order) {
                self.guide.rules_out(play, endings);
            }
            return false;
        }
        self.sieve.as_ref().is_some_and(|passes| !passes(play.position()))
            || endings.are_out_of_reach(play)
            || self.guide.rules_out(play, endings)
    }

    fn is_short_of_moves(&mut self, play: &Play, moves: usize) -> bool {
        let Aim::ReachInMoves(endings, most) = &self.aim else { return false };
        let Some(moves_left) = most.checked_sub(moves) else { return true };
        // No move is longer than the jumps that its peg has left.
        let needed = play.peg_count().saturating_sub(endings.most_pegs);
        let left = |hole| play.sort(hole).peg.jumps_left.map_or(needed, usize::from);
        let longest = play.pegs().map(|(hole, _)| left(hole)).max().unwrap_or(0);
        let in_this_move = play.line().last().map_or(0, |jump| left(jump.to));
        play.class_in_move(&mut self.key);
        needed > in_this_move + moves_left * longest
            || self.too_few.get(&self.key).is_some_and(|&enough| moves_left < enough.into())
    }

    /// When the memory runs out it forgets, which only costs the time to search again.
    fn remember(&mut self, play: &Play, known: Known, moves: usize) -> Result<(), Stop> {
        /// By then most of what it enters, it has entered before.
        const MOST_REFILLS: u64 = 4;
        /// About a second's worth, so that a small puzzle is settled under any limit.
        const FREE_TO_FORGET: u64 = 1 << 22;
        let stored = match (&self.aim, known) {
            _ if !self.pruning.has(PruningRule::Table) => Ok(()),
            (&Aim::ReachInMoves(_, most), Known::Short) => {
                play.class_in_move(&mut self.key);
                self.too_few.entry(&self.key).map(|enough| *enough = (most - moves + 1) as u16)
            }
            _ => self.known.entry(play.class()).map(|entry| *entry = known),
        };
        if stored.is_err() {
            let held = (self.known.len() + self.too_few.len()) as u64;
            self.forgotten += held;
            if self.forgotten > FREE_TO_FORGET.max(MOST_REFILLS * held) {
                let needed = MOST_REFILLS * (self.known.bytes() + self.too_few.bytes());
                return Err(Stop::MemoryLimit { needed });
            }
            self.known.clear();
            self.too_few.clear();
        }
        Ok(())
    }

    fn note_visit(&mut self, play: &Play, pass: &Pass) -> Result<(), Halt> {
        if play.line().len() > self.longest.len() {
            self.longest = play.line().to_vec();
            pass.budget.report(|progress| progress.fewest_pegs = Some(play.peg_count()));
        }
        if self.positions - self.reported >= STRIDE {
            self.report(pass.budget).map_err(Halt::Limit)?;
        }
        if self.positions > pass.until { Err(Halt::Spent) } else { Ok(()) }
    }

    fn report(&mut self, budget: &Budget) -> Result<(), Stop> {
        budget.visit(self.positions - std::mem::replace(&mut self.reported, self.positions))
    }
}
