//! What one connection, and one address, may use.

mod bucket;
mod gate;
mod idle;
mod throttle;

pub(super) use bucket::{Bucket, Rate};
pub(super) use gate::{Address, AddressCounts, Gate, Permit, Secret};
pub(super) use idle::{IdleAction, IdleTimer};
pub(super) use throttle::Throttle;
