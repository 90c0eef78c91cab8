use std::sync::Arc;

use cubewright_cube::{Cube, Metric, Size};
use cubewright_notation::{Alg, Reading};
use cubewright_search::{Context, Store, Threads};
use cubewright_solvers::optimal::{LONGEST, Optimal};

use crate::memory::Memory;
use crate::methods::{Found, alg, three_only, turning};
use crate::shelf::Supplies;
use crate::shelves::Shelves;
use crate::target::Goal;
use crate::{Answer, Checked, Config, Error, Method, Request, Stage, check};

/// Solves cubes, and keeps its tables between them. It can be shared among threads.
pub struct Solver {
    pub(crate) shelves: Shelves,
}

impl Solver {
    /// A solver that has loaded nothing yet.
    pub fn new(config: Config) -> Solver {
        let threads = config.threads.map_or_else(Threads::default, Threads::new);
        let supplies = Supplies {
            store: Store::new(config.folder),
            context: Context { threads, cancel: config.cancel, progress: config.progress },
            memory: Arc::new(Memory::new(config.memory)),
            policy: config.tables,
        };
        Solver { shelves: Shelves::new(supplies) }
    }

    pub(crate) fn context(&self) -> &Context {
        &self.shelves.supplies.context
    }

    /// Solves a scramble or a state. A cube within 8 moves of its goal always gets a shortest solution.
    pub fn solve(&self, text: &str, request: &Request) -> Result<Answer, Error> {
        let Checked { cube, notes, .. } = check(text, &Reading { doubt_size: true, ..request.reading })?;
        let mut answer = self.solve_cube(&cube, request)?;
        answer.notes.splice(..0, notes);
        Ok(answer)
    }

    /// Solves a cube that has been read already.
    pub fn solve_cube(&self, cube: &Cube, request: &Request) -> Result<Answer, Error> {
        let (size, goal) = (cube.size(), Goal::new(cube, request.target.as_ref())?);
        let method = request.method.unwrap_or(if request.solutions.is_some() {
            Method::Optimal
        } else {
            Method::TwoPhase
        });
        let is_met = goal.is_met_by(cube.stickers());
        let Found { mut stages, mut more, lower_bound, seconds, notes } = match method {
            _ if is_met && (request.solutions.is_none() || size != Size::THREE) => Found::default(),
            _ if size != Size::THREE => return Err(three_only(method, size)),
            Method::TwoPhase => self.two_phase(goal.problem(cube), request)?,
            Method::Optimal => self.optimal(goal.problem(cube), request)?,
        };
        if !goal.rotations().is_empty() {
            let moves = Alg { size, moves: goal.rotations().to_vec(), style: request.style };
            stages.push(Stage { name: "rotation", moves, seconds: 0.0, nodes: 0 });
            more.iter_mut().for_each(|alg| alg.moves.extend(goal.rotations()));
        }
        let mut solution = Alg { size, moves: Vec::with_capacity(LONGEST), style: request.style };
        stages.iter().for_each(|stage| solution.moves.extend_from_slice(&stage.moves.moves));
        if ![&solution].into_iter().chain(&more).all(|alg| goal.is_met_by(&cube.stickers().after(&alg.moves)))
        {
            return Err(Error::FailedReplay);
        }
        let length = request.metric.length(size, &solution.moves);
        Ok(Answer {
            solutions: request.solutions.map(|_| [solution.clone()].into_iter().chain(more).collect()),
            solution,
            length,
            metric: request.metric,
            optimal: length <= lower_bound,
            lower_bound: lower_bound.min(length),
            method,
            stages,
            seconds,
            notes,
        })
    }

    /// For each 3x3x3, a shortest solution if it has one of at most `length`. A `None` is a proof that it has
    /// not. Many cubes cost less each than one, and while `length` is small, one with no such solution costs a
    /// few reads of a table.
    ///
    /// ```
    /// use cubewright::{Config, Metric, Reading, Solver, check};
    ///
    /// let cubes = ["R U F", "R U F D"].map(|text| check(text, &Reading::default()).unwrap().cube);
    /// let found = Solver::new(Config::default()).within(&cubes, 3, Metric::Htm)?;
    /// assert_eq!(found[0].as_ref().unwrap().to_string(), "F' U' R'");
    /// assert!(found[1].is_none());
    /// # Ok::<(), cubewright::Error>(())
    /// ```
    pub fn within(&self, cubes: &[Cube], length: usize, metric: Metric) -> Result<Vec<Option<Alg>>, Error> {
        let skeleton = |cube: &Cube| {
            if cube.size() == Size::THREE {
                Ok(cube.skeleton())
            } else {
                Err(three_only(Method::Optimal, cube.size()))
            }
        };
        let skeletons = cubes.iter().map(skeleton).collect::<Result<Vec<_>, _>>()?;
        let loan = self.shelves.optimal(turning(Method::Optimal, metric)?, false).lend(usize::MAX)?;
        let found = Optimal::new(&loan, self.context()).within(&skeletons, length)?;
        let replayed = |(cube, turns): (&Cube, Option<Vec<_>>)| match turns
            .map(|turns| alg(&turns, &Request::default()))
        {
            Some(alg) if !cube.stickers().after(&alg.moves).is_solved() => Err(Error::FailedReplay),
            alg => Ok(alg),
        };
        cubes.iter().zip(found).map(replayed).collect()
    }
}
