//! The 4x4x4's cascade, and its search.

use std::time::Duration;

use cubewright_cube::{Cube, Metric, Move, Size, simplify};
use cubewright_notation::Alg;
use cubewright_search::{Allowance, Run, Stop};
use cubewright_solvers::Recipe;
use cubewright_solvers::four::{Counting, Limits, NEAR, Outcome, PHASES, Search, TableSet, shortest_if_near};

use crate::whole::Found;
use crate::{Error, Method, Request, Solver, Stage, Step, TablePolicy, via};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The memory for each of a search's pools, if there is room for that, or else for less.
const POOL_BYTES: [u64; 3] = [128 << 20, 8 << 20, 1 << 20];
/// A search for less time than this does not fill the largest.
const LONG: Duration = Duration::from_secs(2);

pub fn counting(method: Method, metric: Metric) -> Result<Counting, Error> {
    match Counting::ALL.into_iter().find(|counting| counting.metric() == metric) {
        Some(counting) => Ok(counting),
        None if method == Method::Reduction => {
            Ok(if metric == Metric::Sstm { Counting::Slices } else { Counting::Blocks })
        }
        None => Err(Error::Usage(format!("{method} searches in htm or ssqtm, not in {metric}"))),
    }
}

pub fn length(stages: &[Stage], metric: Metric) -> usize {
    metric.length(
        Size::FOUR,
        &simplify(Size::FOUR, stages.iter().flat_map(|stage| stage.moves.moves.iter().copied())),
    )
}

fn stage(name: &'static str, moves: Vec<Move>, time: Duration, nodes: u64, request: &Request) -> Stage {
    Stage {
        name,
        case: None,
        moves: Alg { size: Size::FOUR, moves, style: request.style },
        seconds: time.as_secs_f64(),
        nodes,
    }
}

impl Solver {
    /// `target` has the cube's scheme.
    pub(crate) fn four(
        &self,
        method: Method,
        cube: &Cube,
        target: Option<&Cube>,
        request: &Request,
    ) -> Result<Found, Error> {
        let counting = counting(method, request.metric)?;
        let solve = |spent: Duration| {
            let by_default = request.max_length.is_none() && method != Method::Reduction;
            let time = request.time.or(by_default.then_some(DEFAULT_TIME));
            let request = Request { time: time.map(|time| time.saturating_sub(spent)), ..request.clone() };
            via::solve(cube, target, &request, |cube, request| match method {
                Method::Reduction => self.reduction(cube, counting, request),
                Method::Search => self.search(cube, counting, request),
                _ => self.cascade(cube, counting, request),
            })
        };
        // The way to a target may otherwise lead through the solved cube, however near it is.
        if method != Method::Cascade && (target.is_none() || counting.metric() != request.metric) {
            return solve(Duration::ZERO);
        }
        let mut run = Run::new(self.context(), None);
        let (shortest, time) = (shortest_if_near(cube, target, counting, &mut run)?, run.elapsed());
        let length = shortest.as_ref().map(|moves| request.metric.length(Size::FOUR, moves));
        let lower_bound = length.unwrap_or(NEAR + 1);
        if let Some(max_length) = request.max_length.filter(|&most| most < lower_bound) {
            return Err(Error::NoSolution { max_length, metric: request.metric });
        }
        let mut found = match shortest {
            Some(moves) => {
                let stages = vec![stage("search", moves, time, 0, request)];
                Found { stages, winner: Some(Method::Optimal), ..Found::default() }
            }
            None => solve(time)?,
        };
        found.steps.insert(0, Step { name: "optimal", length, seconds: time.as_secs_f64() });
        Ok(Found { lower_bound, seconds: found.seconds + time.as_secs_f64(), ..found })
    }

