//! Stalled handshakes, slow readers, and the certificate's renewal.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use rustls::pki_types::CertificateDer;
use rustls::{ClientConfig, RootCertStore};
use tempfile::NamedTempFile;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use super::{dial, until_closed, web_door};
use crate::server::Server;
use crate::server::doors::tcp::{self, NEEDS_TLS};
use crate::server::doors::tls::{Tls, crypto_provider};
use crate::server::tests::{NEVER, start};

struct Fixture {
    server: Server,
    tls: Tls,
    /// Holds the certificate and its key.
    file: NamedTempFile,
    first: CertificateDer<'static>,
}

impl Fixture {
    fn new() -> Self {
        let file = NamedTempFile::new().unwrap();
        let first = write_new_pair(&file);
        let tls = Tls::load(file.path().into(), file.path().into()).unwrap();
        Self { server: start(true, None), tls, file, first }
    }

    fn dial(&self, capacity: usize) -> DuplexStream {
        let (near, far) = tokio::io::duplex(capacity);
        tcp::spawn_tls(&self.server, &self.tls, far, ([127, 0, 0, 1], 1).into());
        near
    }

    /// `None` unless the server shows this certificate.
    async fn connect(&self, trusted: &CertificateDer<'static>) -> Option<TlsStream<DuplexStream>> {
        let mut roots = RootCertStore::empty();
        roots.add(trusted.clone()).unwrap();
        let config = ClientConfig::builder_with_provider(crypto_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap();
        let config = Arc::new(config.with_root_certificates(roots).with_no_client_auth());
        let name = "localhost".try_into().unwrap();
        TlsConnector::from(config).connect(name, self.dial(1024)).await.ok()
    }
}

fn write_new_pair(file: &NamedTempFile) -> CertificateDer<'static> {
    let pair = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    fs::write(file, pair.cert.pem() + &pair.signing_key.serialize_pem()).unwrap();
    pair.cert.into()
}

#[tokio::test(start_paused = true)]
async fn a_stalled_handshake_ends_after_ten_seconds() {
    let fixture = Fixture::new();
    let web = web_door(&fixture.server, Some(fixture.tls.clone()));
    for is_web in [false, true] {
        let mut pipe = if is_web { dial(&web, 4096) } else { fixture.dial(4096) };
        pipe.write_all(b"\x16\x03\x01").await.unwrap();
        assert_eq!(until_closed(pipe).await, (10, String::new()));
    }
}

#[tokio::test(start_paused = true)]
async fn netcat_is_told_of_tls_though_it_sends_nothing() {
    assert_eq!(until_closed(Fixture::new().dial(4096)).await, (5, format!("{NEEDS_TLS}\r\n")));
}

/// The answer fits the TLS buffer but not the pipe, so only a flush sends its end.
#[tokio::test(start_paused = true)]
async fn a_slow_reader_gets_all_of_a_large_answer() {
    let fixture = Fixture::new();
    let mut client = BufReader::new(fixture.connect(&fixture.first).await.unwrap());
    for command in ["mode json\ngames\n", "games\n"] {
        client.write_all(command.as_bytes()).await.unwrap();
        sleep(Duration::from_secs(9)).await;
        let mut line = String::new();
        while !line.starts_with(r#"{"event":"games""#) {
            line.clear();
            assert_ne!(timeout(NEVER, client.read_line(&mut line)).await.unwrap().unwrap(), 0);
        }
        assert!(line.len() > 8000 && line.ends_with("}\r\n"));
    }
}

#[tokio::test(start_paused = true)]
async fn the_files_are_read_each_minute_and_a_bad_pair_is_not_taken() {
    let fixture = Fixture::new();
    tokio::spawn(fixture.tls.clone().reload(Arc::default()));
    let renewed = write_new_pair(&fixture.file);
    sleep(Duration::from_secs(59)).await;
    assert!(fixture.connect(&renewed).await.is_none());
    sleep(Duration::from_secs(2)).await;
    assert!(fixture.connect(&renewed).await.is_some());

    fs::write(&fixture.file, "").unwrap();
    sleep(Duration::from_secs(60)).await;
    assert!(fixture.connect(&renewed).await.is_some());

    let mended = write_new_pair(&fixture.file);
    sleep(Duration::from_secs(60)).await;
    assert!(fixture.connect(&mended).await.is_some());
}
