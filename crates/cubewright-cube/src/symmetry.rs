//! The 48 symmetries of the cube: 24 rotations and their mirror images.

use crate::{Axis, Face, Move};

/// A rotation or reflection of the whole cube. The first 16 keep the UD axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry(u8);

/// Where the UD, RL and FB axes go. Even permutations stand at even places.
const AXES: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]];

/// Where each face goes. An index's low three bits say which axes are reversed.
static IMAGES: [[Face; 6]; Symmetry::COUNT] = {
    let mut images = [Face::ALL; Symmetry::COUNT];
    let mut entry = 0;
    while entry < 3 * Symmetry::COUNT {
        let (index, axis) = (entry / 3, entry % 3);
        let image = Face::ALL[AXES[index / 8][axis] + 3 * (index >> axis & 1)];
        (images[index][axis], images[index][axis + 3]) = (image, image.opposite());
        entry += 1;
    }
    images
};

static INVERSES: [Symmetry; Symmetry::COUNT] = {
    let mut inverses = [Symmetry::IDENTITY; Symmetry::COUNT];
    let mut index = 0;
    while index < Symmetry::COUNT {
        while Symmetry(index as u8).then(inverses[index]).0 != Symmetry::IDENTITY.0 {
            inverses[index].0 += 1;
        }
        index += 1;
    }
    inverses
};

impl Symmetry {
    /// How many there are.
    pub const COUNT: usize = 48;
    /// The one that moves nothing.
    pub const IDENTITY: Symmetry = Symmetry(0);
    /// The turns about the URF corner by 0, 120 and 240 degrees, which bring each axis upright.
    pub const ABOUT_CORNER: [Symmetry; 3] = [Symmetry(0), Symmetry(16), Symmetry(32)];

    /// The symmetry with that index, which must be below [`Symmetry::COUNT`].
    #[inline]
    pub const fn from_index(index: usize) -> Symmetry {
        assert!(index < Symmetry::COUNT);
        Symmetry(index as u8)
    }

    /// Its place among [`Symmetry::all`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// All 48.
    pub fn all() -> impl Iterator<Item = Symmetry> + Clone {
        (0..Symmetry::COUNT).map(Symmetry::from_index)
    }

    /// The 24 ways to hold a cube.
    pub fn rotations() -> impl Iterator<Item = Symmetry> + Clone {
        Symmetry::all().filter(|symmetry| !symmetry.is_reflection())
    }

    /// The 16 that keep the UD axis.
    pub fn upright() -> impl Iterator<Item = Symmetry> + Clone {
        Symmetry::all().take(16)
    }

    /// The reflection that swaps the two faces of an axis.
    pub const fn mirror(axis: Axis) -> Symmetry {
        Symmetry(1 << axis as u8)
    }

    /// The rotation that follows a clockwise quarter turn of `face`.
    pub const fn quarter_turn(face: Face) -> Symmetry {
        // U takes R onto F, R takes F onto U, and F takes U onto R.
        let axis = face.axis() as usize;
        let (second, third) = (Face::ALL[(axis + 1) % 3], Face::ALL[(axis + 2) % 3]);
        let mut images = [Face::ALL[axis]; 3];
        images[second.index()] = if face.is_positive() { third } else { third.opposite() };
        images[third.index()] = if face.is_positive() { second.opposite() } else { second };
        Symmetry::from_images(images)
    }

    /// The symmetry that takes U, R and F to three faces of different axes.
    const fn from_images([u, r, f]: [Face; 3]) -> Symmetry {
        let odd = (u.axis() as u8 + 1) % 3 != r.axis() as u8;
        let signs = !u.is_positive() as u8 | (!r.is_positive() as u8) << 1 | (!f.is_positive() as u8) << 2;
        Symmetry(u.axis() as u8 * 16 + odd as u8 * 8 + signs)
    }

    /// Whether it turns clockwise into anticlockwise.
    pub const fn is_reflection(self) -> bool {
        (self.0 & 15).count_ones() % 2 == 1
    }

    /// Where it takes a face.
    #[inline]
    pub const fn face(self, face: Face) -> Face {
        IMAGES[self.index()][face.index()]
    }

    /// The move that does to the mapped cube what `original` does to the cube.
    #[inline]
    pub const fn map_move(self, original: Move) -> Move {
        let mapped = Move { face: self.face(original.face), ..original };
        if self.is_reflection() { mapped.inverse() } else { mapped }
    }

    /// This symmetry, and then `next`.
    #[inline]
    pub const fn then(self, next: Symmetry) -> Symmetry {
        Symmetry::from_images([
            next.face(self.face(Face::U)),
            next.face(self.face(Face::R)),
            next.face(self.face(Face::F)),
        ])
    }

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Symmetry {
        INVERSES[self.index()]
    }
}
