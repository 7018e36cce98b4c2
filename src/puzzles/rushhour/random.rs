//! Random car parks.

use statesearch::board::{Direction, Position};
use statesearch::generate::{Generator, Random, Recipe, Sample};

use super::super::lettered::{Block, MAX_SIDE, Name};
use super::read::usual_exit;
use super::{CarPark, RushHour};

impl RushHour {
    /// Makes crowded car parks, with A as the red car and the exit in its usual place.
    #[inline]
    pub fn generator() -> Generator {
        let draw = |random: &mut Random, recipe: &Recipe| {
            let park = crowded(random, recipe);
            match RushHour::packed(&park) {
                Some(packed) => Sample::movable(packed.model(), |_, _| true),
                None => Sample::movable(RushHour::wide(&park).model(), |_, _| true),
            }
        };
        Generator::new(draw).sizes(4..=MAX_SIDE, 6).rectangles().judge_sizes(4..=6)
    }
}

/// Tries as many cars as there are cells, and parks those that find room.
fn crowded(random: &mut Random, &Recipe { rows, columns, .. }: &Recipe) -> CarPark {
    let (name, lane) = (Name::numbered(1), usual_exit(rows).lane);
    let corner = Position::new(lane, random.below(columns - 2));
    let mut cars = vec![Block { name, corner, height: 1, width: 2 }];
    let mut taken = Vec::from_iter(cars[0].cells(corner));
    for _ in 0..rows * columns {
        let length = if random.chance(0.25) { 3 } else { 2 };
        let (height, width) = if random.chance(0.5) { (1, length) } else { (length, 1) };
        let corner =
            Position::new(random.below(rows - height + 1), random.below(columns - width + 1));
        let car = Block { name, corner, height, width };
        let is_in_exit_lane = height == 1 && corner.row == lane;
        if !is_in_exit_lane && car.cells(corner).all(|at| !taken.contains(&at)) {
            taken.extend(car.cells(corner));
            cars.push(car);
        }
    }
    // Names go lane by lane, an order that no move changes. So equal boards have equal texts.
    cars[1..].sort_by_key(|car| match (car.height, car.corner) {
        (1, Position { row, column }) => (0, row, column),
        (_, Position { row, column }) => (1, column, row),
    });
    (1..).zip(&mut cars).for_each(|(number, car)| car.name = Name::numbered(number));
    CarPark { rows, columns, walls: Vec::new(), cars, exit: Direction::Right }
}
