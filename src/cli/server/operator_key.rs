//! Reads the file of `--operator-key-file`. No message repeats what is in it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail};

use crate::server::OperatorKey;

/// It must fit a line with its command.
const MAX_KEY_BYTES: usize = 512;
const ADVISED_CHARS: usize = 12;

pub(super) fn read(file: &Path) -> anyhow::Result<OperatorKey> {
    let name = file.display();
    let mut bytes = Vec::new();
    let read = File::open(file).and_then(|file| file.take(8 << 10).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read the operator's key from {name}"))?;
    // This follows a byte order mark. Windows' tools write one, in UTF-8 or UTF-16.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let key = text.trim();
    if is_malformed || key.contains('\0') {
        bail!(
            "{name} is not UTF-8 text; save it as UTF-8, or use a key of ASCII letters and digits"
        );
    }
    if key.is_empty() || key.len() > MAX_KEY_BYTES || key.contains(char::is_control) {
        bail!(
            "{name} must hold the operator's key alone, on one line of up to {MAX_KEY_BYTES} bytes"
        );
    }
    if key.chars().count() < ADVISED_CHARS {
        tracing::warn!(
            "the operator's key is easy to guess; use {ADVISED_CHARS} characters or more"
        );
    }
    Ok(OperatorKey::new(key))
}
