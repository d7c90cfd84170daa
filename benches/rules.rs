//! The speed of the rules core.

fn main() {}
