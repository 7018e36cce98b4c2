//! What is wrong with some input, and where.

use std::fmt;

/// A fault in some input. It prints as the file, line and column, where known, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    cause: String,
    is_certain: bool,
}

impl InputError {
    /// A fault in the input as a whole.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, column: None, cause: cause.to_string(), is_certain: false }
    }

    /// Names the line, counted from 1.
    #[must_use]
    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Names the line, unless the error has a place already.
    #[must_use]
    pub fn or_at_line(self, line: usize) -> Self {
        if self.file.is_some() || self.line.is_some() { self } else { self.at_line(line) }
    }

    /// Names the column, counted in characters from 1.
    #[must_use]
    pub fn at_column(self, column: usize) -> Self {
        Self { column: Some(column), ..self }
    }

    /// Says that the text is plainly in the format that gives this error, so that
    /// [`read`](super::read) prefers it to the errors of other formats.
    #[must_use]
    pub fn certain(self) -> Self {
        Self { is_certain: true, ..self }
    }

    /// How far a format got before this error. One about the whole input comes after every line.
    pub(super) fn reach(&self) -> (bool, Option<usize>, Option<usize>) {
        (self.is_certain || self.line.is_none(), self.line, self.column)
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(self, file: impl fmt::Display) -> Self {
        Self { file: self.file.or_else(|| Some(file.to_string())), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for InputError {}

/// Some input in quotes, for a message. It is cut short if it is long.
///
/// ```
/// assert_eq!(statesearch::input::quote("a\tb"), r#""a\tb""#);
/// ```
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
