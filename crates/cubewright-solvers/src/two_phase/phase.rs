//! What each phase sees of a cube, up to the 16 symmetries that keep H.
//!
//! One coordinate, read straight from the cube's bytes, picks a symmetry: the twist in phase 1 (168 classes)
//! and the corners in phase 2 (2,768). The cube is mapped through it by two shuffles, and what matters of the
//! result is the key to a filter. There are no move tables, so all of this stays in the first-level cache.

use cubewright_cube::{Cube3, CubeVector, Metric, Symmetry, Turn};
use cubewright_search::{
    Classes, Context, Coordinate, DistanceTable, Graph, MoveSet, MoveTable, Stop, coordinate,
};
use fearless_simd::Simd;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::turns::{After, Rule, Stroke, Turns, is_in_h};
use cubewright_search::packed::{EACH_BYTE, Ranks, twist};

/// What a phase's coordinate says of a cube.
#[derive(Clone, Copy)]
pub struct Sighting {
    /// The coordinate's value.
    pub value: usize,
    /// The symmetry that takes it to its class's representative.
    pub symmetry: u8,
    /// The class, where the mapped cube does not show it.
    pub class: u8,
    /// The goal is at least this many cheapest strokes away.
    pub distance: u8,
}

pub trait Phase: Sync {
    /// Whether a walk may reach the goal with turns to spare.
    const MAY_END_EARLY: bool;

    /// The turns that the phase makes.
    fn rule(turns: &Turns) -> &Rule;

    fn sight<S: Simd>(&self, cube: CubeVector<S>) -> Sighting;

    /// Names what the phase sees of a cube that has been mapped to its class's representative.
    fn key<S: Simd>(mapped: CubeVector<S>, class: u8) -> u64;
}

/// The bits of an edge's byte that say whether it is flipped, and whether it belongs in the slice.
const FLIP_AND_SLICE: u64 = 0x18 * EACH_BYTE;

fn classes(coordinate: Coordinate<Cube3>, moves: &MoveSet) -> (MoveTable<Cube3>, Classes) {
    let table = MoveTable::new(coordinate, Cube3::SOLVED, moves);
    let classes = Classes::new(&table, Symmetry::upright());
    (table, classes)
}

/// Whether a cube is in H.
pub fn is_cube_in_h(cube: &Cube3) -> bool {
    cube.unoriented() == *cube && cube.edges()[8..].iter().all(|&edge| edge >= 8)
}

/// Phase 1, which sees the cube's coset of H.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct IntoH {
    /// Each twist's symmetry and class.
    pub twists: [[u8; 2]; coordinate::TWIST.count.next_multiple_of(32)],
}

impl IntoH {
    pub fn fill(&mut self) -> Classes {
        let (_, classes) = classes(coordinate::TWIST, &MoveSet::face_turns(Metric::Htm));
        for (twist, entry) in self.twists[..coordinate::TWIST.count].iter_mut().enumerate() {
            *entry = [classes.to_representative(twist).trailing_zeros() as u8, classes.class(twist) as u8];
        }
        classes
    }
}

impl Phase for IntoH {
    const MAY_END_EARLY: bool = false;

    #[inline(always)]
    fn rule(turns: &Turns) -> &Rule {
        &turns.any
    }

    #[inline(always)]
    fn sight<S: Simd>(&self, cube: CubeVector<S>) -> Sighting {
        let value = twist(cube.words()[2]);
        let [symmetry, class] = self.twists[value];
        Sighting { value, symmetry, class, distance: 0 }
    }

    #[inline(always)]
    fn key<S: Simd>(mapped: CubeVector<S>, class: u8) -> u64 {
        let [edges, slice, _] = mapped.words();
        // One edge follows from the other eleven, which frees its byte for the twist's class.
        let edges = (edges & FLIP_AND_SLICE) << 8 | (slice & FLIP_AND_SLICE) << 10;
        edges | u64::from(class)
    }
}

/// Phase 2, which sees all of a cube in H.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct InsideH {
    ranks: Ranks,
    /// For each rank: the symmetry, and above it the distance of the corners alone.
    corners: [u8; coordinate::CORNERS.count],
}

/// The corners' permutations, joined by the strokes of H.
struct CornerGraph<'a> {
    table: &'a MoveTable<Cube3>,
    /// Each stroke's turns, by their places in a row of the table.
    columns: Vec<Vec<usize>>,
    costs: Vec<u8>,
}

impl Graph for CornerGraph<'_> {
    fn vertices(&self) -> usize {
        coordinate::CORNERS.count
    }

    fn costs(&self) -> &[u8] {
        &self.costs
    }

    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.columns
            .iter()
            .map(move |turns| turns.iter().fold(vertex, |at, &turn| self.table.row(at)[turn] as usize))
    }
}

impl InsideH {
    pub fn fill(&mut self, turns: &Turns, context: &Context) -> Result<Classes, Stop> {
        let moves = MoveSet::of_turns(Turn::all().filter(|&turn| is_in_h(turn)), Metric::Htm);
        let (table, classes) = classes(coordinate::CORNERS, &moves);
        let column = |turn: &Turn| moves.moves().iter().take_while(|&&other| other != turn.to_move()).count();
        let strokes = || Stroke::all_of(turns.inside_h.allowed(After::NOTHING, 0));
        let graph = CornerGraph {
            table: &table,
            columns: strokes().map(|stroke| turns.of_stroke(stroke).iter().map(column).collect()).collect(),
            costs: strokes().map(|stroke| turns.cost(stroke) as u8).collect(),
        };
        let distances = DistanceTable::build(&graph, &[table.start()], context)?;
        for (rank, entry) in self.corners.iter_mut().enumerate() {
            let distance = distances.distance(rank).expect("H has them all");
            *entry = classes.to_representative(rank).trailing_zeros() as u8
                | (turns.pace.place(distance.into()) as u8).min(15) << 4;
        }
        self.ranks.fill();
        Ok(classes)
    }
}

impl Phase for InsideH {
    const MAY_END_EARLY: bool = true;

    #[inline(always)]
    fn rule(turns: &Turns) -> &Rule {
        &turns.inside_h
    }

    #[inline(always)]
    fn sight<S: Simd>(&self, cube: CubeVector<S>) -> Sighting {
        let value = self.ranks.of(cube.words()[2]);
        let entry = self.corners[value];
        Sighting { value, symmetry: entry % 16, class: 0, distance: entry / 16 }
    }

    #[inline(always)]
    fn key<S: Simd>(mapped: CubeVector<S>, _class: u8) -> u64 {
        let [edges, slice, corners] = mapped.words();
        edges | corners << 3 | (slice & (3 * EACH_BYTE)) << 6
    }
}
