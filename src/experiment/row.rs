//! What one contestant did on one instance.

use super::Contestant;
use crate::{Cost, Report, Stats};

/// What one contestant did on one instance.
///
/// ```
/// use statesearch::experiment::{Contestant, Row};
/// use statesearch::{Limits, Model, Puzzle};
///
/// let model = Model::new(Puzzle::new(0, |&n: &u32| [n + 1], |&n| n == 3));
/// let bfs = Contestant { engine: "bfs".into(), heuristic: None };
/// let row = Row::new(bfs, &model.solve("bfs", &Limits::new())?, 1);
/// assert_eq!((row.cost, row.length, row.stats.generated), (Some(3.0), Some(3), 3));
/// # Ok::<(), statesearch::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Row {
    /// Who searched.
    pub contestant: Contestant,
    /// The solution's cost or profit, in the puzzle's own unit. `None` unless it was solved.
    pub cost: Option<f64>,
    /// The solution's number of moves. `None` unless it was solved.
    pub length: Option<usize>,
    /// What the search took.
    pub stats: Stats,
    is_profit: bool,
}

impl Row {
    /// The row of a report, on a problem with this [`cost_unit`](crate::Problem::cost_unit).
    pub fn new<S, M>(contestant: Contestant, report: &Report<S, M>, cost_unit: Cost) -> Self {
        Self {
            contestant,
            cost: report.cost().map(|cost| cost as f64 / cost_unit.max(1) as f64),
            length: report.solution().map(|solution| solution.moves.len()),
            stats: report.stats,
            is_profit: report.is_profit,
        }
    }

    /// The effective [`branching`] factor, if the solution has any moves.
    pub fn branching(&self) -> Option<f64> {
        branching(self.stats.generated, self.length?)
    }

    /// A profit does not tell how far away the goal is, so there the moves are counted.
    pub(super) fn depth(&self) -> Option<f64> {
        if self.is_profit { self.length.map(|moves| moves as f64) } else { self.cost }
    }
}

/// The effective branching factor: the b for which b + b² + … + bᵈ equals `generated`, where d is
/// the number of `moves`. With no moves there is none.
///
/// ```
/// let b = statesearch::experiment::branching(2 + 4 + 8, 3).unwrap();
/// assert!((b - 2.0).abs() < 1e-9);
/// ```
pub fn branching(generated: u64, moves: usize) -> Option<f64> {
    let (generated, d) = (generated as f64, moves as f64);
    let tree_size = |b: f64| if b == 1.0 { d } else { b * (b.powf(d) - 1.0) / (b - 1.0) };
    // The size grows with b, so halving the interval closes in on it.
    let (mut low, mut high) = (0.0, generated);
    for _ in 0..100 {
        let middle = (low + high) / 2.0;
        if tree_size(middle) < generated { low = middle } else { high = middle }
    }
    (moves > 0).then_some(high)
}
