use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn decode_pieces<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<Input> {
    let (mut codec, mut buffer, mut inputs) = (LineCodec::default(), BytesMut::new(), Vec::new());
    for piece in pieces {
        buffer.extend_from_slice(piece);
        inputs.extend(std::iter::from_fn(|| codec.decode(&mut buffer).unwrap()));
        assert!(buffer.is_empty() && codec.line.len() <= MAX_LINE);
    }
    inputs.extend(std::iter::from_fn(|| codec.decode_eof(&mut buffer).unwrap()));
    inputs
}

fn decode(bytes: &[u8]) -> Vec<Input> {
    decode_pieces([bytes])
}

fn line(text: &str) -> Input {
    Input::Line(text.into())
}

#[test]
fn every_line_ending_ends_one_line() {
    assert_eq!(decode(b"a\nb\r\nc\r\0d\re\r"), ["a", "b", "c", "d", "e"].map(line));
    assert_eq!(decode(b"a\r\0\r\nb\r\r\n"), ["a", "", "b", ""].map(line));
}

#[test]
fn telnet_negotiation_is_removed() {
    assert_eq!(decode(b"\xff\xfb\x1f\xff\xfd\x01he\xff\xf6lp\r\n"), [line("help")]);
    assert_eq!(decode(b"\xff\xfa\x1f\x00\x0d\x00\xff\xff\xf0\xff\xf0help\n"), [line("help")]);
    assert_eq!(decode(b"\xff\xfc\x06\xff\xfe\x06\xff\xfb\x06"), []);
}

#[test]
fn an_endless_subnegotiation_costs_one_line() {
    let bytes = [&b"\xff\xfa"[..], &[b'x'; 300], b"\nhelp\n"].concat();
    assert_eq!(decode(&bytes), [Input::TooLong("".into()), line("help")]);
}

#[test]
fn an_interrupt_clears_the_line_and_wants_an_answer() {
    assert_eq!(decode(b"res\xff\xf4\xff\xfd\x063\n"), [Input::TimingMark, line("3")]);
    assert_eq!(decode(b"a\x03b\nc\xff\xf8d\n"), [line("b"), line("d")]);
}

#[test]
fn erasing_takes_a_whole_character() {
    assert_eq!(decode("a\u{e9}\x7fb\u{1f600}\x08\n".as_bytes()), [line("ab")]);
    assert_eq!(decode(b"\x7fa\xe9\xff\xf7b\n"), [line("ab")]);
}

#[test]
fn escape_sequences_and_control_bytes_are_dropped() {
    let typed =
        b"a\x1b[Ab\x1b[1;31mc\x1bOPd\x1b]0;title\x07e\x1b]x\x1b\\f\x1b(Bg\0\x1a\th\x1b\ni\n";
    assert_eq!(decode(typed), [line("abcdefg h"), line("i")]);
}

#[test]
fn a_byte_order_mark_may_open_any_line() {
    assert_eq!(decode("\u{feff}a\n\u{feff}b\n".as_bytes()), [line("a"), line("b")]);
}

#[test]
fn ctrl_d_ends_the_input_only_on_an_empty_line() {
    assert_eq!(decode(b"a\x04\n\x04\xff\xec"), [line("a"), Input::End, Input::End]);
}

#[test]
fn the_limit_does_not_count_the_line_ending() {
    let full = "x".repeat(MAX_LINE);
    assert_eq!(decode(format!("{full}\r\n").as_bytes()), [line(&full)]);
    let inputs = decode(format!("{full}x\r\nhelp\n").as_bytes());
    assert_eq!(inputs, [Input::TooLong(full[..HEAD].into()), line("help")]);
}

#[test]
fn a_line_that_is_not_utf8_spoils_no_other() {
    let bad = |head: &str| Input::BadEncoding(head.into());
    assert_eq!(decode(b"caf\xe9\nhelp\n"), [bad("caf\u{fffd}"), line("help")]);
    assert_eq!(decode(b"\xff\nhelp\n"), [bad("\u{fffd}"), line("help")]);
}

#[test]
fn a_last_line_without_an_ending_is_marked() {
    assert_eq!(decode(b"a\n1"), [line("a"), Input::Unfinished("1".into())]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_split_gives_the_same_clean_lines(
        pieces in prop::collection::vec(
            prop::collection::vec(
                prop_oneof![any::<u8>(), prop::sample::select(&b"\r\n\0\x1b[\xff\xfa\xf0\xfd\x06a"[..])],
                0..8,
            ),
            0..60,
        )
    ) {
        let inputs = decode(&pieces.concat());
        prop_assert_eq!(&decode_pieces(pieces.iter().map(Vec::as_slice)), &inputs);
        for input in inputs {
            if let Input::Line(text) = input {
                prop_assert!(!text.bytes().any(|byte| byte.is_ascii_control()));
            }
        }
    }
}
