//! Where a puzzle's text comes from.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::input::{self, Entries, Format, InputError, Notes, Rows};

/// Room for the largest board, even as indented JSON.
const MAX_BYTES: u64 = 256 << 20;

/// Finds the name of the encoding that a file declares, as XML does.
pub(crate) type Declaration = fn(&[u8]) -> Option<&[u8]>;

/// What an `App` hands to the function that reads its puzzle.
#[derive(Debug, Default)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) path: Option<PathBuf>,
    #[cfg_attr(not(feature = "puzzles"), allow(dead_code))]
    pub(crate) is_sample: bool,
    /// Whether the question is about all reachable states, whatever the goal.
    #[cfg_attr(not(feature = "puzzles"), allow(dead_code))]
    pub(crate) needs_no_goal: bool,
    text: String,
    pub(crate) options: Vec<(&'static str, String)>,
    notes: Mutex<Notes>,
    /// The other files that the text led to.
    also_read: Mutex<Vec<PathBuf>>,
}

impl Input {
    /// The text of the file, of standard input, or of the sample.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The puzzles of the text, in the one of `formats` that fits or that `--input-format` names.
    /// The notes on them are shown to the user.
    pub fn entries<P: PartialEq, O: ?Sized>(
        &self,
        formats: &[Format<P, O>],
        options: &O,
    ) -> Entries<P> {
        let named = self.options.iter().find(|(option, _)| *option == "input-format");
        let reading = input::read(&self.text, formats, options, named.map(|(_, name)| &name[..]));
        self.keep(&reading.notes);
        reading.entries
    }

    /// The one board of the text, whose cells are the characters of `alphabet`.
    pub fn board(&self, alphabet: &str) -> Result<Rows, InputError> {
        input::only(self.entries(Rows::FORMATS, alphabet))
    }

    /// What `build` makes of each board of the text, whose cells are the characters of `alphabet`.
    pub fn boards<P>(
        &self,
        alphabet: &str,
        build: impl Fn(&Rows) -> Result<P, InputError>,
    ) -> Entries<P> {
        let boards = self.entries(Rows::FORMATS, alphabet);
        boards.into_iter().map(|entry| entry?.try_map(|rows| build(&rows))).collect()
    }

    /// Shows the user a note on the input.
    pub fn note(&self, text: impl Display) {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).add(text);
    }

    /// Shows the user the notes of a reader, such as a `Scanner`.
    pub fn keep(&self, notes: &Notes) {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).append(notes);
    }

    /// The value of an option that was declared with `App::option`, if given.
    pub fn option<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, InputError> {
        self.option_with(name, |value| value.parse().map_err(|error: T::Err| error.to_string()))
    }

    /// The value of an option as `parse` reads it, if given.
    pub(crate) fn option_with<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, InputError> {
        let Some((_, value)) = self.options.iter().find(|(known, _)| *known == name) else {
            return Ok(None);
        };
        parse(value.trim()).map(Some).map_err(|cause| {
            InputError::new(format!("invalid value {value:?}: {cause}"))
                .in_file(format!("--{name}"))
        })
    }

    pub(crate) fn file(path: &Path, declared: Declaration) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(error).in_file(&name))?;
        Ok(Self { path: Some(path.into()), ..Self::read(&name, file, declared)? })
    }

    /// All that `source` holds. Errors and notes call it `name`.
    pub(crate) fn read(
        name: &str,
        source: impl Read,
        declared: Declaration,
    ) -> Result<Self, InputError> {
        let text = decode(source, declared).map_err(|error| error.in_file(name))?;
        Ok(Self { name: name.into(), text, ..Self::default() })
    }

    #[cfg_attr(not(feature = "puzzles"), allow(dead_code))]
    pub(crate) fn flag(&self, name: &str) -> bool {
        self.options.iter().any(|(known, _)| *known == name)
    }

    /// What `load` makes of this input, and the notes on it, which an error does not undo.
    pub(crate) fn load<T>(
        &self,
        load: impl FnOnce(&Self) -> Result<T, InputError>,
    ) -> (Result<T, InputError>, Vec<String>) {
        let loaded = load(self);
        let notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner).messages();
        (loaded.map_err(|error| self.place(error)), notes)
    }

    /// Names this input in an error.
    pub(crate) fn place(&self, error: InputError) -> InputError {
        if self.name.is_empty() { error } else { error.in_file(&self.name) }
    }

    /// What `parse` makes of another file, which this input names.
    #[cfg_attr(not(feature = "puzzles"), allow(dead_code))]
    pub(crate) fn read_also<T>(
        &self,
        path: &Path,
        parse: impl FnOnce(&str, &mut Notes) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        self.also_read.lock().unwrap_or_else(PoisonError::into_inner).push(path.into());
        let (other, mut notes) = (Self::file(path, |_| None)?, Notes::default());
        let parsed = parse(other.text(), &mut notes);
        notes.messages().iter().for_each(|text| self.note(format!("{}: {text}", other.name)));
        parsed.map_err(|error| other.place(error))
    }

    /// Every file that has been read for this input.
    #[cfg(feature = "cli")]
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let others = self.also_read.lock().unwrap_or_else(PoisonError::into_inner);
        self.path.iter().chain(others.iter()).cloned().collect()
    }

    pub(crate) fn sample(text: &str) -> Self {
        Self {
            name: "the built-in sample".into(),
            is_sample: true,
            text: text.into(),
            ..Self::default()
        }
    }
}

fn unreadable(error: io::Error) -> InputError {
    InputError::new(format!("cannot be read: {error}"))
}

fn decode(source: impl Read, declared: Declaration) -> Result<String, InputError> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_BYTES {
        let cause = format!("the input is over the limit of {} MiB", MAX_BYTES >> 20);
        return Err(InputError::new(cause));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let (text, ..) = declared(&bytes)
        .and_then(Encoding::for_label)
        .unwrap_or(detector.guess(None, Utf8Detection::Allow))
        .decode(&bytes);
    match text.split_once('\0') {
        Some((before, _)) => Err(InputError::new("this is a binary file, not text")
            .at_line(before.matches('\n').count() + 1)),
        None => Ok(text.into_owned()),
    }
}
