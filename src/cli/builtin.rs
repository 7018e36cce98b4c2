//! The command line of one built-in puzzle, with none of the others compiled in.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     statesearch::cli::builtin::hanoi()
//! }
//! ```

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Command;

use super::App;
use crate::catalogue::{self, Builtin};
use crate::query::Status;

/// Weighted graphs.
#[inline]
pub fn graph() -> ExitCode {
    run(catalogue::graph::builtin())
}

/// Game maps and mazes.
#[inline]
pub fn grid() -> ExitCode {
    run(catalogue::grid::builtin())
}

/// The Tower of Hanoi.
#[inline]
pub fn hanoi() -> ExitCode {
    run(catalogue::hanoi::builtin())
}

/// Klotski.
#[inline]
pub fn klotski() -> ExitCode {
    run(catalogue::klotski::builtin())
}

/// A piece of any shape among walls.
#[inline]
pub fn piece() -> ExitCode {
    run(catalogue::piece::builtin())
}

/// Rush Hour.
#[inline]
pub fn rushhour() -> ExitCode {
    run(catalogue::rushhour::builtin())
}

/// Sokoban.
#[inline]
pub fn sokoban() -> ExitCode {
    run(catalogue::sokoban::builtin())
}

/// Sliding tiles.
#[inline]
pub fn tiles() -> ExitCode {
    run(catalogue::tiles::builtin())
}

fn run(Builtin { description, load }: Builtin) -> ExitCode {
    App(description).start(Box::new(load))
}

pub(super) fn run_any(all: [Builtin; 10]) -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let mut overview = Command::new("statesearch")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help("`statesearch PUZZLE` solves a sample, and `statesearch PUZZLE --help` lists the options.")
        .subcommand_value_name("PUZZLE")
        .subcommand_help_heading("Puzzles")
        .disable_help_subcommand(true)
        .arg_required_else_help(true);
    for Builtin { description, load } in all {
        let (name, app) = (description.name.clone(), App(description));
        if arguments.get(1).is_some_and(|first| *first == *name) {
            let program: String = format!("statesearch {name}");
            return app.execute(Some(program), arguments[1..].to_vec(), Box::new(load));
        }
        overview = overview.subcommand(app.command());
    }
    // No puzzle is named, so this prints the help, the version or an error, and exits.
    overview.get_matches_from(arguments);
    ExitCode::from(Status::BadInput as u8)
}
