use std::io::{self, Read};
use std::sync::Mutex;

use cubewright::notation;
use pyo3::prelude::*;

use crate::exception;

/// Python's `read`, which gives at most as many bytes as it is asked for.
struct Source(Py<PyAny>);

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            self.0.call1(py, (buffer.len(),))?.extract::<&[u8]>(py).map_err(PyErr::from)?.read(buffer)
        })
    }
}

/// The cubes of a file, some at a time.
#[pyclass(frozen, module = "cubewright._native")]
pub struct Batch(Mutex<notation::Batch<Source>>);

#[pymethods]
impl Batch {
    #[new]
    fn new(read: Py<PyAny>) -> Batch {
        Batch(notation::Batch::new(Source(read)).into())
    }

    fn next(&self, py: Python<'_>) -> PyResult<Option<Vec<String>>> {
        let records = py.detach(|| self.0.lock().expect("no thread has panicked").next()).transpose()?;
        let text = |record: notation::Record| record.text.map_err(|fault| exception(py, &fault.into()));
        records.map(|records| records.into_iter().map(text).collect()).transpose()
    }
}
