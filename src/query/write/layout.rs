//! The parts that text for people is made of: named fields and tables.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use console::{Alignment, measure_text_width, pad_str};

use crate::query::Label;
use crate::render::text::{Ink, Paint, printable};

const LINE_WIDTH: usize = 78;
const KEY_WIDTH: usize = 11;

/// Where text goes, and how it is coloured.
pub(crate) struct Output<'a> {
    pub sink: &'a mut dyn Write,
    pub paint: Paint,
}

impl Output<'_> {
    /// The instance's title and details.
    pub(super) fn label(&mut self, label: &Label) -> io::Result<()> {
        label.fields().try_for_each(|(key, value)| self.field(key, value))
    }

    pub(crate) fn field(&mut self, key: &str, value: impl Display) -> io::Result<()> {
        self.key(key)?;
        writeln!(self.sink, "{}", printable(&value.to_string()))
    }

    /// A field of moves, wrapped between them and never inside one. With nothing between them
    /// they make one word, which is left whole for copying.
    pub(crate) fn moves(&mut self, names: &[Rc<str>], separator: &str) -> io::Result<()> {
        self.key("moves")?;
        let mut column = KEY_WIDTH;
        for (number, name) in names.iter().enumerate() {
            let width = separator.len() + name.chars().count();
            if number > 0 && !separator.is_empty() && column + width > LINE_WIDTH {
                write!(self.sink, "\n{:KEY_WIDTH$}", "")?;
                column = KEY_WIDTH;
            } else if number > 0 {
                self.sink.write_all(separator.as_bytes())?;
            }
            self.sink.write_all(printable(name).as_bytes())?;
            column += width;
        }
        writeln!(self.sink, "{}", if names.is_empty() { "none: the start is a goal" } else { "" })
    }

    /// A table whose first row is its header. The columns in `numbers` are aligned to the right.
    pub(super) fn table(&mut self, rows: &[Vec<String>], numbers: Range<usize>) -> io::Result<()> {
        let lines = aligned(rows, numbers);
        writeln!(self.sink, "{}", (self.paint)(&lines[0], Ink::Heading))?;
        lines[1..].iter().try_for_each(|line| writeln!(self.sink, "{line}"))
    }

    fn key(&mut self, key: &str) -> io::Result<()> {
        write!(self.sink, "{}", (self.paint)(&format!("{key:KEY_WIDTH$}"), Ink::Heading))
    }
}

/// The rows as lines, with each column as wide as its widest cell.
pub(super) fn aligned(rows: &[Vec<String>], numbers: Range<usize>) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let widths = Vec::from_iter((0..rows[0].len()).filter_map(width));
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let side = if numbers.contains(&column) { Alignment::Right } else { Alignment::Left };
            pad_str(cell, widths[column], side, None)
        });
        Vec::from_iter(cells).join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A row of a table.
pub(super) fn cells<const N: usize>(cells: [&dyn Display; N]) -> Vec<String> {
    cells.map(ToString::to_string).to_vec()
}

/// A time, to about three digits.
pub(super) fn duration(time: Duration) -> String {
    let (value, unit) = match time.as_secs_f64() {
        seconds if seconds >= 1.0 => (seconds, "s"),
        seconds if seconds >= 1e-3 => (seconds * 1e3, "ms"),
        // A browser's clock may tick only once in a millisecond.
        _ if cfg!(target_family = "wasm") => return "<1 ms".into(),
        seconds => (seconds * 1e6, "µs"),
    };
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}
