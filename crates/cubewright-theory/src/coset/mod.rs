//! Rokicki's coset solver: all 19,508,428,800 positions of a coset Ha at once.
//!
//! A sequence w solves the position ha just if aw is the inverse of h. So the positions within d moves are
//! counted by the set of all aw in H with |w| ≤ d, which is a bitmap. A sequence that ends in a turn of H is found
//! from the set before, by a pass. The others are the solutions of two-phase's first phase.
//!
//! For a proof, the search ends once the set is large enough for passes to fill nearly all of it, and two-phase
//! solves what is left.

pub(crate) mod bitmap;
pub(crate) mod layout;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use cubewright_cube::{Cube3, CubeVector, Metric, Turn};
use cubewright_search::coordinate::{FLIP_SLICE, TWIST};
use cubewright_search::{Context, MoveSet, Stop, bits};
use cubewright_solvers::two_phase::{Limits, Tables, TwoPhase};
use fearless_simd::{Level, Simd, dispatch};
use serde::Serialize;

use crate::Error;
use crate::orbit::turns_of_h;
use bitmap::{Bitmap, Writer};
pub use layout::ELEMENTS;
use layout::{BLOCKS, LAYOUT};

/// While a depth has no more sequences than this, to list those of the next is quicker than a pass.
const FEW: u64 = 8_000_000;
/// With this many elements four passes from the end, two-phase has little left to do.
const ENOUGH: f64 = 230e6;
/// For each length, how many of the first turns make a task.
const TASK_TURNS: [usize; 21] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 4];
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
pub struct CosetSolver(pub(crate) Bitmap);

/// One coset, depth by depth.
pub(crate) struct Sweep<'a> {
    pub set: &'a mut Bitmap,
    cube: Cube3,
    tables: &'a Tables,
    context: &'a Context,
    moves: MoveSet,
    /// The next depth, and how many elements the last left.
    depth: usize,
    pub count: u64,
    /// How many sequences the last depth had, as long as they are listed.
    listed: Option<u64>,
    is_exact: bool,
}

impl CosetSolver {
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
        self.0.clear(context)?;
        let moves = MoveSet::face_turns(Metric::Htm);
        Ok(Sweep {
            set: &mut self.0,
            cube,
            tables,
            context,
            moves,
            depth: 0,
            count: 0,
            listed: Some(0),
            is_exact: true,
        })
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
        if leftovers > 0 {
            context.work("solving what is left", BLOCKS, |block| {
                let mut positions = self.0.missing(block).map(|spot| LAYOUT.cube(spot).inverse() * cube);
                positions.try_for_each(|position| solve_within(position, target, tables, context))
            })?;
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

impl Sweep<'_> {
    /// Adds the next depth. After a pass, it is searched only until the set has `enough` elements.
    pub fn deepen(&mut self, enough: u64) -> Result<(), Stop> {
        let depth = self.depth;
        self.depth += 1;
        if self.listed.is_some_and(|sequences| sequences <= FEW) {
            self.listed = Some(
                (0..=depth)
                    .map(|length| self.search(length, depth - length, u64::MAX))
                    .sum::<Result<_, _>>()?,
            );
        } else {
            (self.listed, self.count) =
                (None, self.set.spread(None, &format!("passing to depth {depth}"), self.context)?);
            self.search(depth, 0, enough)?;
            self.is_exact &= self.count < enough;
        }
        Ok(())
    }

    /// Makes the last depth exact, if all before it were.
    pub fn complete(&mut self) -> Result<(), Stop> {
        if !std::mem::replace(&mut self.is_exact, true) {
            self.search(self.depth - 1, 0, u64::MAX)?;
        }
        Ok(())
    }

    /// Puts in the ends of the sequences that enter H with their turn number `length`, and then make `more` turns in
    /// it. Returns how many there were.
    fn search(&mut self, length: usize, more: usize, enough: u64) -> Result<u64, Stop> {
        if self.count >= enough.min(ELEMENTS) {
            return Ok(0);
        }
        let (mut starts, fixed) = (vec![(self.cube, None::<Turn>)], TASK_TURNS[length]);
        for _ in 0..fixed {
            let next = |(cube, last): (Cube3, Option<Turn>)| {
                let turns = bits(self.moves.successors(last.map(Turn::index))).map(Turn::from_index);
                turns.map(move |turn| (cube.after([turn]), Some(turn)))
            };
            starts = starts.into_iter().flat_map(next).collect();
        }
        let (set, sequences) = (self.set.open(), AtomicU64::new(0));
        let inside: Vec<_> = turns_of_h().map(|turn| (turn, Cube3::of_turn(turn))).collect();
        let is_in_h = |cube: &Cube3| {
            [TWIST, FLIP_SLICE].iter().all(|part| (part.of)(cube) == (part.of)(&Cube3::SOLVED))
        };
        self.context.work(&format!("searching depth {}", length + more), starts.len(), |task| {
            if self.count + set.added.load(Relaxed) >= enough {
                return Ok(());
            }
            let mut ender = Ender { writer: set.writer(), inside: &inside, moves: &self.moves };
            dispatch!(Level::new(), simd => if length > 0 {
                self.tables.ways_into_h(simd, starts[task], length - fixed, #[inline(always)] |ends| {
                    for (cube, face) in ends {
                        match more {
                            0 => ender.writer.insert(simd, cube),
                            _ => ender.extend(simd, cube, more, !(7 << (3 * face.index()))),
                        }
                    }
                    self.context.cancel.check()
                })
            } else {
                if is_in_h(&self.cube) {
                    ender.extend(simd, &self.cube, more, u64::MAX);
                }
                Ok(())
            })?;
            sequences.fetch_add(ender.writer.written, Relaxed);
            Ok::<_, Stop>(())
        })?;
        self.count += set.added.into_inner();
        Ok(sequences.into_inner())
    }
}

/// Makes the turns of H at the end of a sequence.
struct Ender<'a> {
    writer: Writer<'a>,
    inside: &'a [(Turn, Cube3)],
    moves: &'a MoveSet,
}

impl Ender<'_> {
    fn extend<S: Simd>(&mut self, simd: S, cube: &Cube3, more: usize, allowed: u64) {
        simd.vectorize(
            #[inline(always)]
            || {
                if more == 0 {
                    return self.writer.insert(simd, cube);
                }
                for (turn, step) in self.inside.iter().filter(|(turn, _)| allowed >> turn.index() & 1 == 1) {
                    let next = CubeVector::load(simd, cube).permuted(CubeVector::load(simd, step)).store();
                    match more {
                        1 => self.writer.insert(simd, &next),
                        _ => self.extend(simd, &next, more - 1, self.moves.successors(Some(turn.index()))),
                    }
                }
            },
        )
    }
}
