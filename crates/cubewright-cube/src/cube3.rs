//! The 3x3x3 as a group element, in plain Rust. [`CubeVector`] is its fast twin.

use std::ops::Mul;
use std::sync::LazyLock;

use fearless_simd::dispatch;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::pieces::{CORNERS, EDGES};
use crate::{CubeVector, Face, Move, Pieces, Size, Symmetry, Turn, simd_level};

/// Corners start here, so that edges and corners each fill one 16-byte shuffle lane.
pub(crate) const CORNER_LANE: usize = 16;
/// The centres follow the corners in their lane.
const CENTRES: usize = CORNER_LANE + 8;
pub(crate) const PIECE: u8 = 0x0f;
/// One step of orientation in a place's byte.
pub(crate) const STEP: u8 = 0x10;

/// The pieces of a 3x3x3. Its centres are at home, unless [`Cube3::of_moves`] has moved them.
///
/// A byte for each place holds the piece that is there, and above it how many steps clockwise the
/// piece's first sticker is from the place's first. `a * b` is `a` and then `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(32))]
pub struct Cube3(pub(crate) [u8; 32]);

/// A clockwise quarter turn of each layer below U, R and F.
static LAYERS: LazyLock<[[Cube3; 3]; 3]> = LazyLock::new(|| {
    [Face::U, Face::R, Face::F].map(|face| {
        let layer_of = |faces: &[Face]| {
            1 + usize::from(faces.contains(&face.opposite())) - usize::from(faces.contains(&face))
        };
        [0, 1, 2].map(|layer| Cube3::carried(Symmetry::quarter_turn(face), |faces| layer_of(faces) == layer))
    })
});

static TURNS: LazyLock<[Cube3; Turn::COUNT]> =
    LazyLock::new(|| std::array::from_fn(|index| Cube3::of_moves(&[Turn::from_index(index).to_move()])));

static SYMMETRIES: LazyLock<[Cube3; Symmetry::COUNT]> =
    LazyLock::new(|| std::array::from_fn(|index| Cube3::carried(Symmetry::from_index(index), |_| true)));

impl Cube3 {
    /// Every piece at home. Unused bytes hold their own place, so that shuffles leave them alone.
    pub const SOLVED: Cube3 = {
        let mut bytes = [0; 32];
        let mut place = 0;
        while place < 32 {
            bytes[place] = place as u8 & PIECE;
            place += 1;
        }
        Cube3(bytes)
    };

    /// The cube with these (piece, orientation) pairs, in the orders of [`CORNERS`] and [`EDGES`]. Nothing
    /// checks that it can be solved.
    #[inline]
    pub fn from_pieces(corners: [(u8, u8); 8], edges: [(u8, u8); 12]) -> Cube3 {
        let mut cube = Cube3::SOLVED;
        let pack = |(piece, orientation)| piece + orientation * STEP;
        cube.0[..12].copy_from_slice(&edges.map(pack));
        cube.0[CORNER_LANE..][..8].copy_from_slice(&corners.map(pack));
        cube
    }

    /// The pieces whose faces are `chosen`, carried to where `symmetry` takes them.
    fn carried(symmetry: Symmetry, chosen: impl Fn(&[Face]) -> bool) -> Cube3 {
        fn carry<const N: usize>(
            lane: &mut [u8],
            places: &[[Face; N]],
            by: Symmetry,
            chosen: impl Fn(&[Face]) -> bool,
        ) {
            for (piece, faces) in places.iter().enumerate().filter(|(_, faces)| chosen(&faces[..])) {
                let image = faces.map(|face| by.face(face));
                for (byte, place) in lane.iter_mut().zip(places) {
                    if image.iter().all(|face| place.contains(face)) {
                        let orientation = place.iter().take_while(|&&face| face != image[0]).count();
                        *byte = piece as u8 + orientation as u8 * STEP;
                    }
                }
            }
        }
        let mut cube = Cube3::SOLVED;
        carry(&mut cube.0, &EDGES, symmetry, &chosen);
        carry(&mut cube.0[CORNER_LANE..], &CORNERS, symmetry, &chosen);
        carry(&mut cube.0[CENTRES..], &Face::ALL.map(|face| [face]), symmetry, &chosen);
        cube.0[CENTRES..][..6].iter_mut().for_each(|centre| *centre = *centre % 8 + 8);
        cube
    }

