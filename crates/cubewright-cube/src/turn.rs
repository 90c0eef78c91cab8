use crate::{Amount, Face, Move, Symmetry};

/// One of the 18 face turns of a 3x3x3, in the order `U U2 U' R R2 R' F … B'`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn(u8);

impl Turn {
    /// How many there are.
    pub const COUNT: usize = 18;

    /// The turn of that face by that amount.
    pub const fn new(face: Face, amount: Amount) -> Turn {
        Turn((face.index() * 3 + amount.quarters() - 1) as u8)
    }

    /// The turn of a move's face by its amount, whichever layers it has.
    pub const fn of_face(turn: Move) -> Turn {
        Turn::new(turn.face, turn.amount)
    }

    /// The turn with that index, which must be below [`Turn::COUNT`].
    #[inline]
    pub const fn from_index(index: usize) -> Turn {
        assert!(index < Turn::COUNT);
        Turn(index as u8)
    }

    /// All 18.
    pub fn all() -> impl Iterator<Item = Turn> + Clone {
        (0..Turn::COUNT).map(Turn::from_index)
    }

    /// Its place among [`Turn::all`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The face that turns.
    #[inline]
    pub const fn face(self) -> Face {
        Face::ALL[self.index() / 3]
    }

    /// How far it turns.
    #[inline]
    pub const fn amount(self) -> Amount {
        Amount::ALL[self.index() % 3]
    }

    /// The turn that undoes this one.
    #[inline]
    pub const fn inverse(self) -> Turn {
        Turn::new(self.face(), self.amount().inverse())
    }

    /// The same turn as a move of any cube.
    #[inline]
    pub const fn to_move(self) -> Move {
        Move::outer(self.face(), self.amount())
    }

    /// The turn that does to the mapped cube what this one does to the cube.
    #[inline]
    pub const fn mapped(self, symmetry: Symmetry) -> Turn {
        let mapped = symmetry.map_move(self.to_move());
        Turn::of_face(mapped)
    }
}
