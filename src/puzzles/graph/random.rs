//! Random road maps.

use statesearch::generate::{Generator, Random, Recipe, Sample};

use super::Graph;

/// The side of the square in which a town lies.
const PLOT: usize = 4;

impl Graph {
    /// Makes connected road maps, whose estimates are straight-line distances. The size is the
    /// number of nodes.
    #[inline]
    pub fn generator() -> Generator {
        let draw = |random: &mut Random, recipe: &Recipe| {
            let graph = Self::parse(&roads(random, recipe.size())).expect("well-formed statements");
            Sample::movable(graph.model(), |_, _| true)
        };
        Generator::new(draw).sizes(2..=100_000, 20).judge_sizes(2..=1000)
    }
}

/// Each town lies somewhere in its own plot of a grid, and has roads to towns in the plots nearby.
fn roads(random: &mut Random, towns: usize) -> String {
    let width = towns.isqrt().max(2);
    let place = |town: usize| [town / width, town % width].map(|n| n * PLOT + random.below(PLOT));
    let places = Vec::from_iter((0..towns).map(place));
    let distance = |a: usize, b: usize| {
        let [down, across] = [0, 1].map(|axis| places[a][axis].abs_diff(places[b][axis]));
        (down * down + across * across).isqrt()
    };
    let start = random.below(towns);
    let goal = (start + 1 + random.below(towns - 1)) % towns;
    let mut text = format!("start n{start}\ngoal n{goal}\n");
    for town in 0..towns {
        let left = (town % width > 0).then(|| town - 1);
        let earlier =
            [left, town.checked_sub(width), left.and_then(|left| left.checked_sub(width))];
        let earlier = Vec::from_iter(earlier.into_iter().flatten());
        // One road is certain, which keeps the map in one piece.
        let certain = random.below(earlier.len());
        for (number, &other) in earlier.iter().enumerate() {
            // A road is longer than the straight line, so no estimate is too high.
            let length = distance(town, other) + 1 + random.below(3);
            if random.chance(0.4) || number == certain {
                text += &format!("link n{other} n{town} {length}\n");
            }
        }
        text += &format!("h n{town} {}\n", distance(town, goal));
    }
    text
}
