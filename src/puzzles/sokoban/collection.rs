//! Telling the levels of a collection from the text between them, by the rules of `.sok` files.

use statesearch::input::{Line, Notes, lines, quote};

use super::read::{ALPHABET, is_floor};

/// The rows of one level, each with its line, and what it is called.
pub(super) struct Level {
    pub rows: Vec<(usize, String)>,
    pub title: Option<String>,
}

/// The text after one level and before the next.
#[derive(Default)]
struct Between<'a> {
    lines: Vec<Line<'a>>,
    /// How many of them follow the level above with no blank line.
    attached: usize,
    /// Whether the last touches the level below.
    touches_next: bool,
}

pub(super) fn levels(text: &str, notes: &mut Notes) -> Vec<Level> {
    let lines: Vec<Line<'_>> = outside_comment_blocks(text);
    // In a file with a blank line after every line, one blank line does not end a level.
    let steps = lines.windows(2).map(|pair| pair[1].number - pair[0].number);
    let step: usize = steps.min().unwrap_or(1).min(2);
    let touch = |above: &Line<'_>, below: &Line<'_>| below.number - above.number <= step;
    let (mut levels, mut texts) = (Vec::new(), vec![Between::default()]);
    let mut above = None;
    for run in lines.chunk_by(|a, b| touch(a, b) && may_be_row(a) && may_be_row(b)) {
        for (part, is_level) in parts(run) {
            let text = &mut texts[levels.len()];
            let touches_above = above.is_some_and(|above| touch(above, &part[0]));
            above = part.last();
            if is_level {
                text.touches_next = touches_above && !text.lines.is_empty();
                let rows = part.iter().map(|line| (line.number, line.text.into())).collect();
                levels.push(Level { rows, title: None });
                texts.push(Between::default());
                continue;
            }
            if touches_above && !levels.is_empty() && text.attached == text.lines.len() {
                text.attached += part.len();
            }
            text.lines.extend(part);
        }
    }
    give_titles(&mut levels, &texts, notes);
    levels
}

/// The lines that are not blank, nor from `Comment:` to `Comment-End:`, without their remarks.
fn outside_comment_blocks(text: &str) -> Vec<Line<'_>> {
    let (mut kept, mut opened) = (Vec::new(), None);
    for line in lines(text) {
        let key = line
            .text
            .split_once(':')
            .map(|(key, value)| (key.trim().to_lowercase(), value.is_empty()));
        match key.as_ref().map(|(key, is_bare)| (key.as_str(), *is_bare)) {
            Some(("comment", true)) => opened = Some(kept.len()),
            Some(("comment-end" | "comment_end", _)) => {
                kept.truncate(opened.take().unwrap_or(kept.len()))
            }
            _ => kept.push(without_remark(line)),
        }
    }
    kept
}

