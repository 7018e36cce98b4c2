//! Reading what the caller says comes next.

use std::fmt::Display;
use std::str::FromStr;

use super::lines::{AllLines, is_separator, split_field};
use super::{Drawing, InputError, Line, Notes, Rows, quote};

const DIGITS: &str = "0123456789";

/// Reads numbers, words and boards in the order in which you ask for them, as a judge's format
/// lists them. Each call takes a name for what it reads, which an error repeats.
///
/// Any mix of spaces, tabs, line ends, commas, semicolons and brackets may stand between values.
/// Comments are skipped. So are a title above the first number, a label such as `n =`, and a remark
/// after a line's numbers, each with a [note](Scanner::notes).
///
/// ```
/// use statesearch::input::Scanner;
///
/// let mut input = Scanner::new("2 3\nS.#\n..E\n10 2.5 30\n");
/// let height: usize = input.number("the height")?;
/// let width: usize = input.number("the width")?;
/// let board = input.rows(height, width, "S.#E")?;
/// let tolls: Vec<f64> = input.line("a toll")?;
/// input.finish()?;
/// assert_eq!((board.columns(), tolls), (3, vec![10.0, 2.5, 30.0]));
///
/// let error = Scanner::new("1 2\n3 x").numbers::<u32>(4, "a weight").unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 3: a weight must be a whole number, not \"x\"");
/// # Ok::<(), statesearch::input::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scanner<'a> {
    text: &'a str,
    below: AllLines<'a>,
    /// The line that was read from last, with only its unread part as the text.
    current: Line<'a>,
    has_begun: bool,
    notes: Notes,
}

fn is_gap(c: char) -> bool {
    is_separator(c) || "[](){}".contains(c)
}

