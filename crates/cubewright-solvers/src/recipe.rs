//! What every method's tables have in common.

use cubewright_search::{Context, Fault, Stop, Store, Table, TableId};

/// One size of one method's tables, which are one file.
pub trait Recipe: Copy + Send + Sync + 'static {
    /// The tables, ready to search with.
    type Tables: Send + Sync + 'static;

    /// What identifies the file.
    fn id(&self) -> TableId;

    /// About how fast a search is with it, against the method's other sets.
    fn speed(&self) -> f64;

    /// About how long one thread takes to build it.
    fn build_seconds(&self) -> f64;

    /// Makes the file's contents, from zeros.
    fn fill(&self, bytes: &mut [u8], context: &Context) -> Result<(), Stop>;

    /// Takes the finished contents.
    fn tables(&self, table: Table) -> Self::Tables;

    /// The stored tables, if they are sound.
    fn load(&self, store: &Store, context: &Context) -> Result<Result<Self::Tables, Fault>, Stop> {
        Ok(store.load(&self.id(), context)?.map(|table| self.tables(table)))
    }

    /// The stored tables, or else new ones.
    fn load_or_build(&self, store: &Store, context: &Context) -> Result<Self::Tables, Stop> {
        store
            .load_or_build(&self.id(), context, |bytes| self.fill(bytes, context))
            .map(|table| self.tables(table))
    }
}

/// Where a search gets its tables. A long one asks again and again, so that it can move to better ones.
pub trait TableSource<T>: Sync {
    /// The best tables that are ready now.
    fn tables(&self) -> &T;
}
