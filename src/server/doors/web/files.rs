//! Static files, compressed on first use and checked by a browser on every load.

use std::collections::HashMap;
use std::io::Read;
use std::sync::OnceLock;

use flate2::Compression;
use flate2::bufread::GzEncoder;
use hyper::body::Bytes;
use hyper::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, HeaderName,
    IF_NONE_MATCH, VARY,
};
use hyper::{HeaderMap, StatusCode};
use sha2::{Digest, Sha256};

use super::http::{Response, plain};

pub(crate) struct Files {
    by_path: HashMap<&'static str, File>,
    digest: String,
}

struct File {
    kind: &'static str,
    content: &'static str,
    /// Weak, because it stands for the compressed form too.
    etag: String,
    gzipped: OnceLock<Bytes>,
}

impl Files {
    /// Each file is its path without the leading slash, and its content.
    pub(crate) fn new(files: &[(&'static str, &'static str)]) -> Self {
        let file = |&(path, content): &(&'static str, &'static str)| {
            let etag = format!("W/\"{}\"", short_digest(content));
            (path, File { kind: content_type(path), content, etag, gzipped: OnceLock::new() })
        };
        let by_path: HashMap<_, _> = files.iter().map(file).collect();
        let etags: String = files.iter().map(|(path, _)| &*by_path[path].etag).collect();
        Self { by_path, digest: short_digest(&etags) }
    }

    /// Changes whenever any file does.
    pub(crate) fn digest(&self) -> &str {
        &self.digest
    }

    pub(crate) fn get(&self, path: &str, request: &HeaderMap) -> Response {
        let path = if path == "/" { "index.html" } else { path.strip_prefix('/').unwrap_or(path) };
        let Some(file) = self.by_path.get(path) else {
            return plain(StatusCode::NOT_FOUND, "There is no such file. The page is at /.");
        };
        let response = hyper::Response::builder()
            .header(CONTENT_TYPE, file.kind)
            .header(CACHE_CONTROL, "no-cache")
            .header(ETAG, &file.etag)
            .header(VARY, "Accept-Encoding");
        let (response, body) = if list(request, IF_NONE_MATCH).any(|etag| etag == file.etag) {
            (response.status(StatusCode::NOT_MODIFIED), Bytes::new())
        } else if list(request, ACCEPT_ENCODING).any(is_gzip) {
            let gzipped = file.gzipped.get_or_init(|| gzip(file.content));
            (response.header(CONTENT_ENCODING, "gzip"), gzipped.clone())
        } else {
            (response, file.content.into())
        };
        response.body(body.into()).expect("the headers are plain ASCII")
    }
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    }
}

fn short_digest(content: &str) -> String {
    Sha256::digest(content)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn gzip(content: &str) -> Bytes {
    let mut gzipped = Vec::new();
    let mut encoder = GzEncoder::new(content.as_bytes(), Compression::default());
    encoder.read_to_end(&mut gzipped).expect("reading from memory cannot fail");
    gzipped.into()
}

/// The items of a header that holds a list.
fn list(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = request.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

fn is_gzip(encoding: &str) -> bool {
    let (name, weight) = encoding.split_once(';').unwrap_or((encoding, "q=1"));
    name.trim() == "gzip" && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn header(files: &Files, path: &str, name: HeaderName) -> String {
        files.get(path, &HeaderMap::new()).headers()[name].to_str().unwrap().into()
    }

    #[test]
    fn a_tag_changes_with_its_file_and_the_digest_with_any() {
        let old = Files::new(&[("a.js", "1"), ("b.js", "2")]);
        let new = Files::new(&[("a.js", "1"), ("b.js", "3")]);
        assert_eq!(header(&old, "/a.js", ETAG), header(&new, "/a.js", ETAG));
        assert_ne!(header(&old, "/b.js", ETAG), header(&new, "/b.js", ETAG));
        assert_ne!(old.digest(), new.digest());
    }

    #[test]
    fn a_module_in_a_folder_is_javascript_and_is_checked_on_every_load() {
        let files = Files::new(&[("views/board.js", "")]);
        assert!(header(&files, "/views/board.js", CONTENT_TYPE).starts_with("text/javascript"));
        assert_eq!(header(&files, "/views/board.js", CACHE_CONTROL), "no-cache");
    }
}
