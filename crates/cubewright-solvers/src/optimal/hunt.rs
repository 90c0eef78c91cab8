//! One cube's sweeps: which plans they run, and what their threads share.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use cubewright_cube::{Cube3, Symmetry, Turn};
use cubewright_search::{Budget, Event, SLOW, Stop};
use fearless_simd::dispatch;

use super::offload::Offload;
use super::plan::Plan;
use super::steps::{Steps, canonical};
use super::sweep::{Client, Halt, SYMMETRIC_STEPS, Sweep};
use super::{Optimal, Wanted};
use crate::Turning;

/// From this length on, in half and in quarter turns, a cube most likely has a solution.
const LIKELY: [usize; 2] = [18, 20];

/// So many enumerated steps are done here before a GPU would have started.
const TOO_FEW_FOR_A_DEVICE: usize = 4;

/// The client of one cube's sweeps.
pub struct Hunt<'a> {
    solver: Optimal<'a>,
    cube: Cube3,
    turning: Turning,
    /// Those that keep the cube, once a sweep is deep enough to use them.
    symmetries: Vec<Symmetry>,
    pub budget: Budget<'a>,
    start: Instant,
    pub reads: AtomicU64,
    pub reported: AtomicBool,
    pub best: Option<usize>,
    /// The sweep under way: its length, its tables' radius, its findings, and how many more it wants.
    length: usize,
    radius: usize,
    found: Mutex<BTreeSet<Vec<Turn>>>,
    missing: AtomicUsize,
}

impl<'a> Hunt<'a> {
    pub fn new(solver: &Optimal<'a>, cube: Cube3, wanted: Wanted, turning: Turning) -> Self {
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

    pub fn found(&self) -> std::sync::MutexGuard<'_, BTreeSet<Vec<Turn>>> {
        self.found.lock().expect("no thread has panicked")
    }

    /// Looks for solutions of just this length, until it has `count` or all.
    pub fn sweep(&mut self, length: usize, count: usize) -> Result<(), Stop> {
        (self.length, self.missing) = (length, count.into());
        loop {
            let (tables, turning) = (self.solver.source.tables(), self.turning);
            let device = self.solver.device.filter(|device| {
                length > tables.set().radius() + TOO_FEW_FOR_A_DEVICE && length >= device.set().radius()
            });
            self.radius = device.map_or(tables.set(), |device| device.set()).radius();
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
            let (client, reads) = (&*self, &self.reads);
            let swept = dispatch!(self.solver.level, simd => {
                let sweep = Sweep { simd, steps, pruning, client, reads, length, radius };
                match device {
                    Some(device) => Offload::new(&sweep, device).one(self.cube, &plans, symmetries),
                    None => sweep.one(self.cube, &plans, symmetries, threads),
                }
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
        if self.solver.device.is_some() && self.cube.after(turns.iter().copied()) != Cube3::SOLVED {
            return Err(Halt::Stopped(Stop::GpuFailed));
        }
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
        if self.solver.device.is_none()
            && self.solver.source.tables().set().radius() > self.radius
            && fraction < 0.9
        {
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
