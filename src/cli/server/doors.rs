//! The doors that the flags ask for: bound first, and opened once there is a server.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::sync::Notify;
use tokio::task::AbortHandle;

use super::flags::{Flags, Web};
use super::{announce, invitation};
use crate::server::doors::listener::{
    BindError, DEFAULT_PORT, DEFAULT_WEB_PORT, accept, bind, bind_everywhere,
};
use crate::server::doors::tls::Tls;
use crate::server::doors::{kgp, metrics, tcp, web};
use crate::server::{Config, Metrics, Server};

pub(super) struct Doors {
    pub(super) address: SocketAddr,
    players: TcpListener,
    agents: Option<TcpListener>,
    scrapers: Option<TcpListener>,
    browsers: Option<(TcpListener, web::Files)>,
    tls_players: Option<TcpListener>,
    tls: Option<Tls>,
    proxies: Vec<IpAddr>,
    /// How to reach them, for the operator.
    invitation: String,
}

impl Doors {
    /// Also puts the page's address and build into `config`.
    pub(super) fn bind(flags: &Flags, config: &mut Config) -> anyhow::Result<Self> {
        let pair = flags.tls_cert.clone().zip(flags.tls_key.clone());
        let tls = pair.map(|(chain, key)| Tls::load(chain, key)).transpose()?;
        let optional = |address: Option<_>, flag| address.map(|at| bind(at, flag)).transpose();
        let players = optional(flags.listen, "--listen")?;
        let players = players.map_or_else(|| bind_everywhere(DEFAULT_PORT, "--listen"), Ok)?;
        let (agents, scrapers) =
            (optional(flags.kgp, "--kgp")?, optional(flags.metrics, "--metrics")?);
        let tls_players = optional(flags.tls_listen, "--tls-listen")?;
        let browsers =
            bind_web(flags.web, flags.listen, || bind_everywhere(DEFAULT_WEB_PORT, "--web"))?;
        let browsers = browsers.map(|listener| (listener, web::Files::new(crate::web::FILES)));
        if tls.is_some() && browsers.is_none() && tls_players.is_none() {
            tracing::warn!("nothing uses the certificate: give --web or --tls-listen");
        }

        let (address, own) = (players.local_addr()?, invitation::own_addresses());
        let mut urls = Vec::from_iter(config.public_url.clone());
        if let Some((listener, files)) = &browsers {
            config.build = format!("{}+{}", config.build, files.digest());
            if urls.is_empty() {
                urls = invitation::web_urls(listener.local_addr()?, tls.is_some(), &own);
            }
        }
        config.web_url = invitation::for_friends(&urls).cloned();
        let (invitation, proxies) =
            (invitation::text(address, &own, &urls), flags.trusted_proxy.clone());
        Ok(Self {
            address,
            players,
            agents,
            scrapers,
            browsers,
            tls_players,
            tls,
            proxies,
            invitation,
        })
    }

    /// Prints where each listens. `reload` has the certificate read again.
    pub(super) fn open(
        self,
        server: &Server,
        metrics: Arc<Metrics>,
        reload: Arc<Notify>,
    ) -> io::Result<Vec<AbortHandle>> {
        announce(&format!("listening on {}", self.address));
        let mut tasks = vec![server.supervise("listener", |server| {
            accept(self.players, move |socket, address| tcp::spawn(&server, socket, address))
        })];
        if let Some(agents) = self.agents {
            announce(&format!("kgp listening on {}", agents.local_addr()?));
            tasks.push(server.supervise("KGP listener", |server| {
                let door = kgp::Door::new(server);
                accept(agents, move |socket, address| door.spawn(socket, address))
            }));
        }
        if let Some(scrapers) = self.scrapers {
            announce(&format!("metrics listening on {}", scrapers.local_addr()?));
            tasks.push(server.supervise("metrics listener", |_| metrics::serve(scrapers, metrics)));
        }
        if let Some((browsers, files)) = self.browsers {
            announce(&format!("web listening on {}", browsers.local_addr()?));
            tasks.push(server.supervise("web listener", |server| {
                let door = web::Door::new(server, files, self.tls.clone(), &self.proxies);
                accept(browsers, move |socket, address| door.spawn(socket, address))
            }));
        }
        if let Some((players, tls)) = self.tls_players.zip(self.tls.clone()) {
            announce(&format!("tls listening on {}", players.local_addr()?));
            tasks.push(server.supervise("TLS listener", |server| {
                accept(players, move |socket, from| tcp::spawn_tls(&server, &tls, socket, from))
            }));
        }
        if let Some(tls) = self.tls {
            tasks.push(server.supervise("certificate reader", |_| tls.reload(reload)));
        }
        announce(&self.invitation);
        Ok(tasks)
    }
}

fn bind_web(
    web: Option<Web>,
    listen: Option<SocketAddr>,
    bind_default: impl FnOnce() -> Result<TcpListener, BindError>,
) -> Result<Option<TcpListener>, BindError> {
    Ok(match (web, listen) {
        (Some(Web::At(address)), _) => Some(bind(address, "--web")?),
        (Some(Web::Off), _) | (None, Some(_)) => None,
        // Nobody asked for the page, so the rest can run without it.
        (None, None) => {
            bind_default().inspect_err(|error| tracing::warn!("there is no web page: {error}")).ok()
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_page_is_on_by_default_only_if_no_address_is_given() {
        let loopback = SocketAddr::from(([127, 0, 0, 1], 0));
        let is_on = |web, listen| bind_web(web, listen, || bind(loopback, "")).unwrap().is_some();
        assert!(is_on(None, None));
        assert!(is_on(Some(Web::At(loopback)), Some(loopback)));
        assert!(!is_on(None, Some(loopback)));
        assert!(!is_on(Some(Web::Off), None));
    }

    #[test]
    fn a_default_port_that_is_taken_stops_nothing() {
        let taken = || Err(BindError::Taken(DEFAULT_WEB_PORT, "--web"));
        assert!(matches!(bind_web(None, None, taken), Ok(None)));
    }
}
