//! The classes of the 3x3x3 under face turns, in 16 bytes.
//!
//! A frame is a symmetry, with or without inversion. To try all 96 would take 96 conjugations. But a hash of the
//! corners that is a sum over their places can be taken in all frames at once, as eight additions of rows. Only
//! the frames with the least hash are then tried, and nearly always there is one.

use cubewright_cube::{Cube3, CubeVector, Shuffles, Symmetry, simd_level};
use cubewright_search::packed::{EACH_BYTE, twist};
use cubewright_search::{bits, mix};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::{Class, Group, Marks, Model, Stabiliser};

const FRAMES: usize = 2 * Symmetry::COUNT;
const MOVES: u64 = (1 << 18) - 1;
/// The second word has 27 bits of the position, this bit, and the marks.
const IS_SYMMETRIC: u64 = 1 << 27;
const MARKS: u32 = 28;

/// The last edge and the first twist follow from the others, and are left out.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Packed([u64; 2]);

impl Packed {
    #[inline(always)]
    fn new([edges, slice, corners]: [u64; 3]) -> Packed {
        let first =
            edges & (0x0f * EACH_BYTE) | (corners & (7 * EACH_BYTE)) << 4 | (edges & (0x10 * EACH_BYTE)) << 3;
        let twist = twist(corners) as u64;
        Packed([first, twist << 15 | slice & 31 | slice >> 3 & 31 << 5 | slice >> 6 & 31 << 10])
    }

    #[inline(always)]
    fn cube(self) -> Cube3 {
        let (mut corners, mut edges) = ([(0, 0); 8], [(0, 0); 12]);
        let mut twist = (self.0[1] >> 15 & 0xfff) as u16;
        for (place, byte) in self.0[0].to_le_bytes().into_iter().enumerate().rev() {
            (edges[place], corners[place]) = ((byte & 15, byte >> 7), (byte >> 4 & 7, (twist % 3) as u8));
            twist /= 3;
        }
        for place in 0..3 {
            let byte = (self.0[1] >> (5 * place)) as u8;
            edges[8 + place] = (byte & 15, byte >> 4 & 1);
        }
        edges[11] = edges.iter().fold((0, 0), |last, edge| (last.0 ^ edge.0, last.1 ^ edge.1));
        corners[0].1 = 2 * corners.iter().map(|corner| corner.1).sum::<u8>() % 3;
        Cube3::from_pieces(corners, edges)
    }
}

impl Class for Packed {
    #[inline(always)]
    fn is_vacant(&self) -> bool {
        self.0[0] == 0
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        let product = u128::from(self.0[0]) * u128::from((self.0[1] << (64 - MARKS)) ^ 0x9e37_79b9_7f4a_7c15);
        mix(product as u64 ^ (product >> 64) as u64)
    }

    #[inline(always)]
    fn is(&self, other: &Packed) -> bool {
        (self.0[0] ^ other.0[0]) | (self.0[1] ^ other.0[1]) << (64 - MARKS) == 0
    }

    #[inline(always)]
    fn marks(&self) -> Marks {
        [self.0[1] >> MARKS & MOVES, self.0[1] >> (MARKS + 18)]
    }

    #[inline(always)]
    fn mark(&mut self, marks: Marks) {
        self.0[1] |= marks[0] << MARKS | marks[1] << (MARKS + 18);
    }
}

/// What one corner adds to the hash in each frame.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([[u16; 32]; 3]);

pub struct Faces {
    level: Level,
    /// Each move, and its inverse.
    moves: Vec<[Cube3; 2]>,
    /// For each move and frame, the way back as it stands in [`Packed`].
    ways_back: Vec<[u64; FRAMES]>,
    shuffles: Vec<Shuffles>,
    /// For each place, a row for each piece and twist. They just fit the nearest cache.
    rows: Box<[Row; 7 * 24 + 32]>,
    /// The frames that keep the moves, and a hash with the greatest value in all others.
    frames: u128,
    barred: Row,
}

impl Faces {
    pub fn new(group: &Group) -> Faces {
        let seen = |cube: Cube3| if group.has_edges { cube } else { cube.with_edges_of(&Cube3::SOLVED) };
        let moves = group.moves.iter().map(|&turn| seen(Cube3::of_moves(&[turn])));
        let images: Vec<_> = Symmetry::all().map(|symmetry| group.mapped(symmetry)).collect();
        let image = |frame: usize| images[frame % Symmetry::COUNT].as_ref();
        let way_back = |back: usize| {
            let side = |frame: usize| MARKS as usize + 18 * (frame / Symmetry::COUNT);
            std::array::from_fn(|frame| image(frame).map_or(0, |images| images[back] << side(frame)))
        };
        let mut rows = Box::new([Row([[0; 32]; 3]); _]);
        for (place, piece, twist) in (0..8 * 8 * 3).map(|case| (case / 24, case % 8, case / 8 % 3)) {
            rows[24 * place + piece + 8 * twist] = Row::of(|frame| term(place, piece, twist as u8, frame));
        }
        Faces {
            level: simd_level(),
            moves: moves.map(|turn| [turn, turn.inverse()]).collect(),
            ways_back: group.inverses().into_iter().map(way_back).collect(),
            shuffles: Symmetry::all().chain(Symmetry::all()).map(Shuffles::from).collect(),
            rows,
            frames: (0..FRAMES).filter(|&frame| image(frame).is_some()).map(|frame| 1 << frame).sum(),
            barred: Row::of(|frame| if image(frame).is_some() { 0 } else { u16::MAX }),
        }
    }

