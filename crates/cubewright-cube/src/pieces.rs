//! Which stickers make up each piece, and which pieces can take each other's places.

use std::sync::OnceLock;

use crate::Face::{self, B, D, F, L, R, U};
use crate::geometry::Point;
use crate::{Size, Symmetry};

/// The corners, each by its faces: U or D first, then clockwise.
pub const CORNERS: [[Face; 3]; 8] =
    [[U, R, F], [U, F, L], [U, L, B], [U, B, R], [D, F, R], [D, L, F], [D, B, L], [D, R, B]];

/// The edges, each by its faces, with the one that defines its flip first. The last four are the UD slice.
pub const EDGES: [[Face; 2]; 12] =
    [[U, R], [U, F], [U, L], [U, B], [D, R], [D, F], [D, L], [D, B], [F, R], [F, L], [B, L], [B, R]];

/// The places of a cube's pieces, as indices of stickers, grouped into orbits.
#[derive(Debug)]
pub struct Pieces {
    /// In the order of [`CORNERS`].
    pub corners: [[usize; 3]; 8],
    /// The middle edges of an odd cube, in the order of [`EDGES`].
    pub edges: Option<[[usize; 2]; 12]>,
    /// The fixed centres of an odd cube, in the order of [`Face::ALL`].
    pub fixed_centres: Option<[usize; 6]>,
    /// The orbits of wings, outermost first. A wing cannot flip: moves keep its first sticker first.
    pub wings: Vec<[[usize; 2]; 24]>,
    /// The orbits of moving centres.
    pub centres: Vec<[usize; 24]>,
}

impl Pieces {
    /// The pieces of the cube of that size.
    pub fn of(size: Size) -> &'static Pieces {
        static PIECES: [OnceLock<Box<Pieces>>; Size::MAX.layers() + 1] = [const { OnceLock::new() }; _];
        PIECES[size.layers()].get_or_init(|| Box::new(Pieces::new(size)))
    }

    /// Where each of the rotations takes a sticker. Moves carry a wing or a centre to just those places.
    pub fn orbit(size: Size, sticker: usize) -> [usize; 24] {
        let mut places =
            Symmetry::rotations().map(|by| Point::of_sticker(size, sticker).mapped(by).sticker(size));
        std::array::from_fn(|_| places.next().unwrap_or(sticker))
    }

    fn new(size: Size) -> Pieces {
        let n = size.layers();
        let orbit = |point: Point| Pieces::orbit(size, point.sticker(size));
        let at = |face, row_from, row, column_from, column| {
            Point::centre(face).in_layer(size, row_from, row).in_layer(size, column_from, column)
        };
        let wings = |depth| {
            let (top, front) = (orbit(at(U, F, 0, R, depth)), orbit(at(F, U, 0, R, depth)));
            std::array::from_fn(|i| [top[i], front[i]])
        };
        let quadrant = (1..n / 2).flat_map(|row| (1..n.div_ceil(2)).map(move |column| (row, column)));
        Pieces {
            corners: CORNERS.map(|faces| outermost(size, faces)),
            edges: size.is_odd().then(|| EDGES.map(|faces| outermost(size, faces))),
            fixed_centres: size.is_odd().then(|| Face::ALL.map(|face| Point::centre(face).sticker(size))),
            wings: (1..n / 2).map(wings).collect(),
            centres: quadrant.map(|(row, column)| orbit(at(U, B, row, L, column))).collect(),
        }
    }
}

/// The stickers of the corner or middle edge where these faces meet.
fn outermost<const N: usize>(size: Size, faces: [Face; N]) -> [usize; N] {
    faces.map(|face| {
        let others = faces.into_iter().filter(|&other| other != face);
        others.fold(Point::centre(face), |point, other| point.in_layer(size, other, 0)).sticker(size)
    })
}
