//! Which of the two-phase tables are in use, and when larger ones are loaded or built.
//!
//! It is the choice between renting and buying. The work done so far, and that which a batch is known to have
//! left, stand for the work to come; a larger set is fetched once it would have saved its own cost on that. So
//! a short job never waits for large tables, and a long one loses at most about what they cost.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use cubewright_search::{Context, Store, Threads};
use cubewright_solvers::two_phase::{TableSet, TableSource, Tables};

use crate::config::default_memory;
use crate::{Error, TablePolicy};

const SETS: [TableSet; 3] = TableSet::ALL;
/// About how many times as fast each set is as the first.
const SPEEDS: [u64; 3] = [1, 3, 11];
/// Rough costs in nanoseconds of one thread. Only their ratios to the time of a search matter.
const LOAD_PER_BYTE: f64 = 0.04;
const BUILD_PER_BYTE: f64 = 16.0;
/// How much work must have been seen before a load, and before a build, is based on it.
const SEEN_FOR_LOAD: u64 = 1_000_000;
const SEEN_FOR_BUILD: u64 = 200_000_000;
/// What the program needs beside its tables.
const WORKING_BYTES: u64 = 2 << 20;

pub struct Shelf(Arc<Shared>);

struct Shared {
    store: Store,
    context: Context,
    memory: OnceLock<u64>,
    policy: TablePolicy,
    ready: [OnceLock<Tables>; 3],
    /// Held while the first set is fetched, so that threads wait for one copy.
    starting: Mutex<()>,
    /// The nanoseconds that the searches so far would have taken with the first set.
    work: AtomicU64,
    searches: AtomicUsize,
    /// The value of `searches` when the batches under way are done.
    planned: AtomicUsize,
    next_review: AtomicU64,
    plans: Mutex<Plans>,
}

#[derive(Default)]
struct Plans {
    /// The thread that is fetching a set, which says whether it got it.
    fetching: Option<(usize, JoinHandle<bool>)>,
    /// For each set: whether a load has failed, and whether a build has.
    failed: [[bool; 2]; 3],
}

impl Shelf {
    pub fn new(store: &Store, context: &Context, memory: Option<u64>, policy: TablePolicy) -> Shelf {
        Shelf(Arc::new(Shared {
            store: store.clone(),
            context: Context { cancel: context.cancel.child(), ..context.clone() },
            memory: memory.map_or_else(OnceLock::new, OnceLock::from),
            policy,
            ready: Default::default(),
            starting: Mutex::new(()),
            work: 0.into(),
            searches: 0.into(),
            planned: 0.into(),
            next_review: SEEN_FOR_LOAD.into(),
            plans: Mutex::default(),
        }))
    }

