//! What the command does, for the playground and for diagrams that compare engines.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use super::abridged::Abridged;
use super::{Reply, Request, host, random};
use crate::catalogue::{self, Builtin};
use crate::query::write::{Output, picture, text};
use crate::query::{AnyModel, Detail, Input, Label, Loaded, Query, Question};
use crate::render::figure;
use crate::render::text::printable;
use crate::run::Instant;
use crate::{Limits, Progress};

/// Progress is reported this often.
const TICK: Duration = Duration::from_millis(100);

/// The instance that a request is about.
struct Chosen {
    model: Box<dyn AnyModel>,
    label: Label,
    /// How many the text holds.
    instances: usize,
    /// What the reader had to guess.
    notes: Vec<String>,
}

pub(super) fn puzzles() -> Value {
    let describe = |Builtin { description, .. }: Builtin| {
        let options = description.options.iter().map(
            |option| json!({ "name": option.name, "value": option.value, "help": option.help }),
        );
        let (format, sample) = description.file.unzip();
        json!({
            "name": description.name,
            "about": description.about,
            "format": format,
            "sample": sample,
            "options": Value::from_iter(options),
            "generator": description.generator.as_ref().map(random::describe),
        })
    };
    catalogue::all().into_iter().map(describe).collect()
}

pub(super) fn offers(request: &Request) -> Reply {
    let Chosen { model, instances, .. } = load(request)?;
    let list = model.engine_list(&Limits::new())?;
    Ok(json!({
        "engines": Value::from_iter(list.engines.iter().map(|about| about.name)),
        "heuristics": list.heuristics,
        "instances": instances,
    }))
}

/// The text that the command prints, and the page that `--html` writes.
pub(super) fn run(request: &Request) -> Reply {
    let Chosen { mut model, label, notes, .. } = load(request)?;
    let answer = query(request)?.ask(&mut *model, label.stated)?;
    let mut printed = Abridged::default();
    let mut out = Output { sink: &mut printed, paint: |text, _| text.to_owned() };
    notes.iter().try_for_each(|note| writeln!(out.sink, "note: {}", printable(note)))?;
    text::answer(&mut out, &label, &answer)?;
    for error in &answer.summary.errors {
        writeln!(out.sink, "error: {}", printable(error))?;
    }
    Ok(json!({
        "text": printed.into_text(),
        "page": picture::figure(&answer, "").map(|figure| figure::page(&figure)),
    }))
}

pub(super) fn race(request: &Request) -> Reply {
    record(&mut *load(request)?.model, &query(request)?)
}

/// The searches of a query, as a page's script takes them.
pub(super) fn record(model: &mut dyn AnyModel, query: &Query) -> Reply {
    let answer = query.ask(model, Label::default().stated)?;
    Ok(figure::recording(&picture::figure(&answer, "").ok_or("that is no search")?))
}

pub(super) fn query(request: &Request) -> Reply<Query> {
    let mut limits: Limits = Limits::new().on_progress(reporter());
    if let Some(seconds) = request.number("timeout", 0.001)? {
        limits = limits.timeout(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    }
    let engines: String = request.word("engines").unwrap_or("auto".into());
    let heuristics = request.word("heuristic");
    let max_cost = request.word("max-cost").map(|word| word.parse()).transpose();
    Ok(Query {
        question: question(request)?,
        engines: engines.split(',').map(str::to_owned).collect(),
        heuristics: heuristics.iter().flat_map(|all| all.split(',')).map(str::to_owned).collect(),
        weight: request.number("weight", 1.0)?,
        limits,
        max_cost: max_cost.map_err(|cause| format!("--max-cost: {cause}"))?,
        detail: Detail::Recording,
    })
}

fn question(request: &Request) -> Reply<Question> {
    Ok(match request.text("question") {
        "explore" => Question::Explore,
        "check" => Question::Check,
        "distances" => Question::Distances,
        "all-best" => Question::AllBest,
        "top" => Question::Top(request.number("top", 1)?.ok_or("--top needs a number")?),
        "closest" => Question::Closest,
        _ => Question::Solve,
    })
}

fn load(request: &Request) -> Reply<Chosen> {
    let Builtin { description, load } = request.builtin()?;
    let mut input: Input = Input::read("", request.text("text").as_bytes(), |_| Some(b"utf-8"))?;
    let options = description.options.iter().map(|option| option.name);
    input.options = options.filter_map(|name| Some((name, request.word(name)?))).collect();
    input.needs_no_goal = matches!(question(request)?, Question::Explore | Question::Distances);
    let (loaded, notes) = input.load(load);
    // A failure is one text, so the notes go into it.
    let noted =
        |error| notes.iter().fold(format!("{error}"), |all, note| format!("{all}\nnote: {note}"));
    match loaded.map_err(noted)? {
        Loaded::One(model) => Ok(Chosen { model, label: Label::default(), instances: 1, notes }),
        Loaded::Many(all) => {
            let (number, instances) = (request.number("select", 1)?.unwrap_or(1), all.len());
            let missing = format!("there is no instance {number}: the text has {instances}");
            let instance = all.into_iter().nth(number - 1).ok_or(missing)?;
            let label = Label { number, ..instance.label };
            Ok(Chosen { model: instance.model.map_err(noted)?(), label, instances, notes })
        }
    }
}

fn reporter() -> impl Fn(Progress) + Send + Sync {
    let (started, reported) = (Instant::now(), AtomicU64::new(0));
    move |progress: Progress| {
        let tick = started.elapsed().div_duration_f64(TICK) as u64;
        if reported.swap(tick, Ordering::Relaxed) != tick {
            host::tell(&match progress {
                Progress::Searching { expanded, best, .. } => {
                    json!({ "progress": { "expanded": expanded, "best": best } })
                }
                Progress::Building { share } => json!({ "progress": { "built": share } }),
                Progress::Storing { .. } => return,
            });
        }
    }
}
