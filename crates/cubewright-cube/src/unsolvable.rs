/// Why no moves can solve some stickers. Places are named by their faces, colours by their symbols.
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
    /// Two fixed centres have the same colour.
    #[error("two centres have the colour {0}")]
    RepeatedCentre(char),
    /// A piece has colours that no piece has, or has them in mirrored order.
    #[error("the {place} has the colours {colours}, which no piece has in that order")]
    ImpossiblePiece {
        /// Where it is, such as "corner at URF".
        place: String,
        /// What it shows.
        colours: String,
    },
    /// A piece is there twice, so another is missing.
    #[error("the {place} has the colours {colours}, and so has another piece")]
    RepeatedPiece {
        /// Where the second one is.
        place: String,
        /// What it shows.
        colours: String,
    },
    /// An orbit of moving centres does not have four of each colour.
    #[error("the centres in the orbit of sticker {} are not four of each colour", sticker + 1)]
    CentreOrbit {
        /// The orbit's first sticker, counted from 0.
        sticker: usize,
    },
    /// The twists do not add up to whole turns.
    #[error("one corner is twisted {}", if *clockwise { "clockwise" } else { "anticlockwise" })]
    TwistedCorner {
        /// Which way.
        clockwise: bool,
    },
    /// An odd number of edges is flipped.
    #[error("one edge is flipped")]
    FlippedEdge,
    /// The corners are evenly permuted and the edges oddly, or the other way round.
    #[error("two pieces are swapped")]
    SwappedPieces,
}

impl Unsolvable {
    /// A stable name for the kind of fault, such as `twisted-corner`.
    pub fn kind(&self) -> &'static str {
        match self {
            Unsolvable::ColourCount { .. } => "colour-count",
            Unsolvable::RepeatedCentre(_) => "repeated-centre",
            Unsolvable::ImpossiblePiece { .. } => "impossible-piece",
            Unsolvable::RepeatedPiece { .. } => "repeated-piece",
            Unsolvable::CentreOrbit { .. } => "centre-orbit",
            Unsolvable::TwistedCorner { .. } => "twisted-corner",
            Unsolvable::FlippedEdge => "flipped-edge",
            Unsolvable::SwappedPieces => "swapped-pieces",
        }
    }
}

fn list_counts(counts: &[(char, usize)]) -> String {
    let counts: Vec<_> = counts.iter().map(|(colour, count)| format!("{count} of {colour}")).collect();
    counts.join(", ")
}
