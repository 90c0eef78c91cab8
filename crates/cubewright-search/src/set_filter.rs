//! A Bloom filter of keys that answers in one read.
//!
//! A key picks one 64-bit word and a pattern of a few bits. A key that was put in is always found. Another is
//! found by chance: 15% of the time with 4 bits a key, 3% with 8, and 0.4% with 16.

use std::sync::atomic::AtomicU64;

use crate::filter::{FilterWriter, mix};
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

/// Where a key is kept.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    word: usize,
    pattern: u64,
}

/// A filter whose words are `u64` once it is finished, and `AtomicU64` while it is filled.
#[derive(Clone, Copy, Debug)]
pub struct SetFilter<'a, W = u64> {
    words: &'a [W],
    patterns: &'static [u64; PATTERNS],
}

impl<'a, W> SetFilter<'a, W> {
    /// The filter in these words, which are meant for about this many keys.
    pub fn new(words: &'a [W], keys: usize) -> Self {
        let bits_per_key = words.len() * 64 / keys.max(1);
        let bits = [0, 2, 4, 7, 10, 14].iter().filter(|&&least| bits_per_key >= least).count();
        SetFilter { words, patterns: &PATTERNS_OF[bits] }
    }

    /// Finds a key's word and starts to fetch it. Do other work before calling [`SetFilter::has`].
    #[inline(always)]
    pub fn spot(&self, key: u64) -> Spot {
        let hash = mix(key);
        let word = ((u128::from(hash) * self.words.len() as u128) >> 64) as usize;
        prefetch(self.words.as_ptr().wrapping_add(word));
        Spot { word, pattern: self.patterns[hash as usize % PATTERNS].rotate_left(hash as u32 >> 8) }
    }
}

impl SetFilter<'_> {
    /// True if the key was put in, and seldom otherwise.
    #[inline(always)]
    pub fn has(&self, spot: Spot) -> bool {
        spot.pattern & !self.words[spot.word] == 0
    }
}

impl<'a> SetFilter<'a, AtomicU64> {
    /// One thread's way to put in keys. Its last writes land when it is dropped.
    pub fn writer(self) -> SetWriter<'a> {
        SetWriter { writer: FilterWriter::new(self.words), filter: self }
    }
}

/// See [`SetFilter::writer`].
#[derive(Debug)]
pub struct SetWriter<'a> {
    filter: SetFilter<'a, AtomicU64>,
    writer: FilterWriter<'a>,
}

impl SetWriter<'_> {
    /// Puts in a key.
    #[inline(always)]
    pub fn insert(&mut self, key: u64) {
        let Spot { word, pattern } = self.filter.spot(key);
        self.writer.set(word, pattern);
    }
}
