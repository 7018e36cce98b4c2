//! The columns of a table, whose cells may hold names with spaces, or be empty.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// No table that we read has more.
const MAX_COLUMNS: usize = 64;

pub(super) type Fields<'a> = Vec<Cow<'a, str>>;

/// Splits lines at a tab, a semicolon or a comma, or else into words.
pub(super) struct Columns {
    csv: Option<(char, Box<Reader>)>,
}

impl Columns {
    /// Splits at whatever stands between the columns of `example`.
    pub fn like(example: &str) -> Self {
        let unquoted: String = example.trim().split('"').step_by(2).collect::<Vec<_>>().join("_");
        let columns = |mark: char| unquoted.split(mark).count();
        let marks = || ['\t', ';', ','].into_iter();
        // `A B 1,5` has three columns and not two.
        let mark: Option<char> = marks().find(|&mark| columns(mark) > 2).or_else(|| {
            let has_two = |&mark: &char| columns(mark) == 2;
            marks().find(has_two).filter(|_| unquoted.split_whitespace().count() < 3)
        });
        let reader = |mark: char| ReaderBuilder::new().delimiter(mark as u8).build();
        Self { csv: mark.map(|mark| (mark, Box::new(reader(mark)))) }
    }

    /// Puts the fields of `text` in `fields`, without the empty ones at its end.
    pub fn split<'a>(&mut self, text: &'a str, fields: &mut Fields<'a>) {
        fields.clear();
        match &mut self.csv {
            Some((mark, reader)) if text.contains(*mark) => {
                let (mut rest, mut buffer) = (text.trim_start(), [0; 256]);
                reader.reset();
                while !rest.is_empty() && fields.len() < MAX_COLUMNS {
                    rest = rest.trim_start_matches(' ');
                    let (field, length) = next_field(reader, rest, &mut buffer);
                    fields.push(field);
                    rest = &rest[length..];
                }
            }
            _ => fields.extend(words(text).map(Cow::Borrowed)),
        }
        while fields.last().is_some_and(|last| last.is_empty()) {
            fields.pop();
        }
    }
}

/// The field with which `text` begins, and the bytes that it takes up. It is a slice of `text`
/// unless it has a doubled quote.
fn next_field<'a>(reader: &mut Reader, text: &'a str, buffer: &mut [u8]) -> (Cow<'a, str>, usize) {
    let (mut long, mut read) = (Vec::new(), 0);
    let last: &[u8] = loop {
        let (result, more, written) = reader.read_field(&text.as_bytes()[read..], buffer);
        read += more;
        if result != ReadFieldResult::OutputFull {
            break &buffer[..written];
        }
        long.extend_from_slice(&buffer[..written]);
    };
    let start: usize = usize::from(text.starts_with('"'));
    match text.get(start..start + last.len()) {
        Some(field) if long.is_empty() && field.as_bytes() == last => (field.trim().into(), read),
        _ => (String::from_utf8_lossy(&[&long, last].concat()).trim().to_owned().into(), read),
    }
}

/// The words of a line. A quote is special only round a whole word.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest: &str = text.trim_start();
    let next = move || {
        let quoted = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
        let quoted =
            quoted.filter(|(_, after)| after.chars().next().is_none_or(char::is_whitespace));
        let (word, after) = quoted.unwrap_or_else(|| first_word(rest));
        let is_end: bool = rest.is_empty();
        rest = if after.starts_with(char::is_whitespace) { after.trim_start() } else { after };
        (!is_end).then_some(word)
    };
    std::iter::from_fn(next).take(MAX_COLUMNS)
}

fn first_word(text: &str) -> (&str, &str) {
    // Most words are plain, and looking at bytes is quicker.
    match text.bytes().position(|byte| !byte.is_ascii_graphic()) {
        Some(end) if text.as_bytes()[end] == b' ' => (&text[..end], &text[end + 1..]),
        Some(_) => text.split_once(char::is_whitespace).unwrap_or((text, "")),
        None => (text, ""),
    }
}

/// The column that `header` calls by one of `names`.
pub(super) fn column(header: &[Cow<'_, str>], names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| header.iter().position(|field| field.eq_ignore_ascii_case(name)))
}
