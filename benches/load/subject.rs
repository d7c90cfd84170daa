//! What can be put under load.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

use crate::child::Child;
use crate::dialect::Dialect;
use crate::door::Door;
use crate::traffic::Traffic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Subject {
    /// One read and two writes a move
    Relay,
    /// Redis publish/subscribe, with a channel for each table
    Redis,
    /// The server with --ephemeral, in JSON
    EphemeralJson,
    /// The server with --ephemeral, in text
    EphemeralText,
    /// The server saving every move, in JSON
    SavingJson,
    /// The server saving every move, in text
    SavingText,
    /// The server saving every move, in detail mode
    SavingDetail,
    /// The server saving every move, in text over TLS
    SavingTls,
    /// The server saving every move, in detail mode over a WebSocket, as for the page
    SavingWeb,
    /// The same over TLS
    SavingWebTls,
}

impl Subject {
    /// Any files go in `folder`.
    pub(crate) async fn start(self, traffic: Traffic, folder: &Path) -> Result<Child> {
        match self {
            Self::Relay => Child::relay(traffic.tables).await,
            Self::Redis => Child::redis(traffic.readers(), folder).await,
            _ => Child::server_with(self.door(), self.saves(), folder).await,
        }
    }

    pub(crate) fn dialect(self) -> Dialect {
        match self {
            Self::Relay => Dialect::Relay,
            Self::Redis => Dialect::Redis,
            Self::EphemeralJson | Self::SavingJson => Dialect::Json,
            Self::EphemeralText | Self::SavingText | Self::SavingTls => Dialect::Text,
            Self::SavingDetail | Self::SavingWeb | Self::SavingWebTls => Dialect::Detail,
        }
    }

    pub(crate) fn door(self) -> Door {
        match self {
            Self::SavingTls => Door::Tls,
            Self::SavingWeb => Door::WebSocket,
            Self::SavingWebTls => Door::WebSocketTls,
            _ => Door::Tcp,
        }
    }

    pub(crate) fn saves(self) -> bool {
        !matches!(self, Self::Relay | Self::Redis | Self::EphemeralJson | Self::EphemeralText)
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
