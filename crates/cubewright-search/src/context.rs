use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::{Cancel, Event, Progress, Stop, Threads};

/// Work reports its progress once it has taken this long.
pub const SLOW: Duration = Duration::from_millis(250);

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

impl Context {
    /// [`Threads::run`], until it is cancelled, and reported as `step` if it is slow.
    pub fn work<E: From<Stop> + Send + Sync>(
        &self,
        step: &str,
        tasks: usize,
        task: impl Fn(usize) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let start = Instant::now();
        let result = self.threads.run(tasks, |index| {
            self.cancel.check()?;
            if index.is_multiple_of(tasks.div_ceil(1000)) && start.elapsed() > SLOW {
                self.progress.report(Event::Working { step, fraction: index as f64 / tasks as f64 });
            }
            task(index)
        });
        if start.elapsed() > SLOW {
            self.progress.report(Event::WorkEnded);
        }
        result
    }

    /// [`Context::work`] for tasks with results, which come in order.
    pub fn gather<T: Send + Sync, E: From<Stop> + Send + Sync>(
        &self,
        step: &str,
        tasks: usize,
        task: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let results: Vec<_> = (0..tasks).map(|_| OnceLock::new()).collect();
        self.work(step, tasks, |index| task(index).map(|result| _ = results[index].set(result)))?;
        Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
    }
}
