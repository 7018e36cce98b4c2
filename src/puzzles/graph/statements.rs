//! The graph's own format, in which each line begins with a keyword.

use rustc_hash::FxHashMap;
use statesearch::input::{InputError, Line, lines, quote};
use statesearch::{Cost, DEAD_END};

use super::super::table;
use super::builder::Builder;
use super::{Graph, Options};

const FORMS: [&str; 5] =
    ["start NODE", "goal NODE", "edge FROM TO COST", "link A B COST", "h NODE ESTIMATE"];

/// Whether a line is one that no edge list has.
pub(super) fn is_statement(line: Line<'_>) -> bool {
    let mut words: Vec<&str> = Vec::new();
    split(line, &mut words);
    let is = |keyword: &str| words[0].eq_ignore_ascii_case(keyword);
    match words[..] {
        [_, name] => is("goal") || (is("start") && !name.eq_ignore_ascii_case("end")),
        [_, _, _, cost] => (is("edge") || is("link")) && !cost.starts_with(char::is_alphabetic),
        _ => false,
    }
}

pub(super) fn read(text: &str, options: &Options) -> Result<Graph, InputError> {
    let (mut graph, mut words) = (Builder::default(), Vec::new());
    // These wait until all nodes are known, so that a misspelt name or keyword is noticed.
    let (mut titles, mut estimates) = (Vec::new(), Vec::new());
    let (mut has_begun, mut last_line) = (false, 1);
    for line in lines(text) {
        split(line, &mut words);
        last_line = line.number;
        let Some((keyword, rest)) = words.split_first() else { continue };
        match (form_of(keyword), rest) {
            (Some("start NODE"), &[name]) => {
                let node: u32 = graph.node(name);
                graph.starts.push(node);
            }
            (Some("goal NODE"), &[name]) => {
                let node: u32 = graph.node(name);
                graph.goals.push(node);
            }
            (Some(form @ ("edge FROM TO COST" | "link A B COST")), &[from, to, cost]) => {
                let cost: Cost = graph.cost(line, cost)?;
                graph.edge(
                    [from.into(), to.into()],
                    cost,
                    options.undirected || form.starts_with("link"),
                );
            }
            (Some("h NODE ESTIMATE"), &[name, estimate]) => {
                let estimate: Option<&str> =
                    Some(estimate).filter(|word| !word.eq_ignore_ascii_case("inf"));
                // This settles the unit, and finds a faulty number in its turn.
                estimate.map(|word| graph.cost(line, word)).transpose()?;
                estimates.push((line, name, estimate));
            }
            (None, _) if !has_begun => {
                titles.push((line, words.clone()));
                continue;
            }
            _ => return Err(malformed(line, keyword)),
        }
        has_begun = true;
    }
    for (line, words) in titles {
        if might_be_statement(&words, |name| graph.find(name).is_some()) {
            return Err(malformed(line, words[0]));
        }
        line.skip();
    }
    let mut given: FxHashMap<u32, Cost> = FxHashMap::default();
    for (line, name, estimate) in estimates {
        let unknown = || {
            line.error_at(name, format!("{} has an estimate, but is in no other line", quote(name)))
        };
        let node: u32 = graph.find(name).ok_or_else(unknown)?;
        let estimate: Cost = estimate.map_or(Ok(DEAD_END), |word| graph.cost(line, word))?;
        if given.insert(node, estimate).is_some_and(|earlier| earlier != estimate) {
            return Err(line.error(format!("{} already has a different estimate", quote(name))));
        }
    }
    graph.finish(options, given, |end, option| {
        InputError::new(format!(
            "the input ends without a `{end} NODE` line, and there is no {option}"
        ))
        .at_line(last_line)
    })
}

/// Puts the words of a line in `words`, up to any comment.
fn split<'a>(line: Line<'a>, words: &mut Vec<&'a str>) {
    let start = |word: &str| word.as_ptr() as usize - line.text.as_ptr() as usize;
    let is_quoted = |word: &str| line.text[..start(word)].ends_with('"');
    words.clear();
    words.extend(
        table::words(line.text).take_while(|word| !word.starts_with('#') || is_quoted(word)),
    );
    // Within a statement, these marks are names.
    let is_remark = |word: &str| word.starts_with("//") || word == "<-";
    if words.iter().any(|word| is_remark(word)) {
        let length: usize = form_of(words[0]).map_or(2, |form| form.split(' ').count());
        if let Some(end) = (length..words.len()).find(|&place| is_remark(words[place])) {
            let remark: &str = &line.text[start(words[end])..];
            line.note(format_args!("skipped as a remark: {}", quote(remark)));
            words.truncate(end);
        }
    }
}

fn keyword(form: &str) -> &str {
    form.split(' ').next().unwrap_or(form)
}

fn form_of(word: &str) -> Option<&'static str> {
    let is_named = |form: &&str| {
        let (keyword, rest) = form.split_at_checked(word.len()).unwrap_or_default();
        rest.starts_with(' ')
            && keyword.eq_ignore_ascii_case(word)
            && !word.bytes().any(|byte| byte == b' ')
    };
    FORMS.into_iter().find(is_named)
}

fn malformed(line: Line<'_>, first: &str) -> InputError {
    line.error(match form_of(first) {
        Some(form) => format!("expected `{form}`; put a name with spaces in double quotes"),
        None => {
            format!("unknown keyword {}: a line is one of `{}`", quote(first), FORMS.join("`, `"))
        }
    })
}

/// Whether a line above the statements could be one, with a slip in its keyword or none at all.
fn might_be_statement(words: &[&str], mut is_node: impl FnMut(&str) -> bool) -> bool {
    let first: String = words[0].to_lowercase();
    let is_plain: bool = first == words[0];
    let is_near: bool = FORMS.iter().any(|form| {
        let missing: usize =
            keyword(form).chars().filter(|&letter| !first.contains(letter)).count();
        missing <= 1
            && first.chars().count().abs_diff(keyword(form).len()) <= 1
            && words.len() == form.split(' ').count()
    });
    match words {
        // `source A` is no title if A is a node, though `Graph A` may be.
        [_, name] if is_node(name) => is_plain || is_near || is_node(words[0]),
        [_, _] => is_plain && is_near,
        [.., from, to, cost] if words.len() <= 4 && cost.parse::<f64>().is_ok() => {
            is_node(from) || is_node(to) || (words.len() == 4 && (is_plain || is_near))
        }
        _ => false,
    }
}
