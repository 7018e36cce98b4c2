//! Caps on cost, the best so far, proved bounds, dominance and maximising.

use std::time::Duration;

use fastrand::Rng;
use statesearch::capability::Dominance;
use statesearch::engines::Auto;
use statesearch::puzzles::{hanoi::Hanoi, robot::Robot};
use statesearch::{
    About, Cost, Engine, Error, Found, Gains, Guarantee, Law, Level, Limits, Maximise, Model,
    Outcome, Problem, Run, Search, Stepper, Stop, solve,
};

use crate::agreement::DEEPENING;
use crate::graphs::{AnyGraph, Implicit, Rules, Web};
use crate::plain::paths::{random_web, solutions};
use crate::support::{run, seeds};

/// The engines that take little time to begin.
fn engines<P: Problem>(model: &Model<P>) -> Vec<&'static str> {
    let names = model.engines().into_iter().map(|about| about.name);
    names.filter(|name| !["disk-bfs", "cluster-bfs"].contains(name)).chain(["auto"]).collect()
}

fn assert_keeps_to_caps<P: Problem>(model: &Model<P>, least: Option<Cost>, caps: &[Cost]) {
    for (engine, &cap) in
        engines(model).into_iter().flat_map(|e| caps.iter().map(move |cap| (e, cap)))
    {
        let limits = Limits::new().max_cost(cap).max_expanded(3000).threads(1);
        let report = model.solve(engine, &limits).unwrap();
        let case: String = format!("{engine} under {cap}, with {least:?} the least");
        match report.outcome {
            Outcome::Stopped(Stop::MaxExpanded) => assert!(DEEPENING.contains(&engine), "{case}"),
            Outcome::Stopped(_) => assert!(
                least.is_none_or(|least| cap < least && report.bound <= Some(least)),
                "{case}"
            ),
            Outcome::Unsolvable => assert_eq!(least, None, "{case}"),
            Outcome::Solved(solution) => {
                assert!(solution.cost <= cap, "{case}");
                assert!(
                    report.guarantee != Guarantee::LeastCost || least == Some(solution.cost),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn every_engine_finds_a_solution_within_a_cap_exactly_when_there_is_one() {
    for seed in 0..seeds(150) {
        let web: Web = random_web(&mut Rng::with_seed(seed));
        let least: Option<Cost> = solutions(&web, 1, Cost::MAX).first().map(|best| best.0);
        let caps = [0, 1, 2].map(|more| (least.unwrap_or(3) + more).saturating_sub(1));
        assert_keeps_to_caps(&web.model(), least, &caps);
    }
    assert_keeps_to_caps(&Hanoi::new(3, 3).unwrap().model(), Some(7), &[0, 5, 6, 7, 8]);
    let robot = Robot::parse("00011\n00010\n01011\n11001\n00000").unwrap();
    assert_keeps_to_caps(&robot.model(), Some(7), &[0, 5, 6, 7, 8]);
}

#[test]
fn a_cap_prunes_in_every_engine() {
    let limits = Limits::new().max_cost(4).max_expanded(100_000).threads(1);
    let endless =
        Implicit::new(|n| vec![(n.wrapping_add(1), 1), (n.wrapping_sub(1), 2)], |_| false);
    let (endless, hanoi) = (Model::new(endless.graph()), Hanoi::new(12, 4).unwrap().model());
    for engine in engines(&endless) {
        assert_eq!(
            endless.solve(engine, &limits).unwrap().outcome,
            Outcome::Stopped(Stop::MaxCost)
        );
    }
    for engine in hanoi.engines().iter().map(|about| about.name) {
        let outcome = hanoi.solve(engine, &limits).unwrap().outcome;
        assert!(matches!(outcome, Outcome::Stopped(Stop::MaxCost)), "{engine}");
    }
}

/// Stops each engine at every count of expansions. Returns how often there was a best, and a bound.
fn assert_brackets<P: Problem>(model: &Model<P>, optimum: Cost) -> [usize; 2] {
    let mut seen: [usize; 2] = [0, 0];
    for (engine, most) in
        engines(model).into_iter().flat_map(|e| (0..12).map(move |most| (e, most)))
    {
        let report = model.solve(engine, &Limits::new().max_expanded(most).threads(1)).unwrap();
        let best: Option<Cost> = report.best_solution().map(|best| best.cost);
        let mut order = Vec::from_iter([report.bound, Some(optimum), best].into_iter().flatten());
        if report.is_profit {
            order.reverse();
        }
        assert!(order.is_sorted(), "{engine} after {most}: {order:?}");
        assert!(
            report.guarantee != Guarantee::LeastCost
                || report.cost().is_none_or(|cost| cost == optimum)
        );
        seen = [
            seen[0] + usize::from(report.best.is_some()),
            seen[1] + usize::from(report.bound.is_some()),
        ];
    }
    seen
}

#[test]
fn the_optimum_lies_between_the_bound_and_the_best() {
    let mut seen: [usize; 2] = [0, 0];
    for web in (0..seeds(120)).map(|seed| random_web(&mut Rng::with_seed(seed))) {
        let Some(best) = solutions(&web, 1, Cost::MAX).into_iter().next() else { continue };
        let [bests, bounds] = assert_brackets(&web.model(), best.0);
        seen = [seen[0] + bests, seen[1] + bounds];
    }
    assert!(seen[0] > 20 && seen[1] > 500, "{seen:?}");
    assert_brackets(&Hanoi::new(2, 3).unwrap().model(), 3);
}

/// Offers one path with the cost that it claims, proves a bound, and runs into its limit.
struct Offering(Vec<usize>);

impl Engine<AnyGraph> for Offering {
    fn about(&self) -> About {
        About::new("offering", Guarantee::None, "tests")
    }

    fn search(&self, _: &AnyGraph, run: &mut Run<'_, usize>) -> Found<usize> {
        run.offer(self.0.clone(), 9);
        run.prove(2)?;
        loop {
            run.expand(&0, Level::Unknown)?;
        }
    }
}

#[test]
fn a_users_engine_offers_solutions_which_are_replayed() {
    let edges = vec![(0, 1, 5), (1, 2, 4), (0, 2, 3)];
    let web =
        Web { edges, starts: vec![0], goals: vec![2], estimates: vec![0; 3], unit: 1 }.graph();
    let stop =
        |path| Search::new(&web).limits(&Limits::new().max_expanded(5)).solve(&Offering(path));
    let report = stop(vec![0, 1, 2]).unwrap();
    assert_eq!(
        (report.cost(), report.bound, report.best.unwrap().moves),
        (None, Some(2), vec![0, 1])
    );
    assert!(matches!(stop(vec![0, 1]), Err(Error::Broken { .. })));
}

#[test]
fn a_stopped_command_reports_the_gap() {
    let board = "8 6 7\n2 5 4\n3 0 1\n";
    let ran = run("tiles --algo beam --max-expanded 3000 --format json -", board);
    let line = &ran.json()[0];
    assert_eq!((ran.status, line["cost"].is_null(), line["moves"].is_null()), (3, true, true));
    // This is one of the two hardest 8-puzzles, of 31 moves.
    let [bound, best] = ["bound", "best_cost"].map(|key| line[key].as_u64().unwrap());
    assert!(
        bound <= 31 && 31 <= best && line["best_moves"].as_array().unwrap().len() as u64 == best
    );
    let text: String = run("tiles --algo beam --max-expanded 3000 -", board).out;
    assert!(
        text.contains(&format!("best found {best}; the optimum is at least {bound}")),
        "{text}"
    );
}

#[test]
fn auto_has_something_to_show_at_a_timeout() {
    // No proof can end: moves are almost free, and the heuristic knows only the last one.
    // A node's last two bits count the dear steps, and the rest is a place on an endless line.
    let steps = |n: usize| {
        vec![(n.wrapping_add(1), 1 << 40), (n.wrapping_add(4), 1), (n.wrapping_sub(4), 1)]
    };
    let blind = Implicit::new(steps, |n| n % 4 == 3);
    let puzzle = Implicit { heuristic: |n| 3 - n as Cost % 4, ..blind }.graph();
    let limits = Limits::new().timeout(Duration::from_millis(600));
    let report = Search::new(&puzzle).limits(&limits).solve(&Auto).unwrap();
    assert_eq!(report.outcome, Outcome::Stopped(Stop::Timeout));
    assert_eq!(report.best.unwrap().cost, 3 << 40);
}

#[test]
fn the_plan_follows_the_model() {
    let chain = Implicit::new(|n| vec![(n + 1, 1)], |n| n == 3);
    let chain = Implicit { heuristic: |n| 3 - n.min(3) as Cost, has_equal_costs: true, ..chain };
    let model = || Model::new(chain.graph());
    let plan = |model: Model<_>, limits: &Limits| {
        Vec::from_iter(model.plan(limits).unwrap().iter().map(|one| one.engine))
    };
    let timed = Limits::new().timeout(Duration::from_secs(1));
    assert_eq!(plan(model(), &Limits::new()), ["fast-astar"]);
    assert!(plan(model(), &timed).contains(&"beam"));
    assert_eq!(plan(model().prefer("greedy"), &timed), ["greedy"]);
    assert_eq!(plan(model().prefer("jps"), &Limits::new()), ["fast-astar"]);
    for mistaken in [model().prefer("typo"), model().escalate("zero", 1, "typo")] {
        assert!(mistaken.solve("auto", &timed).unwrap_err().to_string().contains("typo"));
    }
}

#[test]
fn steppers_reach_the_same_answers_in_any_slices() {
    for (seed, slice) in (0..seeds(200)).zip([1, 2, 100].into_iter().cycle()) {
        let web: Web = random_web(&mut Rng::with_seed(seed));
        let (all, graph) = (solutions(&web, 1, Cost::MAX), web.graph());
        let finish = |mut stepper: Stepper<usize>, key: fn(&statesearch::Visit<usize>) -> Cost| loop {
            let report = stepper.run(&graph, slice).unwrap();
            assert!(stepper.frontier().iter().map(|visit| key(visit)).is_sorted());
            assert!(stepper.frontier().iter().all(|visit| !visit.is_closed));
            match report.outcome {
                Outcome::Stopped(_) => assert_eq!(report.stats.expanded, slice),
                Outcome::Solved(solution) => return Some(solution),
                Outcome::Unsolvable => return None,
            }
        };
        let cheapest = finish(Stepper::astar(), |visit| visit.g + visit.h);
        assert_eq!(cheapest.map(|one| one.cost), all.first().map(|best| best.0));
        let shortest = finish(Stepper::bfs(), |visit| visit.depth);
        assert_eq!(shortest.map(|one| one.moves.len()), all.iter().map(|path| path.2.len()).min());
    }
}

/// A graph whose costs are gains, and whose estimates are bounds.
#[derive(Clone)]
struct Gaining(AnyGraph);

impl Gains for Gaining {
    type State = usize;
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.0.starts()
    }

    fn successors(&self, node: &usize, emit: impl FnMut(usize, usize)) {
        self.0.successors(node, emit);
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.0.is_goal(node)
    }

    fn gain(&self, node: &usize, edge: &usize) -> Cost {
        self.0.cost(node, edge)
    }

    fn bound(&self, node: &usize) -> Cost {
        self.0.heuristic(node)
    }
}

#[test]
fn the_greatest_profit_is_found_with_any_true_bound() {
    for seed in 0..seeds(120) {
        let mut random = Rng::with_seed(seed);
        let mut web: Web = random_web(&mut random);
        web.edges.retain(|edge| edge.0 < edge.1);
        // Each bound is loose by its own amount, so they are seldom consistent.
        let mut most: Vec<Cost> = vec![0; web.estimates.len()];
        for node in (0..most.len()).rev() {
            let exits = web.edges.iter().filter(|edge| edge.0 == node);
            most[node] = exits.map(|edge| edge.2 + most[edge.1]).max().unwrap_or(0);
        }
        web.estimates = most.iter().map(|most| most + random.u64(0..4)).collect();
        let profits = Vec::from_iter(solutions(&web, 1, Cost::MAX).iter().rev().map(|path| path.0));
        let model = Model::new(Maximise(Gaining(web.graph())));
        assert!(model.check(&Limits::new()).unwrap().passed());
        assert_eq!(model.solve("auto", &Limits::new()).unwrap().cost(), profits.first().copied());
        let top = Search::new(model.problem()).top(100).unwrap().solutions;
        assert_eq!(Vec::from_iter(top.iter().map(|one| one.cost)), profits);
        if let Some(&optimum) = profits.first() {
            assert_brackets(&model, optimum);
        }
    }
}

#[test]
fn a_low_bound_and_a_gaining_cycle_are_refused() {
    let problem = |edges: &[(usize, usize, Cost)], bound: Cost| {
        let (starts, goals) = (vec![0], vec![2]);
        Maximise(Gaining(
            Web { edges: edges.into(), starts, goals, estimates: vec![bound; 3], unit: 1 }.graph(),
        ))
    };
    let low = problem(&[(0, 1, 5), (1, 2, 5)], 9);
    let cycle = |bound| problem(&[(0, 1, 1), (1, 0, 1), (1, 2, 1)], bound);
    for (problem, cause) in
        [(low, "too low"), (cycle(100), "a cycle of"), (cycle(101), "a cycle of")]
    {
        assert!(solve(&problem, &Auto).unwrap_err().to_string().contains(cause));
        assert!(statesearch::check(&problem).finding(Law::Bound).is_some());
    }
    let capped = Search::new(&cycle(5)).limits(&Limits::new().max_cost(3)).solve(&Auto);
    assert!(matches!(capped, Err(Error::Unavailable(_))));
}

/// A graph in which each edge also burns fuel, of which there are 7 units. A state is 8 times the
/// node, plus the reading of the fuel gauge.
#[derive(Clone, Debug)]
struct Fuelled {
    web: Web,
    /// Whether the gauge reads backwards, so that less fuel is taken to be better.
    is_wrong: bool,
}

impl Fuelled {
    /// Turns fuel into a reading, or a reading into fuel.
    fn gauge(&self, units: usize) -> usize {
        if self.is_wrong { 7 - units } else { units }
    }
}

impl Rules for Fuelled {
    fn starts(&self) -> Vec<usize> {
        self.web.starts.iter().map(|start| 8 * start + self.gauge(7)).collect()
    }

    fn successors(&self, state: usize, emit: &mut dyn FnMut(usize, usize)) {
        self.web.successors(state / 8, &mut |edge, next| {
            if let Some(fuel) = self.gauge(state % 8).checked_sub(edge % 5) {
                emit(edge, 8 * next + self.gauge(fuel));
            }
        });
    }

    fn is_goal(&self, state: usize) -> bool {
        self.web.is_goal(state / 8)
    }

    fn cost(&self, edge: usize) -> Cost {
        self.web.cost(edge)
    }

    fn heuristic(&self, state: usize) -> Cost {
        self.web.heuristic(state / 8)
    }
}

/// For `Fuelled`: at the same node, a higher reading is no worse.
impl Dominance<usize> for AnyGraph {
    type Key = usize;

    fn key(&self, state: &usize) -> usize {
        state / 8
    }

    fn is_no_worse(&self, a: &usize, b: &usize) -> bool {
        a % 8 >= b % 8
    }
}

#[test]
fn dominance_keeps_the_optimum_unless_the_check_fails() {
    let (limits, mut caught, mut saved) = (Limits::new(), 0, 0);
    for (seed, is_wrong) in (0..seeds(400)).flat_map(|seed| [(seed, false), (seed, true)]) {
        let web: Web = random_web(&mut Rng::with_seed(seed));
        let paths = solutions(&web, 1, Cost::MAX).into_iter();
        let mut fuelled =
            paths.filter(|path| path.2.iter().map(|edge| edge % 5).sum::<usize>() <= 7);
        let (least, problem) = (fuelled.next().map(|path| path.0), Fuelled { web, is_wrong });
        let plain = Model::new(problem.clone().graph()).solve("fast-astar", &limits).unwrap();
        let model = Model::new(problem.graph()).dominance();
        if let Some(finding) = model.check(&limits).unwrap().finding(Law::Dominance) {
            assert!(is_wrong && finding.message.contains("no worse than"), "{finding:?}");
            caught += 1;
            continue;
        }
        for engine in ["fast-astar", "beam", "auto"] {
            let report = model.solve(engine, &limits).unwrap();
            assert_eq!(report.cost(), least, "{engine}, seed {seed}");
            saved += usize::from(report.stats.expanded < plain.stats.expanded);
        }
    }
    assert!(caught > 50 && saved > 50, "{caught} {saved}");
}
