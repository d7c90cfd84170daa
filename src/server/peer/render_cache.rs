//! The latest events that have many readers, as rendered, so that a crowd needs one board drawn.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use crate::protocol::Event;
use crate::text::Style;

/// The readers of one event are woken together, so few events are wanted at a time.
const MAX_ENTRIES: usize = 32;
const MAX_ENTRY_BYTES: usize = 16 << 10;
/// How many handles an event's only reader has: one to render it, and one as its latest state.
const HANDLES_OF_ONE_READER: usize = 2;

struct Entry {
    /// Keeps another event from getting the same address.
    event: Weak<Event>,
    style: Style,
    bytes: Box<[u8]>,
}

thread_local! {
    /// Newest first.
    static CACHE: RefCell<VecDeque<Entry>> = const { RefCell::new(VecDeque::new()) };
}

/// Appends the same bytes as [`Style::write`].
pub(super) fn write(style: Style, event: &Arc<Event>, out: &mut Vec<u8>) {
    if Arc::strong_count(event) + Arc::weak_count(event) <= HANDLES_OF_ONE_READER {
        return style.write(event, out);
    }
    CACHE.with_borrow_mut(|cache| {
        let is_wanted = |it: &&Entry| it.event.as_ptr() == Arc::as_ptr(event) && it.style == style;
        if let Some(entry) = cache.iter().find(is_wanted) {
            return out.extend_from_slice(&entry.bytes);
        }
        let start = out.len();
        style.write(event, out);
        if out.len() - start <= MAX_ENTRY_BYTES {
            cache.truncate(MAX_ENTRIES - 1);
            let (event, bytes) = (Arc::downgrade(event), out[start..].into());
            cache.push_front(Entry { event, style, bytes });
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Message, Mode};

    /// One handle for each of three readers.
    fn announcement(text: String) -> [Arc<Event>; 3] {
        let event = Arc::new(Message::Announcement { text }.into());
        std::array::from_fn(|_| Arc::clone(&event))
    }

    fn entries() -> usize {
        CACHE.with_borrow(VecDeque::len)
    }

    #[test]
    fn each_reader_gets_its_own_style_of_its_own_event() {
        for number in 0..100 {
            let readers = announcement(number.to_string());
            for (event, mode) in readers.iter().zip([Mode::Text, Mode::Json, Mode::Text]) {
                let style = Style { mode, colour: false };
                let (mut cached, mut direct) = (b"before".to_vec(), b"before".to_vec());
                write(style, event, &mut cached);
                style.write(event, &mut direct);
                assert_eq!(cached, direct);
            }
            assert_eq!(entries(), MAX_ENTRIES.min(2 * (number + 1)));
        }
    }

    #[test]
    fn long_events_and_those_with_one_reader_are_not_kept() {
        let [alone, ..] = announcement("hello".into());
        let long = announcement("a".repeat(MAX_ENTRY_BYTES));
        for event in [&alone, &long[0]] {
            write(Style::default(), event, &mut Vec::new());
        }
        assert_eq!(entries(), 0);
    }
}
