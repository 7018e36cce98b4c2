//! With the descent taking over after any number of expansions, against Bellman and Ford's relaxation.

use fastrand::Rng;

use super::{descent, from_both_ends};
use crate::capability::{Goals, Reversible};
use crate::engines::Found;
use crate::engines::parallel_dfs::share;
use crate::problem::{Cost, Problem};
use crate::run::{Halt, Limits, Run, Stop};

#[derive(Debug)]
struct Network {
    /// By node: where its edges lead, and their costs.
    out: Vec<Vec<(usize, Cost)>>,
    into: Vec<Vec<usize>>,
    starts: Vec<usize>,
    goals: Vec<usize>,
    has_equal_costs: bool,
}

impl Problem for Network {
    type State = usize;
    type Move = Cost;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }

    fn successors(&self, &node: &usize, mut emit: impl FnMut(Cost, usize)) {
        self.out[node].iter().for_each(|&(next, cost)| emit(cost, next));
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn cost(&self, _: &usize, &cost: &Cost) -> Cost {
        cost
    }

    fn has_equal_costs(&self) -> bool {
        self.has_equal_costs
    }
}

impl Goals for Network {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.goals.clone()
    }
}

impl Reversible for Network {
    fn predecessors(&self, &node: &usize, emit: impl FnMut(usize)) {
        self.into[node].iter().copied().for_each(emit);
    }
}

impl Network {
    fn new(
        nodes: usize,
        edges: impl Iterator<Item = (usize, usize, Cost)>,
        ends: [Vec<usize>; 2],
    ) -> Self {
        let (mut out, mut into, mut costs) =
            (vec![Vec::new(); nodes], vec![Vec::new(); nodes], Vec::new());
        for (from, to, cost) in edges {
            out[from].push((to, cost));
            into[to].push(from);
            costs.push(cost);
        }
        let [starts, goals] = ends;
        Self {
            out,
            into,
            starts,
            goals,
            has_equal_costs: costs.iter().all(|&cost| cost == costs[0]),
        }
    }

    fn random(seed: u64, nodes: usize, edges: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        let costs = [3..=3, 0..=2, 1..=9][seed as usize % 3].clone();
        let ends =
            [(); 2].map(|()| (0..random.usize(1..4)).map(|_| random.usize(..nodes)).collect());
        let edge = |_| (random.usize(..nodes), random.usize(..nodes), random.u64(costs.clone()));
        Self::new(nodes, (0..edges).map(edge), ends)
    }

    fn least_cost(&self) -> Option<Cost> {
        let mut costs: Vec<Option<Cost>> = vec![None; self.out.len()];
        let mut offers = Vec::from_iter(self.starts.iter().map(|&start| (start, 0)));
        while !offers.is_empty() {
            for (node, cost) in std::mem::take(&mut offers) {
                if costs[node].is_none_or(|known| cost < known) {
                    costs[node] = Some(cost);
                    offers.extend(self.out[node].iter().map(|&(next, step)| (next, cost + step)));
                }
            }
        }
        self.goals.iter().filter_map(|&goal| costs[goal]).min()
    }

    fn search(&self, expansions: u64, threads: usize) -> Found<usize> {
        let limits = Limits::new().threads(threads);
        let mut run = Run::new(limits.start(), None, None);
        let ends = run.within(limits.max_expanded(expansions), |run| from_both_ends(self, run))?;
        match ends.stop {
            None => Ok(ends.best.map(|(_, path)| path)),
            Some(_) => Ok(descent::search(self, &mut run, ends, Some(share))?),
        }
    }

    fn cost_of(&self, path: Vec<usize>) -> Cost {
        assert!(self.starts.contains(&path[0]) && self.is_goal(&path[path.len() - 1]));
        let edges = |from: usize, to| self.out[from].iter().filter(move |edge| edge.0 == to);
        path.windows(2).map(|pair| edges(pair[0], pair[1]).map(|edge| edge.1).min().unwrap()).sum()
    }
}

#[test]
fn any_size_of_table_gives_the_least_cost() {
    for seed in 0..1500 {
        let network = Network::random(seed, 40, 50 + seed as usize % 25);
        let least = network.least_cost();
        for expansions in [0, 3, 5, 8, 13, u64::MAX] {
            match network.search(expansions, 1) {
                Ok(path) => {
                    assert_eq!(path.map(|path| network.cost_of(path)), least, "{seed} {expansions}")
                }
                Err(halt) => assert!(least.is_none() && halt == Stop::MaxMemory.into(), "{seed}"),
            }
        }
    }
}

/// Two trees of four branches a node, joined at one pair of leaves.
#[test]
fn threads_find_the_one_way_between_two_wide_trees() {
    const TREE: usize = (1 << 18) / 3;
    for dear in [1, 2] {
        let branches = (1..TREE)
            .flat_map(|node| [((node - 1) / 4, node, 1), (TREE + node, TREE + (node - 1) / 4, 1)]);
        let bridge = (TREE - 9000, 2 * TREE - 20_000, dear);
        let network = Network::new(2 * TREE, branches.chain([bridge]), [vec![0], vec![TREE]]);
        for (expansions, threads) in [(u64::MAX, 1), (15_000, 1), (15_000, 3), (1000, 2)] {
            let path = network.search(expansions, threads).unwrap().unwrap();
            assert_eq!(network.cost_of(path), 16 + dear);
        }
    }
}

#[test]
fn it_gives_up_where_depth_first_search_only_repeats_itself() {
    const SIDE: usize = 40;
    let cells = (0..SIDE * SIDE - SIDE).filter(|cell| cell % SIDE + 1 < SIDE);
    let edges = cells.flat_map(|cell| [(cell, cell + 1, 1), (cell, cell + SIDE, 1)]);
    let network = Network::new(SIDE * SIDE, edges, [vec![0], vec![SIDE * SIDE - 2]]);
    assert!(network.search(u64::MAX, 1).unwrap().is_some());
    assert_eq!(network.search(20, 1), Err(Halt::Stopped(Stop::MaxMemory)));
}
