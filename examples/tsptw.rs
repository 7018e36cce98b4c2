//! A tour with time windows: leave place 0 at time 0, visit every other place within its window,
//! and return, in the least travel time. Waiting for a window to open is free.
//!
//!     cargo run --release --example tsptw
//!
//! It shows dominance: at the same place with the same places left, earlier is no worse.

use statesearch::capability::Dominance;
use statesearch::cli::App;
use statesearch::input::{InputError, Scanner};
use statesearch::{Cost, Model, Problem};

const SAMPLE: &str = "\
5
0 4 9 7 5
4 0 5 6 8
9 5 0 3 9
7 6 3 0 4
5 8 9 4 0
0 60
15 30
0 12
20 40
0 45
";

const MAX_PLACES: usize = 256;
/// Times are held as whole numbers of the file's last decimal place. Two of them must fit a `u32`.
const MAX_TIME: f64 = 2e9;

/// A bit for each place.
type Places = [u64; MAX_PLACES / 64];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) unvisited: Places,
    pub(crate) at: u8,
    pub(crate) time: u32,
    /// The sum of the shortest ways into each unvisited place.
    pub(crate) rest: Cost,
}

struct Place {
    /// Its number in the file.
    name: usize,
    earliest: u32,
    latest: u32,
    /// To each place: the direct time, and the least by any way.
    travel: Vec<u32>,
    soonest: Vec<u32>,
    shortest_way_in: Cost,
}

/// The places, in the order in which their windows close, but with the depot last.
pub(crate) struct Tour {
    places: Vec<Place>,
    longest_leg: u32,
    /// Not counting the depot's.
    widest_window: u32,
    /// The time that is written as 1.
    unit: Cost,
}

impl Problem for Tour {
    type State = State;
    type Move = Leg;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        let mut unvisited: Places = Places::default();
        (0..self.places.len()).for_each(|place| unvisited[place / 64] |= 1 << (place % 64));
        let rest: Cost = self.places.iter().map(|place| place.shortest_way_in).sum();
        [State { unvisited, at: (self.places.len() - 1) as u8, time: 0, rest }]
    }

    #[inline]
    fn successors(&self, state: &State, mut emit: impl FnMut(Leg, State)) {
        let Some(most_urgent) = members(state.unvisited).next() else { return };
        let depot: usize = self.places.len() - 1;
        let deadline: u32 = self.places[most_urgent].latest;
        for to in members(state.unvisited) {
            // From here on, every window opens after the deadline.
            let is_too_late: bool = self.places[to].latest > deadline + self.widest_window;
            if is_too_late || (to == depot && most_urgent != depot) {
                break;
            }
            let (place, travel) = (&self.places[to], self.places[usize::from(state.at)].travel[to]);
            let time: u32 = place.earliest.max(state.time + travel);
            // No window closes before the most urgent one, so this also keeps to that of `to`.
            if time > deadline {
                continue;
            }
            let mut unvisited: Places = state.unvisited;
            unvisited[to / 64] ^= 1 << (to % 64);
            // Missing any window is a dead end. Those that close late enough need no look.
            let mut closing = members(unvisited)
                .take_while(|&other| self.places[other].latest < time + self.longest_leg);
            if closing.all(|other| time + place.soonest[other] <= self.places[other].latest) {
                let next = State {
                    unvisited,
                    at: to as u8,
                    time,
                    rest: state.rest - place.shortest_way_in,
                };
                emit(Leg { to: place.name, travel }, next);
            }
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        state.unvisited == Places::default()
    }

    fn cost(&self, _: &State, leg: &Leg) -> Cost {
        leg.travel.into()
    }

    fn heuristic(&self, state: &State) -> Cost {
        state.rest
    }

    fn cost_unit(&self) -> Cost {
        self.unit
    }
}

impl Dominance<State> for Tour {
    type Key = (Places, u8);

    fn key(&self, state: &State) -> (Places, u8) {
        (state.unvisited, state.at)
    }

    fn is_no_worse(&self, a: &State, b: &State) -> bool {
        a.time <= b.time
    }
}

/// It prints as the number of the place that it goes to.
pub(crate) struct Leg {
    to: usize,
    travel: u32,
}

impl std::fmt::Display for Leg {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.to.fmt(f)
    }
}

#[inline]
fn members(mut places: Places) -> impl Iterator<Item = usize> {
    let mut word: usize = 0;
    std::iter::from_fn(move || {
        while *places.get(word)? == 0 {
            word += 1;
        }
        let place: usize = 64 * word + places[word].trailing_zeros() as usize;
        places[word] &= places[word] - 1;
        Some(place)
    })
}

impl Tour {
    fn new(travel: &[Vec<u32>], windows: &[Vec<u32>]) -> Self {
        let mut names: Vec<usize> = (0..windows.len()).collect();
        names.sort_by_key(|&name| (name == 0, windows[name][1]));
        // Floyd and Warshall's algorithm. Rounded times can make a detour the quicker way.
        let mut soonest: Vec<Vec<u32>> = travel.to_vec();
        for &via in &names {
            for &from in &names {
                for &to in &names {
                    soonest[from][to] =
                        soonest[from][to].min(soonest[from][via] + soonest[via][to]);
                }
            }
        }
        let ways_in = |to: usize| {
            names.iter().filter(move |&&from| from != to).map(move |&from| travel[from][to])
        };
        let place = |&name: &usize| Place {
            name,
            earliest: windows[name][0],
            latest: windows[name][1],
            travel: names.iter().map(|&to| travel[name][to]).collect(),
            soonest: names.iter().map(|&to| soonest[name][to]).collect(),
            shortest_way_in: ways_in(name).min().unwrap_or(0).into(),
        };
        let longest_leg: u32 = travel.iter().flatten().copied().max().unwrap_or(0);
        let widest_window: u32 = windows[1..]
            .iter()
            .map(|window| window[1].saturating_sub(window[0]))
            .max()
            .unwrap_or(0);
        Self { places: names.iter().map(place).collect(), longest_leg, widest_window, unit: 1 }
    }

