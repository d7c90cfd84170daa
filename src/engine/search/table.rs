//! The transposition table.
//!
//! Each thread keeps its memory from one search to the next. Entries carry the number of the
//! search that wrote them and no other search reads them, so nothing has to be cleared and a
//! result never depends on what the thread did before.

use std::cell::RefCell;

use super::Value;

/// The least depth whose entries go to the large part.
pub(super) const DEEP: i16 = 11;

/// 8 MiB.
const MAX_DEEP_SLOTS: u64 = 1 << 19;
/// 256 KiB.
const MAX_SHALLOW_SLOTS: u64 = 1 << 14;
const MIN_SLOTS: u64 = 1 << 8;
const NODES_PER_DEEP_SLOT: u64 = 64;
const NODES_PER_SHALLOW_SLOT: u64 = 8;

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::default();
}

#[derive(Default)]
struct Memory {
    slots: Vec<Slot>,
    stamp: u8,
}

/// A key and a packed [`Entry`]. Plain words let the allocator hand over untouched zero pages.
type Slot = [u64; 2];

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: Value,
    pub(super) bound: Bound,
    /// In half turns, or [`Entry::TO_THE_END`].
    pub(super) depth: u8,
    /// The best move's place in the position's list.
    pub(super) best: u8,
}

/// How the true value relates to the stored one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtLeast,
    AtMost,
    Exact,
}

impl Entry {
    /// The depth of a value that rests on finished games alone.
    pub(super) const TO_THE_END: u8 = u8::MAX;

    fn pack(self, stamp: u8) -> u64 {
        let details = u32::from_le_bytes([stamp, self.depth, self.best, self.bound as u8]);
        u64::from(self.value.to_bits()) << 32 | u64::from(details)
    }

    fn unpack(word: u64) -> (Self, u8) {
        let [stamp, depth, best, bound] = (word as u32).to_le_bytes();
        let bound = match bound {
            0 => Bound::AtLeast,
            1 => Bound::AtMost,
            _ => Bound::Exact,
        };
        (Self { value: Value::from_bits((word >> 32) as u32), bound, depth, best }, stamp)
    }
}

/// One search's table.
///
/// Waiting for main memory takes as long as a shallow search, so shallow entries have a part of
/// their own that stays in the processor's cache.
pub(super) struct Table<'a> {
    shallow: &'a mut [Slot],
    /// In pairs: one slot keeps the deepest entry, the other the latest.
    deep: &'a mut [[Slot; 2]],
    stamp: u8,
}

impl Table<'_> {
    /// Lends out this thread's memory as an empty table that suits a search of `nodes`.
    pub(super) fn lend<R>(nodes: u64, search: impl FnOnce(Table<'_>) -> R) -> R {
        let size = |wanted: u64, most| wanted.clamp(MIN_SLOTS, most).next_power_of_two() as usize;
        let shallow = size(nodes / NODES_PER_SHALLOW_SLOT, MAX_SHALLOW_SLOTS);
        let slots = shallow + size(nodes / NODES_PER_DEEP_SLOT, MAX_DEEP_SLOTS);
        MEMORY.with_borrow_mut(|memory| {
            if memory.slots.len() < slots || memory.stamp == u8::MAX {
                *memory = Memory { slots: vec![[0; 2]; slots], stamp: 0 };
            }
            memory.stamp += 1;
            let (shallow, deep) = memory.slots[..slots].split_at_mut(shallow);
            search(Table { shallow, deep: deep.as_chunks_mut().0, stamp: memory.stamp })
        })
    }

    /// Looks up a position that is about to be searched to `depth`.
    #[inline(always)]
    pub(super) fn get(&self, key: u64, depth: i16) -> Option<Entry> {
        let read = |&[stored, word]: &Slot| {
            let (entry, stamp) = Entry::unpack(word);
            (stored == key && stamp == self.stamp).then_some(entry)
        };
        if depth >= DEEP
            && let Some(entry) = self.deep[index(key, self.deep)].iter().find_map(read)
        {
            return Some(entry);
        }
        read(&self.shallow[index(key, self.shallow)])
    }

    /// Notes the result of a search to `depth`.
    #[inline]
    pub(super) fn put(&mut self, key: u64, depth: i16, entry: Entry) {
        let slot = if depth >= DEEP {
            let [deepest, latest] = &mut self.deep[index(key, self.deep)];
            let (rival, stamp) = Entry::unpack(deepest[1]);
            let displaces = stamp != self.stamp || deepest[0] == key || entry.depth >= rival.depth;
            if displaces { deepest } else { latest }
        } else {
            &mut self.shallow[index(key, self.shallow)]
        };
        *slot = [key, entry.pack(self.stamp)];
    }
}

fn index<T>(key: u64, slots: &[T]) -> usize {
    key as usize & (slots.len() - 1)
}
