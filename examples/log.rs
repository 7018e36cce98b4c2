//! The `log` puzzle. Its rules are in `src/puzzles/log.rs`.
//!
//!     cargo run --release --example log -- --algo bfs,astar

fn main() -> std::process::ExitCode {
    statesearch::cli::run_builtin("log")
}
