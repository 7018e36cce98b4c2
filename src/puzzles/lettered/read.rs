//! Finding the boards of a file.

use statesearch::input::{Entries, Entry, InputError, Line, lines, quote};

use super::super::table::{Columns, Fields, column};
use super::line::{self, Row, is_heading, is_wordlike};
use super::{Lettered, Name};

/// What a puzzle's boards are like.
pub(in super::super) struct Form {
    /// The usual rows and columns.
    pub size: (usize, usize),
    /// The longest side of a board of another size, if there can be one.
    pub max_side: Option<usize>,
    /// The fields before and after a board that is on one line, unless the file has a header.
    pub usual: [&'static str; 2],
}

/// Reads every board of a file, and has `build` make a puzzle of each.
pub(in super::super) fn read<P>(
    text: &str,
    form: &Form,
    build: impl Fn(Lettered<'_>) -> Result<Entry<P>, InputError>,
) -> Entries<P> {
    let mut entries: Entries<P> = Vec::new();
    let mut reader = Reader {
        form,
        header: Vec::new(),
        columns: Columns::like(""),
        size: None,
        rows: Vec::new(),
        found: 0,
        deliver: &mut |board| entries.push(board.and_then(&build)),
    };
    for line in lines(text) {
        if let Err(error) = reader.line(line) {
            reader.end_rows();
            (reader.deliver)(Err(error));
        }
    }
    reader.end_rows();
    if let Some((line, _)) = reader.size {
        (reader.deliver)(Err(form.unexpected(line)));
    }
    // A file with no board at all is one mistake, and not one for each line.
    let has_no_board: bool = reader.found == 0;
    if entries.iter().all(Result::is_err) {
        if let Some(error) = InputError::foreign(text, &form.takes()) {
            return vec![Err(error)];
        } else if has_no_board {
            entries.truncate(1);
        }
    }
    entries
}

struct Reader<'a, 'r> {
    form: &'r Form,
    /// The names of a table's columns.
    header: Fields<'a>,
    columns: Columns,
    /// A line of one or two numbers, which the next board explains.
    size: Option<(Line<'a>, Vec<usize>)>,
    /// The rows since the last line that was none.
    rows: Vec<Row<'a>>,
    /// How many boards had the right shape.
    found: usize,
    deliver: &'r mut dyn FnMut(Result<Lettered<'a>, InputError>),
}

impl Form {
    /// The width of a board of this many cells on one line.
    fn columns_of(&self, cells: usize) -> Option<usize> {
        let side: usize = cells.isqrt();
        let is_square: bool =
            side * side == cells && (4..=self.max_side.unwrap_or(0)).contains(&side);
        if cells == self.size.0 * self.size.1 {
            Some(self.size.1)
        } else {
            is_square.then_some(side)
        }
    }

    fn fixed_width(&self) -> Option<usize> {
        self.max_side.is_none().then_some(self.size.1)
    }

    /// Whether a field is a whole board whose first cell is `#`, which then begins no comment.
    fn is_marked_board(&self, field: &str) -> bool {
        field.starts_with('#')
            && field.len() == self.size.0 * self.size.1
            && field.contains(char::is_uppercase)
            && line::has_empty_cell(field)
    }

    fn takes(&self) -> String {
        format!("a board of {} cells or a row of {}", self.size.0 * self.size.1, self.size.1)
    }

    fn unexpected(&self, line: Line<'_>) -> InputError {
        line.error(format!("expected {}, not {}", self.takes(), quote(line.text)))
    }
}

impl<'a> Reader<'a, '_> {
    fn line(&mut self, line: Line<'a>) -> Result<(), InputError> {
        let marked: Option<&str> = line.fields().find(|field| field.starts_with(['#', '/']));
        let is_board: bool = marked.is_some_and(|field| self.form.is_marked_board(field))
            && !line.text.trim_start().starts_with(';');
        let is_remark: bool = !is_board && line.is_comment("") && line.text.trim().contains(' ');
        let is_rule: bool =
            line.text.contains("---") && line.text.chars().all(|c| "+-| ".contains(c));
        if is_remark && !line.fields().all(|field| field.len() == 1) {
            return Ok(());
        } else if is_rule && line.text.contains('+') {
            line.note("the frame round the board is skipped");
            return Ok(());
        }
        if self.takes_header(line) {
            self.end_rows();
            return Ok(());
        }
        let data: Line<'a> =
            if is_board { line } else { line::without_remark(line::without_label(line)) };
        let numbers = data.fields().flat_map(|field| field.split('x')).take(3);
        let size: Option<Vec<usize>> =
            numbers.map(|side| side.parse().ok().filter(|_| side.len() < 4)).collect();
        if let Some(size) = size.filter(|size| (1..=2).contains(&size.len())) {
            self.end_rows();
            self.size.replace((line, size)).into_iter().for_each(|(earlier, _)| earlier.skip());
        } else if let Some(board) = self.in_table(data)? {
            self.end_rows();
            self.accept(board);
        } else if let Some(rows) =
            line::rows(data, self.form.fixed_width())?.filter(|rows| self.are_rows(rows))
        {
            self.rows.extend(rows);
        } else {
            self.end_rows();
            self.title(line)?;
        }
        Ok(())
    }

    /// Whether this line names a table's columns, which are then remembered.
    fn takes_header(&mut self, line: Line<'a>) -> bool {
        if !line.fields().take(64).any(|field| field.eq_ignore_ascii_case("board")) {
            return false;
        }
        let (mut columns, mut fields) = (Columns::like(line.text), Fields::new());
        columns.split(line.text, &mut fields);
        let is_read = |name: &str| {
            ["board"].iter().chain(&self.form.usual).any(|known| known.eq_ignore_ascii_case(name))
        };
        let is_table: bool = fields.len() > 1
            && line.text.contains([',', ';', '\t'])
            && column(&fields, &["board"]).is_some();
        let is_title: bool =
            fields.iter().any(|name| name.len() > 15 || name.parse::<f64>().is_ok());
        if (!is_table || is_title) && fields.iter().filter(|name| is_read(name)).count() < 2 {
            return false;
        }
        for name in fields.iter().filter(|name| !is_read(name)) {
            line.note(format_args!("a column is not read: {}", quote(name)));
        }
        (self.header, self.columns) = (fields, columns);
        true
    }

    fn are_rows(&self, rows: &[Row<'_>]) -> bool {
        let widest: usize = self.form.max_side.unwrap_or(self.form.size.1) + 2;
        rows.iter().all(|Row { line, cells }| {
            let is_whole: bool = self.form.columns_of(cells.len()).is_some() && !is_wordlike(*line);
            !is_heading(*line) && (is_whole || (2..=widest).contains(&cells.len()))
        })
    }

    /// Above the first board any words are a title. Further down, they must look like one.
    fn title(&mut self, line: Line<'a>) -> Result<(), InputError> {
        let cells: usize = self.form.size.0 * self.form.size.1;
        let could_be_board: bool = line.fields().any(|field| field.chars().count() > cells * 3 / 4);
        let is_words: bool = line.is_prose("")
            && (line.text.trim().contains([' ', '\t', ',', ';']) || !line.text.is_ascii());
        // Under a header, a line with as many columns is a faulty row of the table.
        let mut fields: Fields<'a> = Vec::new();
        self.columns.split(line.text, &mut fields);
        let could_be_board: bool = could_be_board || fields.len() == self.header.len();
        if !could_be_board && (is_heading(line) || (self.found == 0 && is_words)) {
            line.skip();
        } else if !line.is_comment("") {
            return Err(self.form.unexpected(line));
        }
        Ok(())
    }

    /// The board that is one field of this line, if there is one.
    fn in_table(&mut self, line: Line<'a>) -> Result<Option<Lettered<'a>>, InputError> {
        let (form, named) = (self.form, column(&self.header, &["board"]));
        let columns_of = |field: &str| {
            let cells: usize = field.chars().count();
            // A long word is not taken for a board of an unusual size.
            let is_plausible = || {
                cells == form.size.0 * form.size.1 || field.contains('.') || field.contains("oo")
            };
            form.columns_of(cells)
                .filter(|_| is_plausible() && !field.contains([' ', '\t', ',', ';', '/']))
        };
        let find = |fields: &Fields<'_>| {
            let mut places = named.into_iter().chain(0..fields.len());
            places.find_map(|place| Some((place, columns_of(fields.get(place)?)?)))
        };
        let mut fields: Fields<'a> = Vec::new();
        self.columns.split(line.text, &mut fields);
        if find(&fields).is_none() && line.text.len() > 16 && line.text.contains([',', ';', '\t']) {
            self.columns = Columns::like(line.text);
            self.columns.split(line.text, &mut fields);
        }
        let Some((place, columns)) = find(&fields) else { return Ok(None) };
        let usual = [form.usual[0], "board", form.usual[1]];
        let header: Fields<'a> = match &usual[usize::from(place == 0)..] {
            _ if named == Some(place) && self.header.len() >= fields.len() => self.header.clone(),
            names if place <= 1 && fields.len() <= names.len() => {
                names.iter().map(|&name| name.into()).collect()
            }
            _ => {
                let usual: String = usual.join(" ");
                return Err(line.error(format!(
                    "expected at most `{usual}`, or a header that names the columns"
                )));
            }
        };
        let cells: Vec<Name> = fields[place].chars().map(Name::from).collect();
        Ok(Some(Lettered { cells, columns, lines: vec![line], fields, header }))
    }

    /// Makes boards of the rows that have gathered.
    fn end_rows(&mut self) {
        let all: Vec<Row<'a>> = std::mem::take(&mut self.rows);
        let steps = all.windows(2).map(|pair| pair[1].line.number - pair[0].line.number);
        let step: usize = steps.min().unwrap_or(1).max(1);
        let mut rows: &[Row<'a>] = &all;
        while !rows.is_empty() {
            let taken: usize = self.first_boards(rows, step);
            rows = &rows[taken..];
        }
    }

    /// Deals with the rows up to a gap, and returns how many those are. `step` lines are no gap.
    fn first_boards(&mut self, rows: &[Row<'a>], step: usize) -> usize {
        let Row { line, cells } = &rows[0];
        let width_of = |row: usize| rows.get(row).map(|row| row.cells.len());
        if let Some(columns) = self.form.columns_of(cells.len()) {
            self.accept_rows(&rows[..1], columns);
            return 1;
        }
        let is_apart: bool = width_of(1).is_none_or(|next| next.abs_diff(cells.len()) > 1);
        let is_one_word: bool = line.text.trim().chars().skip(1).all(|c| !c.is_uppercase());
        if is_wordlike(*line) && (is_apart || (is_one_word && width_of(1) != width_of(0))) {
            let is_title: bool = (self.found == 0 && rows.len() > 1) || line.is_comment("");
            if is_title {
                line.skip()
            } else {
                (self.deliver)(Err(self.form.unexpected(*line)))
            }
            return 1;
        }
        // The first row may be the one with the slip.
        let width: usize =
            width_of(1).filter(|_| width_of(1) == width_of(2)).unwrap_or(cells.len());
        let (height, width) = match (self.form.max_side, &self.size) {
            (None, _) => self.form.size,
            (_, Some((_, size))) if size.len() == 2 && size.contains(&width) => {
                ((size[0] + size[1] - width).max(1), width)
            }
            _ => (width, width),
        };
        let is_joined =
            |above: &Row<'_>, below: &Row<'_>| below.line.number - above.line.number <= step;
        let mut length: usize = 0;
        for part in rows.chunk_by(is_joined) {
            if length > 0 && length + part.len() > height {
                // A stray empty line leaves two parts that only together make whole boards.
                let is_alike: bool = part.iter().all(|row| row.cells.len() == width);
                if is_alike
                    && !length.is_multiple_of(height)
                    && (length + part.len()).is_multiple_of(height)
                {
                    part[0].line.note("the gap above this row is taken to lie inside a board");
                    length += part.len();
                }
                break;
            }
            length += part.len();
        }
        let (rows, max_side) = (&rows[..length], self.form.max_side.unwrap_or(usize::MAX));
        let fault: InputError = match rows.iter().find(|row| row.cells.len() != width) {
            Some(row) => {
                row.line.error(format!("a row has {width} cells, not {}", row.cells.len()))
            }
            None if height.max(width) > max_side => {
                line.error(format!("a board may be at most {max_side}x{max_side}"))
            }
            None if !length.is_multiple_of(height) => {
                line.error(format!("this board has {length} rows, not {height}"))
            }
            None => {
                rows.chunks(height).for_each(|rows| self.accept_rows(rows, width));
                return length;
            }
        };
        self.size = None;
        (self.deliver)(Err(fault));
        length
    }

    fn accept_rows(&mut self, rows: &[Row<'a>], columns: usize) {
        let cells: Vec<Name> = rows.iter().flat_map(|row| row.cells.iter().copied()).collect();
        let lines: Vec<Line<'a>> = rows.iter().map(|row| row.line).collect();
        self.accept(Lettered { cells, columns, lines, fields: Vec::new(), header: Vec::new() });
    }

    fn accept(&mut self, board: Lettered<'a>) {
        let (rows, columns) = (board.cells.len() / board.columns, board.columns);
        self.found += 1;
        match self.size.take() {
            Some((line, size))
                if size.len() == 2 && size != [rows, columns] && size != [columns, rows] =>
            {
                let cause = format!(
                    "the size is given as {}x{}, but the board is {rows}x{columns}",
                    size[0], size[1]
                );
                return (self.deliver)(Err(line.error(cause)));
            }
            Some((line, size)) if size.len() == 1 && size != [columns] => line.skip(),
            _ => {}
        }
        (self.deliver)(Ok(board));
    }
}
