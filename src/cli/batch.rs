//! Running many instances on every core, with the output in order.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Seek};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, mpsc};
use std::time::Instant;

use rayon::ThreadPoolBuilder;
use tempfile::SpooledTempFile;

use super::options::Options;
use super::printer::Printer;
use super::terminal::{self, ProgressLine};
use super::{Failure, hints, pictures, places};
use crate::Stop;
use crate::engines::Way;
use crate::experiment::{Experiment, Row};
use crate::query::write::{Output, rows, scores};
use crate::query::{Instance, Label, Query, Question, Status, Summary};

/// An instance's output waits in a file once it has this many bytes.
const MOST_IN_MEMORY: usize = 16 << 20;

/// All that one instance adds to the output. It waits here for those before it.
struct Printout {
    text: io::Result<SpooledTempFile>,
    summary: Summary,
    rows: Vec<Row>,
}

/// Returns the highest status. `title` is for a chart, and `unsolvable` for a judge.
pub(super) fn run(
    options: &Options,
    title: &str,
    unsolvable: &'static str,
    instances: &[Instance],
) -> Result<Status, Failure> {
    let labels = Vec::from_iter(instances.iter().map(|instance| &instance.label));
    let printer = &Printer::new(options, unsolvable, &labels)?;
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

    terminal::stream(|out| printer.header(out))?;
    // A ranking takes several of a judge's lines, so a blank one parts it from the next.
    let has_gaps = matches!((printer, query.question), (Printer::Judge(_), Question::Top(_)));
    let (mut summaries, mut experiment) = (Vec::new(), Experiment::new());
    let deliver = |done: usize, Printout { text, summary, rows }: Printout| {
        let Label { number, file, .. } = labels[done - 1];
        experiment.add(rows);
        summaries.push(summary.clone());
        progress_line.around(done, || {
            terminal::stream(|out| {
                if has_gaps && done > 1 {
                    writeln!(out.sink)?;
                }
                io::copy(&mut text?, out.sink).map(drop)
            })?;
            for error in &summary.errors {
                let unnamed = file.iter().filter(|&file| !error.starts_with(file));
                let file = String::from_iter(unnamed.map(|file| format!(" of {file}")));
                terminal::error(&format!("instance {number}{file}: {error}"));
            }
            Ok(())
        })
    };
    let has_peers = options.places.hosts.is_some();
    let ask = |turn: usize| ask(&query, printer, &instances[turn], turn, has_peers);
    let ended = in_order(instances.len(), workers, ask, deliver);
    progress_line.clear();
    ended?;

    let totals = rows::totals(&summaries, instances.len(), query.question, started.elapsed());
    conclude(printer, &|out| {
        writeln!(out.sink, "{totals}")?;
        if options.has_scores() && !experiment.contestants().is_empty() {
            writeln!(out.sink)?;
            scores::table(out, &experiment, &labels[..summaries.len()])?;
        }
        Ok(())
    })?;
    if let Some(stop) = summaries.iter().rev().find_map(|summary| summary.stop)
        && let Some(model) = models().next()
    {
        hints::after(stop, &query, &*model);
    }
    let status = summaries.iter().map(|summary| printer.status(summary)).max().unwrap_or_default();
    pictures::plot(options, &experiment, title)
        .map_err(|failure| Failure { status: status.max(failure.status), ..failure })?;
    Ok(status)
}

/// Prints the summary. It goes to standard error if standard output is for a program.
fn conclude(
    printer: &Printer,
    summary: &dyn Fn(&mut Output<'_>) -> io::Result<()>,
) -> Result<(), Failure> {
    match printer {
        Printer::Text { .. } => terminal::stream(|out| writeln!(out.sink).and(summary(out))),
        Printer::SummaryOnly => terminal::stream(|out| {
            summary(out)?;
            writeln!(out.sink, "--format csv gives a row for each search.")
        }),
        _ => {
            let mut text = Vec::new();
            // Writing to a vector cannot fail.
            let _ = summary(&mut Output { sink: &mut text, paint: |text, _| text.to_owned() });
            terminal::note(String::from_utf8_lossy(&text).trim_end());
            Ok(())
        }
    }
}

/// Each worker takes the next instance in turn, so that the first results are ready first. A
/// parallel iterator would let a worker that waits inside one search steal another, and deadlock.
fn in_order(
    instances: usize,
    workers: usize,
    ask: impl Fn(usize) -> Printout + Sync,
    mut deliver: impl FnMut(usize, Printout) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let pool = ThreadPoolBuilder::new().num_threads(workers).build().map_err(Failure::usage)?;
    let (next, memory) = (AtomicUsize::new(0), RwLock::new(()));
    let (sender, receiver) = mpsc::channel();
    let work = |sender: &mpsc::Sender<(usize, Printout)>| {
        while !terminal::is_cancelled() {
            let turn = next.fetch_add(1, Relaxed);
            if turn >= instances {
                break;
            }
            let shared = memory.read().unwrap_or_else(PoisonError::into_inner);
            let mut printout = ask(turn);
            drop(shared);
            // The limit is on the whole process, so a neighbour may have been to blame.
            if printout.summary.stop == Some(Stop::MaxMemory) && workers > 1 {
                let _alone = memory.write().unwrap_or_else(PoisonError::into_inner);
                printout = ask(turn);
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
    printer: &Printer,
    Instance { label, model }: &Instance,
    turn: usize,
    has_peers: bool,
) -> Printout {
    let mut query: Query = query.clone();
    // Each file numbers its instances from 1, but no two may share a folder.
    let number = if label.file.is_some() { turn + 1 } else { label.number };
    places::enter_instance(&mut query.limits, number);
    let (is_read, mut model) = (model.is_ok(), model.as_ref().map(|model| model()));
    let answer = match &mut model {
        Ok(model) => query.ask(&mut **model, label.stated).map_err(Failure::from),
        Err(error) => Err(Failure::usage(error)),
    };
    let text = spooled(|out| printer.in_batch(out, label, answer.as_ref().ok()));
    let rows = answer.as_ref().map_or(Vec::new(), |answer| answer.rows());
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
    Printout { text, summary, rows }
}

/// What `write` writes, ready to be read.
fn spooled(write: impl FnOnce(&mut Output<'_>) -> io::Result<()>) -> io::Result<SpooledTempFile> {
    let mut sink = BufWriter::new(SpooledTempFile::new(MOST_IN_MEMORY));
    write(&mut Output { sink: &mut sink, paint: terminal::paint })?;
    sink.rewind()?;
    Ok(sink.into_inner()?)
}
