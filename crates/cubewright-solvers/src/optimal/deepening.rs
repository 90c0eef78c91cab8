//! From length to length, and what that proves.
//!
//! To find a solution of the right length costs several times what it does to rule out the length before. A
//! quick solver often finds one for much less, so it is given a share of the time before each length. It only
//! ever supplies solutions: every lower bound is this search's own.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use cubewright_cube::{Cube3, Turn, simd_level};
use cubewright_search::{Context, Event, Stop};
use fearless_simd::Level;

use super::device::Device;
use super::hunt::Hunt;
use super::steps::{LONGEST, canonical};
use super::tables::Tables;
use crate::two_phase::Limits;
use crate::{TableSource, Turning};

/// The quick solver's time before a length, as a part of the time that the one before took: in half
/// turns, and in quarter turns, whose lengths are two apart.
const GUESSING_SHARE: [f64; 2] = [0.25, 1.0];

/// A GPU serves many cubes at once, so the clock does not tell what one of them has cost it.
const DEVICE_READS_A_NANOSECOND: u64 = 25;

/// Which solutions are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// How many, shortest first.
    pub count: usize,
    /// None longer than this.
    pub longest: usize,
    /// Whether only those of the shortest length will do.
    pub only_shortest: bool,
    /// The most time to take.
    pub time: Option<Duration>,
}

impl Wanted {
    /// One shortest solution, however long it takes.
    pub const SHORTEST: Wanted = Wanted { count: 1, longest: LONGEST, only_shortest: true, time: None };
}

/// How a search ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Distinct solutions, shortest first. If it was stopped before it found any, the best guess.
    pub solutions: Vec<Vec<Turn>>,
    /// It is proved that no solution is shorter than this.
    pub lower_bound: usize,
    /// What cut the search short, if anything did.
    pub stopped: Option<Stop>,
    /// How many times the tables were read.
    pub nodes: u64,
}

/// The optimal solver, for the metric of its tables.
#[derive(Clone, Copy)]
pub struct Optimal<'a> {
    /// Its tables.
    pub source: &'a dyn TableSource<Tables>,
    /// One cube is shared among the threads that are spare.
    pub context: &'a Context,
    /// The instruction set.
    pub level: Level,
    /// A GPU with tables of its own for the same metric, which takes all but the shortest lengths.
    pub device: Option<&'a dyn Device>,
}

impl<'a> Optimal<'a> {
    /// A solver with the best instruction set that this processor has.
    pub fn new(source: &'a dyn TableSource<Tables>, context: &'a Context) -> Self {
        Optimal { source, context, level: simd_level(), device: None }
    }

    /// Searches for the solutions that are wanted. `guess` may return none at all, but never a wrong one.
    pub fn solve(
        &self,
        cube: Cube3,
        wanted: Wanted,
        mut guess: impl FnMut(Limits) -> Option<Vec<Turn>>,
    ) -> Outcome {
        let turning = self.source.tables().set().turning();
        let mut hunt = Hunt::new(self, cube, wanted, turning);
        let (longest, mut lower_bound) =
            (wanted.longest.min(LONGEST), usize::from(!turning.allows(&cube, 0)));
        let (mut solutions, mut last_took) = (Vec::new(), Duration::ZERO);
        // Whenever the search is stopped, there should be something to show.
        let mut best = guess(Limits { longest: usize::MAX, enough: usize::MAX, time: wanted.time });
        let mut stopped = None;
        for length in (0..=longest).filter(|&length| turning.allows(&cube, length)) {
            if solutions.is_empty() {
                lower_bound = length;
            }
            let known = best.as_ref().map_or(usize::MAX, |turns| turning.length(turns));
            if solutions.is_empty() && known > length && last_took > Duration::from_micros(200) {
                let time = hunt.budget.left().min(last_took.mul_f64(GUESSING_SHARE[turning as usize]));
                best = guess(Limits { longest: known - 1, enough: length, time: Some(time) }).or(best);
            }
            hunt.best = best.as_ref().map(|turns| turning.length(turns));
            if wanted.count == 1 && hunt.best == Some(length) {
                break;
            }
            // A solution of a length that was ruled out can only mean that the card has missed it.
            if self.device.is_some() && solutions.is_empty() && hunt.best.is_some_and(|best| best < length) {
                stopped = Some(Stop::GpuFailed);
                break;
            }
            let start = Instant::now();
            stopped = hunt.sweep(length, wanted.count - solutions.len()).err();
            last_took = match self.device {
                Some(_) => Duration::from_nanos(hunt.reads.load(Relaxed) / DEVICE_READS_A_NANOSECOND),
                None => start.elapsed(),
            };
            solutions
                .extend(std::mem::take(&mut *hunt.found()).into_iter().take(wanted.count - solutions.len()));
            if stopped.is_some()
                || solutions.len() == wanted.count
                || wanted.only_shortest && !solutions.is_empty()
            {
                break;
            }
            if solutions.is_empty() {
                lower_bound = length + 1 + usize::from(turning == Turning::Quarter);
            }
        }
        if hunt.reported.into_inner() {
            self.context.progress.report(Event::SearchEnded);
        }
        if solutions.is_empty() {
            solutions.extend(best.filter(|turns| turning.length(turns) <= wanted.longest).map(canonical));
        }
        Outcome { solutions, lower_bound, stopped, nodes: hunt.reads.into_inner() }
    }
}
