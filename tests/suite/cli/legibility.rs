//! No text of an SVG covers another. `tests/browser` measures the same with a real font.

use fastrand::Rng;
use roxmltree::{Document, Node};

use super::pictures::{assert_times_are_valid, draw, numbers, of_class};
use crate::support::seeds;

/// The widths of Arial Bold from the space to `z`, in thousandths of the font's size.
const WIDTHS: [u16; 91] = [
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667,
    611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556,
    278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500,
];

const CITIES: &str = "Amsterdam Barcelona Berlin Bratislava Brussels Bucharest Budapest Copenhagen \
    Frankfurt Hamburg Lisbon Ljubljana Luxembourg Madrid Marseille Munich Rome Saint-Petersburg \
    Thessaloniki Warsaw";
const ODD_NAMES: &str = "東京 乌鲁木齐市 서울특별시 呼和浩特市新城区 さいたま市 WWWWWWWWWW mmmmmmmmmm i A \
    Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch San_Fernando_del_Valle_de_Catamarca";

/// Left, top, right and bottom.
type Bounds = [f64; 4];

fn width(text: &str) -> f64 {
    let known = |c: char| WIDTHS.get(c as usize - 32).copied();
    text.chars()
        .map(|c| f64::from(known(c).unwrap_or(if c == '·' { 333 } else { 1000 })) / 1000.0)
        .sum()
}

fn overlap(a: &Bounds, b: &Bounds) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

/// The names, costs, numbers and nodes of a graph's one panel.
fn marks(document: &Document<'_>) -> Vec<(String, Bounds)> {
    let labels = ["label name", "label cost", "label numbers"].into_iter();
    let labels = labels.flat_map(|class| of_class(document, class)).map(|label| {
        let [x, y, scale] = numbers(label.attribute("transform").unwrap())[..] else { panic!() };
        let (text, size) = (label.text().unwrap_or_default(), 20.0 * scale);
        let (across, down) = (size * width(text) / 2.0, size * 1.15 / 2.0);
        (text.to_owned(), [x - across, y - down, x + across, y + down])
    });
    let nodes = of_class(document, "floor").map(|node| {
        let [x, y, r] = ["cx", "cy", "r"].map(|name| numbers(node.attribute(name).unwrap())[0]);
        ("a node".to_owned(), [x - r, y - r, x + r, y + r])
    });
    labels.chain(nodes).collect()
}

/// Different pairs that join all the nodes. On a map they are near each other.
fn roads(rng: &mut Rng, nodes: usize, count: usize, is_map: bool) -> Vec<(usize, usize)> {
    let places = Vec::from_iter((0..nodes).map(|_| (rng.f64(), rng.f64())));
    let mut pairs = Vec::from_iter((0..nodes).flat_map(|b| (0..b).map(move |a| (a, b))));
    rng.shuffle(&mut pairs);
    if is_map {
        let length =
            |&(a, b): &(usize, usize)| (places[a].0 - places[b].0).hypot(places[a].1 - places[b].1);
        pairs.sort_by(|a, b| length(a).total_cmp(&length(b)));
    }
    let tree = Vec::from_iter((1..nodes).map(|b| *pairs.iter().find(|pair| pair.1 == b).unwrap()));
    let others = pairs.into_iter().filter(|pair| !tree.contains(pair));
    tree.iter().copied().chain(others).take(count).collect()
}

/// Draws a graph with every g and h showing, and checks that it has all its costs, none covered.
fn assert_is_legible(rng: &mut Rng, names: &[&str], edges: &str, costs: usize) {
    // The goal cannot be reached, so the search gives every other node a g.
    let mut input = format!("start {}\ngoal Goal\nedge Goal {0} 10\n{edges}", names[0]);
    input.extend(names.iter().map(|name| format!("h {name} {}\n", rng.u32(0..5000))));
    let (ran, svg, _) = draw("graph --algo astar", &input);
    let document = Document::parse(&svg).unwrap();
    let marks = marks(&document);
    assert_eq!(marks.len(), 3 * (names.len() + 1) + costs + 1, "{input}{}", ran.err);
    for (number, (text, bounds)) in marks.iter().enumerate() {
        let other = marks[..number].iter().find(|other| overlap(bounds, &other.1));
        assert!(other.is_none(), "{text} covers {other:?} in\n{input}");
    }
    // The drawing spans the picture, less a margin of 12 pixels, at 28 pixels to a unit.
    let room = (numbers(document.root_element().attribute("viewBox").unwrap())[2] - 24.0) / 28.0;
    let left = marks.iter().map(|mark| mark.1[0]).fold(room, f64::min);
    let right = marks.iter().map(|mark| mark.1[2]).fold(0.0, f64::max);
    assert!(left >= 0.0 && right <= room && right - left > 0.8 * room, "{left} {right} {room}");
}

