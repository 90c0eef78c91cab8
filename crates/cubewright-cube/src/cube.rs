//! Solvability: the one way from stickers to a cube that a solver may be given.
//!
//! A cube can be solved when each piece is there once, twists and flips add up to whole turns, and an
//! odd cube's corners and middle edges have the same parity. Wings and moving centres have no further
//! condition, because a slice turn changes a wing orbit's parity alone and centres come in fours.

use crate::pieces::{CORNERS, EDGES};
use crate::{Cube3, Face, Pieces, Size, Stickers, Unsolvable};

/// Stickers that some moves can solve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cube {
    stickers: Stickers,
    scheme: [u8; 6],
    skeleton: Cube3,
}

impl Cube {
    /// The stickers as they were entered.
    pub fn stickers(&self) -> &Stickers {
        &self.stickers
    }

    /// The cube's size.
    pub fn size(&self) -> Size {
        self.stickers.size()
    }

    /// Each face's colour: that of its fixed centre or, on an even cube, the one that leaves the corner
    /// at DBL where it is.
    pub fn scheme(&self) -> [u8; 6] {
        self.scheme
    }

    /// The corners and middle edges. An even cube has none of the latter, and shows them solved.
    pub fn skeleton(&self) -> Cube3 {
        self.skeleton
    }
}

impl TryFrom<Stickers> for Cube {
    type Error = Unsolvable;

    fn try_from(stickers: Stickers) -> Result<Cube, Unsolvable> {
        // A wrong count shows in some piece too, but is the plainer reason.
        let (scheme, skeleton) = examine(&stickers).map_err(|fault| miscount(&stickers).unwrap_or(fault))?;
        Ok(Cube { stickers, scheme, skeleton })
    }
}

fn miscount(stickers: &Stickers) -> Option<Unsolvable> {
    let expected = stickers.size().area();
    let mut counts = [0; 256];
    stickers.labels().iter().for_each(|&colour| counts[usize::from(colour)] += 1);
    let counts = (0..=u8::MAX).map(char::from).zip(counts);
    let wrong: Vec<_> = counts.filter(|&(_, count)| count != 0 && count != expected).collect();
    (!wrong.is_empty()).then_some(Unsolvable::ColourCount { expected, wrong })
}

fn examine(stickers: &Stickers) -> Result<([u8; 6], Cube3), Unsolvable> {
    let pieces = Pieces::of(stickers.size());
    let scheme = match pieces.fixed_centres {
        Some(centres) => centres.map(|sticker| stickers.labels()[sticker]),
        None => scheme_of_corners(stickers, pieces)?,
    };
    let reader = Reader::new(stickers, scheme)?;
    let corners = reader.identify("corner", &pieces.corners, &CORNER_BY_FACES)?;
    let edges = match &pieces.edges {
        Some(edges) => reader.identify("edge", edges, &EDGE_BY_FACES)?,
        None => std::array::from_fn(|edge| (edge as u8, 0)),
    };
    for orbit in &pieces.wings {
        reader.identify("wing", orbit, &WING_BY_FACES)?;
    }
    for orbit in &pieces.centres {
        let count = |colour| orbit.iter().filter(|&&sticker| stickers.labels()[sticker] == colour).count();
        if scheme.into_iter().any(|colour| count(colour) != 4) {
            return Err(Unsolvable::CentreOrbit { sticker: orbit[0] });
        }
    }
    let skeleton = Cube3::from_pieces(corners, edges);
    match (skeleton.twists().iter().sum::<u8>() % 3, skeleton.flips().iter().sum::<u8>() % 2) {
        (twist @ 1.., _) => Err(Unsolvable::TwistedCorner { clockwise: twist == 1 }),
        (_, 1) => Err(Unsolvable::FlippedEdge),
        _ if stickers.size().is_odd() && !skeleton.parities_agree() => Err(Unsolvable::SwappedPieces),
        _ => Ok((scheme, skeleton)),
    }
}

