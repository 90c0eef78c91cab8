//! Text and pictures, in and out, for every size of cube.
//!
//! [`read`] takes a scramble or a state in any notation that it knows. Where text could mean two cubes, it
//! refuses and names both, because a wrong guess would solve a cube that the user does not have.
//!
//! ```
//! use cubewright_cube::Size;
//! use cubewright_notation::{Alg, Reading, Style, read};
//!
//! let scramble = read("[R, U] // a commutator", &Reading::default())?;
//! let state = read("UULUUFUUF RRUBRRURR FFDFFUFFF DDRDDDDDD BLLLLLLLL BRRBBBBBB", &Reading::default())?;
//! assert_eq!(scramble.input.state().stickers, state.input.state().stickers);
//!
//! let slice = Alg::read("2x", &Reading { size: Some(Size::new(4)?), ..Reading::default() })?;
//! assert_eq!(slice.to_string(), "2R");
//! assert_eq!(slice.written(Style::Santa).to_string(), "r1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod error;
mod input;
mod moves;
mod named;
mod picture;
mod plot;
mod state;
mod tidy;

pub use batch::{Batch, Record};
pub use error::ReadError;
pub use input::{Input, Read, Reading, read};
pub use moves::{Alg, Notation, Style};
pub use named::UnknownName;
pub use picture::{Picture, View, twizzle_link};
pub use plot::{Plot, Series};
pub use state::{Form, Layout, State, read_mask, santa_places};

/// The most moves in one text, after repeats are expanded.
pub const MOST_MOVES: usize = 10_000_000;
/// The deepest that brackets may nest.
pub const DEEPEST_NESTING: usize = 64;
/// The most bytes in one cube's text.
pub const LONGEST_TEXT: usize = 64 << 20;
