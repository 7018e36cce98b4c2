//! Running many instances on every core, with the output in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, mpsc};
use std::thread;
use std::time::Instant;

use super::console::{self, Meter};
use super::done::Label;
use super::job::Job;
use super::options::Format;
use super::output::{self, Block, Tally};
use super::task::Task;
use super::{Failure, Status};
use crate::Stop;
use crate::input::{Entry, InputError};

/// An instance that has been read. Its model is made on the thread that searches it.
pub(super) struct Case {
    pub label: Label,
    pub open: Result<Box<dyn Fn() -> Box<dyn Task> + Send + Sync>, InputError>,
}

impl Case {
    pub fn new<P: Clone + Send + Sync + 'static>(
        entry: Result<Entry<P>, InputError>,
        task: impl Fn(P) -> Box<dyn Task> + Send + Sync + 'static,
    ) -> Self {
        match entry {
            Ok(Entry { puzzle, title, stated }) => Self {
                label: Label { title, stated, ..Label::default() },
                open: Ok(Box::new(move || task(puzzle.clone()))),
            },
            Err(error) => Self { label: Label::default(), open: Err(error) },
        }
    }
}

/// Returns the highest status, and why some instance stopped, if one did.
pub(super) fn run(
    job: &Job<'_>,
    cases: &[Case],
    meter: &Meter,
) -> Result<(Status, Option<Stop>), Failure> {
    let (options, started) = (job.options, Instant::now());
    // A name that suits no instance is one mistake, not one for each.
    let mut trials = cases
        .iter()
        .filter_map(|case| case.open.as_ref().ok())
        .take(8)
        .map(|open| job.prepare(&mut *open()));
    if let Some(Err(failure)) =
        trials.next().filter(|first| first.is_err() && trials.all(|other| other.is_err()))
    {
        return Err(failure);
    }
    if options.format == Format::Text {
        console::print(&output::header(!options.explore && !options.check))?;
    }
    let (mut status, mut stop, mut tally) = (Status::Success, None, Tally::default());
    // Timings that are to be compared must not share the machine.
    let workers =
        if options.is_comparison() { 1 } else { job.limits.start().threads().min(cases.len()) };
    in_order(job, cases, workers, |done, block| {
        (status, stop) = (status.max(block.status), block.stop.or(stop));
        tally.add(block.tally);
        meter.around(done, || block.print())
    })?;
    meter.clear();
    let success = if options.check {
        "passed"
    } else if options.explore {
        "complete"
    } else {
        "solved"
    };
    let summary = tally.summary(cases.len(), success, started.elapsed());
    if options.format == Format::Text {
        console::print(&format!("\n{summary}\n"))?
    } else {
        console::note(&summary)
    }
    Ok((status, stop))
}

fn in_order(
    job: &Job<'_>,
    cases: &[Case],
    workers: usize,
    mut deliver: impl FnMut(usize, Block) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (next, memory) = (AtomicUsize::new(0), RwLock::new(()));
    let (sender, receiver) = mpsc::channel();
    let work = |sender: mpsc::Sender<(usize, Block)>| {
        while !console::is_cancelled() {
            let turn = next.fetch_add(1, Relaxed);
            let Some(case) = cases.get(turn) else { break };
            let shared = memory.read().unwrap_or_else(PoisonError::into_inner);
            let mut block = run_case(job, case);
            drop(shared);
            // The limit is on the whole process, so a neighbour may have been to blame.
            if block.stop == Some(Stop::MaxMemory) && workers > 1 {
                let _alone = memory.write().unwrap_or_else(PoisonError::into_inner);
                block = run_case(job, case);
            }
            if sender.send((turn, block)).is_err() {
                break;
            }
        }
    };
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers) {
            scope.spawn(|| work(sender));
        }
        let (mut waiting, mut delivered) = (BTreeMap::new(), 0);
        for (turn, block) in receiver {
            waiting.insert(turn, block);
            while let Some(block) = waiting.remove(&delivered) {
                delivered += 1;
                deliver(delivered, block)?;
            }
        }
        Ok(())
    })
}

fn run_case(job: &Job<'_>, Case { label, open }: &Case) -> Block {
    let done = open.as_ref().map_err(Failure::usage).and_then(|open| job.run(label, &mut *open()));
    done.map(|done| job.write(&done)).unwrap_or_else(|Failure { status, message }| Block {
        text: match job.options.format {
            Format::Text => output::failed_row(label.number),
            Format::Judge => output::NO_ANSWER.into(),
            Format::Json => String::new(),
        },
        errors: vec![format!("instance {}: {message}", label.number)],
        status,
        stop: None,
        tally: Tally { failed: 1, ..Tally::default() },
    })
}
