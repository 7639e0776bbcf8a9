//! A set of positions, each with a value, that all threads build together within the budget.
//!
//! Every jump removes one peg, so the positions with one number of pegs follow from those with
//! one more, and from nothing else.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::board::bits::Bits;
use crate::limits::{Budget, FastPath, Reservation, Stop};

/// Positions of the parent level for each shard of the next.
const SHARD_SIZE: usize = 4096;
const MOST_SHARDS: usize = 512;
/// Positions that a thread gathers for a shard before it takes the lock.
const BATCH: usize = 128;
const FLUSHES_BETWEEN_REPORTS: usize = 64;
/// Positions that a thread expands between looks at the clock.
const STRIDE: usize = 256;

/// Positions, each with a value. The order of iteration depends on the threads' timing.
pub(crate) struct Level<const N: usize, V = ()> {
    /// A power of two of them.
    shards: Vec<Shard<N, V>>,
}

struct Shard<const N: usize, V> {
    map: HashMap<Bits<N>, V, FixedState>,
    memory: Reservation,
}

impl<const N: usize, V: Send + Sync> Level<N, V> {
    /// A level of these entries; of two for one position, the later stays.
    pub fn of(
        budget: &Budget,
        entries: impl IntoIterator<Item = (Bits<N>, V)>,
    ) -> Result<Self, Stop> {
        let entries = Vec::from_iter(entries);
        let mut shards = Shard::blank(budget, entries.len());
        let count = shards.len();
        for (pegs, value) in entries {
            let shard = &mut shards[shard_of(&pegs, count)];
            shard.make_room(1)?;
            shard.map.insert(pegs, value);
        }
        Ok(Self { shards })
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.map.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, pegs: &Bits<N>) -> Option<&V> {
        self.shards[shard_of(pegs, self.shards.len())].map.get(pegs)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Bits<N>, &V)> {
        self.shards.iter().flat_map(|shard| shard.map.iter().map(|(&pegs, value)| (pegs, value)))
    }

    /// Visits every entry, on all threads. Each thread has its own state, made by `begin`, and
    /// the states are returned.
    pub fn scan<S: Send>(
        &self,
        budget: &Budget,
        begin: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, Bits<N>, &V) -> Result<(), Stop> + Sync,
    ) -> Result<Vec<S>, Stop> {
        let states = budget.share(self.shards.len(), |shards| {
            let mut state = begin();
            for shard in shards {
                for (nth, (&pegs, value)) in self.shards[shard].map.iter().enumerate() {
                    if nth % STRIDE == 0 {
                        budget.check()?;
                    }
                    visit(&mut state, pegs, value)?;
                }
            }
            Ok(state)
        });
        states.into_iter().collect()
    }

    /// Drops entries, on all threads, and gives their memory back.
    pub fn retain(
        &mut self,
        budget: &Budget,
        keep: impl Fn(Bits<N>, &V) -> bool + Sync,
    ) -> Result<(), Stop> {
        let shards: Vec<_> = self.shards.iter_mut().map(Mutex::new).collect();
        let results = budget.share(shards.len(), |tasks| {
            for task in tasks {
                budget.check()?;
                let Shard { map, memory } =
                    &mut **shards[task].lock().unwrap_or_else(PoisonError::into_inner);
                map.retain(|&pegs, value| keep(pegs, value));
                map.shrink_to_fit();
                memory.resize(map.allocation_size() as u64)?;
            }
            Ok(())
        });
        results.into_iter().collect()
    }

    /// Builds another level from this one, on all threads. `visit` pushes what follows from each
    /// entry, with the help of a thread's own `scratch`; `merge` joins two values of one position.
    pub fn expand<W: Send + Sync, S: Send>(
        &self,
        budget: &Budget,
        scratch: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, Bits<N>, &V, &mut Sink<N, W>) + Sync,
        merge: impl Fn(&mut W, W) + Sync,
    ) -> Result<Level<N, W>, Stop> {
        let shards: Vec<_> = Shard::blank(budget, self.len()).into_iter().map(Mutex::new).collect();
        let batches = budget.threads().min(self.shards.len()) * shards.len();
        let _batches = budget.reserve((batches * 2 * BATCH * size_of::<(Bits<N>, W)>()) as u64)?;
        let flush = |sink: &mut Sink<N, W>| {
            while let Some(index) = sink.full.pop() {
                let mut shard = shards[index].lock().unwrap_or_else(PoisonError::into_inner);
                let before = shard.map.len();
                shard.absorb(&mut sink.batches[index], &merge)?;
                sink.new_positions += (shard.map.len() - before) as u64;
                sink.flushes += 1;
            }
            Ok(())
        };
        let begin = || (scratch(), Sink::new(shards.len()));
        let leftovers = self.scan(budget, begin, |(scratch, sink), pegs, value| {
            visit(scratch, pegs, value, sink);
            flush(sink)?;
            // Counted in batches, since one position may have thousands of jumps.
            if sink.flushes >= FLUSHES_BETWEEN_REPORTS {
                sink.flushes = 0;
                budget.visit(std::mem::take(&mut sink.new_positions))?;
            }
            Ok(())
        })?;
        for (_, mut sink) in leftovers {
            sink.full.extend(0..shards.len());
            flush(&mut sink)?;
            budget.visit(sink.new_positions)?;
        }
        let unlock = |shard: Mutex<_>| shard.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Level { shards: shards.into_iter().map(unlock).collect() })
    }
}

