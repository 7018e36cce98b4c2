//! Which boards of a file are puzzles, and which are their goals.

use statesearch::input::{Entries, Entry, InputError, Line, Notes, Record, lines};

use super::layout::{Goal, Layout};

/// A board, or what is wrong with it, and the line on which it begins.
pub(super) struct Found {
    line: usize,
    is_in_rows: bool,
    entry: Result<Entry<Layout>, InputError>,
}

impl Found {
    pub fn new(rows: &[Record], entry: Entry<Layout>) -> Self {
        let line = rows[0].line;
        Self { line, is_in_rows: rows[rows.len() - 1].line > line, entry: Ok(entry) }
    }

    pub fn on_line(line: usize, entry: Result<Entry<Layout>, InputError>) -> Self {
        Self { line, is_in_rows: false, entry }
    }

    fn size(&self) -> Option<(usize, usize)> {
        self.entry.as_ref().ok().map(|entry| (entry.puzzle.rows, entry.puzzle.columns))
    }
}

/// Gives each board the goal that the user names, or else the one that the file gives it.
pub(super) fn with_goals(
    text: &str,
    boards: Vec<Found>,
    goal: Option<Goal>,
    notes: &mut Notes,
) -> Result<Entries<Layout>, InputError> {
    if boards.is_empty() {
        return Err(InputError::new("there is no board of numbers").at_line(1));
    }
    if let Some(goal) = goal.filter(|&goal| goal != Goal::Given) {
        let aim = |found: Found| found.entry?.try_map(|board| Ok(board.with_goal(goal)));
        return Ok(boards.into_iter().map(aim).collect());
    }
    let mut is_goal = vec![false; boards.len()];
    for label in lines(text).filter(is_goal_label) {
        let below = boards.partition_point(|board| board.line < label.number);
        is_goal.get_mut(below).into_iter().for_each(|is_goal| *is_goal = true);
    }
    match &boards[..] {
        _ if is_goal.contains(&true) => {}
        [_, _] if goal.is_some() => is_goal[1] = true,
        [start, end] if end.is_in_rows && start.size() == end.size() => {
            notes
                .at(end.line, "this board is the goal of the other; with --goal, each is a puzzle");
            is_goal[1] = true;
        }
        _ if goal.is_some() => {
            return Err(InputError::new("expected two boards: a start and a goal").certain());
        }
        _ => {}
    }
    let (mut entries, mut rest) = (Vec::new(), boards.into_iter().zip(is_goal).peekable());
    while let Some((board, is_goal)) = rest.next() {
        entries.push(match rest.next_if(|next| next.1 != is_goal) {
            Some((start, _)) if is_goal => pair(start, board),
            Some((end, _)) => pair(board, end),
            None if is_goal => Err(InputError::new("this goal has no start").at_line(board.line)),
            None => board.entry,
        });
    }
    Ok(entries)
}

fn pair(start: Found, end: Found) -> Result<Entry<Layout>, InputError> {
    let layout = start.entry?.puzzle.towards(&end.entry?.puzzle);
    layout.map(Entry::new).map_err(|error| error.at_line(end.line))
}

/// Whether a line begins with a label such as `Goal:` or `target_state =`, and is no sentence.
pub(super) fn is_goal_label(line: &Line<'_>) -> bool {
    let label = line.text.split(|c: char| c.is_ascii_digit() || "[({".contains(c)).next();
    let label = label.unwrap_or("").to_lowercase();
    let mut words = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let nouns = ["state", "board", "position", "configuration", "x"];
    words.next().is_some_and(|word| ["goal", "target", "final", "end"].contains(&word))
        && words.all(|word| nouns.contains(&word))
}
