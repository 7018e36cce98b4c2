//! Solve an easier puzzle: the walk up and down, and the walk from side to side, each by itself.
//! A step serves only one of the two, so their costs can be added.

use statesearch::Cost;
use statesearch::board::Position;

pub fn heuristic(at: Position, coins: &[Position]) -> Cost {
    along_a_line(at.row, coins.iter().map(|coin| coin.row))
        + along_a_line(at.column, coins.iter().map(|coin| coin.column))
}

/// Go to the nearer of the two outermost coins, and then to the other.
fn along_a_line(at: usize, coins: impl Iterator<Item = usize> + Clone) -> Cost {
    let (Some(low), Some(high)) = (coins.clone().min(), coins.max()) else { return 0 };
    (at.abs_diff(low).min(at.abs_diff(high)) + high - low) as Cost
}
