//! From a request to the terms of the two searches for a whole 3x3x3, and back.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use cubewright_cube::{Cube3, Metric, Size, Turn};
use cubewright_notation::Alg;
use cubewright_search::{Context, Stop};
use cubewright_solvers::human::Memo;
use cubewright_solvers::optimal::{LONGEST, Optimal, Wanted};
use cubewright_solvers::two_phase::{Limits, Part, TwoPhase};
use cubewright_solvers::{Turning, with_slices};

use crate::robot::counts_slices;
use crate::{Device, Error, Method, Request, Solutions, Solver, Stage, Step};

/// What a method found, before it is replayed.
#[derive(Default)]
pub struct Found {
    /// The parts of the first solution.
    pub stages: Vec<Stage>,
    /// Any others.
    pub more: Vec<Alg>,
    pub lower_bound: usize,
    pub seconds: f64,
    pub notes: Vec<String>,
    pub memo: Option<Memo>,
    /// How many of the stages reduce a bigger cube to a 3x3x3.
    pub reduced_after: Option<usize>,
    pub winner: Option<Method>,
    pub steps: Vec<Step>,
}

pub fn turning(method: impl std::fmt::Display, metric: Metric) -> Result<Turning, Error> {
    Turning::of(metric)
        .ok_or_else(|| Error::Usage(format!("{method} searches in htm or qtm, not in {metric}")))
}

/// A time that was only meant to shorten an answer, and found none, is followed by this much for the first.
const LAST_CHANCE: Duration = Duration::from_secs(10);

/// Roughly what a listed solution takes, with its text.
const BYTES_PER_SOLUTION: u64 = 400;

/// Whether a list has ended for want of memory.
pub fn is_cut_short(request: &Request, wanted: Wanted, found: usize) -> Option<Stop> {
    let is_all =
        request.solutions.is_none_or(|asked| NonZeroUsize::new(found).map(Solutions::Count) == Some(asked));
    (found == wanted.count && !is_all).then_some(Stop::OutOfMemory)
}

/// The note for a search that was stopped with a solution of that length in hand.
pub fn unfinished(stop: Stop, length: usize, lower_bound: usize) -> String {
    if length > lower_bound {
        format!("{stop}: this solution has {length} moves, and none has fewer than {lower_bound}")
    } else if stop == Stop::OutOfMemory {
        "no more solutions fit in --memory; there may be more".into()
    } else {
        format!("{stop}: there may be more solutions")
    }
}

pub fn alg(turns: &[Turn], request: &Request) -> Alg {
    Alg { size: Size::THREE, moves: turns.iter().map(|turn| turn.to_move()).collect(), style: request.style }
}

fn none_found(stopped: Option<Stop>, lower_bound: usize, max_length: usize, metric: Metric) -> Error {
    match stopped {
        None if lower_bound > max_length => Error::NoSolution { max_length, metric },
        None => Error::Usage(format!(
            "this method searches no deeper; there is no solution of fewer than {lower_bound} moves"
        )),
        Some(stop) => Error::stopped(stop, lower_bound),
    }
}

impl Solver {
    /// Which solutions an optimal search is to find, if it can find none longer than `longest`.
    pub(crate) fn wanted(&self, request: &Request, longest: usize) -> Wanted {
        let room = || (self.shelves.supplies.memory.for_tables() / BYTES_PER_SOLUTION).max(1) as usize;
        let (count, only_shortest) = match request.solutions {
            None => (1, true),
            Some(Solutions::Count(count)) => (count.get().min(room()), false),
            Some(Solutions::All) => (room(), request.max_length.is_none()),
        };
        Wanted { count, longest: request.max_length.unwrap_or(longest), only_shortest, time: request.time }
    }

