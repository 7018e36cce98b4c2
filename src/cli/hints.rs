//! Notes on what can be done about a search that was stopped.

use indicatif::HumanBytes;

use super::terminal::note;
use crate::engines::Way;
use crate::query::{AnyModel, Query};
use crate::{Limits, Stop};

pub(super) fn after(stop: Stop, query: &Query, model: &dyn AnyModel) {
    about_the_limit(stop, &query.limits);
    if query.question.takes_engines() {
        about_the_disk(stop, query, model);
    }
}

fn about_the_limit(stop: Stop, limits: &Limits) {
    note(&match stop {
        Stop::MaxMemory => format!(
            "stopped at the memory limit of {}. Raise --max-memory, or try a stronger heuristic or idastar, which stores \
             only its path. If the states never end, the model needs a bound",
            HumanBytes(limits.memory_limit().unwrap_or(0)),
        ),
        Stop::Timeout => format!(
            "stopped after {:?}; --timeout allows longer",
            limits.timeout.unwrap_or_default()
        ),
        Stop::MaxExpanded => format!(
            "stopped at the limit of {} expansions; --max-expanded allows more",
            limits.max_expanded.unwrap_or(0)
        ),
        Stop::Cancelled | Stop::MaxCost => return,
    });
}

fn about_the_disk(stop: Stop, query: &Query, model: &dyn AnyModel) {
    let offers_disk = model.engines().iter().any(|about| about.way == Way::Disk);
    match stop {
        Stop::MaxMemory if offers_disk && !query.runs(Way::writes_files) => {
            note("--algo disk-bfs keeps its states on disk, and stays within the limit");
        }
        Stop::Timeout | Stop::Cancelled | Stop::MaxExpanded
            if query.runs(|way| way == Way::Disk) =>
        {
            note(match query.limits.work_dir {
                Some(_) => "the same command goes on from the last whole layer",
                None => "with --work-dir, disk-bfs keeps its layers and can go on from them",
            });
        }
        _ => {}
    }
}
