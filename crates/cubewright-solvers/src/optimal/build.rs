//! Fills the filters: breadth first while the classes can be listed, and depth first from there.

use std::sync::atomic::AtomicU64;

use cubewright_cube::{Cube3, CubeVector, Shuffles, Symmetry, simd_level};
use cubewright_search::{Context, Event, SetFilter, SetWriter, Stop, Word, ball, bits};
use fearless_simd::{Simd, dispatch};

use super::coset::{Corners, SHUFFLES, key};
use super::device::Seed;
use super::steps::{START, Steps};
use super::tables::TableSet;
use crate::Turning;

/// About how many keys a task puts in, and the most that are listed.
const TASK_KEYS: usize = 1 << 18;
const LISTED_KEYS: usize = 1 << 20;

type Filters<'a> = Vec<SetFilter<'a, AtomicU64>>;

/// The radius within which the classes are listed.
pub fn listed(set: &TableSet) -> usize {
    (0..set.radius() - 1).rfind(|&radius| set.keys(radius) <= LISTED_KEYS).unwrap_or(0)
}

/// Those classes, nearest first.
pub fn seeds(
    set: &TableSet,
    corners: &Corners,
    stabilisers: &[Vec<Symmetry>],
    context: &Context,
) -> Result<Vec<Seed>, Stop> {
    dispatch!(simd_level(), simd => {
        let keys = Keys::new(simd, set, corners, stabilisers);
        let mut words = keys.ball(listed(set), context)?;
        words.sort_unstable();
        let seed = |word: Word| Seed {
            cube: keys.cube(word).store(),
            distance: word.cost(),
            steps: if word.cost() == listed(set) { keys.steps_after(word) } else { 0 },
        };
        Ok(words.into_iter().map(seed).collect())
    })
}

pub fn fill_filters<'a>(
    set: &TableSet,
    corners: &Corners,
    stabilisers: &[Vec<Symmetry>],
    filters: &(dyn Fn() -> Filters<'a> + Sync),
    context: &Context,
) -> Result<(), Stop> {
    let listed = listed(set);
    dispatch!(simd_level(), simd => {
        let keys = Keys::new(simd, set, corners, stabilisers);
        let words = keys.ball(listed, context)?;
        let tasks: Vec<_> = words.chunks((TASK_KEYS * set.keys(listed)).div_ceil(set.keys(set.radius()))).collect();
        context.threads.run(tasks.len(), |task| {
            let mut writers: Vec<_> = filters().into_iter().map(SetFilter::writer).collect();
            simd.vectorize(#[inline(always)] || for &word in tasks[task] {
                let (cube, writers) = (keys.cube(word), &mut writers[word.cost()..]);
                keys.insert(cube, writers);
                if word.cost() == listed {
                    keys.insert_beyond(&cube.store(), keys.steps_after(word), &mut writers[1..]);
                }
            });
            context.progress.report(Event::Building { fraction: task as f64 / tasks.len() as f64 });
            context.cancel.check()
        })
    })
}

/// The filters' keys of the cubes that steps lead to.
struct Keys<'a, S> {
    simd: S,
    corners: &'a Corners,
    stabilisers: &'a [Vec<Symmetry>],
    shuffles: &'a [Shuffles],
    steps: &'a Steps,
}

impl<'a, S: Simd> Keys<'a, S> {
    #[inline(always)]
    fn new(simd: S, set: &TableSet, corners: &'a Corners, stabilisers: &'a [Vec<Symmetry>]) -> Self {
        Keys { simd, corners, stabilisers, shuffles: &SHUFFLES[..], steps: Steps::of(set.turning()) }
    }

    #[inline(always)]
    fn after(&self, cube: CubeVector<S>, step: usize) -> CubeVector<S> {
        cube * CubeVector::load(self.simd, &self.steps.pairs[step].cube)
    }

    #[inline(always)]
    fn cube(&self, word: Word) -> CubeVector<S> {
        let mut cube = CubeVector::load(self.simd, &Cube3::SOLVED);
        for step in word.moves() {
            cube = self.after(cube, step.into());
        }
        cube
    }

    /// The steps that can lead farther out. The word is any shortest one, so parallel turns may come in
    /// either order, and a quarter turn may be the second of two either way round.
    #[inline(always)]
    fn steps_after(&self, word: Word) -> u32 {
        let first = self.steps.successors[usize::from(START)];
        let Some(last) = word.moves().next_back() else { return first };
        let again = if self.steps.turning == Turning::Quarter { 1 << last } else { 0 };
        first & !(0b111 << (last / 3 * 3)) | again
    }

    /// Visits each key that a search can get for this cube or for one symmetric to it.
    #[inline(always)]
    fn for_each_key(&self, cube: CubeVector<S>, mut visit: impl FnMut(u64)) {
        let (class, symmetry) = self.corners.sight(cube);
        visit(key(cube, class, &self.shuffles[symmetry]));
        for &keeping in &self.stabilisers[class][1..] {
            visit(key(cube, class, &self.shuffles[Symmetry::from_index(symmetry).then(keeping).index()]));
        }
    }

    #[inline(always)]
    fn least_key(&self, cube: CubeVector<S>) -> u64 {
        let mut least = u64::MAX;
        self.for_each_key(cube, |key| least = least.min(key));
        least
    }

    #[inline(always)]
    fn ball(&self, radius: usize, context: &Context) -> Result<Vec<Word>, Stop> {
        ball(
            (self.least_key(self.cube(Word::EMPTY)), Word::EMPTY),
            radius,
            context,
            #[inline(always)]
            |word, list| {
                let cube = self.cube(word);
                for step in bits(self.steps_after(word).into()) {
                    list.push((self.least_key(self.after(cube, step)), word.then(step as u8, 1)));
                }
            },
        )
    }

    #[inline(always)]
    fn insert(&self, cube: CubeVector<S>, writers: &mut [SetWriter<'_>]) {
        self.for_each_key(
            cube,
            #[inline(always)]
            |key| {
                for writer in &mut *writers {
                    writer.insert(key);
                }
            },
        );
    }

    /// Puts in all that follows `cube` by one of `choices`, to the depth of the writers.
    fn insert_beyond(&self, cube: &Cube3, choices: u32, writers: &mut [SetWriter<'_>]) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for step in bits(choices.into()) {
                    let child = self.after(CubeVector::load(self.simd, cube), step);
                    self.insert(child, writers);
                    if writers.len() > 1 {
                        self.insert_beyond(&child.store(), self.steps.successors[step], &mut writers[1..]);
                    }
                }
            },
        );
    }
}
