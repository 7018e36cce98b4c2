//! Where a puzzle's text comes from.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::console;
use crate::input::InputError;

/// Room for the largest board, even as indented JSON.
const MAX_BYTES: u64 = 256 << 20;

/// What an [`App`](super::App) hands to the function that reads its puzzle.
#[derive(Debug, Default)]
pub struct Input {
    pub(super) name: String,
    pub(super) path: Option<PathBuf>,
    #[cfg_attr(not(feature = "puzzles"), allow(dead_code))]
    pub(super) is_sample: bool,
    text: String,
    pub(super) options: Vec<(&'static str, String)>,
}

impl Input {
    /// The text of the file, of standard input, or of the sample.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The value of an option that was declared with [`App::option`](super::App::option), if given.
    pub fn option<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, InputError> {
        let Some((_, value)) = self.options.iter().find(|(known, _)| *known == name) else {
            return Ok(None);
        };
        value.trim().parse().map(Some).map_err(|error| invalid(name, value, error))
    }

    pub(super) fn file(path: &Path) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let text = File::open(path)
            .map_err(unreadable)
            .and_then(|file| read(file, &name))
            .map_err(|error| error.in_file(&name))?;
        Ok(Self { name, path: Some(path.into()), text, ..Self::default() })
    }

    pub(super) fn standard() -> Result<Self, InputError> {
        let name = "standard input";
        Ok(Self {
            name: name.into(),
            text: read(io::stdin(), name).map_err(|error| error.in_file(name))?,
            ..Self::default()
        })
    }

    /// Standard input if something is attached to it and holds anything.
    pub(super) fn attached() -> Result<Option<Self>, InputError> {
        if io::stdin().is_terminal() {
            return Ok(None);
        }
        Ok(Some(Self::standard()?).filter(|input| !input.text.is_empty()))
    }

    pub(super) fn sample(text: &str) -> Self {
        Self {
            name: "the built-in sample".into(),
            is_sample: true,
            text: text.into(),
            ..Self::default()
        }
    }
}

pub(super) fn invalid(option: &str, value: &str, cause: impl Display) -> InputError {
    InputError::new(format!("invalid value {value:?}: {cause}")).in_file(format!("--{option}"))
}

fn unreadable(error: io::Error) -> InputError {
    InputError::new(format!("cannot be read: {error}"))
}

/// Reads UTF-8, or UTF-16 as Windows saves it, or else Latin-1.
fn read(source: impl Read, name: &str) -> Result<String, InputError> {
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
    if is_guess {
        console::note(&format!("{name} is not UTF-8, so it is read as Latin-1"));
    }
    Ok(text)
}
