//! Works out the [`Ways`] from the start to each position in the table, and adds up those that end.
//!
//! Only set bits get a count, found by their rank in the block. A layer's counts are dropped as
//! soon as no jump can reach back to them.

use std::ops::Range;

use super::Bitmap;
use super::block::{BLOCK_BITS, count_bits, for_each_bit};
use super::census::Population;
use super::choices::Choices;
use super::ends::{Ends, PathEnd};
use super::flow::Flow;
use super::kernel::{Task, Vector};
use super::linear::word;
use super::links::{Link, LinkQueue};
use super::reversal::Crossings;
use super::steps::Steps;
use crate::board::bits::ones;
use crate::levels::{Count, ShortCount, Ways};
use crate::limits::{Budget, Stage, Stop};
use crate::packed::Direction;

/// The blocks of a [`Piece`].
const PIECE: usize = 256;

/// The counts of a run of blocks in one layer.
pub(super) struct Piece<W> {
    /// Where each block's counts begin.
    firsts: Vec<u32>,
    /// What each position passes along each of its jumps.
    ways: Vec<W>,
}

impl Bitmap {
    /// The solutions, by the hole of the first peg in an image of their end. The table must hold the
    /// winning set.
    pub fn solutions(&self, budget: &Budget) -> Result<Vec<Count>, Stop> {
        /// A longer game seldom has under 2^64 solutions.
        const MOST_PEGS_FOR_ONE_WORD: usize = 32;
        if self.puzzle.start().peg_count() <= MOST_PEGS_FOR_ONE_WORD {
            let short = self.paths(PathEnd::Goal, budget)?.at_goal;
            if let Some(counts) = short.into_iter().map(ShortCount::exact).collect() {
                return Ok(counts);
            }
        }
        Ok(self.paths(PathEnd::Goal, budget)?.at_goal)
    }

    /// The paths that stay within the table's set. For a count of those to the goal, that set must
    /// be the winning one.
    pub fn paths<W: Ways>(&self, end: PathEnd, budget: &Budget) -> Result<Ends<W>, Stop> {
        let (board, layers) = (self.puzzle.board(), &self.directory.layers);
        let steps = &Steps::new(board, &self.indexing, Direction::Forwards);
        let onwards = &Steps::new(board, &self.indexing, Direction::Backwards);
        let choices = W::IS_SHARED.then(|| Choices::new(onwards));
        let choices = choices.as_ref();
        let reach = steps.between.iter().map(|step| step.drop).max().unwrap_or(0);
        let _counts = budget.reserve(self.bytes_for_paths(size_of::<W>(), reach, budget)?)?;
        let (mut heap, mut heap_by_layer) = (budget.no_memory(), Vec::new());

        let mut ends = Ends::default();
        let mut done: Vec<Vec<Piece<W>>> = Vec::new();
        let last = layers.len() - 1;
        let meets_half_way = end == PathEnd::Goal && !W::IS_SHARED && self.is_own_reverse();
        let counted = if meets_half_way { last / 2 } else { last };
        let phase = budget.begin(Stage::Counting).of(layers[counted].end as u64);
        for (layer, slots) in layers[..=counted].iter().enumerate() {
            if let Some(past) = layer.checked_sub(reach + 1) {
                done[past] = Vec::new();
            }
            let results = budget.try_map(pieces(slots), |slots| {
                let task =
                    Paths { bitmap: self, end, steps, onwards, choices, done: &done, layer, slots };
                phase.advance(task.slots.len());
                Ok(task.run_on(self.kernel))
            })?;
            let (mut pieces, mut heap_bytes) = (Vec::new(), 0);
            for CountedPiece { piece, ended, heap } in results {
                ends.add(&ended);
                pieces.push(piece);
                heap_bytes += heap;
            }
            done.push(pieces);
            // Room for the next layer's too, which may be a few times as many.
            heap_by_layer.push(heap_bytes);
            heap.resize(heap_by_layer.iter().rev().take(reach).sum::<u64>() + 3 * heap_bytes)?;
        }
        if meets_half_way {
            let landings = last.div_ceil(2)..=(last + reach) / 2;
            for (layer, slots) in landings.zip(&layers[last.div_ceil(2)..]) {
                let crossings = budget.try_map(pieces(slots), |slots| {
                    let paths = Paths {
                        bitmap: self,
                        end,
                        steps,
                        onwards,
                        choices,
                        done: &done,
                        layer,
                        slots,
                    };
                    Ok(Crossings(paths).run_on(self.kernel))
                })?;
                let finish = word(board.full().without(self.puzzle.start()));
                crossings.iter().for_each(|ways| ends.add_at_goal(finish, ways));
            }
        }
        Ok(ends)
    }

