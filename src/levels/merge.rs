//! Merging levels bucket by bucket, and the last steps in the making of any bucket.

use super::Level;
use super::label::Label;
use super::partition::{Entry, Partition, sort};
use super::store::{Builder, Chunk, Loaded, Recipe, Store};
use crate::board::bits::Bits;
use crate::limits::{Budget, Stop};

/// Drops some of a bucket's entries, given their positions, and may change the others' labels. It
/// sees each class once, and many together, so that their look-ups can overlap.
pub(crate) type Keep<'a, const N: usize, V> =
    &'a (dyn Fn(&mut Vec<Entry<N, V>>, &[Bits<N>]) + Sync);

/// The level that is being made.
pub(super) struct Target<'a, const N: usize, V> {
    pub pegs: usize,
    pub partition: Partition,
    /// Only the classes that are here too are kept. It has the same partition.
    pub within: Option<&'a Level<N>>,
    pub keep: Option<Keep<'a, N, V>>,
}

impl<const N: usize, V: Label<N>> Target<'_, N, V> {
    /// The same, for a run that is yet to be merged with others.
    pub fn unfinished(&self) -> Self {
        Self { partition: self.partition.clone(), keep: None, ..*self }
    }

    pub fn level(&self, store: Store) -> Level<N, V> {
        Level::new(self.pegs, self.partition.clone(), store)
    }

    /// Sorts a bucket's entries, makes one of each class, and writes those that are to be kept.
    pub fn write(
        &self,
        key: u64,
        entries: &mut Vec<Entry<N, V>>,
        within: Option<&[Entry<N, ()>]>,
        chunk: &mut Chunk,
    ) {
        sort(entries);
        entries.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            if is_same {
                earlier.1.merge(later.1.clone());
            }
            is_same
        });
        if let Some(mut others) = within {
            entries.retain(|(stored, _)| {
                others = &others[others.iter().take_while(|other| other.0 < *stored).count()..];
                others.first().is_some_and(|other| other.0 == *stored)
            });
        }
        self.choose(entries);
        self.partition.encode(key, entries, chunk);
        entries.clear();
    }

    /// Drops the entries that are not to be kept. No two may be of one class.
    pub fn choose(&self, entries: &mut Vec<Entry<N, V>>) {
        if let Some(keep) = self.keep {
            let positions = entries.iter().map(|&(stored, _)| self.partition.position(stored));
            let positions = Vec::from_iter(positions);
            keep(entries, &positions);
        }
    }

    /// The union of levels or runs that have this partition.
    pub fn merge(&self, parts: &[Level<N, V>], budget: &Budget) -> Result<Level<N, V>, Stop> {
        let mut sources = Vec::from_iter(parts.iter().map(|part| &*part.store));
        let keys = keys_of(&sources, self.within.map(|within| &*within.store));
        sources.extend(self.within.map(|within| &*within.store));
        let builder = || -> Builder {
            let (mut entries, mut others, mut memory) =
                (Vec::new(), Vec::new(), budget.no_memory());
            Box::new(move |key, loaded: &[Loaded], chunk: &mut Chunk| {
                let buckets = loaded.iter().flat_map(|each| {
                    each.store.with_key(key).map(|id| each.store.bucket(id).len as usize)
                });
                let len = buckets.sum::<usize>().max(entries.capacity());
                memory.resize((len * size_of::<Entry<N, V>>()) as u64)?;
                entries.reserve_exact(len);
                others.clear();
                for (nth, source) in loaded.iter().enumerate() {
                    for id in source.store.with_key(key) {
                        match nth < parts.len() {
                            true => self.partition.decode(source, id, &mut entries),
                            false => self.partition.decode(source, id, &mut others),
                        }
                    }
                }
                self.write(key, &mut entries, self.within.map(|_| &others[..]), chunk);
                budget.check()
            })
        };
        let needs = &mut |key, needed: &mut Vec<_>| {
            for (nth, source) in sources.iter().enumerate() {
                needed.extend(source.with_key(key).map(|id| (nth, id)));
            }
        };
        let recipe = Recipe { keys: &keys, sources: &sources, needs, builder: &builder };
        Ok(self.level(recipe.build(budget)?))
    }
}

fn keys_of(parts: &[&Store], within: Option<&Store>) -> Vec<u64> {
    let mut keys =
        Vec::from_iter(parts.iter().flat_map(|part| part.buckets()).map(|each| each.key));
    keys.sort_unstable();
    keys.dedup();
    keys.retain(|&key| within.is_none_or(|within| within.with_key(key).next().is_some()));
    keys
}

impl<const N: usize, V: Label<N>> Level<N, V> {
    /// The classes that `keep` chooses.
    pub fn filtered(
        &self,
        keep: &(dyn Fn(Bits<N>) -> bool + Sync),
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let keep = &|entries: &mut Vec<Entry<N, V>>, positions: &[Bits<N>]| {
            let mut positions = positions.iter();
            entries.retain(|_| positions.next().is_some_and(|&pegs| keep(pegs)));
        };
        Target { keep: Some(keep), ..self.as_target() }.merge(std::slice::from_ref(self), budget)
    }

    /// The other must have been joined with, or filtered from, the same level as this one.
    pub fn union(self, other: Self, budget: &Budget) -> Result<Self, Stop> {
        assert!(self.partition == other.partition);
        self.as_target().merge(&[self, other], budget)
    }

    fn as_target<'a>(&self) -> Target<'a, N, V> {
        Target { pegs: self.pegs, partition: self.partition.clone(), within: None, keep: None }
    }
}
