//! The game server.

fn main() -> std::process::ExitCode {
    mancala::server_main()
}
