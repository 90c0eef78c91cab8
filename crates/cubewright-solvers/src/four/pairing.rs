//! Edge pairing as people do it: slice, replace an edge, slice back. That pairs two edges at once, or three.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use cubewright_cube::{Move, Size, Symmetry, invert};
use cubewright_search::State;

use super::Counting;
use super::cube4::{Cube4, LANE, Wings};
use crate::sequence::declared_for;

/// What goes between the slices. The last flips the edge, for when only two are left.
const REPLACEMENTS: [&str; 4] = ["R U R'", "R U' R'", "R U2 R'", "R U R' F R' F' R"];

/// For each way that two or three edges can have each other's wings: the cheapest algorithm with its set-up.
pub struct Pairings(HashMap<Wings, (usize, Vec<Move>)>);

impl Pairings {
    pub fn new(counting: Counting) -> Pairings {
        let (slice, set_ups) = (["Uw", "2U"][counting as usize], counting.set_of("U R F D L B"));
        let mut waiting = BinaryHeap::new();
        for (replacement, symmetry) in
            REPLACEMENTS.iter().flat_map(|text| Symmetry::all().map(move |symmetry| (text, symmetry)))
        {
            for text in [format!("{slice} {replacement} {slice}'"), format!("{slice}' {replacement} {slice}")]
            {
                let moves = Vec::from_iter(
                    declared_for(Size::FOUR, &text).into_iter().map(|turn| symmetry.map_move(turn)),
                );
                waiting.push(Reverse((
                    counting.metric().length(Size::FOUR, &moves),
                    Cube4::solved().after(invert(&moves)).wings,
                    moves,
                )));
            }
        }
        let mut cases = HashMap::new();
        while let Some(Reverse((cost, wings, moves))) = waiting.pop() {
            let cube = Cube4 { wings, ..Cube4::solved() };
            if cases.contains_key(&cube.partners()) {
                continue;
            }
            for (step, &turn) in set_ups.moves().iter().enumerate() {
                let earlier = cube.moved(turn.inverse());
                if !cases.contains_key(&earlier.partners()) {
                    waiting.push(Reverse((
                        cost + set_ups.cost(step),
                        earlier.wings,
                        [&[turn], &moves[..]].concat(),
                    )));
                }
            }
            cases.insert(cube.partners(), (cost, moves));
        }
        Pairings(cases)
    }

    /// The algorithm that pairs the most edges for its cost, unless all are paired.
    pub fn next(&self, cube: &Cube4) -> Option<&[Move]> {
        let (partners, solved) = (cube.partners().map(usize::from), Cube4::solved().partners());
        let choice = |edge: usize| {
            let (a, b) = (partners[edge], partners[edge + LANE]);
            let mut case = solved;
            for (one, other) in [(a ^ LANE, b ^ LANE), (edge, a), (edge + LANE, b)] {
                (case[one], case[other]) = (other as u8, one as u8);
            }
            let paired = 2 + usize::from(a != b ^ LANE && partners[a ^ LANE] == b ^ LANE);
            let (cost, moves) = &self.0[&case];
            (6 * cost / paired, &moves[..])
        };
        (0..12)
            .filter(|&edge| partners[edge] != edge + LANE)
            .map(choice)
            .min_by_key(|choice| choice.0)
            .map(|choice| choice.1)
    }
}