impl<'a> Scanner<'a> {
    /// A scanner at the start of `text`.
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            below: AllLines::new(text),
            current: Line::new(1, ""),
            has_begun: false,
            notes: Notes::default(),
        }
    }

    /// What has been skipped so far.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The next number, on this line or a later one. `T` is any type of integer or float.
    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T, InputError> {
        let field: &str = self.numeral(what, "0.5".parse::<T>().is_ok())?;
        self.current.parse(field, what).map_err(|error| self.or_foreign(error, what))
    }

    /// The next `count` numbers, however they are spread over lines.
    pub fn numbers<T: FromStr>(&mut self, count: usize, what: &str) -> Result<Vec<T>, InputError> {
        (0..count).map(|_| self.number(what)).collect()
    }

    /// The numbers that are left on this line, or if there are none, all those of the next.
    pub fn line<T: FromStr>(&mut self, what: &str) -> Result<Vec<T>, InputError> {
        let mut numbers: Vec<T> = vec![self.number(what)?];
        while self.drop_remark() {
            numbers.push(self.number(what)?);
        }
        Ok(numbers)
    }

    /// The next `count` numbers, which must fill a line or a pair of brackets. So a table that is
    /// laid out in some other way is an error, and is not misread.
    ///
    /// ```
    /// let mut input = statesearch::input::Scanner::new("[[1, 2], [3, 4]]\n5 6 7");
    /// assert_eq!(input.line_of(2, "a side"), Ok(vec![1, 2]));
    /// assert_eq!(input.line_of(2, "a side"), Ok(vec![3, 4]));
    /// let error = input.line_of::<u32>(2, "a side").unwrap_err();
    /// assert_eq!(error.to_string(), "line 2: expected 2 numbers, each a side, but found 3");
    /// ```
    pub fn line_of<T: FromStr>(&mut self, count: usize, what: &str) -> Result<Vec<T>, InputError> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let mut numbers: Vec<T> = vec![self.number(what)?];
        while !self.is_closed() && self.drop_remark() {
            numbers.push(self.number(what)?);
        }
        let found: usize = numbers.len();
        if found == count {
            return Ok(numbers);
        }
        let comma = decimal_comma(Line::new(self.current.number, self.current.whole));
        let hint = comma.map_or(String::new(), |text| format!(" ({} counts as two)", quote(text)));
        let plural: &str = if count == 1 { "" } else { "s" };
        Err(self.error(format!(
            "expected {count} number{plural}, each {what}, but found {found}{hint}"
        )))
    }

    /// The next word. One in quotes may hold spaces.
    pub fn word(&mut self, what: &str) -> Result<&'a str, InputError> {
        while !self.has_more_on_line() {
            self.current = self.line_below("").ok_or_else(|| self.ends_before(what))?;
            self.refuse_empty_cells()?;
        }
        let (word, rest) = split_field(self.current.text, is_gap).unwrap_or_default();
        (self.current.text, self.has_begun) = (rest, true);
        Ok(word)
    }

    /// The next `height` lines, as rows of `width` cells that [`Rows::parse`] would take. They may
    /// also be an array of rows.
    pub fn rows(
        &mut self,
        height: usize,
        width: usize,
        alphabet: &str,
    ) -> Result<Rows, InputError> {
        let (header, mut rows) = (self.current, Vec::new());
        while rows.len() < height {
            // An array may share the line of the numbers before it.
            let next = match self.drop_remark() {
                true => Some(self.current),
                false if alphabet.contains(' ') => self.below.next(),
                false => self.line_below(alphabet),
            };
            let Some(line) = next else {
                let found = rows.len();
                let cause =
                    format!("the size is given as {height}x{width}, but {found} rows follow");
                return Err(header.error(cause));
            };
            let line = Line {
                text: line
                    .text
                    .trim_start_matches(|c| line.number == header.number && is_separator(c)),
                ..line
            };
            self.current = line.without_remark(alphabet).unlabelled(alphabet, &mut self.notes);
            if rows.is_empty()
                && !alphabet.contains('[')
                && self.current.text.trim_start().starts_with(['[', '{'])
            {
                return self.array(height, width, alphabet);
            }
            rows.push(self.current);
            self.current.text = "";
        }
        self.has_begun = true;
        Rows::from_drawing(&Drawing { rows, width: Some(width) }, alphabet)
    }

    /// Rows in brackets. Each is one word, or a word for each cell.
    fn array(&mut self, height: usize, width: usize, alphabet: &str) -> Result<Rows, InputError> {
        let mut board = Rows::default();
        for _ in 0..height {
            let mut cells = vec![self.word("a row")?];
            while !self.is_closed() && cells[0].len() != width {
                cells.push(self.word("a cell")?);
            }
            board.push_cells(self.current, cells.into_iter(), alphabet)?;
            if board.columns() != width {
                return Err(self.error(format!("expected a row of {width} cells")));
            }
        }
        Ok(board)
    }

    /// Whether a closing bracket comes next on this line.
    fn is_closed(&self) -> bool {
        self.current.text.trim_start_matches(is_separator).starts_with([']', ')', '}'])
    }

    /// Leaves this line, and returns the whole of the next that is no comment.
    pub fn next_line(&mut self) -> Option<Line<'a>> {
        let line: Line<'a> = self.line_below("")?;
        (self.current, self.has_begun) = (Line { text: "", ..line }, true);
        Some(line)
    }

    /// Whether nothing is left to read.
    pub fn is_at_end(&self) -> bool {
        self.clone().unread().is_none()
    }

    /// Fails if anything is left to read, so that no data is ignored.
    pub fn finish(&mut self) -> Result<(), InputError> {
        let Some(line) = self.unread() else { return Ok(()) };
        let rest: &str = line.text.trim_start_matches(is_separator);
        Err(line.error_at(rest, format!("there is more than expected: {}", quote(rest))))
    }

    /// An error on the line that was read last, for a value that is a number but not a right one.
    pub fn error(&self, cause: impl Display) -> InputError {
        self.current.error(cause)
    }

    /// The text of the next number.
    fn numeral(&mut self, what: &str, takes_decimals: bool) -> Result<&'a str, InputError> {
        while !self.drop_remark() {
            let line: Line<'_> = self.line_below(DIGITS).ok_or_else(|| self.ends_before(what))?;
            if !self.has_begun && is_title(line) {
                self.notes.skip(line);
                continue;
            }
            self.current = line;
            self.refuse_empty_cells()?;
            if takes_decimals && let Some(number) = decimal_comma(line) {
                let cause =
                    format!("{} may be one number or two: write 2.5, or 2, 5", quote(number));
                return Err(line.error_at(number, cause));
            }
        }
        // A label may stand before any number, as in `n = 3, k = 2`.
        let rest: &str = self.current.text.trim_start_matches(is_separator);
        if rest.starts_with(char::is_alphabetic) {
            self.current = Line { text: rest, ..self.current }.unlabelled(DIGITS, &mut self.notes);
        }
        self.word(what)
    }

    /// Skips a remark that is all that is left of the line, and says whether anything else is left.
    fn drop_remark(&mut self) -> bool {
        let rest: &str = self.current.text.trim_start();
        let is_marked: bool = ["#", "//", "<-", "←"].iter().any(|mark| rest.starts_with(mark));
        let is_words = || !rest.contains(|c: char| c.is_ascii_digit()) && rest.contains(' ');
        let is_remark: bool =
            is_marked || (self.has_begun && is_words() && self.current.is_prose(""));
        if is_remark && self.current.text.len() < self.current.whole.trim_end().len() {
            self.notes
                .at(self.current.number, format_args!("skipped as a remark: {}", quote(rest)));
            self.current.text = "";
        }
        self.has_more_on_line()
    }

    fn has_more_on_line(&self) -> bool {
        !self.current.text.chars().all(is_gap)
    }

    fn line_below(&mut self, alphabet: &str) -> Option<Line<'a>> {
        self.below.find(|line| !line.is_blank() && !line.is_comment(alphabet))
    }

    fn unread(&mut self) -> Option<Line<'a>> {
        while !self.drop_remark() {
            self.current = self.line_below("")?;
        }
        Some(self.current)
    }

    /// Tabs often only line numbers up, but two commas have a cell between them.
    fn refuse_empty_cells(&self) -> Result<(), InputError> {
        if self.current.text.contains([',', ';']) { self.current.cells().map(drop) } else { Ok(()) }
    }

    fn ends_before(&self, what: &str) -> InputError {
        self.or_foreign(self.error(format!("the input ends where {what} should follow")), what)
    }

    fn or_foreign(&self, error: InputError, what: &str) -> InputError {
        InputError::foreign(self.text, what).unwrap_or(error)
    }
}

/// Whether a line above the first number is words, and neither a value's label nor a slip.
fn is_title(line: Line<'_>) -> bool {
    let (label, rest) = line.without_label(DIGITS);
    let has_label = !label.is_empty() && !rest.without_comment().is_prose(DIGITS);
    !has_label
        && !line.text.trim_start().starts_with(|c: char| c.is_ascii_digit())
        && line.without_comment().is_title(DIGITS, Some(Line::new(0, "0 0")))
}

/// A number such as `2,5`, on a line where something else separates the numbers.
fn decimal_comma(line: Line<'_>) -> Option<&str> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let mut parts = line.text.trim_start().split([' ', '\t', ';']);
    parts.clone().nth(1)?;
    parts.find(|part| part.split_once(',').is_some_and(|(a, b)| is_digits(a) && is_digits(b)))
}
