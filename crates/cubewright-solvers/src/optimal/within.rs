//! Which of many cubes have a short solution.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use cubewright_cube::{Cube3, Turn};
use cubewright_search::{Context, Stop};
use fearless_simd::dispatch;

use super::plan::Plan;
use super::steps::Steps;
use super::sweep::{Client, Halt, Sweep};
use super::{Optimal, Outcome, Wanted};

/// This many cubes are taken at a time, while each has at most this many steps to enumerate.
const CUBES_AT_ONCE: usize = 1024;
const SHALLOW: usize = 4;

impl Optimal<'_> {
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
        let (set, pruning) = (tables.set(), &tables.pruning());
        let crowd = Crowd { context: self.context, answers: Mutex::new(vec![None; cubes.len()]) };
        let near =
            dispatch!(self.level, simd => pruning.may_be_within(simd, cubes, longest.min(set.radius())));
        for length in 0..=longest {
            let answers = crowd.answers.lock().expect("no thread has panicked");
            let is_open = |&i: &usize| {
                (length > set.radius() || near[i])
                    && answers[i].is_none()
                    && set.turning().allows(&cubes[i], length)
            };
            let open: Vec<_> = (0..cubes.len()).filter(is_open).map(|i| (i as u16, cubes[i])).collect();
            drop(answers);
            if open.is_empty() {
                continue;
            }
            let (radius, reads) = (set.radius().min(length), &AtomicU64::new(0));
            for plan in &Plan::covering(set.turning(), length - radius) {
                let (steps, client) = (Steps::of(set.turning()), &crowd);
                let swept = dispatch!(self.level, simd => {
                    let sweep = Sweep { simd, steps, pruning, client, reads,  length, radius };
                    sweep.many(open.iter().copied(), plan)
                });
                swept.map_err(|_| Stop::Cancelled)?;
            }
        }
        Ok(crowd.answers.into_inner().expect("no thread has panicked"))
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
