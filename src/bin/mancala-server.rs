//! The game server.

/// Events are made in bursts and freed in bursts, which takes the C library's allocator off its
/// fast path.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    mancala::server_main()
}
