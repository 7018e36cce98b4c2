//! The docs say what the programs do. Their Rust blocks run as doctests, from `src/lib.rs`.
//!
//! With `UPDATE_DOCS=1`, console blocks that differ are rewritten from the real output.

use std::path::{Path, PathBuf};

use crate::support::{ROOT, files};

fn pages() -> Vec<(PathBuf, String)> {
    let paths = files("docs", ".md").into_iter().chain([Path::new(ROOT).join("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[cfg(unix)]
mod console {
    use std::process::Command;

    use super::*;
    use crate::support::{PROGRAM, examples, finish};

    /// The words of each line, with times masked.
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
                } else if words[place - 1].ends_with("seconds\":") {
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

    fn output(command: &str, folder: &Path) -> String {
        let script = command.replace("cargo run --release --example ", "example ");
        // Unoptimised, a comparison could meet its default timeout.
        let script = script.replace("--algo ", "--timeout 600 --algo ");
        let prelude = r#"example() { name=$1; shift; [ "$1" = -- ] && shift; "$EXAMPLES/$name" "$@"; }; statesearch() { "$PROGRAM" "$@"; }"#;
        let mut shell = Command::new("sh");
        shell
            .arg("-c")
            .arg(format!("{prelude}; exec 2>&1; {script}"))
            .env("EXAMPLES", examples())
            .env("PROGRAM", PROGRAM);
        finish(shell.env("NO_COLOR", "1").current_dir(folder), "").out
    }

    #[test]
    fn blocks_show_real_output() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(
            Path::new(ROOT).join("examples"),
            folder.path().join("examples"),
        )
        .unwrap();
        let mut commands = 0;
        for (path, page) in pages() {
            let mut changes = Vec::new();
            for block in
                page.split("```console\n$ ").skip(1).map(|rest| rest.split("```").next().unwrap())
            {
                for exchange in block.split("\n$ ") {
                    let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
                    let real = output(command, folder.path());
                    commands += 1;
                    if !matches(&masked(shown), &masked(&real)) {
                        assert!(
                            std::env::var_os("UPDATE_DOCS").is_some(),
                            "{}: `{command}` prints\n{real}",
                            path.display()
                        );
                        let ending = if exchange.ends_with('\n') { "\n" } else { "" };
                        let start = exchange.as_ptr().addr() - page.as_ptr().addr();
                        let text = format!("{command}\n{}{ending}", real.trim_end());
                        changes.push((start..start + exchange.len(), text));
                    }
                }
            }
            let mut updated = page.clone();
            changes.into_iter().rev().for_each(|(range, text)| updated.replace_range(range, &text));
            if updated != page {
                std::fs::write(path, updated).unwrap();
            }
        }
        assert!(commands > 10);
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
    let chapter = read("docs/tutorial/6-your-own-puzzle.md");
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
