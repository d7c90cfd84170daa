//! The `mancala` program, through pipes and pseudo-terminals.

mod club;
mod full_screen;
mod lines;
mod offline;
mod records;
mod solve;
mod study;
mod tls;
mod variants;
mod window;
