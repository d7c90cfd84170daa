//! The transposition table.
//!
//! Each thread reuses one allocation. An entry is tagged with the generation of the search that
//! wrote it and other searches ignore it, so a result never depends on earlier searches. The table
//! is cleared only when it must grow, or when the generation wraps after 255 searches.

use std::cell::RefCell;

use super::Value;

/// Entries of at least this depth go to the large, deep part of the table.
pub(super) const MIN_DEEP_DEPTH: i16 = 11;

/// 8 MiB.
const MAX_DEEP_SLOTS: u64 = 1 << 19;
/// 256 KiB.
const MAX_SHALLOW_SLOTS: u64 = 1 << 14;
const MIN_SLOTS: u64 = 1 << 8;
const NODES_PER_DEEP_SLOT: u64 = 64;
const NODES_PER_SHALLOW_SLOT: u64 = 8;

thread_local! {
    static STORAGE: RefCell<Storage> = RefCell::default();
}

#[derive(Default)]
struct Storage {
    slots: Vec<Slot>,
    generation: u8,
}

/// A key and a packed [`Entry`]. Plain words let the allocator hand over untouched zero pages.
type Slot = [u64; 2];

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
    shallow: &'a mut [Slot],
    /// Two-slot buckets: one slot is depth-preferred, the other always replaced.
    deep: &'a mut [[Slot; 2]],
    generation: u8,
}

impl Table<'_> {
    /// Calls `search` with an empty table in this thread's storage, sized for `nodes` positions.
    pub(super) fn with_empty<R>(nodes: u64, search: impl FnOnce(Table<'_>) -> R) -> R {
        let size = |wanted: u64, max| wanted.clamp(MIN_SLOTS, max).next_power_of_two() as usize;
        let shallow = size(nodes / NODES_PER_SHALLOW_SLOT, MAX_SHALLOW_SLOTS);
        let slots = shallow + size(nodes / NODES_PER_DEEP_SLOT, MAX_DEEP_SLOTS);
        STORAGE.with_borrow_mut(|storage| {
            if storage.slots.len() < slots || storage.generation == u8::MAX {
                *storage = Storage { slots: vec![[0; 2]; slots], generation: 0 };
            }
            storage.generation += 1;
            let (shallow, deep) = storage.slots[..slots].split_at_mut(shallow);
            search(Table { shallow, deep: deep.as_chunks_mut().0, generation: storage.generation })
        })
    }

    /// Looks up a position that is about to be searched to `depth`.
    #[inline(always)]
    pub(super) fn get(&self, key: u64, depth: i16) -> Option<Entry> {
        let read = |&[stored, word]: &Slot| {
            let (entry, generation) = Entry::unpack(word);
            (stored == key && generation == self.generation).then_some(entry)
        };
        if depth >= MIN_DEEP_DEPTH
            && let Some(entry) = self.deep[index(key, self.deep)].iter().find_map(read)
        {
            return Some(entry);
        }
        read(&self.shallow[index(key, self.shallow)])
    }

    /// Stores the result of a search to `depth`.
    #[inline]
    pub(super) fn put(&mut self, key: u64, depth: i16, entry: Entry) {
        let slot = if depth >= MIN_DEEP_DEPTH {
            let [deepest, latest] = &mut self.deep[index(key, self.deep)];
            let (old, generation) = Entry::unpack(deepest[1]);
            let displaces =
                generation != self.generation || deepest[0] == key || entry.depth >= old.depth;
            if displaces { deepest } else { latest }
        } else {
            &mut self.shallow[index(key, self.shallow)]
        };
        *slot = [key, entry.pack(self.generation)];
    }
}

fn index<T>(key: u64, slots: &[T]) -> usize {
    key as usize & (slots.len() - 1)
}
