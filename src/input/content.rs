//! Telling data from the words around it: titles, comments, labels and remarks.

use super::lines::is_separator;
use super::{Line, lines, quote};

/// The lines that hold data, whose cells are the characters of `alphabet`.
///
/// Comments are left out. So are titles above and below the data, a label before a row, and a
/// remark after it, each with a note. A line that might be a row is never a title.
///
/// ```
/// let text = "My board\nrow: 0011\n0110  <- the door\n# a comment\n1100";
/// let rows = statesearch::input::content(text, "01").map(|line| line.text);
/// assert_eq!(Vec::from_iter(rows), ["0011", "0110", "1100"]);
/// ```
pub fn content<'a>(text: &'a str, alphabet: &'a str) -> impl Iterator<Item = Line<'a>> + Clone {
    let all = lines(text).filter(move |line| !line.is_comment(alphabet));
    // The first plain line may be a size, so the second is the better example of a row.
    let plain = all.clone().filter_map(|line| {
        let line: Line<'_> = line.without_label(alphabet).1.array(alphabet).unwrap_or(line);
        let (data, remark) = line.without_remark(alphabet);
        Some(data).filter(|_| !if is_marked(remark) { data } else { line }.is_prose(alphabet))
    });
    let row: Option<Line<'_>> = plain.take(2).last();
    let is_title = |line: &Line<'_>| line.is_title(alphabet, row);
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

/// Whether a character is in an alphabet, in either case.
fn membership(alphabet: &str) -> impl Fn(char) -> bool + Copy + use<> {
    let cases = alphabet.bytes().filter(u8::is_ascii);
    let set: u128 = cases
        .flat_map(|byte| [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()])
        .fold(0, |set, byte| set | 1 << byte);
    move |c| c.is_ascii() && set >> c as u32 & 1 == 1
}

/// How many runs of letters have two different ones that are no cells.
fn count_words(text: &str, alphabet: &str) -> usize {
    let is_cell = membership(alphabet);
    let is_word = |word: &&str| {
        let mut letters = word.chars().filter(|&c| !is_cell(c));
        letters.next().is_some_and(|first| letters.any(|other| other != first))
    };
    text.split(|c: char| !c.is_alphabetic()).filter(is_word).count()
}

impl<'a> Line<'a> {
    /// Whether this is words, as a title is, and no row of `alphabet` with a slip in it.
    pub fn is_prose(&self, alphabet: &str) -> bool {
        let is_cell = membership(alphabet);
        let foreign: usize =
            self.text.chars().filter(|&c| !is_cell(c) && c.is_alphabetic()).count();
        let cells = self.text.chars().filter(|&c| !is_separator(c));
        let begins_as_data: bool =
            cells.clone().next().is_some_and(|c| c.is_ascii_digit() || alphabet.contains(c));
        foreign > 1
            && count_words(self.text, alphabet) > 0
            && (!begins_as_data || foreign * 2 >= cells.count())
    }

    /// Whether this is words after `#`, `//` or `;`, and no row of `alphabet` between two walls.
    pub fn is_comment(&self, alphabet: &str) -> bool {
        let text: &str = self.text.trim_start();
        let first: &str = text.split(is_separator).next().unwrap_or(text);
        let is_row = || {
            // Words that follow more cells than the mark itself are a remark after a row.
            let (head, remark) = self.without_remark(alphabet);
            let has_row: bool = is_marked(remark) && head.text.trim_start().len() > 2;
            alphabet.contains(&text[..1]) && (text.ends_with(&text[..1]) || has_row)
        };
        (first.starts_with('#') || first.starts_with("//") || text.starts_with(';'))
            && (self.is_prose(alphabet) || (first == "#" && count_words(text, alphabet) > 0))
            && !is_row()
    }

    /// This line without a label before the data, such as `board =`, or a remark after it, such as
    /// `<- the start`. Each leaves a note.
    pub fn data(&self, alphabet: &str) -> Self {
        let (label, rest) = self.without_label(alphabet);
        let (data, remark) = rest.without_remark(alphabet);
        for (what, text) in [("label", label), ("remark", remark)] {
            if !text.is_empty() {
                self.note(format_args!("skipped as a {what}: {}", quote(text.trim())));
            }
        }
        data
    }

    /// This line without a remark that begins with `#`, `//` or `<-` after a space, which leaves a
    /// note. It suits lines whose data is words, which [`Line::data`] could take for a remark.
    pub fn without_comment(&self) -> Self {
        let is_remark = |&start: &usize| {
            let (head, tail) = self.text.split_at(start);
            let is_marked: bool = ["# ", "//", "<- ", "←"]
                .iter()
                .any(|mark| tail.starts_with(mark))
                || tail.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
            is_marked
                && head.ends_with(char::is_whitespace)
                && !head.trim().is_empty()
                && head.matches('"').count().is_multiple_of(2)
        };
        // The last is the first byte of the arrow.
        let is_mark = |byte: u8| matches!(byte, b'#' | b'/' | b'<' | 0xe2);
        if !self.text.bytes().any(is_mark) {
            return *self;
        }
        let marks = self.text.bytes().enumerate().filter(|&(_, byte)| is_mark(byte)).take(16);
        let Some(start) = marks.map(|(start, _)| start).find(is_remark) else { return *self };
        self.note(format_args!("skipped as a remark: {}", quote(&self.text[start..])));
        Self { text: self.text[..start].trim_end(), ..*self }
    }

    /// Whether this is words that cannot be taken for a row such as `row`.
    pub(super) fn is_title(&self, alphabet: &str, row: Option<Line<'_>>) -> bool {
        let (label, rest) = self.without_label(alphabet);
        let (data, remark) = rest.without_remark(alphabet);
        let is_remarked_on: bool =
            label.is_empty() && is_marked(remark) && !data.is_prose(alphabet);
        if is_remarked_on || data.array(alphabet).is_some() || !self.is_prose(alphabet) {
            return false;
        }
        match row {
            Some(row) => !self.resembles(alphabet, row) && !data.resembles(alphabet, row),
            None => label.is_empty() || data.is_prose(alphabet),
        }
    }

    fn resembles(&self, alphabet: &str, row: Line<'_>) -> bool {
        let is_cell = membership(alphabet);
        let is_cells = |field: &&str| !field.is_empty() && field.chars().all(is_cell);
        let first: &str = self.fields().next().unwrap_or("");
        let is_wall = |c: char| is_cell(c) && c.is_ascii_punctuation();
        let text: &str = self.text.trim_start();
        if text.starts_with(is_wall) && text.ends_with(is_wall) {
            return true;
        }
        match row.fields().count() {
            1 => {
                let width: usize = row.fields().map(str::len).sum();
                self.fields().filter(is_cells).any(|field| field.len() == width)
                    || (is_cells(&first) && first.len() * 2 > width)
            }
            width => {
                let cells: usize = self.fields().filter(is_cells).count();
                let is_heading: bool = first.starts_with(char::is_uppercase)
                    && first.chars().skip(1).all(char::is_lowercase);
                let all: usize = self.fields().count();
                (cells * 2 > width && (cells * 2 >= all || cells >= width))
                    || (cells > 0 && all == width && !is_heading)
            }
        }
    }

    /// The names that end in `=` or `:` at the start of the line, and the rest.
    fn without_label(&self, alphabet: &str) -> (&'a str, Self) {
        let is_cell = membership(alphabet);
        let mut rest: &str = self.text;
        while let Some(end) = rest.bytes().position(|byte| byte == b'=' || byte == b':') {
            let name: &str = rest[..end].trim_start_matches([' ', '\t', '{', '"', '\'']);
            let after: &str = rest[end + 1..].trim_start();
            let is_row: bool = name.split(is_separator).next().unwrap_or("").chars().all(is_cell);
            if alphabet.contains(&rest[end..=end])
                || after.is_empty()
                || !name.starts_with(char::is_alphabetic)
                || (is_row && !after.starts_with('['))
            {
                break;
            }
            rest = after;
        }
        (&self.text[..self.text.len() - rest.len()], Self { text: rest, ..*self })
    }

    /// The data, and the remark that follows it.
    fn without_remark(&self, alphabet: &str) -> (Self, &'a str) {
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
