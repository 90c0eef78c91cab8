//! A Bloom filter of (coset, move) pairs that answers for all of a coset's moves in one read.
//!
//! A coset's key picks one 64-bit word and three rotations of it. Move `m` is in the set when bit `m` is
//! set in all three. So a pair that was put in is always found, and one that was not is found by chance:
//! 19% of the time with 3.5 bits a pair, 1% with 16. Unlike a distance table, it needs no room for the many
//! cosets that are far from the goal.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::prefetch::prefetch;

/// Spreads a key's bits over all 64.
#[inline(always)]
pub fn mix(key: u64) -> u64 {
    let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Hashes a key to one of fewer than 2^32 slots, and to 32 more bits.
#[inline(always)]
pub fn scatter(key: u64, slots: usize) -> (u32, u32) {
    let hash = mix(key);
    ((((hash >> 32) * slots as u64) >> 32) as u32, hash as u32)
}

/// Where a key's moves are kept.
#[derive(Clone, Copy, Debug, Default)]
pub struct Probe {
    word: u32,
    rotations: u32,
}

impl Probe {
    #[inline(always)]
    fn new(key: u64, words: usize) -> Probe {
        let (word, rotations) = scatter(key, words);
        Probe { word, rotations }
    }

    #[inline(always)]
    fn rotations(self) -> [u32; 3] {
        [self.rotations, self.rotations >> 8, self.rotations >> 16]
    }
}

/// A finished filter, of fewer than 2^32 words and for up to 64 moves.
#[derive(Clone, Copy, Debug)]
pub struct MoveFilter<'a>(pub &'a [u64]);

impl MoveFilter<'_> {
    /// Finds a key's word and starts to fetch it. Do other work before calling [`MoveFilter::moves`].
    #[inline(always)]
    pub fn probe(self, key: u64) -> Probe {
        let probe = Probe::new(key, self.0.len());
        prefetch(self.0.as_ptr().wrapping_add(probe.word as usize));
        probe
    }

    /// A mask of all the moves that were put in with the key, and perhaps others.
    #[inline(always)]
    pub fn moves(self, probe: Probe) -> u64 {
        let word = self.0[probe.word as usize];
        let [a, b, c] = probe.rotations();
        word.rotate_right(a) & word.rotate_right(b) & word.rotate_right(c)
    }
}

const IN_FLIGHT: usize = 32;

/// One thread's way to fill a filter. Its last writes land when it is dropped.
#[derive(Debug)]
pub struct FilterWriter<'a> {
    words: &'a [AtomicU64],
    waiting: [(usize, u64); IN_FLIGHT],
    oldest: usize,
}

impl<'a> FilterWriter<'a> {
    /// A writer to these words, which other writers may share.
    pub fn new(words: &'a [AtomicU64]) -> Self {
        FilterWriter { words, waiting: [(0, 0); IN_FLIGHT], oldest: 0 }
    }

    /// Puts in a pair.
    #[inline(always)]
    pub fn insert(&mut self, key: u64, index_of_move: usize) {
        let probe = Probe::new(key, self.words.len());
        prefetch(self.words.as_ptr().wrapping_add(probe.word as usize));
        let [a, b, c] = probe.rotations();
        let bit = 1_u64 << index_of_move;
        let write = (probe.word as usize, bit.rotate_left(a) | bit.rotate_left(b) | bit.rotate_left(c));
        let (word, bits) = std::mem::replace(&mut self.waiting[self.oldest % IN_FLIGHT], write);
        self.oldest += 1;
        self.words[word].fetch_or(bits, Ordering::Relaxed);
    }
}

impl Drop for FilterWriter<'_> {
    fn drop(&mut self) {
        for (word, bits) in self.waiting {
            self.words[word].fetch_or(bits, Ordering::Relaxed);
        }
    }
}
