use std::time::Instant;

use cubewright_cube::{Cube, Cube3, Metric, Size};
use cubewright_notation::{Alg, Reading};
use cubewright_search::{Context, Store, Threads};
use cubewright_solvers::two_phase::{GODS_NUMBER, Limits, Part, TwoPhase};

use crate::shelf::Shelf;
use crate::target::Goal;
use crate::{Answer, Checked, Config, Error, Request, Stage, check};

/// Solves cubes, and keeps its tables between them. It can be shared among threads.
pub struct Solver {
    pub(crate) context: Context,
    pub(crate) store: Store,
    pub(crate) shelf: Shelf,
}

/// What a method found, before it is replayed.
#[derive(Default)]
struct Found {
    stages: Vec<Stage>,
    lower_bound: usize,
    seconds: f64,
}

impl Solver {
    /// A solver that has loaded nothing yet.
    pub fn new(config: Config) -> Solver {
        let threads = config.threads.map_or_else(Threads::default, Threads::new);
        let context = Context { threads, cancel: config.cancel, progress: config.progress };
        let store = Store::new(config.folder);
        Solver { shelf: Shelf::new(&store, &context, config.memory, config.tables), context, store }
    }

    /// Solves a scramble or a state. A cube within 8 moves of its goal always gets a shortest solution.
    pub fn solve(&self, text: &str, request: &Request) -> Result<Answer, Error> {
        let Checked { cube, notes, .. } = check(text, &Reading { doubt_size: true, ..request.reading })?;
        Ok(Answer { notes, ..self.solve_cube(&cube, request)? })
    }

    /// Solves a cube that has been read already.
    pub fn solve_cube(&self, cube: &Cube, request: &Request) -> Result<Answer, Error> {
        let (size, goal) = (cube.size(), Goal::new(cube, request.target.as_ref())?);
        let Found { mut stages, lower_bound, seconds } = match size {
            _ if goal.is_met_by(cube.stickers()) => Found::default(),
            Size::THREE => self.two_phase(goal.problem(cube), request)?,
            _ => {
                return Err(Error::Usage(format!(
                    "{} solves the 3x3x3 only, and this is a {size}",
                    request.method
                )));
            }
        };
        if !goal.rotations().is_empty() && !goal.is_met_by(cube.stickers()) {
            let moves = Alg { size, moves: goal.rotations().to_vec(), style: request.style };
            stages.push(Stage { name: "rotation", moves, seconds: 0.0, nodes: 0 });
        }
        let mut moves = Vec::with_capacity(GODS_NUMBER);
        stages.iter().for_each(|stage| moves.extend_from_slice(&stage.moves.moves));
        if !goal.is_met_by(&cube.stickers().after(&moves)) {
            return Err(Error::FailedReplay);
        }
        let length = request.metric.length(size, &moves);
        Ok(Answer {
            solution: Alg { size, moves, style: request.style },
            length,
            metric: request.metric,
            optimal: length <= lower_bound,
            lower_bound: lower_bound.min(length),
            method: request.method,
            stages,
            seconds,
            notes: Vec::new(),
        })
    }

    fn two_phase(&self, cube: Cube3, request: &Request) -> Result<Found, Error> {
        if request.metric != Metric::Htm {
            return Err(Error::Usage(format!("two-phase does not search in {}; use htm", request.metric)));
        }
        let limits = match (request.max_length, request.time) {
            (None, time @ Some(_)) => Limits { longest: usize::MAX, enough: 0, time },
            (length, time) => Limits { time, ..Limits::at_most(length.unwrap_or(GODS_NUMBER)) },
        };
        let loan = self.shelf.lend()?;
        let start = Instant::now();
        let outcome = TwoPhase::new(&loan, &self.context).solve(cube, limits);
        let seconds = start.elapsed().as_secs_f64();
        let solution = outcome.solution.ok_or_else(|| match outcome.stopped {
            Some(stop) => Error::stopped(stop, outcome.lower_bound),
            None => Error::NoSolution { max_length: limits.longest, metric: request.metric },
        })?;
        let mut turns = solution.turns.iter().map(|turn| turn.to_move());
        let stage = |(part, length)| {
            let (name, effort) = match part {
                Part::Phase1 => ("phase 1", outcome.effort[0]),
                Part::Phase2 => ("phase 2", outcome.effort[1]),
                Part::Premoves => ("premoves", Default::default()),
            };
            let moves =
                Alg { size: Size::THREE, moves: turns.by_ref().take(length).collect(), style: request.style };
            Stage { name, moves, seconds: effort.time.as_secs_f64(), nodes: effort.nodes }
        };
        let stages = solution.parts.into_iter().filter(|&(_, length)| length > 0).map(stage).collect();
        Ok(Found { stages, lower_bound: outcome.lower_bound, seconds })
    }
}
