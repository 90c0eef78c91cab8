//! The solving methods, a module each, and the scrambles that are made with them.

pub mod scramble;
pub mod two_phase;
