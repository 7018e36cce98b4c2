//! Sort a stack of pancakes by flipping its top few, with no heuristic at all. The model only says
//! that its moves can be followed backwards, and `auto` searches from both ends.
//!
//!     cargo run --release --example pancake -- --algo auto,bidirectional

use statesearch::board::Position;
use statesearch::capability::{Goals, Reversible, Storable, Writable};
use statesearch::cli::App;
use statesearch::generate::{Generator, Sample};
use statesearch::input::{Entries, Entry, Line, Notes, Scanner, lines};
use statesearch::picture::{Draw, Ground, Piece, Scene};
use statesearch::{Model, Problem};

const SAMPLE: &str = "7 3 10 1 5 9 2 8 4 6";

const MAX_HEIGHT: usize = 16;

/// A stack is one word, with four bits for each pancake and the top one lowest. The smallest
/// pancake is 0, the next 1, and so on.
type Stack = u64;

#[derive(Clone)]
struct Pancakes {
    height: usize,
    start: Stack,
    sorted: Stack,
}

impl Problem for Pancakes {
    type State = Stack;
    /// How many pancakes are flipped.
    type Move = usize;

    fn starts(&self) -> impl IntoIterator<Item = Stack> {
        [self.start]
    }

    fn successors(&self, &stack: &Stack, mut emit: impl FnMut(usize, Stack)) {
        let upside_down = reverse(stack);
        for count in 2..=self.height {
            let spare_bits = 4 * (MAX_HEIGHT - count);
            let below = stack & !(Stack::MAX >> spare_bits);
            emit(count, below | upside_down >> spare_bits);
        }
    }

    fn is_goal(&self, &stack: &Stack) -> bool {
        stack == self.sorted
    }

    fn has_equal_costs(&self) -> bool {
        true
    }

    fn can_undo_moves(&self) -> bool {
        true
    }
}

/// Reverses the order of all sixteen places: first the bytes, and then the halves of each.
fn reverse(stack: Stack) -> Stack {
    const LOW_HALVES: Stack = 0x0f0f_0f0f_0f0f_0f0f;
    let bytes = stack.swap_bytes();
    (bytes & LOW_HALVES) << 4 | bytes >> 4 & LOW_HALVES
}

impl Goals for Pancakes {
    fn goals(&self) -> impl IntoIterator<Item = Stack> {
        [self.sorted]
    }
}

/// A flip undoes itself, so the predecessors of a stack are its successors.
impl Reversible for Pancakes {}

impl Storable for Pancakes {}

impl Writable for Pancakes {
    fn write(&self, &stack: &Stack) -> String {
        let sizes = (0..self.height).map(|row| ((stack >> (4 * row) & 15) + 1).to_string());
        Vec::from_iter(sizes).join(" ") + "\n"
    }
}

impl Draw for Pancakes {
    fn scene(&self) -> Scene {
        Scene::new(self.height, self.height, |_| Ground::Floor)
    }

    fn pieces(&self, &stack: &Stack) -> Vec<Piece> {
        let pancake = |row: usize| {
            let size = (stack >> (4 * row) & 15) as usize;
            Piece::new(Position::new(row, 0), Position::new(row, size)).label(size + 1)
        };
        (0..self.height).map(pancake).collect()
    }
}

impl Pancakes {
    /// A stack of these sizes, from the top down. Only their order matters.
    fn new(sizes: &[u32]) -> Result<Self, String> {
        let height = sizes.len();
        if height > MAX_HEIGHT {
            return Err(format!("a stack has at most {MAX_HEIGHT} pancakes, not {height}"));
        }
        let (mut start, mut sorted) = (0, 0);
        for (place, size) in sizes.iter().enumerate() {
            if sizes[..place].contains(size) {
                return Err(format!("there are two pancakes of size {size}"));
            }
            let smaller = sizes.iter().filter(|&other| other < size).count();
            start |= (smaller as Stack) << (4 * place);
            sorted |= (place as Stack) << (4 * place);
        }
        Ok(Self { height, start, sorted })
    }

    fn model(self) -> Model<Self> {
        Model::new(self).reversible().parallel().storable().drawn().writable()
    }
}

/// Makes shuffled stacks. All those of one height are states of one puzzle, with one goal.
fn generator() -> Generator {
    let generator = Generator::new(|random, recipe| {
        let mut sizes = Vec::from_iter(1..=recipe.size() as u32);
        random.shuffle(&mut sizes);
        let stack = Pancakes::new(&sizes).expect("few enough pancakes, all different");
        Sample::around_goal(stack, |stack, start| Pancakes { start, ..*stack }.model())
    });
    generator.sizes(2..=MAX_HEIGHT, 8).judge_sizes(2..=8)
}

