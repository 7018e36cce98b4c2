//! Tables whose header names the columns, in any order.

use statesearch::input::{self, InputError, Line, Notes, Record, lines};

/// The names that a header may give one column. Messages use the first.
pub(super) type Column = &'static [&'static str];

/// How far down a header may be.
const TOP_LINES: usize = 16;

const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) struct Table {
    pub header: Record,
    pub rows: Vec<Record>,
}

fn is_called(cell: &str, column: Column) -> bool {
    column.iter().any(|name| name.eq_ignore_ascii_case(cell.trim_matches([' ', '"'])))
}

/// The line near the top that names all of `columns`.
pub(super) fn header<'a>(text: &'a str, columns: &[Column]) -> Option<Line<'a>> {
    lines(text).take(TOP_LINES).find(|line| {
        // With spaces between its cells, one name alone could be a word of a title.
        let is_spaced = columns.len() > 1 && !line.text.contains(DELIMITERS);
        let cells = line.text.split(|c| DELIMITERS.contains(&c) || (is_spaced && c == ' '));
        cells.clone().count() > 1
            && columns.iter().all(|column| cells.clone().any(|cell| is_called(cell, column)))
    })
}

impl Table {
    /// The rows below a header that names all of `columns`.
    pub fn read(text: &str, columns: &[Column], notes: &mut Notes) -> Result<Self, InputError> {
        let Some(top) = header(text, columns) else {
            let names = Vec::from_iter(columns.iter().map(|column| column[0])).join(", ");
            return Err(InputError::new(format!("expected a header with {names}")).at_line(1));
        };
        let above = lines(text).take_while(|line| line.number < top.number);
        above.filter(|line| !line.is_comment("")).for_each(|line| notes.skip(line));
        let mut rows = match top.text.contains(DELIMITERS) {
            true => input::csv(text).map_err(InputError::certain)?,
            false => lines(text).map(|line| Record::new(line.number, line.fields())).collect(),
        };
        let is_remark = |line: &Line<'_>| {
            line.text.starts_with("# ") || (line.is_comment("") && line.text.contains(' '))
        };
        let comments = Vec::from_iter(lines(text).filter(is_remark).map(|line| line.number));
        rows.retain(|row| row.line == top.number || comments.binary_search(&row.line).is_err());
        rows.retain(|row| row.line >= top.number && !row[0].starts_with("```"));
        if rows.len() < 2 {
            return Err(top.error("no row follows this header").certain());
        }
        Ok(Self { header: rows.remove(0), rows })
    }

    /// A row's cell in a column, unless it is empty or there is no such column.
    pub fn get<'r>(&self, row: &'r Record, column: Column) -> Option<&'r str> {
        let place = self.header.cells().position(|cell| is_called(cell, column))?;
        // CSV leaves the quotes on a cell that is indented.
        let cell = row.cells().nth(place)?;
        let unquoted = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        Some(unquoted.unwrap_or(cell)).filter(|cell| !cell.is_empty())
    }

    /// The same, for a cell that must be there.
    pub fn require<'r>(&self, row: &'r Record, column: Column) -> Result<&'r str, InputError> {
        self.get(row, column).ok_or_else(|| row.error(format!("the {} is missing", column[0])))
    }
}

/// Reads one cell of a line as a number. `what` names it in the error.
pub(super) fn number<T: std::str::FromStr>(
    line: usize,
    cell: &str,
    what: &str,
) -> Result<T, InputError> {
    Record::new(line, [cell]).parse(0, what)
}
