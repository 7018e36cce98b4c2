//! The last line of a batch.

use std::time::Duration;

use crate::query::{Agreement, Question, Status, Summary, duration};

/// How many instances ended each way.
#[derive(Default)]
pub(super) struct Tally {
    settled: usize,
    unsolvable: usize,
    stopped: usize,
    failed: usize,
    agree: usize,
    differ: usize,
}

impl Tally {
    pub fn add(&mut self, summary: &Summary) {
        self.agree += usize::from(summary.agreement == Some(Agreement::Agrees));
        self.differ += usize::from(summary.agreement > Some(Agreement::Agrees));
        *match summary.status {
            Status::Success => &mut self.settled,
            Status::Unsolvable => &mut self.unsolvable,
            Status::Stopped => &mut self.stopped,
            Status::BadInput | Status::Wrong => &mut self.failed,
        } += 1;
    }

    pub fn text(&self, instances: usize, question: Question, time: Duration) -> String {
        let Self { settled, unsolvable, stopped, failed, agree, differ } = *self;
        let (time, success) = (duration(time), question.success());
        let mut text =
            format!("{instances} instances in {time}: {settled} {success}, {stopped} stopped");
        let not_begun: usize = instances - settled - unsolvable - stopped - failed;
        for (count, word) in
            [(unsolvable, "unsolvable"), (failed, "failed"), (not_begun, "not begun")]
        {
            if count > 0 {
                text += &format!(", {count} {word}");
            }
        }
        if agree + differ > 0 {
            text += &format!("; {agree} of {} agree with the file", agree + differ);
        }
        text
    }
}
