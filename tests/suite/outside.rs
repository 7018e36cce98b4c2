//! The built-in puzzles use only what any user can: here they are compiled outside the crate.

use statesearch::engines::AStar;
use statesearch::solve;

#[allow(dead_code, unused_imports, clippy::duplicate_mod)]
#[path = "../../src/puzzles/mod.rs"]
mod puzzles;

#[test]
fn a_puzzle_that_is_compiled_outside_the_crate_works() {
    use puzzles::sokoban::{Metric, Sokoban};
    let level = Sokoban::parse_all("6#|#@$ .#|6#", Metric::Pushes).remove(0).unwrap().puzzle;
    let report = solve(&level, &AStar).unwrap();
    assert_eq!(level.notation(report.solution().unwrap()).concat(), "RR");
}
