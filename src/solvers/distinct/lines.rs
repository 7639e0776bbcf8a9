//! A set of sorted lines of play.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::{JumpIndex, Meter};
use crate::limits::Stop;
use crate::packed::shard_of_hash;

/// A large table grows one shard at a time, so that no pause is long enough to delay Ctrl-C.
const SHARDS: usize = 32;

/// It holds whole lines, never hashes of them alone, so it cannot mistake one for another.
#[derive(Default)]
pub(super) struct Lines {
    shards: [Shard; SHARDS],
}

#[derive(Default)]
struct Shard {
    /// Each after its length.
    lines: Vec<JumpIndex>,
    /// The hash of each, so that the table can grow without reading them, and where it begins.
    starts: HashTable<(u64, usize)>,
}

impl Lines {
    /// Whether the line is new.
    pub fn insert(&mut self, line: &[JumpIndex], meter: &mut Meter) -> Result<bool, Stop> {
        let hash = FixedState::default().hash_one(line);
        let Shard { lines, starts } = &mut self.shards[shard_of_hash(hash, SHARDS)];
        let line_at = |start: usize| &lines[start + 1..][..usize::from(lines[start])];
        if starts.find(hash, |&(_, start)| line_at(start) == line).is_some() {
            return meter.spend(0).map(|()| false);
        }
        starts.insert_unique(hash, (hash, lines.len()), |&(hash, _)| hash);
        lines.push(line.len() as JumpIndex);
        lines.extend_from_slice(line);
        // A vector that has just doubled is half full.
        meter.spend(2 * size_of_val(line) + Meter::entry::<(u64, usize)>()).map(|()| true)
    }
}