    /// The most memory that the counts of a layer and of those within `reach` of it take.
    fn bytes_for_paths(&self, each: usize, reach: usize, budget: &Budget) -> Result<u64, Stop> {
        let layers = self.directory.layers.iter().zip(self.layer_sizes(budget)?);
        let sizes = Vec::from_iter(
            layers
                .map(|(layer, bits)| bits * each as u64 + (layer.len() * size_of::<u32>()) as u64),
        );
        let windows = sizes.windows(sizes.len().min(reach + 1));
        let most = windows.map(|window| window.iter().sum::<u64>()).max().unwrap_or(0);
        // The allocator leaves gaps.
        Ok(most + most / 8)
    }
}

fn pieces(layer: &Range<usize>) -> impl ExactSizeIterator<Item = Range<usize>> + Send {
    layer.clone().step_by(PIECE).map(|first| first..layer.end.min(first + PIECE))
}

/// Works out one piece.
pub(super) struct Paths<'a, W> {
    pub bitmap: &'a Bitmap,
    end: PathEnd,
    pub steps: &'a Steps,
    onwards: &'a Steps,
    /// Only where a position's jumps share what it has.
    choices: Option<&'a Choices>,
    /// The pieces of each earlier layer.
    done: &'a [Vec<Piece<W>>],
    pub layer: usize,
    slots: Range<usize>,
}

pub(super) struct CountedPiece<W> {
    piece: Piece<W>,
    /// The paths that end in the piece.
    ended: Ends<W>,
    heap: u64,
}

/// Something for each position of one block.
pub(super) type ByIndex<T> = [T; BLOCK_BITS];
/// Jumps within one block, from index to index, by the empty holes that they leave in the rim.
type RimJumps = [Vec<[usize; 2]>];

impl<W: Ways> Task for Paths<'_, W> {
    type Output = CountedPiece<W>;

    #[inline(always)]
    fn run<V: Vector>(self) -> CountedPiece<W> {
        let Bitmap { indexing, directory, .. } = self.bitmap;
        let blocks = &self.bitmap.blocks()[self.slots.clone()];
        let size = Population(blocks).run::<V>();
        let mut piece =
            Piece { firsts: Vec::with_capacity(blocks.len()), ways: Vec::with_capacity(size) };
        let (mut ended, mut flows, mut heap) = (Ends::default(), Vec::new(), 0);
        let mut ways: ByIndex<W> = std::array::from_fn(|_| W::default());
        let mut choices = [0; BLOCK_BITS];
        let mut rim_jumps = vec![Vec::new(); indexing.rim.holes.count_ones() as usize + 1];
        let (_, anchors) = self.occupied::<V>();
        let prefetch = |link: &Link| {
            V::prefetch(&self.bitmap.blocks()[link.slot()]);
            V::prefetch(self.counts(link).1);
        };
        let mut links = LinkQueue::new(self.bitmap, self.steps, &anchors);
        for (slot, block) in self.slots.clone().zip(blocks) {
            piece.firsts.push(piece.ways.len() as u32);
            let (own, anchor) = (V::load(block), directory.anchors[slot]);
            if own.is_empty() {
                continue;
            }
            let start = own.and(self.bitmap.start.bits(indexing, anchor));
            for_each_bit(&start.store(), |index| ways[index] = W::from(1));
            for link in links.next::<V>(prefetch) {
                let allowed = V::load(&self.steps.masks(indexing, anchor)[link.step.mask]);
                flows.extend(self.pull(link, anchor, own.and(allowed)));
            }
            if let Some(counter) = self.choices {
                counter.count(self.onwards, indexing, anchor, &mut choices);
            }
            for flow in &flows {
                flow.add_to(&mut ways);
            }
            flows.clear();
            self.close(slot, own, &choices, &mut ways, &mut rim_jumps);

            let orbit = W::from(directory.orbits[slot].into());
            if self.end != PathEnd::NoJumpLeft {
                for_each_bit(&own.and(self.bitmap.goal_bits(slot)).store(), |index| {
                    ended.add_at_goal(anchor ^ indexing.offsets[index], &ways[index].times(&orbit));
                });
            }
            if self.end != PathEnd::Goal {
                let stuck = own.without(self.onwards.movable(indexing, anchor));
                for_each_bit(&stuck.store(), |index| {
                    ended.add_stuck(anchor ^ indexing.offsets[index], &ways[index].times(&orbit));
                });
            }
            for_each_bit(block, |index| {
                heap += ways[index].heap_bytes();
                piece.ways.push(std::mem::take(&mut ways[index]).along_each(choices[index].into()));
            });
        }
        CountedPiece { piece, ended, heap }
    }
}

