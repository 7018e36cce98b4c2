//! `statesearch PUZZLE [OPTIONS] [FILE]`

fn main() -> std::process::ExitCode {
    statesearch::cli::run_any_builtin()
}
