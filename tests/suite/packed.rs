//! A packed model gives the answers of a plain solver, whatever its states' bytes are like.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use statesearch::Law;
use statesearch::{Guarantee, Limits, Model, Problem, Puzzle};

use crate::plain::paths::{from_start, random_web};
use crate::support::seeds;

#[test]
fn packed_engines_and_questions_agree_with_a_plain_solver() {
    let limits = Limits::new().threads(2);
    for seed in 0..seeds(40) {
        let mut web = random_web(&mut Rng::with_seed(seed));
        if seed % 2 == 0 {
            web.edges.iter_mut().for_each(|edge| edge.2 = web.unit);
            web.estimates.fill(0);
        }
        let least = web.goals.iter().filter_map(|&goal| from_start(&web, goal)).min();
        let model = web.model().parallel().packed();
        for name in ["auto", "fast-bfs", "par-bfs", "fast-astar", "fast-bidirectional", "greedy"] {
            let report = model.solve(name, &limits).unwrap();
            assert_eq!(report.cost().is_some(), least.is_some(), "{name}, seed {seed}");
            if report.guarantee == Guarantee::LeastCost {
                assert_eq!(report.cost(), least, "{name}, seed {seed}");
            }
        }
        let top = model.top(1, &limits).unwrap();
        assert_eq!(top.solutions.first().map(|solution| solution.cost), least, "seed {seed}");
    }
}

/// The things collected so far. Equal sets are written in different orders, and `spare` not at all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Bag {
    things: HashSet<u8>,
    #[serde(skip)]
    spare: bool,
}

impl Hash for Bag {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.things.iter().map(|thing| 1_u32 << thing).sum::<u32>(), self.spare).hash(hasher);
    }
}

struct Collect {
    things: u8,
    has_spare: bool,
}

impl Problem for Collect {
    type State = Bag;
    type Move = u8;

    fn starts(&self) -> impl IntoIterator<Item = Bag> {
        [Bag::default()]
    }

    fn successors(&self, bag: &Bag, mut emit: impl FnMut(u8, Bag)) {
        for thing in (0..self.things).filter(|thing| !bag.things.contains(thing)) {
            emit(
                thing,
                Bag { things: bag.things.iter().copied().chain([thing]).collect(), ..*bag },
            );
        }
        if self.has_spare && !bag.spare {
            emit(self.things, Bag { spare: true, ..bag.clone() });
        }
    }

    fn is_goal(&self, bag: &Bag) -> bool {
        bag.things.len() == usize::from(self.things) && bag.spare == self.has_spare
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

#[test]
fn equal_states_with_different_bytes_are_counted_once() {
    let model = Model::new(Collect { things: 10, has_spare: false }).parallel().packed();
    let limits = Limits::new().threads(2);
    for name in ["auto", "fast-bfs", "par-bfs"] {
        let depths = model.explore(name, &limits).unwrap().depths;
        assert_eq!(depths, [1, 10, 45, 120, 210, 252, 210, 120, 45, 10, 1], "{name}");
    }
    assert_eq!(model.distances(&limits).unwrap().iter().count(), 1 << 10);
    assert_eq!(model.solve("fast-astar", &limits).unwrap().cost(), Some(10));
    assert!(model.check(&limits).unwrap().finding(Law::Packing).is_some());
    let error = model.explore("disk-bfs", &limits).unwrap_err();
    assert!(error.to_string().contains("cannot be kept on disk"), "{error}");
}

#[test]
fn a_field_that_is_not_packed_never_changes_an_answer() {
    let model = Model::new(Collect { things: 4, has_spare: true }).parallel().packed();
    let limits = Limits::new().threads(2);
    assert_eq!(model.solve("fast-astar", &limits).unwrap().cost(), Some(5));
    for name in ["fast-bfs", "par-bfs", "disk-bfs"] {
        assert!(model.solve(name, &limits).is_err(), "{name}");
        assert!(model.explore(name, &limits).is_err(), "{name}");
    }
    assert!(model.check(&limits).unwrap().finding(Law::Packing).is_some());
}

#[test]
fn a_part_that_is_first_lost_deep_in_a_search_on_disk_is_an_error() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Node(u32, #[serde(skip)] bool);

    // A tree of 69,905 nodes. Only the last leads to the goal, which is itself with the flag set.
    let children = |&Node(number, _): &Node| match number {
        ..4369 => Vec::from_iter((1..=16).map(|child| Node(16 * number + child, false))),
        69_904 => vec![Node(number, true)],
        _ => Vec::new(),
    };
    let model = Model::new(Puzzle::new(Node(0, false), children, |node| node.1)).packed();
    let error = model.solve("disk-bfs", &Limits::new()).unwrap_err();
    assert!(error.to_string().contains("does not come back"), "{error}");
}

#[test]
fn a_packed_model_resumes_only_its_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    let limits = Limits::new().work_dir(folder.path());
    // A fan of 3,000 states, of which one leads on.
    let explore = |exit: u32| {
        let moves = move |&at: &u32| match at {
            0 => Vec::from_iter(1..=3000),
            _ => Vec::from_iter((at == exit).then_some(5000 + exit)),
        };
        Model::new(Puzzle::new(0, moves, |_| false)).packed().explore("disk-bfs", &limits)
    };
    for expanded in [3002, 0] {
        let all = explore(1).unwrap();
        assert_eq!((all.depths, all.stats.expanded), (vec![1, 3000, 1], expanded));
    }
    for exit in 2..6 {
        assert!(explore(exit).unwrap_err().to_string().contains("another puzzle"));
    }
}

#[test]
fn packing_is_enough_for_a_search_on_disk() {
    let model = crate::one_line::pancakes(vec![3, 6, 1, 7, 4, 2, 5]).packed();
    // OEIS A092113: the stacks of seven that need each number of flips.
    let depths = [1, 6, 30, 149, 543, 1357, 1903, 1016, 35];
    assert_eq!(model.explore("disk-bfs", &Limits::new()).unwrap().depths, depths);
    let cost = |name| model.solve(name, &Limits::new()).unwrap().cost();
    assert_eq!(cost("disk-bfs"), crate::one_line::fewest_flips(&[3, 6, 1, 7, 4, 2, 5]));
    assert!(model.check(&Limits::new()).unwrap().passed());
}
