//! The summary that ends a comparison of many instances.

use std::io;

use super::Output;
use super::layout::cells;
use crate::experiment::{Experiment, Group, Score};
use crate::query::Label;
use crate::render::text::printable;

/// With more groups than this, the summary would need a summary.
const MAX_GROUPS: usize = 40;

/// The groups by depth, unless more than a quarter of them hold only one instance.
pub(crate) fn by_shared_depth(experiment: &Experiment) -> Option<Vec<(f64, Group<'_>)>> {
    let groups = experiment.by_depth();
    let lone = groups.iter().filter(|(_, group)| group.instances == 1).count();
    ((1..=MAX_GROUPS).contains(&groups.len()) && 4 * lone <= groups.len()).then_some(groups)
}

/// A table by file, or else by depth, and then for all the instances, which have these `labels`.
pub(crate) fn table(
    out: &mut Output<'_>,
    experiment: &Experiment,
    labels: &[&Label],
) -> io::Result<()> {
    let (key, mut groups) = match by_file(experiment, labels) {
        Some(files) => ("file", files),
        None => {
            let depths = by_shared_depth(experiment).into_iter().flatten();
            ("depth", depths.map(|(depth, group)| (rounded(depth), group)).collect())
        }
    };
    if !matches!(&groups[..], [(_, only)] if only.instances == labels.len()) {
        groups.push(("all".into(), experiment.overall()));
    }
    let header =
        [key, "engine", "solved", "averaged", "expanded", "generated", "branching", "time"];
    let mut rows = vec![header.map(String::from).to_vec()];
    for (name, group) in &groups {
        rows.extend(group.scores.iter().map(|score| row(name, group, score)));
    }
    out.table(&rows, 2..usize::MAX)?;
    let first = printable(&experiment.contestants()[0].to_string());
    writeln!(out.sink, "\naveraged: the instances that all solved. The means cover only those.")?;
    writeln!(out.sink, "time: the geometric mean of the ratios to {first}.")
}

/// A depth, which may be a fraction, to four places at most.
pub(crate) fn rounded(depth: f64) -> String {
    ((depth * 1e4).round() / 1e4).to_string()
}

fn by_file<'a>(experiment: &'a Experiment, labels: &[&Label]) -> Option<Vec<(String, Group<'a>)>> {
    let positions = Vec::from_iter(0..labels.len());
    let files = Vec::from_iter(positions.chunk_by(|&a, &b| labels[a].file == labels[b].file));
    let group = |same: &&[usize]| {
        Some((printable(labels[same[0]].file.as_ref()?), experiment.group(same.iter().copied())))
    };
    if files.len() > MAX_GROUPS { None } else { files.iter().map(group).collect() }
}

fn row(name: &str, group: &Group<'_>, score: &Score<'_>) -> Vec<String> {
    let (contestant, means) = (printable(&score.contestant.to_string()), score.means);
    let solved = format!("{}/{}", score.solved, group.instances);
    let numbers = [
        means.map(|means| format!("{:.1}", means.expanded)),
        means.map(|means| format!("{:.1}", means.generated)),
        means.and_then(|means| Some(format!("{:.2}", means.branching?))),
        means.map(|means| ratio(means.time_ratio)),
    ];
    let mut row = cells([&name, &contestant, &solved, &group.solved_by_all]);
    row.extend(numbers.map(|number| number.unwrap_or("-".into())));
    row
}

/// At least two digits of it, however small it is.
fn ratio(ratio: f64) -> String {
    let places = (1.0 - ratio.log10().floor()).max(2.0) as usize;
    format!("{ratio:.places$}×")
}
