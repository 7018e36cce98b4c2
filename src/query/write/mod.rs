//! The output formats, one to a file. They write piece by piece, since an answer may be larger
//! than its search.

mod board;
pub(crate) mod csv;
pub(crate) mod json;
pub(crate) mod judge;
mod layout;
pub(crate) mod picture;
pub(crate) mod rows;
pub(crate) mod scores;
pub(crate) mod text;

pub(crate) use layout::Output;
