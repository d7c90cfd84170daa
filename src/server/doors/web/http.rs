//! One HTTP connection, until it ends or becomes a WebSocket. No request changes anything.

use std::io;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::future::Either;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{ALLOW, CONNECTION, CONTENT_TYPE, HOST, HeaderValue, LOCATION, ORIGIN};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Notify;
use tokio::time::sleep;
use tungstenite::handshake::server::create_response_with_body;

use super::{Door, headers, websocket};
use crate::server::doors::admission::Admission;
use crate::server::doors::socket::{Socket, Stream};
use crate::server::limits::Lane;
use crate::server::lock;

pub(super) type Request = hyper::Request<Incoming>;
pub(super) type Response = hyper::Response<Full<Bytes>>;

/// For a request's head, and so also for an idle connection.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
/// From one request to the next. Hyper itself would wait for ever for a reader.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_HEAD_BYTES: usize = 16 << 10;
/// About what a request through a proxy takes. It is over before its address is known.
const PROXIED_REQUEST_COST: Duration = Duration::from_micros(200);

pub(super) struct Connection<'a> {
    pub(super) door: &'a Door,
    pub(super) peer: IpAddr,
    pub(super) is_proxy: bool,
    /// True for plain HTTP at a door that has TLS.
    pub(super) needs_tls: bool,
}

/// What the latest request has made of a connection.
struct Client {
    address: IpAddr,
    /// `None` only when the connection is about to close.
    admission: Option<Admission>,
    is_upgraded: bool,
}

impl Connection<'_> {
    pub(super) async fn serve(&self, stream: impl Stream, admission: Admission) {
        let client = Mutex::new(Client { address: self.peer, admission: None, is_upgraded: false });
        let requested = Notify::new();
        let service = service_fn(|request| {
            requested.notify_one();
            self.answer(request, &client)
        });
        let requests = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIMEOUT)
            .max_buf_size(MAX_HEAD_BYTES)
            .half_close(true)
            .serve_connection(TokioIo::new(stream), service)
            .without_shutdown();
        let mut requests = pin!(match self.is_proxy {
            true => Either::Left(requests),
            false => Either::Right(admission.in_turns(requests)),
        });
        lock(&client).admission = Some(admission);
        let parts = loop {
            tokio::select! {
                result = &mut requests => match result {
                    Ok(parts) => break parts,
                    Err(error) => return tracing::debug!(%error, peer = %self.peer, "HTTP failed"),
                },
                () = requested.notified() => {}
                () = sleep(RESPONSE_TIMEOUT) => return,
            }
        };
        let mut socket = Socket::new(parts.io.into_inner());
        let upgraded = {
            let Client { address, admission, is_upgraded } = &mut *lock(&client);
            admission.take_if(|_| *is_upgraded).map(|admission| (*address, admission.permit))
        };
        let Some((address, permit)) = upgraded else {
            return socket.close(&self.door.server).await;
        };
        socket.unread.extend_from_slice(&parts.read_buf);
        websocket::spawn(&self.door.server, socket, address, permit);
    }

    async fn answer(&self, request: Request, client: &Mutex<Client>) -> io::Result<Response> {
        if self.is_proxy {
            self.charge_forwarded_address(&request, client).await?;
        }
        let client = &mut *lock(client);
        let refusal = client.admission.as_ref().and_then(|it| it.permit.as_ref().err());
        let mut response = match (request.uri().path(), refusal) {
            _ if self.needs_tls => redirect_to_https(&request),
            _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
                let mut response = plain(StatusCode::METHOD_NOT_ALLOWED, "Only GET works here.");
                response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
                response
            }
            // A browser hides a refused upgrade from the page, so the refusal follows it.
            ("/ws", _) => self.upgrade(&request),
            (_, Some(failure)) => {
                self.door.server.shared.metrics.refused(failure.code);
                plain(StatusCode::SERVICE_UNAVAILABLE, &failure.message)
            }
            (path, None) => self.door.files.get(path, request.headers()),
        };
        let is_upgraded = response.status() == StatusCode::SWITCHING_PROTOCOLS;
        if !is_upgraded {
            let public_url = self.door.server.shared.config.public_url.as_ref();
            headers::add_policies(response.headers_mut(), request.headers(), public_url);
            // Kept open, it would hold one of the few refusal slots, and stay refused for good.
            let close = refusal.map(|_| (CONNECTION, HeaderValue::from_static("close")));
            response.headers_mut().extend(close);
        }
        client.is_upgraded = is_upgraded;
        Ok(response)
    }

    /// Counts the connection under the address that the proxy speaks for.
    async fn charge_forwarded_address(
        &self,
        request: &Request,
        client: &Mutex<Client>,
    ) -> io::Result<()> {
        let forwarded = headers::forwarded_address(request.headers(), &self.door.proxies);
        let address = forwarded.unwrap_or(self.peer);
        lock(client).admission = None;
        let admission = Admission::new(&self.door.server, address);
        let admission = admission.ok_or(io::ErrorKind::ConnectionRefused)?;
        let quota = Arc::clone(&admission.quota);
        *lock(client) = Client { address, admission: Some(admission), is_upgraded: false };
        quota.wait_turn(Lane::Other).await;
        quota.charge(PROXIED_REQUEST_COST);
        Ok(())
    }

    fn upgrade(&self, request: &Request) -> Response {
        let server = &self.door.server;
        let Ok(response) = create_response_with_body(request, Full::default) else {
            return plain(StatusCode::BAD_REQUEST, "This is for a WebSocket. The page is at /.");
        };
        if headers::is_own_origin(request.headers(), server.shared.config.public_url.as_ref()) {
            return response;
        }
        let [origin, host] = [ORIGIN, HOST].map(|name| headers::for_log(request.headers(), name));
        if self.door.may_warn() {
            tracing::warn!(origin, host, "refused a WebSocket: pass Host on, or give --public-url");
        }
        plain(StatusCode::FORBIDDEN, "That Origin is neither this Host nor the --public-url.")
    }
}

pub(super) fn plain(status: StatusCode, text: &str) -> Response {
    let mut response = Response::new(format!("{text}\n").into());
    *response.status_mut() = status;
    let kind = HeaderValue::from_static("text/plain; charset=utf-8");
    response.headers_mut().insert(CONTENT_TYPE, kind);
    response
}

/// An address typed without its scheme comes as plain HTTP.
fn redirect_to_https(request: &Request) -> Response {
    let location = headers::host(request.headers()).map(|host| format!("https://{host}/"));
    let location = location.and_then(|location| HeaderValue::try_from(location).ok());
    let status =
        if location.is_some() { StatusCode::TEMPORARY_REDIRECT } else { StatusCode::BAD_REQUEST };
    let mut response = plain(status, "This port needs TLS: use https://.");
    response.headers_mut().extend(location.map(|location| (LOCATION, location)));
    response
}
