//! What the fuzzer checks.
