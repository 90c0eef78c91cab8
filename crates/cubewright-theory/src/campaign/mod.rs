//! Rokicki's proof of a bound on God's number, coset by coset.
//!
//! A [`SetGraph`] says what the cosets that are solved prove, a [`Planner`] chooses the next, and a [`Ledger`] keeps
//! the results. To solve one takes neither: see [`coset`](crate::coset).

mod cover;
mod graph;
mod ledger;
mod planner;

pub use graph::{SetGraph, cosets_of_h, cube_of};
pub use ledger::{Entry, Ledger};
pub use planner::Planner;
