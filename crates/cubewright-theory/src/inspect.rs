//! One position's place in the graph of the 3x3x3.
//!
//! A move changes the distance by at most 1, and in quarter turns by just 1. So each neighbour's distance takes one
//! bounded search, and neighbours that are alike up to symmetry and inversion share it.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use cubewright_cube::{CORNERS, Cube3, EDGES, Face, Size, Symmetry, Turn};
use cubewright_notation::Alg;
use cubewright_solvers::Turning;
use serde::Serialize;

/// What is known of a position. It is serialised as the command line's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// What is counted.
    pub metric: &'static str,
    /// The length of a shortest sequence that produces the position.
    pub distance: usize,
    /// One such sequence.
    pub generator: Alg,
    /// The moves that one can start with.
    pub starts_with: Vec<Alg>,
    /// The moves that one can end with.
    pub ends_with: Vec<Alg>,
    /// How many moves lead farther from solved when made before the position.
    pub left_branching: usize,
    /// How many do when made after it.
    pub right_branching: usize,
    /// Whether none does when made after it.
    pub local_maximum: bool,
    /// If so: `strong` if every move leads nearer, and otherwise `weak`.
    pub local_maximum_kind: Option<&'static str>,
    /// Whether its inverse is a local maximum.
    pub inverse_local_maximum: bool,
    /// If so, of which kind.
    pub inverse_local_maximum_kind: Option<&'static str>,
    /// How many times it must be made to come back to solved.
    pub order: u64,
    /// The cycles of its corners, and then of its edges. Pieces at home are left out.
    pub cycles: Vec<Cycle>,
    /// How many of the 48 symmetries leave it as it is, the identity included.
    pub symmetries: usize,
    /// How many turn it into its inverse.
    pub antisymmetries: usize,
}

/// Some pieces that take each other's places.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Cycle {
    /// Each of them goes to the place of the next.
    pub pieces: Vec<String>,
    /// The steps clockwise that a piece is turned when it has gone round: up to 2 for corners, and 1 for edges.
    pub twist: u8,
}

/// Inspects a cube. `solve` gives a shortest solution of a cube, if it has one of at most the given length.
pub fn inspect<E>(
    cube: Cube3,
    turning: Turning,
    mut solve: impl FnMut(Cube3, Option<usize>) -> Result<Option<Vec<Turn>>, E>,
) -> Result<Inspection, E> {
    let solution = solve(cube, None)?.expect("every cube has a solution");
    let (distance, mut known) = (turning.length(&solution), BTreeMap::new());
    let moves: Vec<_> = Turn::all().filter(|&turn| turning.length(&[turn]) == 1).collect();
    let class =
        |cube: Cube3| Symmetry::all().flat_map(|by| [cube.mapped(by), cube.inverse().mapped(by)]).min();
    let mut side = |cube: Cube3| {
        let (mut nearer, mut farther) = (Vec::new(), 0);
        for &turn in &moves {
            let next = cube.after([turn]);
            let class = class(next);
            let length = match known.get(&class) {
                Some(&length) => length,
                None => solve(next, Some(distance))?.map_or(distance + 1, |turns| turning.length(&turns)),
            };
            known.insert(class, length);
            match length.cmp(&distance) {
                Ordering::Less => nearer.push(turn),
                Ordering::Equal => {}
                Ordering::Greater => farther += 1,
            }
        }
        let kind = if nearer.len() == moves.len() { "strong" } else { "weak" };
        Ok((nearer, farther, (farther == 0).then_some(kind)))
    };
    let inverse = cube.inverse();
    let (undoing, right_branching, local_maximum_kind) = side(cube)?;
    let (starts_with, left_branching, inverse_local_maximum_kind) = side(inverse)?;
    let alg = |turns: &[Turn]| Alg::new(Size::THREE, turns.iter().map(|turn| turn.to_move()).collect());
    let each = |turns: Vec<Turn>| turns.chunks(1).map(alg).collect();
    let generator = alg(&solution.iter().rev().map(|turn| turn.inverse()).collect::<Vec<_>>());
    Ok(Inspection {
        metric: turning.metric().name(),
        distance,
        starts_with: each(starts_with),
        ends_with: each(moves.iter().copied().filter(|turn| undoing.contains(&turn.inverse())).collect()),
        left_branching,
        right_branching,
        local_maximum: local_maximum_kind.is_some(),
        local_maximum_kind,
        inverse_local_maximum: inverse_local_maximum_kind.is_some(),
        inverse_local_maximum_kind,
        order: cubewright_cube::order(Size::THREE, &generator.moves),
        cycles: [
            cycles(&CORNERS, &inverse.corners(), &cube.twists()),
            cycles(&EDGES, &inverse.edges(), &cube.flips()),
        ]
        .concat(),
        symmetries: Symmetry::all().filter(|&by| cube.mapped(by) == cube).count(),
        antisymmetries: Symmetry::all().filter(|&by| cube.mapped(by) == inverse).count(),
        generator,
    })
}

/// `places` has each piece's place, and `twists` how the piece in each place is turned.
fn cycles<const N: usize>(names: &[[Face; N]], places: &[u8], twists: &[u8]) -> Vec<Cycle> {
    let mut seen = vec![false; places.len()];
    let cycle = |start| {
        let round = std::iter::successors(Some(start), |&piece| Some(usize::from(places[piece])));
        let round: Vec<_> = round.take_while(|&piece| !std::mem::replace(&mut seen[piece], true)).collect();
        Cycle {
            pieces: round.iter().map(|&piece| names[piece].map(|face| face.to_string()).concat()).collect(),
            twist: round.iter().map(|&place| twists[place]).sum::<u8>() % N as u8,
        }
    };
    (0..places.len()).map(cycle).filter(|cycle| cycle.pieces.len() > 1 || cycle.twist > 0).collect()
}

impl std::fmt::Display for Cycle {
    /// As Singmaster writes it: `(URF UBR)+`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "({}){}", self.pieces.join(" "), ["", "+", "-"][usize::from(self.twist)])
    }
}
