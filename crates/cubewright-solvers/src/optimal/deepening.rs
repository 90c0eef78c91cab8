//! From length to length, and what that proves.
//!
//! To find a solution of the right length costs several times what it does to rule out the length before. A
//! quick solver often finds one for much less, so it is given a share of the time before each length. It only
//! ever supplies solutions: every lower bound is this search's own.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use cubewright_cube::{Cube3, Symmetry, Turn};
use cubewright_search::{Budget, Context, Event, Stop};
use fearless_simd::{Level, dispatch};

use super::plan::Plan;
use super::steps::{LONGEST, Steps, Turning, canonical};
use super::sweep::{Client, Halt, SYMMETRIC_STEPS, Sweep};
use super::tables::Tables;
use crate::{SLOW, TableSource};

/// The quick solver's time before a length, as a part of the time that the one before took.
const GUESSING_SHARE: f64 = 0.25;
/// From this length on, in half and in quarter turns, a cube most likely has a solution.
const LIKELY: [usize; 2] = [18, 20];
/// [`Optimal::within`] takes this many cubes at a time, while each has at most this many steps to enumerate.
const CUBES_AT_ONCE: usize = 1024;
const SHALLOW: usize = 4;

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

/// What a quick solver is asked for: the shortest solution that it can find in `time`, of at most `longest`.
/// It can stop at one of `enough`.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Guess {
    pub longest: usize,
    pub enough: usize,
    pub time: Option<Duration>,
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
}

impl<'a> Optimal<'a> {
    /// A solver with the best instruction set that this processor has.
    pub fn new(source: &'a dyn TableSource<Tables>, context: &'a Context) -> Self {
        Optimal { source, context, level: Level::new() }
    }

    /// Searches for the solutions that are wanted. `guess` may return none at all, but never a wrong one.
    pub fn solve(
        &self,
        cube: Cube3,
        wanted: Wanted,
        mut guess: impl FnMut(Guess) -> Option<Vec<Turn>>,
    ) -> Outcome {
        let turning = self.source.tables().set().turning();
        let mut hunt = Hunt::new(self, cube, wanted, turning);
        let (longest, mut lower_bound) = (wanted.longest.min(LONGEST), 0);
        let (mut solutions, mut last_took) = (Vec::new(), Duration::ZERO);
        // Whenever the search is stopped, there should be something to show.
        let mut best = guess(Guess { longest: usize::MAX, enough: usize::MAX, time: wanted.time });
        let mut stopped = None;
        for length in (0..=longest).filter(|&length| turning.allows(&cube, length)) {
            if solutions.is_empty() {
                lower_bound = length;
            }
            let known = best.as_ref().map_or(usize::MAX, |turns| turning.length(turns));
            if wanted.count == 1 && known > length && last_took > Duration::from_micros(200) {
                let time = hunt.budget.left().min(last_took.mul_f64(GUESSING_SHARE));
                best = guess(Guess { longest: known - 1, enough: length, time: Some(time) }).or(best);
            }
            hunt.best = best.as_ref().map(|turns| turning.length(turns));
            if wanted.count == 1 && hunt.best == Some(length) {
                break;
            }
            let start = Instant::now();
            stopped = hunt.sweep(length, wanted.count - solutions.len()).err();
            last_took = start.elapsed();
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

    /// For each cube, a shortest solution if it has one of at most `longest`. While that is within a few turns
    /// of the tables' radius, the cubes are searched together, and one that has none costs a few reads.
    pub fn within(&self, cubes: &[Cube3], longest: usize) -> Result<Vec<Option<Vec<Turn>>>, Stop> {
        let size = if longest <= self.source.tables().set().radius() + SHALLOW { CUBES_AT_ONCE } else { 1 };
        let answers: Vec<_> = cubes.chunks(size).map(|_| Mutex::new(Vec::new())).collect();
        self.context.threads.run(answers.len(), |task| {
            let cubes = &cubes[task * size..cubes.len().min((task + 1) * size)];
            let found = if size == 1 {
                let Outcome { solutions, stopped, .. } =
                    self.solve(cubes[0], Wanted { longest, ..Wanted::SHORTEST }, |_| None);
                stopped.map_or(Ok(vec![solutions.into_iter().next()]), Err)?
            } else {
                self.together(cubes, longest)?
            };
            *answers[task].lock().expect("no thread has panicked") = found;
            Ok(())
        })?;
        Ok(answers
            .into_iter()
            .flat_map(|chunk| chunk.into_inner().expect("no thread has panicked"))
            .collect())
    }

    fn together(&self, cubes: &[Cube3], longest: usize) -> Result<Vec<Option<Vec<Turn>>>, Stop> {
        let tables = self.source.tables();
        let (set, pruning) = (tables.set(), tables.pruning());
        let client = Crowd { context: self.context, answers: Mutex::new(vec![None; cubes.len()]) };
        let near =
            dispatch!(self.level, simd => pruning.may_be_within(simd, cubes, longest.min(set.radius())));
        for length in 0..=longest {
            let answers = client.answers.lock().expect("no thread has panicked");
            let is_open = |&i: &usize| {
                (length > set.radius() || near[i])
                    && answers[i].is_none()
                    && set.turning().allows(&cubes[i], length)
            };
            let open: Vec<_> = (0..cubes.len()).filter(is_open).map(|i| (i as u16, cubes[i])).collect();
            drop(answers);
            let (radius, reads) = (set.radius().min(length), &AtomicU64::new(0));
            for plan in Plan::covering(set.turning(), length - radius).iter().filter(|_| !open.is_empty()) {
                let steps = Steps::of(set.turning());
                let swept = dispatch!(self.level, simd => Sweep { simd, steps, pruning: &pruning, client: &client, reads, length, radius }.many(open.iter().copied(), plan));
                swept.map_err(|_| Stop::Cancelled)?;
            }
        }
        Ok(client.answers.into_inner().expect("no thread has panicked"))
    }
}

/// The client of a sweep of many cubes.
struct Crowd<'a> {
    context: &'a Context,
    answers: Mutex<Vec<Option<Vec<Turn>>>>,
}

impl Client for Crowd<'_> {
    fn found(&self, owner: usize, turns: Vec<Turn>) -> Result<(), Halt> {
        self.answers.lock().expect("no thread has panicked")[owner].get_or_insert(turns);
        Ok(())
    }

