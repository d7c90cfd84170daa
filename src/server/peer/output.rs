//! Renders events within bounds: one move can take thousands of laps, and a record is a whole game.

use std::sync::Arc;

use super::{Peer, render_cache};
use crate::protocol::Event;

/// An event that holds more than this may take over a millisecond to render.
const MAX_INLINE_BYTES: usize = 8 << 10;
/// Unsent output that any reader may have.
const FREE_OUTPUT_BYTES: usize = 32 << 10;
/// A door renders about this much, and then writes it.
const WRITE_CHUNK: usize = 8 << 10;
/// Room for a board or a state, so that writing one does not have to grow the buffer.
const WRITE_BUFFER: usize = 512;

impl Peer {
    /// Appends a chunk of the events that are ready. False once the peer has closed.
    pub(crate) async fn render_ready(&mut self, out: &mut Vec<u8>) -> bool {
        self.wait_turn_to_write().await;
        while out.len() < WRITE_CHUNK {
            let Some(event) = self.next_event() else { return self.bye_reason.is_none() };
            out.reserve(WRITE_BUFFER.saturating_sub(out.len()));
            self.render(event, out).await;
        }
        true
    }

    /// Appends the event in the peer's style. If the output is long and there is no memory to
    /// spare, a state is shown without its move.
    async fn render(&mut self, event: Arc<Event>, out: &mut Vec<u8>) {
        let start = out.len();
        if event.variable_bytes() > MAX_INLINE_BYTES {
            out.extend(Box::pin(self.render_off_thread(Arc::clone(&event))).await);
        } else {
            render_cache::write(self.style, &event, out);
        }
        if out.len() > FREE_OUTPUT_BYTES {
            self.reservation = self.quota().reserve(out.len()).map(Box::new);
            if let (None, Some(look)) = (&self.reservation, event.as_look()) {
                out.truncate(start);
                self.style.write(&look, out);
            }
            out.shrink_to_fit();
        }
    }

    /// Call once all that was rendered has been written.
    pub(crate) fn output_sent(&mut self) {
        self.reservation = None;
    }

    fn render_off_thread(&self, event: Arc<Event>) -> impl Future<Output = Vec<u8>> + use<> {
        let (shared, style) = (Arc::clone(&self.server.shared), self.style);
        let render = move || {
            let mut out = Vec::new();
            style.write(&event, &mut out);
            out
        };
        Arc::clone(self.quota()).in_background(async move { shared.off_thread(render).await })
    }
}
