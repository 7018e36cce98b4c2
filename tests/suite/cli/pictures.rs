//! `--svg`, `--html` and `--animate`. Pages are also played in a browser, by `tests/browser`.

use std::process::Command;

use roxmltree::{Document, Node};

use crate::support::{PROGRAM, PUZZLES, Ran, finish, run};

/// Runs in an empty folder, and returns the SVG and the page.
pub(super) fn draw(words: &str, input: &str) -> (Ran, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(PROGRAM);
    let ran = finish(
        command
            .args(words.split(' '))
            .args(["--svg", "a.svg", "--html", "a.html"])
            .current_dir(&folder),
        input,
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 2, "{}", ran.err);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    (ran, read("a.svg"), read("a.html"))
}

/// A browser drops an animation unless its times rise from 0 to 1, with one for each value.
pub(super) fn assert_times_are_valid(document: &Document<'_>) {
    for node in document.descendants().filter(|node| node.has_attribute("keyTimes")) {
        let times = numbers(node.attribute("keyTimes").unwrap());
        assert!(times.is_sorted() && times[0] == 0.0 && times.last() == Some(&1.0), "{times:?}");
        assert_eq!(times.len(), node.attribute("values").unwrap().split(';').count());
    }
}

/// The numbers in an attribute.
pub(super) fn numbers(text: &str) -> Vec<f64> {
    let words = text.split(|c: char| !c.is_ascii_digit() && !".-".contains(c));
    words.filter_map(|word| word.parse().ok()).collect()
}

pub(super) fn of_class<'a>(
    document: &'a Document<'a>,
    class: &'a str,
) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().filter(move |node| node.attribute("class") == Some(class))
}

#[test]
fn every_puzzle_has_a_moving_svg_and_a_page_that_needs_nothing_else() {
    for puzzle in PUZZLES {
        let (_, svg, page) = draw(&format!("{puzzle} --algo bfs,astar"), "");
        let document = Document::parse(&svg).unwrap();
        assert!(
            document.descendants().any(|node| node.has_tag_name("animateTransform"))
                && !svg.contains("<script"),
            "{puzzle}"
        );
        assert_times_are_valid(&document);
        assert!(
            !page.contains("src=")
                && !page.replace("http://www.w3.org/2000/svg", "").contains("http"),
            "{puzzle}"
        );
    }
}

#[test]
fn the_robot_turns_about_the_cell_that_stays() {
    // The only way is to pivot clockwise on the left cell, and slide down.
    let (_, svg, _) = draw("robot --algo bfs", "001\n001\n011\n000\n000");
    let document = Document::parse(&svg).unwrap();
    let values = |kind| {
        document
            .descendants()
            .find(|node| node.attribute("type") == Some(kind))
            .unwrap()
            .attribute("values")
            .unwrap()
    };
    assert!(values("rotate").contains(";15;30;45;60;75;90;"));
    let centres = values("translate").split(';').map(|pair| pair.split_once(' ').unwrap());
    let radii = centres
        .take(8)
        .map(|(x, y)| (x.parse::<f64>().unwrap() - 0.5).hypot(y.parse::<f64>().unwrap() - 0.5));
    assert!(radii.into_iter().all(|radius| (radius - 0.5).abs() < 0.002));
}

#[test]
fn names_stay_text() {
    let name = "</script><b>&\"";
    let (ran, svg, page) = draw(
        "graph --algo bfs,astar",
        &format!("start {name}\ngoal \x1b[2J<!--\nedge {name} \x1b[2J<!-- 1"),
    );
    assert!(ran.out.contains(name) && !ran.out.contains('\x1b'));
    assert!(Document::parse(&svg).unwrap().descendants().any(|node| node.text() == Some(name)));
    assert!(page.matches("</script>").count() == 2 && !page.contains("<!--"));
}

#[test]
fn a_search_of_millions_is_binned_and_says_so() {
    let (_, svg, page) =
        draw("robot --algo dense-bfs,dense-astar", &format!("{}\n", "0".repeat(1100)).repeat(1100));
    assert!(page.len() < 5_000_000 && svg.len() < 5_000_000 && page.contains("binned"));
}

#[test]
fn a_bad_path_is_reported_before_the_search() {
    // This search would never end.
    for path in ["no/such/folder/a.svg", "."] {
        let ran = run(&format!("hanoi --discs 30 --algo iddfs --svg {path}"), "");
        assert!(ran.status == 2 && ran.err.contains("cannot write"), "{}", ran.err);
    }
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, "00").unwrap();
    assert_eq!(
        finish(
            Command::new(PROGRAM).arg("robot").arg(input.path()).arg("--html").arg(input.path()),
            ""
        )
        .status,
        2
    );
    assert_eq!(std::fs::read_to_string(&input).unwrap(), "00");
}

#[test]
fn a_piped_animation_is_plain_frames() {
    let ran = run("robot --animate", "000");
    assert!(ran.out.starts_with("start\n@ @ +\n\nmove 1 of 1: R\n. @ @\n\n"), "{}", ran.out);
}

