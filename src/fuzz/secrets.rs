//! The operator's files of secrets.

use std::fs;

use super::checks::as_utf16;
use crate::club::operator_key;
use crate::protocol::{Command, Input, LineCodec, OperatorCommand, Request};
use crate::server::OperatorKey;
use crate::server::doors::tls::pem;

/// A file that is given as certificates, as a private key, and as the operator's key.
pub fn secrets(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        let chain = pem::read_certificates(file.path()).map_err(|why| why.to_string());
        assert!(!chain.as_ref().is_ok_and(Vec::is_empty));
        (chain, pem::read_key(file.path()).map_err(|why| why.to_string()), operator_key(bytes))
    };
    let found = read(bytes);
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| !text.starts_with('\u{feff}')) {
        assert_eq!(read(&as_utf16(text)), found, "the encoding matters");
    }
    if let Ok(key) = found.2 {
        let Input::Line(line) = LineCodec::read_whole(&format!("operator {key}")) else {
            panic!("the key does not fit a line");
        };
        let Ok(Command::Operator(OperatorCommand::Unlock(typed))) = Request::parse(&line).command
        else {
            panic!("the key is refused");
        };
        assert_eq!(OperatorKey::new(&typed.0), OperatorKey::new(&key), "it cannot be typed");
    }
}
