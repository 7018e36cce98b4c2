//! Telling a row of letters from a word.

use statesearch::input::{InputError, Line, quote};

use super::Name;

/// The most cells that are looked for on a line.
const MAX_CELLS: usize = 256;

/// What looks like a row of a board.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub line: Line<'a>,
    pub cells: Vec<Name>,
}

/// The rows on a line, if it can be read as that. A row's cells are all together, or all apart.
/// Brackets are pieces if they make up a row of `width`, which only some puzzles fix.
pub(super) fn rows(
    line: Line<'_>,
    width: Option<usize>,
) -> Result<Option<Vec<Row<'_>>>, InputError> {
    let text: &str = line.text.trim_start();
    let is_row = |width: usize| {
        let lengths: Vec<usize> = line.fields().take(MAX_CELLS).map(str::len).collect();
        lengths == [width] || lengths == vec![1; width]
    };
    let is_array: bool = (text.starts_with(['[', ']', '{', '}']) || text.ends_with([']', ',']))
        && (text.contains([',', ' ', '"', '\'']) || !text.contains(char::is_alphanumeric))
        && (text.contains(['"', '\'']) || !width.is_some_and(is_row));
    let ends: &[char] = match text.chars().next() {
        _ if is_array => &[']', '}', ';'],
        Some('|') if text.len() > 4 => &['|'],
        _ if text.len() > 12 => &[';', '/', '|'],
        _ => &[],
    };
    // A quote on its own is a piece.
    let has_quotes: bool =
        text.matches(['"', '\'']).nth(1).is_some() && (is_array || text.starts_with(['"', '\'']));
    let is_gap = |c: char| {
        c.is_whitespace()
            || ",;".contains(c)
            || (has_quotes && "\"'".contains(c))
            || (is_array && "[{".contains(c))
    };
    let words = |part| str::split(part, is_gap).filter(|word| !word.is_empty()).take(MAX_CELLS);
    let parts = text.split(ends).map(|part| Vec::from_iter(words(part)));
    let mut parts: Vec<Vec<&str>> =
        parts.filter(|words| !words.is_empty()).take(MAX_CELLS).collect();
    if parts.iter().all(|words| words.len() == 1) {
        parts = vec![parts.concat()];
    }
    let Some(rows) = parts.iter().map(|words| cells(words, is_array)).collect::<Option<Vec<_>>>()
    else {
        return Ok(None);
    };
    line.cells().map(drop)?;
    Ok(Some(rows.into_iter().flatten().map(|cells| Row { line, cells }).collect()))
}

/// Short words are the cells of one row. Long ones are rows, if they are alike.
fn cells(words: &[&str], is_array: bool) -> Option<Vec<Vec<Name>>> {
    let lengths = || words.iter().map(|word| word.chars().take(MAX_CELLS).count());
    let letters = |word: &&str| word.chars().take(MAX_CELLS).map(Name::from).collect();
    match (words.len(), lengths().min(), lengths().max()) {
        (2.., Some(1), Some(1..=2)) => {
            Some(vec![words.iter().filter_map(|word| Name::new(word)).collect()])
        }
        (count, shortest, longest)
            if shortest == longest && (is_array || !matches!(count, 2 | 3)) =>
        {
            Some(words.iter().map(letters).collect())
        }
        _ => None,
    }
}

/// The line without a label, as in `board = [`.
pub(super) fn without_label(mut line: Line<'_>) -> Line<'_> {
    let Some((label, rest)) = line.text.split_once(['=', ':']) else { return line };
    let is_name: bool = label.trim().len() > 3
        && label.chars().all(|c| c.is_ascii_alphabetic() || " _".contains(c));
    let is_board = |rest: &str| {
        rest.starts_with('[') || (rest.len() > 3 && !rest.contains(' ') && has_empty_cell(rest))
    };
    if (is_name || rest.starts_with(" [")) && is_board(rest.trim_start()) {
        line.note(format_args!("skipped as a label: {}", quote(label.trim())));
        line.text = rest.trim_start();
    }
    line
}

/// The line without the words after a row.
pub(super) fn without_remark(line: Line<'_>) -> Line<'_> {
    let first: &str = line.fields().next().unwrap_or("");
    let has_pair: bool = first.as_bytes().windows(2).any(|pair| pair[0] == pair[1]);
    let is_word: bool = first.chars().all(|c| c.is_lowercase() || c.is_ascii_digit());
    let is_row: bool =
        first.len() > 3 && !is_heading(line) && (has_empty_cell(first) || has_pair || !is_word);
    let line: Line<'_> = line.without_comment();
    if is_row && line.fields().all(|field| field.len() < 20) { line.data(first) } else { line }
}

pub(super) fn has_empty_cell(text: &str) -> bool {
    text.contains(['.', '@', '_']) || text.matches('o').count() > 2
}

/// Whether a line begins with a word such as `Level` or `Card7`, which no row does.
pub(super) fn is_heading(line: Line<'_>) -> bool {
    let first: &str = line.fields().next().unwrap_or("");
    let mut letters =
        first.trim_end_matches(|c: char| c.is_ascii_digit() || "-#:".contains(c)).chars();
    let (capital, rest) = (letters.next(), letters.as_str());
    capital.is_some_and(char::is_uppercase)
        && rest.chars().all(char::is_lowercase)
        && rest.chars().filter(|c| !"ox".contains(*c)).count() > 1
}

/// Whether a line that could be a row could as well be a word.
pub(super) fn is_wordlike(line: Line<'_>) -> bool {
    line.is_prose("") && !has_empty_cell(line.text) && line.fields().count() == 1
}