const SHORTCUT: &str =
    "start S\ngoal G\nedge S A 1\nedge S B 10\nedge A B 1\nedge B G 1\nh S 3\nh A 2\nh B 1";

/// The text of each element of an SVG that has this class.
fn texts(svg: &str, class: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    of_class(&document, class).map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

#[test]
fn a_graph_shows_each_engines_own_g_and_h() {
    // The nodes are S, G, A and B.
    for (options, expected) in [
        ("bfs", ["g 0", "g 11", "g 1", "g 10"]),
        ("dijkstra", ["g 0", "g 3", "g 1", "g 2"]),
        ("greedy", ["g 0 · h 3", "g 11 · h 0", "g 1 · h 2", "g 10 · h 1"]),
        ("astar", ["g 0 · h 3", "g 3 · h 0", "g 1 · h 2", "g 2 · h 1"]),
        ("astar --heuristic zero", ["g 0 · h 0", "g 3 · h 0", "g 1 · h 0", "g 2 · h 0"]),
        ("bidirectional", ["g 0", "g 11", "", "g 10"]),
    ] {
        let (_, svg, _) = draw(&format!("graph --algo {options}"), SHORTCUT);
        assert_eq!(texts(&svg, "label numbers"), expected, "{options}");
    }
}

#[test]
fn under_a_cap_a_graph_shows_the_g_of_the_routes_within_it() {
    let input = "start S\ngoal G\nedge S A 1\nedge S B 10\nedge A B 1\n\
                 edge B C 1\nedge B X 1\nedge C G 1";
    let (_, svg, _) = draw("graph --algo bfs,astar --max-cost 5", input);
    // The nodes are S, G, A, B, C and X. The edge from S to B is beyond the cap.
    let expected = ["g 0", "g 4", "g 1", "g 2", "g 3", "g 3"];
    let numbers = texts(&svg, "label numbers");
    let (bfs, astar) = numbers.split_at(expected.len());
    assert_eq!(bfs, expected);
    assert_eq!(astar, expected.map(|g| format!("{g} · h 0")));
}

#[test]
fn a_route_keeps_clear_of_the_node_that_it_skips() {
    // The long edge has a path of short ones beside it, which would lie on the same line.
    let input = "start S\ngoal G\nedge S A 1\nedge A G 1\nedge S G 90\nedge G x 1\nedge x y 1";
    let (_, svg, _) = draw("graph --algo bfs", input);
    let document = Document::parse(&svg).unwrap();
    let of = |class| of_class(&document, class);
    let number = |text: &str| text.parse::<f64>().unwrap();
    let skipped = of("floor").nth(2).unwrap();
    let [x, y] = ["cx", "cy"].map(|name| number(skipped.attribute(name).unwrap()));
    let route = of("route").next().unwrap().attribute("points").unwrap().split_whitespace();
    let route = Vec::from_iter(route.map(|point| point.split_once(',').unwrap()));
    for pair in route.windows(2) {
        for share in (0..=20).map(|step| f64::from(step) / 20.0) {
            let between = |a, b| number(a) + share * (number(b) - number(a));
            let (at_x, at_y) = (between(pair[0].0, pair[1].0), between(pair[0].1, pair[1].1));
            assert!((at_x - x).hypot(at_y - y) > 0.8);
        }
    }
}

#[test]
fn pictures_say_what_a_reader_cannot_see() {
    let edges = (0..50).flat_map(|a| (0..a).map(move |b| format!("link n{a} n{b} 1\n")));
    let dense = format!("start n0\ngoal n1\n{}", String::from_iter(edges));
    let large = format!("{}\n", "0".repeat(100)).repeat(100);
    let misstated = "09 ooooooooooooAAoooooooooooooooooooooo 5";
    for (words, input, said) in [
        ("rushhour --algo bfs,astar", misstated, "but the file says 9"),
        ("graph --algo bfs", &dense, "Only 1000 of the 1225 edges"),
        ("graph --algo bfs", &dense, "There is no room for"),
        ("grid --costs f=2", &format!("S{}E", "f".repeat(50)), "too small for their marks"),
        ("robot --algo astar", &large, "The board is large"),
        ("robot --algo astar", "000", "manhattan"),
        ("tiles", "", "A move names"),
    ] {
        let (_, svg, page) = draw(words, input);
        let document = Document::parse(&svg).unwrap();
        let lines = Vec::from_iter(
            document.descendants().filter(Node::is_text).filter_map(|node| node.text()),
        );
        let words = Vec::from_iter(lines.iter().flat_map(|line| line.split_whitespace())).join(" ");
        assert!(words.contains(said) && page.contains(said), "{said}");
    }
}

#[test]
fn a_disc_goes_over_the_top_between_numbered_pegs() {
    let (_, svg, _) = draw("hanoi --discs 1 --algo bfs", "");
    assert_eq!(texts(&svg, "label sign-text"), ["1", "2", "3"]);
    assert!(svg.contains("1.5 1.5;1.5 0.5;9.5 0.5;9.5 1.5;"));
}

/// Corridors of this height that wind down a square, joined at alternate ends.
fn winding(side: usize, height: usize) -> Vec<Vec<u8>> {
    let is_wall = |row: usize, column: usize| {
        let from_the_gap =
            if (row / (height + 1)).is_multiple_of(2) { side - 1 - column } else { column };
        row % (height + 1) == height && from_the_gap >= height
    };
    let cell = |row, column| if is_wall(row, column) { b'1' } else { b'0' };
    (0..side).map(|row| (0..side).map(|column| cell(row, column)).collect()).collect()
}

/// From the top left corner of a square to the bottom right.
fn draw_maze(engine: &str, rows: &[Vec<u8>]) -> (Ran, String, String) {
    let words = format!("grid --algo {engine} --from 0,0 --to {0},{0}", rows.len() - 1);
    draw(&words, str::from_utf8(&rows.join(&b'\n')).unwrap())
}

#[test]
fn a_sampled_solution_keeps_out_of_the_walls() {
    let rows = winding(101, 1);
    let (_, svg, page) = draw_maze("bfs", &rows);
    assert!(svg.contains("5200 moves, sampled"));
    assert!(page.contains(r#"calcMode=\"discrete"#) && !page.contains(r#"calcMode=\"linear"#));
    let document = Document::parse(&svg).unwrap();
    let is_free = |x: f64, y: f64| rows[y as usize][x as usize] == b'0';

    let hero = of_class(&document, "piece hero").next().unwrap().first_element_child().unwrap();
    assert_eq!(hero.attribute("calcMode"), Some("discrete"));
    assert!(numbers(hero.attribute("values").unwrap()).chunks(2).all(|at| is_free(at[0], at[1])));

    let route = numbers(of_class(&document, "route").next().unwrap().attribute("points").unwrap());
    let mut length = 0.0;
    for line in route.windows(4).step_by(2) {
        length += (line[2] - line[0]).hypot(line[3] - line[1]);
        let at = |side: usize, share: f64| line[side] + share * (line[side + 2] - line[side]);
        assert!((0..=200).map(|n| f64::from(n) / 200.0).all(|n| is_free(at(0, n), at(1, n))));
    }
    assert_eq!(length, 5200.0);
}

#[test]
fn a_shaped_piece_still_turns_when_its_solution_is_sampled() {
    // An L must end half a turn from how it began, at the far end of a long corridor.
    let floor = "0".repeat(2100);
    let input = format!("B0{floor}EE\nBB{floor}0E\n00{floor}00");
    let (ran, svg, _) = draw("piece - --algo bfs,astar", &input);
    assert!(svg.contains("sampled"), "{}", ran.err);
    let document = Document::parse(&svg).unwrap();
    let turn = document.descendants().find(|node| node.attribute("type") == Some("rotate"));
    let angles = numbers(turn.unwrap().attribute("values").unwrap());
    assert_eq!((angles[0], angles[angles.len() - 1] % 360.0), (0.0, 180.0));
}

#[test]
fn a_route_of_very_many_corners_is_drawn_in_blocks() {
    // Teeth in each corridor make the route turn at nearly every cell.
    let mut rows = winding(302, 2);
    for row in (0..302).step_by(3) {
        (3..298).step_by(2).for_each(|column| rows[row + column / 2 % 2][column] = b'1');
    }
    let (ran, svg, _) = draw_maze("dense-bfs,dense-astar,fast-bfs", &rows);
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert!(svg.contains("route is-coarse") && !svg.contains("<polyline"));
}

#[test]
fn a_board_that_is_scaled_down_keeps_every_wall() {
    // The goal is shut in by three cells, and blocks are 2 cells a side.
    let mut rows = vec![vec![b'0'; 601]; 601];
    (rows[599][599], rows[599][600], rows[600][599]) = (b'1', b'1', b'1');
    rows[100][..200].fill(b'1');
    let (ran, svg, _) = draw_maze("dense-bfs", &rows);
    assert_eq!(ran.status, 1);
    let document = Document::parse(&svg).unwrap();
    let walls = of_class(&document, "wall is-thin").next().unwrap();
    assert_eq!(walls.attribute("transform"), Some("scale(2 2)"));
    assert_eq!(walls.attribute("d"), Some("M0 50h100v1h-100zM299 299h2v1h-2zM299 300h1v1h-1z"));
}

#[test]
fn an_svg_spells_out_its_colours() {
    for puzzle in ["robot", "graph"] {
        let (_, svg, _) = draw(puzzle, "");
        assert!(!["var(", "color-mix", "light-dark"].iter().any(|unknown| svg.contains(unknown)));
    }
}

#[test]
fn a_picture_never_goes_in_the_work_folder() {
    let folder = tempfile::tempdir().unwrap();
    let search = |more: &[&str]| {
        let words = ["hanoi", "--discs", "3", "--algo", "disk-bfs", "--work-dir", "work"];
        finish(Command::new(PROGRAM).args(words).args(more).current_dir(&folder), "")
    };
    assert_eq!(search(&[]).status, 0);
    let refused: Ran = search(&["--svg", "work/statesearch.journal"]);
    assert!(refused.status == 2 && refused.err.contains("work folder"), "{}", refused.err);
    assert_eq!(search(&[]).status, 0);
}
