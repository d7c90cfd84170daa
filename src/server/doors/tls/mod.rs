//! TLS for any door, with a certificate that is read again while the server runs.

pub(crate) mod pem;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustls::crypto::CryptoProvider;
use rustls::crypto::ring::{self, kx_group};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use rustls::{InconsistentKeys, ServerConfig};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::sync::Notify;
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

use self::pem::PemError;
pub(crate) use self::pem::read_certificates;
use super::socket::Stream;
use crate::server::{joined, lock};

/// Netcat sends nothing until it is greeted, so it gets its answer after this long.
const FIRST_BYTE_TIMEOUT: Duration = Duration::from_secs(5);
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
const RELOAD_INTERVAL: Duration = Duration::from_secs(60);
/// The first byte of every TLS client.
const HANDSHAKE_RECORD: u8 = 0x16;
/// What rustls takes at once. Given a part of a record, it would double its buffer for good.
const FIRST_READ: usize = 4096;
/// Encrypted output that waits for a reader. A flush must send it all within one time limit.
const WRITE_BUFFER: usize = 16 << 10;

#[derive(Clone)]
pub(crate) struct Tls {
    acceptor: TlsAcceptor,
    certificate: Arc<Certificate>,
}

pub(super) enum Handshake<S> {
    Done(Box<TlsStream<S>>),
    /// The client is silent, or does not speak TLS.
    Plain(BufReader<S>),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum CertificateError {
    #[error(transparent)]
    File(#[from] PemError),
    #[error("the key in {1} does not belong to the first certificate in {0}")]
    Mismatch(PathBuf, PathBuf),
    #[error(
        "cannot sign with the key in {0}; use RSA of 2,048 to 4,096 bits, P-256, P-384 or Ed25519"
    )]
    UnsupportedKey(PathBuf),
    #[error("cannot use {0} with {1}: {2}")]
    Unusable(PathBuf, PathBuf, rustls::Error),
}

#[derive(Debug)]
struct Certificate {
    chain_file: PathBuf,
    key_file: PathBuf,
    current: Mutex<Arc<CertifiedKey>>,
}

impl Tls {
    pub(crate) fn load(chain_file: PathBuf, key_file: PathBuf) -> Result<Self, CertificateError> {
        let current = Mutex::new(Arc::new(read_pair(&chain_file, &key_file)?));
        let certificate = Arc::new(Certificate { chain_file, key_file, current });
        let config = ServerConfig::builder_with_provider(crypto_provider().into())
            .with_safe_default_protocol_versions()
            .expect("ring supports the default versions")
            .with_no_client_auth()
            .with_cert_resolver(Arc::clone(&certificate) as _);
        Ok(Self { acceptor: Arc::new(config).into(), certificate })
    }

    /// Reads the files again each minute, and when notified. Never returns.
    pub(crate) async fn reload(self, at_once: Arc<Notify>) {
        let mut last_complaint = None;
        loop {
            timeout(RELOAD_INTERVAL, at_once.notified()).await.ok();
            let certificate = Arc::clone(&self.certificate);
            let complaint = joined(spawn_blocking(move || certificate.reload())).await.err();
            let complaint = complaint.map(|error| error.to_string());
            if let Some(error) = complaint.as_ref().filter(|_| complaint != last_complaint) {
                tracing::warn!(error, "keeping the old certificate");
            }
            last_complaint = complaint;
        }
    }

    pub(super) fn accept<S: Stream>(
        &self,
        stream: S,
    ) -> impl Future<Output = io::Result<Handshake<S>>> + use<S> {
        let acceptor = self.acceptor.clone();
        let handshake = async move {
            let mut stream = BufReader::with_capacity(FIRST_READ, stream);
            let first = timeout(FIRST_BYTE_TIMEOUT, stream.fill_buf()).await;
            if first.unwrap_or(Ok(&[]))?.first() != Some(&HANDSHAKE_RECORD) {
                return Ok(Handshake::Plain(stream));
            }
            let hello = stream.buffer().to_vec();
            let accept = acceptor.accept_with(stream.into_inner(), move |tls| {
                tls.set_buffer_limit(Some(WRITE_BUFFER));
                // A fault here is kept: the client gets its alert, and the handshake fails.
                tls.read_tls(&mut &hello[..]).ok();
                tls.process_new_packets().ok();
            });
            Ok(Handshake::Done(Box::new(accept.await?)))
        };
        let limited = timeout(HANDSHAKE_TIMEOUT, handshake);
        async { limited.await? }
    }
}

impl Certificate {
    fn reload(&self) -> Result<(), CertificateError> {
        let new = Arc::new(read_pair(&self.chain_file, &self.key_file)?);
        let old = std::mem::replace(&mut *lock(&self.current), Arc::clone(&new));
        if old.cert != new.cert {
            tracing::info!("using a new certificate");
        }
        Ok(())
    }
}

impl ResolvesServerCert for Certificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(Arc::clone(&lock(&self.current)))
    }
}

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds in seconds")]
pub(crate) fn crypto_provider() -> CryptoProvider {
    // Any client could otherwise choose P-384, which keeps a socket thread for a millisecond.
    let kx_groups = vec![kx_group::X25519, kx_group::SECP256R1];
    CryptoProvider { kx_groups, ..ring::default_provider() }
}

fn read_pair(chain_file: &Path, key_file: &Path) -> Result<CertifiedKey, CertificateError> {
    let (chain, key) = (read_certificates(chain_file)?, pem::read_key(key_file)?);
    CertifiedKey::from_der(chain, key, &crypto_provider()).map_err(|error| match error {
        rustls::Error::InconsistentKeys(InconsistentKeys::KeyMismatch) => {
            CertificateError::Mismatch(chain_file.into(), key_file.into())
        }
        rustls::Error::General(_) => CertificateError::UnsupportedKey(key_file.into()),
        error => CertificateError::Unusable(chain_file.into(), key_file.into(), error),
    })
}
