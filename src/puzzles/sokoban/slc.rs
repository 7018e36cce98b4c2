//! Collections in XML: a `Level` element for each level, and an `L` for each of its rows.

use roxmltree::{Document, Node, ParsingOptions};
use statesearch::input::InputError;

use super::collection::Level;

/// The parser calls itself for each element that is open, so this protects the stack.
const MAX_DEPTH: usize = 64;

pub(super) fn levels(text: &str) -> Result<Vec<Level>, InputError> {
    let xml = text.trim_start_matches(|c: char| c == '\u{feff}' || c.is_whitespace());
    if !xml.starts_with('<') || !xml.contains("<Level") {
        return Err(InputError::new("expected XML with <Level> elements").at_line(1));
    }
    let mut line = 1 + text[..text.len() - xml.len()].matches('\n').count();
    let malformed = |cause: String, row: usize| {
        InputError::new(format!("the XML is malformed: {cause}")).at_line(line + row - 1).certain()
    };
    if depth(xml) > MAX_DEPTH {
        return Err(malformed("its elements are nested too deeply".into(), 1));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options)
        .map_err(|error| malformed(error.to_string(), error.pos().row as usize))?;
    let mut counted = 0;
    let mut row = |node: Node<'_, '_>| {
        let start = node.range().start.max(counted);
        line += xml[counted..start].matches('\n').count();
        counted = start;
        (line, node.children().filter(Node::is_text).filter_map(|text| text.text()).collect())
    };
    let level = |node: Node<'_, '_>| Level {
        rows: node.children().filter(|child| child.has_tag_name("L")).map(&mut row).collect(),
        title: node.attribute("Id").map(String::from),
    };
    Ok(document.descendants().filter(|node| node.has_tag_name("Level")).map(level).collect())
}

/// The most elements that are open at once.
fn depth(xml: &str) -> usize {
    let (mut open, mut most) = (0_usize, 0);
    for tag in xml.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        if tag.starts_with('/') {
            open = open.saturating_sub(1);
        } else if !tag.trim_end().ends_with("/>") {
            open += 1;
        }
        most = most.max(open);
    }
    most
}
