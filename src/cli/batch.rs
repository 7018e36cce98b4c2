//! Running many instances on every core, with the output in order.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Seek};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, mpsc};
use std::time::Instant;

use rayon::ThreadPoolBuilder;
use tempfile::SpooledTempFile;

use super::options::{Format, Options};
use super::printer::Printer;
use super::terminal::{self, ProgressLine};
use super::{Failure, hints, places};
use crate::Stop;
use crate::engines::Way;
use crate::query::write::{Output, rows};
use crate::query::{Instance, Query, Question, Status, Summary};

/// An instance's output waits in a file once it has this many bytes.
const MOST_IN_MEMORY: usize = 16 << 20;

/// All that one instance adds to the output. It waits here for those before it.
struct Printout {
    text: io::Result<SpooledTempFile>,
    summary: Summary,
}

/// Returns the highest status.
pub(super) fn run(
    options: &Options,
    printer: Printer,
    instances: &[Instance],
) -> Result<Status, Failure> {
    let (started, progress_line) = (Instant::now(), ProgressLine::new(instances.len()));
    let query = options.places.apply(options.query(progress_line.limits(), true))?;
    let models = || instances.iter().filter_map(|instance| Some(instance.model.as_ref().ok()?()));
    // A name that suits no instance is one mistake, not one for each.
    let mut trials = models().take(8).map(|mut model| query.prepare(&mut *model));
    if let Some(Err(error)) = trials.next()
        && trials.all(|other| other.is_err())
    {
        return Err(error.into());
    }
    // Timings that are to be compared must not share the machine, nor searches that plan on all
    // of its memory.
    let is_serial = options.is_comparison() || query.runs(Way::writes_files);
    let workers = if is_serial { 1 } else { query.limits.start().threads().min(instances.len()) };

    let is_table = printer.format == Format::Text;
    if is_table {
        terminal::stream(|out| rows::header(out, query.question))?;
    }
    // A ranking takes several of a judge's lines, so a blank one parts it from the next.
    let has_gaps = printer.format == Format::Judge && matches!(query.question, Question::Top(_));
    let mut summaries = Vec::new();
    let deliver = |done: usize, Printout { text, summary }: Printout| {
        let number = instances[done - 1].label.number;
        summaries.push(summary.clone());
        progress_line.around(done, || {
            terminal::stream(|out| {
                if has_gaps && done > 1 {
                    writeln!(out.sink)?;
                }
                io::copy(&mut text?, out.sink).map(drop)
            })?;
            for error in &summary.errors {
                terminal::error(&format!("instance {number}: {error}"));
            }
            Ok(())
        })
    };
    let has_peers = options.places.hosts.is_some();
    let ended = in_order(instances, workers, |one| ask(&query, printer, one, has_peers), deliver);
    progress_line.clear();
    ended?;

    let last_line = rows::totals(&summaries, instances.len(), query.question, started.elapsed());
    if is_table {
        terminal::print(&format!("\n{last_line}\n"))?
    } else {
        terminal::note(&last_line)
    }
    if let Some(stop) = summaries.iter().rev().find_map(|summary| summary.stop)
        && let Some(model) = models().next()
    {
        hints::after(stop, &query, &*model);
    }
    Ok(summaries.iter().map(|summary| printer.status(summary)).max().unwrap_or_default())
}

/// Each worker takes the next instance in turn, so that the first results are ready first. A
/// parallel iterator would let a worker that waits inside one search steal another, and deadlock.
fn in_order(
    instances: &[Instance],
    workers: usize,
    ask: impl Fn(&Instance) -> Printout + Sync,
    mut deliver: impl FnMut(usize, Printout) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let pool = ThreadPoolBuilder::new().num_threads(workers).build().map_err(Failure::usage)?;
    let (next, memory) = (AtomicUsize::new(0), RwLock::new(()));
    let (sender, receiver) = mpsc::channel();
    let work = |sender: &mpsc::Sender<(usize, Printout)>| {
        while !terminal::is_cancelled() {
            let turn = next.fetch_add(1, Relaxed);
            let Some(instance) = instances.get(turn) else { break };
            let shared = memory.read().unwrap_or_else(PoisonError::into_inner);
            let mut printout = ask(instance);
            drop(shared);
            // The limit is on the whole process, so a neighbour may have been to blame.
            if printout.summary.stop == Some(Stop::MaxMemory) && workers > 1 {
                let _alone = memory.write().unwrap_or_else(PoisonError::into_inner);
                printout = ask(instance);
            }
            if sender.send((turn, printout)).is_err() {
                break;
            }
        }
    };
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(move |_, _| work(&sender));
        let (mut waiting, mut delivered) = (BTreeMap::new(), 0);
        for (turn, printout) in receiver {
            waiting.insert(turn, printout);
            while let Some(printout) = waiting.remove(&delivered) {
                delivered += 1;
                deliver(delivered, printout)?;
            }
        }
        Ok(())
    })
}

fn ask(
    query: &Query,
    printer: Printer,
    Instance { label, model }: &Instance,
    has_peers: bool,
) -> Printout {
    let mut query: Query = query.clone();
    places::enter_instance(&mut query.limits, label.number);
    let (is_read, mut model) = (model.is_ok(), model.as_ref().map(|model| model()));
    let answer = match &mut model {
        Ok(model) => query.ask(&mut **model, label.stated).map_err(Failure::from),
        Err(error) => Err(Failure::usage(error)),
    };
    let text = spooled(|out| printer.in_batch(out, label, answer.as_ref().ok()));
    let summary: Summary = match answer {
        Ok(answer) => answer.into_summary(),
        Err(Failure { status, message }) => {
            Summary { status, errors: vec![message], ..Summary::default() }
        }
    };
    // A peer that has left would be waited for again at each instance.
    let has_failed: bool = is_read && summary.status == Status::BadInput;
    if has_peers && (has_failed || summary.stop == Some(Stop::Cancelled)) {
        terminal::CANCELLED.store(true, Relaxed);
    }
    Printout { text, summary }
}

/// What `write` writes, ready to be read.
fn spooled(write: impl FnOnce(&mut Output<'_>) -> io::Result<()>) -> io::Result<SpooledTempFile> {
    let mut sink = BufWriter::new(SpooledTempFile::new(MOST_IN_MEMORY));
    write(&mut Output { sink: &mut sink, paint: terminal::paint })?;
    sink.rewind()?;
    Ok(sink.into_inner()?)
}