    pub(crate) fn two_phase(&self, cube: Cube3, request: &Request) -> Result<Found, Error> {
        let (metric, limits) = (request.searched(), request.limits());
        let loan = self.shelves.two_phase(request.prices()).lend(usize::MAX)?;
        let (start, solver) =
            (Instant::now(), TwoPhase { barred: request.barred(), ..TwoPhase::new(&loan, self.context()) });
        let mut outcome = solver.solve(cube, limits);
        if outcome.solution.is_none() && outcome.stopped == Some(Stop::TimeUp) && request.max_length.is_none()
        {
            let time = request.time.map(|_| LAST_CHANCE);
            outcome = solver.solve(cube, Limits { time, ..Limits::at_most(usize::MAX) });
        }
        let seconds = start.elapsed().as_secs_f64();
        let solution = outcome.solution.ok_or_else(|| {
            none_found(outcome.stopped, outcome.lower_bound, limits.longest, metric.unwrap_or_default())
        })?;
        let mut turns = &solution.turns[..];
        let stage = |(part, length)| {
            let (name, effort) = match part {
                Part::Phase1 => ("phase 1", outcome.effort[0]),
                Part::Phase2 => ("phase 2", outcome.effort[1]),
                Part::Premoves => ("premoves", Default::default()),
            };
            let moves = alg(turns.split_off(..length).unwrap_or_default(), request);
            Stage { name, case: None, moves, seconds: effort.time.as_secs_f64(), nodes: effort.nodes }
        };
        let mut stages: Vec<_> =
            solution.parts.into_iter().filter(|&(_, length)| length > 0).map(stage).collect();
        if let Some(metric) = metric.filter(|&metric| counts_slices(metric)) {
            // A slice may have a turn from each of two parts, and renames all that follow it.
            let moves = Alg { moves: with_slices(metric, &solution.turns, None), ..stages[0].moves };
            let nodes = stages.iter().map(|stage| stage.nodes).sum();
            stages = vec![Stage { name: "search", case: None, moves, seconds, nodes }];
        }
        Ok(Found {
            stages,
            lower_bound: if metric == Some(request.metric) { outcome.lower_bound } else { 0 },
            seconds,
            ..Found::default()
        })
    }

    pub(crate) fn optimal(&self, cube: Cube3, request: &Request) -> Result<Found, Error> {
        let turning = turning(Method::Optimal, request.metric)?;
        let wanted = self.wanted(request, LONGEST);
        let (shelf, quick) = (self.shelves.optimal(turning, false), self.shelves.two_phase(turning));
        let sets = if self.device == Device::Gpu { 1 } else { usize::MAX };
        let quick_sets = self.shelves.two_phase_sets(turning, shelf.sizes().take(sets).sum());
        let least = quick.sizes().take(1).chain(shelf.sizes().take(1)).sum();
        self.shelves.supplies.memory.has_room_for(least)?;
        quick.lend(quick_sets)?;
        let (loan, device) = (shelf.lend(sets)?, self.gpu_tables(turning)?);
        let (start, mut guessed) = (Instant::now(), 0);
        // The guesses' progress is not the search's.
        let quiet = Context { progress: Default::default(), ..self.context().clone() };
        let guess = |limits| {
            let outcome = TwoPhase::new(&quick.lend(quick_sets).ok()?, &quiet).solve(cube, limits);
            guessed += outcome.effort.iter().map(|effort| effort.nodes).sum::<u64>();
            Some(outcome.solution?.turns)
        };
        let outcome = Optimal { device: device.as_deref(), ..Optimal::new(&loan, self.context()) }
            .solve(cube, wanted, guess);
        if outcome.stopped == Some(Stop::GpuFailed) {
            return Err(Stop::GpuFailed.into());
        }
        let (seconds, lower_bound) = (start.elapsed().as_secs_f64(), outcome.lower_bound);
        let Some((first, more)) = outcome.solutions.split_first() else {
            return Err(none_found(outcome.stopped, lower_bound, wanted.longest, request.metric));
        };
        Ok(Found {
            stages: vec![Stage {
                name: "search",
                case: None,
                moves: alg(first, request),
                seconds,
                nodes: outcome.nodes + guessed,
            }],
            more: more.iter().map(|turns| alg(turns, request)).collect(),
            lower_bound,
            seconds,
            notes: outcome
                .stopped
                .or(is_cut_short(request, wanted, outcome.solutions.len()))
                .map(|stop| unfinished(stop, turning.length(first), lower_bound))
                .into_iter()
                .collect(),
            ..Found::default()
        })
    }
}
