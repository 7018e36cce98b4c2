//! XSB levels and collections.

use super::{Cells, Metric, PushDistances, Sokoban, State, narrow};
use crate::board::{Board, Flood, Position};
use crate::input::{Entries, Entry, InputError, Line, lines as all_lines};

/// Small enough for a cell to fit in two bytes.
const MAX_SIDE: usize = 200;
const MAX_BOXES: usize = 128;

const THINGS: &str = "#@+$*.";

fn is_floor(c: char) -> bool {
    matches!(c, ' ' | '-' | '_' | '\u{a0}')
}

impl Sokoban {
    /// Reads a level or a collection in XSB, run-length encoded or not. A level may be up to
    /// 200×200, with up to 128 boxes.
    pub fn parse_all(text: &str, metric: Metric) -> Entries<Self> {
        let lines = outside_comment_blocks(text);
        // In a file with a blank line after every line, one blank line does not end a level.
        let gap =
            lines.windows(2).map(|pair| pair[1].number - pair[0].number).min().unwrap_or(1).min(2);
        let is_whole = |line: &Line<'_>| line.text.contains('|') && line.text.contains(['@', '+']);
        let same_level = |above: &Line<'_>, below: &Line<'_>| {
            is_row(above)
                && is_row(below)
                && below.number - above.number <= gap
                && !(is_whole(above) && is_whole(below))
        };
        let (mut entries, mut title, mut last_row): (Entries<Self>, _, _) = (Vec::new(), None, 0);
        for lines in lines.chunk_by(same_level) {
            let text = lines[0].text.trim_start_matches([';', ' ', '\t']);
            if is_row(&lines[0]) {
                let title = title.take();
                entries.push(
                    Self::level(lines, metric).map(|level| Entry { title, ..Entry::new(level) }),
                );
                last_row = lines[lines.len() - 1].number;
            } else if let Some((key, value)) = text.split_once(':') {
                let value = key.eq_ignore_ascii_case("title").then(|| value.trim().to_owned());
                match entries
                    .last_mut()
                    .filter(|_| value.is_some() && lines[0].number <= last_row + gap)
                {
                    Some(entry) => entry.iter_mut().for_each(|entry| entry.title = value.clone()),
                    None => title = value.or(title),
                }
            } else if text.chars().any(char::is_alphanumeric) {
                title = Some(text.trim_matches(['\'', '"']).to_owned());
            }
        }
        entries
    }

    fn level(lines: &[Line<'_>], metric: Metric) -> Result<Self, InputError> {
        let rows = expand(lines)?;
        let get = |at: Position| rows[at.row].1.get(at.column).copied().unwrap_or(b' ');
        let board = Board::new(
            rows.len(),
            rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0),
            |at| get(at) != b'#',
        );
        let find = |signs: &[u8]| {
            Vec::from_iter(
                Position::all(board.rows(), board.columns()).filter(|&at| signs.contains(&get(at))),
            )
        };
        let (boxes, goals) = (find(b"$*"), find(b".*+"));
        let player = match find(b"@+")[..] {
            [player] => board.cell(player),
            [] => return Err(lines[0].error("this level has no player (@ or +)")),
            [_, second, ..] => {
                return Err(rows[second.row].0.error("this level has a second player"));
            }
        };
        if boxes.len() != goals.len() || !(1..=MAX_BOXES).contains(&boxes.len()) {
            let (boxes, goals) = (boxes.len(), goals.len());
            return Err(lines[0].error(format!("this level has {boxes} boxes and {goals} goals; it needs as many of each, from 1 to {MAX_BOXES}")));
        }
        let mut flood = Flood::new(&board);
        let is_edge = |at: &Position| {
            at.row == 0
                || at.column == 0
                || at.row + 1 == board.rows()
                || at.column + 1 == board.columns()
        };
        let inside = flood.fill(&board, player, |_, _| true);
        if let Some(gap) = inside.iter().map(|&cell| board.position(cell)).find(is_edge) {
            return Err(rows[gap.row]
                .0
                .error("the walls have a gap: the player can walk off this level"));
        }
        let cells = |positions: Vec<Position>| {
            positions.into_iter().map(|at| narrow(board.cell(at))).collect::<Cells>()
        };
        let (start, goals) = (State { boxes: cells(boxes), player: narrow(player) }, cells(goals));
        Ok(Self { distances: PushDistances::new(&board, &goals), board, goals, start, metric })
    }
}

/// The lines that are not blank, nor from `Comment:` to `Comment-End:`.
fn outside_comment_blocks(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut opened) = (Vec::new(), None);
    for line in all_lines(text).filter(|line| !line.text.is_empty()) {
        let key = line
            .text
            .split_once(':')
            .map(|(key, value)| (key.trim().to_lowercase(), value.is_empty()));
        match key.as_ref().map(|(key, is_bare)| (key.as_str(), *is_bare)) {
            Some(("comment", true)) => opened = Some(lines.len()),
            Some(("comment-end" | "comment_end", _)) => {
                lines.truncate(opened.take().unwrap_or(lines.len()))
            }
            _ => lines.push(line),
        }
    }
    lines
}

/// Whether a line is a row, perhaps with a slip in it, and not text that happens to hold a `#`.
fn is_row(line: &Line<'_>) -> bool {
    let text = line.text.trim_start();
    let things = text.chars().filter(|&c| THINGS.contains(c)).count();
    let strays = text
        .chars()
        .filter(|&c| !THINGS.contains(c) && !is_floor(c) && !c.is_ascii_digit() && c != '|')
        .count();
    let is_numbered =
        text.matches('#').count() == 1 && text.ends_with(|c: char| c.is_ascii_digit());
    let is_marked = text.starts_with([';', '\'', '"'])
        || text.split_once(':').is_some_and(|(key, _)| !key.contains('#'));
    text.contains('#') && strays * 2 <= things && !is_numbered && !is_marked
}

/// The rows with their run lengths written out, each with its line.
fn expand<'a>(lines: &[Line<'a>]) -> Result<Vec<(Line<'a>, Vec<u8>)>, InputError> {
    let too_large =
        |line: Line<'_>| line.error(format!("a level may be at most {MAX_SIDE}x{MAX_SIDE}"));
    let indent = lines
        .iter()
        .map(|line| line.text.bytes().take_while(|&byte| byte == b'\t').count())
        .min()
        .unwrap_or(0);
    let mut rows = Vec::new();
    for (&line, text) in lines
        .iter()
        .flat_map(|line| line.text[indent..].split_terminator('|').map(move |text| (line, text)))
    {
        let (mut row, mut count) = (Vec::new(), None::<usize>);
        for (offset, c) in text.char_indices() {
            if let Some(digit) = c.to_digit(10) {
                count = Some(count.unwrap_or(0) * 10 + digit as usize);
            } else if is_floor(c) || THINGS.contains(c) {
                row.resize(
                    row.len() + count.take().unwrap_or(1),
                    if is_floor(c) { b' ' } else { c as u8 },
                );
            } else {
                return Err(line.error_at(
                    &text[offset..],
                    format!("unexpected {c:?}: a cell is one of # @ + $ * . or floor"),
                ));
            }
            if row.len() + count.unwrap_or(0) > MAX_SIDE || rows.len() == MAX_SIDE {
                return Err(too_large(line));
            }
        }
        if count.is_some() {
            return Err(line.error("a row ends in a count with nothing to repeat"));
        }
        rows.push((line, row));
    }
    Ok(rows)
}
