//! What can be put under load.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

use crate::child::Child;
use crate::dialect::Dialect;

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
}

impl Subject {
    /// Any files go in `folder`.
    pub(crate) async fn start(self, connections: usize, folder: &Path) -> Result<Child> {
        match self {
            Self::Relay => Child::relay().await,
            Self::Redis => Child::redis(connections, folder).await,
            _ => Child::server(self.saves().then_some(folder)).await,
        }
    }

    pub(crate) fn dialect(self) -> Dialect {
        match self {
            Self::Relay => Dialect::Relay,
            Self::Redis => Dialect::Redis,
            Self::EphemeralJson | Self::SavingJson => Dialect::Json,
            Self::EphemeralText | Self::SavingText => Dialect::Text,
        }
    }

    pub(crate) fn saves(self) -> bool {
        matches!(self, Self::SavingJson | Self::SavingText)
    }

    pub(crate) fn is_server(self) -> bool {
        !matches!(self, Self::Relay | Self::Redis)
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
