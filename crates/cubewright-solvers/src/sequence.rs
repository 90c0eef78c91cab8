//! Sequences of moves, as methods declare and make them.

use cubewright_cube::{Cube3, Move, Size, Turn};
use cubewright_notation::{Alg, Reading};

/// The moves of a 3x3x3 that a method writes as text. It panics if they are not moves.
pub fn declared(text: &str) -> Vec<Move> {
    declared_for(Size::THREE, text)
}

pub fn declared_for(size: Size, text: &str) -> Vec<Move> {
    let reading = Reading { size: Some(size), ..Reading::default() };
    Alg::read(text, &reading).unwrap_or_else(|error| panic!("in {text}: {error}")).moves
}

/// The cube after some face turns.
pub fn after(cube: Cube3, moves: &[Move]) -> Cube3 {
    cube.after(moves.iter().copied().map(Turn::of_face))
}
