//! The command line, for the built-in puzzles and for yours.
//!
//! ```no_run
//! # use statesearch::puzzles::hanoi::Hanoi;
//! # fn my_puzzle() -> Hanoi { Hanoi::new(4, 3).unwrap() }
//! fn main() -> std::process::ExitCode {
//!     statesearch::cli::run(my_puzzle())
//! }
//! ```

mod against;
mod animate;
mod app;
mod batch;
#[cfg(feature = "puzzles")]
pub mod builtin;
mod chart;
mod difference;
mod files;
mod generate;
mod hints;
mod keyboard;
mod options;
mod pictures;
mod places;
mod play;
mod printer;
mod program;
mod signals;
mod terminal;

use std::process::ExitCode;

pub use app::App;

use crate::input::InputError;
pub use crate::query::Input;
use crate::query::Status;
use crate::{Error, Model, Problem};

/// Gives a problem, or a [`Model`] of one, the whole command line. To read it from a file, use
/// [`App`].
pub fn run<P: Problem>(model: impl Into<Model<P>>) -> ExitCode {
    unnamed_app().run(|_| Ok(model.into()))
}

fn unnamed_app() -> App {
    let program = std::env::args_os().next().map(std::path::PathBuf::from).unwrap_or_default();
    let name = program.file_stem().unwrap_or("puzzle".as_ref()).to_string_lossy();
    App::new(&name, "Solves, compares, explores and checks this puzzle")
}

/// Runs the built-in puzzle that the first argument names, as the `statesearch` program does.
#[cfg(feature = "puzzles")]
#[inline]
pub fn run_any_builtin() -> ExitCode {
    builtin::run_any(crate::catalogue::all())
}

/// What keeps a run, or one instance of it, from having a result.
struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    fn usage(message: impl ToString) -> Self {
        Self { status: Status::BadInput, message: message.to_string() }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::usage(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { status: Status::of(&error), message: error.to_string() }
    }
}
