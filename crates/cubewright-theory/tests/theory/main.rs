//! The studies, against published tables and against plain searches.

mod census;
mod counting;

use cubewright_cube::Move;
use cubewright_notation::{Alg, Reading};

fn moves(text: &str) -> Vec<Move> {
    Alg::read_generators(text, &Reading::default()).unwrap().moves
}

/// The numbers in a text, which is shorter than an array of them.
fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace().map(|number| number.parse().unwrap()).collect()
}
