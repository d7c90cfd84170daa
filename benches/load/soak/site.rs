//! One life of the server, as its visitors know it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use tokio::sync::Mutex;

use super::ledger::Ledger;
use crate::child::Child;
use crate::door::{Dialler, Door};
use crate::link::Link;
use crate::party::Guest;

/// One address would run into its limit on new games.
const ADDRESSES: usize = 16;

pub(super) struct Site {
    pub(super) ledger: Ledger,
    /// The tokens of each unfinished game that nobody is at, the longest left first.
    pub(super) left: RefCell<VecDeque<Vec<String>>>,
    /// Held by two who queue, so that they get each other.
    pub(super) queue: Mutex<()>,
    diallers: Vec<Dialler>,
    kgp_port: u16,
    is_open: Cell<bool>,
    rng: RefCell<SmallRng>,
}

impl Site {
    pub(super) fn new(server: &Child, doors: &[Door], data: &Path, ledger: Ledger) -> Result<Self> {
        let diallers = doors.iter().map(|&door| Dialler::new(door, server, data));
        Ok(Self {
            ledger,
            left: RefCell::default(),
            queue: Mutex::default(),
            diallers: diallers.collect::<Result<_>>()?,
            kgp_port: server.other_port("kgp").context("the KGP port is not open")?,
            is_open: Cell::new(true),
            rng: SmallRng::seed_from_u64(1).into(),
        })
    }

    /// Stops new connections, since a killed server's ports may become another program's.
    pub(super) fn close(&self) {
        self.is_open.set(false);
    }

    /// At any door, in JSON with or without detail. All that it reads goes into the ledger.
    pub(super) async fn guest(&self, visit: usize) -> Result<Guest> {
        let link = self.dialler(|_| true)?.dial(Some(self.address(visit)?)).await?;
        let mut guest = Guest::on(link).await?;
        guest.observer = Some(self.ledger.observer());
        if self.rng.borrow_mut().random() {
            guest.send("mode json detail").await?;
        }
        Ok(guest)
    }

    pub(super) async fn text_link(&self, visit: usize) -> Result<Link> {
        self.dialler(|door| !door.is_web())?.dial(Some(self.address(visit)?)).await
    }

    pub(super) async fn http_link(&self, visit: usize) -> Result<Link> {
        self.dialler(Door::is_web)?.connect(Some(self.address(visit)?)).await
    }

    pub(super) async fn kgp_link(&self, visit: usize) -> Result<Link> {
        Link::open_from(self.address(visit)?, self.kgp_port).await
    }

    fn dialler(&self, suits: fn(Door) -> bool) -> Result<&Dialler> {
        let suitable = self.diallers.iter().filter(|dialler| suits(dialler.door));
        suitable.choose(&mut self.rng.borrow_mut()).context("no such door is open")
    }

    fn address(&self, visit: usize) -> Result<Ipv4Addr> {
        ensure!(self.is_open.get(), "the server has been killed");
        Ok(Ipv4Addr::new(127, 0, 0, 2 + (visit % ADDRESSES) as u8))
    }
}
