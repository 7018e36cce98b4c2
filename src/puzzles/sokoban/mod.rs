//! Sokoban: push every box on to a goal.

mod bound;
mod collection;
mod corral;
mod deadlock;
mod lurd;
mod matching;
mod read;
mod slc;

use std::fmt;

use smallvec::SmallVec;
use statesearch::board::{Board, Cell, Direction, Flood};
use statesearch::{Cost, Model, Problem};

use self::bound::PushDistances;
use self::corral::Pushes;

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Pushes. Walking is free, so a move is a push, and the player is anywhere in a region.
    Pushes,
    /// Every step of the player, pushing or not.
    Moves,
}

/// A level. Pushes that lose for certain, to a dead square or into a frozen clump, are no moves.
#[derive(Clone, Debug)]
pub struct Sokoban {
    board: Board,
    /// Sorted, as boxes are.
    goals: Cells,
    /// With the player where the level has them.
    start: State,
    metric: Metric,
    distances: PushDistances,
    prunes_corrals: bool,
}

/// Cells in two bytes each. Most levels' boxes fit with no allocation.
type Cells = SmallVec<[u16; 12]>;

/// The boxes in order, so that like ones are interchangeable, and the player. When only pushes
/// count, the player is put on the first cell of their region.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    boxes: Cells,
    player: u16,
}

/// A step, which prints in lower case, or a push, in capitals. [`Sokoban::notation`] adds the
/// walks between pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the player ends up.
    to: Cell,
    direction: Direction,
    is_push: bool,
}

fn wide(cell: u16) -> Cell {
    Cell::from_index(cell.into())
}

fn narrow(cell: Cell) -> u16 {
    cell.index() as u16
}

impl Problem for Sokoban {
    type State = State;
    type Move = Move;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        let floor = self.floor(&self.start.boxes);
        let player = self.canonical(&mut Flood::new(&floor), &floor, wide(self.start.player));
        [State { player, ..self.start.clone() }]
    }

    fn successors(&self, state: &State, mut emit: impl FnMut(Move, State)) {
        let (mut floor, player) = (self.floor(&state.boxes), wide(state.player));
        let (mut region, mut scratch) = (Flood::new(&floor), Flood::new(&floor));
        // The region is where the player can push from: everywhere within reach, or just here.
        region.fill(&floor, [player], |_, _| self.metric == Metric::Pushes);
        let urgent: Option<Pushes> = self
            .prunes_corrals
            .then(|| self.urgent_pushes(&floor, &region, &state.boxes))
            .flatten();
        for (number, from) in state.boxes.iter().copied().map(wide).enumerate() {
            for direction in Direction::ALL {
                let (behind, to) =
                    (floor.step(from, direction.opposite()), floor.step(from, direction));
                if region.distance(behind).is_none() || !floor.is_free(to) || self.is_dead(to) {
                    continue;
                }
                if urgent.as_ref().is_some_and(|urgent| !urgent.contains(&(from, direction))) {
                    continue;
                }
                floor.set_free(from, true);
                floor.set_free(to, false);
                if !self.is_deadlock(&floor, to) {
                    let mut boxes = Cells::from_slice(&state.boxes);
                    boxes[number] = narrow(to);
                    boxes.sort_unstable();
                    let player = self.canonical(&mut scratch, &floor, from);
                    emit(Move { to: from, direction, is_push: true }, State { boxes, player });
                }
                floor.set_free(to, true);
                floor.set_free(from, false);
            }
        }
        for direction in Direction::ALL {
            let to = floor.step(player, direction);
            if self.metric == Metric::Moves && floor.is_free(to) {
                emit(
                    Move { to, direction, is_push: false },
                    State { player: narrow(to), ..state.clone() },
                );
            }
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        state.boxes == self.goals
    }

    /// The pushes that the cheapest matching of boxes to goals takes, with no box in another's way.
    /// Beyond 128 boxes, each goes to its nearest goal.
    fn heuristic(&self, state: &State) -> Cost {
        self.cheapest_matching(&state.boxes)
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

impl Sokoban {
    /// The puzzle with all that it offers.
    #[inline]
    pub fn model(self) -> Model<Self> {
        let model =
            Model::new(self).heuristic_name("matching").heuristic("manhattan", Self::manhattan);
        model
            .pruned(Self::pruned)
            .parallel()
            .drawn()
            .writable()
            .by_hand()
            .notation(Self::notation, "")
    }

    /// This level without the pushes that can wait while a corral needs work. The fewest pushes stay
    /// the same, but other solutions and states are lost. When moves count, nothing is left out.
    ///
    /// ```
    /// use statesearch::puzzles::sokoban::{Metric, Sokoban};
    /// use statesearch::{engines::AStar, solve};
    ///
    /// let level = Sokoban::parse_all("8#|#.$@$-.#|8#", Metric::Pushes).remove(0)?.puzzle;
    /// assert_eq!(solve(&level.pruned(), &AStar)?.cost(), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn pruned(&self) -> Self {
        Self { prunes_corrals: self.metric == Metric::Pushes, ..self.clone() }
    }

    /// Each box's Manhattan distance from its nearest goal, summed.
    fn manhattan(&self, state: &State) -> Cost {
        let at = |&cell: &u16| self.board.position(wide(cell));
        state
            .boxes
            .iter()
            .filter_map(|cell| self.goals.iter().map(|goal| at(cell).manhattan(at(goal))).min())
            .sum()
    }

    /// The board, with boxes blocked as walls are.
    fn floor(&self, boxes: &[u16]) -> Board {
        let mut floor = self.board.clone();
        boxes.iter().for_each(|&cell| floor.set_free(wide(cell), false));
        floor
    }

    fn canonical(&self, flood: &mut Flood, floor: &Board, player: Cell) -> u16 {
        let region = flood.fill(floor, [player], |_, _| self.metric == Metric::Pushes);
        narrow(region.iter().copied().fold(player, Cell::min))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.direction.to_string();
        f.write_str(&if self.is_push { letter } else { letter.to_lowercase() })
    }
}
