use std::mem::replace;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use cubewright::calls::{self, Call, Settings};
use cubewright::{Answer, Config, Error, Progress, Report};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::interrupt::{aside, here, raise};
use crate::{exception, json};

/// A solve that is this quick has its tables set up, and so has the next with the same options and a text this short.
const QUICK: Duration = Duration::from_millis(20);
const SHORT_TEXT: usize = 90;

#[pyclass(frozen, module = "cubewright._native")]
pub struct Solver {
    pub solver: cubewright::Solver,
    /// The options of the last solve, if that was quick. The next one like it is spared a thread.
    quick: Mutex<Option<String>>,
}

/// An answer, which becomes JSON only if it is looked into. That would be a tenth of the time of a solve.
#[pyclass(frozen, module = "cubewright._native")]
pub struct Details(Answer);

#[pymethods]
impl Details {
    fn json(&self) -> String {
        json(&self.0)
    }
}

type Solved = (String, usize, Details);

fn solved(answer: Answer) -> Solved {
    (answer.solution.to_string(), answer.length, Details(answer))
}

fn reply<C: Call>(options: &str, solver: &cubewright::Solver) -> Result<String, Error> {
    Ok(json(&C::read(options.as_bytes())?.answer(solver)?))
}

#[pymethods]
impl Solver {
    #[new]
    fn new(py: Python<'_>, settings: &str, listener: Py<PyAny>) -> PyResult<Solver> {
        let tell = move |Report { step, fraction }| {
            Python::try_attach(|py| {
                listener.call1(py, (step, fraction)).map(drop).unwrap_or_else(|fault| raise(py, fault))
            })
        };
        let progress = Progress::new(move |event| _ = Report::of(event).map(&tell));
        let config = Settings::read(settings.as_bytes()).map_err(|error| exception(py, &error))?;
        Ok(Solver { solver: cubewright::Solver::new(Config { progress, ..config }), quick: Mutex::default() })
    }

    fn solve(&self, py: Python<'_>, cube: String, options: String) -> PyResult<Solved> {
        let quick = || self.quick.lock().unwrap_or_else(PoisonError::into_inner);
        let (is_ready, start) =
            (cube.len() <= SHORT_TEXT && quick().as_ref() == Some(&options), Instant::now());
        let call = calls::Solve::read(options.as_bytes()).map_err(|error| exception(py, &error))?;
        let work = move |job| calls::Solve { cube: Some(cube), ..call }.answer(&job).map(solved);
        let answer = if is_ready { here(py, &self.solver, work) } else { aside(py, &self.solver, work) }?;
        *quick() = (start.elapsed() < QUICK).then_some(options);
        Ok(answer)
    }

    /// Gives each cube's answer to `make`, and has its exception in place of a cube that fails.
    fn solve_all<'py>(
        &self,
        cubes: Vec<PyBackedStr>,
        options: String,
        make: Bound<'py, PyAny>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let py = make.py();
        let answers = aside(py, &self.solver, move |job| {
            let mut answers = Vec::with_capacity(cubes.len());
            let call = calls::Solve::read(options.as_bytes())?;
            let (request, job) = (call.request()?, call.solver(&job)?);
            job.in_order(
                cubes.len(),
                |index| job.solve(&cubes[index], &request).map(solved),
                |answer| {
                    answers.push(answer);
                    job.check_cancel()
                },
            )?;
            Ok(answers)
        })?;
        let convert = |answer: Result<Solved, Error>| match answer {
            Ok(answer) => make.call1(answer),
            Err(error) => Ok(exception(py, &error).into_value(py).into_bound(py).into_any()),
        };
        // The collector would go over the new objects again and again, for a tenth of the whole time.
        let collector = py.import("gc")?;
        let was_on = collector.call_method0("isenabled")?.is_truthy()?;
        collector.call_method0("disable")?;
        let converted = answers.into_iter().map(convert).collect();
        collector.call_method0(if was_on { "enable" } else { "disable" })?;
        converted
    }

    fn call(&self, py: Python<'_>, name: &str, options: String) -> PyResult<String> {
        macro_rules! run {
            ($way:ident: $($call:ident),+) => {
                $(if name == calls::$call::NAME {
                    return $way(py, &self.solver, move |job| reply::<calls::$call>(&options, &job));
                })+
            };
        }
        run!(here: Check, Apply, Show, Convert, Measure, Timeline, ClearTables);
        run!(aside: Moves, Scramble, Inspect, Census, Estimate, Bound, Coset);
        run!(aside: SantaSolve, SantaScore, BuildTables, ListTables);
        Err(exception(py, &Error::Usage(format!("there is no call {name}"))))
    }
}

impl Drop for Solver {
    /// The last clone waits for any table that is being built, whose progress needs the GIL.
    fn drop(&mut self) {
        let idle = Config { threads: Some(std::num::NonZeroUsize::MIN), ..Config::default() };
        let last = replace(&mut self.solver, cubewright::Solver::new(idle));
        Python::try_attach(|py| py.detach(|| drop(last)));
    }
}
