use std::sync::OnceLock;

use crate::geometry::{Grid, Point, Wheel};
use crate::{Face, Move, Size, Symmetry};

/// Any labels on a cube's stickers, solvable or not.
///
/// Faces come in the order U, R, F, D, L, B, each row by row as on the usual net. The default label is
/// a colour's ASCII symbol.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stickers<T = u8> {
    size: Size,
    labels: Vec<T>,
}

/// A number of stickers that no cube has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found} stickers, not the {} of a {nearest}", nearest.stickers())]
pub struct StickerCountError {
    /// How many there were.
    pub found: usize,
    /// The cube that comes closest.
    pub nearest: Size,
}

impl Stickers {
    /// A solved cube, each sticker labelled with its face's letter.
    pub fn solved(size: Size) -> Stickers {
        let mut labels = vec![0; size.stickers()];
        for (face, stickers) in Face::ALL.iter().zip(labels.chunks_exact_mut(size.area())) {
            stickers.fill(face.letter());
        }
        Stickers { size, labels }
    }

    /// How many stickers have each label.
    pub fn counts(&self) -> [usize; 256] {
        let mut counts = [0; 256];
        self.labels.iter().for_each(|&colour| counts[usize::from(colour)] += 1);
        counts
    }
}

impl Stickers<u32> {
    /// A solved cube, each sticker labelled with its place, from 0.
    pub fn numbered(size: Size) -> Stickers<u32> {
        Stickers { size, labels: (0..size.stickers() as u32).collect() }
    }
}

impl<T: Copy + Eq> Stickers<T> {
    /// The cube with these labels, whose number gives its size.
    pub fn new(labels: Vec<T>) -> Result<Self, StickerCountError> {
        let found = labels.len();
        let size = Size::nearest(found);
        if size.stickers() != found {
            return Err(StickerCountError { found, nearest: size });
        }
        Ok(Stickers { size, labels })
    }

    /// The cube's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every label, in order.
    pub fn labels(&self) -> &[T] {
        &self.labels
    }

    /// Every label, to be changed.
    pub fn labels_mut(&mut self) -> &mut [T] {
        &mut self.labels
    }

    /// One face's labels, row by row.
    pub fn face(&self, face: Face) -> &[T] {
        &self.labels[face.index() * self.size.area()..][..self.size.area()]
    }

    /// A copy on which the moves have been made, as by [`Stickers::apply`].
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut next = self.clone();
        next.apply(moves);
        next
    }

    /// Whether every face is one colour, however the cube is held.
    pub fn is_solved(&self) -> bool {
        self.labels.chunks_exact(self.size.area()).all(|face| face[1..] == face[..face.len() - 1])
    }

    /// The same cube with other labels.
    pub fn relabelled<U>(&self, label: impl FnMut(T) -> U) -> Stickers<U> {
        Stickers { size: self.size, labels: self.labels.iter().copied().map(label).collect() }
    }

    /// The whole cube rotated or reflected. Each sticker keeps its label.
    pub fn mapped(&self, symmetry: Symmetry) -> Self {
        let back = symmetry.inverse();
        let source = |index| Point::of_sticker(self.size, index).mapped(back).sticker(self.size);
        Stickers { size: self.size, labels: (0..self.labels.len()).map(|i| self.labels[source(i)]).collect() }
    }

    /// Makes the moves, each in time proportional to the size and to the layers that it turns.
    ///
    /// # Panics
    ///
    /// If a move names a layer that this cube does not have.
    pub fn apply(&mut self, moves: &[Move]) {
        let wheels = wheels(self.size);
        // Nearly every replay is of a 3x3x3, and a constant size unrolls its loops.
        match self.size.layers() {
            3 => moves.iter().for_each(|&turn| turn_block(&mut self.labels, 3, wheels, turn)),
            n @ ..8 => moves.iter().for_each(|&turn| turn_block(&mut self.labels, n, wheels, turn)),
            n => turn_faces_last(&mut self.labels, n, wheels, moves),
        }
    }
}

fn wheels(size: Size) -> &'static [Wheel; 6] {
    static WHEELS: [OnceLock<Box<[Wheel; 6]>>; Size::MAX.layers() + 1] = [const { OnceLock::new() }; _];
    WHEELS[size.layers()].get_or_init(|| Box::new(Face::ALL.map(|face| Wheel::new(size, face))))
}

#[inline(always)]
fn turn_block<T: Copy>(labels: &mut [T], n: usize, wheels: &[Wheel; 6], turn: Move) {
    let (wheel, quarters) = (&wheels[turn.face.index()], turn.amount.quarters());
    turn_sides(labels, n, &wheel.sides, turn);
    for (end, turns) in [(&wheel.near, turn.first == 0), (&wheel.far, usize::from(turn.last) == n - 1)] {
        if turns {
            turn_face(labels, n, end, quarters);
        }
    }
}

/// A face has far more stickers than its rim. So each is turned once, at the end, and until then is read as it lies.
fn turn_faces_last<T: Copy>(labels: &mut [T], n: usize, wheels: &[Wheel; 6], moves: &[Move]) {
    let mut owed = [0; 6];
    for &turn in moves {
        turn_sides(labels, n, &wheels[turn.face.index()].sides.map(|side| side.before(n, owed)), turn);
        owed[turn.face.index()] += usize::from(turn.first == 0) * turn.amount.quarters();
        owed[turn.face.opposite().index()] +=
            usize::from(usize::from(turn.last) == n - 1) * turn.amount.inverse().quarters();
    }
    for (wheel, quarters) in wheels.iter().zip(owed).filter(|(_, quarters)| quarters % 4 > 0) {
        turn_face(labels, n, &wheel.near, quarters % 4);
    }
}

#[inline(always)]
fn turn_sides<T: Copy>(labels: &mut [T], n: usize, sides: &[Grid; 4], turn: Move) {
    let (first, last) = (usize::from(turn.first), usize::from(turn.last));
    assert!(first <= last && last < n, "{turn:?} does not fit a cube of {n} layers");
    for layer in first..last + 1 {
        (0..n).for_each(|column| cycle(labels, sides, [layer, column], turn.amount.quarters()));
    }
}

#[inline(always)]
fn turn_face<T: Copy>(labels: &mut [T], n: usize, corners: &[Grid; 4], quarters: usize) {
    (0..n / 2).for_each(|row| {
        (0..n.div_ceil(2)).for_each(|column| cycle(labels, corners, [row, column], quarters))
    });
}

#[inline(always)]
fn cycle<T: Copy>(labels: &mut [T], grids: &[Grid; 4], [row, column]: [usize; 2], quarters: usize) {
    let places = grids.each_ref().map(|grid| grid.sticker(row, column));
    let moved = places.map(|place| labels[place]);
    for (i, place) in places.into_iter().enumerate() {
        labels[place] = moved[(i + 4 - quarters) % 4];
    }
}
