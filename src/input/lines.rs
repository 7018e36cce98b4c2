//! Numbered lines, and their fields.

use std::fmt::Display;
use std::str::FromStr;

use super::{InputError, quote};

/// A line of the input, which gives errors their place.
///
/// ```
/// let line = statesearch::input::lines("\n3, \"New York\", x").next().unwrap();
/// let fields: Vec<&str> = line.cells()?.collect();
/// assert_eq!(fields, ["3", "New York", "x"]);
/// assert_eq!(line.parse::<u8>(fields[0], "the count")?, 3);
/// let error = line.parse::<u8>(fields[2], "the cost").unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 16: the cost must be a whole number, not \"x\"");
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Its number, from 1.
    pub number: usize,
    /// Its text, without the line ending or trailing spaces.
    pub text: &'a str,
    /// Its text with the trailing spaces, from which columns are counted.
    pub whole: &'a str,
}

/// Every line, whether they end in LF, CRLF or CR.
#[derive(Clone, Debug)]
pub(super) struct AllLines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> AllLines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }
}

impl<'a> Iterator for AllLines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end: Option<usize> = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        let (whole, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        // A file that was converted twice has CR CR LF.
        let ending = ["\n", "\r\n", "\r\r\n", "\r"].iter().find_map(|end| rest.strip_prefix(end));
        (self.rest, self.number) = (ending.unwrap_or(rest), self.number + 1);
        Some(Line::new(self.number, whole))
    }
}

/// The lines that hold anything but separators, the fence of a pasted code block, or Excel's `sep=,`. They may end
/// in LF, CRLF or CR, and byte-order marks are dropped.
///
/// ```
/// let lines = statesearch::input::lines("a\r\n\r\n,,\r\nb  \r\n");
/// assert_eq!(Vec::from_iter(lines.map(|line| (line.number, line.text))), [(1, "a"), (4, "b")]);
/// ```
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    AllLines::new(text).filter(|line| !line.is_blank())
}

/// Where each line of a text begins, for parsers that count in bytes.
#[cfg(feature = "formats")]
pub(super) struct LineStarts(Vec<usize>);

#[cfg(feature = "formats")]
impl LineStarts {
    pub fn new(text: &str) -> Self {
        Self(AllLines::new(text).map(|line| offset(text, line.whole)).collect())
    }

    /// The number of the line that holds a byte.
    pub fn line_of(&self, byte: usize) -> usize {
        self.0.partition_point(|&start| start <= byte).max(1)
    }
}

/// Where `part` begins in `text`. It is past the end if `part` is no slice of it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    (part.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize)
}

/// What may stand between cells or numbers.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

/// The first field of `text` without its quotes, and what follows it.
pub(super) fn split_field(text: &str, is_gap: impl Fn(char) -> bool) -> Option<(&str, &str)> {
    let text: &str = text.trim_start_matches(&is_gap);
    let first: char = text.chars().next()?;
    if matches!(first, '"' | '\'')
        && let Some((inside, after)) = text[1..].split_once(first)
        && after.chars().next().is_none_or(&is_gap)
    {
        return Some((inside, after));
    }
    Some(text.split_at(text.find(is_gap).unwrap_or(text.len())))
}

/// The plain digits of a whole number that a program wrote as `7.0` or `7E+00`.
pub(super) fn as_whole(field: &str) -> Option<String> {
    let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
    let number: f64 = field.parse().ok().filter(is_exact)?;
    field.contains(['.', '+']).then(|| number.to_string())
}

impl<'a> Line<'a> {
    pub(super) fn new(number: usize, whole: &'a str) -> Self {
        let whole: &str = whole.trim_start_matches('\u{feff}');
        let text: &str = whole.trim_end_matches(|c: char| c.is_whitespace() || c == '\x1a');
        Self { number, text, whole }
    }

    pub(super) fn is_blank(&self) -> bool {
        let text: &str = self.text.trim_start_matches(is_separator);
        text.chars().all(|c| is_separator(c) || c == '"')
            || text.starts_with("```")
            || (text.len() == 5 && text.starts_with("sep="))
    }

    /// The parts between spaces, tabs, commas and semicolons. A part in quotes may hold those too.
    pub fn fields(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let first: Option<(&str, &str)> = split_field(self.text, is_separator);
        std::iter::successors(first, |(_, rest)| split_field(rest, is_separator))
            .map(|(field, _)| field)
    }

    /// The fields, or an error if a spreadsheet would show an empty cell before one of them.
    pub fn cells(&self) -> Result<impl Iterator<Item = &'a str> + Clone + use<'a>, InputError> {
        // Tabs at the start are an indent.
        let mut rest: &str = self.text.trim_start();
        let mut allowed: usize = 0;
        while let Some((field, after)) = split_field(rest, is_separator) {
            let gap: &str = &rest[..rest.len() - rest.trim_start_matches(is_separator).len()];
            let marks: &[char] = if gap.contains([',', ';']) { &[',', ';'] } else { &['\t'] };
            let is_padding = || rest.chars().all(|c| is_separator(c) || c == '"');
            if field.is_empty() && is_padding() {
                break;
            } else if let Some(mark) = gap.matches(marks).nth(allowed) {
                return Err(self.error_at(mark, "a cell is empty here"));
            } else if field.is_empty() {
                return Err(self.error_at(field, "a cell is empty here"));
            }
            (rest, allowed) = (after, 1);
        }
        Ok(self.fields().filter(|field| !field.is_empty()))
    }

    /// Reads `field`, a slice of this line, as a number. `what` names it in the error.
    pub fn parse<T: FromStr>(&self, field: &str, what: &str) -> Result<T, InputError> {
        // `NaN` is no number.
        let number = field.parse().ok().or_else(|| as_whole(field)?.parse().ok());
        number
            .filter(|_| field.bytes().any(|byte| byte.is_ascii_digit()))
            .ok_or_else(|| self.not_a_number(field, what, "0.5".parse::<T>().is_ok()))
    }

    fn not_a_number(&self, field: &str, what: &str, takes_decimals: bool) -> InputError {
        let digits: &str = field.strip_prefix('-').unwrap_or(field);
        let is_whole: bool = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let cause: &str = match (takes_decimals, is_whole) {
            (true, _) => "must be a number, not",
            (_, false) => "must be a whole number, not",
            (_, true) => "is out of range:",
        };
        self.error_at(field, format!("{what} {cause} {}", quote(field)))
    }

    /// An error on this line.
    pub fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause).at_line(self.number)
    }

    /// An error at `part`, which is a slice of this line.
    pub fn error_at(&self, part: &str, cause: impl Display) -> InputError {
        match self.whole.get(..offset(self.whole, part)) {
            Some(before) => self.error(cause).at_column(before.chars().count() + 1),
            None => self.error(cause),
        }
    }
}
