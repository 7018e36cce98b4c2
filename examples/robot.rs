//! The `robot` puzzle. Its rules are in `src/puzzles/robot.rs`.
//!
//!     cargo run --release --example robot -- --algo bfs,astar

fn main() -> std::process::ExitCode {
    statesearch::cli::run_builtin("robot")
}
