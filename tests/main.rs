//! The two programs, run as users run them. One binary, because each is linked by itself.

#![cfg(unix)]

mod cli;
mod layers;
mod server;
mod support;
