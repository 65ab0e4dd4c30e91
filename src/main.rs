/// Trees of code are millions of small blocks, which the system's allocator hands out slowly and packs loosely.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cu2pt::cli::main()
}
