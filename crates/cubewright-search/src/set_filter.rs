//! A Bloom filter of keys that answers in one read.
//!
//! A key picks one 64-bit word and a pattern of a few bits. A key that was put in is always found. Another is
//! found by chance: 15% of the time with 4 bits a key, 3% with 8, and 0.4% with 16.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::filter::mix;
use crate::prefetch::prefetch;

const PATTERNS: usize = 256;
const MOST_BITS: usize = 6;

/// For each number of bits, patterns with that many set.
static PATTERNS_OF: [[u64; PATTERNS]; MOST_BITS + 1] = {
    let mut patterns = [[0_u64; PATTERNS]; MOST_BITS + 1];
    let (mut entry, mut random) = (0, 1_u64);
    while entry < PATTERNS * (MOST_BITS + 1) {
        let pattern = &mut patterns[entry / PATTERNS][entry % PATTERNS];
        while (pattern.count_ones() as usize) < entry / PATTERNS {
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            *pattern |= 1 << (random >> 58);
        }
        entry += 1;
    }
    patterns
};

/// The patterns of a filter of so many words, for about so many keys.
pub fn patterns(words: usize, keys: usize) -> &'static [u64; PATTERNS] {
    let bits_per_key = words * 64 / keys.max(1);
    &PATTERNS_OF[[0, 2, 4, 7, 10, 14].iter().filter(|&&least| bits_per_key >= least).count()]
}

/// A key's hash, which says where it is kept.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot(u64);

impl Spot {
    /// The key's spot in any filter.
    #[inline(always)]
    pub fn of(key: u64) -> Spot {
        Spot(mix(key))
    }
}

/// A filter whose words are `u64` once it is finished, and `AtomicU64` while it is filled.
#[derive(Debug)]
pub struct SetFilter<'a, W = u64> {
    words: &'a [W],
    patterns: &'static [u64; PATTERNS],
}

impl<W> Copy for SetFilter<'_, W> {}

impl<W> Clone for SetFilter<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, W> SetFilter<'a, W> {
    /// The filter in these words, which are meant for about this many keys.
    pub fn new(words: &'a [W], keys: usize) -> Self {
        SetFilter { words, patterns: patterns(words.len(), keys) }
    }

    /// Its contents.
    pub fn words(&self) -> &'a [W] {
        self.words
    }

    #[inline(always)]
    fn word(&self, spot: Spot) -> usize {
        ((u128::from(spot.0) * self.words.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn pattern(&self, spot: Spot) -> u64 {
        self.patterns[spot.0 as usize % PATTERNS].rotate_left(spot.0 as u32 >> 8)
    }

    /// Starts to fetch these spots. A fetch holds up the processor until its page is found, and it finds many
    /// at once only if they are asked for one after another.
    #[inline(always)]
    pub fn fetch(&self, spots: &[Spot]) {
        spots.iter().for_each(|&spot| prefetch(self.words.as_ptr().wrapping_add(self.word(spot))));
    }
}

impl SetFilter<'_> {
    /// True if the key was put in, and seldom otherwise.
    #[inline(always)]
    pub fn has(&self, spot: Spot) -> bool {
        self.pattern(spot) & !self.words[self.word(spot)] == 0
    }
}

impl<'a> SetFilter<'a, AtomicU64> {
    /// One thread's way to put in keys. Its last writes land when it is dropped.
    pub fn writer(self) -> SetWriter<'a> {
        SetWriter { filter: self, waiting: Vec::with_capacity(2 * BURST) }
    }
}

/// How many writes are fetched together.
const BURST: usize = 64;

/// See [`SetFilter::writer`].
#[derive(Debug)]
pub struct SetWriter<'a> {
    filter: SetFilter<'a, AtomicU64>,
    /// A burst that is being fetched, and the start of the next.
    waiting: Vec<Spot>,
}

impl SetWriter<'_> {
    /// Puts in a key.
    #[inline(always)]
    pub fn insert(&mut self, key: u64) {
        self.waiting.push(Spot::of(key));
        if self.waiting.len() == 2 * BURST {
            self.write(BURST);
            self.filter.fetch(&self.waiting);
        }
    }

    #[inline(always)]
    fn write(&mut self, count: usize) {
        for spot in self.waiting.drain(..count) {
            self.filter.words[self.filter.word(spot)].fetch_or(self.filter.pattern(spot), Ordering::Relaxed);
        }
    }
}

impl Drop for SetWriter<'_> {
    fn drop(&mut self) {
        self.write(self.waiting.len());
    }
}
