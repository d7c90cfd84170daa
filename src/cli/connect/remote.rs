//! A server behind the full screen.

use std::io;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};

use super::address::Address;
use super::incoming::Incoming;
use super::tickets::Tickets;
use crate::protocol::wire;
use crate::tui::{Backend, Input, Order};

/// For one attempt to connect again, and for one write.
const TIMEOUT: Duration = Duration::from_secs(3);

pub(super) struct Remote {
    address: Address,
    tickets: Tickets,
    line: Line,
    /// Why the last ticket could not be kept, until the user has been told.
    complaint: Option<String>,
}

enum Line {
    Dialling(BoxFuture<'static, io::Result<TcpStream>>),
    Open(Incoming<OwnedReadHalf>, OwnedWriteHalf),
    /// Lost, which the screen has yet to learn.
    Broken,
    Closed,
}

impl Remote {
    pub(super) fn new(address: Address, stream: TcpStream, tickets: Tickets) -> Self {
        let line = Line::Dialling(std::future::ready(Ok(stream)).boxed());
        Self { address, tickets, line, complaint: None }
    }
}

impl Backend for Remote {
    async fn next(&mut self) -> Input {
        if let Some(complaint) = self.complaint.take() {
            return Input::Saved(Err(complaint));
        }
        loop {
            match &mut self.line {
                Line::Dialling(dialling) => match dialling.await.map(TcpStream::into_split) {
                    Ok((reader, writer)) => {
                        self.line = Line::Open(Incoming::new(reader), writer);
                        return Input::Connected;
                    }
                    Err(_) => self.line = Line::Broken,
                },
                Line::Open(incoming, _) => match incoming.next().await {
                    Ok(Some(line)) => {
                        return wire::Line::parse(&line).map_or(Input::Tick, Input::Line);
                    }
                    Ok(None) | Err(_) => self.line = Line::Broken,
                },
                Line::Broken => {
                    self.line = Line::Closed;
                    return Input::Disconnected;
                }
                Line::Closed => std::future::pending().await,
            }
        }
    }

    async fn carry_out(&mut self, order: Order) {
        match (order, &mut self.line) {
            (Order::Send(line), Line::Open(_, writer)) => {
                let line = line + "\n";
                let written = tokio::time::timeout(TIMEOUT, writer.write_all(line.as_bytes()));
                // After a failed write there may still be a refusal to read, and then the end.
                if written.await.is_err() {
                    self.line = Line::Broken;
                }
            }
            (Order::Send(_), _) => {}
            (Order::Reconnect, _) => {
                let address = self.address.clone();
                self.line = Line::Dialling(async move { address.connect(TIMEOUT).await }.boxed());
            }
            (Order::Keep(ticket), _) => {
                let complaint = |error| {
                    format!("Your seat could not be noted on disk ({error}). 'token' shows it.")
                };
                self.complaint = self.tickets.keep(&ticket).err().map(complaint);
            }
            (Order::Forget, _) => self.tickets.forget(),
        }
    }
}
