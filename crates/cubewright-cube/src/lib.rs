//! The puzzle itself, for every size from 2 to 256, generated from its geometry.
//!
//! [`Stickers`] are a cube as someone entered it, right or wrong. One fallible conversion makes them a
//! [`Cube`], which can be solved. Solvers work on [`Cube3`], the 3x3x3 as 32 bytes, and on its
//! one-register twin [`CubeVector`].
//!
//! ```
//! use cubewright_cube::{Amount, Cube, Face, Move, Size, Stickers};
//!
//! let mut stickers = Stickers::solved(Size::THREE);
//! stickers.apply(&[Move::outer(Face::R, Amount::Clockwise)]);
//! assert!(!stickers.is_solved());
//! assert!(Cube::try_from(stickers).is_ok());
//! ```

mod cube;
mod cube3;
mod face;
mod geometry;
mod holding;
mod inspection;
mod labels;
mod mend;
mod metric;
mod moves;
mod pieces;
mod size;
mod stickers;
mod subgroup;
mod symmetry;
mod turn;
mod unsolvable;
mod vector;

pub use cube::Cube;
pub use cube3::{Cube3, is_odd};
pub use face::{Axis, Face};
pub use holding::{Hold, outer_turns};
pub use labels::{Facelets, Labels};
pub use mend::Mend;
pub use metric::Metric;
pub use moves::{Amount, Move, invert, mirror, order, simplify};
pub use pieces::{CORNERS, EDGES, Pieces};
pub use size::{Size, SizeError};
pub use stickers::{StickerCountError, Stickers};
pub use subgroup::Subgroup;
pub use symmetry::Symmetry;
pub use turn::Turn;
pub use unsolvable::{Piece, Place, Unsolvable};
pub use vector::{CubeVector, Shuffles, simd_level};
