//! Self-signed certificates in files, and TLS clients that trust them.

use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::sync::Arc;

use rcgen::{CertificateParams, KeyPair};
use rustls::pki_types::CertificateDer;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tempfile::TempDir;

use super::terminal::{Transport, dial};

type TlsStream = StreamOwned<ClientConnection, TcpStream>;

pub(crate) struct Certificate {
    pub(crate) der: CertificateDer<'static>,
    pub(crate) file: PathBuf,
    pub(crate) key_file: PathBuf,
    _folder: TempDir,
}

impl Certificate {
    /// For 127.0.0.1.
    pub(crate) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn with(change: impl FnOnce(&mut CertificateParams)) -> Self {
        let mut params = CertificateParams::new(["127.0.0.1".into()]).unwrap();
        change(&mut params);
        let (key, folder) = (KeyPair::generate().unwrap(), tempfile::tempdir().unwrap());
        let certificate = params.self_signed(&key).unwrap();
        let [file, key_file] = ["cert.pem", "key.pem"].map(|name| folder.path().join(name));
        fs::write(&file, certificate.pem()).unwrap();
        fs::write(&key_file, key.serialize_pem()).unwrap();
        Self { der: certificate.into(), file, key_file, _folder: folder }
    }

    /// A server's flags for it, with a line port for TLS.
    pub(crate) fn flags(&self) -> String {
        let (file, key_file) = (self.file.display(), self.key_file.display());
        format!("--tls-cert {file} --tls-key {key_file} --tls-listen 127.0.0.1:0")
    }

    #[track_caller]
    pub(crate) fn dial(&self, address: SocketAddr) -> TlsStream {
        self.try_dial(address).expect("the handshake failed")
    }

    /// `None` unless the server shows this certificate.
    #[allow(deprecated, reason = "the server uses ring too")]
    pub(crate) fn try_dial(&self, address: SocketAddr) -> Option<TlsStream> {
        let mut roots = RootCertStore::empty();
        roots.add(self.der.clone()).unwrap();
        let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
        let mut tls = ClientConnection::new(Arc::new(config), address.ip().into()).unwrap();
        let mut socket = dial(address);
        tls.complete_io(&mut socket).ok()?;
        Some(StreamOwned::new(tls, socket))
    }
}

impl Transport for TlsStream {
    fn socket(&self) -> &TcpStream {
        &self.sock
    }
}
