//! Collections in XML: a `Level` element for each level, and an `L` for each of its rows.

use statesearch::input::{InputError, Line, lines};
use xmlparser::{ElementEnd, Reference, Stream, Token, Tokenizer};

use super::collection::Level;

pub(super) fn is_xml(text: &str) -> bool {
    lines(text).next().is_some_and(|line| line.text.trim_start().starts_with("<?xml"))
        || lines(text)
            .take(8)
            .any(|line| line.text.contains("<SokobanLevels") || line.text.contains("<Level"))
}

pub(super) fn levels(text: &str) -> Result<Vec<Level<'_>>, InputError> {
    let xml: &str = text.trim_start_matches(|c: char| c == '\u{feff}' || c.is_whitespace());
    let (mut levels, mut open) = (Vec::<Level<'_>>::new(), Vec::<&str>::new());
    let mut below = lines(text).peekable();
    let mut line: Option<Line<'_>> = below.next();
    // The line on which `part` lies, with only that part as its text.
    let mut place = |part| {
        line = std::iter::from_fn(|| below.next_if(|next| next.text.as_ptr() <= str::as_ptr(part)))
            .last()
            .or(line);
        line.map(|mut line| {
            line.text = part;
            line
        })
    };
    for token in Tokenizer::from(xml) {
        let token: Token<'_> = token.map_err(|error| {
            let above: usize = text[..text.len() - xml.len()].matches('\n').count();
            InputError::new(format!("the XML is malformed: {error}"))
                .at_line(above + error.pos().row as usize)
        })?;
        match (token, open.last().copied(), levels.last_mut()) {
            (Token::ElementStart { local, .. }, parent, level) => {
                open.push(local.as_str());
                match (local.as_str(), parent, level) {
                    ("Level", ..) => levels.push(Level { rows: Vec::new(), title: None }),
                    ("L", Some("Level"), Some(level)) => {
                        level.rows.extend(place(&local.as_str()[..0]))
                    }
                    _ => {}
                }
            }
            (Token::Attribute { local, value, .. }, Some("Level"), Some(level))
                if local == "Id" =>
            {
                level.title = Some(unescaped(value.as_str()));
            }
            (Token::Text { text } | Token::Cdata { text, .. }, Some("L"), Some(level)) => {
                let Some(row) = level.rows.last_mut() else { continue };
                if !row.text.is_empty() {
                    return Err(row.error("a row must be one piece of text"));
                }
                *row = place(text.as_str()).unwrap_or(*row);
            }
            (Token::ElementEnd { end: ElementEnd::Close(_, local), .. }, name, _)
                if name != Some(local.as_str()) =>
            {
                let number: usize = place(local.as_str()).map_or(1, |line| line.number);
                return Err(InputError::new(format!(
                    "the XML is malformed: </{local}> closes nothing"
                ))
                .at_line(number));
            }
            (Token::ElementEnd { end: ElementEnd::Close(..) | ElementEnd::Empty, .. }, ..) => {
                open.pop();
            }
            _ => {}
        }
    }
    match open.last() {
        Some(name) => {
            let last: usize = lines(text).last().map_or(1, |line| line.number);
            Err(InputError::new(format!("the XML ends before <{name}> is closed")).at_line(last))
        }
        None => Ok(levels),
    }
}

/// An attribute's value, with references such as `&amp;` written out.
fn unescaped(value: &str) -> String {
    let (mut stream, mut text) = (Stream::from(value), String::new());
    while !stream.at_end() {
        text.push_str(stream.consume_bytes(|_, byte| byte != b'&').as_str());
        match stream.try_consume_reference() {
            Some(Reference::Char(c)) => text.push(c),
            Some(Reference::Entity(name)) => text.extend(["&", name, ";"]),
            None if stream.try_consume_byte(b'&') => text.push('&'),
            None => {}
        }
    }
    text
}
