//! Reads the file of `--operator-key-file`. No message repeats what is in it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow};

use crate::club::operator_key;
use crate::server::OperatorKey;

const ADVISED_CHARS: usize = 12;

pub(super) fn read(file: &Path) -> anyhow::Result<OperatorKey> {
    let name = file.display();
    let mut bytes = Vec::new();
    let read = File::open(file).and_then(|file| file.take(8 << 10).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read the operator's key from {name}"))?;
    let key = operator_key(&bytes).map_err(|fault| anyhow!("{name} {fault}"))?;
    if key.chars().count() < ADVISED_CHARS {
        tracing::warn!(
            "the operator's key is easy to guess; use {ADVISED_CHARS} characters or more"
        );
    }
    Ok(OperatorKey::new(&key))
}
