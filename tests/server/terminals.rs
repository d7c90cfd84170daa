//! The bytes that real terminals send.

use crate::support::{Server, assert_says};

const PUTTY_OPENING: &[u8] =
    b"\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03";

/// All that a new connection is told for these writes.
fn answer<'a>(server: &Server, writes: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut terminal = server.terminal();
    writes.into_iter().for_each(|bytes| terminal.write(bytes));
    terminal.drain()
}

#[test]
fn every_way_to_send_help_gets_one_reply() {
    let server = Server::lobby("");
    let help = server.terminal().run("help");
    assert_says(&help, "resume TOKEN");
    for opening in [b"", "\u{feff}".as_bytes(), PUTTY_OPENING, b"\x1b[A", b"junk\x03"] {
        for end in ["\n", "\r\n", "\r\0", "\r"] {
            let bytes = [opening, b"help", end.as_bytes()].concat();
            assert_eq!(answer(&server, [&bytes[..]]), help, "{bytes:x?}");
            assert_eq!(answer(&server, bytes.chunks(1)), help, "{bytes:x?}, a byte at a time");
        }
    }
    assert_eq!(answer(&server, [&b"\n\r\n \t HeLp  \n\n"[..]]), help);
}

#[test]
fn a_bare_cr_is_answered_without_waiting_for_more() {
    let server = Server::lobby("");
    let mut terminal = server.terminal();
    terminal.write(b"ping\r");
    assert_eq!(terminal.line(), "pong");
}

#[test]
fn ctrl_c_in_telnet_is_answered_every_time_and_clears_the_line() {
    let server = Server::lobby("");
    let mut terminal = server.terminal();
    for _ in 0..3 {
        terminal.write(b"quit\xff\xf4\xff\xfd\x06");
        assert_eq!(terminal.read(), *b"\xff\xfc\x06");
    }
    assert_eq!(terminal.drain(), "");
}

#[test]
fn telnets_synch_spoils_no_line() {
    let server = Server::lobby("");
    let mut terminal = server.terminal();
    terminal.write_urgently(b"\xff");
    terminal.write(b"\xf2ping\r\n");
    assert_eq!(terminal.line(), "pong");
}

#[test]
fn backspace_erases_a_character_not_a_byte() {
    let server = Server::lobby("");
    assert_says(answer(&server, [&b"name a\xc3\xa9\x7fb\r\n"[..]]), "You are now ab.");
}

#[test]
fn a_bad_line_does_not_spoil_the_next_in_the_same_write() {
    let server = Server::lobby("");
    let both = answer(&server, [&b"caf\xe9\nhelp\n"[..]]);
    let (error, rest) = both.split_once('\n').unwrap();
    assert!(error.starts_with("Error bad_encoding:"), "{error}");
    assert_eq!(rest, server.terminal().run("help"));
}

#[test]
fn ctrl_d_ends_the_input_without_enter() {
    let server = Server::lobby("");
    for key in [&b"\x04"[..], b"\xff\xec"] {
        let mut program = server.program();
        program.terminal.write(key);
        program.bye("end_of_input");
    }
}

#[test]
fn piped_commands_are_all_answered_before_the_close() {
    let server = Server::lobby("");
    let mut terminal = server.dial();
    terminal.write(b"bot\n3\nping\nping");
    assert_says(terminal.hang_up(), "You sowed 4 seeds from pit 3");
    assert_eq!(terminal.count("pong"), 2);
}

#[test]
fn a_move_that_may_be_cut_short_is_not_played() {
    let server = Server::lobby("");
    let [mut south, mut north] = server.table("kalah:pits=12");
    south.terminal.write(b"1");
    south.hang_up();
    assert_eq!(north.drain().kinds(), ["presence"]);
}

#[test]
fn the_goodbye_arrives_although_input_is_left_unread() {
    let server = Server::lobby("");
    let mut program = server.program();
    program.send(&format!("quit\n{}", "ping\n".repeat(2000)));
    program.bye("quit");
    assert_eq!(program.terminal.seen.len(), 2);
}
