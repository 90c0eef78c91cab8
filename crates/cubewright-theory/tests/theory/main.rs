//! The studies, against published tables and against plain searches.

mod bounds;
mod campaign;
mod census;
mod coset;
mod counting;

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use cubewright_cube::Move;
use cubewright_notation::{Alg, Reading};
use cubewright_search::{Context, Store};
use cubewright_solvers::two_phase::{TableSet, Tables};
use cubewright_solvers::{Recipe, Turning};

fn moves(text: &str) -> Vec<Move> {
    Alg::read_generators(text, &Reading::default()).unwrap().moves
}

/// The numbers in a text, which is shorter than an array of them.
fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

/// The largest two-phase tables, which are kept between runs.
fn tables() -> Tables {
    let store = Store::new(Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables")));
    TableSet::all(Turning::Half)[2].load_or_build(&store, &Context::default()).unwrap()
}

/// Held by a test that takes gigabytes, so that there is only one at a time.
fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}
