//! The framing of each door.

use std::net::IpAddr;

use hyper::HeaderMap;
use hyper::header::{CONTENT_SECURITY_POLICY, HeaderName, HeaderValue, ORIGIN};
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use super::checks::{assert_plain, check_name};
use crate::protocol::{Command, Input, LineCodec, Request};
use crate::server::WebUrl;
use crate::server::doors::foreign::Detector;
use crate::server::doors::kgp::line::{Command as AgentCommand, Id, Line, Quoted};
use crate::server::doors::kgp::naming;
use crate::server::doors::web::frames::{FrameDecoder, Received};
use crate::server::doors::web::{Files, headers};

/// Two bytes that choose the line limit and the size of each read, and then what a client sends.
pub fn codec(bytes: &[u8]) {
    let [limit, read, stream @ ..] = bytes else { return };
    let (limit, read) = (usize::from(*limit) + 4, usize::from(*read) + 1);
    let inputs = decode(limit, [stream]);
    assert_eq!(decode(limit, stream.chunks(read)), inputs, "the reads matter");
    assert_eq!(is_foreign(stream.chunks(read)), is_foreign([stream]), "the reads matter");
    let mut detector = Detector::default();
    for input in inputs {
        if detector.is_foreign_line(&input) {
            let command = Request::from_input(&input).expect("it is a line").command;
            assert!(
                matches!(command, Ok(Command::Unknown { .. } | Command::Move { .. })),
                "a command was taken for HTTP"
            );
        }
        if let Input::Line(line) | Input::Unfinished(line) = input {
            assert!(line.len() <= limit && !line.contains(|c: char| c.is_ascii_control()));
            assert_eq!(decode(limit, [line.as_bytes(), b"\r\n"]), [Input::Line(line)]);
        }
    }
    // Whatever sequence was left open, enough line ends get a client out of it.
    let recovered = decode(limit, [stream, &[b'\n'; 260], b"ping\n"]);
    assert_eq!(recovered.last(), Some(&Input::Line("ping".into())));
}

/// A byte that chooses the size of each read, and then what a client sends on a WebSocket.
pub fn frames(bytes: &[u8]) {
    let [read, stream @ ..] = bytes else { return };
    let (received, pongs) = decode_frames([stream]);
    let in_pieces = decode_frames(stream.chunks(usize::from(*read) + 1));
    assert_eq!((&in_pieces.0, &in_pieces.1), (&received, &pongs), "the reads matter");
    assert!(pongs.len() <= stream.len(), "the answer is longer than the question");
    for message in received {
        let Received::Text(text) = message else { continue };
        let command = Request::from_message(&text).expect("a message is a request").command;
        assert!(text.len() <= 4096);
        if text.trim_end_matches(['\r', '\n']).contains(['\r', '\n']) {
            assert!(command.is_err(), "several lines were taken");
        }
        if let Ok(Command::Say(said)) = command {
            assert!(!said.contains(char::is_control));
        }
    }
}

/// Lines: a path, the page's public address, and then a request's headers.
pub fn http(bytes: &[u8]) {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    let [path, url] = [(); 2].map(|()| String::from_utf8_lossy(lines.next().unwrap_or_default()));
    let request: HeaderMap = lines.filter_map(header).collect();
    let url = url.parse::<WebUrl>().ok();
    if let Some(url) = &url {
        assert_plain(&url.to_string());
        // The slash that is added may take it past the limit on length.
        assert_eq!(url.to_string().trim_end_matches('/').parse().as_ref(), Ok(url));
    }

    let response = Files::new(&[("index.html", "page")]).get(&path, &request);
    assert_eq!(response.status() != 404, ["/", "/index.html", "index.html"].contains(&&*path));

    let mut policies = HeaderMap::new();
    headers::add_policies(&mut policies, &request, url.as_ref());
    let policy = policies[CONTENT_SECURITY_POLICY].to_str().unwrap();
    assert!(policy.split(';').count() == 5 && !policy.contains(['*', ',']), "{policy}");

    assert_plain(&headers::for_log(&request, ORIGIN));
    if let (Some(origin), true) = (request.get(ORIGIN), headers::is_own_origin(&request, None)) {
        let origin: WebUrl = origin.to_str().unwrap().parse().unwrap();
        let host = headers::host(&request).expect("nothing else vouches for it");
        assert!(host.to_ascii_lowercase().starts_with(origin.host()), "another site was let in");
    }

    let [proxy, client] = [[192, 0, 2, 1], [192, 0, 2, 7]].map(IpAddr::from);
    assert_ne!(headers::forwarded_address(&request, &[proxy]), Some(proxy));
    let mut forwarded = request;
    forwarded.append("x-forwarded-for", format!("{client}, {proxy}").try_into().unwrap());
    let believed = headers::forwarded_address(&forwarded, &[proxy]);
    assert_eq!(believed, Some(client), "the client's own claim was believed");
}

/// One line of the Kalah Game Protocol, which also serves as an agent's name.
pub fn kgp(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Some(line @ Line { id: None, reference: None, .. }) = Line::parse(&text)
        && !text.contains('@')
    {
        let numbered = Line { id: Some(Id(7)), reference: Some(Id(4)), ..line };
        assert_eq!(Line::parse(&format!("7@4 {text}")), Some(numbered), "a prefix matters");
    }
    let written = format!("set info:name {}", Quoted(&text));
    let plain = text.replace(|c| !matches!(c, ' '..='~'), "?");
    assert_eq!(Line::parse(&written).map(|line| line.command), Some(AgentCommand::Name(plain)));
    naming::candidates(&text, 1234).for_each(|name| check_name(&name));
}

fn decode<'a>(limit: usize, reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Input> {
    let (mut codec, mut buffer) = (LineCodec::with_limit(limit), BytesMut::new());
    let mut inputs = Vec::new();
    for read in reads {
        buffer.extend_from_slice(read);
        inputs.extend(std::iter::from_fn(|| codec.decode(&mut buffer).unwrap()));
        assert!(buffer.is_empty(), "bytes pile up");
    }
    inputs.extend(std::iter::from_fn(|| codec.decode_eof(&mut buffer).unwrap()));
    inputs
}

fn is_foreign<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> bool {
    let mut detector = Detector::default();
    reads.into_iter().any(|read| detector.is_foreign_opening(read))
}

/// The messages up to the first `End`, and what was written in answer.
fn decode_frames<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> (Vec<Received>, Vec<u8>) {
    let (mut decoder, mut buffer) = (FrameDecoder::new(), BytesMut::new());
    let (mut received, mut out) = (Vec::new(), Vec::new());
    for read in reads {
        buffer.extend_from_slice(read);
        while let Some(message) = decoder.decode((&mut buffer, &mut out)) {
            received.push(message);
            if let Some(Received::End(_)) = received.last() {
                return (received, out);
            }
        }
        assert!(buffer.is_empty(), "bytes pile up");
    }
    (received, out)
}

fn header(line: &[u8]) -> Option<(HeaderName, HeaderValue)> {
    let (name, value) = line.split_at(line.iter().position(|&byte| byte == b':')?);
    Some((name.try_into().ok()?, value[1..].trim_ascii().try_into().ok()?))
}
