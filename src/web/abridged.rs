//! Text that loses its middle when it grows too long. An answer's result is at one of its ends.

use std::collections::VecDeque;
use std::io;

/// The bytes kept at each end. More would be slow to lay out.
const KEPT: usize = 100_000;

#[derive(Default)]
pub(super) struct Abridged {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    is_cut: bool,
}

impl Abridged {
    pub fn into_text(mut self) -> String {
        if self.is_cut {
            // Only whole lines are shown.
            let is_break = |&byte: &u8| byte == b'\n';
            self.head.truncate(self.head.iter().rposition(is_break).map_or(0, |at| at + 1));
            self.head.extend("… the middle is left out here; the command prints it all …".bytes());
            self.tail.drain(..self.tail.iter().position(is_break).unwrap_or(0));
        }
        self.head.extend(self.tail);
        String::from_utf8_lossy(&self.head).into_owned()
    }
}

impl io::Write for Abridged {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (first, rest) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend(first);
        self.tail.extend(rest);
        if self.tail.len() > KEPT {
            self.tail.drain(..self.tail.len() - KEPT);
            self.is_cut = true;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
