//! The examples in `protocol.md`, played against the server.

use std::collections::BTreeMap;

use crate::support::{MANUAL, Server, Terminal};

/// The page's id and token, which stand for any of the same length.
const RANDOM_WORDS: [&str; 2] = ["k7m2qx9fw4ha", "abcde-fghjk-23456"];

#[test]
fn every_transcript_is_what_the_server_says() {
    let blocks = MANUAL.split("```transcript").skip(1);
    let transcripts: Vec<_> = blocks.map(|rest| rest.split("```").next().unwrap()).collect();
    assert_eq!(transcripts.len(), 3);
    transcripts.into_iter().for_each(play);
}

/// The first line holds the server's flags. A client connects when it is first named.
fn play(transcript: &str) {
    let (flags, lines) = transcript.split_once('\n').unwrap();
    let server = Server::pairing(flags);
    let mut clients = BTreeMap::<&str, (Terminal, bool)>::new();
    for line in lines.lines().filter(|line| !line.is_empty()) {
        let (client, is_skipping) =
            clients.entry(&line[..1]).or_insert_with(|| (server.dial(), false));
        match (&line[1..2], line.get(3..).unwrap_or_default()) {
            (">", sent) => client.send(sent),
            ("<", "...") => *is_skipping = true,
            ("<", expected) if std::mem::take(is_skipping) => {
                while masked(&client.line(), expected) != expected {}
            }
            ("<", expected) => assert_eq!(masked(&client.line(), expected), expected),
            _ => panic!("not a transcript line: {line}"),
        }
    }
}

/// The line received, with the page's random words written over their places.
fn masked(received: &str, expected: &str) -> String {
    let mut line = received.to_owned();
    for (at, word) in RANDOM_WORDS.iter().flat_map(|word| expected.match_indices(word)) {
        if line.get(at..at + word.len()).is_some() {
            line.replace_range(at..at + word.len(), word);
        }
    }
    line
}
