//! Small random graphs, and every path through them.

use fastrand::Rng;

use super::cheapest;
use crate::graphs::Web;

/// A solution: its cost, its start and the numbers of its edges.
pub type Path = (u64, usize, Vec<usize>);

/// A graph with parallel edges, loops, free edges, and several starts and goals. Its heuristic
/// never overestimates, and is seldom consistent.
pub fn random_web(random: &mut Rng) -> Web {
    let nodes: usize = random.usize(2..8);
    let (least, unit) = (random.u64(0..2), [1, 1, 1000][random.usize(0..3)]);
    let edge = |_| (random.usize(0..nodes), random.usize(0..nodes), unit * random.u64(least..4));
    let edges: Vec<(usize, usize, u64)> = (0..2 * nodes + 2).map(edge).collect();
    let mut some = || Vec::from_iter((0..random.usize(1..3)).map(|_| random.usize(0..nodes)));
    let mut web = Web { edges, starts: some(), goals: some(), estimates: Vec::new(), unit };
    let estimate = |node| to_goal(&web, node).map_or(random.u64(0..9), |cost| random.u64(0..=cost));
    web.estimates = (0..nodes).map(estimate).collect();
    web
}

fn least(web: &Web, from: Vec<usize>, to: &[usize]) -> Option<u64> {
    let moves =
        |&node: &usize| web.edges.iter().filter(|e| e.0 == node).map(|e| (e.1, e.2)).collect();
    cheapest(from, moves, |node| to.contains(node))
}

pub fn to_goal(web: &Web, node: usize) -> Option<u64> {
    least(web, vec![node], &web.goals)
}

pub fn from_start(web: &Web, node: usize) -> Option<u64> {
    least(web, web.starts.clone(), &[node])
}

/// The solutions that cost at most `cap` and are at no node more than `visits` times, in order.
pub fn solutions(web: &Web, visits: usize, cap: u64) -> Vec<Path> {
    let mut found: Vec<Path> = Vec::new();
    let starts = (0..web.estimates.len()).filter(|node| web.starts.contains(node));
    let mut open: Vec<Path> = starts.map(|start| (0, start, Vec::new())).collect();
    while let Some(path) = open.pop() {
        let passed: Vec<usize> = nodes(web, &path);
        let at: usize = passed[passed.len() - 1];
        if path.0 > cap || passed.iter().filter(|&&node| node == at).count() > visits {
            continue;
        } else if web.goals.contains(&at) {
            found.push(path);
            continue;
        }
        for (number, edge) in web.edges.iter().enumerate().filter(|(_, edge)| edge.0 == at) {
            open.push((path.0 + edge.2, path.1, [&path.2[..], &[number]].concat()));
        }
    }
    found.sort();
    found
}

pub fn nodes(web: &Web, (_, start, edges): &Path) -> Vec<usize> {
    [*start].into_iter().chain(edges.iter().map(|&edge| web.edges[edge].1)).collect()
}
