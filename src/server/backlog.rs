//! What waits for one reader, bounded in bytes.
//!
//! Past the bound, chat is dropped. If that is not enough, so is everything that a later delivery
//! makes out of date. The reader is told, and still learns where its game stands.

use std::collections::{HashSet, VecDeque};
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use super::channel::Queue;
use super::limits::{Quota, Reservation};
use super::messages::{ClubChange, Delivery};
use crate::protocol::{Event, Message, Sanction};
use crate::table::{Code, GameId, NoticeKind};

/// What any reader may have waiting.
const FREE_BYTES: usize = 32 << 10;
/// What it may have while its address and the server have memory to spare.
const MAX_BYTES: usize = 512 << 10;
/// A delivery's size without its text or story. A state with its position takes about this.
const DELIVERY_BYTES: usize = 1 << 10;

pub(crate) struct Backlog {
    deliveries: VecDeque<Delivery>,
    bytes: usize,
    quota: Arc<Quota>,
    /// Held from passing [`FREE_BYTES`] until the reader has caught up.
    reservation: Option<Box<Reservation>>,
    has_skipped: bool,
}

/// A delivery makes the earlier ones of its topic out of date.
#[derive(PartialEq, Eq, Hash)]
enum Topic {
    Session,
    Close,
    Mutes,
    SlowGame,
    /// With the tournament or the kind of sanction that it is about.
    Club(Discriminant<ClubChange>, Option<Code>, Option<Sanction>),
    /// Whether it is open, and whether the reader is challenged.
    Challenge(bool, bool),
    Message(Discriminant<Message>),
    /// With the seat or the kind of offer that it is about.
    Table(GameId, Discriminant<NoticeKind>, usize),
}

impl Backlog {
    pub(crate) const MAX_DELIVERIES: usize = MAX_BYTES / DELIVERY_BYTES;

    pub(crate) fn new(quota: Arc<Quota>) -> Self {
        Self { deliveries: VecDeque::new(), bytes: 0, quota, reservation: None, has_skipped: false }
    }

    fn shrink(&mut self, limit: usize) {
        let is_chat = |event: &Event| {
            matches!(event, Event::Message(Message::Chat { .. } | Message::LobbyChat { .. }))
        };
        let length = self.deliveries.len();
        self.deliveries.retain(|delivery| !delivery.event().is_some_and(is_chat));
        // With a margin, so that the next delivery does not cause another pass.
        if self.deliveries.iter().map(size).sum::<usize>() > limit / 4 * 3 {
            self.keep_latest();
        }
        self.has_skipped |= self.deliveries.len() < length;
        self.bytes = self.deliveries.iter().map(size).sum();
    }

    /// Keeps the last delivery of each topic, for the game that the reader was following and for
    /// the one that it is at now.
    fn keep_latest(&mut self) {
        let game = |topic: &Topic| if let Topic::Table(id, ..) = topic { Some(*id) } else { None };
        let mut games = self.deliveries.iter().filter_map(|delivery| game(&topic(delivery)));
        let (kept_games, mut seen) = ([games.next(), games.next_back()], HashSet::new());
        let all = std::mem::take(&mut self.deliveries);
        let length = all.len();
        for delivery in all.into_iter().rev() {
            let topic = topic(&delivery);
            if game(&topic).is_none_or(|id| kept_games.contains(&Some(id))) && seen.insert(topic) {
                self.deliveries.push_front(delivery);
            }
        }
        if self.deliveries.len() < length {
            // A state's steps start from the state before it, which may be gone.
            for delivery in &mut self.deliveries {
                if let Some(look) = delivery.event().and_then(Event::as_look) {
                    *delivery = Delivery::Event(Arc::new(look));
                }
            }
        }
    }
}

impl Queue for Backlog {
    type Item = Delivery;

    fn push(&mut self, delivery: Delivery) {
        self.bytes += size(&delivery);
        self.deliveries.push_back(delivery);
        if self.bytes > FREE_BYTES && self.reservation.is_none() {
            self.reservation = self.quota.reserve(MAX_BYTES).map(Box::new);
        }
        let limit = if self.reservation.is_some() { MAX_BYTES } else { FREE_BYTES };
        if self.bytes > limit {
            self.shrink(limit);
        }
    }

    fn pop(&mut self) -> Option<Delivery> {
        if std::mem::take(&mut self.has_skipped) {
            return Some(Delivery::Event(Arc::new(Message::Skipped.into())));
        }
        let delivery = self.deliveries.pop();
        self.bytes -= delivery.as_ref().map_or(0, size);
        if self.bytes == 0 {
            self.reservation = None;
        }
        delivery
    }
}

fn size(delivery: &Delivery) -> usize {
    DELIVERY_BYTES + delivery.event().map_or(0, Event::variable_bytes)
}

fn topic(delivery: &Delivery) -> Topic {
    let notice = match delivery {
        Delivery::Attach(_) | Delivery::Detach => return Topic::Session,
        Delivery::Close(_) => return Topic::Close,
        Delivery::Mutes(_) => return Topic::Mutes,
        Delivery::Club(change) => {
            return match **change {
                ClubChange::Place(code, _) => Topic::Club(discriminant(change), Some(code), None),
                ClubChange::Sanction(kind, _) => {
                    Topic::Club(discriminant(change), None, Some(kind))
                }
                ClubChange::Game { is_slow: true, .. } => Topic::SlowGame,
                _ => Topic::Club(discriminant(change), None, None),
            };
        }
        Delivery::Event(event) => match &**event {
            Event::Message(Message::Challenge(it)) => {
                return Topic::Challenge(it.open, it.incoming);
            }
            Event::Message(message) => return Topic::Message(discriminant(message)),
            Event::Table(notice) | Event::Prompt(notice) => notice,
        },
    };
    let subject = match notice.kind {
        NoticeKind::Offer { kind, .. } => kind as usize,
        NoticeKind::Presence { seat, .. }
        | NoticeKind::StandIn { seat, .. }
        | NoticeKind::Reclaimed { seat }
        | NoticeKind::Renamed { seat, .. }
        | NoticeKind::Hinted { seat } => seat.index(),
        NoticeKind::Start { .. }
        | NoticeKind::State(_)
        | NoticeKind::Over(_)
        | NoticeKind::Paused { .. }
        | NoticeKind::Unpaused
        | NoticeKind::Storage { .. } => 0,
    };
    Topic::Table(notice.header.id, discriminant(&notice.kind), subject)
}
