//! Line mode: the text that a server would send, without the server.

use std::io::{self, IsTerminal, Write};

use futures::StreamExt;
use tokio_util::codec::FramedRead;

use super::host::{Host, Output, shared_opening};
use crate::games::Seats;
use crate::protocol::{Command, Event, Failure, Input, LineCodec, Message, Request};
use crate::table::{Notice, NoticeKind};
use crate::text::{Style, drawing};

/// Clears the screen and the lines that have scrolled off it.
const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";

struct Console {
    host: Host,
    style: Style,
    /// Whether people are typing, rather than a script.
    is_attended: bool,
    /// Whether the keyboard is being passed on, so that the next line only shows a hand.
    is_passing: bool,
    /// Whether a hand that is not for everyone is on the screen.
    shows_hand: bool,
    has_quit: bool,
}

pub(super) async fn run(host: Host) -> anyhow::Result<()> {
    let mut console = Console {
        host,
        style: Style::default(),
        is_attended: io::stdin().is_terminal(),
        is_passing: false,
        shows_hand: false,
        has_quit: false,
    };
    let mut inputs = FramedRead::new(tokio::io::stdin(), LineCodec::default());
    console.say("Type 'help' for the commands, or 'quit' to stop.")?;
    console.catch_up().await?;
    while !console.has_quit {
        let input = tokio::select! {
            input = inputs.next() => input.transpose()?.unwrap_or(Input::End),
            () = console.host.advance() => {
                console.catch_up().await?;
                continue;
            }
        };
        match input {
            Input::Line(line) | Input::Unfinished(line) => console.take(&line).await?,
            Input::TooLong(_) => console.write(&Failure::line_too_long().into())?,
            Input::BadEncoding(_) => console.write(&Failure::bad_encoding().into())?,
            Input::TimingMark => {}
            Input::End => break,
        }
    }
    Ok(())
}

impl Console {
    async fn take(&mut self, line: &str) -> io::Result<()> {
        if std::mem::take(&mut self.is_passing) && line.trim().is_empty() {
            self.host.handle("board");
            return self.catch_up().await;
        }
        let is_move = matches!(Request::parse(line).command, Ok(Command::Move { .. }));
        for part in line.split(|c| c == ';' || is_move && c == ',') {
            let accepted = self.host.handle(part);
            self.catch_up().await?;
            if !accepted && let Some(decision) = self.host.decision().filter(|_| is_move) {
                // The prompt lists a hand, which is only for one who has asked to see it.
                if !self.is_shared_secret(&decision) || self.shows_hand {
                    self.write(&Event::Prompt(decision))?;
                }
            }
            if !accepted || self.has_quit {
                break;
            }
        }
        Ok(())
    }

    /// Prints all that there is to say until a person is needed.
    async fn catch_up(&mut self) -> io::Result<()> {
        loop {
            let outputs = self.host.take_output();
            if outputs.is_empty() {
                if !self.host.is_computers_turn() {
                    return Ok(());
                }
                self.host.advance().await;
            }
            outputs.into_iter().try_for_each(|output| self.show(output))?;
        }
    }

    fn show(&mut self, output: Output) -> io::Result<()> {
        match output {
            Output::Event(Event::Table(notice)) => self.show_notice(notice)?,
            Output::Event(event) => {
                if let Event::Message(Message::Settings { colour, .. }) = event {
                    self.style.colour = colour;
                }
                self.write(&event)?;
            }
            Output::Turn(notice) if self.is_shared_secret(&notice) => {
                self.shows_hand = true;
                self.write(&Event::Table(notice))?;
            }
            Output::Turn(notice) => {
                let name = notice.reader.map(|seat| &notice.header.players[seat.index()].name);
                name.map_or(Ok(()), |name| self.say(&format!("It is {name}'s turn.")))?;
                self.write(&Event::Prompt(notice))?;
            }
            Output::Handover(name) if self.is_attended => {
                self.is_passing = true;
                self.say(&format!("Pass the keyboard to {name}, who presses Enter to look."))?;
            }
            Output::Handover(name) => {
                self.say(&format!("It is {name}'s turn."))?;
                self.host.handle("board");
            }
            Output::Note(note) => self.say(&note)?,
            Output::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn show_notice(&mut self, mut notice: Notice) -> io::Result<()> {
        if let Some(opening) = shared_opening(&notice) {
            return self.say(&format!("\n{opening}"));
        }
        if matches!(notice.kind, NoticeKind::Over(_)) && self.host.people().len() > 1 {
            self.write(&Event::Table(notice))?;
            return self.say("Type 'rematch' to play again, 'save' to keep the moves, or 'quit'.");
        }
        if let NoticeKind::State(state) = &mut notice.kind {
            if std::mem::take(&mut self.shows_hand) && io::stdout().is_terminal() {
                write!(io::stdout(), "{WIPE}")?;
            }
            // The turn is announced next, which makes "Waiting for" needless.
            if notice.reader.is_none() && !state.view.has_secrets() {
                state.to_move = Seats::NONE;
            }
        }
        self.write(&Event::Table(notice))
    }

    fn is_shared_secret(&self, notice: &Notice) -> bool {
        self.host.people().len() > 1 && notice.state().is_some_and(|state| state.view.has_secrets())
    }

    fn write(&self, event: &Event) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.style.write(event, &mut bytes);
        // The protocol's lines end in CR LF.
        bytes.retain(|&byte| byte != b'\r');
        io::stdout().write_all(&bytes)
    }

    fn say(&self, text: &str) -> io::Result<()> {
        drawing::wrap(text).iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))
    }
}
