//! Pruning keeps the optimum, and `check` tells when it does not.

use statesearch::puzzles::sokoban::{Metric, Sokoban};
use statesearch::{Law, Limits, Model};

use crate::graphs::{AnyGraph, Rules, Web};
use crate::plain::{Rows, pieces};
use crate::support::seeds;

#[test]
fn corrals_keep_the_fewest_pushes() {
    let mut random = fastrand::Rng::with_seed(13);
    let (mut solved, mut spared) = (0, 0);
    let count = seeds(60);
    for _ in 0..count {
        let mut rows: Rows = vec![vec![b'#'; 7]; 6];
        let mut cells: Vec<(usize, usize)> =
            (0..20).map(|cell| (1 + cell / 5, 1 + cell % 5)).collect();
        random.shuffle(&mut cells);
        // A box on the rim is mostly lost from the start.
        cells.sort_by_key(|&(row, column)| !(2..4).contains(&row) || !(2..5).contains(&column));
        random.shuffle(&mut cells[3..]);
        for (&(row, column), &mark) in cells.iter().zip(b"$$*@..            ") {
            rows[row][column] = mark;
        }
        let text = String::from_utf8(rows.join(&b'\n')).unwrap();
        let level: Sokoban = Sokoban::parse_all(&text, Metric::Pushes).remove(0).unwrap().puzzle;
        let (model, limits) = (level.clone().model(), Limits::new());
        let cost: Option<u64> = model.solve("auto", &limits).unwrap().cost();
        assert_eq!(cost, pieces::sokoban(&rows, false), "{text}");
        let report = model.check(&limits).unwrap();
        assert!(report.passed() && report.laws.contains(&Law::Pruning), "{text}\n{report}");
        let states = |model: Model<Sokoban>| model.explore("bfs", &limits).unwrap().states();
        let all: u64 = states(Model::new(level.clone()));
        assert_eq!(states(model), all);
        solved += u64::from(cost.is_some());
        spared += u64::from(cost.is_some() && states(Model::new(level.pruned())) < all);
    }
    assert!(
        solved > count / 15 && spared > count / 40,
        "{solved} solved, {spared} with fewer states"
    );
}

/// From 0 to 4, by these steps.
fn stairs(steps: &[usize]) -> AnyGraph {
    let edges = (0..4).flat_map(|stair| steps.iter().map(move |step| (stair, stair + step, 1)));
    let edges = edges.filter(|edge| edge.1 <= 4).collect();
    Web { edges, starts: vec![0], goals: vec![4], estimates: vec![0; 5], unit: 1 }.graph()
}

#[test]
fn check_finds_pruning_that_loses_or_invents_a_move() {
    let fault = |prune: fn(&AnyGraph) -> AnyGraph| {
        let report = Model::new(stairs(&[1, 2])).pruned(prune).check(&Limits::new()).unwrap();
        report.findings.first().map(|finding| (finding.law, finding.state.clone()))
    };
    assert_eq!(fault(|_| stairs(&[1])), Some((Law::Pruning, "0".into())));
    assert_eq!(fault(|_| stairs(&[1, 2, 4])), Some((Law::Pruning, "0".into())));
    assert_eq!(fault(|_| stairs(&[2, 1])), None);
}
