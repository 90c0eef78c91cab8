//! Old Pochmann and M2: each piece is set up to one place, swapped with the buffer, and the set-up undone.
//!
//! A swap also exchanges two other pieces, so an odd number of them needs a parity step between edges and
//! corners. For another buffer than the usual one, the cube is held so that it lies where the usual one does.

use cubewright_cube::{Cube3, Hold, Move, Size, Stickers, invert};
use cubewright_search::{Goal, Run};

use super::memo::{Memo, PLACES, Sticker, trace};
use super::repertoire::{Algorithm, Repertoire};
use crate::Leg;
use crate::sequence::declared;

/// How one kind of piece is solved.
struct Technique {
    /// The buffer, its sticker first, and the piece that `swap` exchanges it with.
    pieces: [&'static str; 2],
    swap: &'static str,
    /// They move neither the buffer nor the others that the swap does.
    set_ups: &'static [&'static str],
    /// Whole algorithms, for the targets that no set-up reaches.
    special: &'static [&'static str],
    /// Two targets that have changed places after an odd number of swaps.
    trading: Option<[&'static str; 2]>,
}

const T_PERM: Technique = Technique {
    pieces: ["UR", "UL"],
    swap: "R U R' U' R' F R2 U' R' U' R U R' F'",
    set_ups: &["L", "L'", "L2", "D", "D'", "D2", "Lw", "Lw'", "Lw2", "Dw", "Dw'", "Dw2"],
    special: &[],
    trading: None,
};

const M2: Technique = Technique {
    pieces: ["DF", "UB"],
    swap: "M2",
    set_ups: &[
        "U R U'",
        "U R' U'",
        "U R2 U'",
        "R U R' U'",
        "U' L U",
        "U' L' U",
        "U' L2 U",
        "L' U' L U",
        "B' R B",
        "B' R' B",
        "B' R2 B",
        "R' B' R B",
        "B L B'",
        "B L' B'",
        "B L2 B'",
        "L B L' B'",
    ],
    special: &[
        "U2 M' U2 M'",
        "M U2 M U2",
        "D M' U R2 U' M U R2 U' D' M2",
        "M2 D U R2 U' M' U R2 U' M D'",
        "U B' R U' B M2 B' U R' B U'",
    ],
    trading: Some(["UF", "DB"]),
};

const Y_PERM: Technique = Technique {
    pieces: ["ULB", "DFR"],
    swap: "R U' R' U' R U R' F' R U R' U' R' F R",
    set_ups: &["R", "R'", "R2", "F", "F'", "F2", "D", "D'", "D2"],
    special: &[],
    trading: None,
};

/// A technique, with the moves for each target.
struct Shots {
    buffer: Sticker,
    swap: Cube3,
    /// For each target: after an even number of swaps, and after an odd one.
    moves: Vec<[Vec<Move>; 2]>,
}

impl Shots {
    fn new(technique: &Technique) -> Shots {
        let stickers = |name| Goal::stickers_of(name).expect("a technique names pieces");
        let (buffer, swap) = (stickers(technique.pieces[0])[0], declared(technique.swap));
        let set_ups: Vec<Algorithm> = technique.set_ups.iter().map(|&moves| ("", moves)).collect();
        let set_ups =
            Repertoire::new(&Goal::ANYTHING.solved(technique.pieces[1]), &Goal::ANYTHING, &[&set_ups]);
        let conjugates =
            set_ups.routes().map(|route| [&route.moves[..], &swap, &invert(&route.moves)].concat());
        let mut moves = vec![[Vec::new(), Vec::new()]; PLACES.len()];
        for shot in conjugates.chain(technique.special.iter().map(|text| declared(text))) {
            let target = Cube3::of_moves(&shot).shown(&PLACES)[buffer];
            moves[usize::from(target)] = [shot.clone(), shot];
        }
        for (a, b) in
            technique.trading.into_iter().flat_map(|[a, b]| stickers(a).into_iter().zip(stickers(b)))
        {
            (moves[a][1], moves[b][1]) = (moves[b][0].clone(), moves[a][0].clone());
        }
        Shots { buffer: Sticker(buffer), swap: Cube3::of_moves(&swap), moves }
    }
}

/// A way to hold the cube.
struct Grip {
    hold: Hold,
    rotations: Vec<Move>,
    /// Where each sticker then is.
    places: Stickers<u32>,
}