    /// What any moves of a 3x3x3 make of a solved one. Slices, wide turns and rotations move its centres.
    pub fn of_moves(moves: &[Move]) -> Cube3 {
        let quarters = |turn: &Move| {
            let turn = turn.from_positive_face(Size::THREE);
            std::iter::repeat_n(&LAYERS[turn.face.index()][turn.layers()], turn.amount.quarters()).flatten()
        };
        moves.iter().flat_map(quarters).fold(Cube3::SOLVED, |cube, &quarter| cube * quarter)
    }

    /// Each place's byte, with its stickers' places in a facelet string.
    pub(crate) fn places() -> impl Iterator<Item = (usize, &'static [usize])> + Clone {
        let pieces = Pieces::of(Size::THREE);
        let edges = (0..).zip(pieces.edges.iter().flatten().map(|edge| &edge[..]));
        let corners = (CORNER_LANE..).zip(pieces.corners.iter().map(|corner| &corner[..]));
        edges.chain(corners).chain((CENTRES..).zip(pieces.fixed_centres.iter().flat_map(|six| six.chunks(1))))
    }

    /// One face turn from solved.
    pub fn of_turn(turn: Turn) -> Cube3 {
        TURNS[turn.index()]
    }

    /// Where a symmetry carries the pieces. It is no state of the cube, but a factor of [`Cube3::mapped`]:
    /// `of_symmetry(s.inverse()) * cube * of_symmetry(s)` is right but for the twists under a reflection.
    pub fn of_symmetry(symmetry: Symmetry) -> Cube3 {
        SYMMETRIES[symmetry.index()]
    }

    /// As [`CubeVector::words`].
    pub fn words(&self) -> [u64; 3] {
        let word = |place: usize| u64::from_le_bytes(self.0.as_chunks().0[place]);
        [word(0), word(1) & 0xffff_ffff, word(2)]
    }

