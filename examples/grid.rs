//! The `grid` puzzle. Its rules are in `src/puzzles/grid/mod.rs`.
//!
//!     cargo run --release --example grid -- --algo bfs,astar

fn main() -> std::process::ExitCode {
    statesearch::cli::builtin::grid()
}
