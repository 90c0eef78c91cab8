//! The library as a program uses it.

mod analysis;
mod big;
mod four;
mod goals;
mod methods;
mod proofs;
mod robots;
mod scrambles;
mod solver;

use std::path::Path;

use cubewright::*;

fn config() -> Config {
    Config {
        folder: Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables")),
        tables: TablePolicy::Cached,
        ..Config::default()
    }
}

fn checked(text: &str) -> Checked {
    check(text, &Reading::default()).unwrap()
}

fn scrambles(solver: &Solver, series: Scrambles, count: u64) -> Vec<Alg> {
    (0..count).map(|index| solver.scramble(&Scrambles { seed: 9, ..series }, index).unwrap()).collect()
}

/// Whether each of the pieces, named by their faces, matches the centres beside it.
fn are_solved(stickers: &cube::Stickers, pieces: &str) -> bool {
    let matches = |place: usize| stickers.labels()[place] == stickers.labels()[place / 9 * 9 + 4];
    pieces
        .split_whitespace()
        .all(|name| cubewright_search::Goal::stickers_of(name).unwrap().into_iter().all(matches))
}
