//! Numbered lines, and telling titles and comments from data.

use std::fmt::Display;

use super::InputError;

/// A line without its ending or trailing spaces.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// Every line, whether they end in LF, CRLF or CR. Byte-order marks are dropped.
pub(crate) fn all_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let texts = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let tidy = |text| {
        str::trim_start_matches(text, '\u{feff}')
            .trim_end_matches(|c: char| c.is_whitespace() || c == '\x1a')
    };
    texts.map(tidy).zip(1..).map(|(text, number)| Line { number, text })
}

/// The lines that hold anything but separators, or the fence of a pasted code block.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    all_lines(text)
        .filter(|line| line.fields().next().is_some_and(|first| !first.starts_with("```")))
}

/// The lines that hold data: no blank lines, no comments, and no titles above the first.
pub(crate) fn content<'a>(
    text: &'a str,
    alphabet: &'a str,
) -> impl Iterator<Item = Line<'a>> + Clone {
    lines(text).filter(|line| !line.is_comment(alphabet)).skip_while(|line| line.is_title(alphabet))
}

/// What may stand between cells or numbers.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

impl<'a> Line<'a> {
    /// The parts between separators.
    pub fn fields(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.text.split(is_separator).filter(|field| !field.is_empty())
    }

    pub fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause).at_line(self.number)
    }

    /// An error at `part`, which is a slice of this line.
    pub fn error_at(&self, part: &str, cause: impl Display) -> InputError {
        let offset = (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize);
        self.error(cause)
            .at_column(self.text.get(..offset).map_or(0, |before| before.chars().count()) + 1)
    }

    /// Reads `field`, a slice of this line, as a whole number.
    #[cfg(feature = "puzzles")]
    pub fn whole_number(&self, field: &str, what: &str) -> Result<usize, InputError> {
        field.strip_suffix(".0").unwrap_or(field).parse().map_err(|_| {
            self.error_at(field, format!("{what} must be a whole number, not {}", quote(field)))
        })
    }

    /// Whether this is words, as a title is, and no row of `alphabet` with a slip in it.
    pub fn is_prose(&self, alphabet: &str) -> bool {
        let is_foreign = |c: &char| {
            c.is_alphabetic() && !alphabet.chars().any(|known| known.eq_ignore_ascii_case(c))
        };
        let is_word = |word: &str| {
            let mut letters = word.chars().filter(is_foreign);
            letters.next().is_some_and(|first| letters.any(|other| other != first))
        };
        let cells = self.text.chars().filter(|&c| !is_separator(c));
        let foreign = cells.clone().filter(is_foreign).count();
        let begins_as_data =
            cells.clone().next().is_some_and(|c| c.is_ascii_digit() || alphabet.contains(c));
        self.text.split(|c: char| !c.is_alphabetic()).any(is_word)
            && (!begins_as_data || foreign * 2 >= cells.count())
    }

    /// Whether a JSON array begins here.
    pub fn is_json(&self) -> bool {
        let inside = self.text.trim_start().strip_prefix('[').map(str::trim_start);
        inside.is_some_and(|inside| inside.starts_with('[') || !self.is_prose(""))
    }

    /// Whether this can be skipped above the data.
    pub fn is_title(&self, alphabet: &str) -> bool {
        !self.is_json() && self.is_prose(alphabet)
    }

    /// Whether this is words after `#`, `//` or `;`, and no row between two walls.
    pub fn is_comment(&self, alphabet: &str) -> bool {
        ["#", "//", ";"].iter().any(|mark| self.text.trim_start().starts_with(mark))
            && self.is_prose(alphabet)
            && !(alphabet.contains('#') && self.text.ends_with('#'))
    }
}

/// Some input in quotes, cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
