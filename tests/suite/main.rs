//! The tests, as one program so that it links once.

mod agreement;
mod anytime;
mod auto_capabilities;
mod boards;
mod buckets;
mod check;
mod cli;
mod docs;
mod engines;
mod forms;
mod goals;
mod input;
mod layers;
mod limits;
mod outside;
mod par_idastar;
mod patterns;
mod plain;
mod pruning;
mod public_data;
mod public_hard;
mod questions;
mod readers;
mod released;
mod support;
mod symmetry;
