//! How the time is shared among the phases.
//!
//! A pass fills a pool of ways into phase 3, then from those a pool of reductions, and then searches the 3x3x3 over
//! all of them. Each step goes by total length, for that is the order of their chances. A quick pass comes first, so
//! that there is an answer; only the best solution is carried from one pass to the next.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use cubewright_cube::{Cube, Cube3, Move, simd_level};
use cubewright_search::walk::{Halt, Start, Walk};
use cubewright_search::{Budget, Context, Event, Run, SLOW, Stop};
use fearless_simd::dispatch;

use super::cube4::{Cube4, as_three};
use super::entry::{Entry, Opening};
use super::first::First;
use super::path::Path;
use super::third::Position;
use super::{Counting, Tables};
use crate::TableSource;
use crate::two_phase::{self, Effort, TwoPhase};

/// What the phases are called.
pub const PHASES: [&str; 4] = ["phase 1", "phase 2", "phase 3", "finish"];
/// The part of a pass after which phase 2 ends, and phase 3.
const SHARES: [f64; 2] = [0.4, 0.65];
/// The quick pass goes on from so many ways into phase 3.
const FEW_ENTRIES: usize = 16;
/// Where some length is enough, passes start this long, and grow by this much.
const FIRST_PASS: Duration = Duration::from_millis(20);
const GROWTH: u32 = 4;
/// Two-phase's rounds up to this one cost less together than it does to start it.
const FIRST_ROUND: usize = 9;
const PER_TASK: usize = 16;

/// When a search is done, besides when its run's time is up.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// No longer solution is wanted.
    pub longest: usize,
    /// The first solution this short ends the search.
    pub enough: Option<usize>,
    /// The most memory for each of the two pools.
    pub pool_bytes: usize,
}

/// How a search ended.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The moves of each of [`PHASES`], in the best solution.
    pub solution: Option<[Vec<Move>; 4]>,
    /// What each phase took. The first two are searched as one, and share the time by their nodes.
    pub effort: [Effort; 4],
    /// The time of each pass, and the length of its solution if that was the best so far.
    pub passes: Vec<(Duration, Option<usize>)>,
    /// The last phase that was begun.
    pub phase: usize,
    /// What cut the search short, if anything did.
    pub stopped: Option<Stop>,
}

/// The search, for the metric of its tables.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// Its tables.
    pub tables: &'a dyn TableSource<Tables>,
    /// Those of two-phase, with the same cost for a half turn.
    pub finish: &'a dyn TableSource<two_phase::Tables>,
}

struct Hunt<'a> {
    search: Search<'a>,
    cube: &'a Cube,
    counting: Counting,
    first: &'static First,
    context: &'a Context,
    budget: Budget<'a>,
    limits: Limits,
    /// Only solutions shorter than this are wanted.
    ceiling: AtomicUsize,
    outcome: Mutex<Outcome>,
}

/// When a step of a pass ends, once it has something to show: at this count, or at this time.
#[derive(Clone, Copy)]
struct Quota(usize, Option<Instant>);

impl Search<'_> {
    /// Searches until the limits are met or the time is up. With neither, it may never end. On one thread, its first
    /// solution is the same whatever the 4x4x4's tables are.
    pub fn solve(&self, cube: &Cube, limits: Limits, run: &mut Run<'_>) -> Result<Outcome, Stop> {
        let (counting, context) = (self.tables.tables().set().counting(), run.context);
        let first = run.off_the_clock(|| First::of(counting, context))?;
        let (ceiling, outcome) = (limits.longest.saturating_add(1).into(), Mutex::default());
        let hunt = Hunt {
            search: *self,
            cube,
            counting,
            first,
            context,
            budget: run.budget(),
            limits,
            ceiling,
            outcome,
        };
        let mut ended = hunt.pass(None);
        let mut time =
            if limits.enough.is_some() || run.left().is_none() { FIRST_PASS } else { Duration::MAX };
        while ended.is_ok() {
            let left = hunt.budget.left();
            if left / GROWTH < time {
                ended = hunt.pass(Some(left));
                break;
            }
            (ended, time) = (hunt.pass(Some(time)), time.saturating_mul(GROWTH));
        }
        if run.elapsed() > SLOW {
            context.progress.report(Event::SearchEnded);
        }
        let stopped = if let Err(Halt::Stopped(stop)) = ended { Some(stop) } else { None };
        Ok(Outcome { stopped, ..hunt.outcome.into_inner().expect("no thread has panicked") })
    }
}

