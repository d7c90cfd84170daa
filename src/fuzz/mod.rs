//! What must hold for any bytes given to one of our parsers. Each check panics if it does not.
//!
//! The targets in `fuzz/` call these. The tests run them on a few seeds, and on every input that
//! has ever broken one.

mod checks;
mod client;
mod commands;
mod doors;
mod games;
mod secrets;
mod server;
mod stored;
#[cfg(test)]
mod tests;

pub use self::client::{arguments, message, screen};
pub use self::commands::command;
pub use self::doors::{codec, frames, http, kgp};
pub use self::games::{options, position, record, variant};
pub use self::secrets::secrets;
pub use self::server::{peer, web};
pub use self::stored::stored;
