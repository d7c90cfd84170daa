//! The transposition table: proven bounds on positions, shared between threads without locks.
//!
//! An entry is one atomic word, and its bucket and tag together hold every bit of the key. So a
//! reader never sees a torn entry or another position's, and a lost write only costs time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::board::Variant;

/// Positions are told apart by their numbers, which must be below this.
pub(super) const MAX_POSITIONS: u64 = 1 << NUMBER_BITS;

const NUMBER_BITS: u32 = 46;
const KEY_BITS: u32 = NUMBER_BITS + 5;
const TAG_BITS: u32 = 40;
const TAG_SHIFT: u32 = u64::BITS - TAG_BITS;

/// A position of some variant, scrambled one-to-one into [`KEY_BITS`] bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key(pub(super) u64);

impl Key {
    #[inline]
    pub(super) fn new(variant: Variant, number: u64) -> Self {
        let variant = variant.pits as u64 * 2 + u64::from(variant.empty_capture);
        // Multiplying by an odd number loses nothing. This one is the golden ratio in 51 bits.
        let scrambled = (variant << NUMBER_BITS | number).wrapping_mul(0x4_f1bb_cdcb_fa53);
        Self(scrambled % (1 << KEY_BITS))
    }
}

/// What is known about the mover's share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) lower: u8,
    pub(super) upper: u8,
    /// The base-2 logarithm of the nodes that the proof took, plus one.
    pub(super) log_nodes: u8,
}

/// Two slots. A new entry replaces the one whose proof took fewer nodes.
#[derive(Debug, Default)]
#[repr(align(16))]
struct Bucket([AtomicU64; 2]);

#[derive(Debug)]
pub(super) struct Table {
    buckets: Box<[Bucket]>,
    /// Drops the bits of a key that do not choose its bucket.
    shift: u32,
}

impl Table {
    /// Below this size, a bucket's number and a tag would not hold a whole key.
    pub(super) const MIN_BYTES: u64 = (size_of::<Bucket>() as u64) << (KEY_BITS - TAG_BITS);

    /// The largest table within `bytes`, and at least the smallest.
    pub(super) fn new(bytes: u64) -> Self {
        let bits = (bytes.max(Self::MIN_BYTES) / size_of::<Bucket>() as u64).ilog2();
        let buckets = (0..1_usize << bits).map(|_| Bucket::default()).collect();
        Self { buckets, shift: KEY_BITS - bits }
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&*self.buckets) as u64
    }

    pub(super) fn slots(&self) -> u64 {
        2 * self.buckets.len() as u64
    }

    /// A larger table with the same entries.
    pub(super) fn enlarged(&self, bytes: u64) -> Self {
        let larger = Self::new(bytes);
        for (number, bucket) in (0..).zip(&self.buckets) {
            for word in bucket.0.iter().map(|slot| slot.load(Relaxed)).filter(|&word| word != 0) {
                larger.put(Key(number << self.shift | word >> TAG_SHIFT), Entry::unpack(word));
            }
        }
        larger
    }

    /// Copies a key's bucket without branching on it, so that several cache misses can overlap.
    #[inline]
    pub(super) fn fetch(&self, key: Key) -> BucketCopy {
        BucketCopy(self.bucket(key).each_ref().map(|slot| slot.load(Relaxed)))
    }

    #[inline]
    pub(super) fn put(&self, key: Key, entry: Entry) {
        let [first, second] = self.fetch(key).0;
        let log_nodes = |word| Entry::unpack(word).log_nodes;
        let in_second =
            !holds(first, key) && (holds(second, key) || log_nodes(second) < log_nodes(first));
        self.bucket(key)[usize::from(in_second)].store(key.0 << TAG_SHIFT | entry.pack(), Relaxed);
    }

    #[inline]
    fn bucket(&self, key: Key) -> &[AtomicU64; 2] {
        &self.buckets[(key.0 >> self.shift) as usize].0
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BucketCopy([u64; 2]);

impl BucketCopy {
    #[inline]
    pub(super) fn find(self, key: Key) -> Option<Entry> {
        let word = if holds(self.0[0], key) { self.0[0] } else { self.0[1] };
        (holds(word, key) && word != 0).then(|| Entry::unpack(word))
    }
}

impl Entry {
    pub(super) fn unknown(seeds: u8) -> Self {
        Self { upper: seeds, ..Self::default() }
    }

    fn pack(self) -> u64 {
        u32::from_le_bytes([self.lower, self.upper, self.log_nodes, 0]).into()
    }

    fn unpack(word: u64) -> Self {
        let [lower, upper, log_nodes, ..] = word.to_le_bytes();
        Self { lower, upper, log_nodes }
    }
}

#[inline]
fn holds(word: u64, key: Key) -> bool {
    (word ^ key.0 << TAG_SHIFT) >> TAG_SHIFT == 0
}
