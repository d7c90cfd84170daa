//! What a friend would type to reach this server.

use std::net::{IpAddr, SocketAddr};

use crate::server::WebUrl;

const MAX_ADDRESSES: usize = 4;

/// Reads the machine's own interface list, and sends nothing anywhere.
pub(super) fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable =
        interfaces.iter().filter(|interface| interface.is_oper_up() && !interface.is_link_local());
    usable.map(if_addrs::Interface::ip).collect()
}

pub(super) fn text(listening: SocketAddr, own: &[IpAddr], pages: &[WebUrl]) -> String {
    let (host, port) = (listening.ip(), listening.port());
    let mut text = if host.is_loopback() {
        format!("To play, on this machine only: nc {host} {port}")
    } else if host.is_unspecified() {
        let friends = reaching(host, own).into_iter();
        let friends =
            friends.map(|address| format!("\nA friend on your network types: nc {address} {port}"));
        format!(
            "To play on this machine, type:  nc localhost {port}{}",
            friends.collect::<String>()
        )
    } else {
        format!("To play, you and a friend each type: nc {host} {port}")
    };
    text.extend(pages.iter().map(|url| format!("\nIn a browser or on a phone:     {url}")));
    text
}

/// The page's addresses. With several, the first works only on this machine.
pub(super) fn web_urls(listening: SocketAddr, is_https: bool, own: &[IpAddr]) -> Vec<WebUrl> {
    let (host, port) = (listening.ip(), listening.port());
    let hosts: Vec<String> = if host.is_unspecified() {
        let others =
            reaching(host, own).into_iter().map(|ip| SocketAddr::new(ip, port).to_string());
        [format!("localhost:{port}")].into_iter().chain(others).collect()
    } else {
        vec![SocketAddr::new(host, port).to_string()]
    };
    hosts.iter().filter_map(|host| WebUrl::new(is_https, host)).collect()
}

/// Which of [`web_urls`] an invitation should have.
pub(super) fn for_friends(pages: &[WebUrl]) -> Option<&WebUrl> {
    pages.get(1).or(pages.first())
}

/// The addresses at which others reach a listener on every interface, IPv4 first.
fn reaching(unspecified: IpAddr, own: &[IpAddr]) -> Vec<IpAddr> {
    let mut own = own.to_vec();
    own.retain(|address| !address.is_loopback() && (address.is_ipv4() || unspecified.is_ipv6()));
    own.sort_by_key(IpAddr::is_ipv6);
    own.truncate(MAX_ADDRESSES);
    own
}

#[cfg(test)]
mod tests {
    use super::*;

    fn own() -> [IpAddr; 3] {
        ["127.0.0.1", "2001:db8::1", "192.0.2.7"].map(|ip| ip.parse().unwrap())
    }

    #[test]
    fn only_addresses_that_reach_the_listener_are_offered() {
        let hosts = |listening: &str| -> Vec<String> {
            let text = text(listening.parse().unwrap(), &own(), &[]);
            text.lines().map(|line| line.split(" nc ").last().unwrap().into()).collect()
        };
        assert_eq!(hosts("[::]:4000"), ["localhost 4000", "192.0.2.7 4000", "2001:db8::1 4000"]);
        assert_eq!(hosts("0.0.0.0:5"), ["localhost 5", "192.0.2.7 5"]);
        assert_eq!(hosts("127.0.0.1:5"), ["127.0.0.1 5"]);
    }

    #[test]
    fn a_link_has_an_address_that_a_friend_can_reach() {
        let link = |listening: &str, own: &[IpAddr]| {
            for_friends(&web_urls(listening.parse().unwrap(), false, own)).unwrap().to_string()
        };
        assert_eq!(link("[::]:4080", &own()), "http://192.0.2.7:4080/");
        assert_eq!(link("[::]:4080", &own()[..2]), "http://[2001:db8::1]:4080/");
        assert_eq!(link("0.0.0.0:80", &own()[..2]), "http://localhost/");
        assert_eq!(link("127.0.0.1:5", &own()), "http://127.0.0.1:5/");
    }
}
