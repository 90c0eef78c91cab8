//! The hot loop: asks a filter about many cubes, and keeps the tags of those that may be in it.
//!
//! Cubes are taken a burst at a time, in short passes, because the way from a cube to its key is one long chain
//! that the processor cannot overlap with the next. A burst's words are fetched while the next is worked out.

use cubewright_cube::{Cube3, CubeVector, Shuffles};
use cubewright_search::{SetFilter, Spot};
use fearless_simd::Simd;

use super::coset::{Corners, SHUFFLES, key};

/// The most cubes that one sieve is asked about. No stem has more tails.
pub const PASS: usize = 4096;
const BURST: usize = 64;

/// A stem, and one of its groups or of their members.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Tag {
    pub stem: u16,
    pub tail: u16,
}

/// A sieve's work space. Afterwards, the tags that passed come first.
pub struct Questions {
    pub tags: [Tag; PASS],
    cubes: [Cube3; BURST],
    sightings: [(usize, usize); BURST],
    /// Those of this burst and of the one before, by turns.
    spots: [[Spot; BURST]; 2],
}

impl Questions {
    pub fn new() -> Questions {
        let spots = [[Spot::default(); BURST]; 2];
        Questions {
            tags: [Tag::default(); PASS],
            cubes: [Cube3::SOLVED; BURST],
            sightings: [(0, 0); BURST],
            spots,
        }
    }
}

pub struct Sieve<'a, S> {
    simd: S,
    corners: &'a Corners,
    shuffles: &'a [Shuffles; 64],
    filter: SetFilter<'a>,
    questions: &'a mut Questions,
    pub asked: usize,
    kept: usize,
}

impl<'a, S: Simd> Sieve<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, corners: &'a Corners, filter: &SetFilter<'a>, questions: &'a mut Questions) -> Self {
        Sieve { simd, corners, shuffles: &SHUFFLES, filter: *filter, questions, asked: 0, kept: 0 }
    }

    #[inline(always)]
    pub fn ask(&mut self, cube: CubeVector<S>, tag: Tag) {
        self.questions.cubes[self.asked % BURST] = cube.store();
        self.questions.tags[self.asked % PASS] = tag;
        self.asked += 1;
        if self.asked.is_multiple_of(BURST) {
            self.send(self.asked / BURST - 1, BURST);
        }
    }

    /// How many passed.
    #[inline(always)]
    pub fn finish(mut self) -> usize {
        self.send(self.asked / BURST, self.asked % BURST);
        self.receive(self.asked / BURST, self.asked % BURST);
        self.kept
    }

    /// Looks at the words of the burst before this one, and starts to fetch this one's.
    #[inline(always)]
    fn send(&mut self, burst: usize, count: usize) {
        let Questions { cubes, sightings, spots, .. } = &mut *self.questions;
        let (cubes, spots) = (&cubes[..count], &mut spots[burst % 2][..count]);
        for (sighting, cube) in sightings.iter_mut().zip(cubes) {
            *sighting = self.corners.sight(CubeVector::load(self.simd, cube));
        }
        for ((spot, cube), &(class, symmetry)) in spots.iter_mut().zip(cubes).zip(&*sightings) {
            *spot = Spot::of(key(CubeVector::load(self.simd, cube), class, &self.shuffles[symmetry % 64]));
        }
        if burst > 0 {
            self.receive(burst - 1, BURST);
        }
        self.filter.fetch(&self.questions.spots[burst % 2][..count]);
    }

    #[inline(always)]
    fn receive(&mut self, burst: usize, count: usize) {
        let Questions { tags, spots, .. } = &mut *self.questions;
        for (place, &spot) in (burst * BURST..).zip(&spots[burst % 2][..count]) {
            tags[self.kept % PASS] = tags[place % PASS];
            self.kept += usize::from(self.filter.has(spot));
        }
    }
}
