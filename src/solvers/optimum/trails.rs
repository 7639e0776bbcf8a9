//! Upper bounds on the jumps of one move.
//!
//! A peg stays among the holes that jumps join to its own, and uses each line between them once at
//! most, since it takes the peg in the middle. So a move is a trail in the graph of its peg's type.

use crate::board::bits::Bits;
use crate::board::{Board, Hole, Jump, Position};
use crate::proof::pagoda::peg_types;

/// A set of the board's first lines. The others are taken to be open always.
type Lines = u64;

pub(super) struct Trails<const N: usize> {
    types: Vec<PegType<N>>,
    /// For each byte of a position and each value of it, the lines that it closes: those with no peg
    /// in the middle, or with a peg at an end that the same move cannot take first.
    closed: Vec<[Lines; 256]>,
}

#[derive(Clone, Copy, Default)]
struct PegType<const N: usize> {
    holes: Bits<N>,
    lines: Lines,
    /// How many of its lines are not among the first.
    later_lines: usize,
    /// The most lines that end in one hole.
    degree: usize,
    ends: usize,
    /// The holes where an odd number of lines end.
    odd_holes: usize,
}

impl<const N: usize> Trails<N> {
    pub fn of(board: &Board) -> Self {
        let holes = board.holes().len();
        let (sets, mut degrees) = (peg_types(board), vec![0; holes]);
        let type_of = |hole| sets.iter().position(|set| set.has_peg(hole)).expect("it has a type");
        for line in board.lines() {
            [line.from, line.to].iter().for_each(|end| degrees[end.index()] += 1);
        }
        let mut types = vec![PegType::default(); sets.len()];
        for (hole, degree) in board.holes().zip(degrees) {
            let own = &mut types[type_of(hole)];
            own.holes = own.holes | Bits::from_iter([hole]);
            own.degree = own.degree.max(degree);
            own.ends += degree;
            own.odd_holes += degree % 2;
        }
        // On a graph or a torus, a peg may take one of its own type.
        let is_alike = |line: &Jump| type_of(line.from) == type_of(line.over);
        let may_be_taken =
            Position::from_iter(board.lines().filter(is_alike).map(|line| line.over));
        let mut closed = vec![[0; 256]; holes.div_ceil(8)];
        for (nth, line) in board.lines().enumerate() {
            let own = &mut types[type_of(line.from)];
            let Some(bit) = Lines::checked_shl(1, nth as u32) else {
                own.later_lines += 1;
                continue;
            };
            own.lines |= bit;
            for hole in
                line.holes().into_iter().filter(|&it| it == line.over || !may_be_taken.has_peg(it))
            {
                let has_peg = |byte: usize, hole: Hole| byte >> (hole.index() % 8) & 1 == 1;
                let closing = (0..256).filter(|&byte| has_peg(byte, hole) != (hole == line.over));
                closing.for_each(|byte| closed[hole.index() / 8][byte] |= bit);
            }
        }
        types.retain(|each| each.ends > 0);
        Self { types, closed }
    }

    /// In any position. A trail misses a line for each two odd holes, but for its own ends.
    pub fn longest(&self) -> usize {
        let longest = |each: &PegType<N>| each.ends / 2 - (each.odd_holes / 2).saturating_sub(1);
        self.types.iter().map(longest).max().unwrap_or(0)
    }

    /// The holes from which a move of so many jumps may begin. Each of its lines is open now, but
    /// for those at the peg's own hole.
    #[inline(always)]
    pub fn sources(&self, pegs: Bits<N>, jumps: usize) -> Bits<N> {
        let (open, mut holes) = (self.open(pegs), Bits::EMPTY);
        for each in &self.types {
            if each.count(open) + each.degree >= jumps {
                let may_begin =
                    |&hole: &Hole| each.count(self.open(pegs ^ Bits::from_iter([hole]))) >= jumps;
                holes = holes | (pegs & each.holes).holes().filter(may_begin).collect();
            }
        }
        holes
    }

    #[inline(always)]
    fn open(&self, pegs: Bits<N>) -> Lines {
        let mut closed = 0;
        for (nth, by_value) in self.closed.iter().enumerate() {
            closed |= by_value[usize::from((pegs.0[nth / 8 % N] >> (nth % 8 * 8)) as u8)];
        }
        !closed
    }
}

impl<const N: usize> PegType<N> {
    /// How many of its lines are open.
    #[inline(always)]
    fn count(&self, open: Lines) -> usize {
        (self.lines & open).count_ones() as usize + self.later_lines
    }
}
