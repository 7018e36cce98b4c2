//! Telling data from the words around it: titles, comments, labels and remarks.

use super::lines::{AllLines, is_separator};
use super::{Line, Notes, lines, quote};

/// The lines that hold data, whose cells are the characters of `alphabet`.
///
/// Comments are left out, and so are remarks after `#`, `//` or `<-`. Titles above and below the
/// data are skipped with a note. A line that might be a row is never a title.
///
/// ```
/// use statesearch::input::{Notes, data};
///
/// let mut notes = Notes::default();
/// let rows = data("My board\n0011  <- the door\n# a comment\n1100", "01", &mut notes);
/// assert_eq!(Vec::from_iter(rows.iter().map(|line| line.text)), ["0011", "1100"]);
/// assert_eq!(notes.messages(), ["line 1: skipped as a title: \"My board\""]);
/// ```
pub fn data<'a>(text: &'a str, alphabet: &str, notes: &mut Notes) -> Vec<Line<'a>> {
    let (all, row) = uncommented(text, alphabet);
    without_titles(&all, alphabet, row, notes).to_vec()
}

/// The same lines as [`data`], in the runs that blank lines or comments part. Each run may have
/// titles of its own.
///
/// ```
/// let text = "First\n00\n01\n\nSecond\n11";
/// let blocks = statesearch::input::blocks(text, "01", &mut Default::default());
/// assert_eq!(Vec::from_iter(blocks.iter().map(Vec::len)), [2, 1]);
/// ```
pub fn blocks<'a>(text: &'a str, alphabet: &str, notes: &mut Notes) -> Vec<Vec<Line<'a>>> {
    let (all, row) = uncommented(text, alphabet);
    all.chunk_by(|above, below| above.number + 1 == below.number)
        .map(|run| without_titles(run, alphabet, row, notes).to_vec())
        .filter(|run| !run.is_empty())
        .collect()
}

/// Every line but the blank ones and comments, and an example of a row.
fn uncommented<'a>(text: &'a str, alphabet: &str) -> (Vec<Line<'a>>, Option<Line<'a>>) {
    // The first plain line may be a size, so the second is the better example.
    let plain = lines(text).map(|line| line.without_remark(alphabet));
    let row = plain.filter(|line| !line.is_prose(alphabet) && !line.is_comment(alphabet));
    let row = row.take(2).last();
    let is_row_of_spaces = |line: &Line<'_>| {
        alphabet.contains(' ')
            && row.is_some_and(|row| line.whole.len() >= row.text.len())
            && line.whole.bytes().all(|byte| byte == b' ')
    };
    // A spreadsheet's `#N/A` begins no comment if the rest of a row follows it.
    let is_comment = |line: &Line<'_>| {
        let is_cell =
            |word: &str| word.len() > 1 && word.starts_with('#') && word == word.to_uppercase();
        let is_row =
            |row| line.fields().next().is_some_and(is_cell) && line.resembles(alphabet, row);
        line.is_comment(alphabet) && !row.is_some_and(is_row)
    };
    let all = AllLines::new(text)
        .filter(|line| (!line.is_blank() || is_row_of_spaces(line)) && !is_comment(line))
        .map(|line| line.without_remark(alphabet));
    (all.collect(), row)
}

fn without_titles<'a, 'b>(
    lines: &'b [Line<'a>],
    alphabet: &str,
    row: Option<Line<'_>>,
    notes: &mut Notes,
) -> &'b [Line<'a>] {
    let is_title = |line: &&Line<'_>| line.is_title(alphabet, row);
    // Below the data, what begins with a cell is more likely a damaged row than a title.
    let begins_as_row = |line: &&Line<'_>| {
        line.text.trim_start().starts_with(|c: char| !c.is_alphabetic() && alphabet.contains(c))
    };
    let (above, rest) = lines.split_at(lines.iter().take_while(is_title).count());
    let below = rest.iter().rev().take_while(|line| is_title(line) && !begins_as_row(line)).count();
    let (data, below) = rest.split_at(rest.len() - below);
    above.iter().chain(below).for_each(|&line| notes.skip(line));
    data
}

