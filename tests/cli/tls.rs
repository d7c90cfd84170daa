//! `mancala connect --tls` in line mode, and what it says when that cannot work.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use rcgen::{BasicConstraints, CertificateParams, IsCa, SanType, date_time_ymd};

use crate::support::client::{CLIENT, error_message, printed, spawn};
use crate::support::{Certificate, Server, assert_says};

/// A server, and the address of its TLS port.
fn start(certificate: &Certificate) -> (Server, String) {
    let mut server = Server::lobby(&certificate.flags());
    let address = server.door("tls").to_string();
    (server, address)
}

fn trusting<'a>(certificate: &'a Certificate, address: &'a str) -> [&'a str; 5] {
    ["connect", address, "--tls", "--ca", certificate.file.to_str().unwrap()]
}

#[test]
fn it_plays_and_ends_with_its_input() {
    let certificate = Certificate::new();
    let (_server, address) = start(&certificate);
    let text = printed(&[&trusting(&certificate, &address)[..], &["--bot", "1"]].concat(), "3");
    assert_says(&text, "You sowed 4 seeds");
    assert_says(&text, "Goodbye.");
}

#[test]
fn a_server_that_dies_without_close_notify_has_hung_up() {
    let certificate = Certificate::new();
    let (mut server, address) = start(&certificate);
    let mut client = spawn(&trusting(&certificate, &address));
    let _still_open = client.stdin.take();
    client.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    server.kill();
    let output = client.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn without_ca_it_trusts_the_systems_roots() {
    let (certificate, other) = (Certificate::new(), Certificate::new());
    let (_server, address) = start(&certificate);
    let run = |roots: &Certificate| {
        let mut command = Command::new(CLIENT);
        command.env_clear().env("SSL_CERT_FILE", &roots.file).stdin(Stdio::null());
        command.args(["connect", &address, "--tls"]).output().unwrap()
    };
    assert!(run(&certificate).status.success());
    assert_says(String::from_utf8(run(&other).stderr).unwrap(), "give it with --ca FILE");
}

#[test]
fn a_bad_certificate_is_explained() {
    type Change = fn(&mut CertificateParams);
    let cases: [(Change, &str); 5] = [
        (|it| it.not_after = date_time_ymd(2001, 1, 1), "its certificate has expired"),
        (|it| it.not_before = date_time_ymd(3001, 1, 1), "Check this computer's clock"),
        (|it| it.subject_alt_names.clear(), "make one with a subjectAltName"),
        (
            |it| it.subject_alt_names = vec![SanType::DnsName("a.example".try_into().unwrap())],
            "is for a.example, not for 127.0.0.1",
        ),
        (
            |it| it.is_ca = IsCa::Ca(BasicConstraints::Unconstrained),
            "CA:FALSE and a subjectAltName",
        ),
    ];
    for (change, why) in cases {
        let certificate = Certificate::with(change);
        let (_server, address) = start(&certificate);
        assert_says(error_message(&trusting(&certificate, &address)), why);
    }
}

#[test]
fn the_wrong_kind_of_port_is_an_error_that_names_the_right_one() {
    let certificate = Certificate::new();
    let (plain, web) = Server::with_web("");
    for address in [plain.address, web].map(|address| address.to_string()) {
        assert_says(error_message(&trusting(&certificate, &address)), "that port has no TLS");
    }
    let (_server, address) = start(&certificate);
    assert_says(error_message(&["connect", &address, "--host"]), "use 'mancala connect --tls'");
    assert_says(error_message(&["connect", &web.to_string(), "--host"]), "That is a web port");
}

#[test]
fn a_bad_ca_file_is_explained() {
    let certificate = Certificate::new();
    let (_server, address) = start(&certificate);
    let arguments = trusting(&certificate, &address);
    let not_x509 = b"-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
    for (content, why) in [
        (&b"hello"[..], "holds no certificate"),
        (&certificate.der, "is DER"),
        (not_x509, "damaged"),
    ] {
        fs::write(&certificate.file, content).unwrap();
        let message = error_message(&arguments);
        assert!(message.contains("--ca") && message.contains(why), "{message}");
    }
    fs::remove_file(&certificate.file).unwrap();
    assert_says(error_message(&arguments), "cert.pem cannot be read");
    assert_says(error_message(&["connect", &address, "--ca", "cert.pem"]), "--tls");
}
