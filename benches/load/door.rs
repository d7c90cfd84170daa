//! The ways into the server: the flags that open each, and how to come in by it.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::Result;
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

#[derive(Clone, Copy, Debug, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Door {
    Tcp,
    Tls,
    WebSocket,
    WebSocketTls,
}

impl Door {
    /// Adds its flags to a server's command. A new certificate goes in `folder`.
    pub(crate) fn open(self, server: &mut Command, folder: &Path) -> Result<()> {
        match self {
            Self::Tcp => return Ok(()),
            Self::Tls => server.args(["--tls-listen", "127.0.0.1:0"]),
            Self::WebSocket | Self::WebSocketTls => server.args(["--web", "127.0.0.1:0"]),
        };
        if self.has_tls() {
            let key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?;
            let certificate = CertificateParams::new(["localhost".into()])?.self_signed(&key)?;
            let file = folder.join(PAIR_FILE);
            fs::write(&file, certificate.pem() + &key.serialize_pem())?;
            server.arg("--tls-cert").arg(&file).arg("--tls-key").arg(&file);
        }
        Ok(())
    }

    /// A function that connects to a server which was opened with this `folder`.
    pub(crate) fn dialler(
        self,
        server: &Child,
        folder: &Path,
    ) -> Result<impl AsyncFn() -> Result<Link> + use<>> {
        let mut roots = RootCertStore::empty();
        if self.has_tls() {
            roots.add(CertificateDer::from_pem_file(folder.join(PAIR_FILE))?)?;
        }
        let (tls, port, other_port) =
            (TlsConnector::from(client_config(roots)?), server.port, server.other_port);
        Ok(async move || match self {
            Self::Tcp => Link::open(port).await,
            Self::Tls => Link::open_tls(other_port, &tls).await,
            Self::WebSocket => Link::open(other_port).await?.upgrade().await,
            Self::WebSocketTls => Link::open_tls(other_port, &tls).await?.upgrade().await,
        })
    }

    fn has_tls(self) -> bool {
        matches!(self, Self::Tls | Self::WebSocketTls)
    }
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
