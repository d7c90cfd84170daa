//! Signals and job control, which must not leave the terminal in raw mode.

pub(super) use self::platform::{Signals, is_foreground};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(super) enum Signal {
    Quit,
    Suspend,
    /// The process was stopped without warning, so a shell may have changed the terminal.
    Continue,
}

#[cfg(unix)]
mod platform {
    use std::io;
    use std::time::Duration;

    use futures::future::select_all;
    use rustix::process::{self, Signal as Raw};
    use tokio::signal::unix::{self, SignalKind};
    use tokio::time::timeout;

    use super::Signal;

    /// Enough for a signal that has been sent to reach its stream.
    const SIGNAL_DELAY: Duration = Duration::from_millis(20);

    pub(in crate::tui) struct Signals {
        quit: Vec<unix::Signal>,
        suspend: unix::Signal,
        continued: unix::Signal,
    }

    impl Signals {
        pub(in crate::tui) fn listen() -> io::Result<Self> {
            let listen = |raw: Raw| unix::signal(SignalKind::from_raw(raw.as_raw()));
            let quit = [Raw::TERM, Raw::HUP, Raw::INT, Raw::QUIT].map(listen);
            let quit = quit.into_iter().collect::<io::Result<_>>()?;
            Ok(Self { quit, suspend: listen(Raw::TSTP)?, continued: listen(Raw::CONT)? })
        }

        /// Cancel safe.
        pub(in crate::tui) async fn next(&mut self) -> Signal {
            let quit = select_all(self.quit.iter_mut().map(|signal| Box::pin(signal.recv())));
            tokio::select! {
                biased;
                _ = quit => Signal::Quit,
                _ = self.suspend.recv() => Signal::Suspend,
                _ = self.continued.recv() => Signal::Continue,
            }
        }

        /// Stops the whole job, as Ctrl-Z does outside raw mode, and returns when it is continued.
        pub(in crate::tui) async fn stop_job(&mut self) -> io::Result<()> {
            // A session leader's group has no shell above it that could continue it.
            let has_shell = process::getsid(None)? != process::getpgrp();
            // If a wrapper script stopped first, restoring the terminal has already waited for `fg`.
            if has_shell && timeout(SIGNAL_DELAY, self.continued.recv()).await.is_err() {
                // SIGTSTP would only reach the handler again.
                process::kill_current_process_group(Raw::STOP)?;
                self.continued.recv().await;
            }
            Ok(())
        }
    }

    /// Whether the terminal is this job's to use. One without job control always is.
    pub(in crate::tui) fn is_foreground() -> bool {
        rustix::termios::tcgetpgrp(io::stdin()).ok().is_none_or(|job| job == process::getpgrp())
    }
}

#[cfg(not(unix))]
mod platform {
    use std::io;

    use tokio::signal::windows::{CtrlC, ctrl_c};

    use super::Signal;

    pub(in crate::tui) struct Signals(CtrlC);

    impl Signals {
        pub(in crate::tui) fn listen() -> io::Result<Self> {
            ctrl_c().map(Self)
        }

        pub(in crate::tui) async fn next(&mut self) -> Signal {
            self.0.recv().await;
            Signal::Quit
        }

        pub(in crate::tui) async fn stop_job(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    pub(in crate::tui) fn is_foreground() -> bool {
        true
    }
}
