//! Tours with time windows, against the `rpid` crate on the very same model.

#[allow(dead_code)]
#[path = "../tsptw.rs"]
mod tsptw;

use std::cmp::Ordering;
use std::path::Path;

use rpid::solvers::{self, CabsParameters, SearchParameters};
use smallvec::SmallVec;
use statesearch::capability::Dominance;
use statesearch::input::Scanner;
use statesearch::{Limits, Problem};

use self::tsptw::{State, Tour};
use crate::row::{Contestant, Group, Row, timed};

pub const GROUP: Group = Group { rows, prepare };

/// The public tours of 60 places and more.
const SIZES: [&str; 5] = ["n60w100", "n80w80", "n100w60", "n150w60", "n200w40"];

fn rows() -> Vec<Row> {
    vec![
        Row::new("tours", "auto", "rpid-astar").needs_data(),
        Row::new("tours", "beam", "rpid-cabs").needs_data(),
    ]
}

fn prepare(_: &str, who: &str, data: &Path) -> Contestant {
    let read = |(size, number): (&str, u8)| {
        let text = std::fs::read_to_string(data.join(format!("tsptw/{size}.00{number}.txt")));
        Tour::read(&mut Scanner::new(&text.unwrap())).unwrap().model()
    };
    let files = SIZES.into_iter().flat_map(|size| [(size, 1), (size, 2)]);
    let (models, who) = (Vec::from_iter(files.map(read)), who.to_owned());
    let quiet = || SearchParameters { quiet: true, ..SearchParameters::default() };
    timed(move || {
        let costs = models.iter().map(|model| match &*who {
            "rpid-astar" => solvers::create_astar(Same(model.problem()), quiet()).search().cost,
            "rpid-cabs" => {
                solvers::create_cabs(Same(model.problem()), quiet(), CabsParameters::default())
                    .search()
                    .cost
            }
            _ => {
                model.solve(&who, &Limits::new().threads(1)).unwrap().cost().map(|cost| cost as i32)
            }
        });
        costs.sum::<Option<i32>>().map_or(-1.0, f64::from)
    })
}

/// The example's state, successors, bound and dominance, under `rpid`'s names.
struct Same<'a>(&'a Tour);

impl rpid::Dp for Same<'_> {
    type State = State;
    type CostType = i32;
    type Label = u8;

    fn get_target(&self) -> State {
        self.0.starts().into_iter().next().unwrap()
    }

    #[inline]
    fn get_successors(&self, state: &State) -> impl IntoIterator<Item = (State, i32, u8)> {
        let mut all: SmallVec<[(State, i32, u8); 8]> = SmallVec::new();
        self.0.successors(state, |leg, next| {
            all.push((next, self.0.cost(state, &leg) as i32, next.at))
        });
        all
    }

    fn get_base_cost(&self, state: &State) -> Option<i32> {
        self.0.is_goal(state).then_some(0)
    }
}

impl rpid::Dominance for Same<'_> {
    type State = State;
    type Key = <Tour as Dominance<State>>::Key;

    fn get_key(&self, state: &State) -> Self::Key {
        self.0.key(state)
    }

    fn compare(&self, a: &State, b: &State) -> Option<Ordering> {
        Some(b.time.cmp(&a.time))
    }
}

impl rpid::Bound for Same<'_> {
    type State = State;
    type CostType = i32;

    fn get_dual_bound(&self, state: &State) -> Option<i32> {
        Some(self.0.heuristic(state) as i32)
    }
}
