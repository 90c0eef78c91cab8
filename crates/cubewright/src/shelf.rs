//! Which of a method's tables are in use, and when larger ones are loaded or built.
//!
//! It is the choice between renting and buying. The work done so far, and that which a batch is known to have
//! left, stand for the work to come; a larger set is fetched once it would have saved its own cost on that. So
//! a short job never waits for large tables, and a long one loses at most about what they cost.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use cubewright_search::{Allowance, Context, Store, Threads};
use cubewright_solvers::{Recipe, TableSource};

use crate::memory::Memory;
use crate::{Error, TablePolicy};

/// Roughly, in nanoseconds of one thread.
const LOAD_PER_BYTE: f64 = 0.04;
/// A search waits for a load only if it is this many times as long.
const SEARCH_PER_LOAD: f64 = 20.0;
/// How many nanoseconds of work must have been seen before a load, and before a build, is based on them.
const SEEN_FOR_LOAD: u64 = 1_000_000;
const SEEN_FOR_BUILD: u64 = 200_000_000;

/// What all of a solver's shelves draw on.
#[derive(Clone)]
pub struct Supplies {
    pub store: Store,
    pub context: Context,
    pub memory: Arc<Memory>,
    pub policy: TablePolicy,
}

pub struct Shelf<R: Recipe>(Arc<Shared<R>>);

struct Shared<R: Recipe> {
    supplies: Supplies,
    /// Smallest first.
    rungs: Vec<Rung<R>>,
    /// How many of them any search has been allowed.
    allowed: AtomicUsize,
    /// Held while a set is waited for, so that threads wait for one copy.
    starting: Mutex<()>,
    /// The nanoseconds that the searches so far took.
    work: AtomicU64,
    searches: AtomicUsize,
    /// The value of `searches` when the batch under way is done.
    planned: AtomicUsize,
    next_review: AtomicU64,
    plans: Mutex<Plans>,
}

struct Rung<R: Recipe> {
    set: R,
    bytes: u64,
    tables: OnceLock<R::Tables>,
    /// The part of `work` that was done with it.
    work: AtomicU64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Load,
    Build,
}

#[derive(Default)]
struct Plans {
    /// The thread that is fetching a set.
    fetching: Option<JoinHandle<()>>,
    /// Nothing is tried twice.
    tried: Vec<(usize, Way)>,
}

impl<R: Recipe> Shelf<R> {
    pub fn new(supplies: &Supplies, sets: impl IntoIterator<Item = R>) -> Self {
        let rung =
            |set: R| Rung { set, bytes: set.id().bytes as u64, tables: OnceLock::new(), work: 0.into() };
        let context = Context { cancel: supplies.context.cancel.child(), ..supplies.context.clone() };
        Shelf(Arc::new(Shared {
            supplies: Supplies { context, ..supplies.clone() },
            rungs: sets.into_iter().map(rung).collect(),
            allowed: 1.into(),
            starting: Mutex::new(()),
            work: 0.into(),
            searches: 0.into(),
            planned: 0.into(),
            next_review: SEEN_FOR_LOAD.into(),
            plans: Mutex::default(),
        }))
    }

    /// The size of each set.
    pub fn sizes(&self) -> impl Iterator<Item = u64> {
        self.0.rungs.iter().map(|rung| rung.bytes)
    }

    /// Whether the set of that rank has been fetched.
    pub fn has(&self, rank: usize) -> bool {
        self.0.rungs[rank].tables.get().is_some()
    }

    /// Whether any set has been fetched.
    pub fn is_stocked(&self) -> bool {
        self.0.best().is_some()
    }

    /// Loads now the best stored set that is quick to load, beside a search that is known to take that long.
    pub fn stock_for(&self, time: Duration) {
        let (shared, current) = (&self.0, || self.0.best().map_or(0, |best| best.0));
        let is_worth =
            |rung: &Rung<R>| rung.bytes as f64 * LOAD_PER_BYTE * SEARCH_PER_LOAD <= time.as_nanos() as f64;
        let better = shared.rungs.iter().enumerate().skip(current() + 1).rev();
        for (rank, rung) in better.filter(|(_, rung)| is_worth(rung)) {
            let mut plans = shared.plans.lock().expect("no thread has panicked");
            if rank > current() && !plans.tried.contains(&(rank, Way::Load)) {
                plans.tried.push((rank, Way::Load));
                if shared.supplies.memory.take(rung.bytes).is_ok() {
                    shared.get(rank, Way::Load, &shared.supplies.context);
                }
            }
        }
    }

    /// The set of that rank, loaded or built now if need be.
    pub fn fetch(&self, rank: usize, context: &Context) -> Result<&R::Tables, Error> {
        let (rung, Supplies { store, memory, .. }) = (&self.0.rungs[rank], &self.0.supplies);
        let _turn = rung.tables.get().is_none().then(|| self.0.starting.lock());
        if rung.tables.get().is_none() {
            memory.take(rung.bytes)?;
            let _ = rung
                .tables
                .set(rung.set.load_or_build(store, context).inspect_err(|_| memory.give_back(rung.bytes))?);
        }
        Ok(rung.tables.wait())
    }

