//! Turning pictures into text, SVG and HTML.

pub(crate) mod text;
