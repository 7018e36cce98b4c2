//! `--svg`, `--html` and `--animate`. Pages are also played in a browser, by `tests/browser`.

use std::process::Command;

use roxmltree::Document;

use crate::support::{PROGRAM, PUZZLES, Ran, finish, run};

/// Runs in an empty folder, and returns the SVG and the page.
fn draw(words: &str, input: &str) -> (Ran, String, String) {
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
        for node in document.descendants().filter(|node| node.has_attribute("keyTimes")) {
            let times: Vec<f64> = node
                .attribute("keyTimes")
                .unwrap()
                .split(';')
                .map(|time| time.parse().unwrap())
                .collect();
            assert!(
                times.is_sorted()
                    && times.len() == node.attribute("values").unwrap().split(';').count(),
                "{puzzle}"
            );
        }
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