    /// The frames in which these corners have their least hash.
    #[inline(always)]
    fn candidates<S: Simd>(&self, simd: S, corners: u64) -> u128 {
        let mut sums = [u16x32::splat(simd, 0); 3];
        let cases = corners & (7 * EACH_BYTE) | corners >> 1 & (0x18 * EACH_BYTE);
        for (place, case) in cases.to_le_bytes().into_iter().enumerate() {
            for (sum, &terms) in sums.iter_mut().zip(&self.rows[24 * place + usize::from(case % 32)].0) {
                *sum += u16x32::simd_from(simd, terms);
            }
        }
        for (sum, &barred) in sums.iter_mut().zip(&self.barred.0) {
            *sum |= u16x32::simd_from(simd, barred);
        }
        let least = sums[0].min(sums[1]).min(sums[2]).reduce_min();
        let mut frames = 0;
        for (third, sum) in sums.into_iter().enumerate() {
            frames |= u128::from(sum.simd_eq(least).to_bitmask()) << (32 * third);
        }
        frames & self.frames
    }

    /// The class of a cube, which comes with its inverse and its candidates. Its marks are the `marks` of the frames that show it.
    #[inline(always)]
    fn class<S: Simd>(
        &self,
        cubes: &[CubeVector<S>; 2],
        mut frames: u128,
        marks: &[u64; FRAMES],
    ) -> (Packed, u128) {
        let (mut least, mut showing, mut extra) = ([u64::MAX; 2], 0, 0);
        loop {
            let frame = frames.trailing_zeros() as usize;
            let seen = Packed::new(cubes[frame / Symmetry::COUNT].mapped(&self.shuffles[frame]).words()).0;
            if seen < least {
                (least, showing, extra) = (seen, 1 << frame, marks[frame]);
            } else if seen == least {
                (showing, extra) = (showing | 1 << frame, extra | marks[frame] | IS_SYMMETRIC);
            }
            frames &= frames - 1;
            if frames == 0 {
                return (Packed([least[0], least[1] | extra]), showing);
            }
        }
    }

    fn unmarked(&self, cube: Cube3) -> (Packed, u128) {
        let inverse = cube.inverse();
        dispatch!(self.level, simd => {
            let both = [CubeVector::load(simd, &cube), CubeVector::load(simd, &inverse)];
            self.class(&both, self.candidates(simd, both[0].words()[2]), &[0; FRAMES])
        })
    }
}

impl Row {
    fn of(term: impl Fn(usize) -> u16) -> Row {
        Row(std::array::from_fn(|third| std::array::from_fn(|lane| term(32 * third + lane))))
    }
}

/// A hash of what becomes of one corner in a frame.
fn term(place: usize, piece: usize, twist: u8, frame: usize) -> u16 {
    let symmetry = Symmetry::from_index(frame % Symmetry::COUNT);
    let mut corners: [_; 8] = std::array::from_fn(|home| (home as u8, 0));
    corners.swap(place, piece);
    corners[place].1 = twist;
    let cube = Cube3::from_pieces(corners, std::array::from_fn(|home| (home as u8, 0)));
    let (cube, place) = if frame < Symmetry::COUNT { (cube, place) } else { (cube.inverse(), piece) };
    let place = usize::from(Cube3::of_symmetry(symmetry.inverse()).corners()[place]);
    let seen = cube.mapped(symmetry);
    let corner = 24 * place as u64 + u64::from(3 * seen.corners()[place] + seen.twists()[place]);
    twox_hash::XxHash3_64::oneshot(&corner.to_le_bytes()) as u16
}

impl Model for Faces {
    type Class = Packed;

    fn after(&self, class: Option<&Packed>, moves: &[usize]) -> Packed {
        let start = class.map_or(Cube3::SOLVED, |class| class.cube());
        self.unmarked(moves.iter().fold(start, |cube, &index| cube * self.moves[index][0])).0
    }

    fn neighbours(&self, class: &Packed, moves: Marks, list: &mut Vec<Packed>) {
        dispatch!(self.level, simd => {
            let cube = class.cube();
            let both = [CubeVector::load(simd, &cube), CubeVector::load(simd, &cube.inverse())];
            for (side, moves) in moves.into_iter().enumerate() {
                // Two short loops overlap their steps better than one long one.
                let mut frames = [0; 32];
                for index in bits(moves) {
                    let next = both[side] * CubeVector::load(simd, &self.moves[index][0]);
                    frames[index % 32] = self.candidates(simd, next.words()[2]);
                }
                for index in bits(moves) {
                    let [turn, back] = &self.moves[index];
                    let next = [both[side] * CubeVector::load(simd, turn), CubeVector::load(simd, back) * both[1 - side]];
                    list.push(self.class(&next, frames[index % 32], &self.ways_back[index]).0);
                }
            }
        })
    }

    #[inline]
    fn stabiliser(&self, class: &Packed) -> Stabiliser {
        let frames = if class.0[1] & IS_SYMMETRIC == 0 { 1 } else { self.unmarked(class.cube()).1 };
        let inverted = frames >> Symmetry::COUNT;
        Stabiliser {
            symmetries: (frames.count_ones() - inverted.count_ones()) as usize,
            is_self_inverse: inverted != 0,
        }
    }
}
