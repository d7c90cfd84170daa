//! The two-row games: for each, a rule set and the page that teaches it.

/// The house rule against endless play, as most pages state it.
macro_rules! cycle_rule {
    () => {
        "play stops when a position occurs a third time or nothing is won for 200 moves"
    };
}

mod central_asia;
mod kalah;
mod oware;
mod relay;
mod store_relay;

use crate::games::Entry;

pub(super) use central_asia::{BESTEMSHE, TOGUZ};
pub(super) use kalah::KALAH;
pub(super) use oware::ABAPA;

pub(in crate::games) const ENTRIES: &[&Entry] = &[
    &kalah::KALAH_ENTRY,
    &kalah::SIMPLE,
    &kalah::CAPTURE,
    &kalah::AVALANCHE,
    &oware::OWARE,
    &oware::OURI,
    &oware::WARRI,
    &oware::SONGO,
    &oware::MICRO_WARI,
    &oware::NANO_WARI,
    &central_asia::TOGUZ_ENTRY,
    &central_asia::BESTEMSHE_ENTRY,
    &central_asia::ESON_KHORGOL,
    &store_relay::SUNGKA,
    &store_relay::CONGKAK,
    &store_relay::DAKON,
    &store_relay::OVVALUGONDI,
    &relay::PALLANGUZHI,
    &relay::GEBETA,
    &relay::HOYITO,
    &relay::HOYITO_2,
    &relay::ENDODOI,
    &relay::EN_GEHE,
    &relay::AYOAYO,
];
