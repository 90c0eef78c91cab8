//! Reduction with no search: each step is read from a small table, so it ends at once.

use cubewright_cube::{Cube, Face, Move, Size, Symmetry};
use cubewright_search::coordinate::combination;
use cubewright_search::{Context, Coordinate, DistanceTable, Graph, MoveSet, MoveTable, Run, State, Stop};

use super::Counting;
use super::cube4::{Cube4, as_three};
use super::first::First;
use super::pairing::Pairings;
use super::third::colouring;
use crate::Leg;
use crate::sequence::declared_for;

const OLL_PARITY: &str = "2R2 B2 U2 2L U2 2R' U2 2R U2 F2 2R F2 2L' B2 2R2";
const PLL_PARITY: &str = "2R2 U2 2R2 Uw2 2R2 2U2";

/// Which of the 16 centres around R's axis belong on the same axis as the first.
const SIDES: Coordinate<Cube4> = Coordinate {
    count: 6435,
    of: |cube| {
        combination(
            cube.on([Face::U, Face::F, Face::D, Face::B])
                .skip(1)
                .map(|colour| colour % 3 == cube.centres[0] % 3),
        )
    },
};

/// Which centres have the colours of U, R and F: on the upright axis, and on the other two.
const UPRIGHT: Coordinate<Cube4> = Coordinate { count: 70, of: |cube| positive(cube, Face::U) };
const AROUND: Coordinate<Cube4> =
    Coordinate { count: 70 * 70, of: |cube| positive(cube, Face::R) * 70 + positive(cube, Face::F) };

fn positive(cube: &Cube4, face: Face) -> usize {
    combination(cube.on([face, face.opposite()]).map(|colour| colour < 3))
}

/// Both coordinates as one graph.
struct Faces([MoveTable<Cube4>; 2]);

impl Faces {
    fn vertex(&self, cube: &Cube4) -> usize {
        self.0[0].value(cube) * UPRIGHT.count + self.0[1].value(cube)
    }
}

impl Graph for Faces {
    fn vertices(&self) -> usize {
        AROUND.count * UPRIGHT.count
    }

    fn costs(&self) -> &[u8] {
        self.0[0].costs()
    }

    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let rows = self.0[0].row(vertex / UPRIGHT.count).iter().zip(self.0[1].row(vertex % UPRIGHT.count));
        rows.map(|(&around, &upright)| around as usize * UPRIGHT.count + upright as usize)
    }
}

/// The tables of the reduction, for one metric. They take about a tenth of a second to make.
pub struct Reducer {
    counting: Counting,
    first: &'static First,
    sides: (MoveTable<Cube4>, DistanceTable),
    faces: (MoveSet, Faces, DistanceTable),
    pairings: Pairings,
    parities: [Vec<Move>; 2],
}

impl Reducer {
    /// Makes the tables.
    pub fn new(counting: Counting, context: &Context) -> Result<Reducer, Stop> {
        let sides = MoveTable::new(SIDES, Cube4::solved(), &counting.moves().second[0]);
        let to_axes = DistanceTable::build(&sides, &[sides.start()], context)?;
        let moves = counting
            .set_of(["U R F D L B Uw2 Rw2 Fw2", "U R F D L B 2U2 2D2 2R2 2L2 2F2 2B2"][counting as usize]);
        let faces =
            Faces([AROUND, UPRIGHT].map(|coordinate| MoveTable::new(coordinate, Cube4::solved(), &moves)));
        let held = ["", "x2", "y2", "z2"]
            .map(|rotation| faces.vertex(&Cube4::solved().after(declared_for(Size::FOUR, rotation))));
        let to_faces = DistanceTable::build(&faces, &held, context)?;
        Ok(Reducer {
            counting,
            first: First::of(counting, context)?,
            sides: (sides, to_axes),
            faces: (moves, faces, to_faces),
            pairings: Pairings::new(counting),
            parities: [OLL_PARITY, PLL_PARITY].map(|text| declared_for(Size::FOUR, text)),
        })
    }

    /// Centres, edges, and each parity that occurs, worked out for the cube as it looks after that rotation. The
    /// moves are for the cube as it is held.
    pub fn reduce(&self, cube: &Cube, view: Symmetry, run: &Run<'_>) -> Vec<Leg> {
        let (mut seen, mut moves, mut legs) = (Cube4::new(cube).seen_through(view), Vec::new(), Vec::new());
        let make = |seen: &mut Cube4, moves: &mut Vec<Move>, turns: Vec<Move>| {
            moves.extend(turns.iter().map(|&turn| view.inverse().map_move(turn)));
            *seen = seen.after(turns);
        };
        let of = |set: &MoveSet, steps: Vec<usize>| {
            Vec::from_iter(steps.into_iter().map(|step| set.moves()[step]))
        };
        let (all, (sides, to_axes), (set, faces, to_faces)) =
            (&self.counting.moves().first, &self.sides, &self.faces);

        let marks = [0, 1, 2]
            .map(|axis| seen.marks(axis))
            .into_iter()
            .min_by_key(|&marks| self.first.distance(marks));
        make(&mut seen, &mut moves, of(all, self.first.shortest(marks.unwrap_or_default())));
        let turns = of(&self.counting.moves().second[0], to_axes.path(sides, sides.value(&seen)));
        make(&mut seen, &mut moves, turns);
        let renamed =
            |colour: u8| colouring(&seen).inverse().face(Face::ALL[usize::from(colour)]).index() as u8;
        let turns = of(
            set,
            to_faces.path(faces, faces.vertex(&Cube4 { centres: seen.centres.map(renamed), ..seen })),
        );
        make(&mut seen, &mut moves, turns);
        legs.push(Leg::new("centres", None, std::mem::take(&mut moves), run));

        while let Some(turns) = self.pairings.next(&seen) {
            make(&mut seen, &mut moves, turns.into());
        }
        legs.push(Leg::new("edges", None, moves, run));
        legs.extend(seen.odd_wings().then(|| Leg::new("OLL parity", None, self.parities[0].clone(), run)));
        let reduced = legs.iter().fold(cube.stickers().clone(), |stickers, leg| stickers.after(&leg.moves));
        legs.extend(
            Cube::try_from(as_three(&reduced))
                .is_err()
                .then(|| Leg::new("PLL parity", None, self.parities[1].clone(), run)),
        );
        legs
    }
}
