//! Alike states are stored once, and solutions are still played from the true start.

use std::hash::{Hash, Hasher};

use statesearch::questions::Count;
use statesearch::{Cost, Guarantee, Law, Limits, Model, Puzzle, Search, Solution, check};

use crate::graphs::Rules;

/// A line from -6 to 6 on which x is like -x. Steps of 1 cost 1, and steps of 2 cost 9. Nodes and
/// moves are signed numbers, cast to `usize`.
#[derive(Clone, Copy, Debug)]
struct Line {
    start: isize,
    has_equal_costs: bool,
}

impl Rules for Line {
    fn starts(&self) -> Vec<usize> {
        vec![self.start as usize]
    }

    fn successors(&self, x: usize, emit: &mut dyn FnMut(usize, usize)) {
        for step in [-1, 1, -2, 2] {
            let next = x as isize + step;
            if next.abs() <= 6 {
                emit(step as usize, next as usize);
            }
        }
    }

    fn is_goal(&self, x: usize) -> bool {
        self.canonical(x) == 4
    }

    fn cost(&self, step: usize) -> Cost {
        if (step as isize).abs() == 1 || self.has_equal_costs { 1 } else { 9 }
    }

    fn canonical(&self, x: usize) -> usize {
        (x as isize).unsigned_abs()
    }

    fn has_equal_costs(&self) -> bool {
        self.has_equal_costs
    }

    fn can_undo_moves(&self) -> bool {
        true
    }

    fn index_len(&self) -> usize {
        7
    }

    fn goals(&self) -> Box<dyn Iterator<Item = usize>> {
        Box::new([-4_isize as usize].into_iter())
    }
}

fn signed(numbers: &[usize]) -> Vec<isize> {
    numbers.iter().map(|&number| number as isize).collect()
}

fn assert_playable(start: isize, solution: &Solution<usize, usize>) {
    let states = signed(&solution.states);
    let played = signed(&solution.moves).into_iter().scan(start, |x, step| {
        *x += step;
        Some(*x)
    });
    assert_eq!(Vec::from_iter([start].into_iter().chain(played)), states);
    assert_eq!(states.last().map(|x| x.abs()), Some(4));
}

#[test]
fn every_engine_stores_one_of_each_and_plays_real_moves() {
    for (has_equal_costs, least) in [(true, 2), (false, 3)] {
        let model = Model::new(Line { start: -1, has_equal_costs }.graph())
            .indexed()
            .reversible()
            .parallel()
            .storable();
        let limits = Limits::new().threads(2);
        assert!(model.check(&limits).unwrap().laws.contains(&Law::Symmetry));
        assert!(model.check(&limits).unwrap().passed());
        for about in model.engines() {
            let report = model.solve(about.name, &limits).unwrap();
            assert_playable(-1, report.solution().unwrap());
            assert!(
                about.guarantee != Guarantee::LeastCost || report.cost() == Some(least),
                "{about:?}"
            );
            if about.can_explore {
                assert_eq!(
                    model.explore(about.name, &limits).unwrap().depths,
                    [1, 3, 2, 1],
                    "{about:?}"
                );
            }
        }
    }
}

#[test]
fn questions_count_and_play_the_real_solutions() {
    let line = Line { start: 0, has_equal_costs: false }.graph();
    let all = Search::new(&line).all_best().unwrap();
    assert_eq!((all.count(), all.states().len()), (Count::Exactly(2), 5));
    let mut listed = Vec::from_iter(all.solutions().map(|one| signed(&one.unwrap().moves)));
    listed.sort();
    assert_eq!(listed, [[-1; 4], [1; 4]]);
    Search::new(&line).top(6).unwrap().solutions.iter().for_each(|one| assert_playable(0, one));
    assert_playable(
        -2,
        &Search::new(&line)
            .distances_to_goals()
            .unwrap()
            .path(&(-2_isize as usize))
            .unwrap()
            .unwrap(),
    );
}

#[derive(Clone, Copy, Debug, Eq)]
struct Unsigned(i32);

impl PartialEq for Unsigned {
    fn eq(&self, other: &Self) -> bool {
        self.0.abs() == other.0.abs()
    }
}

impl Hash for Unsigned {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.abs().hash(hasher);
    }
}

#[test]
fn an_eq_that_compares_canonical_forms_gives_real_moves() {
    let steps = |&Unsigned(x): &Unsigned| {
        let all = [(-2, 9), (1, 1), (-1, 1), (2, 9)].map(|(step, cost)| (Unsigned(x + step), cost));
        all.into_iter().filter(|(next, _)| next.0.abs() < 9)
    };
    let model = Model::new(Puzzle::weighted(Unsigned(0), steps, |x| x.0.abs() == 3));
    assert!(model.check(&Limits::new()).unwrap().passed());
    for about in model.engines().iter().filter(|about| about.guarantee == Guarantee::LeastCost) {
        let report = model.solve(about.name, &Limits::new()).unwrap();
        let states = Vec::from_iter(report.solution().unwrap().states.iter().map(|x| x.0));
        assert!(states == [0, 1, 2, 3] || states == [0, -1, -2, -3], "{}: {states:?}", about.name);
    }
}

#[test]
fn false_symmetries_are_found() {
    let both = |&x: &i32| [x - 1, x + 1].into_iter().filter(|x| x.abs() < 5);
    let lopsided = |&x: &i32| [x - 1, x + 2].into_iter().filter(|x| x.abs() < 5);
    let reports = [
        (
            check(&Puzzle::new(0, both, |&x| x == 1).canonical(i32::abs)),
            "only one of them is a goal",
        ),
        (check(&Puzzle::new(0, lopsided, |_| false).canonical(i32::abs)), "do not match"),
        (check(&Puzzle::new(0, both, |_| false).canonical(|x| -x)), "again"),
        (check(&Puzzle::new(Unsigned(0), |x| both(&x.0).map(Unsigned), |x| x.0 == 1)), "only one"),
    ];
    for (report, cause) in reports {
        assert!(report.finding(Law::Symmetry).unwrap().message.contains(cause), "{report}");
    }
}
