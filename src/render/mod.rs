//! Turning pictures into text, SVG and HTML.

#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) mod show;
pub(crate) mod text;
