//! How many cheapest solutions are there, and which states lie on them?

use num_bigint::BigUint;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::answer::Ending;
use super::playback::spot;
use super::search::Search;
use crate::board::Position;
use crate::questions::Count;
use crate::run::Instant;
use crate::{Error, Limits, Model, Problem, Stop};

/// What the question adds to the record of its search. After a stop, none of it is known.
#[derive(Default, Serialize)]
pub(crate) struct AllBest {
    /// In digits, or `infinite`.
    pub solutions: Option<String>,
    pub states_on_best: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells_on_best: Option<usize>,
    /// The cells of those states, from the goals backwards.
    #[serde(skip)]
    pub spots: Vec<Position>,
    /// The cells where one solution starts and ends.
    #[serde(skip)]
    pub ends: [Option<Position>; 2],
}

pub(super) fn ask<P: Problem>(model: &Model<P>, limits: &Limits) -> Result<Search, Error> {
    let all = model.all_best(limits)?;
    let path = all.report.solution().map_or(&[][..], |solution| &solution.states);
    let on_best = AllBest {
        states_on_best: Some(all.states().len()),
        spots: all.states().filter_map(|state| spot(model, state)).collect(),
        ends: [path.first(), path.last()].map(|end| spot(model, end?)),
        ..AllBest::default()
    };
    let mut search = Search::of(model, &all.report);
    add_count(&mut search, on_best, &|| all.count_within_limits());
    Ok(search)
}

/// The number of solutions may have a million digits, so the limits hold while it is counted.
fn add_count(
    search: &mut Search,
    on_best: AllBest,
    count: &dyn Fn() -> Result<Count<BigUint>, Stop>,
) {
    search.all_best = Some(AllBest::default());
    if let Ending::Stopped(_) = search.ending {
        return;
    }
    let started = Instant::now();
    match count() {
        Ok(count) => {
            let cells = FxHashSet::from_iter(&on_best.spots).len();
            let (solutions, cells_on_best) =
                (Some(count.to_string()), (cells > 0).then_some(cells));
            search.all_best = Some(AllBest { solutions, cells_on_best, ..on_best });
        }
        Err(stop) => {
            (search.ending, search.bound) = (Ending::Stopped(stop), search.cost);
            (search.best_cost, search.best_moves) = (search.cost.take(), search.moves.take());
        }
    }
    search.time += started.elapsed();
}
