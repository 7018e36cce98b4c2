//! Turning pictures into text, SVG and HTML.

#[cfg(feature = "cli")]
pub(crate) mod show;
pub(crate) mod text;
