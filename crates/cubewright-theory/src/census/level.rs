//! The classes of one depth, in a hash table with open addressing.
//!
//! The table is in shards. A thread gathers classes for each, and locks it once for a batch, whose slots it asks
//! for ahead. So there are no atomics, and the reads overlap.

use std::sync::Mutex;

use cubewright_search::{Context, Pages, SetFilter, Stop, prefetch};

use super::Class;
use crate::each;

const SHARDS: usize = 64;
const BATCH: usize = 256;
const AHEAD: usize = 24;
/// A parent of plain stickers may take a tenth of a millisecond.
const PARENTS_PER_CHECK: usize = 128;
/// Slots for each class that is expected.
const ROOM: f64 = 1.3;
pub const SIEVE_BYTES: usize = 2;

/// One of `count` equal parts of a depth.
#[derive(Clone, Copy)]
pub struct Slice {
    pub index: usize,
    pub count: usize,
}

impl Slice {
    /// The shard that a hash belongs in, which is past the last if it belongs in another slice.
    #[inline(always)]
    fn shard(self, hash: u64) -> usize {
        let part = (u64::from(hash as u32) * (SHARDS * self.count) as u64) >> 32;
        (part as usize).wrapping_sub(SHARDS * self.index)
    }
}

pub struct Shard<C> {
    slots: Pages<C>,
    pub count: usize,
}

#[inline(always)]
fn home<C>(slots: &[C], hash: u64) -> usize {
    ((u128::from(hash) * slots.len() as u128) >> 64) as usize
}

/// Where a class is, or would go.
#[inline(always)]
fn place<C: Class>(slots: &[C], mut place: usize, class: &C) -> usize {
    while !(slots[place].is_vacant() | slots[place].is(class)) {
        place = if place + 1 == slots.len() { 0 } else { place + 1 };
    }
    place
}

impl<C: Class> Shard<C> {
    fn new(expected: f64) -> Result<Self, Stop> {
        Ok(Shard { slots: Pages::new((expected * ROOM) as usize + 2 * BATCH)?, count: 0 })
    }

    /// Adds the classes, or their marks.
    fn add(&mut self, batch: &[C]) -> Result<(), Stop> {
        if (self.count + batch.len()) * 10 > self.slots.len() * 9 {
            let old = std::mem::replace(self, Shard::new(self.slots.len() as f64)?);
            old.classes().try_for_each(|&class| self.add(&[class]))?;
        }
        let (slots, mut homes) = (&mut self.slots[..], [0; BATCH]);
        for step in 0..batch.len() + AHEAD {
            if let Some(class) = batch.get(step) {
                homes[step] = home(slots, class.hash());
                // A search often goes on to the next few slots.
                [0, 3]
                    .into_iter()
                    .for_each(|later| prefetch(slots.as_ptr().wrapping_add(homes[step] + later)));
            }
            if let Some(index) = step.checked_sub(AHEAD) {
                let (mut class, place) = (batch[index], place(slots, homes[index], &batch[index]));
                self.count += usize::from(slots[place].is_vacant());
                class.mark(slots[place].marks());
                slots[place] = class;
            }
        }
        Ok(())
    }

    pub fn classes(&self) -> impl Iterator<Item = &C> {
        self.slots.iter().filter(|class| !class.is_vacant())
    }
}

pub struct Level<C> {
    pub shards: Vec<Shard<C>>,
    slice: Slice,
}

impl<C: Class> Level<C> {
    /// The memory for about that many classes.
    pub fn bytes(classes: f64) -> f64 {
        classes * ROOM * size_of::<C>() as f64
    }

    /// What else it takes to fill one on that many threads.
    pub fn overhead(threads: usize) -> f64 {
        (SHARDS * BATCH * size_of::<C>() * (2 + threads)) as f64
    }

    /// One slice of about `expected` classes in all: those that `children` lists for any of the `parents`.
    pub fn fill(
        expected: f64,
        slice: Slice,
        parents: &[&[C]],
        (step, context): (&str, &Context),
        children: impl Fn(&C, &mut Vec<C>) + Sync,
    ) -> Result<Self, Stop> {
        let shard = |_| Shard::new(expected / (SHARDS * slice.count) as f64).map(Mutex::new);
        let shards = (0..SHARDS).map(shard).collect::<Result<Vec<_>, _>>()?;
        let add =
            |shard: usize, batch: &[C]| shards[shard].lock().expect("no thread has panicked").add(batch);
        context.work(step, parents.len(), |task| {
            let mut batches: Vec<_> = (0..SHARDS).map(|_| Vec::with_capacity(BATCH)).collect();
            let mut list = Vec::new();
            for (done, parent) in parents[task].iter().enumerate() {
                if done.is_multiple_of(PARENTS_PER_CHECK) {
                    context.cancel.check()?;
                }
                children(parent, &mut list);
                for child in list.drain(..) {
                    let shard = slice.shard(child.hash());
                    let Some(batch) = batches.get_mut(shard) else { continue };
                    batch.push(child);
                    if batch.len() == BATCH {
                        add(shard, batch)?;
                        batch.clear();
                    }
                }
            }
            batches.iter().enumerate().try_for_each(|(shard, batch)| add(shard, batch))
        })?;
        let shards = shards.into_iter().map(|shard| shard.into_inner().expect("no thread has panicked"));
        Ok(Level { shards: shards.collect(), slice })
    }

    /// The memory that it has taken.
    pub fn size(&self) -> f64 {
        self.shards.iter().map(|shard| size_of_val(&shard.slots[..]) as f64).sum()
    }

    /// For a level of one slice only.
    #[inline]
    pub fn has(&self, class: &C) -> bool {
        let hash = class.hash();
        let slots = &self.shards[self.slice.shard(hash)].slots[..];
        !slots[place(slots, home(slots, hash), class)].is_vacant()
    }

    /// A Bloom filter of the classes' hashes, which rules out one that is absent several times as fast.
    pub fn sieve(&self, context: &Context) -> Result<Sieve, Stop> {
        let keys = self.shards.iter().map(|shard| shard.count).sum();
        let mut words = Pages::new(keys * SIEVE_BYTES / 8 + 1)?;
        let filter = SetFilter::new(words.shared(), keys);
        context.threads.run(SHARDS, |shard| {
            let mut writer = filter.writer();
            each(self.shards[shard].classes(), &context.cancel, |class| writer.insert(class.hash()))
        })?;
        Ok(Sieve { words, keys })
    }
}

pub struct Sieve {
    words: Pages<u64>,
    keys: usize,
}

impl Sieve {
    pub fn filter(&self) -> SetFilter<'_> {
        SetFilter::new(&self.words, self.keys)
    }
}
