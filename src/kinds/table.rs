//! A map from the keys of positions, whose length is known only at run time.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::limits::{Budget, Reservation, Stop};
use crate::packed::shard_of_hash;

/// A large table grows one shard at a time, so that no pause is long enough to delay Ctrl-C.
const SHARDS: usize = 64;
/// Even the smallest memory limit allows this much, so that a small puzzle is always settled.
const BYTES_ALWAYS_ALLOWED: u64 = 1 << 17;

/// It holds whole keys, never hashes of them, so it cannot mistake one position for another. All
/// its keys have one length.
pub(crate) struct Table<V> {
    shards: Vec<Shard<V>>,
    bytes: u64,
    memory: Reservation,
}

struct Shard<V> {
    /// One after another, in the order of the values.
    keys: Vec<u64>,
    values: Vec<V>,
    places: HashTable<u32>,
}

#[inline]
fn hash_of(key: &[u64]) -> u64 {
    FixedState::default().hash_one(key)
}

impl<V> Shard<V> {
    #[inline]
    fn find(&self, hash: u64, key: &[u64]) -> Option<usize> {
        let is_same = |&place: &u32| {
            self.keys[place as usize * key.len()..].iter().zip(key).all(|(a, b)| a == b)
        };
        self.places.find(hash, is_same).map(|&place| place as usize)
    }
}

impl<V> Table<V> {
    pub fn new(budget: &Budget) -> Self {
        let shard = |_| Shard { keys: Vec::new(), values: Vec::new(), places: HashTable::new() };
        Self { shards: (0..SHARDS).map(shard).collect(), bytes: 0, memory: budget.no_memory() }
    }

    #[inline]
    pub fn get(&self, key: &[u64]) -> Option<&V> {
        let hash = hash_of(key);
        let shard = &self.shards[shard_of_hash(hash, SHARDS)];
        shard.find(hash, key).map(|place| &shard.values[place])
    }

    /// The value of a key, which is the default if the key is new.
    #[inline]
    pub fn entry(&mut self, key: &[u64]) -> Result<&mut V, Stop>
    where
        V: Default,
    {
        let hash = hash_of(key);
        let nth = shard_of_hash(hash, SHARDS);
        if let Some(place) = self.shards[nth].find(hash, key) {
            return Ok(&mut self.shards[nth].values[place]);
        }
        if self.shards[nth].values.len() == self.shards[nth].values.capacity() {
            self.grow(nth, key.len())?;
        }
        let Shard { keys, values, places } = &mut self.shards[nth];
        let rehash = |&place: &u32| hash_of(&keys[place as usize * key.len()..][..key.len()]);
        places.insert_unique(hash, values.len() as u32, rehash);
        keys.extend_from_slice(key);
        Ok(values.push_mut(V::default()))
    }

    #[cold]
    fn grow(&mut self, nth: usize, words: usize) -> Result<(), Stop> {
        let shard = &mut self.shards[nth];
        let more = shard.values.len().max(4);
        // A place takes five bytes in a hash table that is at least 7/16 full.
        let bytes = self.bytes + (more * (8 * words + size_of::<V>() + 12)) as u64;
        self.memory.resize(bytes.saturating_sub(BYTES_ALWAYS_ALLOWED))?;
        self.bytes = bytes;
        shard.keys.reserve_exact(more * words);
        shard.values.reserve_exact(more);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.values.len()).sum()
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Forgets every key, and keeps the room.
    pub fn clear(&mut self) {
        for Shard { keys, values, places } in &mut self.shards {
            keys.clear();
            values.clear();
            places.clear();
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&[u64], &mut V)> {
        let filled = self.shards.iter_mut().filter(|shard| !shard.values.is_empty());
        filled.flat_map(|Shard { keys, values, .. }| {
            keys.chunks(keys.len() / values.len()).zip(values)
        })
    }
}
