//! Arrays, as JSON and programming languages write them.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::lines::{LineStarts, offset};
use super::{InputError, Line, Notes, Record, lines, quote};

/// Splits the arrays of a text. Each gives a record for every inner array, or one if it is flat.
///
/// An array may be spelled as in a program: with other brackets, single quotes, comments, or a
/// last comma. Labels and titles around the arrays are skipped, with a note.
///
/// ```
/// let text = r#"roads = {{"Z\u00fcrich", 'Bern', 1.50}, {"Bern", "Sion", 2},}"#;
/// let arrays = statesearch::input::json(text, &mut Default::default())?;
/// assert_eq!(Vec::from_iter(arrays[0][0].cells()), ["Zürich", "Bern", "1.50"]);
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
pub fn json(text: &str, notes: &mut Notes) -> Result<Vec<Vec<Record>>, InputError> {
    let starts = LineStarts::new(text);
    let mut arrays = Vec::new();
    // How much of the text has been read.
    let mut done = 0;
    let mut size = None;
    for line in lines(text) {
        let (begin, end) = (offset(text, line.text), offset(text, line.text) + line.text.len());
        while done < end {
            let rest = Line { text: &text[done.max(begin)..end], ..line };
            let start = array_start(text, rest);
            let words = &text[done.max(begin)..start.unwrap_or(end)];
            let is_beside_an_array = start.is_some() || done > begin;
            if words.chars().all(|c| c.is_whitespace() || "(){},;".contains(c)) || is_comment(rest)
            {
                // Nothing is lost.
            } else if is_beside_an_array {
                notes.at(line.number, format_args!("skipped as a label: {}", quote(words.trim())));
            } else if line.is_prose("") || line.text.ends_with(['=', ':']) {
                notes.skip(line);
            } else if arrays.is_empty() && size.is_none() && line.fields().count() <= 2 {
                size = Some(line);
            } else if arrays.is_empty() {
                return Err(InputError::new("expected an array in brackets").at_line(1));
            } else {
                return Err(line.error("there is more after the end of the array"));
            }
            let Some(start) = start else { break };
            let line_of = |byte: usize| starts.line_of(start + byte);
            let fault = |(byte, cause)| InputError::new(cause).at_line(line_of(byte)).certain();
            let json = respell(&text[start..]).map_err(fault)?;
            arrays.push(records(&json, line_of).map_err(fault)?);
            done = start + json.len();
        }
    }
    if arrays.is_empty() {
        return Err(InputError::new("expected an array in brackets").at_line(1));
    }
    // A size line may stand above an array, if it is true.
    let (rows, columns) = (arrays[0].len().to_string(), arrays[0][0].len().to_string());
    match size {
        Some(line)
            if line.fields().next() != Some(&rows) || line.fields().last() != Some(&columns) =>
        {
            Err(line.error(format!("expected an array, or its size: {rows} {columns}")))
        }
        _ => Ok(arrays),
    }
}

/// A byte of an array, and what is wrong there.
type Fault = (usize, String);

fn is_comment(line: Line<'_>) -> bool {
    ["# ", "//"].iter().any(|mark| line.text.trim_start().starts_with(mark)) || line.is_comment("")
}

/// Where in `text` an array begins on `line`: at its start, or after a label such as `board =`.
fn array_start(text: &str, line: Line<'_>) -> Option<usize> {
    let opens_array = |&at: &usize| {
        let before = text[offset(text, line.text)..at].trim_end();
        let inside = text[at + 1..].trim_start();
        let after_string = inside.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let is_object = after_string.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'));
        let is_words = inside.starts_with(char::is_alphabetic) && !inside.starts_with("vec!");
        (before.is_empty() || before == "," || before.ends_with(['=', ':', '(', '!', ']']))
            && (before.is_empty() || !inside.starts_with(']'))
            && !is_object
            && !is_words
    };
    let brackets = line.text.matches(['[', '{', '(']).map(|bracket| offset(text, bracket));
    brackets.take(16).find(opens_array).filter(|_| !is_comment(line))
}

/// The array with which `text` begins, as JSON on one line. Each byte stays in its place.
fn respell(text: &str) -> Result<String, Fault> {
    let (mut json, mut depth) = (Vec::new(), 0);
    // The place of the last byte that is no space.
    let mut last = 0;
    while let Some(first) = text[json.len()..].chars().next() {
        let (at, rest) = (json.len(), &text[json.len()..]);
        let blank = match first {
            '#' | '/' => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            _ if rest.starts_with("vec!") => "vec!".len(),
            _ if first.is_whitespace() => first.len_utf8(),
            _ => 0,
        };
        if blank > 0 {
            json.resize(at + blank, b' ');
            continue;
        }
        // NumPy prints no commas.
        if at > last + 1 && !b"[,".contains(&json[last]) && !"]}),".contains(first) {
            json[last + 1] = b',';
        }
        match first {
            '[' | '{' | '(' if depth == 2 => {
                return Err((at, "the arrays are nested too deeply: expected rows".into()));
            }
            '[' | '{' | '(' => {
                json.push(b'[');
                depth += 1;
            }
            ']' | '}' | ')' => {
                if json[last] == b',' {
                    json[last] = b' ';
                }
                json.push(b']');
                depth -= 1;
            }
            '"' | '\'' => {
                let inside = string(rest).ok_or((at, "a quote is never closed".into()))?;
                json.extend([b"\"", inside.as_bytes(), b"\""].concat());
            }
            ':' => return Err((at, "this seems to be a JSON object; expected arrays".into())),
            _ => json.extend(&rest.as_bytes()[..first.len_utf8()]),
        }
        last = json.len() - 1;
        if depth == 0 {
            return Ok(String::from_utf8_lossy(&json).into_owned());
        }
    }
    Err((last, "the array is never closed".into()))
}

/// What lies between the quote with which `text` begins, and its partner.
fn string(text: &str) -> Option<&str> {
    let mut is_escaped = false;
    let length = text.bytes().skip(1).position(|byte| {
        let is_end = byte == text.as_bytes()[0] && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })?;
    Some(&text[1..=length])
}

fn records(json: &str, line_of: impl Fn(usize) -> usize) -> Result<Vec<Record>, Fault> {
    let fault = |part: &str, error: serde_json::Error| {
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        (offset(json, part) + error.column().saturating_sub(1), format!("in the array: {cause}"))
    };
    let record = |row: &str| {
        let values: Vec<&RawValue> =
            serde_json::from_str(row).map_err(|error| fault(row, error))?;
        let cells = values.into_iter().map(RawValue::get).map(|value| match value.as_bytes()[0] {
            b'"' => {
                serde_json::from_str(value).map(Cow::Owned).map_err(|error| fault(value, error))
            }
            b'[' => Err((offset(json, value), "a row must hold only cells".into())),
            _ => Ok(Cow::Borrowed(value)),
        });
        Ok(Record::new(line_of(offset(json, row)), cells.collect::<Result<Vec<_>, _>>()?))
    };
    if !json[1..].trim_start().starts_with('[') {
        return Ok(vec![record(json)?]);
    }
    let rows: Vec<&RawValue> = serde_json::from_str(json).map_err(|error| fault(json, error))?;
    rows.into_iter().map(|row| record(row.get())).collect()
}
