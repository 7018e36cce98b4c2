//! Random mazes.

use statesearch::board::{Board, Position};
use statesearch::generate::{Generator, Random, Recipe, Sample};

use super::{Grid, Map, Neighbors};

impl Grid {
    /// Makes mazes with four neighbours, and a start and a goal anywhere.
    #[inline]
    pub fn generator() -> Generator {
        let draw = |random: &mut Random, recipe: &Recipe| {
            Sample::movable(Self::random(random, recipe).model(), |_, _| true)
        };
        Generator::new(draw).sizes(2..=Board::MAX_SIDE, 20).walls(0.25).judge_sizes(2..=100)
    }

    fn random(random: &mut Random, recipe: &Recipe) -> Self {
        let (mut land, cells) = (recipe.board(random, 1), recipe.rows * recipe.columns);
        let first = random.below(cells);
        let second = (first + 1 + random.below(cells - 1)) % cells;
        let ends = [first, second].map(|n| Position::new(n / recipe.columns, n % recipe.columns));
        let [start, goal] = ends.map(|at| land.cell(at));
        land.set_free(start, true);
        land.set_free(goal, true);
        let (map, neighbors) = (Map::new(land, None, None), Neighbors::Four);
        Self { map, neighbors, start, goal, goal_at: ends[1], other_goals: Vec::new(), tolls: None }
    }
}