    fn cascade(&self, cube: &Cube, counting: Counting, request: &Request) -> Result<Found, Error> {
        let mut reduced = self.reduction(cube, counting, request)?;
        let length = length(&reduced.stages, request.metric);
        (reduced.winner, reduced.steps) = (
            Some(Method::Reduction),
            vec![Step { name: "reduction", length: Some(length), seconds: reduced.seconds }],
        );
        if request.max_length.is_some_and(|most| length <= most) {
            return Ok(reduced);
        }
        let time = request.time.map(|time| time.saturating_sub(Duration::from_secs_f64(reduced.seconds)));
        match self.hunt(cube, counting, &Request { time, ..request.clone() }, length.saturating_sub(1)) {
            Ok((outcome, seconds)) => {
                let passes = outcome.passes.iter().map(|&(time, length)| Step {
                    name: "search",
                    length,
                    seconds: time.as_secs_f64(),
                });
                let (steps, seconds) =
                    (reduced.steps.drain(..).chain(passes).collect(), seconds + reduced.seconds);
                let best = found(outcome, request)
                    .map_or(reduced, |found| Found { winner: Some(Method::Search), ..found });
                Ok(Found { steps, seconds, ..best })
            }
            Err(fault @ (Error::MemoryLimit { .. } | Error::OutOfMemory)) => {
                Ok(Found { notes: vec![format!("there was no search: {fault}")], ..reduced })
            }
            Err(fault) => Err(fault),
        }
    }

    fn search(&self, cube: &Cube, counting: Counting, request: &Request) -> Result<Found, Error> {
        let (outcome, seconds) = self.hunt(cube, counting, request, usize::MAX)?;
        let (stopped, phase) = (outcome.stopped, PHASES[outcome.phase]);
        let is_short = |found: &Found| {
            request.max_length.is_none_or(|most| length(&found.stages, request.metric) <= most)
        };
        match found(outcome, request) {
            Some(found) if stopped.is_none() || is_short(&found) => Ok(Found { seconds, ..found }),
            _ if stopped == Some(Stop::Cancelled) => Err(Error::Interrupted),
            _ => Err(Error::PhaseStopped { phase }),
        }
    }

    fn hunt(
        &self,
        cube: &Cube,
        counting: Counting,
        request: &Request,
        longest: usize,
    ) -> Result<(Outcome, f64), Error> {
        let (shelf, supplies) = (self.shelves.four(counting), &self.shelves.supplies);
        let finish = self.shelves.two_phase(counting.turning());
        finish.fetch(0, self.context())?;
        shelf.stock_for(request.time.unwrap_or(DEFAULT_TIME));
        // Any search of a 4x4x4 repays the second set.
        let may_have = supplies.policy == TablePolicy::Auto
            || supplies.store.look_for(&TableSet::all(counting)[1].id()).is_ok();
        if !shelf.is_stocked()
            && may_have
            && let Err(Error::Interrupted) = shelf.fetch(1, self.context())
        {
            return Err(Error::Interrupted);
        }
        finish.stock_for(request.time.unwrap_or(DEFAULT_TIME));
        let (tables, finish) = (shelf.lend(usize::MAX)?, finish.lend(usize::MAX)?);
        let sizes = &POOL_BYTES[usize::from(request.time.is_some_and(|time| time < LONG))..];
        let granted = sizes.iter().copied().find(|&bytes| supplies.memory.grant(2 * bytes));
        let limits = Limits {
            longest,
            enough: request.max_length,
            pool_bytes: granted.unwrap_or(POOL_BYTES[2]) as usize,
        };
        let mut run = Run::new(self.context(), request.time);
        let outcome = Search { tables: &tables, finish: &finish }.solve(cube, limits, &mut run);
        supplies.memory.give_back(2 * granted.unwrap_or(0));
        Ok((outcome?, run.elapsed().as_secs_f64()))
    }
}

fn found(outcome: Outcome, request: &Request) -> Option<Found> {
    let phases = PHASES.into_iter().zip(outcome.solution?).zip(outcome.effort);
    let stages = phases
        .map(|((name, moves), effort)| stage(name, moves, effort.time, effort.nodes, request))
        .collect();
    Some(Found { stages, reduced_after: Some(PHASES.len() - 1), ..Found::default() })
}
