//! The `mancala` program as a child process.

use std::io::Write;
use std::process::{Child, Command, Output, Stdio};

pub(crate) const CLIENT: &str = env!("CARGO_BIN_EXE_mancala");

pub(crate) fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(CLIENT);
    command.env_clear().args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub(crate) fn run(arguments: &[&str], input: &str) -> Output {
    let mut child = spawn(arguments);
    // A program that refuses its arguments reads nothing.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    child.wait_with_output().unwrap()
}

/// The standard output of a run that must succeed.
#[track_caller]
pub(crate) fn printed(arguments: &[&str], input: &str) -> String {
    let Output { status, stdout, stderr } = run(arguments, input);
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// The standard error of a run that must fail.
#[track_caller]
pub(crate) fn error_message(arguments: &[&str]) -> String {
    let Output { status, stderr, .. } = run(arguments, "");
    assert!(!status.success());
    String::from_utf8(stderr).unwrap()
}
