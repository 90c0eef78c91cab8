//! One allowance of threads, shared by nested work.
//!
//! A batch, a hard cube inside it and a table build all draw on the same allowance, so the threads that a
//! batch no longer needs go to its last hard cube. Threads start only when there is work for them: a quick
//! solve starts none.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::thread;

/// How many threads may work at once, the caller's included. Clones share the allowance.
#[derive(Clone, Debug)]
pub struct Threads {
    count: usize,
    spare: Arc<AtomicIsize>,
}

impl Default for Threads {
    fn default() -> Threads {
        Threads::new(thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }
}

impl Threads {
    /// More than this many are never started.
    const MOST: usize = 1024;

    /// An allowance of `count` threads.
    pub fn new(count: NonZeroUsize) -> Threads {
        let count = count.get().min(Threads::MOST);
        Threads { count, spare: Arc::new(AtomicIsize::new(count as isize - 1)) }
    }

    /// The size of the allowance.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Runs tasks `0..tasks`, started in order, on this thread and on any that are or become spare.
    /// After one fails, no more are started.
    pub fn run<E: Send + Sync>(
        &self,
        tasks: usize,
        task: impl Fn(usize) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        if self.count == 1 || tasks <= 1 {
            return (0..tasks).try_for_each(task);
        }
        let (next, failure) = (AtomicUsize::new(0), OnceLock::new());
        let run_one = || {
            let index = next.fetch_add(1, Relaxed);
            index < tasks
                && failure.get().is_none()
                && task(index).map_err(|error| failure.set(error)).is_ok()
        };
        let lent = thread::scope(|scope| {
            let mut helpers = 0;
            loop {
                while next.load(Relaxed) + helpers + 1 < tasks
                    && let Some(loan) = self.borrow()
                {
                    helpers += 1;
                    let help = || {
                        let _loan = loan;
                        while run_one() {}
                    };
                    // With no thread to be had, the others do its share.
                    if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                        helpers = tasks;
                    }
                }
                if !run_one() {
                    // While this thread waits for its helpers, they may use its place.
                    return Loan::new(&self.spare, -1);
                }
            }
        });
        drop(lent);
        failure.into_inner().map_or(Ok(()), Err)
    }

    fn borrow(&self) -> Option<Loan<'_>> {
        let taken = self.spare.try_update(Relaxed, Relaxed, |spare| (spare > 0).then(|| spare - 1));
        taken.ok().map(|_| Loan { spare: &self.spare, threads: 1 })
    }
}

/// Threads taken from the allowance, or added to it, until this is dropped.
struct Loan<'a> {
    spare: &'a AtomicIsize,
    threads: isize,
}

impl<'a> Loan<'a> {
    fn new(spare: &'a AtomicIsize, threads: isize) -> Self {
        spare.fetch_sub(threads, Relaxed);
        Loan { spare, threads }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.spare.fetch_add(self.threads, Relaxed);
    }
}
