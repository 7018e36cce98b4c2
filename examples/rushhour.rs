//! The `rushhour` puzzle. Its rules are in `src/puzzles/rushhour.rs`.
//!
//!     cargo run --release --example rushhour -- --algo bfs,astar

fn main() -> std::process::ExitCode {
    statesearch::cli::builtin::rushhour()
}
