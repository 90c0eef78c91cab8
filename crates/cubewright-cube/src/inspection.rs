//! Solvability.
//!
//! A cube can be solved when each piece is there once, twists and flips add up to whole turns, and an
//! odd cube's corners and middle edges have the same parity. Wings and moving centres have no further
//! condition, because a slice turn changes a wing orbit's parity alone and centres come in fours. So once the
//! colour scheme is known, each [`Part`] is right or wrong by itself.

use crate::pieces::{CORNERS, EDGES};
use crate::{Cube3, Face, Piece, Pieces, Place, Stickers, Unsolvable};

/// Pieces that move among themselves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    /// Corners, middle edges and fixed centres.
    Skeleton,
    Wings(usize),
    Centres(usize),
}

impl Part {
    /// All but the skeleton.
    pub fn orbits(pieces: &Pieces) -> impl Iterator<Item = Part> + use<> {
        (0..pieces.wings.len()).map(Part::Wings).chain((0..pieces.centres.len()).map(Part::Centres))
    }

    pub fn stickers(self, pieces: &Pieces) -> Vec<usize> {
        match self {
            Part::Skeleton => {
                let edges = pieces.edges.as_slice().as_flattened().as_flattened();
                [pieces.corners.as_flattened(), edges, pieces.fixed_centres.as_slice().as_flattened()]
                    .concat()
            }
            Part::Wings(orbit) => pieces.wings[orbit].as_flattened().to_vec(),
            Part::Centres(orbit) => pieces.centres[orbit].to_vec(),
        }
    }
}

/// Stickers whose colour scheme is known.
pub(crate) struct Inspection<'a> {
    stickers: &'a Stickers,
    pieces: &'static Pieces,
    pub scheme: [u8; 6],
    /// Each colour's face, or 7, which no piece has.
    faces: [u8; 256],
}

impl<'a> Inspection<'a> {
    pub fn new(stickers: &'a Stickers) -> Result<Self, Unsolvable> {
        let pieces = Pieces::of(stickers.size());
        let scheme = match pieces.fixed_centres {
            Some(centres) => scheme_of_centres(stickers, centres)?,
            None => scheme_of_corners(stickers, pieces)?,
        };
        let mut faces = [7; 256];
        (0..).zip(scheme).for_each(|(face, colour)| faces[usize::from(colour)] = face);
        Ok(Inspection { stickers, pieces, scheme, faces })
    }

    /// Checks every part, and returns the skeleton.
    pub fn whole(&self) -> Result<Cube3, Unsolvable> {
        let skeleton = self.skeleton()?;
        Part::orbits(self.pieces).try_for_each(|part| self.check(part))?;
        self.check_assembly(skeleton).map(|()| skeleton)
    }

    pub fn check(&self, part: Part) -> Result<(), Unsolvable> {
        match part {
            Part::Skeleton => self.check_assembly(self.skeleton()?),
            Part::Wings(orbit) => self.identify("wing", &self.pieces.wings[orbit], &WING_BY_FACES).map(drop),
            Part::Centres(orbit) => self.check_centres(&self.pieces.centres[orbit]),
        }
    }

    fn skeleton(&self) -> Result<Cube3, Unsolvable> {
        use Unsolvable::ImpossiblePieces;
        let corners = self.identify("corner", &self.pieces.corners, &CORNER_BY_FACES);
        let edges = match &self.pieces.edges {
            Some(edges) => self.identify("edge", edges, &EDGE_BY_FACES),
            None => Ok(std::array::from_fn(|edge| (edge as u8, 0))),
        };
        match (corners, edges) {
            (Err(ImpossiblePieces(corners)), Err(ImpossiblePieces(edges))) => {
                Err(ImpossiblePieces([corners, edges].concat()))
            }
            (corners, edges) => Ok(Cube3::from_pieces(corners?, edges?)),
        }
    }

    fn check_assembly(&self, skeleton: Cube3) -> Result<(), Unsolvable> {
        match (skeleton.twists().iter().sum::<u8>() % 3, skeleton.flips().iter().sum::<u8>() % 2) {
            (twist @ 1.., _) => Err(Unsolvable::TwistedCorner { clockwise: twist == 1 }),
            (_, 1) => Err(Unsolvable::FlippedEdge),
            _ if self.stickers.size().is_odd() && !skeleton.parities_agree() => {
                Err(Unsolvable::SwappedPieces)
            }
            _ => Ok(()),
        }
    }

    fn check_centres(&self, orbit: &[usize; 24]) -> Result<(), Unsolvable> {
        let mut counts = [0; 8];
        orbit.iter().for_each(|&sticker| counts[self.face(sticker)] += 1);
        let showing = |face| {
            let stickers = orbit.iter().filter(|&&sticker| self.face(sticker) == face);
            stickers.map(|&sticker| piece("centre", self.stickers, &[sticker])).collect()
        };
        match counts.iter().position(|&count| count > 4) {
            _ if counts[7] > 0 => Err(Unsolvable::ImpossiblePieces(showing(7))),
            Some(face) => Err(Unsolvable::CentreOrbit(showing(face))),
            None => Ok(()),
        }
    }

