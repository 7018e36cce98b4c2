//! The search algorithms, with a file or a folder for each. An engine is an [`Algorithm`] and a
//! [`Way`] to run it. Name one through a [`Model`](crate::Model), or pass its type to
//! [`solve`](crate::solve).

// The algorithms.
mod astar;
mod beam;
mod bfs;
mod bidirectional;
mod branch_and_bound;
mod dfs;
mod dijkstra;
mod fringe;
mod greedy;
mod idastar;
mod iddfs;
mod jps;
mod weighted_astar;

// What they share.
mod adapter;
mod auto;
pub(crate) mod declared;
mod dominance;
mod engine;
mod launch;
mod parallel_dfs;
mod table;

pub use astar::AStar;
pub use astar::fast::{DenseAStar, FastAStar};
pub use auto::{Attempt, Auto};
pub(crate) use auto::{Escalation, Facts, Hints, NO_SUCH_ENGINE, Probe, Standing, Tables, follow};
pub use beam::Beam;
#[cfg(feature = "cluster")]
pub use bfs::ClusterBfs;
#[cfg(feature = "disk")]
pub use bfs::DiskBfs;
#[cfg(feature = "parallel")]
pub use bfs::ParBfs;
#[cfg(feature = "serde")]
pub(crate) use bfs::packed as packed_bfs;
#[cfg(all(feature = "disk", feature = "serde"))]
pub(crate) use bfs::packed_disk;
pub use bfs::{Bfs, BitBfs, DenseBfs, FastBfs};
pub(crate) use bfs::{CAPPED_BFS, LatticeRules};
pub use bidirectional::Bidirectional;
pub use bidirectional::fast::FastBidirectional;
pub use branch_and_bound::BranchAndBound;
#[cfg(feature = "serde")]
pub(crate) use declared::Packing;
pub(crate) use declared::{Declared, Equipped, GoalList, Search};
pub use dfs::Dfs;
pub use dijkstra::Dijkstra;
pub use dominance::WithDominance;
pub(crate) use engine::explore_by_searching;
pub use engine::{About, Engine, Found, Guarantee};
pub use fringe::Fringe;
pub use greedy::Greedy;
pub use idastar::IdaStar;
pub use idastar::fast::FastIdaStar;
pub use idastar::parallel::ParIdaStar;
pub use iddfs::Iddfs;
pub use jps::Jps;
pub(crate) use launch::launch;
pub use table::{Algorithm, Way};
pub use weighted_astar::WeightedAStar;

pub(crate) use crate::run::Aim;
