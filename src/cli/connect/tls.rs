//! The client's side of TLS: whom it trusts, and why a handshake failed.

use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use rustls::pki_types::ServerName;
use rustls::{CertificateError, ClientConfig, Error, RootCertStore};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use crate::games::{clean, list};
use crate::server::doors::tls::{crypto_provider, read_certificates};

const MAX_LISTED_NAMES: usize = 5;

#[derive(Clone)]
pub(super) struct Tls {
    connector: TlsConnector,
    name: ServerName<'static>,
}

impl Tls {
    /// Trusts the certificates in `ca_file` alone, or else the system's.
    pub(super) fn new(host: &str, ca_file: Option<&Path>) -> anyhow::Result<Self> {
        let name = ServerName::try_from(host.to_owned()).ok();
        let name = name.with_context(|| format!("no certificate can have the name {host}"))?;
        let config = ClientConfig::builder_with_provider(crypto_provider().into())
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots(ca_file)?)
            .with_no_client_auth();
        Ok(Self { connector: Arc::new(config).into(), name })
    }

    pub(super) async fn shake_hands(self, stream: TcpStream) -> io::Result<TlsStream<TcpStream>> {
        self.connector.connect(self.name, stream).await
    }
}

/// Why TLS failed and what would work. `None` for a fault of the network, which may pass.
pub(super) fn explain(error: &io::Error) -> Option<String> {
    let (why, advice) = match error.get_ref()?.downcast_ref()? {
        Error::InvalidMessage(_) => (
            "that port has no TLS".into(),
            "Give the server's --tls-listen port, or leave out --tls to play unencrypted.",
        ),
        Error::InvalidCertificate(fault) => explain_certificate(fault),
        error => (format!("TLS failed: {error}"), "Check the address and the port."),
    };
    Some(format!("{why}.\n{advice}"))
}

fn explain_certificate(fault: &CertificateError) -> (String, &'static str) {
    use CertificateError::*;

    let (what, advice) = match fault {
        UnknownIssuer | BadSignature => (
            "is not signed by anyone whom you trust".into(),
            "If it is self-signed, get a copy from the operator and give it with --ca FILE.",
        ),
        NotValidForNameContext { presented, .. } if presented.is_empty() => {
            ("names no host".into(), "The operator must make one with a subjectAltName.")
        }
        NotValidForNameContext { presented, expected } => {
            let names = presented.iter().take(MAX_LISTED_NAMES).map(|name| bare_name(name));
            (
                format!("is for {}, not for {}", list(names, "and"), expected.to_str()),
                "Connect by a name that it has.",
            )
        }
        Expired | ExpiredContext { .. } => {
            ("has expired".into(), "The operator must renew it, unless your clock is wrong.")
        }
        NotValidYet | NotValidYetContext { .. } => {
            ("is not valid yet".into(), "Check this computer's clock.")
        }
        // Rustls has no variant for this one.
        Other(other) if format!("{other:?}").contains("CaUsedAsEndEntity") => (
            "is that of an authority (CA:TRUE), which a server may not use".into(),
            "The operator must make one with basicConstraints=CA:FALSE and a subjectAltName.",
        ),
        fault => (format!("cannot be used: {fault}"), "The operator must replace it."),
    };
    (format!("its certificate {what}"), advice)
}

/// Rustls gives a name as `DnsName("example.org")` or `IpAddress(192.0.2.7)`.
fn bare_name(name: &str) -> String {
    clean(name.split_once('(').map_or(name, |(_, rest)| rest.trim_matches(['"', ')'])))
}

fn roots(ca_file: Option<&Path>) -> anyhow::Result<RootCertStore> {
    let mut roots = RootCertStore::empty();
    if let Some(file) = ca_file {
        roots.add_parsable_certificates(read_certificates(file).context("--ca")?);
        ensure!(!roots.is_empty(), "--ca: the certificate in {} is damaged", file.display());
    } else {
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        ensure!(!roots.is_empty(), "this system has no root certificates; give --ca FILE");
    }
    Ok(roots)
}
