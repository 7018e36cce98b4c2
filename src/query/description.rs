//! What a puzzle says of itself before any input is read.

use super::source::Declaration;
use crate::generate::Generator;
use crate::input::Format;

/// A puzzle's name, input and options.
#[derive(Clone, Debug)]
pub(crate) struct Description {
    pub name: String,
    pub about: String,
    /// What its files hold, and a sample. `None` if it reads none.
    pub file: Option<(String, &'static str)>,
    pub options: Vec<PuzzleOption>,
    /// The names that `--input-format` takes.
    pub formats: Vec<&'static str>,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub encoding: Declaration,
    pub generator: Option<Generator>,
    /// What a judge wants when there is no solution.
    pub unsolvable: &'static str,
    /// Whether people who ask for nothing in particular are shown all the best solutions.
    pub shows_all_best: bool,
}

/// An option that only this puzzle has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PuzzleOption {
    pub name: &'static str,
    /// What its value is called in the help. `None` if it takes none.
    pub value: Option<&'static str>,
    pub help: &'static str,
}

impl Description {
    pub fn new(name: &str, about: &str) -> Self {
        let (name, about) = (name.to_owned(), about.to_owned());
        Self {
            name,
            about,
            file: None,
            options: Vec::new(),
            formats: Vec::new(),
            encoding: |_| None,
            generator: None,
            unsolvable: "-1",
            shows_all_best: false,
        }
    }

    pub fn reads(self, format: &str, sample: &'static str) -> Self {
        Self { file: Some((format.to_owned(), sample)), ..self }
    }

    pub fn formats<P, O: ?Sized>(self, formats: &[Format<P, O>]) -> Self {
        let help = "The format of the input. It is needed only where two would both fit";
        let formats = formats.iter().map(|format| format.name).collect();
        Self { formats, ..self }.option("input-format", "NAME", help)
    }

    pub fn option(mut self, name: &'static str, value: &'static str, help: &'static str) -> Self {
        self.options.push(PuzzleOption { name, value: Some(value), help });
        self
    }

    #[cfg_attr(not(feature = "puzzles"), allow(dead_code))]
    pub fn flag(mut self, name: &'static str, help: &'static str) -> Self {
        self.options.push(PuzzleOption { name, value: None, help });
        self
    }

    pub fn generator(self, generator: Generator) -> Self {
        Self { generator: Some(generator), ..self }
    }

    pub fn unsolvable(self, unsolvable: &'static str) -> Self {
        Self { unsolvable, ..self }
    }
}
