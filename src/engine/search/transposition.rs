//! The transposition table.
//!
//! Each thread reuses one allocation. An entry there is tagged with the generation of the search
//! that wrote it and other searches ignore it, so a result never depends on earlier searches. It is
//! cleared only when it must grow, or when the generation wraps after 255 searches.
//!
//! A bot's next move may be searched on any thread. So the deep entries that are to last from move
//! to move are in one table for the whole process, with the id of their game mixed into the key.

use std::cell::RefCell;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Value, mix};

/// Entries of at least this depth go to the large, deep part of the table.
pub(super) const MIN_DEEP_DEPTH: i16 = 11;

/// 8 MiB.
const MAX_DEEP_SLOTS: u64 = 1 << 19;
/// 16 MiB.
const SHARED_SLOTS: usize = 1 << 20;
/// 256 KiB.
const MAX_SHALLOW_SLOTS: u64 = 1 << 14;
const MIN_SLOTS: u64 = 1 << 8;
const NODES_PER_DEEP_SLOT: u64 = 64;
const NODES_PER_SHALLOW_SLOT: u64 = 8;

static SHARED: LazyLock<Vec<Slot>> = LazyLock::new(|| Slot::many(SHARED_SLOTS));

thread_local! {
    static STORAGE: RefCell<Storage> = RefCell::default();
}

#[derive(Default)]
struct Storage {
    slots: Vec<Slot>,
    generation: u8,
}

/// A packed [`Entry`], and its key XORed with it. If two threads write at once, no key matches.
#[derive(Default)]
struct Slot([AtomicU64; 2]);

impl Slot {
    fn many(count: usize) -> Vec<Self> {
        std::iter::repeat_with(Self::default).take(count).collect()
    }

    /// The key, the entry and its generation.
    #[inline(always)]
    fn read(&self) -> (u64, Entry, u8) {
        let [check, word] = self.0.each_ref().map(|word| word.load(Relaxed));
        let (entry, generation) = Entry::unpack(word);
        (check ^ word, entry, generation)
    }

    #[inline(always)]
    fn write(&self, key: u64, entry: Entry, generation: u8) {
        let word = entry.pack(generation);
        self.0[0].store(key ^ word, Relaxed);
        self.0[1].store(word, Relaxed);
    }
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: Value,
    pub(super) bound: Bound,
    /// In half turns, or [`Entry::SOLVED`].
    pub(super) depth: u8,
    /// The best move's index in the position's move list.
    pub(super) best: u8,
}

/// How the true value relates to the stored one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower,
    Upper,
    Exact,
}

impl Entry {
    /// The depth of a value that comes only from finished games, and so holds at any depth.
    pub(super) const SOLVED: u8 = u8::MAX;

    fn pack(self, generation: u8) -> u64 {
        let details = u32::from_le_bytes([generation, self.depth, self.best, self.bound as u8]);
        u64::from(self.value.0.cast_unsigned()) << 32 | u64::from(details)
    }

    fn unpack(word: u64) -> (Self, u8) {
        let [generation, depth, best, bound] = (word as u32).to_le_bytes();
        let bound = match bound {
            0 => Bound::Lower,
            1 => Bound::Upper,
            _ => Bound::Exact,
        };
        (Self { value: Value((word >> 32) as i32), bound, depth, best }, generation)
    }
}

/// One search's table.
///
/// A cache miss takes as long as a shallow search, so shallow entries have a separate part that is
/// small enough to stay in the CPU cache.
pub(super) struct Table<'a> {
    shallow: &'a [Slot],
    /// Two-slot buckets: one slot is depth-preferred, the other always replaced.
    deep: &'a [[Slot; 2]],
    /// What is mixed into the keys of `deep`, if that is the shared table.
    salt: Option<u64>,
    generation: u8,
}

impl Table<'_> {
    /// Calls `search` with a table sized for `nodes` positions. It is empty, but for the deep entries
    /// of earlier searches with the same `memory`.
    pub(super) fn with<R>(
        nodes: u64,
        memory: Option<u64>,
        search: impl FnOnce(Table<'_>) -> R,
    ) -> R {
        let size = |wanted: u64, max| wanted.clamp(MIN_SLOTS, max).next_power_of_two() as usize;
        let shallow = size(nodes / NODES_PER_SHALLOW_SLOT, MAX_SHALLOW_SLOTS);
        let own_deep = size(nodes / NODES_PER_DEEP_SLOT, MAX_DEEP_SLOTS);
        let slots = shallow + if memory.is_some() { 0 } else { own_deep };
        STORAGE.with_borrow_mut(|storage| {
            if storage.slots.len() < slots || storage.generation == u8::MAX {
                *storage = Storage { slots: Slot::many(slots), generation: 0 };
            }
            storage.generation += 1;
            let (shallow, own_deep) = storage.slots[..slots].split_at(shallow);
            let deep = if memory.is_some() { &SHARED } else { own_deep }.as_chunks().0;
            search(Table { shallow, deep, salt: memory.map(mix), generation: storage.generation })
        })
    }

    /// Looks up a position that is about to be searched to `depth`.
    #[inline(always)]
    pub(super) fn get(&self, key: u64, depth: i16) -> Option<Entry> {
        let read = |slot: &Slot, key, of_any_search: bool| {
            let (stored, entry, generation) = slot.read();
            (stored == key && (of_any_search || generation == self.generation)).then_some(entry)
        };
        if depth >= MIN_DEEP_DEPTH {
            let (key, bucket) = self.bucket(key);
            let found = bucket.iter().find_map(|slot| read(slot, key, self.salt.is_some()));
            if found.is_some() {
                return found;
            }
        }
        read(&self.shallow[index(key, self.shallow)], key, false)
    }

    /// Stores the result of a search to `depth`.
    #[inline]
    pub(super) fn put(&self, key: u64, depth: i16, entry: Entry) {
        let (key, slot) = if depth >= MIN_DEEP_DEPTH {
            let (key, [deepest, latest]) = self.bucket(key);
            let (old_key, old, generation) = deepest.read();
            let displaces =
                generation != self.generation || old_key == key || entry.depth >= old.depth;
            (key, if displaces { deepest } else { latest })
        } else {
            (key, &self.shallow[index(key, self.shallow)])
        };
        slot.write(key, entry, self.generation);
    }

    /// A position's key in the deep part, and its bucket there.
    #[inline(always)]
    fn bucket(&self, key: u64) -> (u64, &[Slot; 2]) {
        let key = key ^ self.salt.unwrap_or(0);
        (key, &self.deep[index(key, self.deep)])
    }
}

fn index<T>(key: u64, slots: &[T]) -> usize {
    key as usize & (slots.len() - 1)
}