    pub(crate) fn read(scanner: &mut Scanner<'_>) -> Result<Self, InputError> {
        let count: usize = scanner.number("the number of places")?;
        if !(2..=MAX_PLACES).contains(&count) {
            return Err(scanner.error(format!("a tour has from 2 to {MAX_PLACES} places")));
        }
        let (mut unit, mut greatest) = (1.0, 1.0);
        let mut row = |columns: usize, what: &str| -> Result<Vec<f64>, InputError> {
            let times: Vec<f64> = scanner.line_of(columns, what)?;
            for &time in &times {
                greatest = time.max(greatest);
                while (time * unit).round() / unit != time && unit <= MAX_TIME {
                    unit *= 10.0;
                }
                if time < 0.0 {
                    return Err(scanner.error(format!("{what} cannot be negative")));
                } else if greatest * unit > MAX_TIME {
                    return Err(scanner.error(
                        "the times need more than nine digits, counting their decimal places",
                    ));
                }
            }
            Ok(times)
        };
        let mut table = |columns, what| -> Result<Vec<Vec<f64>>, InputError> {
            (0..count).map(|_| row(columns, what)).collect()
        };
        let tables = [table(count, "a travel time")?, table(2, "an end of a window")?];
        scanner.finish()?;
        let whole = |row: &Vec<f64>| row.iter().map(|time| (time * unit).round() as u32).collect();
        let [travel, windows] = tables.map(|table| Vec::from_iter(table.iter().map(whole)));
        Ok(Self { unit: unit as Cost, ..Self::new(&travel, &windows) })
    }

    pub(crate) fn model(self) -> Model<Self> {
        Model::new(self).heuristic_name("ways-in").dominance()
    }
}

fn main() -> std::process::ExitCode {
    App::new("tsptw", "Finds the shortest tour that reaches each place within its time window")
        .reads(
            "n, an n by n table of travel times, then each place's earliest and latest time",
            SAMPLE,
        )
        .run(|input| {
            let mut scanner = Scanner::new(input.text());
            let tour = Tour::read(&mut scanner);
            input.keep(scanner.notes());
            Ok(tour?.model())
        })
}

#[test]
fn tours_match_trying_every_order() {
    fn best(
        travel: &[Vec<u32>],
        windows: &[Vec<u32>],
        at: usize,
        time: u32,
        left: &[usize],
    ) -> Option<Cost> {
        let go = |to: usize| {
            let time: u32 = (time + travel[at][to]).max(windows[to][0]);
            let others: Vec<usize> = left.iter().copied().filter(|&other| other != to).collect();
            let rest: Cost = if to == 0 { 0 } else { best(travel, windows, to, time, &others)? };
            (time <= windows[to][1]).then_some(Cost::from(travel[at][to]) + rest)
        };
        if left.is_empty() { go(0) } else { left.iter().filter_map(|&to| go(to)).min() }
    }
    let (mut random, limits) = (fastrand::Rng::with_seed(1), statesearch::Limits::new());
    let mut solvable: usize = 0;
    for _ in 0..200 {
        let travel: Vec<Vec<u32>> =
            (0..6).map(|_| (0..6).map(|_| random.u32(0..12)).collect()).collect();
        let mut windows: Vec<Vec<u32>> = (0..6)
            .map(|_| random.u32(0..25))
            .zip(10..)
            .map(|(opens, length)| vec![opens, opens + length])
            .collect();
        windows[0] = vec![0, random.u32(25..60)];
        let (model, best) =
            (Tour::new(&travel, &windows).model(), best(&travel, &windows, 0, 0, &[1, 2, 3, 4, 5]));
        for engine in ["auto", "beam", "astar"] {
            assert_eq!(model.solve(engine, &limits).unwrap().cost(), best);
        }
        assert!(model.check(&limits).unwrap().passed());
        solvable += usize::from(best.is_some());
    }
    assert!((50..200).contains(&solvable));
}

#[test]
fn decimal_times_are_exact() {
    // In floating point, 0.1 + 0.2 would miss the window that closes at 0.3.
    let text = "3\n0 0.1 9\n9 0 0.2\n1.125 9 0\n0 20\n0 9\n0 0.3";
    let tour = Tour::read(&mut Scanner::new(text)).unwrap();
    assert_eq!(tour.cost_unit(), 1000);
    assert_eq!(tour.model().solve("auto", &statesearch::Limits::new()).unwrap().cost(), Some(1425));
}

#[test]
fn each_row_and_window_has_a_line_of_its_own() {
    for (text, expected) in [
        ("3\n0 1 2\n1 0 3\n2 3 0\n0 0 0\n9 9 9\n", "line 5: expected 2 numbers"),
        ("2\n0 1,5\n1,5 0\n0 9\n", "line 2, column 3: \"1,5\" may be one number or two"),
        ("2\n0 -1\n1 0\n0 9\n0 9\n", "line 2: a travel time cannot be negative"),
        ("2\n0 1.4142135623\n1 0\n0 9\n0 9\n", "line 2: the times need more than nine digits"),
    ] {
        let error: String = Tour::read(&mut Scanner::new(text)).err().unwrap().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
