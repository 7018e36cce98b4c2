//! An array of rows, as JSON and programming languages write it.
//!
//! A general parser would build a value for each of 16 million cells before their count could be
//! refused, and forget the lines that errors must name.

use super::lines::{is_separator, split_field};
use super::rectangle::Rectangle;
use super::{InputError, Line};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// What the last token was.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Opening,
    Value,
    Comma,
}

impl Line<'_> {
    /// The line from its first bracket, if an array begins here: `[[`, `np.array([` or the like.
    pub(super) fn array(&self, alphabet: &str) -> Option<Self> {
        let text: &str = self.text.trim_start();
        let is_name = |c: char| c.is_ascii_alphabetic() || " ._".contains(c);
        let after_name: &str = text.trim_start_matches(is_name);
        let text: &str =
            match ["(", "!", "[][]"].iter().find_map(|end| after_name.strip_prefix(end)) {
                Some(rest)
                    if after_name.len() < text.len() && rest.trim_start().starts_with(OPENING) =>
                {
                    rest.trim_start()
                }
                _ => text,
            };
        let inside: &str = text.strip_prefix(OPENING).filter(|_| !alphabet.contains(&text[..1]))?;
        let is_nested: bool =
            inside.trim_start().starts_with(OPENING) || inside.starts_with("vec!");
        let line = Self { text, ..*self };
        (is_nested || !line.is_prose(alphabet)).then_some(line)
    }
}

/// Reads lines into `board` until the array that begins on `first` ends. A row is a list of cells,
/// or a string.
pub(super) fn read<'a>(
    first: Line<'a>,
    more: &mut (impl Iterator<Item = Line<'a>> + Clone),
    board: &mut Rectangle<'_>,
) -> Result<(), InputError> {
    let is_gap = |c: char| is_separator(c) || OPENING.contains(&c) || CLOSING.contains(&c);
    let (mut depth, mut after, mut line) = (0_usize, After::Opening, first);
    // Lists with nothing round them are the rows of one board, but a list of lists is the last.
    let mut is_nested: bool = false;
    loop {
        let mut rest: &str = line.text.trim_start();
        while let Some(next) = rest.chars().next() {
            let fault = |cause: &str| Err(line.error_at(rest, cause));
            let mut following: &str = &rest[next.len_utf8()..];
            after = match (next, depth, after) {
                (',' | ';' | ')' | '}', 0, _) => After::Value,
                (_, 0, After::Value) if is_nested || !OPENING.contains(&next) => {
                    return fault("there is more after the end of the array");
                }
                ('[' | '{' | '(', 2, _) => {
                    return fault("the arrays are nested too deeply: a board is an array of rows");
                }
                ('[' | '{' | '(', ..) if board.is_in_row() => {
                    return fault("a row must hold only cells");
                }
                ('[' | '{' | '(', ..) => {
                    (depth, is_nested) = (depth + 1, is_nested || depth == 1);
                    After::Opening
                }
                (']' | '}' | ')', 2, After::Opening) => return fault("this row is empty"),
                (']' | '}' | ')' | ';', ..) => {
                    depth = depth.saturating_sub(usize::from(next != ';'));
                    board.end_row()?;
                    After::Value
                }
                (',', _, After::Value) => After::Comma,
                (',', ..) => return fault("a value is missing before this comma"),
                _ => {
                    let (value, beyond) = split_field(rest, is_gap).unwrap_or((rest, ""));
                    following = beyond;
                    if value == "vec!" {
                        after
                    } else if depth == 1 && matches!(next, '"' | '\'') && value.len() > 1 {
                        board.push_row(line, value)?;
                        is_nested = true;
                        After::Value
                    } else if depth == 1 && is_nested {
                        return fault("expected a row in brackets");
                    } else {
                        board.push(line, value)?;
                        After::Value
                    }
                }
            };
            rest = following.trim_start();
        }
        let is_another_row = |line: Line<'_>| line.text.trim_start().starts_with(OPENING);
        if depth == 0 && (is_nested || !more.clone().next().is_some_and(is_another_row)) {
            return Ok(());
        }
        line = more.next().ok_or_else(|| line.error("the array is never closed"))?;
    }
}
