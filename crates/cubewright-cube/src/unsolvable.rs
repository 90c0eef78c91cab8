use std::fmt;

use crate::{Face, Size};

/// The most pieces that a message lists.
const LISTED: usize = 8;

/// One sticker's place, written as its face and its number there, from 1 and row by row: `U9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The cube's size.
    pub size: Size,
    /// The place in a facelet string, from 0.
    pub index: usize,
}

impl Place {
    /// The face that it is on.
    pub fn face(self) -> Face {
        Face::ALL[self.index / self.size.area()]
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.face(), self.index % self.size.area() + 1)
    }
}

/// A piece as it was entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// "corner", "edge", "wing" or "centre".
    pub kind: &'static str,
    /// Its stickers, each with its colour.
    pub stickers: Vec<(Place, char)>,
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces: String =
            self.stickers.iter().map(|(place, _)| char::from(place.face().letter())).collect();
        let stickers: Vec<_> =
            self.stickers.iter().map(|(place, colour)| format!("{place}={colour}")).collect();
        write!(f, "the {} at {faces} ({})", self.kind, stickers.join(" "))
    }
}

/// Why no moves can solve some stickers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// There are not six colours on equally many stickers.
    #[error("a cube has six colours, on {expected} stickers each, but this has {}", list_counts(wrong))]
    ColourCount {
        /// The stickers of one face.
        expected: usize,
        /// Each colour with another count, and that count.
        wrong: Vec<(char, usize)>,
    },
    /// These fixed centres have one colour.
    #[error("{} have the same colour", list(.0))]
    RepeatedCentre(Vec<Piece>),
    /// These pieces have colours that no piece has, or have them in mirrored order.
    #[error("{} cannot exist: no piece has those colours in that order", list(.0))]
    ImpossiblePieces(Vec<Piece>),
    /// One piece is in all these places, so another is missing.
    #[error("{} are the same piece, so another is missing", list(.0))]
    RepeatedPiece(Vec<Piece>),
    /// More than four of the centres that can take each other's places have one colour.
    #[error("only four centres of one orbit can share a colour, but {} do", list(.0))]
    CentreOrbit(Vec<Piece>),
    /// The twists do not add up to whole turns.
    #[error(
        "one corner is twisted {}; the stickers cannot show which, and twisting any one back mends the cube",
        if *clockwise { "clockwise" } else { "anticlockwise" }
    )]
    TwistedCorner {
        /// Which way.
        clockwise: bool,
    },
    /// An odd number of edges is flipped.
    #[error("one edge is flipped; the stickers cannot show which, and flipping any one mends the cube")]
    FlippedEdge,
    /// The corners are evenly permuted and the edges oddly, or the other way round.
    #[error(
        "two pieces are swapped; the stickers cannot show which, and swapping any two edges mends the cube"
    )]
    SwappedPieces,
}

impl Unsolvable {
    /// A stable name for the kind of fault, such as `twisted-corner`.
    pub fn kind(&self) -> &'static str {
        match self {
            Unsolvable::ColourCount { .. } => "colour-count",
            Unsolvable::RepeatedCentre(_) => "repeated-centre",
            Unsolvable::ImpossiblePieces(_) => "impossible-piece",
            Unsolvable::RepeatedPiece(_) => "repeated-piece",
            Unsolvable::CentreOrbit(_) => "centre-orbit",
            Unsolvable::TwistedCorner { .. } => "twisted-corner",
            Unsolvable::FlippedEdge => "flipped-edge",
            Unsolvable::SwappedPieces => "swapped-pieces",
        }
    }

    /// The pieces that the fault lies among, where it can be located.
    pub fn pieces(&self) -> &[Piece] {
        use Unsolvable::{CentreOrbit, ImpossiblePieces, RepeatedCentre, RepeatedPiece};
        match self {
            RepeatedCentre(pieces)
            | ImpossiblePieces(pieces)
            | RepeatedPiece(pieces)
            | CentreOrbit(pieces) => pieces,
            _ => &[],
        }
    }

    /// Whether every piece is there, and they are only put together wrongly.
    pub fn has_every_piece(&self) -> bool {
        matches!(self, Unsolvable::TwistedCorner { .. } | Unsolvable::FlippedEdge | Unsolvable::SwappedPieces)
    }
}

fn list_counts(counts: &[(char, usize)]) -> String {
    list(&counts.iter().map(|(colour, count)| format!("{count} of {colour}")).collect::<Vec<_>>())
}

fn list(items: &[impl fmt::Display]) -> String {
    let mut words: Vec<_> = items.iter().take(LISTED).map(ToString::to_string).collect();
    let last = if items.len() > LISTED {
        format!("{} more", items.len() - LISTED)
    } else {
        words.pop().unwrap_or_default()
    };
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}
