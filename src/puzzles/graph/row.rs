//! A row of fields, and the ways in which people spell one.

use std::borrow::Cow;
use std::fmt::Display;

use smallvec::SmallVec;
use statesearch::input::{InputError, Line, Record};

/// The fields of a line, of a CSV record, or of an inner array.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub line: usize,
    pub fields: SmallVec<[Cow<'a, str>; 4]>,
    /// Whether it begins as a comment does.
    pub is_comment: bool,
    /// Whether its ends were joined by a plain dash, or by an arrow with two heads.
    pub is_two_way: bool,
}

const DASHES: [char; 5] = ['-', '–', '—', '−', '='];
const FORWARD: [char; 7] = ['>', '→', '⇒', '⟶', '⟹', '➔', '➜'];
const BACKWARD: [char; 4] = ['<', '←', '⇐', '⟵'];
const BOTH: [char; 4] = ['↔', '⇔', '⟷', '⇄'];

fn is_arrow(c: char) -> bool {
    DASHES.contains(&c) || FORWARD.contains(&c) || BACKWARD.contains(&c) || BOTH.contains(&c)
}

pub(super) fn is_comment(line: Line<'_>) -> bool {
    let text = line.text.trim_start();
    // A column may be called `#`.
    (text.starts_with(['#', '%']) && !text.starts_with("#,")) || text.starts_with("//")
}

pub(super) fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit()) && field.parse::<f64>().is_ok()
}

impl<'a> Row<'a> {
    pub fn new(line: usize, fields: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) -> Self {
        let fields = fields.into_iter().map(Into::into).collect();
        Self { line, fields, is_comment: false, is_two_way: false }
    }

    pub fn of_record(record: &Record) -> Self {
        Self::new(record.line, record.cells().map(str::to_owned))
    }

    /// The words of a line, up to one that `is_remark` after those before it. A word in double
    /// quotes is a string as in JSON, and never begins a remark.
    pub fn words(line: Line<'a>, is_remark: fn(&[Cow<'_, str>], &str) -> bool) -> Self {
        let mut row = Self { is_comment: is_comment(line), ..Self::new(line.number, None::<&str>) };
        let mut rest = line.text.trim_start();
        while !rest.is_empty() {
            let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            if is_remark(&row.fields, word) {
                break;
            }
            let (word, after) = string(rest).unwrap_or((word.into(), after));
            row.fields.push(word);
            rest = after.trim_start();
        }
        row
    }

    pub fn has_arrow(&self) -> bool {
        self.fields.len() >= 3 && !self.at(1).is_empty() && self.at(1).chars().all(is_arrow)
    }

    /// Takes out an arrow or a dash between the first two names, and obeys it.
    pub fn without_arrow(mut self) -> Self {
        if self.has_arrow() {
            let arrow = self.fields.remove(1);
            // The colon of `A -> B: 3`.
            if let Some(name) = self.fields[1].strip_suffix(':') {
                self.fields[1] = name.to_owned().into();
            }
            match (arrow.contains(BACKWARD), arrow.contains(FORWARD)) {
                (true, false) => self.fields.swap(0, 1),
                (backward, forward) => self.is_two_way = backward == forward,
            }
        }
        self
    }

    /// Makes a field of the arrow in `A->B`, `A ->B` or `A-B 3`.
    pub fn spaced(mut self) -> Self {
        let lacks_end = self.fields.len() == 1 || (self.fields.len() == 2 && is_number(self.at(1)));
        let place = usize::from(self.at(1).starts_with("->"));
        if let Some(&Cow::Borrowed(word)) = self.fields.get(place)
            && (lacks_end || place == 1 || word.ends_with("->"))
        {
            let arrows = Vec::from_iter(word.split(|c| !is_arrow(c)).filter(|run| !run.is_empty()));
            // Beside any other arrow, a hyphen is a part of a name.
            let is_join = |run: &&str| *run != "-" || (arrows.len() == 1 && !word.starts_with('-'));
            if let Some(arrow) = arrows.iter().copied().find(is_join)
                && let Some((from, to)) = word.split_once(arrow)
            {
                let parts = [from, arrow, to].into_iter().filter(|part| !part.is_empty());
                self.fields.remove(place);
                self.fields.insert_many(place, parts.map(Cow::from));
            }
        }
        self
    }

    /// A field, which is empty beyond the last.
    pub fn at(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| field)
    }

    pub fn is_whole_numbers(&self) -> bool {
        self.fields.iter().all(|field| field.parse::<u64>().is_ok())
    }

    pub fn text(&self) -> String {
        self.fields.join(" ")
    }

    pub fn error(&self, cause: impl Display) -> InputError {
        InputError::new(cause).at_line(self.line)
    }
}

/// The string in double quotes with which `text` begins, and what follows it.
fn string(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let (inside, after) = text.strip_prefix('"')?.split_once('"')?;
    let mut json = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let (name, after) = match inside.contains('\\').then(|| json.next()) {
        Some(Some(Ok(name))) => (name.into(), &text[json.byte_offset()..]),
        _ => (inside.into(), after),
    };
    after.chars().next().is_none_or(char::is_whitespace).then_some((name, after))
}