impl Hunt<'_> {
    fn outcome(&self) -> MutexGuard<'_, Outcome> {
        self.outcome.lock().expect("no thread has panicked")
    }

    fn check(&self) -> Result<(), Halt> {
        let best =
            Some(self.ceiling.load(Relaxed)).filter(|&best| best < self.limits.longest.saturating_add(1));
        let has_enough = best.zip(self.limits.enough).is_some_and(|(best, enough)| best <= enough);
        if has_enough { Err(Halt::Enough) } else { self.budget.check().map_err(Halt::Stopped) }
    }

    fn within(&self, Quota(most, end): Quota, count: usize) -> Result<(), Halt> {
        self.check()?;
        if count >= most || count > 0 && end.is_some_and(|end| Instant::now() >= end) {
            Err(Halt::Enough)
        } else {
            Ok(())
        }
    }

    /// A pass of that time, or the quick one.
    fn pass(&self, time: Option<Duration>) -> Result<(), Halt> {
        let (start, before) = (Instant::now(), self.ceiling.load(Relaxed));
        let ended = self.steps(start, time);
        self.outcome()
            .passes
            .push((start.elapsed(), Some(self.ceiling.load(Relaxed)).filter(|&best| best < before)));
        ended
    }

    fn steps(&self, start: Instant, time: Option<Duration>) -> Result<(), Halt> {
        let after = |share: f64| time.and_then(|time| start.checked_add(time.mul_f64(share)));
        let room = self.limits.pool_bytes / size_of::<(Path, Cube4)>();
        let entries =
            self.timed(1, || self.enter(Quota(time.map_or(FEW_ENTRIES, |_| room), after(SHARES[0]))))?;
        let reductions =
            self.timed(2, || self.reduce(&entries, Quota(time.map_or(1, |_| room), after(SHARES[1]))))?;
        let had_time = after(SHARES[0]).is_some_and(|end| Instant::now() < end);
        drop(entries);
        self.timed(3, || self.finish(&reductions, time.is_none(), Quota(usize::MAX, after(1.0))))?;
        // The next would fill its pools no further, and this one has tried all that they hold.
        if had_time && after(1.0).is_some_and(|end| Instant::now() < end) {
            Err(Halt::Enough)
        } else {
            Ok(())
        }
    }

    fn timed<T>(&self, phase: usize, step: impl FnOnce() -> T) -> Result<T, Halt> {
        let (start, result) = (Instant::now(), step());
        let mut outcome = self.outcome();
        outcome.phase = outcome.phase.max(phase);
        outcome.effort[phase].time += start.elapsed();
        if phase == 1 {
            let [first, second, ..] = &mut outcome.effort;
            let time = first.time + second.time;
            first.time = time.mul_f64(first.nodes as f64 / (first.nodes + second.nodes).max(1) as f64);
            second.time = time.saturating_sub(first.time);
        }
        self.check().map(|()| result)
    }

    /// Ways into phase 3, cheapest first.
    fn enter(&self, quota: Quota) -> Vec<(Path, Position)> {
        let (second, pairing, _) = self.search.tables.tables().parts();
        let (openings, steps) = (
            Opening::all(&Cube4::new(self.cube), self.counting),
            self.counting.moves().first.moves().len() + 1,
        );
        let (pool, count) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
        let check = |own: usize| self.within(quota, count.load(Relaxed) + own);
        let search = |cost: usize, task: usize| {
            let (opening, step) = (&openings[task % openings.len()], (task / openings.len()).checked_sub(1));
            check(0)?;
            let (ended, found, nodes) = dispatch!(simd_level(), simd => {
                let mut entry = Entry::new(simd, opening, self.first, second, &check);
                (entry.run(cost, step), entry.found, entry.nodes)
            });
            self.outcome().effort.iter_mut().zip(nodes).for_each(|(effort, nodes)| effort.nodes += nodes);
            count.fetch_add(found.len(), Relaxed);
            let found = Vec::from_iter(found.iter().map(|(path, cube)| (*path, pairing.position(cube))));
            pool.lock().expect("no thread has panicked").extend(found);
            ended
        };
        let mut costs = (self.counting.moves().least_second..Path::ROOM).take(self.ceiling.load(Relaxed));
        let _ = costs
            .try_for_each(|cost| self.context.threads.run(openings.len() * steps, |task| search(cost, task)));
        let mut pool: Vec<(Path, _)> = pool.into_inner().expect("no thread has panicked");
        pool.sort_by_key(|(path, _)| path.cost);
        pool
    }

    /// Reductions, cheapest first.
    fn reduce(&self, entries: &[(Path, Position)], quota: Quota) -> Vec<Path> {
        let ((_, pairing, filters), moves) =
            (self.search.tables.tables().parts(), &self.counting.moves().first);
        let (pool, count) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
        let check = || self.within(quota, count.load(Relaxed));
        let keep = |path: &Path, found: Vec<Vec<u8>>| {
            count.fetch_add(found.len(), Relaxed);
            let found = found.iter().map(|steps| path.then(2, steps, moves));
            pool.lock().expect("no thread has panicked").extend(found);
            check()
        };
        let search = |total: usize, entries: &[(Path, Position)]| {
            check()?;
            dispatch!(simd_level(), simd => {
                let mut walk = Walk::new(simd, &pairing, &filters[..], quota.0, &check);
                let ended = entries.iter().try_for_each(|(path, state)| {
                    let start = Start { state, last: path.last(), cost: total - usize::from(path.cost) };
                    let (ended, found) = (walk.run(&start, &[]), std::mem::take(&mut walk.found));
                    if found.is_empty() { ended } else { keep(path, found).and(ended) }
                });
                self.outcome().effort[2].nodes += walk.nodes;
                ended
            })
        };
        let _ = (0..self.ceiling.load(Relaxed).min(Path::ROOM)).try_for_each(|total| {
            let within = entries.partition_point(|(path, _)| usize::from(path.cost) <= total);
            let tasks: Vec<_> = entries[..within].chunks(PER_TASK).collect();
            self.context.threads.run(tasks.len(), |task| search(total, tasks[task]))
        });
        pool.into_inner().expect("no thread has panicked")
    }

    fn finish(&self, reductions: &[Path], is_quick: bool, quota: Quota) {
        let (moves, start) = (&self.counting.moves().first, Instant::now());
        let (quiet, mut cubes) =
            (Context { progress: Default::default(), ..self.context.clone() }, Vec::new());
        cubes.resize_with(reductions.len(), OnceLock::new);
        let reduced = |path: &Path| {
            let stickers = self.cube.stickers().after(&path.phases(moves).concat());
            Cube::try_from(as_three(&stickers)).expect("a reduction leaves no parity").skeleton()
        };
        let least = reductions.first().map_or(usize::MAX / 2, |path| path.cost.into());
        let _ = (least + FIRST_ROUND..)
            .take_while(|&total| total < self.ceiling.load(Relaxed).min(Path::ROOM + 20) + FIRST_ROUND)
            .try_for_each(|total| {
                let within = reductions.partition_point(|path| usize::from(path.cost) + FIRST_ROUND <= total);
                self.context.threads.run(within, |task| {
                    // The dearest have the least to search, and the same chance for it.
                    let (place, cube) = (within - 1 - task, &cubes[within - 1 - task]);
                    self.within(quota, 1)?;
                    self.report(start, total, quota);
                    let round = total - usize::from(reductions[place].cost);
                    let rounds = (!is_quick).then_some(if round == FIRST_ROUND { 0 } else { round }..=round);
                    self.try_finish(
                        &reductions[place],
                        *cube.get_or_init(|| reduced(&reductions[place])),
                        rounds,
                        quota,
                        &quiet,
                    );
                    if is_quick { Err(Halt::Enough) } else { Ok(()) }
                })
            });
    }

    /// Without rounds, any finish within God's number will do.
    fn try_finish(
        &self,
        path: &Path,
        cube: Cube3,
        rounds: Option<RangeInclusive<usize>>,
        quota: Quota,
        context: &Context,
    ) {
        let (cost, turning) = (usize::from(path.cost), self.counting.turning());
        let Some(longest) = self.ceiling.load(Relaxed).checked_sub(cost + 1) else { return };
        let own = quota.1.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
        let time = Some(self.budget.left().min(own));
        let solver = TwoPhase::new(self.search.finish, context);
        let enough = self.limits.enough.map_or(0, |enough| enough.saturating_sub(cost).min(longest));
        let found = match rounds {
            Some(rounds) => solver.try_rounds(cube, two_phase::Limits { longest, enough, time }, rounds),
            None => solver
                .solve(cube, two_phase::Limits { time, ..two_phase::Limits::at_most(turning.gods_number()) }),
        };
        let mut outcome = self.outcome();
        outcome.effort[3].nodes += found.effort.iter().map(|effort| effort.nodes).sum::<u64>();
        if let Some(finish) = found.solution
            && self.ceiling.fetch_min(cost + finish.length, Relaxed) > cost + finish.length
        {
            let [first, second, third] = path.phases(&self.counting.moves().first);
            outcome.solution =
                Some([first, second, third, finish.turns.iter().map(|turn| turn.to_move()).collect()]);
        }
    }

    fn report(&self, start: Instant, depth: usize, Quota(_, end): Quota) {
        if let Some(end) = end.filter(|_| start.elapsed() > SLOW) {
            let best = Some(self.ceiling.load(Relaxed)).filter(|&best| best <= self.limits.longest);
            self.context.progress.report(Event::Searching {
                depth,
                fraction: start.elapsed().div_duration_f64(end - start),
                best,
            });
        }
    }
}