/// Whether a character is in an alphabet, in either case.
pub(super) fn membership(alphabet: &str) -> impl Fn(char) -> bool + Copy + use<> {
    let cases = alphabet.bytes().filter(u8::is_ascii);
    let set: u128 = cases
        .flat_map(|byte| [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()])
        .fold(0, |set, byte| set | 1 << byte);
    move |c| c.is_ascii() && set >> c as u32 & 1 == 1
}

/// How many runs of letters have two different ones that are no cells.
pub(super) fn count_words(text: &str, alphabet: &str) -> usize {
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
        // A capital that is a cell may also begin a word, as in `Stage`.
        let is_capitalised = cells.clone().next().is_some_and(char::is_uppercase)
            && cells.clone().skip(1).take(3).all(char::is_lowercase);
        let begins_as_data = !is_capitalised
            && cells.clone().next().is_some_and(|c| c.is_ascii_digit() || alphabet.contains(c));
        foreign > 1
            && count_words(self.text, alphabet) > 0
            && (!begins_as_data || foreign * 2 >= cells.count())
    }

    /// Whether this is a comment after `#`, `//` or `;`, and no row of `alphabet`.
    pub fn is_comment(&self, alphabet: &str) -> bool {
        let text = self.text.trim_start();
        if !text.starts_with(['#', ';']) && !text.starts_with("//") {
            return false;
        }
        let is_mark_alone = ["#", "//"].contains(&text.split(is_separator).next().unwrap_or(text));
        if !alphabet.contains(&text[..1]) {
            let is_plain = !alphabet.is_empty() || count_words(text, alphabet) > 0;
            return self.is_prose(alphabet) || (is_mark_alone && is_plain);
        }
        // The mark is also a wall, so this could be a row, perhaps with a remark.
        let (row, is_cell) = (self.without_remark(alphabet), membership(alphabet));
        let is_word = |word: &str| word.chars().count() > 2 && !word.chars().all(is_cell);
        let is_heading = row.text.split(|c: char| !c.is_alphabetic()).any(is_word)
            || text[1..].trim().parse::<u64>().is_ok();
        ((is_mark_alone && is_heading) || row.is_prose(alphabet)) && !text.ends_with(&text[..1])
    }

    /// This line without a remark that begins with `#`, `//` or `<-` after a space.
    pub fn without_comment(&self) -> Self {
        self.without_remark("")
    }

    /// The same, where a mark that is a cell of `alphabet` begins no remark.
    pub(super) fn without_remark(&self, alphabet: &str) -> Self {
        let is_remark = |&start: &usize| {
            let (head, tail) = self.text.split_at(start);
            let is_marked = ["# ", "//", "<-", "←"].iter().any(|mark| tail.starts_with(mark))
                || tail.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
            is_marked
                && !tail.starts_with("<->")
                && head.ends_with(char::is_whitespace)
                && !head.trim().is_empty()
                && head.matches('"').count().is_multiple_of(2)
        };
        let marks =
            ['#', '/', '<', '←'].map(|mark| if alphabet.contains(mark) { '\n' } else { mark });
        match self.text.match_indices(marks).take(16).map(|(start, _)| start).find(is_remark) {
            Some(start) => {
                let text = self.text[..start].trim_end();
                Self { text, whole: text, ..*self }
            }
            None => *self,
        }
    }

    /// Whether this is words that cannot be taken for a row such as `row`.
    pub(super) fn is_title(&self, alphabet: &str, row: Option<Line<'_>>) -> bool {
        self.is_prose(alphabet) && row.is_none_or(|row| !self.resembles(alphabet, row))
    }

    pub(super) fn resembles(&self, alphabet: &str, row: Line<'_>) -> bool {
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

    /// This line without a label before the data, such as `board =`, which leaves a note.
    pub(super) fn unlabelled(&self, alphabet: &str, notes: &mut Notes) -> Self {
        let (label, rest) = self.without_label(alphabet);
        if !label.is_empty() {
            notes.at(self.number, format_args!("skipped as a label: {}", quote(label.trim())));
        }
        rest
    }

    /// The names that end in `=` or `:` at the start of the line, and the rest.
    pub(super) fn without_label(&self, alphabet: &str) -> (&'a str, Self) {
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
}
