//! The tests, as one program so that it links once.

mod agreement;
mod boards;
mod check;
mod cli;
mod docs;
mod engines;
mod input;
mod layers;
mod limits;
mod plain;
mod public_data;
mod readers;
mod released;
mod support;
