//! The bitmap, in as few shards as the card's largest buffer allows, and the pass from one copy of it to the other.

use std::collections::BTreeSet;
use std::time::Instant;

use cubecl::prelude::*;
use cubewright_search::{Cancel, Context, Event, SLOW, Stop, bits};
use cubewright_theory::coset::device::{ACTIONS, Blueprint, Planes, ROWS};

use crate::card::{Buffer, Card, MOST_THREADS, grid, ranges};
use crate::queue::{Counters, Parts, sign};

/// The words of a page, which are 32 bits here.
pub const PAGE: usize = ROWS * 8;
/// How many words with missing elements are listed at once.
const GAPS: usize = 1 << 20;
/// A pass counts its bits in so many places, so that threads seldom wait for one.
const TALLIES: usize = 1 << 16;
/// So many launches of a pass are given to the card between two looks at the time.
const LAUNCHES_AHEAD: usize = 8;

/// A thread makes one word of each of a unit's three planes.
const PAGE_THREADS: usize = PAGE / 3;

#[derive(CubeLaunch, CubeType)]
struct Actions {
    sources: Array<u32>,
    words: Array<u32>,
}

/// Each byte of `word` from as many further on as `entry` says, and then each bit from that which `digits` name.
#[cube]
fn moved(word: u32, entry: u32, #[comptime] digits: u32) -> u32 {
    let mut bytes = 0u32;
    let mut bits = 0u32;
    #[unroll]
    for byte in 0..4u32 {
        let by = (entry >> (13 + 2 * byte)) & 24;
        bytes |= ((word >> by) | (word << ((32 - by) & 31))) & (0xffu32 << (8 * byte));
    }
    #[unroll]
    for by in 0..8u32 {
        bits |= ((bytes >> by) & comptime![moving(digits, by as i32)])
            | ((bytes << by) & comptime![moving(digits, -(by as i32))]);
    }
    bits
}

/// The bits that come from so many places higher in their byte.
fn moving(digits: u32, by: i32) -> u32 {
    (0..8).filter(|bit| (digits >> (3 * bit) & 7) as i32 == bit + by).map(|bit| 0x0101_0101 << bit).sum()
}

/// Makes some pages of `new`, from those of their sources that are in `old`.
#[cube(launch)]
#[allow(clippy::too_many_arguments, clippy::needless_range_loop)]
fn make_pages(
    actions: &Actions,
    old: &Array<u32>,
    new: &mut Array<u32>,
    counts: &mut Array<Atomic<u32>>,
    counters: &mut Array<Atomic<u32>>,
    old_start: u32,
    new_start: u32,
    first_page: u32,
    end_page: u32,
    #[comptime] planes: Planes,
    #[comptime] is_first: bool,
    #[comptime] is_last: bool,
) {
    sign(counters);
    let (page, word) = (first_page as usize + ABSOLUTE_POS / PAGE_THREADS, ABSOLUTE_POS % PAGE_THREADS);
    if page < end_page as usize {
        let place = (page - new_start as usize) * PAGE + word / 8 * 24 + word % 8;
        let mut all = Array::<u32>::new(3usize);
        #[unroll]
        for plane in 0..3usize {
            all[plane] = 0u32;
            if !is_first {
                all[plane] = new[place + 8 * plane];
            }
        }
        #[unroll]
        for action in 0..ACTIONS {
            let source = (actions.sources[page * ACTIONS + action] - old_start) as usize;
            if comptime![is_first && is_last] || source < old.len() / PAGE {
                let entry = actions.words[action * PAGE_THREADS + word];
                #[unroll]
                for plane in 0..3usize {
                    let from =
                        source * PAGE + (entry & 0xffff) as usize + comptime![8 * planes[action][plane].0];
                    all[plane] |= moved(old[from], entry, comptime![planes[action][plane].1]);
                }
            }
        }
        #[unroll]
        for plane in 0..3usize {
            new[place + 8 * plane] = all[plane];
        }
        if is_last {
            counts[ABSOLUTE_POS % TALLIES]
                .fetch_add(all[0].count_ones() + all[1].count_ones() + all[2].count_ones());
        }
    }
}

/// Sets the bits that lie in this shard, and counts the new ones.
#[cube(launch)]
fn set_bits(
    shard: &mut Array<Atomic<u32>>,
    places: &Array<u64>,
    counters: &mut Array<Atomic<u32>>,
    first_word: u32,
    count: u32,
) {
    sign(counters);
    if ABSOLUTE_POS < count as usize {
        let (word, bit) = ((places[ABSOLUTE_POS] >> 5) as u32, 1u32 << (places[ABSOLUTE_POS] as u32 & 31));
        if word >= first_word && ((word - first_word) as usize) < shard.len() {
            let before = shard[(word - first_word) as usize].fetch_or(bit);
            if before & bit == 0 {
                counters[0].fetch_add(1u32);
            }
        }
    }
}

/// Lists each word that is not full, and in the upper half its place.
#[cube(launch)]
fn find_gaps(
    shard: &Array<u32>,
    gaps: &mut Array<u64>,
    counters: &mut Array<Atomic<u32>>,
    first: u32,
    end: u32,
) {
    sign(counters);
    let word = first + ABSOLUTE_POS_X;
    if word < end {
        let bits = shard[word as usize];
        if bits != 0xffff_ffffu32 {
            let place = counters[0].fetch_add(1u32) as usize;
            if place < gaps.len() {
                gaps[place] = bits as u64 | ((word as u64) << 32);
            }
        }
    }
}

