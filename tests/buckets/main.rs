//! `par-bfs`, `disk-bfs` and `cluster-bfs`, against a plain BFS on seeded random graphs.

#[cfg(feature = "cluster")]
mod cluster;
mod encoding;
mod folder;
mod process;
mod signals;
#[allow(dead_code)]
#[path = "../suite/support.rs"]
mod support;

use std::collections::VecDeque;

use fastrand::Rng;
use statesearch::capability::Storable;
use statesearch::engines::{DiskBfs, ParBfs};
use statesearch::{Engine, Law, Level, Limits, Model, Outcome, Problem, Search, Stop};

/// Wide layers, a corridor, and wide layers again.
const HOURGLASS: [usize; 14] = [2, 30, 900, 5000, 6000, 3000, 40, 3, 1, 2, 200, 3000, 2000, 5];
const SMALL: [usize; 7] = [2, 5, 40, 400, 300, 20, 3];

/// A graph that is built in rows. One-way moves lead back to any earlier row.
#[derive(Clone)]
struct Net {
    edges: Vec<Vec<u32>>,
    goals: Vec<u32>,
    is_two_way: bool,
    identity: &'static str,
}

/// So large that `par-bfs` takes a small layer for wide, and of uneven length in bytes.
type Node = (u32, Vec<u8>, [u64; 4]);

fn node(number: u32) -> Node {
    (number, vec![0; number as usize % 3], [0; 4])
}

impl Net {
    fn new(rows: &[usize], is_two_way: bool, seed: u64) -> Self {
        let (mut random, count) = (Rng::with_seed(seed), rows.iter().sum::<usize>() as u32);
        let mut edges: Vec<Vec<u32>> = vec![Vec::new(); count as usize];
        let mut above = 0..rows[0] as u32;
        for &width in &rows[1..] {
            let row = above.end..above.end + width as u32;
            for to in row.clone() {
                let back = if is_two_way { row.clone() } else { 0..row.end };
                let [one, two] = [0; 2].map(|_| (random.u32(above.clone()), to));
                for (from, to) in [one, two, (to, random.u32(back))] {
                    edges[from as usize].push(to);
                    if is_two_way {
                        edges[to as usize].push(from);
                    }
                }
            }
            above = row;
        }
        Self { edges, goals: vec![count - 10, count - 20, count - 30], is_two_way, identity: "net" }
    }

    /// The states at each depth, and the depth of the nearest goal.
    fn plain_bfs(&self) -> (Vec<u64>, Option<u64>) {
        let mut depth_of: Vec<Option<usize>> = vec![None; self.edges.len()];
        let (mut depths, mut queue) = (Vec::new(), VecDeque::from([(0, 0), (1, 0)]));
        while let Some((number, depth)) = queue.pop_front() {
            if depth_of[number].is_none() {
                depth_of[number] = Some(depth);
                depths.resize(depth + 1, 0);
                depths[depth] += 1;
                queue.extend(self.edges[number].iter().map(|&next| (next as usize, depth + 1)));
            }
        }
        let nearest = self.goals.iter().filter_map(|&goal| depth_of[goal as usize]).min();
        (depths, nearest.map(|depth| depth as u64))
    }
}

impl Problem for Net {
    type State = Node;
    type Move = u32;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        [0, 1, 0].map(node)
    }

    fn successors(&self, from: &Node, mut emit: impl FnMut(u32, Node)) {
        self.edges[from.0 as usize].iter().for_each(|&to| emit(to, node(to)));
    }

    fn is_goal(&self, state: &Node) -> bool {
        self.goals.contains(&state.0)
    }

    fn has_equal_costs(&self) -> bool {
        true
    }

    fn can_undo_moves(&self) -> bool {
        self.is_two_way
    }
}

impl Storable for Net {
    fn identity(&self) -> String {
        self.identity.into()
    }
}

const ENGINES: [&dyn Engine<Net>; 2] = [&ParBfs, &DiskBfs];

#[test]
fn depths_and_paths_are_right_and_the_same_at_any_thread_count() {
    for (engine, is_two_way) in ENGINES.into_iter().flat_map(|e| [(e, false), (e, true)]) {
        let net = Net::new(&HOURGLASS, is_two_way, 1);
        let (depths, fewest) = net.plain_bfs();
        let paths = [1, 3].map(|threads| {
            let search = || Search::new(&net).limits(&Limits::new().threads(threads));
            let (all, report) =
                (search().explore(engine).unwrap(), search().solve(engine).unwrap());
            assert_eq!((&all.depths, report.cost()), (&depths, fewest), "{}", all.engine);
            assert_eq!(all.stats.expanded, all.states());
            assert_eq!(
                all.stats.generated,
                net.edges.iter().map(|to| to.len() as u64).sum::<u64>()
            );
            report.outcome
        });
        assert_eq!(paths[0], paths[1]);
    }
}

#[test]
fn a_goal_may_be_a_start_or_nowhere() {
    for engine in ENGINES {
        let outcome = |goals: Vec<u32>| {
            Search::new(&Net { goals, ..Net::new(&SMALL, false, 2) }).solve(engine).unwrap()
        };
        assert_eq!(outcome(vec![1]).cost(), Some(0));
        assert_eq!(outcome(Vec::new()).outcome, Outcome::Unsolvable);
    }
}

#[test]
fn limits_and_observers_are_exact_in_wide_layers() {
    let net = Net::new(&HOURGLASS, true, 3);
    let (depths, fewest) = net.plain_bfs();
    for engine in ENGINES {
        let limits = Limits::new().threads(2);
        let part = Search::new(&net).limits(&limits.clone().max_expanded(13_000)).explore(engine);
        let part = part.unwrap();
        assert_eq!((part.stopped, part.stats.expanded), (Some(Stop::MaxExpanded), 13_000));
        assert_eq!(part.depths, depths[..6]);

        let capped = limits.clone().max_cost(fewest.unwrap() - 1);
        let report = Search::new(&net).limits(&capped).solve(engine).unwrap();
        assert_eq!((report.outcome, report.bound), (Outcome::Stopped(Stop::MaxCost), fewest));

        let mut seen: Vec<u64> = Vec::new();
        let mut observer = |_: &Node, level: Level| {
            let Level::Depth(depth) = level else { panic!("{level:?}") };
            seen.resize(depth as usize + 1, 0);
            seen[depth as usize] += 1;
        };
        Search::new(&net).limits(&limits).observer(&mut observer).explore(engine).unwrap();
        assert_eq!(seen, depths);
    }
}

#[test]
fn a_check_finds_a_move_that_cannot_be_undone() {
    let check = |net: Net| Model::new(net).storable().check(&Limits::new()).unwrap();
    let honest = check(Net::new(&SMALL, true, 4));
    assert!(honest.passed() && honest.laws.contains(&Law::Undoable), "{honest}");
    let liar = check(Net { is_two_way: true, ..Net::new(&SMALL, false, 4) });
    assert!(!liar.passed() && liar.finding(Law::Undoable).is_some(), "{liar}");
}
