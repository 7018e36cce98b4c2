//! Rush Hour: slide cars along their lanes until the red one reaches the exit.

mod car_list;
mod drawing;
mod packing;
mod random;
mod read;

use std::fmt;

use statesearch::board::{Direction, Position};
use statesearch::{Cost, Model, Problem};

use self::packing::Packing;
pub use self::packing::Wide;
pub use self::read::{CarPark, Options};
use super::lettered::{Block, Name};

/// More places than any lane has.
const PLACES: usize = 16;

/// A car park. A state says how far along its lane each car is: in a `u64` for up to 7×7 and 21
/// cars, or in a [`Wide`] for any board.
#[derive(Clone, Debug)]
pub struct RushHour<S: Packing = u64> {
    rows: usize,
    columns: usize,
    /// The red one first.
    cars: Vec<Car<S::Cells>>,
    walls: S::Cells,
    start: S,
    /// The edge that the red car must reach, and its place when it is there.
    exit: Direction,
    goal: usize,
}

#[derive(Clone, Debug)]
struct Car<Cells> {
    block: Block,
    /// The cells that it covers at each place in its lane. Beyond the ends, it covers the outside.
    covers: [Cells; PLACES],
    last_place: usize,
}

/// A slide of any length. It prints as `A+3` (right or down) or `B-1` (left or up).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    car: Name,
    cells: i8,
}

impl<S: Packing> Problem for RushHour<S> {
    type State = S;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [self.start.clone()]
    }

    #[inline]
    fn successors(&self, state: &S, mut emit: impl FnMut(Move, S)) {
        let taken =
            self.covered(state).fold(self.walls | S::cell(S::OUTSIDE), |all, cells| all | cells);
        for (number, car) in self.cars.iter().enumerate() {
            let from = state.place(number);
            let others = taken ^ car.covers[from];
            for way in [-1, 1] {
                let mut to = from.wrapping_add_signed(way);
                while car.covers[to % PLACES] & others == S::Cells::default() {
                    let step = Move { car: car.block.name, cells: to as i8 - from as i8 };
                    emit(step, state.slide(number, from, to));
                    to = to.wrapping_add_signed(way);
                }
            }
        }
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        state.place(0) == self.goal
    }

    /// The red car must move, and so must each car in its way.
    fn heuristic(&self, state: &S) -> Cost {
        let (red, none) = (&self.cars[0], S::Cells::default());
        let place = state.place(0);
        let way_out = red.covers[place.min(self.goal)..=place.max(self.goal)]
            .iter()
            .fold(none, |all, &cells| all | cells);
        if self.is_goal(state) {
            0
        } else {
            self.covered(state).filter(|&cells| cells & way_out != none).count() as Cost
        }
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

impl RushHour<u64> {
    /// A board in one word. `None` if it is larger than 7×7, or has more than 21 cars.
    pub fn packed(park: &CarPark) -> Option<Self> {
        (park.rows.max(park.columns) <= 7 && park.cars.len() <= 21).then(|| Self::new(park))
    }
}

impl RushHour<Wide> {
    /// A board of any size.
    pub fn wide(park: &CarPark) -> Self {
        Self::new(park)
    }
}

impl<S: Packing> RushHour<S> {
    /// The puzzle with all that it offers.
    #[inline]
    pub fn model(self) -> Model<Self> {
        // One slide can cover the whole distance, so that is all that Manhattan distance may count.
        let manhattan = |park: &Self, state: &S| Cost::from(!park.is_goal(state));
        Model::new(self)
            .heuristic_name("blockers")
            .heuristic("manhattan", manhattan)
            .parallel()
            .drawn()
            .writable()
            .prefer("fast-bfs")
    }

    fn new(park: &CarPark) -> Self {
        let CarPark { rows, columns, .. } = *park;
        let add = |cells: S::Cells, at: Position| cells | S::cell(at.row * columns + at.column);
        let car = |&block: &Block| {
            let last_place =
                if block.height == 1 { columns - block.width } else { rows - block.height };
            let covers = std::array::from_fn(|place| match place <= last_place {
                true => block.cells(corner(&block, place)).fold(S::Cells::default(), add),
                false => S::cell(S::OUTSIDE),
            });
            Car { block, covers, last_place }
        };
        let along =
            |car: &Block| (if car.height == 1 { car.corner.column } else { car.corner.row }) as u8;
        let cars: Vec<_> = park.cars.iter().map(car).collect();
        let is_far = matches!(park.exit, Direction::Right | Direction::Down);
        Self {
            exit: park.exit,
            goal: if is_far { cars[0].last_place } else { 0 },
            rows,
            columns,
            cars,
            walls: park.walls.iter().copied().fold(S::Cells::default(), add),
            start: S::pack(&Vec::from_iter(park.cars.iter().map(along))),
        }
    }

    /// The cells of each car.
    #[inline]
    fn covered(&self, state: &S) -> impl Iterator<Item = S::Cells> {
        self.cars.iter().enumerate().map(|(number, car)| car.covers[state.place(number)])
    }
}

/// A car's top left cell at a place in its lane.
fn corner(car: &Block, place: usize) -> Position {
    let Position { row, column } = car.corner;
    if car.height == 1 { Position::new(row, place) } else { Position::new(place, column) }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:+}", self.car, self.cells)
    }
}
