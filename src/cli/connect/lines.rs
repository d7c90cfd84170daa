//! Line mode: what `nc` does, but safe for the terminal and ending when the server does.

use std::io::{self, Write};
use std::pin::pin;

use anyhow::{Context, bail};
use tokio::io::{AsyncReadExt, AsyncWriteExt, WriteHalf};

use super::dialler::{Stream, send_now, wrong_port};
use super::line_reader::LineReader;
use crate::games::clean;

/// The only escape sequences that pass: those with which `colour` marks a move.
const COLOURS: [&str; 2] = ["[1;33m", "[0m"];

pub(super) async fn run(stream: Stream, first_lines: Vec<String>) -> anyhow::Result<()> {
    let (reader, writer) = tokio::io::split(stream);
    let mut lines = LineReader::new(reader);
    let (mut sending, mut has_sent_all) = (pin!(send(writer, first_lines)), false);
    let mut was_admitted = false;
    loop {
        let line = tokio::select! {
            line = lines.next() => line.context("the connection to the server broke")?,
            // After a failed write there may still be a `bye` to read.
            _ = &mut sending, if !has_sent_all => {
                has_sent_all = true;
                continue;
            }
        };
        let Some(line) = line else { break };
        if !was_admitted && let Some(why) = wrong_port(&line) {
            bail!(why);
        }
        was_admitted |= !line.starts_with("Error ");
        writeln!(io::stdout(), "{}", sanitise(&line))?;
    }
    anyhow::ensure!(was_admitted, "the server closed the connection without letting us in");
    Ok(())
}

async fn send(mut server: WriteHalf<Stream>, first_lines: Vec<String>) -> io::Result<()> {
    for line in first_lines {
        send_now(&mut server, format!("{line}\n").as_bytes()).await?;
    }
    let (mut input, mut buffer, mut is_line_open) = (tokio::io::stdin(), [0; 4096], false);
    while let length @ 1.. = input.read(&mut buffer).await? {
        send_now(&mut server, &buffer[..length]).await?;
        is_line_open = buffer[length - 1] != b'\n';
    }
    // The server ignores a move on an unterminated line, so terminate the last one.
    if is_line_open {
        server.write_all(b"\n").await?;
    }
    server.shutdown().await
}

fn sanitise(line: &str) -> String {
    let mut parts = line.split('\x1b');
    let mut text = clean(parts.next().unwrap_or_default());
    for part in parts {
        if COLOURS.iter().any(|colour| part.starts_with(colour)) {
            text.push('\x1b');
        }
        text.push_str(&clean(part));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::sanitise;

    #[test]
    fn only_the_protocols_own_colour_gets_through() {
        assert_eq!(sanitise("\x1b[1;33m[ 5]\x1b[0m\r"), "\x1b[1;33m[ 5]\x1b[0m");
        assert_eq!(sanitise("a\x1b]0;title\x07\x1b[2J\u{9b}b\u{202e}"), "a]0;title[2Jb");
    }
}