#[test]
fn no_label_covers_another_on_maps_of_twenty_cities() {
    for seed in 0..seeds(4) {
        let (rng, mut names) = (&mut Rng::with_seed(seed), Vec::from_iter(CITIES.split(' ')));
        rng.shuffle(&mut names);
        let count = rng.usize(35..=53);
        let links = roads(rng, 20, count, seed % 4 < 3).into_iter().map(|(a, b)| {
            format!(
                "link {} {} {}\n",
                names[a],
                names[b],
                10_f64.powf(1.0 + 3.0 * rng.f64()) as u32
            )
        });
        let links = String::from_iter(links);
        assert_is_legible(rng, &names, &links, count);
    }
}

#[test]
fn nor_with_odd_names_decimals_loops_and_edges_both_ways() {
    for seed in 0..seeds(3) {
        let (rng, mut names) = (&mut Rng::with_seed(seed), Vec::from_iter(ODD_NAMES.split(' ')));
        rng.shuffle(&mut names);
        let mut edges = format!("edge {0} {0} 1234.5\n", names[1]);
        for (a, b) in roads(rng, names.len(), 14, true) {
            // Of two parallel edges, only the cheaper is drawn.
            for (from, to, cost) in [(a, b, 10), (a, b, 9000), (b, a, 1000)] {
                edges +=
                    &format!("edge {} {} {}.25\n", names[from], names[to], cost + rng.u32(0..900));
            }
        }
        assert_is_legible(rng, &names, &edges, 1 + 2 * 14);
    }
}

#[test]
fn the_island_fits_a_phone() {
    let (_, svg, _) = draw("graph --algo astar", "");
    let marks = marks(&Document::parse(&svg).unwrap());
    // A label is 0.4 high, so this is in pixels when it has 11 of them.
    let side = |n: usize| marks.iter().map(|mark| mark.1[n] * 11.0 / 0.4).fold(0.0, f64::max);
    assert!(side(2) <= 320.0 && side(3) <= 300.0, "{} by {}", side(2), side(3));
}

/// Each line of the headings, captions and notes.
fn lines<'a>(document: &'a Document<'a>) -> Vec<(Node<'a, 'a>, Bounds)> {
    let sizes = [("heading", 13.0), ("detail", 11.2), ("warning", 11.2)];
    let lines = sizes.into_iter().flat_map(|(class, size)| {
        of_class(document, class).map(move |line| {
            let at =
                numbers(line.ancestors().find_map(|node| node.attribute("transform")).unwrap());
            let (x, y) = (at[0], at[1] + numbers(line.attribute("y").unwrap())[0]);
            (line, [x, y - 0.8 * size, x + size * width(line.text().unwrap()), y + 0.2 * size])
        })
    });
    lines.collect()
}

#[test]
fn however_a_search_ends_its_captions_keep_apart_and_its_times_are_valid() {
    let long = "W".repeat(60);
    let long = format!("start {long}\ngoal 乌鲁木齐市\nedge {long} 乌鲁木齐市 123456789012");
    let endings = [
        ("tiles --max-expanded 3", ""),
        ("tiles --max-expanded 100", ""),
        ("hanoi --discs 12 --max-expanded 50", ""),
        ("robot --max-expanded 5", ""),
        ("robot --max-cost 2", ""),
        ("robot", "000\n011\n010"),
        ("tiles", "2 1 3\n4 5 6\n7 8 0"),
        ("robot", "00"),
        ("tiles", "1 2 3\n4 5 6\n7 8 0"),
        ("tiles", "1 2 3\n4 5 6\n7 0 8"),
        ("graph", &long),
    ];
    for (words, input) in endings {
        for engines in ["astar", "bfs,astar", "fast-bidirectional,weighted-astar,fast-astar"] {
            let (_, svg, _) = draw(&format!("{words} --algo {engines}"), input);
            let document = Document::parse(&svg).unwrap();
            assert_times_are_valid(&document);
            let size = numbers(document.root_element().attribute("viewBox").unwrap());
            let lines = lines(&document);
            assert!(lines.len() >= 4 * engines.split(',').count());
            for (number, (line, bounds)) in lines.iter().enumerate() {
                assert!(bounds[2] <= size[2] && bounds[3] <= size[3], "{words}: {line:?}");
                // A panel's captions take turns in one place.
                let turns = |line: &Node| {
                    line.parent()
                        .filter(|group| group.has_attribute("opacity"))
                        .map(|group| group.parent().unwrap().id())
                };
                let together = lines[..number]
                    .iter()
                    .filter(|other| turns(line).is_none() || turns(line) != turns(&other.0));
                assert!(
                    together.clone().all(|other| !overlap(bounds, &other.1)),
                    "{words}: {line:?}"
                );
            }
        }
    }
}
