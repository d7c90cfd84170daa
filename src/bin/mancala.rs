//! The client and the offline commands.

fn main() -> std::process::ExitCode {
    mancala::client_main()
}
