//! Random boards.

use statesearch::PatternCache;
use statesearch::generate::{Generator, Random, Recipe, Sample};

use super::{Goal, Layout, Packing, Tiles};

/// About how many boards share the pattern databases while deep ones are sought.
const BOARDS: usize = 10;

impl Tiles {
    /// Makes boards that can reach the goal `blank-last`.
    #[inline]
    pub fn generator() -> Generator {
        let draw = |random: &mut Random, recipe: &Recipe| {
            let layout = shuffled(random, recipe);
            Tiles::packed(&layout).map_or_else(|| sample(Tiles::wide(&layout)), sample)
        };
        Generator::new(draw).sizes(2..=10, 3).rectangles().judge_sizes(2..=3)
    }
}

/// Each solvable board is as likely as any other.
fn shuffled(random: &mut Random, recipe: &Recipe) -> Layout {
    let mut tiles = Vec::from_iter(0..(recipe.rows * recipe.columns) as u8);
    random.shuffle(&mut tiles);
    let mut layout = Layout::new(recipe.columns, tiles, Goal::BlankLast);
    if layout.is_hopeless() {
        // Swapping two tiles changes the parity.
        let first = if layout.tiles[..2].contains(&0) { 2 } else { 0 };
        layout.tiles.swap(first, first + 1);
    }
    layout
}

fn sample<S: Packing>(tiles: Tiles<S>) -> Sample {
    let cache = PatternCache::new();
    Sample::around_goal(tiles, move |tiles, start| {
        Tiles { start, ..tiles.clone() }.model(&cache, BOARDS)
    })
}
