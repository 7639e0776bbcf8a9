//! Where a level is kept: a set of positions, each with a value, that all threads build together.
//!
//! A level is read in order, or joined with another in batches, and never probed for one position.
//! So nothing outside this file depends on its being hash tables in memory.

use std::sync::Mutex;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::board::bits::Bits;
use crate::limits::{Budget, FastPath, Reservation, Stop, lock};
use crate::packed::shard_of;

/// Positions of the parent level for each shard of the next, so that a shard stays in cache.
const SHARD_SIZE: usize = 4096;
/// Beyond this, a thread's batches for all the shards would not stay in cache.
const MOST_SHARDS: usize = 512;
/// Positions that a thread gathers for a shard before it takes the lock.
const BATCH: usize = 128;
const FLUSHES_BETWEEN_REPORTS: usize = 64;
/// Positions that a thread expands between looks at the clock.
const STRIDE: usize = 256;

/// Positions, each with a value. The order of iteration depends on the threads' timing.
pub(crate) struct Level<const N: usize, V = ()> {
    /// A power of two of them.
    shards: Vec<LevelShard<N, V>>,
}

struct LevelShard<const N: usize, V> {
    map: HashMap<Bits<N>, V, FixedState>,
    memory: Reservation,
}

impl<const N: usize, V: Send + Sync> Level<N, V> {
    /// A level of these entries, sized for `about` so many. Of two for one position, the later stays.
    pub fn of(
        budget: &Budget,
        about: usize,
        entries: impl IntoIterator<Item = (Bits<N>, V)>,
    ) -> Result<Self, Stop> {
        let mut shards = LevelShard::blank(budget, about);
        let count = shards.len();
        for (nth, (pegs, value)) in (1..).zip(entries) {
            if nth % STRIDE == 0 {
                budget.check()?;
            }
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
        let shards = Mutex::new(self.shards.iter());
        budget.try_map(0..budget.threads().min(self.shards.len()), |_| {
            let mut state = begin();
            for shard in std::iter::from_fn(|| lock(&shards).next()) {
                for (nth, (&pegs, value)) in shard.map.iter().enumerate() {
                    if nth % STRIDE == 0 {
                        budget.check()?;
                    }
                    visit(&mut state, pegs, value)?;
                }
            }
            Ok(state)
        })
    }

    /// The least of the keys that entries have.
    pub fn least<K: Ord + Send>(
        &self,
        budget: &Budget,
        key: impl Fn(Bits<N>, &V) -> Option<K> + Sync,
    ) -> Result<Option<K>, Stop> {
        let by_thread = self.scan(
            budget,
            || None,
            |least, pegs, value| {
                *least = key(pegs, value).into_iter().chain(least.take()).min();
                Ok(())
            },
        )?;
        Ok(by_thread.into_iter().flatten().min())
    }

    /// Drops entries, on all threads, and gives their memory back.
    pub fn retain(
        &mut self,
        budget: &Budget,
        keep: impl Fn(Bits<N>, &mut V) -> bool + Sync,
    ) -> Result<(), Stop> {
        let shrink = |LevelShard { map, memory }: &mut LevelShard<N, V>| {
            map.retain(|&pegs, value| keep(pegs, value));
            map.shrink_to_fit();
            memory.resize(map.allocation_size() as u64)
        };
        budget.try_map(self.shards.iter_mut(), shrink).map(drop)
    }

    /// Builds another level from this one, on all threads. `visit` pushes what follows from each
    /// entry, with the help of a thread's own `scratch`; `merge` joins two values of one position.
    /// With `within` it is a join: only the positions that are in that level too are kept.
    pub fn expand<S: Send>(
        &self,
        budget: &Budget,
        within: Option<&Level<N>>,
        scratch: impl Fn() -> S + Sync,
        visit: impl Fn(&mut S, Bits<N>, &V, &mut Sink<N, V>) + Sync,
        merge: impl Fn(&mut V, V) + Sync,
    ) -> Result<Level<N, V>, Stop> {
        let shards: Vec<_> =
            LevelShard::blank(budget, self.len()).into_iter().map(Mutex::new).collect();
        let batches = budget.threads().min(self.shards.len()) * shards.len();
        let _batches = budget.reserve((batches * 2 * BATCH * size_of::<(Bits<N>, V)>()) as u64)?;
        let flush = |sink: &mut Sink<N, V>| {
            while let Some(index) = sink.full.pop() {
                if let Some(Level { shards: others }) = within {
                    let is_held =
                        |pegs: &_| others[shard_of(pegs, others.len())].map.contains_key(pegs);
                    sink.batches[index].retain(|(pegs, _)| is_held(pegs));
                }
                let mut shard = lock(&shards[index]);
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
        let unlock = |shard: Mutex<_>| shard.into_inner().expect("a panic has ended the job");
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

impl<const N: usize, V> LevelShard<N, V> {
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
