//! The headers that say who is asking, and those that confine the page.

use std::net::{IpAddr, SocketAddr};

use hyper::HeaderMap;
use hyper::header::{
    CONTENT_SECURITY_POLICY, HOST, HeaderName, HeaderValue, ORIGIN, REFERRER_POLICY,
    X_CONTENT_TYPE_OPTIONS,
};

use crate::server::web_url::{WebUrl, is_plain_host};

const MAX_LOGGED_BYTES: usize = 200;

/// The `Host` header, if it is safe to repeat in another.
pub(crate) fn host(request: &HeaderMap) -> Option<&str> {
    request.get(HOST)?.to_str().ok().filter(|host| is_plain_host(host))
}

/// Another site's page must not act for its visitor here. A program sends no `Origin`.
pub(crate) fn is_own_origin(request: &HeaderMap, public_url: Option<&WebUrl>) -> bool {
    let Some(origin) = request.get(ORIGIN) else { return true };
    let Some(origin) = origin.to_str().ok().and_then(|text| text.parse::<WebUrl>().ok()) else {
        return false;
    };
    let asked_for = host(request).and_then(|host| WebUrl::new(origin.is_https(), host));
    asked_for.iter().chain(public_url).any(|own| own.has_origin_of(&origin))
}

/// The last address that no trusted proxy has. Those before it are the client's own claims.
pub(crate) fn forwarded_address(request: &HeaderMap, proxies: &[IpAddr]) -> Option<IpAddr> {
    let parse = |entry: &[u8]| {
        let entry = str::from_utf8(entry).ok()?.trim();
        let address = entry.parse().or_else(|_| entry.parse().map(|it: SocketAddr| it.ip()));
        address.ok().map(|address: IpAddr| address.to_canonical())
    };
    let lines = request.get_all("x-forwarded-for").iter().rev();
    let mut entries =
        lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')).map(parse);
    entries.find(|entry| entry.is_none_or(|address| !proxies.contains(&address)))?
}

pub(crate) fn add_policies(
    response: &mut HeaderMap,
    request: &HeaderMap,
    public_url: Option<&WebUrl>,
) {
    // Safari 15 does not count a WebSocket as 'self'. A policy cannot name an IPv6 address.
    let hosts = host(request).into_iter().chain(public_url.map(WebUrl::host));
    let hosts = hosts.filter(|host| !host.starts_with('['));
    let sockets: String = hosts.map(|host| format!(" ws://{host} wss://{host}")).collect();
    let policy = format!(
        "default-src 'self'; connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'"
    );
    response.insert(CONTENT_SECURITY_POLICY, policy.try_into().expect("the hosts are plain"));
    response.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response.insert(REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
}

pub(crate) fn for_log(request: &HeaderMap, name: HeaderName) -> String {
    let bytes = request.get(name).map_or(&[][..], HeaderValue::as_bytes);
    bytes[..bytes.len().min(MAX_LOGGED_BYTES)].escape_ascii().to_string()
}
