//! The `tiles` puzzle. Its rules are in `src/puzzles/tiles/mod.rs`.
//!
//!     cargo run --release --example tiles -- --algo bfs,astar

fn main() -> std::process::ExitCode {
    statesearch::cli::builtin::tiles()
}
