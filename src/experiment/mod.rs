//! Comparing engines and heuristics over many instances.
//!
//! An [`Experiment`] gathers a [`Row`] for each instance and [`Contestant`], and sums them up in
//! [`Group`]s. The command line prints the same.
//!
//! ```
//! use statesearch::experiment::{Contestant, Experiment};
//! use statesearch::{Limits, Model, Puzzle};
//!
//! let mut experiment = Experiment::new();
//! for goal in [-5, 5, -9, 9] {
//!     let walk = Puzzle::new(0, |&at: &i32| [at - 1, at + 1], move |&at| at == goal);
//!     let mut model = Model::new(walk.heuristic(move |at| at.abs_diff(goal)));
//!     let contestants = Contestant::each(&["bfs", "astar"], &["default"], &model.engines());
//!     experiment.run(&mut model, &contestants, &Limits::new())?;
//! }
//! assert_eq!(experiment.rows().count(), 8);
//!
//! let (depth, group) = &experiment.by_depth()[1];
//! assert_eq!((*depth, group.solved_by_all), (9.0, 2));
//! assert_eq!(group.scores[1].means.unwrap().expanded, 9.0); // A* walks straight there.
//! # Ok::<(), statesearch::Error>(())
//! ```

mod contestant;
mod group;
mod row;

pub use contestant::Contestant;
pub use group::{Group, Means, Score};
pub use row::{Row, branching};

use crate::{Error, Limits, Model, Problem};

/// The results of several contestants on many instances. See the [module](self) for an example.
#[derive(Clone, Debug, Default)]
pub struct Experiment {
    contestants: Vec<Contestant>,
    instances: Vec<Vec<Row>>,
}

impl Experiment {
    /// An experiment with no instances yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs each contestant on one more instance. The model is left with the last heuristic.
    pub fn run<P: Problem>(
        &mut self,
        model: &mut Model<P>,
        contestants: &[Contestant],
        limits: &Limits,
    ) -> Result<(), Error> {
        let mut rows = Vec::new();
        for contestant in contestants {
            contestant.prepare(model)?;
            let report = model.solve(&contestant.engine, limits)?;
            rows.push(Row::new(contestant.clone(), &report, model.problem().cost_unit()));
        }
        self.add(rows);
        Ok(())
    }

    /// Adds an instance that has been searched already. A contestant with no row did not solve it.
    pub fn add(&mut self, rows: Vec<Row>) {
        for Row { contestant, .. } in &rows {
            if !self.contestants.contains(contestant) {
                self.contestants.push(contestant.clone());
            }
        }
        self.instances.push(rows);
    }

    /// The contestants, in the order in which they first ran.
    pub fn contestants(&self) -> &[Contestant] {
        &self.contestants
    }

    /// Every row, with the position of its instance, from 0.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &Row)> {
        let instances = self.instances.iter().enumerate();
        instances.flat_map(|(position, rows)| rows.iter().map(move |row| (position, row)))
    }

    /// The summary of all the instances.
    pub fn overall(&self) -> Group<'_> {
        self.group(0..self.instances.len())
    }

    /// The summary of the instances at these positions, such as those of one file.
    ///
    /// # Panics
    ///
    /// If there is no instance at one of them.
    pub fn group(&self, positions: impl IntoIterator<Item = usize>) -> Group<'_> {
        let instances = positions.into_iter().map(|position| &self.instances[position][..]);
        Group::new(&self.contestants, &Vec::from_iter(instances))
    }

    /// A summary for each depth, the least first. An instance's depth is the least cost that any
    /// contestant found, so one that nobody solved is in no group.
    pub fn by_depth(&self) -> Vec<(f64, Group<'_>)> {
        let depth = |rows: &[Row]| rows.iter().filter_map(Row::depth).reduce(f64::min);
        let instances = self.instances.iter().enumerate();
        let mut depths =
            Vec::from_iter(instances.filter_map(|(at, rows)| Some((depth(rows)?, at))));
        depths.sort_by(|a, b| a.0.total_cmp(&b.0));
        let group = |same: &[(f64, usize)]| (same[0].0, self.group(same.iter().map(|one| one.1)));
        depths.chunk_by(|a, b| a.0 == b.0).map(group).collect()
    }
}
