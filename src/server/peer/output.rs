//! Renders events within bounds: one move can take thousands of laps, and a record is a whole game.

use std::sync::Arc;

use super::Peer;
use crate::protocol::Event;

/// An event that holds more than this may take over a millisecond to render.
const MAX_INLINE_BYTES: usize = 8 << 10;
/// Unsent output that any reader may have.
const FREE_OUTPUT_BYTES: usize = 32 << 10;

impl Peer {
    /// Appends the event in the peer's style. If the output is long and there is no memory to
    /// spare, a state is shown without its move.
    pub(crate) async fn render(&mut self, event: Arc<Event>, out: &mut Vec<u8>) {
        let start = out.len();
        if event.variable_bytes() > MAX_INLINE_BYTES {
            out.extend(Box::pin(self.render_off_thread(Arc::clone(&event))).await);
        } else {
            self.style.write(&event, out);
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
