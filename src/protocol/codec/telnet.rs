//! Takes telnet's commands (RFC 854) out of the input.
//!
//! Options are ignored rather than refused: every client stays in line mode that way, whereas
//! negotiation makes some loop and others stop echoing. UTF-8 never holds 0xff, so clients that
//! are not telnets lose nothing.

/// What a byte turned out to be.
#[derive(Clone, Copy, Debug)]
pub(super) enum Signal {
    Data(u8),
    /// This byte followed 0xff but is no command, so both are data.
    NotTelnet(u8),
    /// This line end cut off a subnegotiation that had run past its limit.
    Unterminated(u8),
    EraseCharacter,
    EraseLine,
    EndOfFile,
    TimingMark,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum TelnetFilter {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Subnegotiation {
        length: u8,
        after_iac: bool,
    },
}

const IAC: u8 = 0xff;
const DONT: u8 = 0xfe;
const DO: u8 = 0xfd;
const WILL: u8 = 0xfb;
const SUBNEGOTIATION: u8 = 0xfa;
const ERASE_LINE: u8 = 0xf8;
const ERASE_CHARACTER: u8 = 0xf7;
const INTERRUPT: u8 = 0xf4;
const SUBNEGOTIATION_END: u8 = 0xf0;
const END_OF_FILE: u8 = 0xec;
const TIMING_MARK: u8 = 0x06;

impl TelnetFilter {
    pub(super) fn feed(&mut self, byte: u8) -> Option<Signal> {
        let (next, signal) = match (*self, byte) {
            (Self::Data, IAC) => (Self::Command, None),
            (Self::Data, _) | (Self::Command, IAC) => (Self::Data, Some(Signal::Data(byte))),
            (Self::Command, WILL..=DONT) => (Self::Option { verb: byte }, None),
            (Self::Command, SUBNEGOTIATION) => {
                (Self::Subnegotiation { length: 0, after_iac: false }, None)
            }
            (Self::Command, ERASE_LINE | INTERRUPT) => (Self::Data, Some(Signal::EraseLine)),
            (Self::Command, ERASE_CHARACTER) => (Self::Data, Some(Signal::EraseCharacter)),
            (Self::Command, END_OF_FILE) => (Self::Data, Some(Signal::EndOfFile)),
            (Self::Command, ..END_OF_FILE) => (Self::Data, Some(Signal::NotTelnet(byte))),
            (Self::Option { verb: DO }, TIMING_MARK) => (Self::Data, Some(Signal::TimingMark)),
            (Self::Command | Self::Option { .. }, _)
            | (Self::Subnegotiation { after_iac: true, .. }, SUBNEGOTIATION_END) => {
                (Self::Data, None)
            }
            (Self::Subnegotiation { length: u8::MAX, .. }, b'\r' | b'\n') => {
                (Self::Data, Some(Signal::Unterminated(byte)))
            }
            (Self::Subnegotiation { length, after_iac }, _) => {
                let after_iac = byte == IAC && !after_iac;
                (Self::Subnegotiation { length: length.saturating_add(1), after_iac }, None)
            }
        };
        *self = next;
        signal
    }
}
