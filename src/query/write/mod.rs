//! Writing answers. They go out piece by piece, since one may be larger than its search.

mod json;
mod text;

use std::io::{self, Write};

pub(super) use json::{Object, cost_value};
pub(crate) use text::duration;
pub(super) use text::{completion, completion_status, stopped};

use super::Label;
use crate::render::text::Paint;

/// Where an answer goes.
pub(crate) struct Output<'a> {
    sink: &'a mut dyn Write,
    paint: Paint,
    /// The instance that the answer is about, if it is about one.
    label: Option<&'a Label>,
    /// After an error nothing more is written, so that writers need not look for one.
    result: io::Result<()>,
}

impl<'a> Output<'a> {
    pub fn new(sink: &'a mut dyn Write, paint: Paint, label: Option<&'a Label>) -> Self {
        Self { sink, paint, label, result: Ok(()) }
    }

    pub fn put(&mut self, text: &str) {
        if self.result.is_ok() {
            self.result = self.sink.write_all(text.as_bytes());
        }
    }

    pub fn finish(self) -> io::Result<()> {
        self.result.and_then(|()| self.sink.flush())
    }
}