/// The corner at DBL gives three colours, and each one's opposite is the one that it meets least.
fn scheme_of_corners(stickers: &Stickers, pieces: &Pieces) -> Result<[u8; 6], Unsolvable> {
    const DBL: usize = 6;
    let corners = pieces.corners.map(|corner| corner.map(|sticker| stickers.labels()[sticker]));
    let impossible = || {
        let (place, colours) = describe("corner", stickers, &pieces.corners[DBL]);
        Unsolvable::ImpossiblePiece { place, colours }
    };
    let mut scheme = [0; 6];
    for (face, colour) in CORNERS[DBL].into_iter().zip(corners[DBL]) {
        let meetings = |other: &&u8| corners.iter().filter(|c| c.contains(&colour) && c.contains(other)).count();
        let others = corners.as_flattened().iter().filter(|other| !corners[DBL].contains(other));
        scheme[face.index()] = colour;
        scheme[face.opposite().index()] = *others.min_by_key(meetings).ok_or_else(impossible)?;
    }
    if repeated(scheme).is_some() { Err(impossible()) } else { Ok(scheme) }
}

fn repeated(scheme: [u8; 6]) -> Option<u8> {
    (1..6).find(|&i| scheme[..i].contains(&scheme[i])).map(|i| scheme[i])
}

/// The (piece, orientation) that shows some faces' colours, indexed by those faces as octal digits.
type Lookup = [Option<(u8, u8)>; 512];

const CORNER_BY_FACES: Lookup = lookup(&CORNERS, true);
const EDGE_BY_FACES: Lookup = lookup(&EDGES, true);
const WING_BY_FACES: Lookup = lookup(&EDGES, false);

/// Where pieces cannot turn in place, each order of the colours is another piece.
const fn lookup<const N: usize>(pieces: &[[Face; N]], turn_in_place: bool) -> Lookup {
    let mut table = [None; 512];
    let mut entry = 0;
    while entry < pieces.len() * N {
        let (piece, orientation) = (entry / N, entry % N);
        let (mut key, mut i) = (0, 0);
        while i < N {
            key = key * 8 + pieces[piece][(i + N - orientation) % N].index();
            i += 1;
        }
        table[key] = Some(if turn_in_place { (piece as u8, orientation as u8) } else { (entry as u8, 0) });
        entry += 1;
    }
    table
}

struct Reader<'a> {
    stickers: &'a Stickers,
    /// Each colour's face, or 7, which no piece has.
    faces: [u8; 256],
}

impl<'a> Reader<'a> {
    fn new(stickers: &'a Stickers, scheme: [u8; 6]) -> Result<Self, Unsolvable> {
        if let Some(colour) = repeated(scheme) {
            return Err(Unsolvable::RepeatedCentre(colour.into()));
        }
        let mut faces = [7; 256];
        (0..).zip(scheme).for_each(|(face, colour)| faces[usize::from(colour)] = face);
        Ok(Reader { stickers, faces })
    }

    /// The piece and orientation in each place of an orbit.
    fn identify<const N: usize, const PLACES: usize>(
        &self,
        kind: &str,
        places: &[[usize; N]; PLACES],
        lookup: &Lookup,
    ) -> Result<[(u8, u8); PLACES], Unsolvable> {
        let face = |sticker: usize| usize::from(self.faces[usize::from(self.stickers.labels()[sticker])]);
        let mut found = [(0, 0); PLACES];
        let mut seen = 0_u32;
        for (slot, stickers) in found.iter_mut().zip(places) {
            match lookup[stickers.iter().fold(0, |key, &sticker| key * 8 + face(sticker))] {
                Some(piece) if seen >> piece.0 & 1 == 0 => *slot = piece,
                piece => {
                    let (place, colours) = describe(kind, self.stickers, stickers);
                    return Err(match piece {
                        Some(_) => Unsolvable::RepeatedPiece { place, colours },
                        None => Unsolvable::ImpossiblePiece { place, colours },
                    });
                }
            }
            seen |= 1 << slot.0;
        }
        Ok(found)
    }
}

/// A piece's place and colours, in words.
fn describe(kind: &str, stickers: &Stickers, piece: &[usize]) -> (String, String) {
    let faces = piece.iter().map(|sticker| Face::ALL[sticker / stickers.size().area()].to_string());
    let colours = piece.iter().map(|&sticker| char::from(stickers.labels()[sticker]));
    (format!("{kind} at {}", faces.collect::<String>()), colours.collect())
}
