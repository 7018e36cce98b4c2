//! A JSON array of rows of numbers.
//!
//! A general parser would build a value for each of 16 million cells before their count could be
//! refused, and forget the lines that errors must name.

use super::{InputError, Line, quote};

/// What the last token was.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Opening,
    Value,
    Comma,
}

/// Calls `on_number` with the row, the line and the text of each number, which may be in quotes.
pub(crate) fn for_each_number<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    mut on_number: impl FnMut(usize, Line<'a>, &'a str) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let (mut depth, mut row, mut after, mut last_line) = (0, 0, After::Opening, 1);
    for line in lines {
        last_line = line.number;
        let mut rest = line.text.trim_start();
        while let Some(first) = rest.chars().next() {
            let is_end = |c: char| matches!(c, '[' | ']' | ',') || c.is_whitespace();
            let length = if is_end(first) { 1 } else { rest.find(is_end).unwrap_or(rest.len()) };
            let token = &rest[..length];
            let fault = |cause: &str| Err(line.error_at(token, cause));
            after = match (first, depth, after) {
                (_, 0, After::Value) => return fault("there is more after the end of the array"),
                ('[', 2, _) => {
                    return fault("the arrays are nested too deeply: a board is an array of rows");
                }
                (']', 2, After::Opening) => return fault("this row is empty"),
                (']', 1.., _) => {
                    (depth, row) = (depth - 1, row + 1);
                    After::Value
                }
                (',', _, After::Value) => After::Comma,
                (',', ..) => return fault("a value is missing before this comma"),
                (_, _, After::Value) => return fault("a comma is missing here"),
                ('[', ..) => {
                    depth += 1;
                    After::Opening
                }
                (_, 2, _) => {
                    on_number(row, line, unquoted(token))?;
                    After::Value
                }
                _ => return fault(&format!("expected a row in brackets, not {}", quote(token))),
            };
            rest = rest[length..].trim_start();
        }
    }
    if depth == 0 {
        Ok(())
    } else {
        Err(InputError::new("the array is never closed").at_line(last_line))
    }
}

/// `"7"`, `'7'` and `7.0` all mean 7.
fn unquoted(token: &str) -> &str {
    let inside = |mark| token.strip_prefix(mark)?.strip_suffix(mark);
    inside('"').or_else(|| inside('\'')).or_else(|| token.strip_suffix(".0")).unwrap_or(token)
}
