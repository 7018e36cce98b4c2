//! The `klotski` puzzle. Its rules are in `src/puzzles/klotski/mod.rs`.
//!
//!     cargo run --release --example klotski -- --algo bfs,astar

fn main() -> std::process::ExitCode {
    statesearch::cli::builtin::klotski()
}
