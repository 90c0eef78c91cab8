use std::num::NonZeroUsize;
use std::path::PathBuf;

use cubewright_notation::named_enum;
use cubewright_search::{Cancel, Progress};
use etcetera::BaseStrategy;

named_enum! {
    /// Which tables may be built. Stored ones are loaded under either policy, when that pays.
    TablePolicy {
        /// Any that the work repays, in the background.
        Auto = "auto",
        /// None beyond the smallest.
        Cached = "cached",
    }
}

/// What a [`Solver`](crate::Solver) may use.
#[derive(Clone, Debug)]
pub struct Config {
    /// By default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The most bytes for tables and work. By default a quarter of what the process may use, up to 4 GiB.
    pub memory: Option<u64>,
    /// Which tables may be built.
    pub tables: TablePolicy,
    /// Where tables are kept: by default `CUBEWRIGHT_TABLES`, or else `cubewright` in the user's cache folder.
    /// With none, they live in memory.
    pub folder: Option<PathBuf>,
    /// Stops the solver's work, for good.
    pub cancel: Cancel,
    /// Is told of table builds and slow searches.
    pub progress: Progress,
}

impl Default for Config {
    fn default() -> Config {
        let chosen = std::env::var_os("CUBEWRIGHT_TABLES").filter(|folder| !folder.is_empty());
        let cache =
            || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("cubewright"));
        Config {
            threads: None,
            memory: None,
            tables: TablePolicy::Auto,
            folder: chosen.map(PathBuf::from).or_else(cache),
            cancel: Cancel::default(),
            progress: Progress::default(),
        }
    }
}
