//! Breadth-first search that keeps, for each position, the moves that lead back.
//!
//! One entry stands for a class of positions under symmetry and inversion: up to 96 of them. It has two marks:
//! the moves that bring its position nearer to solved, and those that bring the inverse nearer. Every other
//! move leads to this depth or the next, so no earlier depth is kept.
//!
//! | Module | Job |
//! |---|---|
//! | `group` | The moves, and the symmetries that keep them |
//! | `faces`, `stickers` | A position's class: fast for the 3x3x3's face turns, and plain for all else |
//! | `square_cosets` | The same for a coset of the square group |
//! | `level` | The classes of one depth, in a hash table that threads fill together |
//! | `search` | From depth to depth, within the memory |
//! | `tally` | What is counted |

mod faces;
mod group;
mod level;
mod search;
mod square_cosets;
mod stickers;
mod tally;

use cubewright_cube::{Metric, Size};
use cubewright_search::Context;
use zerocopy::{FromBytes, Immutable, IntoBytes};

pub use group::Group;
pub use tally::{Depth, LocalMaximum};

use crate::Error;

/// How far a census goes, and what it keeps.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The last depth. With none: all of a small group, and of a large one what takes a second or two.
    pub depth: Option<usize>,
    /// Whether to list the local maxima.
    pub list_maxima: bool,
    /// The most bytes to use.
    pub memory: u64,
}

/// A row for each depth. The last has a `growth` of 0 if the group has no more.
pub fn census(group: &Group, scope: Scope, context: &Context) -> Result<Vec<Depth>, Error> {
    match group.size {
        _ if group.has_only_face_turns() => search::run(&faces::Faces::new(group), group, scope, context),
        Size::MIN => search::run(&stickers::Plain::<24>::new(group), group, scope, context),
        Size::THREE => search::run(&stickers::Plain::<56>::new(group), group, scope, context),
        _ => search::run(&stickers::Plain::<96>::new(group), group, scope, context),
    }
}

/// The census of the square group's cosets, by all 18 turns.
pub(crate) fn square_cosets(scope: Scope, context: &Context) -> Result<Vec<Depth>, Error> {
    let group = Group { has_inverses: false, ..Group::whole(Size::THREE, Metric::Htm)? };
    search::run(&square_cosets::SquareCosets::new(&group), &group, scope, context)
}

/// Sets of moves: those that bring a position nearer, and those that bring its inverse nearer.
type Marks = [u64; 2];

/// One position of a class, and its marks. Zeros are no class.
trait Class: Copy + Send + Sync + FromBytes + IntoBytes + Immutable {
    fn is_vacant(&self) -> bool;

    fn hash(&self) -> u64;

    /// Whether the two differ in their marks at most.
    fn is(&self, other: &Self) -> bool;

    fn marks(&self) -> Marks;

    fn mark(&mut self, marks: Marks);
}

/// What leaves a class's position as it is.
#[derive(Clone, Copy)]
struct Stabiliser {
    symmetries: usize,
    is_self_inverse: bool,
}

/// A way to find positions' classes.
trait Model: Sync {
    type Class: Class;

    /// The class of a class's position, or else of the solved one, after the moves with these indices.
    fn after(&self, class: Option<&Self::Class>, moves: &[usize]) -> Self::Class;

    /// Lists where each of `moves[0]` takes the position, and then each of `moves[1]` its inverse, each marked
    /// with the way back.
    fn neighbours(&self, class: &Self::Class, moves: Marks, list: &mut Vec<Self::Class>);

    fn stabiliser(&self, class: &Self::Class) -> Stabiliser;
}
