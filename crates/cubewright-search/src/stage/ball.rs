//! A stage's tables: for each radius, a Bloom filter of the cosets that are within it.
//!
//! The near cosets are listed, and the rest are reached from the list's rim depth first. A search for length n
//! under radius r ends on as many nodes as there are sequences of n - r moves. The ball grows by one whenever
//! the searches so far, with the one to come, cost more than that would. So one deep search meets it in the
//! middle, and a long batch ends up with little left to search.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock};

use cubewright_cube::simd_level;
use fearless_simd::{Simd, dispatch};
use zerocopy::FromBytes;

use super::layers::Layers;
use super::{LONGEST, Space};
use crate::walk::{Radii, Terrain};
use crate::{Context, Event, Fault, SetFilter, Stop, Table, TableId};

const FITS: &str = "a filter is whole words, from a page boundary";
/// The bits that a filter has for each key, as memory allows.
const BITS: [usize; 3] = [16, 8, 4];
/// A distance that takes no more moves than this to list is always listed, so that small spaces are known whole.
const ALWAYS_LISTED: f64 = 20_000.0;
/// Others are listed while that takes this many times fewer moves than it does to fill the filter.
const LISTING_SHARE: f64 = 16.0;
const KEYS_PER_TASK: f64 = 100_000.0;
/// What any filter costs to set up, in nodes.
const OVERHEAD: f64 = 500.0;

/// The memory that tables may take.
pub trait Allowance: Send + Sync {
    /// Sets aside that many bytes, if they fit.
    fn grant(&self, bytes: u64) -> bool;

    /// Returns them.
    fn give_back(&self, bytes: u64);
}

pub struct Ball {
    filters: Box<[OnceLock<(Table, usize)>]>,
    /// How many filters there are.
    built: AtomicUsize,
    /// The greatest distance that the filters answer for: [`LONGEST`] once they hold the whole space.
    reach: AtomicUsize,
    /// The nodes searched since it last grew, and what it would cost to grow again.
    rent: AtomicU64,
    price: AtomicU64,
    layers: Mutex<Layers>,
    allowance: Option<Arc<dyn Allowance>>,
    granted: AtomicU64,
}

/// The filters that a search has.
#[derive(Clone, Copy)]
pub struct Filters<'a> {
    built: &'a [OnceLock<(Table, usize)>],
    pub reach: usize,
}

impl Radii for Filters<'_> {
    fn reach(&self) -> usize {
        self.reach
    }

    #[inline(always)]
    fn within(&self, distance: usize) -> Option<SetFilter<'_>> {
        let (table, keys) =
            self.built.get(distance).or(self.built.last()).filter(|_| distance <= self.reach)?.get()?;
        Some(SetFilter::new(<[u64]>::ref_from_bytes(table.bytes()).expect(FITS), *keys))
    }
}

impl Ball {
    pub fn new(space: &Space, allowance: Option<Arc<dyn Allowance>>) -> Ball {
        Ball {
            filters: (0..=LONGEST).map(|_| OnceLock::new()).collect(),
            built: 0.into(),
            reach: 0.into(),
            rent: 0.into(),
            price: 0.into(),
            layers: Mutex::new(Layers::new(space)),
            allowance,
            granted: 0.into(),
        }
    }

