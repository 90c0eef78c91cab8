//! The parts that a method's answer comes in.

use std::time::Duration;

use cubewright_cube::Move;
use cubewright_search::Run;

/// One stage of a solution. Its last moves may merge with the next one's first.
#[derive(Clone, Debug)]
pub struct Leg {
    /// What the stage is called.
    pub name: &'static str,
    /// What a person would call the position that it starts from.
    pub case: Option<String>,
    /// Its moves.
    pub moves: Vec<Move>,
    /// The time that the run had taken at its end.
    pub time: Duration,
    /// The positions that the run had looked at by then.
    pub nodes: u64,
}

impl Leg {
    pub(crate) fn new(name: &'static str, case: Option<String>, moves: Vec<Move>, run: &Run<'_>) -> Leg {
        Leg { name, case, moves, time: run.elapsed(), nodes: run.nodes }
    }
}
