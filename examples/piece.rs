//! The `piece` puzzle. Its rules are in `src/puzzles/piece/mod.rs`.
//!
//!     cargo run --release --example piece -- --algo bfs,astar

fn main() -> std::process::ExitCode {
    statesearch::cli::builtin::piece()
}
