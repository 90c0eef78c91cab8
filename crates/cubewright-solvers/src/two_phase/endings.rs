//! The last turns of phase 1, looked up rather than searched.
//!
//! Up to symmetry there are only 165,389 ways to end with at most six half turns. They are kept in buckets by the
//! coset that they start from, so two reads from cache replace the last six levels of the search.

use std::ops::Range;

use cubewright_cube::{Cube3, CubeVector, simd_level};
use cubewright_search::{prefetch, scatter};
use fearless_simd::{Simd, dispatch};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::phase::{IntoH, Phase};
use super::turns::{After, Stroke, Turns, is_in_h};

/// Strokes, then gaps, and at [`LAST`] the last stroke again. Spare bits of the last four bytes hold a fingerprint of
/// the coset that the strokes bring into H.
pub type Ending = [u8; 8];
pub const FINGERPRINT: u32 = 0xffc0_c0c0;

/// The most strokes in an ending, and the most that it costs.
pub const MOST_STROKES: usize = 6;
pub const DEAREST: usize = 15;
pub const LAST: usize = MOST_STROKES;
/// The most endings, and how many words they are before symmetry, which keeps about one in eleven.
const COUNT: usize = 3 << 16;
pub const MOST_WORDS: f64 = 2e6;
const BUCKETS: usize = (1 << 18) - 1;

/// Every short way into H, from each coset whose twist represents its class.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Endings {
    /// Where each bucket starts among `all`, and where the last one ends.
    pub starts: [u32; BUCKETS + 1],
    pub all: [Ending; COUNT],
}

/// Where a coset's endings of one length are kept, among a few others.
#[derive(Clone, Copy, Default)]
pub struct Bucket {
    index: u32,
    pub fingerprint: u32,
}

impl Bucket {
    #[inline(always)]
    fn new(key: u64, length: usize) -> Bucket {
        // A key of phase 1 leaves these bits clear.
        let (index, more) = scatter(key | (length as u64) << 15, BUCKETS);
        Bucket { index, fingerprint: more & FINGERPRINT }
    }
}

/// Whether an ending is of the coset with this fingerprint. One in 16,384 of the others seems so too.
#[inline(always)]
pub fn matches(ending: &Ending, fingerprint: u32) -> bool {
    (u64::from_le_bytes(*ending) >> 32) as u32 & FINGERPRINT == fingerprint
}

impl Endings {
    /// Finds a bucket, and starts to fetch its range.
    #[inline(always)]
    pub fn bucket(&self, key: u64, length: usize) -> Bucket {
        let bucket = Bucket::new(key, length);
        prefetch(self.starts.as_ptr().wrapping_add(bucket.index as usize));
        bucket
    }

    /// Reads a bucket's range, and starts to fetch its endings.
    #[inline(always)]
    pub fn range(&self, bucket: Bucket) -> Range<u32> {
        let ends = &self.starts[bucket.index as usize..][..2];
        prefetch(self.all.as_ptr().wrapping_add(ends[0] as usize));
        ends[0]..ends[1]
    }

    /// False if no ending of just this length starts from the coset.
    pub fn may_have(&self, key: u64, length: usize) -> bool {
        let bucket = self.bucket(key, length);
        self.range(bucket).any(|place| matches(&self.all[place as usize], bucket.fingerprint))
    }

    pub fn fill(&mut self, phase: &IntoH, turns: &Turns) {
        let mut gatherer = Gatherer { phase, turns, found: Vec::with_capacity(COUNT) };
        let last_turns = turns.beside_h.allowed(After::NOTHING, 0);
        dispatch!(simd_level(), simd => gatherer.prepend(simd, &Cube3::SOLVED, &[], 0, last_turns));
        assert!(gatherer.found.len() <= COUNT);
        gatherer.found.sort_by_key(|&(bucket, _)| bucket);
        for (slot, (bucket, ending)) in self.all.iter_mut().zip(gatherer.found) {
            *slot = ending;
            self.starts[bucket as usize + 1] += 1;
        }
        (0..BUCKETS).for_each(|bucket| self.starts[bucket + 1] += self.starts[bucket]);
    }
}

/// Walks out of H, which builds each ending from its last turn to its first.
struct Gatherer<'a> {
    phase: &'a IntoH,
    turns: &'a Turns,
    found: Vec<(u32, Ending)>,
}

impl Gatherer<'_> {
    /// Puts each of the `choices` before `word`, which costs `length` and brings `cube` into H.
    fn prepend<S: Simd>(&mut self, simd: S, cube: &Cube3, word: &[Stroke], length: usize, choices: u64) {
        simd.vectorize(
            #[inline(always)]
            || {
                for turn in Stroke::all_of(choices) {
                    // `R2 L` is `L`, and then a turn of phase 2.
                    let axis = |stroke| self.turns.of_stroke(stroke)[0].face().axis();
                    let is_late = matches!(*word, [last] if axis(turn) == axis(last))
                        && self.turns.of_stroke(turn).iter().copied().all(is_in_h);
                    let (cost, floor) = (self.turns.cost(turn), self.turns.pace.floor);
                    if is_late || length + cost > floor {
                        continue;
                    }
                    let undo = self.turns.cube(self.turns.inverse(turn));
                    let cube = CubeVector::load(simd, cube) * CubeVector::load(simd, undo);
                    let mut longer = [Stroke::GAP; LAST + 1];
                    longer[1..][..word.len()].copy_from_slice(word);
                    (longer[0], longer[LAST]) = (turn, word.last().copied().unwrap_or(turn));
                    let sighting = self.phase.sight(cube);
                    if sighting.symmetry == 0 {
                        let bucket = Bucket::new(IntoH::key(cube, sighting.class), length + cost);
                        let strokes =
                            longer.iter().rev().fold(0, |all, stroke| all << 8 | u64::from(stroke.0));
                        self.found.push((
                            bucket.index,
                            (strokes | u64::from(bucket.fingerprint) << 32).to_le_bytes(),
                        ));
                    }
                    if length + cost < floor {
                        let choices = self.turns.any.allowed(After::stroke(turn), 0);
                        self.prepend(simd, &cube.store(), &longer[..=word.len()], length + cost, choices);
                    }
                }
            },
        )
    }
}
