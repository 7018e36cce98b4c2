//! Measure 4 litres with a 3-litre and a 5-litre jug: the smallest whole model.
//!
//!     cargo run --release --example jugs -- --algo bfs,astar

use statesearch::Problem;

struct Jugs {
    small: u8,
    large: u8,
    wanted: u8,
}

impl Problem for Jugs {
    /// The litres in the small jug and in the large one.
    type State = (u8, u8);
    type Move = &'static str;

    fn starts(&self) -> impl IntoIterator<Item = (u8, u8)> {
        [(0, 0)]
    }

    fn successors(&self, &(small, large): &(u8, u8), mut emit: impl FnMut(&'static str, (u8, u8))) {
        let (up, down) = (small.min(self.large - large), large.min(self.small - small));
        emit("fill-small", (self.small, large));
        emit("fill-large", (small, self.large));
        emit("empty-small", (0, large));
        emit("empty-large", (small, 0));
        emit("pour-into-large", (small - up, large + up));
        emit("pour-into-small", (small + down, large - down));
    }

    fn is_goal(&self, &(small, large): &(u8, u8)) -> bool {
        small == self.wanted || large == self.wanted
    }

    fn has_equal_costs(&self) -> bool {
        true
    }
}

fn main() -> std::process::ExitCode {
    statesearch::cli::run(Jugs { small: 3, large: 5, wanted: 4 })
}

#[test]
fn four_litres_take_six_moves_and_odd_amounts_need_an_odd_jug() {
    use statesearch::{Outcome, check, engines::Bfs, solve};
    let jugs = Jugs { small: 3, large: 5, wanted: 4 };
    assert_eq!(solve(&jugs, &Bfs).unwrap().cost(), Some(6));
    assert!(check(&jugs).passed());
    let even = Jugs { small: 2, large: 6, wanted: 3 };
    assert_eq!(solve(&even, &Bfs).unwrap().outcome, Outcome::Unsolvable);
}
