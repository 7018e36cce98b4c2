//! Pruning keeps the optimum, and `check` tells when it does not.

use statesearch::puzzles::sokoban::{Metric, Sokoban};
use statesearch::{Law, Limits, Model, Problem};

use crate::plain::{Rows, pieces};

#[test]
fn corrals_keep_the_fewest_pushes() {
    let mut random = fastrand::Rng::with_seed(13);
    let (mut solved, mut spared) = (0, 0);
    for _ in 0..400 {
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
        solved += u32::from(cost.is_some());
        spared += u32::from(cost.is_some() && states(Model::new(level.pruned())) < all);
    }
    assert!(solved > 30 && spared > 15, "{solved} solved, {spared} with fewer states");
}

/// From 0 to 4, by these steps.
struct Stairs(&'static [u8]);

impl Problem for Stairs {
    type State = u8;
    type Move = u8;

    fn starts(&self) -> impl IntoIterator<Item = u8> {
        [0]
    }

    fn successors(&self, &stair: &u8, mut emit: impl FnMut(u8, u8)) {
        self.0.iter().filter(|&step| stair + step <= 4).for_each(|&step| emit(step, stair + step));
    }

    fn is_goal(&self, &stair: &u8) -> bool {
        stair == 4
    }
}

#[test]
fn check_finds_pruning_that_loses_or_invents_a_move() {
    let fault = |prune: fn(&Stairs) -> Stairs| {
        let report = Model::new(Stairs(&[1, 2])).pruned(prune).check(&Limits::new()).unwrap();
        report.findings.first().map(|finding| (finding.law, finding.state.clone()))
    };
    assert_eq!(fault(|_| Stairs(&[1])), Some((Law::Pruning, "0".into())));
    assert_eq!(fault(|_| Stairs(&[1, 2, 4])), Some((Law::Pruning, "0".into())));
    assert_eq!(fault(|_| Stairs(&[2, 1])), None);
}
