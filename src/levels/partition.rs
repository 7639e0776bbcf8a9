//! Which bucket a class goes in, and how a bucket is spelled in bytes.

use std::sync::Arc;

use serde_json::{Value, json};

use super::label::{Label, Labels};
use super::split::{self, Split};
use super::store::{BucketId, Chunk, Loaded};
use crate::board::bits::Bits;
use crate::board::{Fingerprint, Hole};
use crate::packed::PackedBoard;

/// A class, by the member that is stored and in its partition's numbering, with its label.
pub(super) type Entry<const N: usize, V> = (Bits<N>, V);

#[derive(Clone, PartialEq)]
pub(super) enum Partition {
    /// By so many high bits of the canonical form's [`Fingerprint`]. It suits any level.
    Hashed { bits: u32 },
    /// By the pegs in some of the holes. It suits the crowded levels of a board of one word.
    Split(Arc<Split>),
}

impl Partition {
    /// Asking through a constant leaves the code for splits out where there are none.
    #[inline]
    pub fn split<const N: usize>(&self) -> Option<&Split> {
        match self {
            Self::Split(split) if const { Split::suits(N) } => Some(split),
            _ => None,
        }
    }

    #[inline]
    pub fn key<const N: usize>(&self, stored: Bits<N>) -> u64 {
        match self {
            Self::Hashed { bits } => high_bits(&stored.0, *bits),
            Self::Split(split) => split.inner(stored.0[0]),
        }
    }

    /// A stored position, in the board's own numbering.
    #[inline]
    pub fn position<const N: usize>(&self, stored: Bits<N>) -> Bits<N> {
        self.split::<N>().map_or(stored, |split| Bits([split.unpack(stored.0[0])]).resize())
    }

    /// The entries must be in order.
    pub fn encode<const N: usize, V: Label<N>>(
        &self,
        key: u64,
        entries: &[Entry<N, V>],
        chunk: &mut Chunk,
    ) {
        chunk.push(key, entries.len(), |out| {
            Labels::encode(entries, out);
            if self.split::<N>().is_some() {
                let outer = entries.iter().map(|(stored, _)| (stored.0[0] ^ key) as u32);
                return split::encode(&Vec::from_iter(outer), out);
            }
            // Neighbours in order begin alike, so what differs is mostly a small number.
            let mut before = Bits::EMPTY;
            for &(stored, _) in entries {
                (stored ^ before).0.into_iter().for_each(|word| write_leb128(word, out));
                before = stored;
            }
        });
    }

    /// Adds a bucket's entries to a list.
    pub fn decode<const N: usize, V: Label<N>>(
        &self,
        loaded: &Loaded,
        id: BucketId,
        entries: &mut Vec<Entry<N, V>>,
    ) {
        let bucket = loaded.store.bucket(id);
        let (labels, mut bytes) = Labels::split::<V>(loaded.bytes(id), bucket.len);
        if self.split::<N>().is_some() {
            let mut buffer = Vec::new();
            let outer = split::decode(bytes, bucket.len, &mut buffer).iter().enumerate();
            let stored = |outer: u32| Bits([bucket.key | u64::from(outer)]).resize();
            return entries.extend(outer.map(|(nth, &outer)| (stored(outer), labels.get(nth))));
        }
        let mut stored = Bits::EMPTY;
        entries.extend((0..bucket.len as usize).map(|nth| {
            stored.0.iter_mut().for_each(|word| *word ^= read_leb128(&mut bytes));
            (stored, labels.get(nth))
        }));
    }

    pub fn to_json(&self) -> Value {
        match self {
            Self::Hashed { bits } => json!({ "bits": bits }),
            Self::Split(split) => {
                let holes = Value::from_iter(split.holes.iter().map(|hole| hole.index()));
                json!({ "holes": holes, "outer": split.outer_holes })
            }
        }
    }

    pub fn from_json<const N: usize>(json: &Value, packed: &PackedBoard<N>) -> Option<Self> {
        if let Some(bits) = json["bits"].as_u64() {
            return Some(Self::Hashed { bits: bits as u32 });
        }
        if const { !Split::suits(N) } {
            return None;
        }
        let hole = |index: &Value| Some(Hole::at(index.as_u64()? as usize));
        let holes = json["holes"].as_array()?.iter().map(hole).collect::<Option<_>>()?;
        let split = Split::new(packed.board, &packed.group, holes, json["outer"].as_u64()? as u32);
        Some(Self::Split(Arc::new(split)))
    }
}

/// Puts a bucket's entries in the order in which they are stored.
pub(super) fn sort<const N: usize, V>(entries: &mut [Entry<N, V>]) {
    entries.sort_unstable_by_key(|&(stored, _)| stored);
}

/// So many of the high bits of the words' fingerprint.
#[inline]
pub(super) fn high_bits(words: &[u64], bits: u32) -> u64 {
    Fingerprint::default().with(words.iter().copied()).0 >> 1 >> (63 - bits)
}

#[inline]
fn write_leb128(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

#[inline]
fn read_leb128(bytes: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = *bytes.split_off_first().expect("a bucket ends with a whole number");
        number |= u64::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 {
            return number;
        }
    }
}
