//! The client and the offline commands.

/// The solver reads its tables at random, which is quicker on the huge pages that this asks for.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    mancala::client_main()
}
