//! The solving methods, a module each, and the scrambles that are made with them.

pub mod big;
pub mod chains;
mod filter_file;
pub mod four;
pub mod goals;
pub mod human;
mod leg;
pub mod optimal;
mod recipe;
pub mod scramble;
mod sequence;
mod slices;
mod turning;
pub mod two_phase;

pub use filter_file::FilterFile;
pub use leg::Leg;
pub use recipe::{Recipe, TableSource};
pub use slices::with_slices;
pub use turning::Turning;
