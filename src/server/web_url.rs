//! Where people reach the web page.

use std::fmt;
use std::str::FromStr;

use hyper::Uri;

use crate::table::Code;

/// An `http` or `https` address. It displays with a slash at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WebUrl {
    is_https: bool,
    /// In lower case, with its port unless that is the scheme's own.
    host: String,
    /// Empty, or a folder that a proxy serves it under, as in `/mancala`.
    path: String,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("give the page's address in ASCII, such as https://example.org or http://192.0.2.7:4080")]
pub(crate) struct BadUrl;

impl WebUrl {
    /// Short enough that a link fits a QR code.
    const MAX_LENGTH: usize = 100;

    pub(crate) fn new(is_https: bool, host: &str) -> Option<Self> {
        let own_port = if is_https { ":443" } else { ":80" };
        let host = host.strip_suffix(own_port).unwrap_or(host).to_ascii_lowercase();
        is_plain_host(&host).then_some(Self { is_https, host, path: String::new() })
    }

    pub(crate) fn is_https(&self) -> bool {
        self.is_https
    }

    pub(crate) fn host(&self) -> &str {
        &self.host
    }

    pub(crate) fn has_origin_of(&self, other: &Self) -> bool {
        (self.is_https, &self.host) == (other.is_https, &other.host)
    }

    /// The code follows `#`, which a browser sends to no server or proxy.
    pub(crate) fn invitation(&self, code: Code) -> String {
        format!("{self}#join/{code}")
    }

    pub(crate) fn tournament(&self, code: Code) -> String {
        format!("{self}#tournament/{code}")
    }
}

impl FromStr for WebUrl {
    type Err = BadUrl;

    fn from_str(text: &str) -> Result<Self, BadUrl> {
        let is_plain = text.is_ascii() && !text.contains(['?', '#']);
        let uri = text.parse::<Uri>().ok().filter(|_| is_plain && text.len() <= Self::MAX_LENGTH);
        let uri = uri.ok_or(BadUrl)?;
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), uri.authority())
        else {
            return Err(BadUrl);
        };
        let url = Self::new(scheme == "https", host.as_str()).ok_or(BadUrl)?;
        Ok(Self { path: uri.path().trim_end_matches('/').into(), ..url })
    }
}

impl fmt::Display for WebUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { is_https, host, path } = self;
        write!(f, "http{}://{host}{path}/", if *is_https { "s" } else { "" })
    }
}

/// Whether a host and port can stand in a URL or a header as they are.
pub(super) fn is_plain_host(host: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || ".-_:[]".contains(c);
    (1..=255).contains(&host.len()) && host.chars().all(is_plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_into_the_form_that_browsers_send() {
        for (typed, meant) in [
            ("https://Example.org", "https://example.org/"),
            ("HTTPS://example.org:443/Games/", "https://example.org/Games/"),
            ("http://example.org:443", "http://example.org:443/"),
            ("http://[2001:db8::1]:4080/", "http://[2001:db8::1]:4080/"),
        ] {
            assert_eq!(typed.parse::<WebUrl>().unwrap().to_string(), meant);
        }
        for typed in ["example.org", "ftp://a", "http://a/#b", "http://a/?b", "http://u@a", "null"]
        {
            assert_eq!(typed.parse::<WebUrl>(), Err(BadUrl), "{typed}");
        }
    }
}
