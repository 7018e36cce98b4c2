//! The `hanoi` puzzle. Its rules are in `src/puzzles/hanoi.rs`.
//!
//!     cargo run --release --example hanoi -- --algo bfs,astar

fn main() -> std::process::ExitCode {
    statesearch::cli::builtin::hanoi()
}
