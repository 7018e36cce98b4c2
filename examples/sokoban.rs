//! The `sokoban` puzzle. Its rules are in `src/puzzles/sokoban/mod.rs`.
//!
//!     cargo run --release --example sokoban -- --algo bfs,astar

fn main() -> std::process::ExitCode {
    statesearch::cli::builtin::sokoban()
}
