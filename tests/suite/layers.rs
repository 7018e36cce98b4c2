//! Imports point only down the layers of `docs/architecture.md`.

use std::collections::HashMap;
use std::path::Path;

use crate::support::{ROOT, files};

/// A module may use those before it.
const LAYERS: &[&str] = &[
    "problem",
    "board",
    "input",
    "capability",
    "picture",
    "run",
    "store",
    "traversal",
    "pattern",
    "engines",
    "render",
    "search",
    "questions",
    "stepping",
    "check",
    "model",
    "generate",
    "experiment",
    "game",
    "query",
    "puzzles",
    "catalogue",
    "web",
    "cli",
    "main",
];

fn code(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn imports_point_down() {
    let root = code(&Path::new(ROOT).join("src/lib.rs"));
    let mut homes: HashMap<&str, &str> = LAYERS.iter().map(|&layer| (layer, layer)).collect();
    for export in root.split("pub use ").skip(1) {
        let mut names = words(export.split(';').next().unwrap());
        let home = names.next().unwrap();
        for name in names {
            homes.entry(name).or_insert(home);
        }
    }
    let rank = |module: &str| {
        LAYERS
            .iter()
            .position(|layer| *layer == module)
            .unwrap_or_else(|| panic!("{module} is in no layer"))
    };
    let mut imports = 0;
    for path in files("src", ".rs").into_iter().filter(|path| !path.ends_with("lib.rs")) {
        let top = path.strip_prefix(Path::new(ROOT).join("src")).unwrap().iter().next().unwrap();
        let (own, code) = (
            rank(Path::new(top).file_stem().unwrap().to_str().unwrap()),
            code(&path).replace("statesearch::", "crate::"),
        );
        for rest in code.split("crate::").skip(1) {
            let named: Vec<_> = if rest.starts_with('{') {
                words(rest.split('}').next().unwrap()).collect()
            } else {
                words(rest).take(1).collect()
            };
            for name in named {
                assert!(
                    rank(homes[name]) <= own,
                    "{} uses {name}, from a later layer",
                    path.display()
                );
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}

#[test]
fn only_the_plain_engines_call_the_searches_of_pathfinding() {
    for path in files("src", ".rs").into_iter().filter(|path| !code(path).contains("Way::Plain")) {
        // Sokoban's bound borrows its matching, which is no search.
        assert!(
            !code(&path).replace("pathfinding::kuhn_munkres", "").contains("pathfinding::"),
            "{}",
            path.display()
        );
    }
}
