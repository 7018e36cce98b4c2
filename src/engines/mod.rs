//! The search algorithms. Pass one to [`solve`](crate::solve), or name it through a
//! [`Model`](crate::Model).

mod auto;
mod beam;
mod best_first;
mod bit_bfs;
#[cfg(feature = "parallel")]
mod bucketed;
mod classic;
mod dense_bfs;
mod dominance;
mod engine;
mod fast_bfs;
mod fast_bidirectional;
mod fast_idastar;
mod jps;
mod launch;
mod par_idastar;
mod team;
mod threads;

pub use auto::{Attempt, Auto};
pub(crate) use auto::{Escalation, Facts, NO_SUCH_ENGINE, Tables, follow};
pub use beam::Beam;
pub use best_first::{FastAStar, Greedy, WeightedAStar};
pub(crate) use bit_bfs::Rules as LatticeRules;
pub use classic::{AStar, Bfs, Dfs, Dijkstra, Fringe, IdaStar, Iddfs};
pub use dominance::WithDominance;
pub(crate) use engine::Aim;
pub use engine::{About, Engine, Found, Guarantee};
pub use fast_bfs::FastBfs;
pub(crate) use launch::launch;
pub(crate) use threads::{Threaded, Threads};

/// Exports the engines that a model may be without, and records what each needs.
macro_rules! specialists {
    ($($(#[$condition:meta])* $module:ident::$engine:ident needs $need:literal;)*) => {
        $($(#[$condition])* pub use $module::$engine;)*

        /// What the engine of this name needs, if it is a specialist. `dense-bfs` is `DenseBfs`.
        pub(crate) fn needs(name: &str) -> Option<&'static str> {
            let name: String = name.replace('-', "");
            let mut all = [$((stringify!($engine), $need)),*].into_iter();
            all.find(|(engine, _)| engine.eq_ignore_ascii_case(&name)).map(|(_, need)| need)
        }
    };
}

specialists! {
    dense_bfs::DenseBfs needs "a dense index (`Indexed`)";
    best_first::DenseAStar needs "a dense index (`Indexed`)";
    classic::Bidirectional needs "predecessors and a list of goals (`Reversible`)";
    fast_bidirectional::FastBidirectional needs "predecessors and a list of goals (`Reversible`)";
    fast_idastar::FastIdaStar needs "in-place moves (`InPlace`)";
    par_idastar::ParIdaStar needs "in-place moves (`InPlace`) and threads (`Model::parallel`)";
    bit_bfs::BitBfs needs "one piece with poses on a lattice (`Lattice`)";
    jps::Jps needs "a grid with eight neighbours and a start on land (`Octile`)";
    #[cfg(feature = "parallel")]
    bucketed::ParBfs needs "a problem that threads can share (`Model::parallel`)";
    #[cfg(feature = "disk")]
    bucketed::DiskBfs needs "states that turn into bytes (`Storable`)";
    #[cfg(feature = "cluster")]
    bucketed::ClusterBfs needs "states that turn into bytes (`Storable`)";
}

/// Whether the engine of this name writes files. Such a one runs only when it is asked for by name.
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) fn is_beyond_memory(name: &str) -> bool {
    matches!(name, "disk-bfs" | "cluster-bfs")
}