    /// The sets that fit in memory together, smallest first.
    pub fn affordable(&self) -> &'static [TableSet] {
        let memory = *self.0.memory.get_or_init(default_memory);
        let fits = |&count: &usize| {
            SETS[..count].iter().map(|set| set.bytes() as u64).sum::<u64>() + WORKING_BYTES <= memory
        };
        &TableSet::ALL[..(1..=SETS.len()).take_while(fits).count()]
    }

    /// The set of that rank, loaded or built now if need be.
    pub fn fetch(&self, rank: usize) -> Result<&Tables, Error> {
        let Shared { store, context, memory, ready, starting, .. } = &*self.0;
        if let Some(tables) = ready[rank].get() {
            return Ok(tables);
        }
        if memory.get().is_some() && self.affordable().is_empty() {
            let least = (SETS[0].bytes() as u64 + WORKING_BYTES).div_ceil(1 << 20);
            return Err(Error::Usage(format!("two-phase needs --memory {least}M or more")));
        }
        let _turn = starting.lock();
        if ready[rank].get().is_none() {
            let _ = ready[rank].set(Tables::load_or_build(SETS[rank], store, context)?);
        }
        Ok(ready[rank].wait())
    }

    /// Tables for one search, whose time is counted until the loan is dropped.
    pub fn lend(&self) -> Result<Loan<'_>, Error> {
        if self.0.best().is_none() {
            self.fetch(0)?;
        }
        Ok(Loan { shelf: self, start: Instant::now(), counted: 0.into() })
    }

    /// Whether there has been enough work to judge a batch by.
    pub fn has_seen_enough(&self) -> bool {
        self.0.work.load(Relaxed) >= SEEN_FOR_LOAD
    }

    /// Says that this many searches are to come before the result is dropped. Loads what they alone repay.
    pub fn expect(&self, searches: usize) -> impl Drop {
        struct Expectation<'a>(&'a AtomicUsize);
        impl Drop for Expectation<'_> {
            fn drop(&mut self) {
                self.0.store(0, Relaxed);
            }
        }
        self.0.planned.store(self.0.searches.load(Relaxed) + searches, Relaxed);
        if searches > 1 && self.has_seen_enough() {
            self.review(true);
        }
        Expectation(&self.0.planned)
    }

    fn review(&self, may_wait: bool) {
        let shared = &self.0;
        let (Some((current, _)), Ok(mut plans)) = (shared.best(), shared.plans.try_lock()) else { return };
        let (work, searches) = (shared.work.load(Relaxed), shared.searches.load(Relaxed));
        shared.next_review.store(work + work / 8, Relaxed);
        if let Some((rank, thread)) = plans.fetching.take_if(|(_, thread)| thread.is_finished())
            && !thread.join().unwrap_or(false)
        {
            // What was tried is a load unless that had failed already.
            plans.failed[rank] = [true, plans.failed[rank][0]];
        }
        let left = shared.planned.load(Relaxed).saturating_sub(searches) as f64 * work as f64
            / searches.max(1) as f64;
        for rank in (current + 1..SETS.len()).rev() {
            let saved = 1.0 / SPEEDS[current] as f64 - 1.0 / SPEEDS[rank] as f64;
            let repays = |work: f64, per_byte: f64| work * saved > SETS[rank].bytes() as f64 * per_byte;
            if plans.fetching.is_some()
                || !repays(work as f64 + left, LOAD_PER_BYTE)
                || rank >= self.affordable().len()
            {
                continue;
            }
            let stored = !plans.failed[rank][0] && shared.store.look_for(&SETS[rank].id()).is_ok();
            if stored && may_wait && repays(left, LOAD_PER_BYTE) {
                if shared.get(rank, false, &shared.context) {
                    return;
                }
                plans.failed[rank][0] = true;
            } else if stored {
                plans.fetching = self.in_background(rank, false);
            } else if shared.policy == TablePolicy::Auto
                && !plans.failed[rank][1]
                && work >= SEEN_FOR_BUILD
                && repays(work as f64 + left, BUILD_PER_BYTE)
            {
                plans.failed[rank][0] = true;
                plans.fetching = self.in_background(rank, true);
            }
        }
    }

    fn in_background(&self, rank: usize, build: bool) -> Option<(usize, JoinHandle<bool>)> {
        let shared = Arc::clone(&self.0);
        // A batch holds all of its own threads, and would leave a build none.
        let threads = Threads::new(NonZeroUsize::new(shared.context.threads.count())?);
        let fetch = move || shared.get(rank, build, &Context { threads, ..shared.context.clone() });
        Some((rank, thread::Builder::new().spawn(fetch).ok()?))
    }
}

impl Shared {
    fn best(&self) -> Option<(usize, &Tables)> {
        self.ready.iter().enumerate().rev().find_map(|(rank, tables)| Some((rank, tables.get()?)))
    }

    fn get(&self, rank: usize, build: bool, context: &Context) -> bool {
        let tables = match build {
            true => Tables::load_or_build(SETS[rank], &self.store, context).ok(),
            false => Tables::load(SETS[rank], &self.store, context).ok().and_then(Result::ok),
        };
        tables.map(|tables| self.ready[rank].set(tables)).is_some()
    }
}

impl Drop for Shelf {
    /// Waits for the background to stop, so that it leaves no half-written file.
    fn drop(&mut self) {
        self.0.context.cancel.cancel();
        if let Some((_, thread)) = self.0.plans.lock().ok().and_then(|mut plans| plans.fetching.take()) {
            let _ = thread.join();
        }
    }
}

pub struct Loan<'a> {
    shelf: &'a Shelf,
    start: Instant,
    /// The nanoseconds since the start that have been counted as work.
    counted: AtomicU64,
}

impl TableSource for Loan<'_> {
    fn tables(&self) -> &Tables {
        let shared = &self.shelf.0;
        let (rank, tables) = shared.best().expect("a loan is made only once there are tables");
        let elapsed = self.start.elapsed().as_nanos() as u64;
        let more = elapsed.saturating_sub(self.counted.fetch_max(elapsed, Relaxed)) * SPEEDS[rank];
        if rank + 1 < SETS.len()
            && shared.work.fetch_add(more, Relaxed) + more >= shared.next_review.load(Relaxed)
        {
            self.shelf.review(false);
        }
        tables
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.shelf.0.searches.fetch_add(1, Relaxed);
        self.tables();
    }
}