    /// A uniformly random solvable cube.
    pub fn random(rng: &mut impl Rng) -> Cube3 {
        Cube3::random_in(rng, &[0, 1, 2, 3, 4, 5, 6, 7], &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11])
    }

    /// A uniformly random solvable cube that is solved but for these places of [`CORNERS`] and [`EDGES`].
    pub fn random_in(rng: &mut impl Rng, corners: &[u8], edges: &[u8]) -> Cube3 {
        fn shuffled<const N: usize>(rng: &mut impl Rng, places: &[u8], ways: u8) -> [(u8, u8); N] {
            let mut pieces: Vec<_> = places.iter().map(|&piece| (piece, rng.random_range(0..ways))).collect();
            pieces.shuffle(rng);
            if let [first, others @ ..] = &mut pieces[..] {
                first.1 = (ways - others.iter().map(|piece| piece.1).sum::<u8>() % ways) % ways;
            }
            let mut all = std::array::from_fn(|piece| (piece as u8, 0));
            places.iter().zip(pieces).for_each(|(&place, piece)| all[usize::from(place)] = piece);
            all
        }
        let mut cube = Cube3::from_pieces(shuffled(rng, corners, 3), shuffled(rng, edges, 2));
        if !cube.parities_agree() {
            let (lane, places) = if edges.len() > 1 { (0, edges) } else { (CORNER_LANE, corners) };
            cube.0[lane..].swap(places[0].into(), places[1].into());
        }
        cube
    }

    /// Whether corners and edges are both evenly or both oddly permuted, as every turn leaves them.
    pub fn parities_agree(&self) -> bool {
        self.is_odd() == is_odd(&self.edges())
    }

    /// Whether it takes an odd number of quarter turns.
    pub fn is_odd(&self) -> bool {
        is_odd(&self.corners())
    }

    /// The corner in each place of [`CORNERS`].
    pub fn corners(&self) -> [u8; 8] {
        std::array::from_fn(|place| self.0[CORNER_LANE + place] & PIECE)
    }

    /// The clockwise twist of the corner in each place.
    pub fn twists(&self) -> [u8; 8] {
        std::array::from_fn(|place| self.0[CORNER_LANE + place] / STEP)
    }

    /// The edge in each place of [`EDGES`].
    pub fn edges(&self) -> [u8; 12] {
        std::array::from_fn(|place| self.0[place] & PIECE)
    }

    /// The flip of the edge in each place. Only quarter turns of F and B change it.
    pub fn flips(&self) -> [u8; 12] {
        std::array::from_fn(|place| self.0[place] / STEP)
    }

    /// The same pieces in the same places, with no twists or flips.
    pub fn unoriented(self) -> Cube3 {
        Cube3(self.0.map(|byte| byte & PIECE))
    }

    /// This cube, but for its edges.
    pub fn with_edges_of(mut self, other: &Cube3) -> Cube3 {
        self.0[..CORNER_LANE].copy_from_slice(&other.0[..CORNER_LANE]);
        self
    }

    /// The cube after these turns.
    pub fn after(self, turns: impl IntoIterator<Item = Turn>) -> Cube3 {
        let cubes = &*TURNS;
        dispatch!(simd_level(), simd => {
            let mut cube = CubeVector::load(simd, &self);
            for turn in turns {
                cube = cube * CubeVector::load(simd, &cubes[turn.index()]);
            }
            cube.store()
        })
    }

    /// The cube that undoes this one.
    pub fn inverse(self) -> Cube3 {
        let mut inverse = Cube3::SOLVED;
        for place in (0..12).chain(CORNER_LANE..CENTRES + 6) {
            let byte = self.0[place];
            inverse.0[(place & CORNER_LANE) + usize::from(byte & PIECE)] =
                byte & !PIECE | place as u8 & PIECE;
        }
        inverse.with_twists_negated()
    }

    /// The cube that the mapped scramble would make.
    pub fn mapped(self, symmetry: Symmetry) -> Cube3 {
        let renamed = Cube3::of_symmetry(symmetry.inverse()) * self;
        let renamed = if symmetry.is_reflection() { renamed.with_twists_negated() } else { renamed };
        renamed * Cube3::of_symmetry(symmetry)
    }

    fn with_twists_negated(mut self) -> Cube3 {
        for byte in &mut self.0[CORNER_LANE..] {
            *byte = *byte & PIECE | (*byte & STEP) << 1 | (*byte >> 1 & STEP);
        }
        self
    }
}

/// Whether an odd number of pairs is out of order, among distinct pieces below 32.
pub fn is_odd(pieces: &[u8]) -> bool {
    let mut seen = 0_u32;
    let larger_before = |&piece: &u8| {
        seen |= 1 << piece;
        seen >> piece >> 1
    };
    pieces.iter().map(larger_before).fold(0, |all, larger| all ^ larger).count_ones() % 2 == 1
}

/// A whole turn of orientation in each byte: two steps for edges, three for corners.
pub(crate) const FULL_TURN: [u8; 32] = {
    let mut bytes = [2 * STEP; 32];
    let mut place = CORNER_LANE;
    while place < 32 {
        bytes[place] = 3 * STEP;
        place += 1;
    }
    bytes
};

impl Mul for Cube3 {
    type Output = Cube3;

    fn mul(self, next: Cube3) -> Cube3 {
        Cube3(std::array::from_fn(|place| {
            let source = (place & CORNER_LANE) + usize::from(next.0[place] & PIECE);
            let byte = self.0[source] + (next.0[place] & !PIECE);
            if byte >= FULL_TURN[place] { byte - FULL_TURN[place] } else { byte }
        }))
    }
}
