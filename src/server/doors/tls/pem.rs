//! Reads certificates and keys from PEM files, or says what a file holds instead.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

/// The first byte of DER and of PKCS #12.
const ASN1_SEQUENCE: u8 = 0x30;

#[derive(Debug, thiserror::Error)]
#[error("{file} {fault}")]
pub(crate) struct PemError {
    file: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("is DER or PKCS #12, not PEM; convert it with 'openssl x509', 'pkey' or 'pkcs12'")]
    Binary,
    #[error("holds no certificate; give a PEM file with BEGIN CERTIFICATE")]
    NoCertificate,
    #[error("holds a key but no certificate; are the two files swapped?")]
    OnlyKey,
    #[error("holds no key; give a PEM file with BEGIN PRIVATE KEY")]
    NoKey,
    #[error("holds an encrypted key; decrypt it with 'openssl pkey -in FILE -out NEW'")]
    Encrypted,
    #[error("is cut short or damaged; check the lines from BEGIN to END")]
    Damaged,
}

/// At least one, in the file's order.
pub(crate) fn read_certificates(file: &Path) -> Result<Vec<CertificateDer<'static>>, PemError> {
    read(file, |text| {
        let all = CertificateDer::pem_slice_iter(text.as_bytes()).collect::<Result<Vec<_>, _>>();
        let missing =
            if text.contains("PRIVATE KEY-----") { Fault::OnlyKey } else { Fault::NoCertificate };
        Some(all.map_err(|_| Fault::Damaged)?).filter(|all| !all.is_empty()).ok_or(missing)
    })
}

pub(crate) fn read_key(file: &Path) -> Result<PrivateKeyDer<'static>, PemError> {
    read(file, |text| {
        PrivateKeyDer::from_pem_slice(text.as_bytes()).map_err(|error| match error {
            _ if text.contains("BEGIN ENCRYPTED") || text.contains("4,ENCRYPTED") => {
                Fault::Encrypted
            }
            pem::Error::NoItemsFound => Fault::NoKey,
            _ => Fault::Damaged,
        })
    })
}

fn read<T>(file: &Path, parse: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T, PemError> {
    let parsed = fs::read(file).map_err(Fault::Unreadable).and_then(|bytes| {
        // This follows a byte order mark. Windows' tools write one, in UTF-8 or UTF-16.
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed && bytes.starts_with(&[ASN1_SEQUENCE]) {
            return Err(Fault::Binary);
        }
        parse(&text)
    });
    parsed.map_err(|fault| PemError { file: file.into(), fault })
}
