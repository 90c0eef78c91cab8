//! The classes of cosets of the square group, in 16 bytes.
//!
//! A coset is the corners' twists, their permutation up to the group's 96, and each edge's flip and slice. The corners
//! have 918,540 values, whose classes and moves are tabulated; they pick the symmetry that the edges are seen through.

use std::sync::LazyLock;

use cubewright_cube::{Cube3, CubeVector, Metric, Shuffles, Symmetry, Turn, simd_level};
use cubewright_search::coordinate::{CORNERS, TWIST};
use cubewright_search::packed::EACH_BYTE;
use cubewright_search::{Classes, Coordinate, MoveSet, MoveTable, bits, mix};
use fearless_simd::{Simd, dispatch};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::{Class, Group, Marks, Model, Stabiliser};
use crate::orbit::{HALF_TURNS, Orbit, cubes};

/// For each permutation of the corners, which of the 420 cosets it is in.
static PLACES: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let [group, all] =
        [HALF_TURNS, "U, R, F, D"].map(|turns| Orbit::new(&cubes(turns), |cube| cube.corners()).members);
    let (mut places, mut count) = (vec![usize::MAX; CORNERS.count], 0);
    for first in all {
        if places[(CORNERS.of)(&first)] == usize::MAX {
            group.iter().for_each(|&element| places[(CORNERS.of)(&(element * first))] = count);
            count += 1;
        }
    }
    places
});

const CORNER_PART: Coordinate<Cube3> = Coordinate {
    count: 420 * TWIST.count,
    of: |cube| PLACES[(CORNERS.of)(cube)] * TWIST.count + (TWIST.of)(cube),
};

/// An edge's flip, whether it is in the UD slice, and if not, in which of the others.
const SEEN: u64 = 0x19 * EACH_BYTE;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Coset {
    edges: u64,
    corners: u32,
    nearer: u32,
}

impl Class for Coset {
    fn is_vacant(&self) -> bool {
        self.edges == 0
    }

    fn hash(&self) -> u64 {
        mix(mix(self.edges) ^ u64::from(self.corners))
    }

    fn is(&self, other: &Coset) -> bool {
        (self.edges == other.edges) & (self.corners == other.corners)
    }

    fn marks(&self) -> Marks {
        [self.nearer.into(), 0]
    }

    fn mark(&mut self, marks: Marks) {
        self.nearer |= marks[0] as u32;
    }
}

impl Coset {
    /// A cube whose edges are in the coset's slices, though many are the same piece.
    fn edges(&self) -> Cube3 {
        let byte = |place: usize| (self.edges >> (8 * (place % 8) + place / 8 * 2)) as u8 & SEEN as u8;
        Cube3::from_pieces([(0, 0); 8], std::array::from_fn(|place| (byte(place) & 15, byte(place) >> 4)))
    }
}

pub struct SquareCosets {
    table: MoveTable<Cube3>,
    classes: Classes,
    /// For each class of the corners and each turn: the next, and the symmetries that lead to its representative.
    next: Vec<[(u32, u64); Turn::COUNT]>,
    shuffles: Vec<Shuffles>,
    /// For each turn and symmetry, the way back.
    ways_back: Vec<[u32; Symmetry::COUNT]>,
    turns: Vec<Turn>,
}

impl SquareCosets {
    pub fn new(group: &Group) -> SquareCosets {
        let table = MoveTable::new(CORNER_PART, Cube3::SOLVED, &MoveSet::face_turns(Metric::Htm));
        let classes = Classes::new(&table, Symmetry::all());
        let turns: Vec<_> = group.moves.iter().copied().map(Turn::of_face).collect();
        let reduced =
            |value: u32| (classes.class(value as usize) as u32, classes.to_representative(value as usize));
        let row = |&value: &u32| {
            std::array::from_fn(|index| reduced(table.row(value as usize)[turns[index].index()]))
        };
        let images: Vec<_> = Symmetry::all().filter_map(|symmetry| group.mapped(symmetry)).collect();
        SquareCosets {
            next: classes.representatives().iter().map(row).collect(),
            shuffles: Symmetry::all().map(Shuffles::from).collect(),
            ways_back: group
                .inverses()
                .into_iter()
                .map(|back| std::array::from_fn(|by| images[by][back] as u32))
                .collect(),
            table,
            classes,
            turns,
        }
    }

    /// The class of a coset, and how many symmetries show it.
    #[inline(always)]
    fn class<S: Simd>(
        &self,
        edges: CubeVector<S>,
        (corners, symmetries): (u32, u64),
        marks: &[u32; Symmetry::COUNT],
    ) -> (Coset, usize) {
        let (mut least, mut count) = (Coset { edges: u64::MAX, corners, nearer: 0 }, 0);
        for symmetry in bits(symmetries) {
            let [first, last, _] = edges.mapped_without_twists(&self.shuffles[symmetry]).words();
            let all = first & SEEN | (last & SEEN) << 2;
            let edges = all & !(all >> 3 & (5 * EACH_BYTE));
            if edges < least.edges {
                (least, count) = (Coset { edges, corners, nearer: 0 }, 0);
            }
            if edges == least.edges {
                (least.nearer, count) = (least.nearer | marks[symmetry], count + 1);
            }
        }
        (least, count)
    }

    fn unmarked(&self, class: Option<&Coset>, moves: &[usize]) -> (Coset, usize) {
        let start = class.map_or(self.table.start(), |class| {
            self.classes.representatives()[class.corners as usize] as usize
        });
        let turns = moves.iter().map(|&index| self.turns[index]);
        let value = turns.clone().fold(start, |value, turn| self.table.row(value)[turn.index()] as usize);
        let corners = (self.classes.class(value) as u32, self.classes.to_representative(value));
        let edges = class.map_or(Cube3::SOLVED, Coset::edges).after(turns);
        dispatch!(simd_level(), simd => self.class(CubeVector::load(simd, &edges), corners, &[0; _]))
    }
}

impl Model for SquareCosets {
    type Class = Coset;

    fn after(&self, class: Option<&Coset>, moves: &[usize]) -> Coset {
        self.unmarked(class, moves).0
    }

    fn neighbours(&self, class: &Coset, moves: Marks, list: &mut Vec<Coset>) {
        dispatch!(simd_level(), simd => {
            let edges = CubeVector::load(simd, &class.edges());
            for index in bits(moves[0]) {
                let next = edges * CubeVector::load(simd, &Cube3::of_turn(self.turns[index]));
                list.push(self.class(next, self.next[class.corners as usize][index], &self.ways_back[index]).0);
            }
        })
    }

    fn stabiliser(&self, class: &Coset) -> Stabiliser {
        Stabiliser { symmetries: self.unmarked(Some(class), &[]).1, is_self_inverse: false }
    }
}
