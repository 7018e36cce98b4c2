//! Where a puzzle's text comes from.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use crate::input::{InputError, note, with_notes};

/// Room for the largest board, even as indented JSON.
const MAX_BYTES: u64 = 256 << 20;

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
    is_latin_1: bool,
    /// The other files that the text led to.
    also_read: Mutex<Vec<PathBuf>>,
}

impl Input {
    /// The text of the file, of standard input, or of the sample.
    pub fn text(&self) -> &str {
        &self.text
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

    pub(crate) fn file(path: &Path) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(error).in_file(&name))?;
        Ok(Self { path: Some(path.into()), ..Self::read(&name, file)? })
    }

    /// All that `source` holds. Errors and notes call it `name`.
    pub(crate) fn read(name: &str, source: impl Read) -> Result<Self, InputError> {
        let (text, is_latin_1) = decode(source).map_err(|error| error.in_file(name))?;
        Ok(Self { name: name.into(), text, is_latin_1, ..Self::default() })
    }

    #[cfg_attr(not(feature = "puzzles"), allow(dead_code))]
    pub(crate) fn flag(&self, name: &str) -> bool {
        self.options.iter().any(|(known, _)| *known == name)
    }

    /// What `load` makes of this input, and the notes on it. A failure is one message, which the
    /// guesses on the way to it would only blur.
    pub(crate) fn load<T>(
        &self,
        load: impl FnOnce(&Self) -> Result<T, InputError>,
    ) -> Result<(T, Vec<String>), InputError> {
        let (loaded, mut notes) = with_notes(|| load(self));
        if self.is_latin_1 {
            notes.insert(0, "the text is not UTF-8, so it is read as Latin-1".into());
        }
        Ok((loaded.map_err(|error| self.place(error))?, notes))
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
        parse: fn(&str) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        self.also_read.lock().unwrap_or_else(PoisonError::into_inner).push(path.into());
        let (parsed, notes) = Self::file(path)?.load(|other| parse(other.text()))?;
        notes.iter().for_each(|text| note(format!("{}: {text}", path.display())));
        Ok(parsed)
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

/// Reads UTF-8, or UTF-16 as Windows saves it, or else guesses Latin-1 and says so.
fn decode(source: impl Read) -> Result<(String, bool), InputError> {
    let (mut bytes, mut source) = (Vec::new(), source.take(MAX_BYTES + 1));
    // Looking at the start first refuses an endless stream of zeros at once.
    source.by_ref().take(1 << 12).read_to_end(&mut bytes).map_err(unreadable)?;
    let unit: Option<fn([u8; 2]) -> u16> = match bytes[..] {
        [0xff, 0xfe, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    if unit.is_some() || !bytes.contains(&0) {
        source.read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if bytes.len() as u64 > MAX_BYTES {
        return Err(InputError::new(format!(
            "the input is over the limit of {} MiB",
            MAX_BYTES >> 20
        )));
    }
    let (text, is_guess) = match unit {
        Some(unit) => {
            let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
            (
                String::from_utf16(&units).map_err(|_| {
                    InputError::new("this is neither text nor valid UTF-16").at_line(1)
                })?,
                false,
            )
        }
        None => String::from_utf8(bytes).map_or_else(
            |error| (error.as_bytes().iter().map(|&byte| char::from(byte)).collect(), true),
            |text| (text, false),
        ),
    };
    let is_binary = |c: char| c == '\0' || (is_guess && c.is_ascii_control() && !c.is_whitespace());
    if let Some(offset) = if is_guess { text.find(is_binary) } else { text.find('\0') } {
        return Err(InputError::new("this is a binary file, not text")
            .at_line(text[..offset].matches('\n').count() + 1));
    }
    Ok((text, is_guess))
}
