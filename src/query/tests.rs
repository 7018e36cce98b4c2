use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use num_bigint::BigUint;
use serde_json::Value;

use super::{Answer, AnyModel, Detail, Label, Query, Question, write};
use crate::engines::WeightedAStar;
use crate::input::Stated;
use crate::{Cost, Limits, Model, Problem, Puzzle};

/// From 0 to 3: by 1 for a cost of 4, or by 2 for a cost of 7, which looks nearer.
fn model() -> Model<impl Problem> {
    let edges: [(u8, u8, Cost); 4] = [(0, 1, 1), (1, 3, 3), (0, 2, 6), (2, 3, 1)];
    let successors =
        move |&at: &u8| edges.into_iter().filter(move |e| e.0 == at).map(|e| (e.1, e.2));
    Model::new(
        Puzzle::weighted(0, successors, |&at| at == 3)
            .heuristic(|&at| [0, 3, 1, 0][usize::from(at)]),
    )
}

fn query(engines: &[&str], weight: Option<f64>) -> Query {
    Query {
        question: Question::Solve,
        engines: engines.iter().map(ToString::to_string).collect(),
        heuristics: Vec::new(),
        weight,
        limits: Limits::new(),
        max_cost: None,
        detail: Detail::Numbers,
    }
}

fn json(answer: &Answer<'_>) -> Vec<Value> {
    let mut text: Vec<u8> = Vec::new();
    write::json::answer(&mut text, &Label::default(), answer).unwrap();
    serde_json::Deserializer::from_slice(&text).into_iter().map(Result::unwrap).collect()
}

#[test]
fn a_models_own_weight_stays_unless_one_is_given() {
    for (weight, cost) in [(None, 7), (Some(2.0), 4)] {
        let mut model = model().engine(WeightedAStar::new(5.0));
        let answer = query(&["weighted-astar"], weight).ask(&mut model, Stated::default()).unwrap();
        assert_eq!(json(&answer)[0]["cost"], cost);
    }
}

#[test]
fn auto_is_listed_with_the_promise_of_the_engine_that_it_runs() {
    for (model, promise) in [(model(), "least-cost"), (model().prefer("greedy"), "none")] {
        let list = model.engine_list(&Limits::new()).unwrap();
        assert_eq!(list.auto_guarantee().to_string(), promise);
    }
}

#[test]
fn moves_without_names_are_written_as_their_states() {
    let mut model = model();
    let answer = query(&["astar"], None).ask(&mut model, Stated::default()).unwrap();
    assert_eq!(json(&answer)[0]["moves"], serde_json::json!(["1", "3"]));
}

#[test]
fn one_engines_overflow_leaves_the_rest_of_a_comparison() {
    let steps = |&at: &u8| [(at + 1, 1), (2, Cost::MAX)].into_iter().filter(move |_| at < 2);
    let mut model = Model::new(Puzzle::weighted(0, steps, |&at| at == 2));
    let answer = query(&["bfs", "dijkstra"], None).ask(&mut model, Stated::default()).unwrap();
    assert_eq!(json(&answer)[0]["cost"], 2);
    assert!(answer.summary.errors[0].starts_with("bfs: cost overflow"));
}

#[test]
fn counting_the_best_solutions_can_be_stopped() {
    // Two ways for each of 600 steps. The flag is raised when the search has nothing left to do.
    for is_cancelled in [false, true] {
        let flag = Arc::new(AtomicBool::new(false));
        let is_goal = |&at: &u32| {
            flag.store(is_cancelled && at == 600, Relaxed);
            at == 600
        };
        let mut model = Model::new(Puzzle::new(0, |&at: &u32| [at + 1; 2], is_goal));
        let limits: Limits = Limits::new().cancel_on(Arc::clone(&flag));
        let query = Query { question: Question::AllBest, limits, ..query(&["auto"], None) };
        let answer = query.ask(&mut model, Stated::default()).unwrap();
        let line: &Value = &json(&answer)[0];
        if is_cancelled {
            assert_eq!((&line["status"], &line["best_cost"]), (&"stopped".into(), &600.into()));
            assert_eq!(line["solutions"], Value::Null);
        } else {
            assert_eq!(line["solutions"], BigUint::from(2_u8).pow(600).to_string());
        }
    }
}
