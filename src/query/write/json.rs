//! JSON: a record on each line.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::query::answer::Records;
use crate::query::any_model::EngineList;
use crate::query::{Answer, Label};
use crate::render::text::is_hazard;

pub(crate) fn answer(out: &mut dyn Write, label: &Label, answer: &Answer<'_>) -> io::Result<()> {
    match &answer.records {
        Records::Searches { searches, .. } | Records::Ranking(searches) => {
            searches.iter().try_for_each(|search| labelled(out, label, search))
        }
        Records::Explorations(all) => all.iter().try_for_each(|one| labelled(out, label, one)),
        Records::Check(check) => labelled(out, label, check),
        Records::Hardest(hardest) => labelled(out, label, hardest),
        Records::Judged(judged) => labelled(out, label, judged),
        Records::Distances(distances) => labelled(out, label, distances),
    }
}

pub(crate) fn engine_list(out: &mut dyn Write, list: &EngineList) -> io::Result<()> {
    #[derive(Serialize)]
    struct Engine {
        algo: &'static str,
        guarantee: String,
        source: &'static str,
        algorithm: Option<String>,
        way: Option<String>,
    }

    let (algo, guarantee) = ("auto", list.auto_guarantee().to_string());
    line(out, &Engine { algo, guarantee, source: "statesearch", algorithm: None, way: None })?;
    list.engines.iter().try_for_each(|about| {
        let (algo, guarantee, source) = (about.name, about.guarantee.to_string(), about.source);
        let (algorithm, way) = (Some(about.algorithm.to_string()), Some(about.way.to_string()));
        line(out, &Engine { algo, guarantee, source, algorithm, way })
    })
}

/// A record, with the fields that say which instance it is about.
fn labelled(out: &mut dyn Write, label: &Label, record: &impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Labelled<'a, R> {
        instance: String,
        #[serde(flatten)]
        record: R,
        #[serde(flatten)]
        label: BTreeMap<&'a str, &'a str>,
    }

    let (instance, label) = (label.number.to_string(), label.fields().collect());
    line(out, &Labelled { instance, record, label })
}

pub(crate) fn line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, TerminalSafe))?;
    out.write_all(b"\n")
}

/// Also escapes the characters that JSON allows, but that could steer a terminal.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W>(&mut self, out: &mut W, mut text: &str) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        while let Some((at, hazard)) = text.char_indices().find(|&(_, c)| is_hazard(c)) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(hazard))?;
            text = &text[at + hazard.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}
