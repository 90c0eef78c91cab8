//! The optimal solver's filters on the card, and its descent through them.

mod build;
mod catalogue;
mod descent;
mod key;
mod lane;
mod sift;
mod trial;

use cubecl::prelude::*;

use crate::card::Buffer;
pub use descent::Descender;
pub use trial::try_out;

/// A set of tables. Each radius has a buffer of its own, so that only the widest needs long indices.
#[derive(Clone)]
pub struct Filters {
    classes: Buffer<u32>,
    tetrads: Buffer<u32>,
    symmetries: Buffer<u64>,
    /// For each radius: its words, and its patterns.
    pub levels: Vec<(Buffer<u64>, Buffer<u64>)>,
}

impl Filters {
    fn keys<R: Runtime>(&self) -> key::KeysLaunch<R> {
        key::KeysLaunch::new(self.classes.arg(), self.tetrads.arg(), self.symmetries.arg())
    }
}
