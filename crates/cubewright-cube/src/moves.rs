use std::ops::RangeInclusive;

use crate::{Axis, Face, Size, Stickers, Symmetry};

/// How far layers turn, seen from the face that names the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Amount {
    /// A quarter turn clockwise.
    Clockwise = 1,
    /// A half turn.
    Half = 2,
    /// A quarter turn anticlockwise.
    Anticlockwise = 3,
}

impl Amount {
    /// One, two and three clockwise quarters.
    pub const ALL: [Amount; 3] = [Amount::Clockwise, Amount::Half, Amount::Anticlockwise];

    /// The amount of that many clockwise quarters, or `None` for whole turns.
    pub const fn from_quarters(quarters: usize) -> Option<Amount> {
        [None, Some(Amount::Clockwise), Some(Amount::Half), Some(Amount::Anticlockwise)][quarters % 4]
    }

    /// Clockwise quarters, from 1 to 3.
    pub const fn quarters(self) -> usize {
        self as usize
    }

    /// The same angle the other way.
    pub const fn inverse(self) -> Amount {
        Amount::ALL[3 - self.quarters()]
    }
}

/// A turn of a block of adjacent layers: a face, a slice, a wide turn or the whole cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The face that layers are counted from, and that the turn is seen from.
    pub face: Face,
    /// The block's nearest layer. The face's own is 0.
    pub first: u8,
    /// The block's farthest layer.
    pub last: u8,
    /// How far it turns.
    pub amount: Amount,
}

impl Move {
    /// A turn of one face.
    pub const fn outer(face: Face, amount: Amount) -> Move {
        Move { face, first: 0, last: 0, amount }
    }

    /// A turn of the whole cube.
    pub const fn rotation(size: Size, face: Face, amount: Amount) -> Move {
        Move { face, first: 0, last: (size.layers() - 1) as u8, amount }
    }

    /// The layers that turn.
    pub const fn layers(self) -> RangeInclusive<usize> {
        self.first as usize..=self.last as usize
    }

    /// How many layers turn.
    pub const fn width(self) -> usize {
        (self.last - self.first) as usize + 1
    }

    /// The move that undoes this one.
    pub const fn inverse(self) -> Move {
        Move { amount: self.amount.inverse(), ..self }
    }

    /// The same move, named from U, R or F.
    #[inline]
    pub const fn from_positive_face(self, size: Size) -> Move {
        if self.face.is_positive() { self } else { self.from_opposite_face(size) }
    }

    /// The same move, named from across the cube.
    #[inline]
    pub const fn from_opposite_face(self, size: Size) -> Move {
        let far = (size.layers() - 1) as u8;
        Move {
            face: self.face.opposite(),
            first: far - self.last,
            last: far - self.first,
            amount: self.amount.inverse(),
        }
    }

    /// Whether the two turn the same layers, and so merge or cancel.
    #[inline]
    pub const fn same_block(self, other: Move, size: Size) -> bool {
        let (a, b) = (self.from_positive_face(size), other.from_positive_face(size));
        a.face.index() == b.face.index() && a.first == b.first && a.last == b.last
    }
}

/// The sequence that undoes `moves`.
pub fn invert(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|turn| turn.inverse()).collect()
}

/// `moves` in a mirror that swaps the two faces of an axis.
pub fn mirror(moves: &[Move], axis: Axis) -> Vec<Move> {
    moves.iter().map(|&turn| Symmetry::mirror(axis).map_move(turn)).collect()
}

/// How many times `moves` must be made before every colour is back where it was.
pub fn order(size: Size, moves: &[Move]) -> u64 {
    let sources = Stickers::numbered(size).after(moves);
    let (mut seen, mut order) = (vec![false; size.stickers()], 1_u64);
    for start in 0..size.stickers() {
        let cycle = std::iter::successors(Some(start), |&place| Some(sources.labels()[place] as usize));
        let cycle = cycle.take_while(|&place| !std::mem::replace(&mut seen[place], true));
        let colours: Vec<_> = cycle.map(|place| place / size.area()).collect();
        let repeats_after =
            |&step: &usize| colours.iter().cycle().skip(step).zip(&colours).all(|(a, b)| a == b);
        let period = (1..=colours.len()).find(repeats_after).unwrap_or(1) as u64;
        order *= (1..=period).find(|times| (order * times).is_multiple_of(period)).unwrap_or(period);
    }
    order
}

/// `moves` with the turns of one block merged, also across parallel turns: `R L R` becomes `R2 L`.
pub fn simplify(size: Size, moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let moves = moves.into_iter();
    let mut kept: Vec<Move> = Vec::with_capacity(moves.size_hint().0);
    for next in moves {
        let parallel = kept.iter().enumerate().rev();
        let mut parallel = parallel.take_while(|(_, earlier)| earlier.face.axis() == next.face.axis());
        let Some((place, &earlier)) = parallel.find(|(_, earlier)| earlier.same_block(next, size)) else {
            kept.push(next);
            continue;
        };
        let added = if earlier.face == next.face { next.amount } else { next.amount.inverse() };
        match Amount::from_quarters(earlier.amount.quarters() + added.quarters()) {
            Some(amount) => kept[place].amount = amount,
            None => drop(kept.remove(place)),
        }
    }
    kept
}
