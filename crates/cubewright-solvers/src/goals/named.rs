//! The partial goals that cubers have names for, and the places on the cube where each can be.

use cubewright_cube::Face::{self, B, D, F, L, R, U};
use cubewright_cube::Symmetry;
use cubewright_notation::named_enum;
use cubewright_search::Goal;

use crate::chains::historical::{domino, edges_oriented, squares};

pub(crate) const CROSS: &str = "DF DR DB DL";
/// The pieces of each F2L slot, from the front right and clockwise from above.
pub(crate) const PAIRS: [&str; 4] = ["DFR FR", "DLF FL", "DBL BL", "DRB BR"];

named_enum! {
    /// A goal with a name.
    NamedGoal {
        /// The whole cube.
        Solved = "solved",
        /// The four edges of a face.
        Cross = "cross",
        /// A cross and one F2L pair.
        XCross = "x-cross" | "xcross",
        /// Every edge oriented: it can be solved without quarter turns of two opposite faces.
        Eo = "eo" | "edge-orientation",
        /// That, and two opposite edges of a face.
        EoLine = "eo-line" | "eoline",
        /// A corner and its three edges.
        Block222 = "2x2x2" | "222" | "2x2x2-block",
        /// Two such blocks that share an edge.
        Block223 = "2x2x3" | "223" | "2x2x3-block",
        /// Roux's 1x2x3 block.
        FirstBlock = "first-block" | "roux" | "roux-block" | "first-roux-block" | "fb",
        /// The first two layers.
        F2l = "f2l",
        /// Solvable with turns of two opposite faces and half turns of the others.
        Domino = "dr" | "domino" | "domino-reduction",
        /// Solvable with half turns.
        HalfTurns = "htr" | "half-turn" | "half-turn-reduction",
        /// The eight corners.
        Corners = "corners",
    }
}

impl NamedGoal {
    /// The goal in its usual place.
    pub fn goal(self) -> Goal {
        let solved = |pieces| Goal::ANYTHING.solved(pieces);
        let goal = match self {
            NamedGoal::Solved => return Goal::whole(),
            NamedGoal::FirstBlock => return solved("L DL FL BL DLF DBL"),
            NamedGoal::Cross => solved(CROSS),
            NamedGoal::XCross => solved(CROSS).solved(PAIRS[0]),
            NamedGoal::Eo => edges_oriented(),
            NamedGoal::EoLine => edges_oriented().solved("DF DB"),
            NamedGoal::Block222 => solved("DBL DB DL BL"),
            NamedGoal::Block223 => solved("DBL DLF DL DB DF BL FL"),
            NamedGoal::F2l => PAIRS.into_iter().fold(solved(CROSS), Goal::solved),
            NamedGoal::Domino => domino(),
            NamedGoal::HalfTurns => squares(),
            NamedGoal::Corners => solved(Goal::CORNERS),
        };
        goal.solved(Goal::CENTRES)
    }

    /// The faces that name its usual place. There are none if it has only one.
    pub fn faces(self) -> &'static [Face] {
        match self {
            NamedGoal::Solved | NamedGoal::HalfTurns | NamedGoal::Corners => &[],
            NamedGoal::Cross | NamedGoal::F2l => &[D],
            NamedGoal::XCross => &[D, F, R],
            NamedGoal::Eo => &[F],
            NamedGoal::EoLine => &[D, F],
            NamedGoal::Block222 => &[D, B, L],
            NamedGoal::Block223 => &[D, L],
            NamedGoal::FirstBlock => &[L, D],
            NamedGoal::Domino => &[U],
        }
    }

    /// A symmetry for each place whose name starts with `faces`, or with either if they are opposite. By default
    /// that is the usual place, or for an x-cross any of the four on D.
    pub fn places(self, faces: Option<&[Face]>) -> Vec<Symmetry> {
        let (own, goal) = (self.faces(), self.goal());
        let faces = faces.unwrap_or(if self == NamedGoal::XCross { &own[..1] } else { own });
        let (mut places, mut shapes) = (Vec::new(), Vec::new());
        let fits = |place: &Symmetry| match (faces, own) {
            ([a, b], [first, ..]) if a.axis() == b.axis() => place.face(*first).axis() == a.axis(),
            _ => own.iter().zip(faces).all(|(&own, &face)| place.face(own) == face),
        };
        for place in Symmetry::all().filter(fits) {
            let shape = goal.shape(place);
            if !shapes.contains(&shape) {
                shapes.push(shape);
                places.push(place);
            }
        }
        places
    }
}
