use std::sync::{Arc, Mutex, OnceLock};

use cubewright_cube::{Cube, Cube3, Metric, Size};
use cubewright_notation::{Alg, Read, Reading, read};
use cubewright_search::{Allowance, Context, Progress, Stage, Store, Threads};
use cubewright_solvers::optimal::Optimal;
use cubewright_theory::coset::CosetSolver;

use crate::check::checked;
use crate::gpu::{Card, Device};
use crate::memory::Memory;
use crate::quests::Quests;
use crate::reduction::Reducers;
use crate::shelf::Supplies;
use crate::shelves::Shelves;
use crate::staged::Staged;
use crate::target::End;
use crate::whole::{Found, alg, turning};
use crate::{Answer, Checked, Config, Error, Method, Request, replay};

/// Solves cubes, and keeps its tables between them. It can be shared among threads, and clones share the tables.
#[derive(Clone)]
pub struct Solver {
    context: Context,
    pub(crate) shelves: Arc<Shelves>,
    pub(crate) staged: Arc<Staged>,
    pub(crate) quests: Arc<Quests>,
    pub(crate) reducers: Arc<Reducers>,
    /// For each way of turning, the search for the corners of an even cube.
    pub(crate) corners: Arc<[OnceLock<Stage>; 2]>,
    pub(crate) cosets: Arc<Mutex<CosetSolver>>,
    pub(crate) device: Device,
    pub(crate) card: Arc<Card>,
}

fn not_for_a_gpu() -> Error {
    Error::Usage("a GPU solves whole 3x3x3s by --method optimal, in htm or qtm".into())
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
        Solver {
            context: supplies.context.clone(),
            shelves: Shelves::new(supplies).into(),
            staged: Arc::default(),
            quests: Arc::default(),
            reducers: Arc::default(),
            corners: Arc::default(),
            cosets: Arc::default(),
            device: Device::Cpu,
            card: Arc::default(),
        }
    }

    /// The same solver, for a job of its own. Its work stops once `is_cancelled`, which is asked often and from any
    /// thread; and `progress`, if there is one, is told in place of the solver's. Tables that are being built in the
    /// background belong to no job.
    ///
    /// ```
    /// use cubewright::{Census, Config, Solver};
    ///
    /// let solver = Solver::new(Config::default());
    /// let census = Census { depth: Some(3), ..Census::default() };
    /// assert_eq!(solver.for_job(|| true, None).census(&census).unwrap_err().kind(), "interrupted");
    /// assert_eq!(solver.census(&census)?[3].positions, 3240);
    /// # Ok::<(), cubewright::Error>(())
    /// ```
    pub fn for_job(
        &self,
        is_cancelled: impl Fn() -> bool + Send + Sync + 'static,
        progress: Option<Progress>,
    ) -> Solver {
        let mut job = self.clone();
        job.context.cancel = self.context.cancel.child_when(is_cancelled);
        job.context.progress = progress.unwrap_or(job.context.progress);
        job
    }

    /// Fails once the work is cancelled.
    pub fn check_cancel(&self) -> Result<(), Error> {
        Ok(self.context.cancel.check()?)
    }

    pub(crate) fn context(&self) -> &Context {
        &self.context
    }

    pub(crate) fn allowance(&self) -> Option<Arc<dyn Allowance>> {
        Some(self.shelves.supplies.memory.clone())
    }

    /// Solves a scramble or a state. By default, a cube within 8 moves of its goal always gets a shortest solution.
    pub fn solve(&self, text: &str, request: &Request) -> Result<Answer, Error> {
        let Read { input, notes } = read(text, &Reading { doubt_size: true, ..request.reading })?;
        if self.device == Device::Gpu && request.supercube {
            return Err(not_for_a_gpu());
        }
        let numbered = request.supercube.then(|| input.clone());
        let (mut answer, notes) = match (checked(Read { input, notes }), numbered, &request.target) {
            (Ok(Checked { notes, .. }), Some(input), _) => (self.supercube(input, request)?, notes),
            (Ok(Checked { cube, notes, .. }), None, _) => (self.solve_cube(&cube, request)?, notes),
            (Err(Error::Unsolvable(diagnosis)), None, Some(target)) => {
                (self.recolour(diagnosis, target, request)?, Vec::new())
            }
            (Err(error), ..) => return Err(error),
        };
        answer.notes.splice(..0, notes);
        Ok(answer)
    }

    /// Solves a cube that has been read already.
    pub fn solve_cube(&self, cube: &Cube, request: &Request) -> Result<Answer, Error> {
        let (size, mut end) = (cube.size(), End::new(cube, request.target.as_ref())?);
        let method = match request.method_for(size)? {
            method if self.device == Device::Cpu => method,
            _ if size == Size::THREE
                && request.method.is_none_or(|method| method == Method::Optimal)
                && !request.is_quest(size)
                && request.cost.is_none() =>
            {
                Method::Optimal
            }
            _ => return Err(not_for_a_gpu()),
        };
        let problem = end.problem(cube);
        let is_done = || end.rotations_from(cube.stickers()).is_some();
        let found = match method {
            _ if request.supercube => {
                return Err(Error::Usage("a supercube is solved from its text, or by solve_pattern".into()));
            }
            Method::Commutators if is_done() => Found::default(),
            Method::Commutators => self.commutators(cube, &end, request)?,
            _ if let Err(fault) = method.solves(size) => return Err(fault),
            _ if size == Size::FOUR => self.four(method, cube, end.target(), request)?,
            Method::Optimal if request.is_quest(size) => self.pursue(cube, &mut end, request)?,
            Method::TwoPhase | Method::Optimal if request.solutions.is_none() && problem == Cube3::SOLVED => {
                Found::default()
            }
            Method::TwoPhase => self.two_phase(problem, request)?,
            Method::Optimal => self.optimal(problem, request)?,
            _ => self.in_stages(method, problem, request)?,
        };
        replay::answer(cube, &end, method, found, request)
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
                Err(Error::Usage(format!("this is for the 3x3x3, not the {}", cube.size())))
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
