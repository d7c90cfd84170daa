//! The examples in `protocol.md`, played against the server.

use std::collections::BTreeMap;

use crate::support::{MANUAL, Server, Terminal};

/// The page's id, code and tokens. In one transcript, each stands for one word of the same length.
const RANDOM_WORDS: [&str; 4] =
    ["k7m2qx9fw4ha", "K7M2QX", "abcde-fghjk-23456", "mnpqr-stuvw-78923"];

/// What the server has said in their places.
type RealWords = BTreeMap<&'static str, String>;

#[test]
fn every_transcript_is_what_the_server_says() {
    let blocks = MANUAL.split("```transcript").skip(1);
    let transcripts: Vec<_> = blocks.map(|rest| rest.split("```").next().unwrap()).collect();
    assert_eq!(transcripts.len(), 6);
    transcripts.into_iter().for_each(play);
}

/// The first line holds the server's flags. A client connects when it is first named.
fn play(transcript: &str) {
    let (flags, lines) = transcript.split_once('\n').unwrap();
    let server = Server::pairing(flags);
    let mut clients = BTreeMap::<&str, (Terminal, bool)>::new();
    let mut real = RealWords::new();
    for line in lines.lines().filter(|line| !line.is_empty()) {
        let (client, is_skipping) =
            clients.entry(&line[..1]).or_insert_with(|| (server.dial(), false));
        match (&line[1..2], line.get(3..).unwrap_or_default()) {
            (">", sent) => client.send(&with_real_words(sent, &real)),
            ("<", "...") => *is_skipping = true,
            ("<", expected) if std::mem::take(is_skipping) => {
                while !is_expected(&client.line(), expected, &mut real) {}
            }
            ("<", expected) => {
                let line = client.line();
                assert!(is_expected(&line, expected, &mut real), "{line}\nis not\n{expected}");
            }
            _ => panic!("not a transcript line: {line}"),
        }
    }
}

fn with_real_words(line: &str, real: &RealWords) -> String {
    real.iter().fold(line.into(), |line, (word, real)| line.replace(word, real))
}

/// If so, learns the random words in it.
fn is_expected(received: &str, expected: &str, real: &mut RealWords) -> bool {
    let mut guessed = real.clone();
    for word in RANDOM_WORDS {
        if let Some(found) = expected.find(word).and_then(|at| received.get(at..at + word.len())) {
            guessed.entry(word).or_insert(found.into());
        }
    }
    let matches = with_real_words(expected, &guessed) == received;
    if matches {
        *real = guessed;
    }
    matches
}
