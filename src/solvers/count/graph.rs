//! The winning classes of a puzzle and the jumps between them, for work that follows them many times.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;
use std::sync::Mutex;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::WinningSet;
use crate::board::PlainPuzzle;
use crate::board::bits::{Bits, with_width};
use crate::board::symmetry::Group;
use crate::levels::Ways;
use crate::limits::{Budget, Reservation, Stage, Stop, lock};
use crate::packed::{GoalTest, JumpId, PackedBoard};

/// Classes that a thread takes between looks at the budget: under a millisecond's worth.
const BATCH: usize = 2048;

/// Every solution is a path through it, from the start's level down to a class with no edges.
pub(crate) struct WinningGraph {
    pub group: Group,
    /// The start's first. An impossible puzzle has none.
    pub levels: Vec<GraphLevel>,
    _memory: Reservation,
}

/// A class is known by its number in its level, and its jumps are those of its canonical position.
#[derive(Default)]
pub(crate) struct GraphLevel {
    /// Where each class's edges end.
    ends: Vec<u32>,
    edges: Vec<Edge>,
    /// Each class's legal jumps, the losing ones too.
    choices: Vec<u16>,
}

/// A jump that wins.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    pub child: u32,
    pub jump: JumpId,
    /// The place in the group of one that makes the position after the jump canonical.
    pub symmetry: u16,
}

impl WinningGraph {
    pub fn new(puzzle: &PlainPuzzle, winning: &WinningSet, budget: &Budget) -> Result<Self, Stop> {
        let group = Group::of_puzzle(puzzle);
        let mut memory = budget.no_memory();
        let levels = with_width!(puzzle.board(), N in [1] => {
            let packed = PackedBoard::<N>::new(puzzle.board(), group.clone());
            link_levels(puzzle, &packed, winning, &mut memory, budget)?
        });
        Ok(Self { group, levels, _memory: memory })
    }

    /// The ways from the start to the goal. Each class adds up its children's in the order of its
    /// jumps, so all machines and numbers of threads agree on a chance to the last bit.
    pub fn ways<W: Ways>(&self, budget: &Budget) -> Result<W, Stop> {
        let (mut below, mut memory) = (Vec::<W>::new(), budget.no_memory());
        for level in self.levels.iter().rev() {
            let each = size_of::<W>() as u64 + below.first().map_or(0, W::heap_bytes);
            memory.resize(each * (below.len() + level.len()) as u64)?;
            let mut here = Vec::with_capacity(level.len());
            for (class, &choices) in level.choices.iter().enumerate() {
                let edges = level.edges(class);
                let mut ways = W::default();
                edges.iter().for_each(|edge| ways += &below[edge.child as usize]);
                here.push(if edges.is_empty() {
                    1.into()
                } else {
                    ways.along_each(choices.into())
                });
                if class % BATCH == 0 {
                    budget.check()?;
                }
            }
            below = here;
        }
        Ok(below.pop().unwrap_or_default())
    }
}

impl GraphLevel {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// A class has none just if it meets the goal.
    #[inline]
    pub fn edges(&self, class: usize) -> &[Edge] {
        let first = class.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.edges[first as usize..self.ends[class] as usize]
    }

    fn bytes(classes: usize, edges: usize) -> u64 {
        (classes * (size_of::<u32>() + size_of::<u16>()) + edges * size_of::<Edge>()) as u64
    }

    fn joined(parts: Vec<Self>) -> Self {
        let mut whole = Self::default();
        whole.edges.reserve_exact(parts.iter().map(|part| part.edges.len()).sum());
        for part in parts {
            whole.ends.extend(part.ends.iter().map(|end| end + whole.edges.len() as u32));
            whole.edges.extend(part.edges);
            whole.choices.extend(part.choices);
        }
        whole
    }
}

