//! Turning pictures into text, SVG and HTML.

#[cfg(any(feature = "cli", feature = "web"))]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
pub(crate) mod figure;
pub(crate) mod text;
