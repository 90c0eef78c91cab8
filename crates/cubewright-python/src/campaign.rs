use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use cubewright::{Cube, Device, Error, Reading, check};
use pyo3::prelude::*;

use crate::interrupt::aside;
use crate::solver::Solver;
use crate::{exception, json};

/// The file comes first, so that it is dropped first: the solver then lets go of the tables as it should.
#[pyclass(frozen, module = "cubewright._native")]
pub struct Campaign {
    file: Arc<Mutex<cubewright::Campaign>>,
    solver: Py<Solver>,
    device: Device,
}

fn facelets(cube: &Cube) -> String {
    String::from_utf8_lossy(cube.stickers().labels()).into()
}

impl Campaign {
    fn with<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut cubewright::Campaign) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (file, device) = (self.file.clone(), self.device);
        aside(py, &self.solver.get().solver, move |job| {
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            file.use_solver(job.on(device)?);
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
        let file = aside(py, &solver.get().solver, move |job| {
            cubewright::Campaign::open_or_create(&job.on(device)?, &path, target)
        })?;
        Ok(Campaign { file: Arc::new(file.into()), solver, device })
    }

    fn choose(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.with(py, |file| Ok(file.choose()?.as_ref().map(facelets)))
    }

    fn record(&self, py: Python<'_>, cube: String, bound: usize, seconds: f64) -> PyResult<()> {
        self.with(py, move |file| file.record(&check(&cube, &Reading::default())?.cube, bound, seconds))
    }

    fn solved(&self, py: Python<'_>) -> PyResult<Vec<(String, usize)>> {
        self.with(py, |file| {
            Ok(file.solved()?.iter().map(|(cube, bound)| (facelets(cube), *bound)).collect())
        })
    }

    fn run(&self, py: Python<'_>, count: Option<usize>) -> PyResult<()> {
        self.with(py, move |file| file.run(count, |_, _| {}))
    }

    fn merge(&self, py: Python<'_>, other: PathBuf) -> PyResult<()> {
        self.with(py, move |file| file.merge(&other))
    }

    fn status(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |file| Ok(json(&file.status()?)))
    }

    fn verify(&self, py: Python<'_>, sample: usize) -> PyResult<String> {
        self.with(py, move |file| Ok(json(&file.verify(sample)?)))
    }
}
