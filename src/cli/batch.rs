//! Running many instances on every core, with the output in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, mpsc};
use std::thread;
use std::time::Instant;

use super::Failure;
use super::console::{self, Meter};
use super::options::Format;
use super::printer::Printer;
use super::tally::Tally;
use crate::Stop;
use crate::query::{Instance, Output, Query, Status, Summary};

/// All that one instance adds to the output. It waits here for those before it.
struct Printout {
    number: usize,
    text: Vec<u8>,
    summary: Summary,
}

/// Returns the highest status, and why some instance stopped, if one did.
pub(super) fn run(
    query: &Query,
    printer: Printer,
    instances: &[Instance],
    workers: usize,
    meter: &Meter,
) -> Result<(Status, Option<Stop>), Failure> {
    let started = Instant::now();
    // A name that suits no instance is one mistake, not one for each.
    let models = instances.iter().filter_map(|instance| instance.model.as_ref().ok());
    let mut trials = models.take(8).map(|model| query.prepare(&mut *model()));
    if let Some(Err(error)) =
        trials.next().filter(|first| first.is_err() && trials.all(|other| other.is_err()))
    {
        return Err(error.into());
    }
    console::print(&printer.batch_header(query.question))?;
    let (mut status, mut stop, mut tally) = (Status::Success, None, Tally::default());
    let deliver = |done: usize, Printout { number, text, summary }: Printout| {
        (status, stop) = (status.max(printer.status(&summary)), summary.stop.or(stop));
        tally.add(&summary);
        meter.around(done, || {
            console::print(&String::from_utf8_lossy(&text))?;
            for error in &summary.errors {
                console::error(&format!("instance {number}: {error}"));
            }
            Ok(())
        })
    };
    in_order(instances, workers, |instance| ask(query, printer, instance), deliver)?;
    meter.clear();
    let last_line: String = tally.text(instances.len(), query.question, started.elapsed());
    if printer.format == Format::Text {
        console::print(&format!("\n{last_line}\n"))?
    } else {
        console::note(&last_line)
    }
    Ok((status, stop))
}

fn in_order(
    instances: &[Instance],
    workers: usize,
    ask: impl Fn(&Instance) -> Printout + Sync,
    mut deliver: impl FnMut(usize, Printout) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (next, memory) = (AtomicUsize::new(0), RwLock::new(()));
    let (sender, receiver) = mpsc::channel();
    let work = |sender: mpsc::Sender<(usize, Printout)>| {
        while !console::is_cancelled() {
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
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers) {
            scope.spawn(|| work(sender));
        }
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

fn ask(query: &Query, printer: Printer, Instance { label, model }: &Instance) -> Printout {
    let mut query: Query = query.clone();
    query.limits.work_dir.iter_mut().for_each(|dir| dir.push(format!("instance-{}", label.number)));
    let (is_read, mut model) = (model.is_ok(), model.as_ref().map(|model| model()));
    let answer = match &mut model {
        Ok(model) => query.ask(&mut **model, label.stated).map_err(Failure::from),
        Err(error) => Err(Failure::usage(error)),
    };
    let mut text: Vec<u8> = Vec::new();
    let out = &mut Output::new(&mut text, console::paint, Some(label));
    printer.in_batch(label, answer.as_deref().ok(), out);
    let summary: Summary = match answer {
        Ok(answer) => answer.summary(),
        Err(Failure { status, message }) => {
            Summary { status, errors: vec![message], ..Summary::default() }
        }
    };
    // A peer that has left would be waited for again at each instance.
    let has_failed: bool = is_read && summary.status == Status::BadInput;
    if query.limits.has_peers() && (has_failed || summary.stop == Some(Stop::Cancelled)) {
        console::CANCELLED.store(true, Relaxed);
    }
    Printout { number: label.number, text, summary }
}
