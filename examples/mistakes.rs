//! Three classic ways to get the robot and the log wrong, each beside the right answer. They go
//! with tutorial chapter 2.
//!
//!     cargo run --release --example mistakes
//!
//! Each function is a BFS as one might write it for a judge, with one mistake, which is marked.

use std::collections::{HashSet, VecDeque};

use statesearch::board::{Cell, Pose};
use statesearch::capability::Lattice;
use statesearch::engines::Bfs;
use statesearch::puzzles::log::{self, Log};
use statesearch::puzzles::robot::Robot;
use statesearch::{Cost, Problem, Search, solve};

/// The fewest moves for the robot.
fn marking_cells(robot: &Robot) -> Option<Cost> {
    let start: Pose = start_of(robot);
    // MISTAKE: the set holds cells. A robot that pivots about a cell looks as if it had not moved.
    let mut seen: HashSet<Cell> = HashSet::from([start.cell()]);
    let mut queue: VecDeque<(Pose, Cost)> = VecDeque::from([(start, 0)]);
    while let Some((pose, moves)) = queue.pop_front() {
        if robot.is_goal(&pose) {
            return Some(moves);
        }
        robot.successors(&pose, |_, next| {
            if seen.insert(next.cell()) {
                queue.push_back((next, moves + 1));
            }
        });
    }
    None
}

/// How many states the robot can reach.
fn storing_both_orders(robot: &Robot) -> usize {
    let ends =
        |pose: Pose| (pose.cell(), robot.board().step(pose.cell(), pose.axis().directions()[1]));
    let start: Pose = start_of(robot);
    // MISTAKE: the set holds (head, tail), so the same two cells the other way round count again.
    let mut seen: HashSet<(Cell, Cell)> = HashSet::from([ends(start)]);
    let mut queue: VecDeque<(Pose, (Cell, Cell))> = VecDeque::from([(start, ends(start))]);
    while let Some((pose, (head, tail))) = queue.pop_front() {
        robot.successors(&pose, |_, next| {
            // A slide keeps the ends in their order. In a pivot, one end stays where it is.
            let (a, b) = ends(next);
            let is_slide: bool = next.axis() == pose.axis();
            let a_is_head: bool = if is_slide { head < tail } else { a == head || b == tail };
            let pair: (Cell, Cell) = if a_is_head { (a, b) } else { (b, a) };
            if seen.insert(pair) {
                queue.push_back((next, pair));
            }
        });
    }
    seen.len()
}

/// The fewest moves for the log.
fn testing_only_after_slides(log: &Log) -> Option<Cost> {
    let mut answer: Option<Cost> = None;
    let mut seen: HashSet<Pose> = HashSet::from([start_of(log)]);
    let mut queue: VecDeque<(Pose, Cost)> = VecDeque::from([(start_of(log), 0)]);
    while let Some((pose, moves)) = queue.pop_front() {
        log.successors(&pose, |step, next| {
            if seen.insert(next) {
                queue.push_back((next, moves + 1));
                // MISTAKE: a turn can reach the goal too. It marks the goal as seen, unnoticed.
                if step != log::Move::Turn && log.is_goal(&next) {
                    answer.get_or_insert(moves + 1);
                }
            }
        });
    }
    answer
}

fn start_of(puzzle: &impl Problem<State = Pose>) -> Pose {
    puzzle.starts().into_iter().next().expect("both puzzles have one start")
}

fn moves(cost: Option<Cost>) -> String {
    cost.map_or("impossible".into(), |cost| format!("{cost} moves"))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let robot = Robot::parse(include_str!("samples/robot-gap.txt"))?;
    let log = Log::parse(include_str!("samples/log-turn.txt"))?;

    let (wrong, right) = (marking_cells(&robot), solve(&robot, &Bfs)?.cost());
    println!("marking cells, not poses: {}; right: {}", moves(wrong), moves(right));

    let (wrong, right) = (storing_both_orders(&robot), Search::new(&robot).explore(&Bfs)?.states());
    println!("storing both orders:      {wrong} states; right: {right} states");

    let (wrong, right) = (testing_only_after_slides(&log), solve(&log, &Bfs)?.cost());
    println!("goal test after slides:   {}; right: {}", moves(wrong), moves(right));
    Ok(())
}