/// Where one thread puts the entries of the level that is being built.
pub(crate) struct Sink<const N: usize, V> {
    batches: Vec<Vec<(Bits<N>, V)>>,
    full: Vec<usize>,
    new_positions: u64,
    flushes: usize,
}

impl<const N: usize, V> Sink<N, V> {
    fn new(shards: usize) -> Self {
        Self {
            batches: (0..shards).map(|_| Vec::new()).collect(),
            full: Vec::new(),
            new_positions: 0,
            flushes: 0,
        }
    }

    #[inline]
    pub fn push(&mut self, pegs: Bits<N>, value: V) {
        let index = shard_of(&pegs, self.batches.len());
        self.batches[index].push((pegs, value));
        if self.batches[index].len() == BATCH {
            self.full.push(index);
        }
    }
}

/// Which of a power of two of shards holds a position.
#[inline]
pub(crate) fn shard_of<const N: usize>(pegs: &Bits<N>, shards: usize) -> usize {
    // Middle bits: the map takes its buckets from the low ones and its tags from the high ones.
    (FixedState::default().hash_one(pegs) >> 40) as usize & (shards - 1)
}

impl<const N: usize, V> Shard<N, V> {
    fn blank(budget: &Budget, parents: usize) -> Vec<Self> {
        let count = (parents / SHARD_SIZE).next_power_of_two().min(MOST_SHARDS);
        if count > 1 {
            budget.trace(FastPath::Sharding);
        }
        (0..count).map(|_| Self { map: HashMap::default(), memory: budget.no_memory() }).collect()
    }

    fn absorb(
        &mut self,
        batch: &mut Vec<(Bits<N>, V)>,
        merge: impl Fn(&mut V, V),
    ) -> Result<(), Stop> {
        self.make_room(batch.len())?;
        for (pegs, value) in batch.drain(..) {
            match self.map.entry(pegs) {
                hashbrown::hash_map::Entry::Occupied(mut known) => merge(known.get_mut(), value),
                hashbrown::hash_map::Entry::Vacant(new) => drop(new.insert(value)),
            }
        }
        Ok(())
    }

    /// Asks the budget before the map grows.
    #[inline]
    fn make_room(&mut self, extra: usize) -> Result<(), Stop> {
        if self.map.len() + extra > self.map.capacity() {
            // The map has a power of two of buckets, at most 7/8 full, and a control byte for each.
            let buckets = ((self.map.len() + extra) * 8 / 7 + 1).next_power_of_two();
            let grown = buckets * (size_of::<(Bits<N>, V)>() + 1);
            self.memory.resize((self.map.allocation_size() + grown) as u64)?;
            self.map.reserve(extra);
            self.memory.resize(self.map.allocation_size() as u64)?;
        }
        Ok(())
    }
}
