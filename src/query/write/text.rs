//! Text for people: named fields, tables and boards.

use std::rc::Rc;
use std::time::Duration;

use comfy_table::{CellAlignment, Table, presets};

use super::Output;
use crate::Stop;
use crate::board::Position;
use crate::picture::Scene;
use crate::render::text::{Canvas, Ink, MAX_SIDE, printable};

const LINE_WIDTH: usize = 78;
const KEY_WIDTH: usize = 11;

impl Output<'_> {
    /// The instance's title and details.
    pub fn heading(&mut self) {
        for (key, value) in self.label.into_iter().flat_map(|label| label.fields()) {
            self.field(key, value);
        }
    }

    pub fn field(&mut self, key: &str, value: &str) {
        self.key(key);
        self.put(&(printable(value) + "\n"));
    }

    /// A field of moves. With nothing between them they make one word, left whole for copying.
    pub fn moves(&mut self, key: &str, names: &[Rc<str>], separator: &str) {
        self.key(key);
        let mut column: usize = KEY_WIDTH;
        for (number, name) in names.iter().enumerate() {
            let width: usize = separator.len() + name.chars().count();
            if number > 0 && !separator.is_empty() && column + width > LINE_WIDTH {
                self.put(&format!("\n{:KEY_WIDTH$}", ""));
                column = KEY_WIDTH;
            } else if number > 0 {
                self.put(separator);
            }
            self.put(&printable(name));
            column += width;
        }
        self.put(if names.is_empty() { "none: the start is a goal\n" } else { "\n" });
    }

    /// A table whose first row is its header. The first `words` columns are aligned to the left,
    /// and the rest, which are numbers, to the right.
    pub fn table(&mut self, rows: &[Vec<String>], words: usize) {
        for line in self.table_lines(rows, words) {
            self.put(&(line + "\n"));
        }
    }

    pub fn table_lines(&self, rows: &[Vec<String>], words: usize) -> Vec<String> {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).add_rows(rows);
        for (number, column) in table.column_iter_mut().enumerate() {
            let side = if number < words { CellAlignment::Left } else { CellAlignment::Right };
            column.set_padding((0, 2)).set_cell_alignment(side);
        }
        let line = |(number, line): (usize, String)| match number {
            0 => (self.paint)(line.trim_end(), Ink::Heading),
            _ => line.trim_end().to_owned(),
        };
        table.lines().enumerate().map(line).collect()
    }

    /// A scene with whatever `draw` puts on it, unless it is a graph or too large. Says which.
    pub fn board(&mut self, scene: Option<&Scene>, draw: impl FnOnce(&mut Canvas<'_>)) -> bool {
        let Some(scene) = scene.filter(|scene| scene.network.is_none()) else { return false };
        let (rows, columns) = (scene.rows, scene.columns);
        if rows.max(columns) > MAX_SIDE {
            let size: String = format!("a board of {rows}x{columns}");
            self.put(&format!(
                "({size} is too large to draw here; --svg and --html show a search on it)\n\n"
            ));
            return false;
        }
        let mut canvas = Canvas::new(scene, Position::new(0, 0), MAX_SIDE, MAX_SIDE);
        draw(&mut canvas);
        self.put(&(canvas.lines(self.paint).join("\n") + "\n\n"));
        true
    }

    fn key(&mut self, key: &str) {
        self.put(&(self.paint)(&format!("{key:KEY_WIDTH$}"), Ink::Heading));
    }
}

pub(crate) fn stopped(stop: Stop) -> String {
    format!("stopped ({stop})")
}

/// How work that visits every state ended.
pub(crate) fn completion(stop: Option<Stop>) -> String {
    stop.map_or("complete".into(), stopped)
}

/// The same as one word, for JSON.
pub(crate) fn completion_status(stop: Option<Stop>) -> &'static str {
    stop.map_or("complete", |_| "stopped")
}

/// A time, to about three digits.
pub(crate) fn duration(time: Duration) -> String {
    let (value, unit) = match time.as_secs_f64() {
        seconds if seconds >= 1.0 => (seconds, "s"),
        seconds if seconds >= 1e-3 => (seconds * 1e3, "ms"),
        seconds => (seconds * 1e6, "µs"),
    };
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}
