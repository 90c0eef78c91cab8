//! A plain recursive search, which shares nothing with the fast one but the cube. It is the tests' oracle.

use std::collections::HashMap;

use cubewright_cube::{Cube3, Turn};

use crate::Turning;

/// The exact distances of the positions near solved.
pub struct Oracle {
    turning: Turning,
    radius: usize,
    distances: HashMap<Cube3, usize>,
}

impl Oracle {
    /// Lists the positions within `radius`: 620,000 for 5 half turns, and 980,000 for 6 quarter turns.
    pub fn new(turning: Turning, radius: usize) -> Oracle {
        let mut distances = HashMap::from([(Cube3::SOLVED, 0)]);
        for depth in 0..radius {
            let shell: Vec<_> =
                distances.iter().filter(|&(_, &distance)| distance == depth).map(|(&cube, _)| cube).collect();
            for (cube, turn) in shell.into_iter().flat_map(|cube| Turn::all().map(move |turn| (cube, turn))) {
                if turning.length(&[turn]) == 1 {
                    distances.entry(cube * Cube3::of_turn(turn)).or_insert(depth + 1);
                }
            }
        }
        Oracle { turning, radius, distances }
    }

    /// The positions that it has listed, with their distances.
    pub fn near(&self) -> impl Iterator<Item = (Cube3, usize)> {
        self.distances.iter().map(|(&cube, &distance)| (cube, distance))
    }

    /// Every solution of just this length, in order, with U before D, R before L and F before B.
    pub fn solutions(&self, cube: Cube3, length: usize) -> Vec<Vec<Turn>> {
        let mut solutions = Vec::new();
        self.search(cube, length, &mut Vec::new(), &mut solutions);
        solutions
    }

    /// The length of a shortest solution.
    pub fn distance(&self, cube: Cube3) -> usize {
        (0..).take_while(|&length| self.solutions(cube, length).is_empty()).count()
    }

    fn search(&self, cube: Cube3, togo: usize, turns: &mut Vec<Turn>, solutions: &mut Vec<Vec<Turn>>) {
        if togo <= self.radius && self.distances.get(&cube).is_none_or(|&distance| distance > togo) {
            return;
        }
        if togo == 0 {
            solutions.push(turns.clone());
        }
        for turn in Turn::all() {
            let follows = |last: &Turn| last.face().axis() != turn.face().axis() || last.face() < turn.face();
            if let Some(left) =
                togo.checked_sub(self.turning.length(&[turn])).filter(|_| turns.last().is_none_or(follows))
            {
                turns.push(turn);
                self.search(cube * Cube3::of_turn(turn), left, turns, solutions);
                turns.pop();
            }
        }
    }
}
