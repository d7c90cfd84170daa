//! What a friend would type to reach this server.

use std::net::{IpAddr, SocketAddr};

const MAX_ADDRESSES: usize = 4;

/// Reads the machine's own interface list, and sends nothing anywhere.
pub(super) fn text(listening: SocketAddr) -> String {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable =
        interfaces.iter().filter(|interface| interface.is_oper_up() && !interface.is_link_local());
    compose(listening, usable.map(if_addrs::Interface::ip).collect())
}

fn compose(listening: SocketAddr, mut own: Vec<IpAddr>) -> String {
    let (host, port) = (listening.ip(), listening.port());
    if host.is_loopback() {
        return format!("To play, on this machine only: nc {host} {port}");
    }
    if !host.is_unspecified() {
        return format!("To play, you and a friend each type: nc {host} {port}");
    }
    own.retain(|address| !address.is_loopback() && (address.is_ipv4() || host.is_ipv6()));
    own.sort_by_key(IpAddr::is_ipv6);
    let friends = own.iter().take(MAX_ADDRESSES);
    let friends =
        friends.map(|address| format!("\nA friend on your network types: nc {address} {port}"));
    format!("To play on this machine, type:  nc localhost {port}{}", friends.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_that_reach_the_listener_are_offered() {
        let own =
            || ["127.0.0.1", "2001:db8::1", "192.0.2.7"].map(|ip| ip.parse().unwrap()).to_vec();
        let hosts = |listening: &str| -> Vec<String> {
            let text = compose(listening.parse().unwrap(), own());
            text.lines().map(|line| line.split(" nc ").last().unwrap().into()).collect()
        };
        assert_eq!(hosts("[::]:4000"), ["localhost 4000", "192.0.2.7 4000", "2001:db8::1 4000"]);
        assert_eq!(hosts("0.0.0.0:5"), ["localhost 5", "192.0.2.7 5"]);
        assert_eq!(hosts("127.0.0.1:5"), ["127.0.0.1 5"]);
    }
}
