//! Gives a block to one pattern of the core from each orbit, the heaviest first.

use std::ops::Range;

use super::indexing::Indexing;
use super::linear::{ByteTable, LinearMap, combine, image};
use crate::board::bits::ones;
use crate::limits::{Budget, Stop, ZeroedArray};

/// Core numbers handled between looks at the clock.
const STRIDE: usize = 1 << 14;

/// The block that holds a position's image, and the symmetry that gives that image.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub slot: u32,
    pub symmetry: u8,
}

/// An [`Entry`] without padding.
pub(super) type PackedEntry = [u8; 5];

impl Entry {
    fn pack(self) -> PackedEntry {
        let [a, b, c, d] = self.slot.to_le_bytes();
        [a, b, c, d, self.symmetry]
    }

    #[inline(always)]
    pub fn unpack(&[a, b, c, d, symmetry]: &PackedEntry) -> Self {
        Self { slot: u32::from_le_bytes([a, b, c, d]), symmetry }
    }
}

pub(super) struct Directory {
    /// By core number.
    pub entries: ZeroedArray<PackedEntry>,
    /// By slot.
    pub anchors: ZeroedArray<u64>,
    /// By slot: how many patterns of the core the block stands for.
    pub orbits: ZeroedArray<u8>,
    /// The slots of each weight, from the greatest down to 0. No jump joins two blocks of a layer,
    /// so threads can share one.
    pub layers: Vec<Range<usize>>,
}

impl Directory {
    pub fn bytes(cores: u64, blocks: u64) -> u64 {
        cores * size_of::<PackedEntry>() as u64 + blocks * (size_of::<u64>() as u64 + 1)
    }

    pub fn new(indexing: &Indexing, budget: &Budget) -> Result<Self, Stop> {
        let rim = &indexing.rim;
        let vectors = &indexing.core_vectors;
        let (cores, digits) = (1 << vectors.len(), (1 << vectors.len()) - 1);
        let offset = LinearMap::new(digits, |number| combine(vectors, number));
        let anchor = |number: usize| indexing.origin ^ offset.apply(number as u64);
        let moves = rim.symmetries.iter().map(|symmetry| {
            let change = |number| indexing.core_change(image(symmetry, offset.apply(number)));
            (LinearMap::new(digits, change), indexing.core_number(image(symmetry, indexing.origin)))
        });
        let moves: Vec<_> = moves.collect();
        let low = (0..64).flat_map(|low| moves.iter().map(move |(change, _)| change.apply(low)));
        let mut images = Images { moves: &moves, low: low.collect(), word: None, high: Vec::new() };

        let weight = |hole: u64| rim.weights.get(hole.ilog2() as usize).copied().unwrap_or(0);
        let weights = ByteTable::new(weight, u16::wrapping_add);
        let heaviest: u16 = rim.weights.iter().sum();
        let layer = |anchor| usize::from(heaviest - weights.look_up(anchor, u16::wrapping_add));

        // The least number of each orbit stands for it: strike out the others, as in a sieve.
        let mut sizes = vec![0; usize::from(heaviest) + 1];
        let mut struck = ZeroedArray::<u64>::new(usize::div_ceil(cores, 64))?;
        struck[0] = u64::MAX.checked_shl(cores.min(64) as u32).unwrap_or(0);
        for_each_left(&mut struck, budget, |struck, number| {
            for image in images.of(number) {
                struck[image / 64] |= u64::from(image != number) << (image % 64);
            }
            sizes[layer(anchor(number))] += 1;
        })?;

        let blocks = sizes.iter().sum();
        let after_the_last =
            |end: &mut usize, size| Some(std::mem::replace(end, *end + size)..*end);
        let mut directory = Self {
            entries: ZeroedArray::new(cores)?,
            anchors: ZeroedArray::new(blocks)?,
            orbits: ZeroedArray::new(blocks)?,
            layers: sizes.into_iter().scan(0, after_the_last).collect(),
        };
        let (entries, inverses) = (&mut *directory.entries, inverses(indexing));
        let (anchors, orbits) = (&mut *directory.anchors, &mut *directory.orbits);
        let mut free: Vec<_> = directory.layers.iter().map(|layer| layer.start).collect();
        for_each_left(&mut struck, budget, |_, number| {
            let anchor = anchor(number);
            let next = &mut free[layer(anchor)];
            let slot = std::mem::replace(next, *next + 1);
            // The identity comes last, so that it is the symmetry used wherever it will do.
            let mut keeping = 0;
            for (image, &symmetry) in images.of(number).zip(&inverses).rev() {
                entries[image] = Entry { slot: slot as u32, symmetry }.pack();
                keeping += u8::from(image == number);
            }
            (anchors[slot], orbits[slot]) = (anchor, inverses.len() as u8 / keeping);
        })?;
        Ok(directory)
    }
}

/// The images of core numbers under the symmetries. The numbers come in order, so most of the work
/// is done once for each 64.
struct Images<'a> {
    /// For each symmetry, what it does to a change of number, and the image of number 0.
    moves: &'a [(LinearMap<usize>, usize)],
    /// What the last six bits add to each image.
    low: Vec<usize>,
    /// The other bits of the last number, and their images.
    word: Option<usize>,
    high: Vec<usize>,
}

impl Images<'_> {
    #[inline(always)]
    fn of(&mut self, number: usize) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        if self.word.replace(number / 64) != Some(number / 64) {
            let first = (number / 64 * 64) as u64;
            self.high.clear();
            self.high
                .extend(self.moves.iter().map(|(change, origin)| origin ^ change.apply(first)));
        }
        let low = &self.low[number % 64 * self.high.len()..];
        self.high.iter().zip(low).map(|(high, low)| high ^ low)
    }
}

/// Visits, in order, each number that is not `struck` out by the time that its turn comes.
fn for_each_left(
    struck: &mut [u64],
    budget: &Budget,
    mut visit: impl FnMut(&mut [u64], usize),
) -> Result<(), Stop> {
    for word in 0..struck.len() {
        if word % (STRIDE / 64) == 0 {
            budget.check()?;
        }
        for bit in ones(!struck[word]) {
            if struck[word] >> bit & 1 == 0 {
                visit(struck, 64 * word + bit);
            }
        }
    }
    Ok(())
}

/// For each symmetry, the place of the one that undoes it.
fn inverses(indexing: &Indexing) -> Vec<u8> {
    let group = &indexing.rim.symmetries;
    let inverse = |symmetry| group.iter().position(|other| other.then(symmetry) == group[0]);
    group.iter().map(|symmetry| inverse(symmetry).expect("a group has inverses") as u8).collect()
}
