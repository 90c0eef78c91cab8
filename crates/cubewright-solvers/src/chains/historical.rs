//! The algorithms that first bounded God's number. See docs/methods.md.

use cubewright_cube::{Amount, Face, Turn};
use cubewright_search::Goal;

use super::{ALL_TURNS, Link};

const DOMINO: &str = "U D R2 L2 F2 B2";

/// <U, D, R, L, F2, B2>.
pub(crate) fn edges_oriented() -> Goal {
    Goal::ANYTHING.oriented(Goal::EDGES)
}

/// <U, D, R2, L2, F2, B2>.
pub fn domino() -> Goal {
    edges_oriented().oriented(Goal::CORNERS).among("FR FL BL BR")
}

/// <U2, D2, R2, L2, F2, B2>. Only a sixth of the cubes with just opposite colours on each face are in it.
pub fn squares() -> Goal {
    domino().among("UF UB DF DB").corners_within(Face::ALL.map(|face| Turn::new(face, Amount::Half)))
}

/// Thistlethwaite, 1979.
pub fn thistlethwaite_blocks() -> Vec<Link> {
    let block = Goal::ANYTHING.solved("ULB DBL BL UB UL DB DL");
    let oriented = block.clone().oriented(Goal::EDGES);
    let edges = oriented.clone().solved("UF FL DF");
    let corners = edges.clone().solved("UFL DLF");
    vec![
        Link::new("2x2x3 block", ALL_TURNS, block),
        Link::new("orient edges", ALL_TURNS, oriented).remembered(),
        Link::new("front edges", ALL_TURNS, edges).remembered(),
        Link::new("front corners", ALL_TURNS, corners.clone()).remembered(),
        Link::new("right edges", ALL_TURNS, corners.solved(Goal::EDGES)).remembered(),
        Link::deep("right corners").remembered(),
    ]
}

fn into_domino() -> Vec<Link> {
    vec![
        Link::new("orient edges", ALL_TURNS, edges_oriented()),
        Link::new("domino group", "U D R L F2 B2", domino()),
    ]
}

/// Thistlethwaite, 1980: at most 7 + 10 + 13 + 15 moves.
pub fn thistlethwaite() -> Vec<Link> {
    let rest = [
        Link::new("square group", DOMINO, squares()),
        Link::new("finish", "U2 D2 R2 L2 F2 B2", Goal::whole()),
    ];
    into_domino().into_iter().chain(rest).collect()
}

/// Kloosterman, 1990: at most 7 + 10 + 8 + 18 moves, less one at the last join.
pub fn kloosterman() -> Vec<Link> {
    let layers = domino().among("URF UFL ULB UBR UR UF UL UB");
    let rest = [Link::new("layers", DOMINO, layers), Link::new("finish", DOMINO, Goal::whole())];
    into_domino().into_iter().chain(rest).collect()
}

/// Reid, 1992: at most 8 + 13 + 19 moves, less one at the last join.
pub fn reid() -> Vec<Link> {
    const BLOCK: &str = "DBL DB DL BL";
    vec![
        Link::new("2x2x2 block", ALL_TURNS, Goal::ANYTHING.solved(BLOCK)),
        Link::new("domino group", "U R F", domino().solved(BLOCK)),
        Link::new("finish", "U R2 F2", Goal::whole()),
    ]
}

/// Kunkle and Cooperman, 2007: at most 16 + 13 moves.
pub fn kunkle_cooperman() -> Vec<Link> {
    vec![Link::new("square group", ALL_TURNS, squares()), Link::new("finish", ALL_TURNS, Goal::whole())]
}
