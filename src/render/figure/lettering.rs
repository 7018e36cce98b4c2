//! How much room text takes, and how small it may be.

use super::geometry::Point;
use super::{escape, short};

/// In pixels: the width that a phone leaves for a picture, and the smallest text that is drawn.
pub(super) const PHONE_WIDTH: f64 = 320.0;
pub(super) const MIN_TEXT: f64 = 11.2;

/// The width of a text in Arial, even if bold, as a multiple of the font's size. It errs on the
/// wide side. Pictures ask for Arial because most systems have it, or a font with its widths.
pub(super) fn width(text: &str) -> f64 {
    let letter = |c: char| match c {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | '\'' => 0.28,
        'f' | 't' | '-' | '(' | ')' | ':' | '·' => 0.34,
        'r' => 0.39,
        '0'..='9' | 'a' | 'c' | 'e' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' => 0.56,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | 'æ' | 'Æ' | 'œ' | 'Œ' => 1.0,
        'A'..='Z' | '&' | 'À'..='Þ' => 0.78,
        ..='ÿ' => 0.62,
        // Other alphabets, then the square letters of East Asia, then emoji.
        'Ā'..'\u{1100}' if !c.is_uppercase() => 0.8,
        'Ā'..'\u{1f000}' => 1.05,
        _ => 1.4,
    };
    text.chars().map(letter).sum()
}

/// A text in lines of at most this [`width`]. A word is broken only if no line could hold it.
pub(crate) fn wrapped(text: &str, most: f64) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for c in crate::render::text::printable(text).chars() {
        line.push(c);
        if c != ' ' && width(&line) > most {
            let cut = line.rfind(' ').map_or(line.len() - c.len_utf8(), |space| space + 1);
            lines.push(line.drain(..cut).as_str().trim_end().to_owned());
        }
    }
    lines.push(line);
    lines
}

/// A text round a point of a board. It is set at 20 pixels and scaled down to `size`, because
/// browsers will not lay out a font of half a pixel.
pub(super) fn label(class: &str, (x, y): Point, size: f64, text: &str) -> String {
    let (x, y, scale, text) = (short(x), short(y), (size * 50.0).ceil() / 1000.0, escape(text));
    format!(
        r#"<text class="label {class}" transform="translate({x} {y}) scale({scale})">{text}</text>"#
    )
}
