//! Provably shortest solutions of the 3x3x3, in half or quarter turns.
//!
//! K is the subgroup that keeps each corner untwisted in its tetrad and each edge unflipped in its slice. It
//! holds the half turns, all 48 symmetries keep it, and it has 226 billion classes of cosets. The table is a
//! Bloom filter of the classes within some radius of K: 1.2 billion within 10 half turns.
//!
//! Iterative deepening asks, for each length, for the solutions of just that length. All but `radius` of a
//! solution's turns are enumerated, and the rest must be in the filter, both as they stand and inverted. That
//! is one read for each coset rather than for each sequence, and 99 reads in 100 end there.
//!
//! | Module | Job |
//! |---|---|
//! | `deepening` | From length to length, with help from a quick solver, and what that proves |
//! | `hunt`, `within` | The sweeps of one cube, and of many at once |
//! | `sweep` | All of one length: its plans, cut into tasks for threads |
//! | `plan` | Which turns of a solution are enumerated, so that few reads cover all solutions |
//! | `tails` | The last few of those turns, grouped by coset |
//! | `descent`, `sieve` | The walk on from the reads that pass, and the hot loop that makes them |
//! | `steps` | Each metric as an automaton of moves that cost 1 |
//! | `coset`, `tables`, `build` | A cube's class, and the filters |
//! | `device`, `offload` | The descent and the filters on a GPU, and how a sweep feeds it |
//! | `plain` | A recursive search with none of this, to test against |

mod build;
mod coset;
mod deepening;
mod descent;
pub mod device;
mod hunt;
mod offload;
pub mod plain;
mod plan;
mod sieve;
mod steps;
mod sweep;
mod tables;
mod tails;
mod within;

pub use deepening::{Optimal, Outcome, Wanted};
pub use steps::LONGEST;
pub use tables::{TableSet, Tables};
