//! A move set, laid out for a search on whole cubes.

use cubewright_cube::{Cube3, Hold, Move, Size, outer_turns};

use super::LONGEST;
use crate::{MoveSet, bits};

#[derive(Debug)]
pub struct Steps {
    pub set: MoveSet,
    pub cubes: Vec<Cube3>,
    /// Whether the cube is turned back after each move that turns its centres.
    keep_centres: bool,
    /// For each cost, how many canonical sequences have it.
    sequences: Vec<f64>,
}

impl Steps {
    pub fn new(set: MoveSet, keep_centres: bool) -> Steps {
        // By cost, and by first move.
        let mut starting: Vec<Vec<f64>> = Vec::new();
        for total in 0..=LONGEST {
            let count = |first: usize| match total.checked_sub(set.cost(first)) {
                None => 0.0,
                Some(0) => 1.0,
                Some(rest) => bits(set.successors(Some(first))).map(|next| starting[rest][next]).sum(),
            };
            starting.push((0..set.moves().len()).map(count).collect());
        }
        let effect = |&turn: &Move| match keep_centres {
            true => Cube3::of_moves(&{ Hold::FIRST }.unrotated(Size::THREE, outer_turns(Size::THREE, turn))),
            false => Cube3::of_moves(&[turn]),
        };
        Steps {
            cubes: set.moves().iter().map(effect).collect(),
            keep_centres,
            sequences: starting.iter().map(|counts| counts.iter().sum::<f64>().max(1.0)).collect(),
            set,
        }
    }

    /// The moves of a path, for someone who does not turn the cube back.
    pub fn moves(&self, path: &[u8]) -> Vec<Move> {
        let mut hold = Hold::FIRST;
        let made = |&step: &u8| {
            let turn = hold.0.map_move(self.set.moves()[usize::from(step)]);
            if self.keep_centres && turn.layers().contains(&1) {
                hold = hold.after(turn);
            }
            turn
        };
        path.iter().map(made).collect()
    }

    /// About how many nodes a search to that depth ends on.
    pub fn sequences(&self, cost: usize) -> f64 {
        self.sequences[cost]
    }
}