    fn check(&self) -> Result<(), Halt> {
        self.context.cancel.check().map_err(Halt::Stopped)
    }
}

/// The client of one cube's sweeps.
struct Hunt<'a> {
    solver: Optimal<'a>,
    cube: Cube3,
    turning: Turning,
    /// Those that keep the cube, once a sweep is deep enough to use them.
    symmetries: Vec<Symmetry>,
    budget: Budget<'a>,
    start: Instant,
    reads: AtomicU64,
    reported: AtomicBool,
    best: Option<usize>,
    /// The sweep under way: its length, its tables' radius, its findings, and how many more it wants.
    length: usize,
    radius: usize,
    found: Mutex<BTreeSet<Vec<Turn>>>,
    missing: AtomicUsize,
}

impl<'a> Hunt<'a> {
    fn new(solver: &Optimal<'a>, cube: Cube3, wanted: Wanted, turning: Turning) -> Self {
        Hunt {
            solver: *solver,
            cube,
            turning,
            symmetries: Vec::new(),
            budget: Budget::new(wanted.time, &solver.context.cancel),
            start: Instant::now(),
            reads: 0.into(),
            reported: false.into(),
            best: None,
            length: 0,
            radius: 0,
            found: Mutex::default(),
            missing: 0.into(),
        }
    }

    fn found(&self) -> std::sync::MutexGuard<'_, BTreeSet<Vec<Turn>>> {
        self.found.lock().expect("no thread has panicked")
    }

    /// Looks for solutions of just this length, until it has `count` or all.
    fn sweep(&mut self, length: usize, count: usize) -> Result<(), Stop> {
        (self.length, self.missing) = (length, count.into());
        loop {
            let (tables, turning) = (self.solver.source.tables(), self.turning);
            self.radius = tables.set().radius();
            let (radius, pruning) = (self.radius.min(length), &tables.pruning());
            let enumerated = length - radius;
            if enumerated > SYMMETRIC_STEPS && self.symmetries.is_empty() {
                self.symmetries =
                    Symmetry::all().filter(|&symmetry| self.cube.mapped(symmetry) == self.cube).collect();
            }
            let symmetries = if enumerated > SYMMETRIC_STEPS { &self.symmetries[..] } else { &[] };
            let mut plans = Vec::new();
            if symmetries.len() > 1 {
                plans.push(Plan::plain(turning, enumerated, SYMMETRIC_STEPS));
            } else {
                if count == 1 && length >= LIKELY[turning as usize] {
                    plans = Plan::scouting(turning, enumerated);
                }
                plans.extend(Plan::covering(turning, enumerated));
            }
            let (steps, threads) = (Steps::of(turning), &self.solver.context.threads);
            let swept = dispatch!(self.solver.level, simd => {
                Sweep { simd, steps, pruning, client: &*self, reads: &self.reads, length, radius }.one(self.cube, &plans, symmetries, threads)
            });
            match swept {
                Ok(()) | Err(Halt::Satisfied) => return Ok(()),
                Err(Halt::Stopped(stop)) => return Err(stop),
                Err(Halt::BetterTables) => {}
            }
        }
    }
}

impl Client for Hunt<'_> {
    fn found(&self, _owner: usize, turns: Vec<Turn>) -> Result<(), Halt> {
        let images: Vec<_> = self
            .symmetries
            .iter()
            .map(|&symmetry| canonical(turns.iter().map(|turn| turn.mapped(symmetry))))
            .collect();
        let mut found = self.found();
        for solution in images.into_iter().chain([turns]) {
            if self.missing.load(Relaxed) > 0 && found.insert(solution) {
                self.missing.fetch_sub(1, Relaxed);
            }
        }
        self.check()
    }

    fn check(&self) -> Result<(), Halt> {
        if self.missing.load(Relaxed) == 0 {
            Err(Halt::Satisfied)
        } else {
            self.budget.check().map_err(Halt::Stopped)
        }
    }

    fn advance(&self, fraction: f64) -> Result<(), Halt> {
        // To start again with a wider table costs a tenth of the whole.
        if self.solver.source.tables().set().radius() > self.radius && fraction < 0.9 {
            return Err(Halt::BetterTables);
        }
        if self.start.elapsed() > SLOW {
            self.reported.store(true, Relaxed);
            self.solver.context.progress.report(Event::Searching {
                depth: self.length,
                fraction,
                best: self.best,
            });
        }
        Ok(())
    }
}
