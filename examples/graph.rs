//! The `graph` puzzle. Its rules are in `src/puzzles/graph/mod.rs`.
//!
//!     cargo run --release --example graph -- --algo bfs,astar

fn main() -> std::process::ExitCode {
    statesearch::cli::builtin::graph()
}
