//! The readers' former helpers.
#![allow(missing_docs)]

use std::cell::RefCell;
use std::fmt::Display;

use super::lines::is_separator;
use super::text::{count_words, membership};
use super::{Line, Notes, lines, quote};

thread_local! {
    static NOTES: RefCell<Notes> = RefCell::default();
}

pub fn with_notes<T>(read: impl FnOnce() -> T) -> (T, Vec<String>) {
    let outer = NOTES.take();
    let result: T = read();
    (result, NOTES.replace(outer).messages())
}

pub fn note(text: impl Display) {
    NOTES.with_borrow_mut(|notes| notes.add(text));
}

pub fn content<'a>(text: &'a str, alphabet: &'a str) -> impl Iterator<Item = Line<'a>> + Clone {
    let all = lines(text).filter(move |line| !line.is_comment(alphabet));
    // The first plain line may be a size, so the second is the better example of a row.
    let plain = all.clone().filter_map(|line| {
        let line: Line<'_> = line.without_label(alphabet).1;
        let (data, remark) = line.without_words(alphabet);
        Some(data).filter(|_| !if is_marked(remark) { data } else { line }.is_prose(alphabet))
    });
    let row: Option<Line<'_>> = plain.take(2).last();
    let is_title = |line: &Line<'_>| line.is_heading(alphabet, row);
    let first: usize = all.clone().find(|line| !is_title(line)).map_or(0, |line| line.number);
    // Below the data, what begins with a cell is more likely a damaged row than a title.
    let begins_as_row = |line: &Line<'_>| {
        line.text.trim_start().starts_with(|c: char| !c.is_alphabetic() && alphabet.contains(c))
    };
    let from_below = text.rsplit(['\n', '\r']).map(|text| Line::new(0, text));
    let below: usize = from_below
        .filter(|line| !line.is_blank() && !line.is_comment(alphabet))
        .take_while(|line| is_title(line) && !begins_as_row(line))
        .count();
    let kept: usize = if below == 0 { usize::MAX } else { all.clone().count() - below };
    all.clone().take_while(|line| line.number < first).for_each(|line| line.skip());
    if below > 0 {
        all.clone().skip(kept).for_each(|line| line.skip());
    }
    all.take(kept).skip_while(move |line| line.number < first).map(|line| line.data(alphabet))
}

impl<'a> Line<'a> {
    pub fn note(&self, text: impl Display) {
        NOTES.with_borrow_mut(|notes| notes.at(self.number, text));
    }

    pub fn skip(&self) {
        NOTES.with_borrow_mut(|notes| notes.skip(*self));
    }

    pub fn data(&self, alphabet: &str) -> Self {
        let (label, rest) = self.without_label(alphabet);
        let (data, remark) = rest.without_words(alphabet);
        for (what, text) in [("label", label), ("remark", remark)] {
            if !text.is_empty() {
                self.note(format_args!("skipped as a {what}: {}", quote(text.trim())));
            }
        }
        data
    }

    pub(super) fn is_heading(&self, alphabet: &str, row: Option<Line<'_>>) -> bool {
        let (label, rest) = self.without_label(alphabet);
        let (data, remark) = rest.without_words(alphabet);
        let is_remarked_on: bool =
            label.is_empty() && is_marked(remark) && !data.is_prose(alphabet);
        if is_remarked_on || data.text.trim_start().starts_with('[') || !self.is_prose(alphabet) {
            return false;
        }
        match row {
            Some(row) => !self.resembles(alphabet, row) && !data.resembles(alphabet, row),
            None => label.is_empty() || data.is_prose(alphabet),
        }
    }

    /// The data, and the remark that follows it.
    fn without_words(&self, alphabet: &str) -> (Self, &'a str) {
        match remark_start(self.text, alphabet) {
            Some(start) if !self.text[..start].chars().all(is_separator) => {
                let text: &str = self.text[..start].trim_end_matches(is_separator);
                (Self { text, ..*self }, &self.text[start..])
            }
            _ => (*self, ""),
        }
    }
}

/// Whether a mark or a wide gap sets a remark apart, so that what is before it is no sentence.
fn is_marked(remark: &str) -> bool {
    remark.starts_with(|c: char| !c.is_alphanumeric())
}

/// A remark begins at the first thing that no row could hold, if that looks meant.
fn remark_start(text: &str, alphabet: &str) -> Option<usize> {
    let is_cell = membership(alphabet);
    let is_plain =
        |c: char| is_cell(c) || c.is_ascii_digit() || is_separator(c) || "[](){}\"'.-+".contains(c);
    let stray: usize = text.find(|c| !is_plain(c))?;
    let (head, tail) = text.split_at(stray);
    let has_letter: bool = tail.contains(char::is_alphabetic);
    if ["//", "/*", "<-", "<=", "←"].iter().any(|mark| tail.starts_with(mark))
        || (tail.starts_with(['#', '%']) && has_letter && head.ends_with(is_separator))
    {
        return Some(stray);
    }
    let mut start: usize = head.trim_end_matches(|c| !is_separator(c)).len();
    let (before, words) = (head[..start].trim_end(), count_words(&text[start..], alphabet));
    // A mark, or a wide gap, sets even one word apart. Where they are cells, they belong to the row.
    let mark: Option<usize> = [" --", " -", " #", ";"].iter().find_map(|mark| {
        let row: &str = before.strip_suffix(mark)?;
        let is_cell: bool =
            mark.ends_with(is_cell) && (alphabet.contains(' ') || row.contains(' '));
        (!is_cell).then_some(row.len())
    });
    let gap: Option<usize> = head[..start].rfind("  ").filter(|&gap| {
        let between: &str = head[gap..start].trim();
        between.is_empty() || (!alphabet.contains(' ') && !head[..gap].trim().contains(' '))
    });
    let is_set_apart: bool = gap.or(mark).is_some() || text[start..].starts_with('(');
    start = mark.or(gap).unwrap_or(start);
    let is_meant: bool = words > usize::from(!is_set_apart) && !tail.contains(['[', ']']);
    is_meant.then_some(start)
}
