//! The colours of pages and SVG files, which `palette.css` states once.

pub(super) const PALETTE: &str = include_str!("palette.css");
pub(super) const DRAWING: &str = include_str!("drawing.css");

/// `rules` with every colour spelled out, because many SVG renderers know no CSS variables.
pub(super) fn spelled_out(rules: &str) -> String {
    let (mut light, mut dark) = (rules.to_owned(), rules.to_owned());
    for (name, by_day, by_night) in PALETTE.lines().filter_map(colour) {
        light = light.replace(&format!("var({name})"), by_day);
        dark = dark.replace(&format!("var({name})"), by_night);
    }
    format!("{light}@media (prefers-color-scheme: dark) {{\n{dark}}}\n")
}

/// Reads `--name: light-dark(#light, #dark);`.
fn colour(line: &str) -> Option<(&str, &str, &str)> {
    let (name, pair) = line.trim().strip_suffix(");")?.split_once(": light-dark(")?;
    pair.split_once(", ").map(|(light, dark)| (name, light, dark))
}
