//! The tests that need no data and no feature beyond the default, as one program so that it links once.

mod against;
mod agreement;
mod anytime;
mod auto_capabilities;
mod boards;
mod check;
mod claims;
mod cli;
mod drawings;
mod engines;
mod experiments;
mod forms;
mod generate;
mod goals;
mod graph_formats;
mod graphs;
mod input;
mod layers;
mod limits;
mod model;
mod one_line;
mod outside;
mod packed;
mod par_idastar;
mod patterns;
mod piece;
mod plain;
mod pruning;
mod questions;
mod readers;
mod sliding_formats;
mod starts;
#[allow(dead_code)]
mod support;
mod symmetry;
mod terrain;