    fn face(&self, sticker: usize) -> usize {
        self.faces[usize::from(self.stickers.labels()[sticker])].into()
    }

    /// The piece and orientation in each place of an orbit.
    fn identify<const N: usize, const PLACES: usize>(
        &self,
        kind: &'static str,
        places: &[[usize; N]; PLACES],
        lookup: &Lookup,
    ) -> Result<[(u8, u8); PLACES], Unsolvable> {
        let found =
            places.map(|place| lookup[place.iter().fold(0, |key, &sticker| key * 8 + self.face(sticker))]);
        let (mut seen, mut twice) = (0_u32, 0_u32);
        for (piece, _) in found {
            twice |= seen & 1 << piece;
            seen |= 1 << piece;
        }
        let holding = |wanted| {
            let places = places.iter().zip(found).filter(|&(_, (piece, _))| piece == wanted);
            places.map(|(place, _)| piece(kind, self.stickers, place)).collect()
        };
        match twice {
            _ if seen >> NO_PIECE != 0 => Err(Unsolvable::ImpossiblePieces(holding(NO_PIECE))),
            0 => Ok(found),
            _ => Err(Unsolvable::RepeatedPiece(holding(twice.trailing_zeros() as u8))),
        }
    }
}

fn piece(kind: &'static str, stickers: &Stickers, places: &[usize]) -> Piece {
    let sticker = |&index: &usize| (Place { size: stickers.size(), index }, stickers.labels()[index].into());
    Piece { kind, stickers: places.iter().map(sticker).collect() }
}

fn repeated(scheme: [u8; 6]) -> Option<u8> {
    (1..6).find(|&i| scheme[..i].contains(&scheme[i])).map(|i| scheme[i])
}

fn scheme_of_centres(stickers: &Stickers, centres: [usize; 6]) -> Result<[u8; 6], Unsolvable> {
    let scheme = centres.map(|sticker| stickers.labels()[sticker]);
    let Some(colour) = repeated(scheme) else { return Ok(scheme) };
    let alike = centres.into_iter().filter(|&sticker| stickers.labels()[sticker] == colour);
    Err(Unsolvable::RepeatedCentre(alike.map(|sticker| piece("centre", stickers, &[sticker])).collect()))
}

/// One corner gives three colours, and each one's opposite is the one that it meets least. That corner is the
/// one at DBL, unless it is the others that agree among themselves.
fn scheme_of_corners(stickers: &Stickers, pieces: &Pieces) -> Result<[u8; 6], Unsolvable> {
    const DBL: usize = 6;
    let corners = pieces.corners.map(|corner| corner.map(|sticker| stickers.labels()[sticker]));
    let count = |colour: u8| corners.as_flattened().iter().filter(|&&other| other == colour).count();
    let scheme_from = |anchor: usize| {
        let mut scheme = [0; 6];
        for (face, colour) in CORNERS[anchor].into_iter().zip(corners[anchor]) {
            let meetings =
                |other: &&u8| corners.iter().filter(|c| c.contains(&colour) && c.contains(other)).count();
            let others = corners
                .as_flattened()
                .iter()
                .filter(|&&other| count(other) > 1 && !corners[anchor].contains(&other));
            scheme[face.index()] = colour;
            scheme[face.opposite().index()] = *others.min_by_key(meetings)?;
        }
        repeated(scheme).is_none().then_some(scheme)
    };
    let impossible_corners = |scheme: &[u8; 6]| {
        let face = |colour: &u8| scheme.iter().position(|known| known == colour).unwrap_or(7);
        let key = |corner: &[u8; 3]| corner.iter().fold(0, |key, colour| key * 8 + face(colour));
        corners.iter().filter(|corner| CORNER_BY_FACES[key(corner)].0 == NO_PIECE).count()
    };
    let sound = scheme_from(DBL).filter(|scheme| impossible_corners(scheme) == 0);
    let best = sound.or_else(|| (0..8).filter_map(scheme_from).min_by_key(impossible_corners));
    best.ok_or_else(|| {
        Unsolvable::ImpossiblePieces(pieces.corners.map(|at| piece("corner", stickers, &at)).into())
    })
}

/// The (piece, orientation) that shows some faces' colours, indexed by those faces as octal digits.
type Lookup = [(u8, u8); 512];
const NO_PIECE: u8 = 31;

static CORNER_BY_FACES: Lookup = lookup(&CORNERS, true);
static EDGE_BY_FACES: Lookup = lookup(&EDGES, true);
static WING_BY_FACES: Lookup = lookup(&EDGES, false);

/// Where pieces cannot turn in place, each order of the colours is another piece.
const fn lookup<const N: usize>(pieces: &[[Face; N]], turn_in_place: bool) -> Lookup {
    let mut table = [(NO_PIECE, 0); 512];
    let mut entry = 0;
    while entry < pieces.len() * N {
        let (piece, orientation) = (entry / N, entry % N);
        let (mut key, mut i) = (0, 0);
        while i < N {
            key = key * 8 + pieces[piece][(i + N - orientation) % N].index();
            i += 1;
        }
        table[key] = if turn_in_place { (piece as u8, orientation as u8) } else { (entry as u8, 0) };
        entry += 1;
    }
    table
}
