//! The certificate's files: as people save them, and renewed while the server runs.

use std::fs;
use std::path::Path;

use rustix::process::Signal;

use crate::support::{
    Certificate, Program, Server, Terminal, assert_says, command, complaint, eventually,
};

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn pem_loads_however_it_was_saved() {
    // Each gets the file's own text, and that of the other file.
    let ways: [fn(&str, &str) -> Vec<u8>; 7] = [
        |own, _| own.replace('\n', "\r\n").into(),
        |own, _| format!("\u{feff}{own}").into(),
        |own, _| utf16(own),
        |own, _| own.trim_end().into(),
        |own, _| [b"Bag Attributes\n    friendlyName: caf\xe9\n", own.as_bytes()].concat(),
        |own, other| [own, other].concat().into(),
        |own, other| [other, own].concat().into(),
    ];
    for save in ways {
        let certificate = Certificate::new();
        let (chain, key) = (read(&certificate.file), read(&certificate.key_file));
        fs::write(&certificate.file, save(&chain, &key)).unwrap();
        fs::write(&certificate.key_file, save(&key, &chain)).unwrap();
        let mut server = Server::lobby(&certificate.flags());
        certificate.dial(server.door("tls"));
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_the_cause() {
    let (certificate, other) = (Certificate::new(), Certificate::new());
    let (chain, key) = (read(&certificate.file), read(&certificate.key_file));
    let (key_body, der) = (key.lines().nth(1).unwrap(), certificate.der.to_vec());
    let encrypted = key.replace("PRIVATE", "ENCRYPTED PRIVATE");
    let old_style = "-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n";
    let old_style = key.replace("PRIVATE", "EC PRIVATE").replacen("-----\n", old_style, 1);
    let not_a_key = chain.replace("CERTIFICATE", "PRIVATE KEY");
    let wrong_order = read(&other.file) + &chain;
    let cases: [(&[u8], &[u8], &str); 11] = [
        (chain.as_ref(), not_a_key.as_ref(), "key.pem; use RSA"),
        (key.as_ref(), chain.as_ref(), "cert.pem holds a key but no certificate; are the two"),
        (b"", key.as_ref(), "cert.pem holds no certificate"),
        (chain.as_ref(), chain.as_ref(), "key.pem holds no key"),
        (&der, key.as_ref(), "cert.pem is DER"),
        (chain.as_ref(), &der, "key.pem is DER"),
        (chain.as_ref(), encrypted.as_ref(), "key.pem holds an encrypted key"),
        (chain.as_ref(), old_style.as_ref(), "key.pem holds an encrypted key"),
        (chain[..200].as_ref(), key.as_ref(), "cert.pem is cut short"),
        (chain.as_ref(), key[..120].as_ref(), "key.pem is cut short"),
        (wrong_order.as_ref(), key.as_ref(), "does not belong to the first certificate"),
    ];
    for (chain, key, cause) in cases {
        fs::write(&certificate.file, chain).unwrap();
        fs::write(&certificate.key_file, key).unwrap();
        let message = complaint(&mut command(&certificate.flags()));
        assert_says(&message, cause);
        assert!(!message.contains(key_body), "{message}");
    }
    fs::remove_file(&certificate.key_file).unwrap();
    assert_says(complaint(&mut command(&certificate.flags())), "key.pem cannot be read");
}

#[test]
fn sighup_takes_up_a_new_pair_but_not_half_of_one() {
    let (old, new) = (Certificate::new(), Certificate::new());
    let mut server = Server::lobby(&old.flags());
    let port = server.door("tls");
    let mut player = Program::new(Terminal::new(old.dial(port)));

    fs::copy(&new.file, &old.file).unwrap();
    server.signal(Signal::HUP);
    eventually(|| server.log().contains("keeping the old certificate"));
    assert!(old.try_dial(port).is_some());

    fs::copy(&new.key_file, &old.key_file).unwrap();
    server.signal(Signal::HUP);
    eventually(|| server.log().contains("using a new certificate"));
    assert!(new.try_dial(port).is_some() && old.try_dial(port).is_none());
    player.run("ping");
}