    pub fn filters(&self) -> Filters<'_> {
        let reach = self.reach.load(Acquire);
        Filters { built: &self.filters[..self.built.load(Acquire)], reach }
    }

    pub fn bytes(&self) -> u64 {
        self.granted.load(Relaxed)
    }

    /// Counts the nodes of a search that had to start beyond the filters.
    pub fn charge(&self, nodes: u64) {
        self.rent.fetch_add(nodes, Relaxed);
    }

    /// Whether a search of about that many nodes should wait for the ball to grow.
    pub fn should_grow(&self, nodes: f64) -> bool {
        let price = self.price.load(Relaxed);
        price < u64::MAX && self.rent.load(Relaxed) as f64 + nodes >= price as f64
    }

    /// Adds a filter, unless another thread has since `seen`. Without the memory for it, the ball grows no more.
    pub fn grow(&self, seen: Filters<'_>, space: &Space, context: &Context) -> Result<(), Stop> {
        let mut layers = self.layers.lock().expect("no thread has panicked");
        let radius = self.built.load(Relaxed);
        if radius > seen.built.len() || self.price.load(Relaxed) == u64::MAX {
            return Ok(());
        }
        while layers.radius() < radius {
            let moves = moves_to(&layers, space, layers.radius() + 1);
            let bytes = moves as u64 * Layers::BYTES_EACH as u64;
            let pays = moves <= ALWAYS_LISTED.max(moves_to(&layers, space, radius) / LISTING_SHARE);
            if !pays || !self.take(bytes) {
                break;
            }
            let before = layers.names.len();
            let extended = layers.extend(space, &context.cancel);
            self.give_back(bytes.saturating_sub(((layers.names.len() - before) * Layers::BYTES_EACH) as u64));
            extended?;
        }
        let keys = keys_within(&layers, space, radius);
        let bytes = BITS.map(|bits| keys.saturating_mul(bits).div_ceil(64).max(1) * size_of::<u64>());
        let mut price = u64::MAX;
        if let Some(bytes) = bytes.into_iter().find(|&bytes| self.take(bytes as u64)) {
            let id = TableId {
                name: format!("radius {radius} of a goal"),
                version: 0,
                parameters: String::new(),
                bytes,
            };
            context.progress.report(Event::BuildStarted { table: &id, path: None, reason: Fault::Missing });
            let table = Table::build(bytes, |bytes| {
                let words = &*<[AtomicU64]>::mut_from_bytes(bytes).expect(FITS);
                fill(SetFilter::new(words, keys), &layers, space, radius, context)
            });
            context.progress.report(Event::BuildEnded);
            let _ = self.filters[radius].set((table.inspect_err(|_| self.give_back(bytes as u64))?, keys));
            let reach = if layers.is_complete(space) { LONGEST } else { radius };
            self.built.store(radius + 1, Release);
            self.reach.store(reach, Release);
            if reach < LONGEST {
                price = (OVERHEAD + layers.names.len() as f64 + moves_to(&layers, space, radius + 1)) as u64;
            }
        }
        self.rent.store(0, Relaxed);
        self.price.store(price, Relaxed);
        Ok(())
    }

    fn take(&self, bytes: u64) -> bool {
        let granted = self.allowance.as_ref().is_none_or(|allowance| allowance.grant(bytes));
        self.granted.fetch_add(if granted { bytes } else { 0 }, Relaxed);
        granted
    }

    fn give_back(&self, bytes: u64) {
        self.granted.fetch_sub(bytes, Relaxed);
        self.allowance.iter().for_each(|allowance| allowance.give_back(bytes));
    }
}

impl Drop for Ball {
    fn drop(&mut self) {
        self.give_back(self.bytes());
    }
}

/// At most about how many moves it takes to get from the list to all within `radius`.
fn moves_to(layers: &Layers, space: &Space, radius: usize) -> f64 {
    let beyond =
        |distance: usize| (layers.radius() + 1..=radius).map(move |to| space.steps.sequences(to - distance));
    layers.rim(space).map(|distance| layers.at(distance).len() as f64 * beyond(distance).sum::<f64>()).sum()
}

/// About how many cosets are within `radius`. It only sizes the filter.
fn keys_within(layers: &Layers, space: &Space, radius: usize) -> usize {
    let last = layers.radius();
    // Two distances at a time, for with costs the odd ones and the even may grow unlike.
    let pair = |end: usize| (layers.nearer(end + 1) - layers.nearer(end.saturating_sub(1))) as f64;
    let growth = (pair(last) / pair(last.saturating_sub(1)).max(1.0)).max(f64::MIN_POSITIVE);
    let beyond = (last..radius).scan(pair(last) * growth / (1.0 + growth), |layer, _| {
        *layer *= growth;
        Some(*layer)
    });
    layers.nearer(radius + 1) + beyond.sum::<f64>().min(moves_to(layers, space, radius)) as usize
}

fn fill(
    filter: SetFilter<'_, AtomicU64>,
    layers: &Layers,
    space: &Space,
    radius: usize,
    context: &Context,
) -> Result<(), Stop> {
    let count = layers.nearer(radius + 1);
    let tasks = ((count as f64 + moves_to(layers, space, radius)) / KEYS_PER_TASK).ceil() as usize;
    dispatch!(simd_level(), simd => context.threads.run(tasks.min(count), |task| {
        let mut writer = filter.writer();
        let share = |task| count * task / tasks.min(count);
        simd.vectorize(#[inline(always)] || for distance in 0..=radius.min(layers.radius()) {
            let at = layers.at(distance);
            let outward = space.choices(None, radius - distance) & !space.choices(None, layers.radius() - distance);
            for name in layers.names.get(at.start.max(share(task))..at.end.min(share(task + 1))).unwrap_or_default() {
                space.insert(simd, name, &mut writer);
                space.flood(simd, name, outward, radius - distance, &mut writer);
            }
        });
        context.progress.report(Event::Building { fraction: share(task) as f64 / count as f64 });
        context.cancel.check()
    }))
}
