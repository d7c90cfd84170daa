//! Opens or reads a file that the user names.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::Context;

use crate::games::clean;

/// The file's name for messages, and its contents. The path `-` is standard input.
pub(super) fn open(path: &Path) -> anyhow::Result<(String, impl Read + use<>)> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { clean(&path.to_string_lossy()) };
    let open = || {
        let source: Box<dyn Read> =
            if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut source = BufReader::new(source);
        // A folder opens, and fails only when it is read.
        source.fill_buf()?;
        io::Result::Ok(source)
    };
    let source = open().with_context(|| format!("cannot read {name}"))?;
    Ok((name, source))
}

/// Likewise, with the file's bytes.
///
/// It stops one byte past the limit, which is enough to refuse even an endless file.
pub(super) fn read(path: &Path, limit: usize) -> anyhow::Result<(String, Vec<u8>)> {
    let ((name, source), mut bytes) = (open(path)?, Vec::new());
    let result = source.take(limit as u64 + 1).read_to_end(&mut bytes);
    result.with_context(|| format!("cannot read {name}"))?;
    Ok((name, bytes))
}