pub struct Bitmap<R: Runtime> {
    pub card: Card<R>,
    pages: usize,
    shard_pages: usize,
    pub shards: Vec<Buffer<u32>>,
    spare: Vec<Buffer<u32>>,
    actions: [Buffer<u32>; 2],
    planes: Planes,
    /// A pass's launches: the pages that each makes, and the shards that those read.
    launches: Vec<(std::ops::Range<usize>, BTreeSet<usize>)>,
}

impl<R: Runtime> Bitmap<R> {
    pub fn new(card: &Card<R>, layout: &Blueprint) -> Result<Self, Stop> {
        let pages = layout.sources.len() / ACTIONS;
        let shard_pages = pages.min((card.largest / (4 * PAGE as u64)) as usize);
        card.client.memory_cleanup();
        let copy = || {
            ranges(pages, shard_pages).map(|shard| card.reserve(shard.len() * PAGE)).collect::<Result<_, _>>()
        };
        let launches = ranges(pages, shard_pages).flat_map(|shard| {
            ranges(shard.len(), MOST_THREADS / PAGE_THREADS)
                .map(move |part| shard.start + part.start..shard.start + part.end)
        });
        let read = |pages: &std::ops::Range<usize>| {
            layout.sources[pages.start * ACTIONS..pages.end * ACTIONS]
                .iter()
                .map(|&page| page as usize / shard_pages)
                .collect()
        };
        Ok(Bitmap {
            card: card.clone(),
            pages,
            shard_pages,
            shards: copy()?,
            spare: copy()?,
            actions: [card.upload(&layout.sources), card.upload(&layout.words)],
            planes: layout.planes,
            launches: launches.map(|pages| (pages.clone(), read(&pages))).collect(),
        })
    }

    pub fn clear(&mut self) {
        self.shards.iter().for_each(|shard| self.card.clear(shard));
    }

    /// Sets the first `count` of these bits, and returns how many were new.
    pub fn insert(&self, places: &Buffer<u64>, count: usize) -> Result<u64, Stop> {
        let counters = Counters::new(&self.card);
        for (index, shard) in self.shards.iter().enumerate() {
            let ((blocks, dim), first_word) = (grid(count), (index * self.shard_pages * PAGE) as u32);
            set_bits::launch(
                &self.card.client,
                blocks,
                dim,
                shard.arg(),
                places.arg(),
                counters.0.arg(),
                first_word,
                count as u32,
            );
        }
        Ok(counters.read(&self.card, self.shards.len() as u32)?[0] as u64)
    }

    pub fn spread(&mut self, step: &str, context: &Context) -> Result<u64, Stop> {
        let (card, [sources, words], start) = (&self.card, &self.actions, Instant::now());
        let (counts, counters) = (card.upload(&vec![0_u32; TALLIES]), Counters::new(card));
        for (launch, (pages, read)) in self.launches.iter().enumerate() {
            let (own, first_of) = (pages.start / self.shard_pages, |shard| (shard * self.shard_pages) as u32);
            for (index, &shard) in read.iter().enumerate() {
                let (count, dim) = grid(pages.len() * PAGE_THREADS);
                make_pages::launch(
                    &card.client,
                    count,
                    dim,
                    ActionsLaunch::new(sources.arg(), words.arg()),
                    self.shards[shard].arg(),
                    self.spare[own].arg(),
                    counts.arg(),
                    counters.0.arg(),
                    first_of(shard),
                    first_of(own),
                    pages.start as u32,
                    pages.end as u32,
                    self.planes,
                    index == 0,
                    index + 1 == read.len(),
                );
            }
            if (launch + 1) % LAUNCHES_AHEAD == 0 || read.len() > 1 {
                card.wait()?;
                context.cancel.check()?;
                if start.elapsed() > SLOW {
                    context
                        .progress
                        .report(Event::Working { step, fraction: pages.end as f64 / self.pages as f64 });
                }
            }
        }
        context.progress.report(Event::WorkEnded);
        counters.read(card, self.launches.iter().map(|(_, read)| read.len() as u32).sum())?;
        let counts = card.read(&counts, TALLIES)?;
        std::mem::swap(&mut self.shards, &mut self.spare);
        Ok(counts.into_iter().map(u64::from).sum())
    }

    /// The places of the bits that are not set.
    pub fn missing(&self, cancel: &Cancel) -> Result<Vec<u64>, Stop> {
        let (card, gaps, mut missing) = (&self.card, self.card.reserve::<u64>(GAPS)?, Vec::new());
        for (index, shard) in self.shards.iter().enumerate() {
            let (mut rest, mut parts) = (0..shard.len, Parts::of_at_most(MOST_THREADS));
            while !rest.is_empty() {
                cancel.check()?;
                let (part, counters) = (parts.next(&rest), Counters::new(card));
                let (count, dim) = grid(part.len());
                find_gaps::launch(
                    &card.client,
                    count,
                    dim,
                    shard.arg(),
                    gaps.arg(),
                    counters.0.arg(),
                    part.start as u32,
                    part.end as u32,
                );
                let [found, ..] = counters.read(card, 1)?;
                if parts.fitted(&mut rest, found as f64 / GAPS as f64)? {
                    for gap in card.read(&gaps, found)? {
                        let word = (index * self.shard_pages * PAGE) as u64 + (gap >> 32);
                        missing.extend(bits((!gap as u32).into()).map(|bit| 32 * word + bit as u64));
                    }
                }
            }
        }
        Ok(missing)
    }
}