/// A row without what follows `;`, `<-` or `//`.
fn without_remark(mut line: Line<'_>) -> Line<'_> {
    let rest = line.text.trim_start_matches(|c| ALPHABET.contains(c) || c == '\t');
    let row = &line.text[..line.text.len() - rest.len()];
    if row.contains('#') && [";", "<-", "//"].iter().any(|mark| rest.starts_with(mark)) {
        line.text = row.trim_end();
    }
    line
}

/// Whether a line begins as a comment, a title in quotes, or `Key: value`.
fn is_marked(line: &Line<'_>) -> bool {
    let text: &str = line.text.trim_start();
    text.starts_with([';', '\'', '"'])
        || text.split_once(':').is_some_and(|(key, _)| !key.contains('#'))
}

/// Whether a line is a row, perhaps with a slip in it, and not text that happens to hold a `#`.
fn is_row(line: &Line<'_>) -> bool {
    let text: &str = line.text.trim_start();
    let count = |marks: &str| text.chars().filter(|&c| marks.contains(c)).count();
    let strays: usize = text.chars().filter(|&c| !ALPHABET.contains(c) && !is_floor(c)).count();
    let is_numbered: bool = count("#") == 1 && text.ends_with(|c: char| c.is_ascii_digit());
    let has_walls: bool = count("#") > 0 && strays * 2 <= count("#@+$*.&B") && !is_numbered;
    let is_drawn_otherwise = || count("@$") > 0 && count("@$.*") > 1 && !line.is_prose(ALPHABET);
    (has_walls || is_drawn_otherwise()) && !is_marked(line)
}

/// A line with no words may be a row, if rows stand round it.
fn may_be_row(line: &Line<'_>) -> bool {
    is_row(line) || (!is_marked(line) && !line.is_prose(ALPHABET))
}

/// Splits lines that may be rows into levels, which are marked `true`, and the rest.
fn parts<'a, 'r>(run: &'r [Line<'a>]) -> Vec<(&'r [Line<'a>], bool)> {
    let has_player =
        |line: &&Line<'_>| is_row(line) && line.text.contains(['@', '+', 'p', 'P', '&']);
    let is_whole = |line: &Line<'_>| line.text.contains('|') && has_player(&line);
    // With several players, whatever is not plainly a row stands between two levels.
    let is_several: bool = run.iter().filter(has_player).count() > 1;
    let together = |a: &Line<'_>, b: &Line<'_>| {
        !is_several || (is_row(a) == is_row(b) && !(is_whole(a) && is_whole(b)))
    };
    let mut parts: Vec<(&[Line<'_>], bool)> = Vec::new();
    for lines in run.chunk_by(together) {
        // Boxes on goals can stand in for a wall. A level with no `#` at all is in another alphabet.
        let is_foreign: bool =
            lines.iter().any(is_row) && !lines.iter().any(|line| line.text.contains('#'));
        let is_boxes = |line: &Line<'_>| {
            line.text.contains(['*', 'B', '$'])
                && line.text.trim().chars().all(|c| ALPHABET.contains(c) || is_floor(c))
        };
        let is_edge = |line: &Line<'_>| is_foreign || is_row(line) || is_boxes(line);
        let first: usize = lines
            .iter()
            .position(is_edge)
            .filter(|_| lines.iter().any(is_row))
            .unwrap_or(lines.len());
        let end: usize = lines.iter().rposition(is_edge).map_or(0, |last| last + 1).max(first);
        parts.extend([
            (&lines[..first], false),
            (&lines[first..end], true),
            (&lines[end..], false),
        ]);
    }
    parts.retain(|(lines, _)| !lines.is_empty());
    parts
}

/// Some files put a level's title above it, and some below. The text after the last level shows
/// which.
fn give_titles(levels: &mut [Level], texts: &[Between<'_>], notes: &mut Notes) {
    let (top, end) = (&texts[0], &texts[texts.len() - 1]);
    let keys_follow: bool = end.lines.iter().any(|line| keyed_title(line).is_some());
    let names_follow: bool =
        top.names().next().is_none() && end.names().any(|(place, _)| place < end.attached);
    let mut used: Vec<usize> = Vec::new();
    for (level, pair) in levels.iter_mut().zip(texts.windows(2)) {
        let (above, below) = (&pair[0], &pair[1]);
        let keyed = |line: &Line<'_>| Some((line.number, keyed_title(line)?.to_owned()));
        let named = |text: &Between<'_>, (place, name): (usize, &str)| {
            (text.lines[place].number, name.to_owned())
        };
        let own: usize = if keys_follow { below.lines.len() } else { below.own() };
        let free = |line: &&Line<'_>| used.last().is_none_or(|&last| line.number > last);
        let title: Option<(usize, String)> =
            below.lines[..own].iter().find_map(keyed).or_else(|| {
                if names_follow {
                    return below.names().next().map(|name| named(below, name));
                }
                let keyed_above =
                    above.lines[above.own()..].iter().rev().filter(free).find_map(keyed);
                let name = above.names().filter(|&(place, _)| place >= above.own()).last();
                keyed_above.into_iter().chain(name.map(|name| named(above, name))).max()
            });
        used.extend(title.iter().map(|&(line, _)| line));
        level.title = title.map(|(_, title)| title);
    }
    let is_dropped =
        |line: &&Line<'_>| !is_marked(line) && used.binary_search(&line.number).is_err();
    for line in texts.iter().flat_map(|text| &text.lines).filter(is_dropped) {
        notes.at(
            line.number,
            format_args!("skipped as text between levels: {}", quote(line.text.trim_start())),
        );
    }
}

impl<'a> Between<'a> {
    /// How many lines are notes on the level above. If no blank line parts them from the level
    /// below, none are.
    fn own(&self) -> usize {
        if self.touches_next && self.attached == self.lines.len() { 0 } else { self.attached }
    }

    /// The lines that could be titles, with their places. A saved game, its own title, and all
    /// before it belong to the level above.
    fn names(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let first: usize = self.lines.iter().rposition(is_moves).map_or(0, |last| last + 1);
        self.lines.iter().enumerate().skip(first).filter_map(|(place, line)| {
            let text: &str = line.text.trim_start_matches([';', ' ', '\t']);
            // `Author: X` is a note, and `Level 1: Intro` a title.
            let is_note: bool = text
                .split_once(':')
                .is_some_and(|(key, _)| !key.contains(|c: char| c.is_ascii_digit()));
            (!is_note && text.contains(char::is_alphanumeric))
                .then_some((place, text.trim_matches(['\'', '"'])))
        })
    }
}

fn keyed_title<'a>(line: &Line<'a>) -> Option<&'a str> {
    let (key, value) = line.text.trim_start_matches([';', ' ', '\t']).split_once(':')?;
    key.trim().eq_ignore_ascii_case("title").then_some(value.trim())
}

/// Whether a line is a saved game in LURD notation, and no word such as `Dull`.
fn is_moves(line: &Line<'_>) -> bool {
    let text: &str = line.text.trim();
    let is_word: bool = (3..6).contains(&text.len())
        && text.starts_with(char::is_uppercase)
        && text.chars().skip(1).all(char::is_lowercase);
    text.chars().all(|c| "lurdLURD()[]* ".contains(c) || c.is_ascii_digit())
        && text.trim_end_matches([')', ']', '*']).ends_with(char::is_alphabetic)
        && !is_word
}
