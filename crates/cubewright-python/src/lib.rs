//! `cubewright._native`: the library's calls, with JSON in and out. The package in `python/` gives them names and types.

mod batch;
mod campaign;
mod interrupt;
mod solver;

use cubewright::Error;
use pyo3::prelude::*;
use serde::Serialize;

fn json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("replies have no keys but strings")
}

/// The package's own exception for an error.
fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let make = py
        .import("cubewright.errors")
        .and_then(|errors| errors.call_method1("_from_json", (json(error), error.is_beyond_limits())));
    make.map_or_else(|fault| fault, PyErr::from_value)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::campaign::Campaign;
    #[pymodule_export]
    use super::solver::{Details, Solver};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
