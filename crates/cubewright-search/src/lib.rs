//! The machinery that every solving method shares. It names none of them.
//!
//! A method is a walk on the cosets of a subgroup. A [`MoveSet`] says which moves it may make and what they
//! cost, and with a [`Goal`] that makes a [`Stage`], which finds shortest solutions. Where every coset needs a
//! slot, [`Coordinate`]s number them, and a [`DistanceTable`] is their breadth-first search:
//!
//! ```
//! use cubewright_cube::{Cube3, Metric};
//! use cubewright_search::{Context, DistanceTable, MoveSet, MoveTable, coordinate};
//!
//! let moves = MoveSet::face_turns(Metric::Htm);
//! let flips = MoveTable::new(coordinate::FLIP, Cube3::SOLVED, &moves);
//! let table = DistanceTable::build(&flips, &[flips.start()], &Context::default())?;
//! assert_eq!(table.histogram(&flips), [1, 2, 25, 202, 620, 900, 285, 13]);
//! # Ok::<(), cubewright_search::Stop>(())
//! ```

mod ball;
mod budget;
mod classes;
mod context;
pub mod coordinate;
mod distance;
mod filter;
mod move_set;
mod move_table;
pub mod packed;
mod pages;
mod prefetch;
mod product;
mod progress;
mod set_filter;
mod stage;
mod store;
mod table;
mod threads;
pub mod walk;

pub use ball::{Word, ball};
pub use budget::{Budget, Cancel, Stop};
pub use classes::Classes;
pub use context::{Context, SLOW};
pub use coordinate::Coordinate;
pub use distance::{DistanceTable, Graph};
pub use filter::{FilterWriter, MoveFilter, Probe, mix, scatter};
pub use move_set::MoveSet;
pub use move_table::{MoveTable, State};
pub use pages::Pages;
pub use prefetch::prefetch;
pub use product::Product;
pub use progress::{Event, Progress};
pub use set_filter::{SetFilter, SetWriter, Spot, patterns};
pub use stage::{Allowance, Cosets, Goal, Run, Stage};
pub use store::{Store, StoredFile};
pub use table::{Fault, Table, TableId};
pub use threads::Threads;

/// The members of a mask of moves or symmetries, lowest first.
#[inline]
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
