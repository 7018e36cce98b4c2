//! The 0/1 knapsack: the greatest profit from items whose weights fit a capacity.
//!
//!     cargo run --release --example knapsack
//!
//! It shows maximising, and dominance: with the same items left to decide, more room is no worse.

use std::fmt;

use statesearch::capability::Dominance;
use statesearch::cli::App;
use statesearch::input::{Entry, InputError, Scanner};
use statesearch::{Cost, Gains, Maximise, Model};

const SAMPLE: &str = "6 20\n12 7\n9 4\n14 9\n7 3\n10 8\n5 5\n";

#[derive(Clone, Copy)]
struct Item {
    /// Its place in the file, from 1.
    number: usize,
    profit: u32,
    weight: u32,
}

#[derive(Clone)]
struct Knapsack {
    capacity: u64,
    /// The most profit for its weight first.
    items: Vec<Item>,
    /// For each place in `items` and its end: the profit and the weight of all before it.
    totals: Vec<(Cost, u64)>,
}

/// The items are decided in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State {
    next: usize,
    room: u64,
}

/// It prints as the item's number, after `+` if it is taken and `-` if it is left.
struct Decision {
    item: Item,
    is_taken: bool,
}

impl Gains for Knapsack {
    type State = State;
    type Move = Decision;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [self.state(0, self.capacity)]
    }

    fn successors(&self, &State { next, room }: &State, mut emit: impl FnMut(Decision, State)) {
        let item: Item = self.items[next];
        emit(Decision { item, is_taken: false }, self.state(next + 1, room));
        emit(
            Decision { item, is_taken: true },
            self.state(next + 1, room - u64::from(item.weight)),
        );
    }

    fn is_goal(&self, state: &State) -> bool {
        state.next == self.items.len()
    }

    fn gain(&self, _: &State, decision: &Decision) -> Cost {
        if decision.is_taken { decision.item.profit.into() } else { 0 }
    }

    /// The profit if items could be cut: whole ones while they fit, and then a part of the next.
    fn bound(&self, &State { next, room }: &State) -> Cost {
        let (profit_before, weight_before) = self.totals[next];
        let full: u64 = weight_before.saturating_add(room);
        let cut: usize = self.totals.partition_point(|&(_, weight)| weight <= full) - 1;
        let (profit, weight) = self.totals[cut];
        let part = |item: &Item| (full - weight) * u64::from(item.profit) / u64::from(item.weight);
        profit - profit_before + self.items.get(cut).map_or(0, part)
    }
}

impl Dominance<State> for Knapsack {
    type Key = usize;

    fn key(&self, state: &State) -> usize {
        state.next
    }

    fn is_no_worse(&self, a: &State, b: &State) -> bool {
        a.room >= b.room
    }
}

impl Knapsack {
    fn new(capacity: u64, mut items: Vec<Item>) -> Self {
        // Cross-multiplying compares the ratios exactly. An item with no profit is of no use.
        let cross = |a: &Item, b: &Item| u64::from(a.profit) * u64::from(b.weight);
        items.retain(|item| item.profit > 0);
        items.sort_by(|a, b| cross(b, a).cmp(&cross(a, b)));
        let mut totals: Vec<(Cost, u64)> = vec![(0, 0)];
        for (place, item) in items.iter().enumerate() {
            let (profit, weight) = totals[place];
            totals.push((profit + Cost::from(item.profit), weight + u64::from(item.weight)));
        }
        Self { capacity, items, totals }
    }

    /// Passes over the items that cannot fit, since there is nothing to decide about them.
    fn state(&self, from: usize, room: u64) -> State {
        let too_heavy = self.items[from..].iter().take_while(|item| u64::from(item.weight) > room);
        State { next: from + too_heavy.count(), room }
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_taken { '+' } else { '-' }, self.item.number)
    }
}

fn read(scanner: &mut Scanner<'_>) -> Result<Entry<Maximise<Knapsack>>, InputError> {
    let count: usize = scanner.number("the number of items")?;
    let capacity: u64 = scanner.number("the capacity")?;
    let mut items: Vec<Item> = Vec::new();
    for number in 1..=count {
        let pair: Vec<u32> = scanner.line_of(2, "one item's profit or weight")?;
        items.push(Item { number, profit: pair[0], weight: pair[1] });
    }
    let mut stated: Option<f64> = None;
    if !scanner.is_at_end() {
        let choice: Vec<u32> = scanner.line_of(count, "a 0 or 1 of a best choice")?;
        if choice.iter().any(|&taken| taken > 1) {
            return Err(scanner.error("after the items, only a best choice of 0 and 1 may follow"));
        }
        stated = Some(
            items.iter().zip(choice).map(|(item, taken)| f64::from(item.profit * taken)).sum(),
        );
    }
    scanner.finish()?;
    let mut entry = Entry::new(Maximise(Knapsack::new(capacity, items)));
    entry.stated.optimum = stated;
    Ok(entry)
}

fn main() -> std::process::ExitCode {
    App::new("knapsack", "Chooses the items of the greatest profit that fit a capacity")
        .reads(
            "The number of items and the capacity, then a profit and a weight on each line",
            SAMPLE,
        )
        .run_batch(
            |input| {
                let mut scanner = Scanner::new(input.text());
                let entry = read(&mut scanner);
                input.keep(scanner.notes());
                Ok(vec![Ok(entry?)])
            },
            |sack| Model::new(sack).heuristic_name("fractional").dominance(),
        )
}

#[test]
fn profits_match_trying_every_choice() {
    let (mut random, limits) = (fastrand::Rng::with_seed(1), statesearch::Limits::new());
    for _ in 0..200 {
        let item = |number| Item { number, profit: random.u32(0..20), weight: random.u32(0..20) };
        let items: Vec<Item> = (0..8).map(item).collect();
        let capacity: u64 = random.u64(0..60);
        let total = |choice: u32, of: fn(&Item) -> u32| -> u64 {
            items
                .iter()
                .filter(|item| choice >> item.number & 1 == 1)
                .map(|item| u64::from(of(item)))
                .sum()
        };
        let fitting = (0..256).filter(|&choice| total(choice, |item| item.weight) <= capacity);
        let best: Option<Cost> = fitting.map(|choice| total(choice, |item| item.profit)).max();
        let model = Model::new(Maximise(Knapsack::new(capacity, items.clone()))).dominance();
        for engine in ["auto", "beam", "astar", "dijkstra"] {
            assert_eq!(model.solve(engine, &limits).unwrap().cost(), best);
        }
        assert!(model.check(&limits).unwrap().passed());
    }
}

#[test]
fn each_item_has_a_line_of_its_own() {
    for text in ["3 50\n60 100 120\n10 20 30\n", "2 10\n5,5 3\n4,1 1\n", "2 10\n5\n4\n3\n1\n"] {
        let error: String = read(&mut Scanner::new(text)).err().unwrap().to_string();
        assert!(error.starts_with("line 2: expected 2 numbers"), "{error}");
    }
    for text in ["2\n10\n5,3\n4,1 # light\n1 1\n", "2 10\n[[5, 3], [4, 1]]\n[1, 1]"] {
        assert_eq!(read(&mut Scanner::new(text)).unwrap().stated.optimum, Some(9.0));
    }
}
