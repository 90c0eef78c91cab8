//! The last turns of phase 1, looked up rather than searched.
//!
//! Up to symmetry there are only 165,389 ways to end with at most six turns. They are kept in buckets by the
//! coset that they start from, so two reads from cache replace the last six levels of the search.

use std::ops::Range;

use cubewright_cube::{Cube3, CubeVector};
use cubewright_search::{prefetch, scatter};
use fearless_simd::{Level, Simd, dispatch};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::phase::{IntoH, Phase};
use super::turns::{After, TurnByte, Turns, is_in_h};

/// Turns, a byte for each that they cost. Spare bits of the last four bytes hold a fingerprint of the coset that
/// the turns bring into H.
pub type Ending = [u8; 8];
const FINGERPRINT: u32 = 0xffe0_e0e0;

/// The most that an ending costs.
pub const DEPTH: usize = 6;
const COUNT: usize = 165_389;
const BUCKETS: usize = (1 << 18) - 1;

/// Every way of at most [`DEPTH`] turns into H, from each coset whose twist represents its class.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Endings {
    /// Where each bucket starts among `all`, and where the last one ends.
    starts: [u32; BUCKETS + 1],
    pub all: [Ending; COUNT.next_multiple_of(8)],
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
        let (index, more) = scatter(key | (length as u64) << 8, BUCKETS);
        Bucket { index, fingerprint: more & FINGERPRINT }
    }
}

/// Whether an ending is of the coset with this fingerprint. One in 131,072 of the others seems so too.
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
        dispatch!(Level::new(), simd => gatherer.prepend(simd, &Cube3::SOLVED, 0, 0, last_turns));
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
    fn prepend<S: Simd>(&mut self, simd: S, cube: &Cube3, word: u64, length: usize, choices: u32) {
        simd.vectorize(
            #[inline(always)]
            || {
                for turn in TurnByte::all_of(choices) {
                    // `R2 L` is `L`, and then a turn of phase 2.
                    let axis = |turn: TurnByte| turn.turn().face().axis();
                    let is_late =
                        length == 1 && is_in_h(turn.turn()) && axis(turn) == axis(TurnByte(word as u8));
                    let cost = self.turns.cost(turn);
                    if is_late || length + cost > DEPTH {
                        continue;
                    }
                    let undo = self.turns.cube(self.turns.inverse(turn));
                    let cube = CubeVector::load(simd, cube) * CubeVector::load(simd, undo);
                    let word = if cost == 2 { word << 8 | u64::from(TurnByte::GAP.0) } else { word };
                    let word = word << 8 | u64::from(turn.0);
                    let sighting = self.phase.sight(cube);
                    if sighting.symmetry == 0 {
                        let bucket = Bucket::new(IntoH::key(cube, sighting.class), length + cost);
                        self.found
                            .push((bucket.index, (word | u64::from(bucket.fingerprint) << 32).to_le_bytes()));
                    }
                    if length + cost < DEPTH {
                        let choices = self.turns.any.allowed(After::turn(turn), 0);
                        self.prepend(simd, &cube.store(), word, length + cost, choices);
                    }
                }
            },
        )
    }
}