/// The buffers, where they are not the method's usual ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buffers {
    /// A sticker of an edge.
    pub edge: Option<Sticker>,
    /// A sticker of a corner.
    pub corner: Option<Sticker>,
}

/// A method for solving without looking: edges first, then corners by Old Pochmann.
pub struct Blindfold {
    edges: Shots,
    corners: Shots,
    parity: Vec<Move>,
    grips: Vec<Grip>,
}

impl Blindfold {
    /// Edges by the T perm, from UR.
    pub fn pochmann() -> Blindfold {
        Blindfold::new(&T_PERM, "R U R' F' R U2 R' U2 R' F R U R U2 R' U'")
    }

    /// Edges by M2, from DF.
    pub fn m2() -> Blindfold {
        Blindfold::new(&M2, "D' L2 D M2 D' L2 D")
    }

    fn new(edges: &Technique, parity: &str) -> Blindfold {
        let grip = |(hold, rotations): (Hold, _)| Grip {
            hold,
            rotations,
            places: Stickers::numbered(Size::THREE).mapped(hold.0.inverse()),
        };
        let grips = Hold::all(Size::THREE).into_iter().map(grip).collect();
        Blindfold { edges: Shots::new(edges), corners: Shots::new(&Y_PERM), parity: declared(parity), grips }
    }

    fn grip(&self, fits: impl Fn(&Grip) -> bool) -> &Grip {
        self.grips.iter().find(|grip| fits(grip)).expect("a buffer is of its own kind of piece")
    }

    /// The memo, and a leg for each of its letters.
    ///
    /// # Panics
    ///
    /// If a buffer is of the other kind of piece.
    pub fn solve(&self, cube: Cube3, buffers: Buffers, run: &Run<'_>) -> (Memo, Vec<Leg>) {
        let (edge, corner) =
            (buffers.edge.unwrap_or(self.edges.buffer), buffers.corner.unwrap_or(self.corners.buffer));
        let [first, second] = [(edge, &self.edges), (corner, &self.corners)].map(|(buffer, shots)| {
            self.grip(|grip| grip.places.labels()[buffer.0] as usize == shots.buffer.0)
        });
        let ((edges, flips), (corners, twists)) = (trace(cube, edge), trace(cube, corner));
        let parity = edges.len() % 2 == 1;
        let shoot = |name, shots: &Shots, grip: &Grip, targets: &[Sticker], swaps: usize| {
            let leg = |(swaps, target): (usize, &Sticker)| {
                let moves = &shots.moves[grip.places.labels()[target.0] as usize][swaps % 2];
                Leg::new(name, Some(target.letter().into()), moves.clone(), run)
            };
            (swaps..).zip(targets).map(leg).collect::<Vec<_>>()
        };
        let hold = |grip: &Grip| {
            (grip.hold != Hold::FIRST).then(|| Leg::new("hold", None, grip.rotations.clone(), run))
        };

        let mut legs = Vec::from_iter(hold(first));
        legs.extend(shoot("edge", &self.edges, first, &edges, 0));
        legs.extend(shoot("flip", &self.edges, first, &flips, edges.len()));
        if parity && first.hold == second.hold {
            legs.push(Leg::new("parity", None, self.parity.clone(), run));
        } else if parity {
            // The algorithm is for one hold. More swaps can instead exchange the edges that the corners' will.
            let (targets, _) = trace(self.corners.swap.mapped(second.hold.0.inverse()), edge);
            legs.extend(shoot("parity", &self.edges, first, &targets, 1));
        }
        legs.extend(hold(self.grip(|grip| first.hold.0.then(grip.hold.0) == second.hold.0)));
        legs.extend(shoot("corner", &self.corners, second, &corners, 0));
        legs.extend(shoot("twist", &self.corners, second, &twists, corners.len()));

        let letters = |targets: &[Sticker]| targets.iter().map(|target| target.letter()).collect::<String>();
        let memo = Memo {
            edges: letters(&edges),
            flips: flips.chunks(2).map(letters).collect(),
            corners: letters(&corners),
            twists: twists.chunks(2).map(letters).collect(),
            parity,
            edge_buffer: edge.name(),
            corner_buffer: corner.name(),
        };
        (memo, legs)
    }
}