impl<'a, W: Ways> Paths<'a, W> {
    /// The slots of the blocks that are not empty, and their anchors.
    #[inline(always)]
    pub fn occupied<V: Vector>(&self) -> (Vec<usize>, Vec<u64>) {
        let (mut slots, mut anchors) = (Vec::with_capacity(PIECE), Vec::with_capacity(PIECE));
        for slot in self.slots.clone() {
            if !V::load(&self.bitmap.blocks()[slot]).is_empty() {
                slots.push(slot);
                anchors.push(self.bitmap.directory.anchors[slot]);
            }
        }
        (slots, anchors)
    }

    /// The counts of the piece that holds a link's source, and where the source's own begin.
    #[inline(always)]
    fn counts(&self, link: &Link) -> (&'a [W], &'a u32) {
        let layer = self.layer - link.step.drop;
        let place = link.slot() - self.bitmap.directory.layers[layer].start;
        let piece = &self.done[layer][place / PIECE];
        (&piece.ways, &piece.firsts[place % PIECE])
    }

    /// The positions of a block that play goes on from.
    #[inline(always)]
    fn going_on<V: Vector>(&self, slot: usize, bits: V) -> V {
        match self.end == PathEnd::Goal && self.bitmap.can_pass_goal {
            true => bits.without(self.bitmap.goal_bits(slot)),
            false => bits,
        }
    }

    /// The ways that arrive by a link at the indices that are `wanted`, if there are any.
    #[inline(always)]
    pub fn pull<V: Vector>(&self, link: &Link, anchor: u64, wanted: V) -> Option<Flow<'a, W>> {
        let (indexing, slot) = (&self.bitmap.indexing, link.slot());
        let source = &self.bitmap.blocks()[slot];
        let parents = self.going_on(slot, V::load(source));
        if parents.is_empty() {
            return None;
        }
        let children = link.align(indexing, anchor, parents).and(wanted);
        if children.is_empty() {
            return None;
        }
        let (counts, &first) = self.counts(link);
        let flow = Flow {
            children: children.store(),
            source,
            counts: &counts[first as usize..][..count_bits(source) as usize],
            shuffle: &indexing.views[usize::from(link.source.symmetry)].shuffle,
            shift: link.shift(indexing, anchor),
        };
        flow.prefetch::<V>();
        Some(flow)
    }

    /// Adds the ways that arrive by jumps within the rim, to the fullest rims first.
    #[inline(always)]
    fn close<V: Vector>(
        &self,
        slot: usize,
        own: V,
        choices: &ByIndex<u16>,
        ways: &mut ByIndex<W>,
        by_gaps: &mut RimJumps,
    ) {
        let (indexing, anchor) = (&self.bitmap.indexing, self.bitmap.directory.anchors[slot]);
        let (masks, parents) = (self.steps.masks(indexing, anchor), self.going_on(slot, own));
        let mut used = 0_u64;
        for step in &self.steps.within {
            let children = parents.shift(step.shift).and(own).and(V::load(&masks[step.mask]));
            for_each_bit(&children.store(), |index| {
                let gaps = (!(anchor ^ indexing.offsets[index]) & indexing.rim.holes).count_ones();
                by_gaps[gaps as usize].push([index ^ step.shift, index]);
                used |= 1 << gaps;
            });
        }
        for gaps in ones(used) {
            for [parent, child] in by_gaps[gaps].drain(..) {
                let parent = parent % BLOCK_BITS;
                let arriving = ways[parent].clone().along_each(choices[parent].into());
                ways[child % BLOCK_BITS] += &arriving;
            }
        }
    }
}
