use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::{Fault, TableId};

/// Something that slow work has to report. Quick work reports nothing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A table is about to be built.
    BuildStarted {
        /// Which one.
        table: &'a TableId,
        /// Where it will be kept, unless only in memory.
        path: Option<&'a Path>,
        /// Why no stored copy would do.
        reason: Fault,
    },
    /// A table is being built.
    Building {
        /// How much is done, from 0 to 1.
        fraction: f64,
    },
    /// The building has ended, done or not.
    BuildEnded,
    /// A table could not be written, and lives in memory only.
    NotSaved {
        /// Where it should have gone.
        path: &'a Path,
        /// What the system said.
        error: &'a std::io::Error,
    },
    /// A search is taking long.
    Searching {
        /// The depth that it has reached.
        depth: usize,
        /// How much of that depth is done, from 0 to 1.
        fraction: f64,
        /// The length of its best solution so far.
        best: Option<usize>,
    },
    /// A search that has reported is over.
    SearchEnded,
    /// One step of a count or a proof is taking long.
    Working {
        /// A few words on what it does.
        step: &'a str,
        /// How much of it is done, from 0 to 1.
        fraction: f64,
    },
    /// A step that has reported is over.
    WorkEnded,
}

type Listener = dyn Fn(Event<'_>) + Send + Sync;

/// Who is told of [`Event`]s. They may come from any thread.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<Listener>>);

impl Progress {
    /// Tells `listener`.
    pub fn new(listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Progress {
        Progress(Some(Arc::new(listener)))
    }

    /// Passes an event on.
    pub fn report(&self, event: Event<'_>) {
        if let Some(listener) = &self.0 {
            listener(event);
        }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}
