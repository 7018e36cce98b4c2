//! The command line, for the built-in puzzles and for yours.
//!
//! ```no_run
//! # use statesearch::puzzles::hanoi::Hanoi;
//! # fn my_puzzle() -> Hanoi { Hanoi::new(4, 3).unwrap() }
//! fn main() -> std::process::ExitCode {
//!     statesearch::cli::run(my_puzzle())
//! }
//! ```

mod animate;
mod app;
mod batch;
#[cfg(feature = "puzzles")]
mod builtin;
mod console;
mod done;
mod job;
mod memory;
mod options;
mod output;
mod pictures;
mod source;
mod task;

use std::process::ExitCode;

pub use app::App;
#[cfg(feature = "puzzles")]
pub use builtin::{run_any_builtin, run_builtin};
pub use source::Input;

use crate::input::InputError;
use crate::{Error, Model, Problem};

/// Gives a problem, or a [`Model`] of one, the whole command line. To read it from a file, use
/// [`App`].
pub fn run<P: Problem>(model: impl Into<Model<P>>) -> ExitCode {
    let program = std::env::args_os().next().map(std::path::PathBuf::from).unwrap_or_default();
    let name = program.file_stem().unwrap_or("puzzle".as_ref()).to_string_lossy();
    App::new(&name, "Solves, compares, explores and checks this puzzle").run(|_| Ok(model.into()))
}

/// How a run ends. A batch ends with the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    Unsolvable = 1,
    BadInput = 2,
    Stopped = 3,
    Wrong = 4,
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
        let status =
            if matches!(error, Error::Broken { .. }) { Status::Wrong } else { Status::BadInput };
        Self { status, message: error.to_string() }
    }
}