    /// Tables for one search, which may lead to any of the first `sets` being fetched. Its time is counted
    /// until the loan is dropped.
    pub fn lend(&self, sets: usize) -> Result<Loan<'_, R>, Error> {
        if self.0.best().is_none() {
            self.fetch(0, &self.0.supplies.context)?;
        }
        if self.0.allowed.load(Relaxed) < sets {
            self.0.allowed.fetch_max(sets, Relaxed);
        }
        Ok(Loan { shelf: self, start: Instant::now(), counted: 0.into() })
    }

    fn review(&self, may_wait: bool) {
        let shared = &self.0;
        let (Some((current, _)), Ok(mut plans)) = (shared.best(), shared.plans.try_lock()) else { return };
        let (seen, searches) = (shared.work.load(Relaxed), shared.searches.load(Relaxed));
        shared.next_review.store(seen + seen / 8, Relaxed);
        plans.fetching.take_if(|thread| thread.is_finished());
        // What the searches so far would have taken with the present set.
        let speed = shared.rungs[current].set.speed();
        let done: f64 =
            shared.rungs.iter().map(|rung| rung.work.load(Relaxed) as f64 * rung.set.speed() / speed).sum();
        let left =
            shared.planned.load(Relaxed).saturating_sub(searches) as f64 * done / searches.max(1) as f64;
        for (rank, rung) in
            shared.rungs.iter().enumerate().take(shared.allowed.load(Relaxed)).skip(current + 1).rev()
        {
            let saving = |work: f64| work * (1.0 - speed / rung.set.speed());
            let load_cost = rung.bytes as f64 * LOAD_PER_BYTE;
            if plans.fetching.is_some() || saving(done + left) < load_cost {
                continue;
            }
            let stored = !plans.tried.contains(&(rank, Way::Load))
                && shared.supplies.store.look_for(&rung.set.id()).is_ok();
            let worth_building = shared.supplies.policy == TablePolicy::Auto
                && seen >= SEEN_FOR_BUILD
                && saving(done + left) > rung.set.build_seconds() * 1e9;
            let way = if stored { Way::Load } else { Way::Build };
            if !stored && !worth_building || plans.tried.contains(&(rank, way)) {
                continue;
            }
            plans.tried.push((rank, way));
            if shared.supplies.memory.take(rung.bytes).is_err() {
                continue;
            }
            if !(stored && may_wait && saving(left) > load_cost) {
                plans.fetching = self.in_background(rank, way);
            } else if shared.get(rank, way, &shared.supplies.context) {
                return;
            }
        }
    }

    fn in_background(&self, rank: usize, way: Way) -> Option<JoinHandle<()>> {
        let shared = Arc::clone(&self.0);
        // A batch holds all of its own threads, and would leave a build none.
        let threads = Threads::new(NonZeroUsize::new(shared.supplies.context.threads.count())?);
        let context = Context { threads, ..shared.supplies.context.clone() };
        thread::Builder::new().spawn(move || _ = shared.get(rank, way, &context)).ok()
    }
}

/// What a batch needs of a shelf, whatever its method.
pub trait Planner {
    /// Whether there has been enough work to judge a batch by.
    fn has_seen_enough(&self) -> bool;

    /// Says that about this many searches are to come, and loads what they alone repay.
    fn expect(&self, searches: usize);
}

impl<R: Recipe> Planner for Shelf<R> {
    fn has_seen_enough(&self) -> bool {
        self.0.work.load(Relaxed) >= SEEN_FOR_LOAD
    }

    fn expect(&self, searches: usize) {
        self.0.planned.store(self.0.searches.load(Relaxed).saturating_add(searches), Relaxed);
        if searches > 1 && self.has_seen_enough() {
            // A load that went on beside the batch would take time from searches that have a limit.
            let loading = self.0.plans.lock().ok().and_then(|mut plans| {
                plans.tried.last().filter(|(_, way)| *way == Way::Load)?;
                plans.fetching.take()
            });
            let _ = loading.map(JoinHandle::join);
            self.review(true);
        }
    }
}

impl<R: Recipe> Shared<R> {
    fn best(&self) -> Option<(usize, &R::Tables)> {
        self.rungs.iter().enumerate().rev().find_map(|(rank, rung)| Some((rank, rung.tables.get()?)))
    }

    /// Fetches a set whose memory has been taken, and says whether it could.
    fn get(&self, rank: usize, way: Way, context: &Context) -> bool {
        let (rung, store) = (&self.rungs[rank], &self.supplies.store);
        let tables = match way {
            Way::Build => rung.set.load_or_build(store, context).ok(),
            Way::Load => rung.set.load(store, context).ok().and_then(Result::ok),
        };
        let got = tables.is_some_and(|tables| rung.tables.set(tables).is_ok());
        if !got {
            self.supplies.memory.give_back(rung.bytes);
        }
        got
    }
}

impl<R: Recipe> Drop for Shelf<R> {
    /// Waits for the background to stop, so that it leaves no half-written file.
    fn drop(&mut self) {
        self.0.supplies.context.cancel.cancel();
        if let Some(thread) = self.0.plans.lock().ok().and_then(|mut plans| plans.fetching.take()) {
            let _ = thread.join();
        }
    }
}

pub struct Loan<'a, R: Recipe> {
    shelf: &'a Shelf<R>,
    start: Instant,
    /// The nanoseconds since the start that have been counted as work.
    counted: AtomicU64,
}

impl<R: Recipe> TableSource<R::Tables> for Loan<'_, R> {
    fn tables(&self) -> &R::Tables {
        let shared = &self.shelf.0;
        let (rank, tables) = shared.best().expect("a loan is made only once there are tables");
        if rank + 1 < shared.rungs.len() {
            let elapsed = self.start.elapsed().as_nanos() as u64;
            let more = elapsed.saturating_sub(self.counted.fetch_max(elapsed, Relaxed));
            shared.rungs[rank].work.fetch_add(more, Relaxed);
            if shared.work.fetch_add(more, Relaxed) + more >= shared.next_review.load(Relaxed) {
                self.shelf.review(false);
            }
        }
        tables
    }
}

impl<R: Recipe> Drop for Loan<'_, R> {
    fn drop(&mut self) {
        self.shelf.0.searches.fetch_add(1, Relaxed);
        self.tables();
    }
}
