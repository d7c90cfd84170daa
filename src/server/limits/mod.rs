//! What one connection, and one address, may use.

mod bucket;
mod gate;
mod idle;
mod logins;
mod memory;
mod quota;
mod slots;
mod throttle;
mod time_share;
mod writes;

pub(super) use bucket::{Bucket, Rate};
pub(super) use gate::{Address, AddressCounts, Gate, Permit, Secret};
pub(super) use idle::{IdleAction, IdleTimer};
pub(super) use memory::Reservation;
pub(super) use quota::{Lane, Quota};
pub(super) use slots::{Counted, Slots};
pub(super) use throttle::Throttle;
