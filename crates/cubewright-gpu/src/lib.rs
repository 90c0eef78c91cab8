//! The optimal solver's and the coset solver's inner loops on a GPU, through CUDA or else wgpu.
//!
//! Both searches move a whole queue of nodes a level at a time, so no kernel has a long loop or a stack, and the host can
//! stop between any two. Cubes, keys, filters and the bitmap are laid out as on the CPU.
//!
//! | Module | Job |
//! |---|---|
//! | `discovery` | Whether there is a GPU |
//! | `card`, `queue` | Its buffers and launches, and work that is cut up until its results fit |
//! | `cube`, `hash` | A cube as three words, and the filters' hashes, within kernels |
//! | `optimal` | The filters' build and trial, and the descent |
//! | `coset` | The ways into H, and the bitmap |

mod card;
mod coset;
mod cube;
mod discovery;
mod hash;
mod optimal;
mod queue;
#[cfg(test)]
mod tests;

use cubewright_search::{Context, Stop};
use cubewright_solvers::optimal::TableSet;
use cubewright_solvers::{Recipe, Turning};

use card::Card;
pub use discovery::SOFTWARE;

/// A GPU that can run the kernels.
pub trait Gpu: Send + Sync {
    /// What it is called.
    fn name(&self) -> &str;

    /// The fastest optimal tables that fit on it, in at most `memory`.
    fn best_set(&self, turning: Turning, memory: Option<u64>) -> Option<TableSet>;

    /// Builds optimal tables on it.
    fn optimal(
        &self,
        set: TableSet,
        context: &Context,
    ) -> Result<Box<dyn cubewright_solvers::optimal::device::Device>, Stop>;

    /// Makes a coset's bitmap on it, which takes [`COSET_BYTES`].
    fn coset(&self) -> Result<Box<dyn cubewright_theory::coset::device::Device>, Stop>;
}

/// About what a coset takes: two bitmaps, the largest filters, and the queues.
pub const COSET_BYTES: u64 = 6 << 30;

/// The best GPU there is, or why there is none.
pub fn find() -> Result<&'static dyn Gpu, &'static str> {
    static FOUND: std::sync::OnceLock<Result<Box<dyn Gpu>, String>> = std::sync::OnceLock::new();
    FOUND.get_or_init(discovery::find).as_deref().map_err(String::as_str)
}

/// What the driver said when the GPU first failed, if it has.
pub fn failure() -> Option<&'static str> {
    card::FAILURE.get().map(String::as_str)
}

impl<R: cubecl::Runtime> Gpu for Card<R> {
    fn name(&self) -> &str {
        &self.name
    }

    fn best_set(&self, turning: Turning, memory: Option<u64>) -> Option<TableSet> {
        /// Where the card's memory is not known, and none is chosen.
        const MODEST: u64 = 2 << 30;
        let free = self.free.map(|free| free.saturating_sub(optimal::Descender::bytes(self)));
        let room = free.into_iter().chain(memory).min().unwrap_or(MODEST);
        let fits = |set: &TableSet| {
            set.id().bytes as u64 <= room && set.filter_shape(set.radius()).0 as u64 * 8 <= self.largest
        };
        TableSet::all(turning).filter(fits).max_by(|a, b| a.speed().total_cmp(&b.speed()))
    }

    fn optimal(
        &self,
        set: TableSet,
        context: &Context,
    ) -> Result<Box<dyn cubewright_solvers::optimal::device::Device>, Stop> {
        let descender = optimal::Descender::new(self, set, optimal::Filters::build(self, set, context)?)?;
        optimal::try_out(&descender)?;
        Ok(Box::new(descender))
    }

    fn coset(&self) -> Result<Box<dyn cubewright_theory::coset::device::Device>, Stop> {
        if self.free.is_some_and(|free| free < COSET_BYTES) {
            return Err(Stop::OutOfMemory);
        }
        Ok(Box::new(coset::Set::new(self, &Default::default())?))
    }
}
