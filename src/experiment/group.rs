//! The summary of some instances.

use std::time::Duration;

use super::{Contestant, Row};

/// How the contestants did on some instances. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Group<'a> {
    /// How many instances it has.
    pub instances: usize,
    /// How many of them every contestant solved. Only these count in the means, or one that gave
    /// up on the hard ones would look the best.
    pub solved_by_all: usize,
    /// A score for each contestant, in the experiment's order.
    pub scores: Vec<Score<'a>>,
}

/// How one contestant did on a [`Group`].
#[derive(Clone, Debug)]
pub struct Score<'a> {
    /// Whose score it is.
    pub contestant: &'a Contestant,
    /// How many of the instances it solved.
    pub solved: usize,
    /// Its rows for the instances that all solved, in the same order for every contestant.
    pub rows: Vec<&'a Row>,
    /// The means of those rows, if there are any.
    pub means: Option<Means>,
}

/// The averages of a [`Score`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Means {
    /// The mean number of states expanded.
    pub expanded: f64,
    /// The mean number of states generated.
    pub generated: f64,
    /// The mean effective branching factor, of the solutions that have any moves.
    pub branching: Option<f64>,
    /// The geometric mean of its time divided by the first contestant's. So twice as long on one
    /// instance and half as long on another makes 1.
    pub time_ratio: f64,
}

impl<'a> Group<'a> {
    pub(super) fn new(contestants: &'a [Contestant], instances: &[&'a [Row]]) -> Self {
        let solution = |rows: &'a [Row], contestant: &Contestant| {
            rows.iter().find(|row| row.contestant == *contestant && row.cost.is_some())
        };
        let all_solved = |rows: &&'a [Row]| {
            !rows.is_empty() && contestants.iter().all(|one| solution(rows, one).is_some())
        };
        let common = Vec::from_iter(instances.iter().copied().filter(all_solved));
        let solutions = |among: &[&'a [Row]], contestant| {
            Vec::from_iter(among.iter().filter_map(|rows| solution(rows, contestant)))
        };
        let score = |contestant| {
            let rows = solutions(&common, contestant);
            let means = Means::of(&rows, &solutions(&common, &contestants[0]));
            Score { contestant, solved: solutions(instances, contestant).len(), rows, means }
        };
        let scores = contestants.iter().map(score).collect();
        Self { instances: instances.len(), solved_by_all: common.len(), scores }
    }
}

impl Means {
    fn of(rows: &[&Row], firsts: &[&Row]) -> Option<Self> {
        // A search may be too quick for the clock.
        let seconds = |row: &Row| row.stats.time.max(Duration::from_nanos(1)).as_secs_f64();
        let ratios = rows.iter().zip(firsts).map(|(row, first)| seconds(row) / seconds(first));
        Some(Self {
            expanded: mean(rows.iter().map(|row| row.stats.expanded as f64))?,
            generated: mean(rows.iter().map(|row| row.stats.generated as f64))?,
            branching: mean(rows.iter().filter_map(|row| row.branching())),
            time_ratio: mean(ratios.map(f64::ln))?.exp(),
        })
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}