/// Reads a stack from each line.
fn read(text: &str, notes: &mut Notes) -> Entries<Pancakes> {
    let stack = |line: Line<'_>| {
        let sizes = Scanner::new(line.text).line("a pancake's size");
        match sizes.map_err(|error| error.at_line(line.number))?[..] {
            [size] if size > 9 => {
                Err(line.error("this is one pancake; put spaces between the sizes"))
            }
            ref sizes => Pancakes::new(sizes).map(Entry::new).map_err(|why| line.error(why)),
        }
    };
    let is_title = |line: &Line<'_>| {
        let numbers = line.fields().filter(|field| field.contains(|c: char| c.is_ascii_digit()));
        line.is_prose("0123456789") && numbers.count() < 2
    };
    let all = lines(text).filter(|line| !line.is_comment(""));
    let (titles, stacks): (Vec<_>, Vec<_>) = all.partition(is_title);
    titles.into_iter().for_each(|title| notes.skip(title));
    stacks.into_iter().map(stack).collect()
}

fn main() -> std::process::ExitCode {
    App::new("pancake", "Sorts a stack of pancakes, smallest on top, by flipping its top few")
        .reads("A stack on each line: up to 16 different sizes, from the top down", SAMPLE)
        .generator(generator())
        .run_batch(
            |input| {
                let mut notes = Notes::default();
                let stacks = read(input.text(), &mut notes);
                input.keep(&notes);
                Ok(stacks)
            },
            Pancakes::model,
        )
}

#[test]
fn the_worst_stacks_take_the_published_number_of_flips() {
    let limits = statesearch::Limits::new();
    // OEIS A058986: the most flips that a stack of 1, 2, 3, … pancakes can need.
    for (height, most) in (1..).zip([0, 1, 3, 4, 5, 7, 8]) {
        let model = Pancakes::new(&Vec::from_iter(1..=height)).unwrap().model();
        assert_eq!(model.explore("auto", &limits).unwrap().depths.len(), most + 1);
        assert!(model.check(&limits).unwrap().passed());
    }
}

#[test]
fn flips_from_both_ends_are_as_few_as_from_one_and_sort_the_stack() {
    let limits = statesearch::Limits::new();
    let mut random = fastrand::Rng::with_seed(1);
    for (height, reference) in
        [(7, "bfs"), (8, "bfs"), (10, "bidirectional"), (11, "bidirectional")]
    {
        let mut sizes = Vec::from_iter((1..=height).map(|size| 10 * size));
        random.shuffle(&mut sizes);
        let model = Pancakes::new(&sizes).unwrap().model();
        let report = model.solve("fast-bidirectional", &limits).unwrap();
        assert_eq!(report.cost(), model.solve(reference, &limits).unwrap().cost());
        report.solution().unwrap().moves.iter().for_each(|&count| sizes[..count].reverse());
        assert!(sizes.is_sorted());
    }
    let tallest = Pancakes::new(&Vec::from_iter((1..=16).rev())).unwrap().model();
    assert_eq!(tallest.solve("auto", &limits).unwrap().solution().unwrap().moves, [16]);
}

#[test]
fn a_bad_stack_names_its_line_and_spoils_no_other() {
    let text = format!("2 1\n3 1 3\n1 x 2 3\n{}\n-1 2\nstack: [2, 0, 1]\n31524", "1 ".repeat(17));
    let errors = Vec::from_iter(
        read(&text, &mut Notes::default()).into_iter().map(|stack| Some(stack.err()?.to_string())),
    );
    assert!(errors.len() == 7 && errors[0].is_none() && errors[5].is_none(), "{errors:?}");
    for (line, cause) in
        [(2, "two pancakes"), (3, "\"x\""), (4, "at most 16"), (5, "-1"), (7, "put spaces")]
    {
        let error = errors[line - 1].as_ref().unwrap();
        assert!(error.starts_with(&format!("line {line}")) && error.contains(cause), "{error}");
    }
}

#[test]
fn generated_stacks_read_back_and_take_as_many_flips_as_were_asked_for() {
    use statesearch::generate::Request;
    let limits = statesearch::Limits::new();
    // OEIS A067607: 20 stacks of five pancakes need the most flips, which is five.
    let worst =
        |count| Request { count, size: Some((5, 5)), depths: vec![5], ..Request::default() };
    assert!(generator().generate(&worst(21), &limits).unwrap_err().to_string().contains("only 20"));
    let text = generator().generate(&worst(20), &limits).unwrap().concat();
    let stacks = read(&text, &mut Notes::default());
    assert_eq!(stacks.len(), 20);
    for stack in stacks {
        assert_eq!(stack.unwrap().puzzle.model().solve("bfs", &limits).unwrap().cost(), Some(5));
    }
}
