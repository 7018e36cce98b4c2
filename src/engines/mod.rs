//! The search algorithms. Pass one to [`solve`](crate::solve), or name it through a
//! [`Model`](crate::Model).

mod best_first;
mod bit_bfs;
mod classic;
mod dense_bfs;
mod engine;
mod fast_bfs;
mod fast_idastar;
mod jps;
#[cfg(feature = "parallel")]
mod par_bfs;

pub use best_first::{DenseAStar, FastAStar, Greedy, WeightedAStar};
pub use bit_bfs::BitBfs;
pub(crate) use bit_bfs::Rules as LatticeRules;
pub use classic::{AStar, Bfs, Bidirectional, Dfs, Dijkstra, Fringe, IdaStar, Iddfs};
pub use dense_bfs::DenseBfs;
pub use engine::{About, Engine, Found, Guarantee};
pub use fast_bfs::FastBfs;
pub use fast_idastar::FastIdaStar;
pub use jps::Jps;
#[cfg(feature = "parallel")]
pub use par_bfs::ParBfs;
