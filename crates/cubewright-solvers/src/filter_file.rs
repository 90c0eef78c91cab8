//! The layout that the optimal solver's and the 4x4x4's tables share: a head of the method's own, and then a
//! filter for each radius from 0.

use std::sync::Arc;

use cubewright_search::{SetFilter, Table, TableId};

use crate::TableSource;

pub const FITS: &str = "the table's size and alignment are made to fit";

/// One size of such tables.
pub trait Layout {
    /// The bytes before the filters.
    const HEAD: usize;

    /// For each radius, its filter's words and about how many keys it holds.
    fn filter_sizes(&self) -> impl Iterator<Item = (usize, usize)>;

    fn table_id(&self, name: String, version: u32) -> TableId {
        let words: Vec<_> = self.filter_sizes().map(|(words, _)| words).collect();
        let bytes = Self::HEAD + words.iter().sum::<usize>() * size_of::<u64>();
        TableId { name, version, parameters: format!("filters of {words:?} words"), bytes }
    }

    /// Cuts the words after the head into the filters, by radius.
    fn split<'a, W>(&self, mut words: &'a [W]) -> Vec<SetFilter<'a, W>> {
        let filter = |(length, keys)| SetFilter::new(words.split_off(..length).expect(FITS), keys);
        self.filter_sizes().map(filter).collect()
    }
}

/// A set of tables, ready to search with. Clones share it.
#[derive(Clone, Debug)]
pub struct FilterFile<Set> {
    pub(crate) set: Set,
    pub(crate) table: Arc<Table>,
}

impl<Set: Copy> FilterFile<Set> {
    /// Which set this is.
    pub fn set(&self) -> Set {
        self.set
    }
}

impl<Set: Sync> TableSource<Self> for FilterFile<Set> {
    fn tables(&self) -> &Self {
        self
    }
}
