//! Line mode: the text that a server would send, without the server.

use std::io::{self, IsTerminal, Write};

use futures::StreamExt;
use tokio_util::codec::FramedRead;

use super::server::{LocalServer, Output, local_wording};
use crate::games::Seats;
use crate::protocol::{Command, Event, Failure, Input, LineCodec, Message, Request};
use crate::table::{Notice, NoticeKind};
use crate::text::{Style, drawing};

/// Clears the screen and the lines that have scrolled off it.
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J\x1b[3J";

struct Console {
    server: LocalServer,
    style: Style,
    /// Whether people are typing, rather than a script.
    is_interactive: bool,
    /// Whether the keyboard is being passed on, so that an empty line shows the next hand.
    is_handing_over: bool,
    /// Whether a private hand is on the screen.
    shows_hand: bool,
    has_quit: bool,
}

pub(super) async fn run(server: LocalServer) -> anyhow::Result<()> {
    let mut console = Console {
        server,
        style: Style::default(),
        is_interactive: io::stdin().is_terminal(),
        is_handing_over: false,
        shows_hand: false,
        has_quit: false,
    };
    let mut inputs = FramedRead::new(tokio::io::stdin(), LineCodec::default());
    console.say("Type 'help' for the commands, or 'quit' to stop.")?;
    if let Some(game) = console.server.interrupted_game() {
        console
            .say(&format!("Unfinished: {game}. Type 'resume' to go on with it, or 'discard'."))?;
    }
    console.print_output().await?;
    while !console.has_quit {
        let input = tokio::select! {
            input = inputs.next() => input.transpose()?.unwrap_or(Input::End),
            () = console.server.advance() => {
                console.print_output().await?;
                continue;
            }
        };
        match input {
            Input::Line(line) | Input::Unfinished(line) => console.handle_line(&line).await?,
            Input::TooLong(_) => console.write(&Failure::line_too_long().into())?,
            Input::BadEncoding(_) => console.write(&Failure::bad_encoding().into())?,
            Input::TimingMark => {}
            Input::End => break,
        }
    }
    Ok(())
}

impl Console {
    async fn handle_line(&mut self, line: &str) -> io::Result<()> {
        if std::mem::take(&mut self.is_handing_over) && line.trim().is_empty() {
            self.server.handle("board");
            return self.print_output().await;
        }
        let is_move = matches!(Request::parse(line).command, Ok(Command::Move { .. }));
        for part in line.split(|c| c == ';' || is_move && c == ',') {
            let accepted = self.server.handle(part);
            self.print_output().await?;
            if !accepted && let Some(current_ask) = self.server.current_ask().filter(|_| is_move) {
                // The prompt lists the hand, so show it only if the hand is visible already.
                if !self.has_private_hand(&current_ask) || self.shows_hand {
                    self.write(&Event::Prompt(current_ask))?;
                }
            }
            if !accepted || self.has_quit {
                break;
            }
        }
        Ok(())
    }

    /// Prints output and lets bots move until a person's input is needed.
    async fn print_output(&mut self) -> io::Result<()> {
        loop {
            let outputs = self.server.take_output();
            if outputs.is_empty() {
                if !self.server.is_computers_turn() {
                    return Ok(());
                }
                self.server.advance().await;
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
            Output::Turn(notice) if self.has_private_hand(&notice) => {
                self.shows_hand = true;
                self.write(&Event::Table(notice))?;
            }
            Output::Turn(notice) => {
                let name = notice.reader.map(|seat| &notice.header.players[seat.index()].name);
                name.map_or(Ok(()), |name| self.say(&format!("It is {name}'s turn.")))?;
                self.write(&Event::Prompt(notice))?;
            }
            Output::Handover(name) if self.is_interactive => {
                self.is_handing_over = true;
                self.say(&format!("Pass the keyboard to {name}, who presses Enter to look."))?;
            }
            Output::Handover(name) => {
                self.say(&format!("It is {name}'s turn."))?;
                self.server.handle("board");
            }
            Output::Note(note) => self.say(&note)?,
            Output::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn show_notice(&mut self, mut notice: Notice) -> io::Result<()> {
        if let Some(words) = local_wording(&notice) {
            return self.say(&format!("\n{words}"));
        }
        if matches!(notice.kind, NoticeKind::Over(_)) && self.server.people().len() > 1 {
            self.write(&Event::Table(notice))?;
            return self.say("Type 'rematch' to play again, 'save' to keep the moves, or 'quit'.");
        }
        if let NoticeKind::State(state) = &mut notice.kind {
            if std::mem::take(&mut self.shows_hand) && io::stdout().is_terminal() {
                write!(io::stdout(), "{CLEAR_SCREEN}")?;
            }
            // The turn is announced next, which makes "Waiting for" needless.
            if notice.reader.is_none() && !state.view.has_secrets() {
                state.to_move = Seats::NONE;
            }
        }
        self.write(&Event::Table(notice))
    }

    fn has_private_hand(&self, notice: &Notice) -> bool {
        let has_secrets = notice.state().is_some_and(|state| state.view.has_secrets());
        has_secrets && self.server.people().len() > 1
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
