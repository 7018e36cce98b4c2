//! The docs say what the programs do. Their Rust blocks run as doctests, from `src/lib.rs`.
//!
//! With `UPDATE_DOCS=1`, console blocks that differ are rewritten from the real output.

#[allow(dead_code)]
#[path = "suite/support.rs"]
mod support;

use std::path::{Path, PathBuf};

use crate::support::{ROOT, files};

fn pages() -> Vec<(PathBuf, String)> {
    let paths = files("docs", ".md").into_iter().chain([Path::new(ROOT).join("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[cfg(unix)]
mod console {
    use std::ops::Range;
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;
    use crate::support::{PROGRAM, PUZZLES, examples, finish};

    /// The words of each line, with times and their ratios masked.
    fn masked(text: &str) -> Vec<String> {
        let line = |line: &str| {
            let mut words: Vec<_> = line
                .split_inclusive([' ', ',', ':'])
                .map(str::trim)
                .filter(|word| !word.is_empty())
                .collect();
            for place in 1..words.len() {
                if ["µs", "ms", "s"].contains(&words[place].trim_end_matches(':')) {
                    words[place - 1..=place].fill("TIME");
                } else if words[place - 1].ends_with("seconds\":") || words[place].ends_with('×') {
                    words[place] = "TIME";
                }
            }
            words.join(" ")
        };
        text.trim_end().lines().map(line).collect()
    }

    /// A line of `...` stands for any lines.
    fn matches(shown: &[String], real: &[String]) -> bool {
        match shown.split_first() {
            None => real.is_empty(),
            Some((first, rest)) if first == "..." => {
                (0..=real.len()).any(|skipped| matches(rest, &real[skipped..]))
            }
            Some((first, rest)) => real.first() == Some(first) && matches(rest, &real[1..]),
        }
    }

    const CARGO_RUN: &str = "cargo run --release --example ";

    /// What a command prints. With no folder of `examples`, the program stands in for the example
    /// of a built-in puzzle, and any other example gives `None`.
    fn output(command: &str, folder: &Path, examples: Option<&Path>) -> Option<String> {
        let mut program = PathBuf::from(PROGRAM);
        let mut script = command.to_owned();
        if let Some(rest) = command.strip_prefix(CARGO_RUN) {
            let (name, words) = rest.split_once(" -- ").unwrap_or((rest, ""));
            script = match examples {
                Some(examples) => {
                    program = examples.join(name);
                    format!("statesearch {words}")
                }
                None if PUZZLES.contains(&name) => format!("statesearch {name} {words}"),
                None => return None,
            };
        }
        // Unoptimised, a comparison could meet its default timeout.
        let script = script.replace("--algo ", "--timeout 600 --algo ");
        let script = format!(r#"statesearch() {{ "$0" "$@"; }}; exec 2>&1; {script}"#);
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(script).arg(program).env("NO_COLOR", "1").current_dir(folder);
        Some(finish(&mut shell, "").out)
    }

    /// Each command of a page, with the part of the page that shows its output.
    fn exchanges(page: &str) -> Vec<(&str, Range<usize>)> {
        let (mut found, mut is_console, mut end) = (Vec::new(), false, 0);
        for line in page.split_inclusive('\n') {
            end += line.len();
            if line.starts_with("```") {
                is_console = line.trim_end() == "```console";
            } else if is_console {
                match line.strip_prefix("$ ") {
                    Some(command) => found.push((command.trim_end(), end..end)),
                    None => found.last_mut().expect("a command before any output").1.end = end,
                }
            }
        }
        found
    }

    /// Runs the commands of a page in order, and returns how many ran.
    fn run_page(path: &Path, page: &str, examples: Option<&Path>) -> usize {
        let folder = tempfile::tempdir().unwrap();
        symlink(Path::new(ROOT).join("examples"), folder.path().join("examples")).unwrap();
        let (mut commands, mut changes) = (0, Vec::new());
        for (command, shown) in exchanges(page) {
            // Hundreds of deep 8-puzzles take minutes unless optimised.
            if examples.is_none() && command.contains("boards.txt --algo") {
                continue;
            }
            let Some(real) = output(command, folder.path(), examples) else { continue };
            commands += 1;
            if !matches(&masked(&page[shown.clone()]), &masked(&real)) {
                let may_update = std::env::var_os("UPDATE_DOCS").is_some();
                assert!(may_update, "{}: `{command}` prints\n{real}", path.display());
                changes.push((shown, format!("{}\n", real.trim_end())));
            }
        }
        if !changes.is_empty() {
            let mut updated = page.to_owned();
            changes.into_iter().rev().for_each(|(shown, real)| updated.replace_range(shown, &real));
            std::fs::write(path, updated).unwrap();
        }
        commands
    }

    #[test]
    fn quick_blocks_show_real_output() {
        // These search a 15-puzzle, which is slow unless optimised.
        let quick = pages().into_iter().filter(|(_, page)| !page.contains("korf2.txt"));
        assert!(quick.map(|(path, page)| run_page(&path, &page, None)).sum::<usize>() > 20);
    }

    #[test]
    #[ignore = "needs the examples to be built, and is slow unless optimised"]
    fn all_blocks_show_real_output() {
        let run = |(path, page): (PathBuf, String)| run_page(&path, &page, Some(&examples()));
        assert!(pages().into_iter().map(run).sum::<usize>() > 30);
    }
}

#[test]
fn relative_links_lead_somewhere() {
    let anchor = |heading: &str| {
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (path, page) in pages() {
        for link in page
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.contains("://"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_section = || {
                std::fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == section)
            };
            assert!(
                target.exists() && (section.is_empty() || has_section()),
                "{}: {link}",
                path.display()
            );
        }
    }
}

#[test]
fn every_page_with_rust_in_it_is_a_doctest() {
    let root = std::fs::read_to_string(Path::new(ROOT).join("src/lib.rs")).unwrap();
    for (path, _) in pages().iter().filter(|(_, page)| page.contains("```rust")) {
        assert!(
            root.contains(path.strip_prefix(ROOT).unwrap().to_str().unwrap()),
            "{}",
            path.display()
        );
    }
}

#[test]
fn the_tutorials_own_puzzle_is_the_knight_example() {
    let read = |file: &str| std::fs::read_to_string(Path::new(ROOT).join(file)).unwrap();
    let example = read("examples/knight.rs");
    let chapter = read("docs/tutorial/7-your-own-puzzle.md");
    // The chapter gives the example in two steps.
    let (rules, picture) =
        example[example.find("const ").unwrap()..].split_once("impl Draw").unwrap();
    assert!(chapter.contains(rules) && chapter.contains(picture));
}

#[test]
fn every_page_is_in_the_book() {
    let docs: PathBuf = Path::new(ROOT).join("docs");
    let summary = std::fs::read_to_string(docs.join("SUMMARY.md")).unwrap();
    for path in files("docs", ".md").iter().filter(|path| !path.ends_with("SUMMARY.md")) {
        let link = format!("({})", path.strip_prefix(&docs).unwrap().display());
        assert!(summary.contains(&link.replace('\\', "/")), "docs/SUMMARY.md lacks {link}");
    }
}
