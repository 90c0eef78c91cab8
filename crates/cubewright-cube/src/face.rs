use std::fmt;

/// One of the six faces, in the order of a facelet string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// Up.
    U,
    /// Right.
    R,
    /// Front.
    F,
    /// Down.
    D,
    /// Left.
    L,
    /// Back.
    B,
}

/// A pair of opposite faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    /// Through U and D.
    UD,
    /// Through R and L.
    RL,
    /// Through F and B.
    FB,
}

impl Face {
    /// U, R, F, D, L, B.
    pub const ALL: [Face; 6] = [Face::U, Face::R, Face::F, Face::D, Face::L, Face::B];

    /// The place in [`Face::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The face across the cube.
    #[inline]
    pub const fn opposite(self) -> Face {
        Face::ALL[(self.index() + 3) % 6]
    }

    /// The axis that the face turns about.
    pub const fn axis(self) -> Axis {
        [Axis::UD, Axis::RL, Axis::FB][self.index() % 3]
    }

    /// Whether this is U, R or F, the faces that name their axes' directions.
    pub const fn is_positive(self) -> bool {
        self.index() < 3
    }

    /// The face's capital letter, which is also its stickers' symbol on a solved cube.
    pub const fn letter(self) -> u8 {
        b"URFDLB"[self.index()]
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.letter()).fmt(f)
    }
}
