//! Where each sticker is in space. Every permutation in this crate is derived from here.
//!
//! The cube is centred on the origin and a piece is two units wide, so that every sticker's centre has
//! whole coordinates: `±n` along its face's normal, and `1 - n, 3 - n, …, n - 1` across the face.

use crate::{Face, Size, Symmetry};

/// The directions in which a face's columns and rows run, seen from outside as on the usual net.
const fn frame(face: Face) -> (Face, Face) {
    match face {
        Face::U => (Face::R, Face::F),
        Face::R => (Face::B, Face::D),
        Face::F => (Face::R, Face::D),
        Face::D => (Face::R, Face::B),
        Face::L => (Face::F, Face::D),
        Face::B => (Face::L, Face::D),
    }
}

/// A sticker's centre: its face, and how far it lies towards each of U, R and F.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    face: Face,
    position: [i32; 3],
}

const fn sign(direction: Face) -> i32 {
    if direction.is_positive() { 1 } else { -1 }
}

impl Point {
    /// The middle of a face.
    pub(crate) const fn centre(face: Face) -> Point {
        Point { face, position: [0; 3] }
    }

    /// The point on the same face that lies `distance` from the middle, towards `direction`.
    pub(crate) const fn towards(mut self, direction: Face, distance: i32) -> Point {
        self.position[direction.axis() as usize] = sign(direction) * distance;
        self
    }

    /// The point on the same face in the layer that is `depth` layers below `direction`.
    pub(crate) const fn in_layer(self, size: Size, direction: Face, depth: usize) -> Point {
        self.towards(direction, size.layers() as i32 - 1 - 2 * depth as i32)
    }

    pub(crate) const fn of_sticker(size: Size, index: usize) -> Point {
        let face = Face::ALL[index / size.area()];
        let (right, down) = frame(face);
        Point::centre(face).in_layer(size, right.opposite(), index % size.layers()).in_layer(
            size,
            down.opposite(),
            index % size.area() / size.layers(),
        )
    }

    /// The sticker's place in a facelet string.
    pub(crate) const fn sticker(self, size: Size) -> usize {
        let (right, down) = frame(self.face);
        self.face.index() * size.area() + self.steps(size, down) * size.layers() + self.steps(size, right)
    }

    const fn steps(self, size: Size, direction: Face) -> usize {
        (sign(direction) * self.position[direction.axis() as usize] + size.layers() as i32 - 1) as usize / 2
    }

    pub(crate) fn mapped(self, symmetry: Symmetry) -> Point {
        let moved = Point::centre(symmetry.face(self.face));
        (0..3).fold(moved, |point, axis| point.towards(symmetry.face(Face::ALL[axis]), self.position[axis]))
    }
}

/// A rectangle of stickers on one face, as an affine map to their indices.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    origin: isize,
    row: isize,
    column: isize,
}

impl Grid {
    /// The stickers of `face`, with rows counted from the face `top` and columns from the face `left`.
    fn new(size: Size, face: Face, top: Face, left: Face) -> Grid {
        let index = |row, column| {
            Point::centre(face).in_layer(size, top, row).in_layer(size, left, column).sticker(size) as isize
        };
        Grid::of(index)
    }

    /// Where its stickers were before each face was turned clockwise by so many quarters.
    pub(crate) fn before(self, n: usize, quarters: [usize; 6]) -> Grid {
        let index = |row, column| {
            let (face, place) = (self.sticker(row, column) / (n * n), self.sticker(row, column) % (n * n));
            let (row, column) = (0..quarters[face] % 4)
                .fold((place / n, place % n), |(row, column), _| (n - 1 - column, row));
            ((face * n + row) * n + column) as isize
        };
        Grid::of(index)
    }

    fn of(index: impl Fn(usize, usize) -> isize) -> Grid {
        let origin = index(0, 0);
        Grid { origin, row: index(1, 0) - origin, column: index(0, 1) - origin }
    }

    #[inline]
    pub(crate) fn sticker(self, row: usize, column: usize) -> usize {
        (self.origin + self.row * row as isize + self.column * column as isize) as usize
    }
}

/// What a clockwise turn about one face moves. Each grid is carried onto the next.
pub(crate) struct Wheel {
    /// The four faces around, a row for each layer.
    pub(crate) sides: [Grid; 4],
    /// The face itself, read from each of its corners.
    pub(crate) near: [Grid; 4],
    /// The opposite face, likewise.
    pub(crate) far: [Grid; 4],
}

impl Wheel {
    pub(crate) fn new(size: Size, face: Face) -> Wheel {
        let turn = Symmetry::quarter_turn(face);
        let mut around = [frame(face).0; 5];
        for i in 1..5 {
            around[i] = turn.face(around[i - 1]);
        }
        let end = |end| std::array::from_fn(|i| Grid::new(size, end, around[i], around[i + 1]));
        Wheel {
            sides: std::array::from_fn(|i| Grid::new(size, around[i], face, around[i + 1])),
            near: end(face),
            far: end(face.opposite()),
        }
    }
}
