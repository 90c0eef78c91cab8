//! Rokicki's proof of a bound on God's number, coset by coset.
//!
//! A [`Planner`] says what the cosets that are solved prove on a [`SetGraph`] and chooses the next, and a [`Ledger`]
//! keeps the results. To solve one takes neither: see [`coset`](crate::coset).

mod cover;
mod graph;
mod ledger;
mod planner;

pub use graph::SetGraph;
pub(crate) use graph::{cosets_of_h, cube_of};
pub use ledger::{Entry, Ledger};
pub use planner::Planner;