/// Works up from the goal, so that each level finds its children numbered.
fn link_levels<const N: usize>(
    puzzle: &PlainPuzzle,
    packed: &PackedBoard<N>,
    winning: &WinningSet,
    memory: &mut Reservation,
    budget: &Budget,
) -> Result<Vec<GraphLevel>, Stop> {
    let size = winning.size(budget)?;
    budget.visit(size)?;
    // A vector that has just doubled is half full.
    let _lists = budget.reserve(2 * size * size_of::<Bits<N>>() as u64)?;
    let by_pegs = Mutex::new(vec![Vec::new(); puzzle.start().peg_count() + 1]);
    winning.for_each_class(&budget.on_threads(1), &|words| {
        let pegs = Bits::<N>::from_words(words);
        lock(&by_pegs)[pegs.len()].push(pegs);
    })?;
    let by_pegs = by_pegs.into_inner().expect("no thread has panicked");

    let (phase, goal) = (budget.begin(Stage::Counting).of(size), GoalTest::of(puzzle));
    let (mut levels, mut below, mut tables) = (Vec::new(), Classes::default(), budget.no_memory());
    for positions in by_pegs.into_iter().filter(|positions| !positions.is_empty()) {
        // A hash table is at least 7/16 full, and each of its places takes 5 bytes.
        tables.resize(
            ((below.positions.len() + positions.len()) * (size_of::<Bits<N>>() + 12)) as u64,
        )?;
        let here = Classes::of(&positions, packed, budget)?;
        let classes = &here.positions;
        // At worst every jump wins, and each edge is held twice while the parts are joined.
        let jumps: usize = classes.iter().map(|&pegs| packed.jumps.count_legal(pegs)).sum();
        let room = budget.reserve(match u32::try_from(classes.len() + jumps) {
            Ok(_) => 2 * GraphLevel::bytes(classes.len(), jumps),
            // Classes and edges are numbered in 32 bits, so this asks for more than any limit allows.
            Err(_) => u64::MAX / 2,
        })?;
        let parts = budget.try_map(classes.chunks(BATCH), |batch| {
            phase.advance(batch.len());
            Ok(link(batch, &below, packed, &goal))
        })?;
        let level = GraphLevel::joined(parts);
        drop(room);
        memory.resize(memory.bytes() + GraphLevel::bytes(level.len(), level.edges.len()))?;
        levels.push(level);
        below = here;
    }
    levels.reverse();
    Ok(levels)
}

/// The canonical positions of a level. The table holds only their numbers, so that it stays in cache.
#[derive(Default)]
struct Classes<const N: usize> {
    positions: Vec<Bits<N>>,
    numbers: HashTable<u32>,
}

impl<const N: usize> Classes<N> {
    fn of(positions: &[Bits<N>], packed: &PackedBoard<N>, budget: &Budget) -> Result<Self, Stop> {
        let numbers = HashTable::with_capacity(positions.len());
        let mut classes = Self { positions: Vec::with_capacity(positions.len()), numbers };
        let mut images = packed.forms.blank_images();
        for batch in positions.chunks(BATCH) {
            budget.check()?;
            for &pegs in batch {
                classes.add(packed.forms.canonical(pegs, &mut images));
            }
        }
        Ok(classes)
    }

    fn add(&mut self, class: Bits<N>) {
        if self.number(class).is_none() {
            let Self { positions, numbers } = self;
            let rehash = |&number: &u32| hash(positions[number as usize]);
            numbers.insert_unique(hash(class), positions.len() as u32, rehash);
            positions.push(class);
        }
    }

    #[inline(always)]
    fn number(&self, class: Bits<N>) -> Option<u32> {
        self.numbers.find(hash(class), |&number| self.positions[number as usize] == class).copied()
    }
}

#[inline(always)]
fn hash<const N: usize>(pegs: Bits<N>) -> u64 {
    FixedState::default().hash_one(pegs)
}

fn link<const N: usize>(
    classes: &[Bits<N>],
    below: &Classes<N>,
    PackedBoard { jumps, forms, .. }: &PackedBoard<N>,
    goal: &GoalTest<N>,
) -> GraphLevel {
    let (mut part, mut images, mut children) =
        (GraphLevel::default(), forms.blank_images(), Vec::new());
    for &pegs in classes {
        let before = children.len();
        if !goal.is_met(pegs, pegs.len()) {
            forms.fill_images(pegs, &mut images);
            jumps.for_each_legal(pegs, |jump| {
                let (mut class, mut symmetry) = (!Bits::EMPTY, 0);
                for (image, nth) in forms.images_after(&images, jump).zip(0..) {
                    symmetry = select_unpredictable(image < class, nth, symmetry);
                    class = class.min(image);
                }
                children.push((class, Edge { child: 0, jump, symmetry }));
            });
        }
        part.choices.push((children.len() - before) as u16);
    }
    // The look-ups have a loop of their own, so that their waits for memory overlap.
    let numbers = Vec::from_iter(children.iter().map(|&(class, _)| below.number(class)));
    let (mut found, mut count) = (children.iter().zip(numbers), 0);
    part.edges = vec![Edge::default(); children.len()];
    for &choices in &part.choices {
        for (&(_, edge), number) in found.by_ref().take(choices.into()) {
            part.edges[count] = Edge { child: number.unwrap_or(0), ..edge };
            count += usize::from(number.is_some());
        }
        part.ends.push(count as u32);
    }
    part.edges.truncate(count);
    part
}
