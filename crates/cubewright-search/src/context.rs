use crate::{Cancel, Progress, Threads};

/// What long work is given: threads to use, a switch that stops it, and someone to tell.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// By default, one for each core.
    pub threads: Threads,
    /// Checked every few milliseconds at least.
    pub cancel: Cancel,
    /// By default, no one is told.
    pub progress: Progress,
}
