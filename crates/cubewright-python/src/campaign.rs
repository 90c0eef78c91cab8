use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use cubewright::{Cube, Device, Error, Reading, check};
use pyo3::prelude::*;

use crate::interrupt::aside;
use crate::solver::Solver;
use crate::{exception, json};

/// The file comes first, so that it is dropped first: the solver then lets go of the tables as it should.
#[pyclass(frozen, module = "cubewright._native")]
pub struct Campaign {
    file: Mutex<cubewright::Campaign>,
    solver: Py<Solver>,
    device: Device,
}

fn facelets(cube: &Cube) -> String {
    String::from_utf8_lossy(cube.stickers().labels()).into()
}

impl Campaign {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut cubewright::Campaign) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        aside(py, &self.solver.get().0, |job| {
            let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
            file.use_solver(job.on(self.device)?);
            work(&mut file)
        })
    }
}

#[pymethods]
impl Campaign {
    #[new]
    fn new(
        py: Python<'_>,
        solver: Py<Solver>,
        path: PathBuf,
        target: Option<isize>,
        device: &str,
    ) -> PyResult<Campaign> {
        let device =
            device.parse().map_err(|fault| exception(py, &Error::Usage(format!("device: {fault}"))))?;
        let target = target.map(|target| target.max(0) as usize);
        let file = aside(py, &solver.get().0, |job| {
            cubewright::Campaign::open_or_create(&job.on(device)?, &path, target)
        })?;
        Ok(Campaign { file: file.into(), solver, device })
    }

    fn choose(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.with(py, |file| Ok(file.choose()?.as_ref().map(facelets)))
    }

    fn record(&self, py: Python<'_>, cube: &str, bound: usize, seconds: f64) -> PyResult<()> {
        self.with(py, |file| file.record(&check(cube, &Reading::default())?.cube, bound, seconds))
    }

    fn solved(&self, py: Python<'_>) -> PyResult<Vec<(String, usize)>> {
        self.with(py, |file| {
            Ok(file.solved()?.iter().map(|(cube, bound)| (facelets(cube), *bound)).collect())
        })
    }

    fn run(&self, py: Python<'_>, count: Option<usize>) -> PyResult<()> {
        self.with(py, |file| file.run(count, |_, _| {}))
    }

    fn merge(&self, py: Python<'_>, other: PathBuf) -> PyResult<()> {
        self.with(py, |file| file.merge(&other))
    }

    fn status(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |file| Ok(json(&file.status()?)))
    }

    fn verify(&self, py: Python<'_>, sample: usize) -> PyResult<String> {
        self.with(py, |file| Ok(json(&file.verify(sample)?)))
    }
}
