//! Rokicki's coset solver: all 19,508,428,800 positions of a coset Ha at once.
//!
//! A sequence w solves the position ha just if aw is the inverse of h. So the positions within d moves are
//! counted by the set of all aw in H with |w| ≤ d, which is a bitmap. A sequence that ends in a turn of H is found
//! from the set before, by a pass. The others are the solutions of two-phase's first phase.
//!
//! For a proof, the search ends once the set is large enough for passes to fill nearly all of it, and two-phase
//! solves what is left.

pub(crate) mod bitmap;
pub mod device;
pub(crate) mod layout;
mod sweep;

use std::time::Instant;

use cubewright_cube::Cube3;
use cubewright_search::{Context, Stop};
use cubewright_solvers::two_phase::{Limits, Tables, TwoPhase};
use serde::Serialize;

use crate::Error;
use bitmap::Bitmap;
use device::Device;
pub use layout::ELEMENTS;
use layout::{BLOCKS, LAYOUT, Spot};
use sweep::Sweep;

/// With this many elements four passes from the end, two-phase has little left to do.
const ENOUGH: f64 = 230e6;
/// About what a pass multiplies a small set by.
const SPREAD: f64 = 6.5;

/// What was found of a coset. It is serialised as the command line's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// No position of the coset needs more moves. There is none if a count ended before the coset did.
    pub bound: Option<usize>,
    /// How many positions were first solved at each depth, from 0.
    pub counts: Vec<u64>,
    /// Up to this depth the counts are those of the positions' distances.
    pub exact_to: usize,
    /// How many positions were left to two-phase.
    pub leftovers: u64,
    /// The time taken, but for building and loading tables.
    pub seconds: f64,
}

/// Solves cosets, and keeps its bitmap between them.
#[derive(Default)]
pub struct CosetSolver {
    pub(crate) bitmap: Bitmap,
    device: Option<Box<dyn Device>>,
}

impl CosetSolver {
    /// One that keeps its bitmap on a GPU.
    pub fn on(device: Box<dyn Device>) -> CosetSolver {
        CosetSolver { bitmap: Bitmap::default(), device: Some(device) }
    }

    /// The most memory that one takes on that many threads.
    pub fn bytes(threads: usize) -> u64 {
        Bitmap::bytes(threads) + (32 << 20)
    }

    pub(crate) fn sweep<'a>(
        &'a mut self,
        cube: Cube3,
        tables: &'a Tables,
        context: &'a Context,
    ) -> Result<Sweep<'a>, Stop> {
        Sweep::new(&mut self.bitmap, self.device.as_deref_mut(), cube, tables, context)
    }

    /// Counts the positions of H·`cube` at each distance up to `depth`, which is at most 20.
    pub fn count(
        &mut self,
        cube: Cube3,
        depth: usize,
        tables: &Tables,
        context: &Context,
    ) -> Result<Solved, Stop> {
        self.run(cube, depth, |_| u64::MAX, tables, context)
    }

    /// Proves that every position of H·`cube` is within `target` moves, or fewer where that comes free.
    pub fn prove(
        &mut self,
        cube: Cube3,
        target: usize,
        tables: &Tables,
        context: &Context,
    ) -> Result<Solved, Error> {
        let start = Instant::now();
        let enough = |depth: usize| {
            (target - depth).checked_sub(4).map_or(0, |more| (ENOUGH / SPREAD.powi(more as i32)) as u64)
        };
        let solved = self.run(cube, target, enough, tables, context)?;
        let leftovers = ELEMENTS - solved.counts.iter().sum::<u64>();
        let solve = |spot: Spot| solve_within(LAYOUT.cube(spot).inverse() * cube, target, tables, context);
        match &self.device {
            _ if leftovers == 0 => {}
            None => context.work("solving what is left", BLOCKS, |block| {
                self.bitmap.missing(block).try_for_each(solve)
            })?,
            Some(device) => {
                let missing = device.missing(context)?;
                if missing.len() as u64 != leftovers {
                    return Err(Error::Unproved(
                        "the GPU's count of a coset is not that of its bitmap".into(),
                    ));
                }
                context.work("solving what is left", missing.len(), |task| solve(missing[task]))?
            }
        }
        Ok(Solved {
            bound: solved.bound.or(Some(target)),
            leftovers,
            seconds: start.elapsed().as_secs_f64(),
            ..solved
        })
    }

    fn run(
        &mut self,
        cube: Cube3,
        last: usize,
        enough: impl Fn(usize) -> u64,
        tables: &Tables,
        context: &Context,
    ) -> Result<Solved, Stop> {
        let start = Instant::now();
        let (mut sweep, mut counts, mut exact_to) = (self.sweep(cube, tables, context)?, Vec::new(), 0);
        while sweep.depth <= last && sweep.count < ELEMENTS {
            let (depth, before) = (sweep.depth, sweep.count);
            sweep.deepen(enough(depth))?;
            counts.push(sweep.count - before);
            exact_to = if sweep.is_exact { depth } else { exact_to };
        }
        let bound = (sweep.count == ELEMENTS).then_some(sweep.depth - 1);
        Ok(Solved { bound, counts, exact_to, leftovers: 0, seconds: start.elapsed().as_secs_f64() })
    }
}

/// Finds a solution of at most `length` by two-phase, and replays it.
pub(crate) fn solve_within(
    cube: Cube3,
    length: usize,
    tables: &Tables,
    context: &Context,
) -> Result<(), Error> {
    let quiet = Context { progress: Default::default(), ..context.clone() };
    let outcome = TwoPhase::new(tables, &quiet).solve(cube, Limits::at_most(length));
    match outcome.solution {
        Some(found)
            if found.turns.len() <= length && cube.after(found.turns.iter().copied()) == Cube3::SOLVED =>
        {
            Ok(())
        }
        _ => Err(outcome
            .stopped
            .map_or(Error::Unproved(format!("a position has no solution of {length} moves")), Error::from)),
    }
}
