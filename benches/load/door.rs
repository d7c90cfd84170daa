//! The ways into the server: the flags that open each, and how to come in by it.

use std::fs;
use std::net::Ipv4Addr;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result};
use rcgen::{CertificateParams, KeyPair, PKCS_ECDSA_P256_SHA256};
use rustls::crypto::CryptoProvider;
use rustls::crypto::ring::{self, kx_group};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore};
use tokio_rustls::TlsConnector;

use crate::child::Child;
use crate::link::Link;

/// Holds the certificate and its key.
const PAIR_FILE: &str = "tls.pem";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Door {
    Tcp,
    Tls,
    WebSocket,
    WebSocketTls,
}

impl Door {
    fn has_tls(self) -> bool {
        matches!(self, Self::Tls | Self::WebSocketTls)
    }

    pub(crate) fn is_web(self) -> bool {
        matches!(self, Self::WebSocket | Self::WebSocketTls)
    }

    pub(crate) fn port(self, server: &Child) -> Option<u16> {
        match self {
            Self::Tcp => Some(server.port),
            Self::Tls => server.other_port("tls"),
            Self::WebSocket | Self::WebSocketTls => server.other_port("web"),
        }
    }
}

/// Connects to one door of a running program.
pub(crate) struct Dialler {
    pub(crate) door: Door,
    port: u16,
    tls: Option<TlsConnector>,
}

impl Dialler {
    /// `folder` is the one that was given to [`open`].
    pub(crate) fn new(door: Door, server: &Child, folder: &Path) -> Result<Self> {
        let port = door.port(server).with_context(|| format!("the {door} door is not open"))?;
        let mut tls = None;
        if door.has_tls() {
            let mut roots = RootCertStore::empty();
            roots.add(CertificateDer::from_pem_file(folder.join(PAIR_FILE))?)?;
            tls = Some(client_config(roots)?.into());
        }
        Ok(Self { door, port, tls })
    }

    /// A connection that takes the line protocol.
    pub(crate) async fn dial(&self, source: Option<Ipv4Addr>) -> Result<Link> {
        let link = self.connect(source).await?;
        if self.door.is_web() { link.upgrade().await } else { Ok(link) }
    }

    /// At the web port, this connection takes HTTP.
    pub(crate) async fn connect(&self, source: Option<Ipv4Addr>) -> Result<Link> {
        let link = match source {
            Some(source) => Link::open_from(source, self.port).await?,
            None => Link::open(self.port).await?,
        };
        match &self.tls {
            Some(tls) => link.encrypt(tls).await,
            None => Ok(link),
        }
    }
}

/// Adds the doors' flags to a server's command. A new certificate goes in `folder`.
///
/// A server that has a certificate takes no plain WebSocket.
pub(crate) fn open(doors: &[Door], server: &mut Command, folder: &Path) -> Result<()> {
    if doors.contains(&Door::Tls) {
        server.args(["--tls-listen", "127.0.0.1:0"]);
    }
    if doors.iter().any(|door| door.is_web()) {
        server.args(["--web", "127.0.0.1:0"]);
    }
    if doors.iter().any(|door| door.has_tls()) {
        let key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?;
        let certificate = CertificateParams::new(["localhost".into()])?.self_signed(&key)?;
        let file = folder.join(PAIR_FILE);
        fs::write(&file, certificate.pem() + &key.serialize_pem())?;
        server.arg("--tls-cert").arg(&file).arg("--tls-key").arg(&file);
    }
    Ok(())
}

/// Sending this again costs a client nothing, and the server a key exchange and a signature.
pub(crate) fn client_hello() -> Result<Vec<u8>> {
    let (config, mut hello) = (client_config(RootCertStore::empty())?, Vec::new());
    ClientConnection::new(config, "localhost".try_into()?)?.write_tls(&mut hello)?;
    Ok(hello)
}

/// It offers a key that the server takes at once.
#[allow(deprecated, reason = "the server uses ring too")]
fn client_config(roots: RootCertStore) -> Result<Arc<ClientConfig>> {
    let provider = CryptoProvider { kx_groups: vec![kx_group::X25519], ..ring::default_provider() };
    let config = ClientConfig::builder_with_provider(provider.into());
    let config = config.with_safe_default_protocol_versions()?.with_root_certificates(roots);
    Ok(config.with_no_client_auth().into())
}
