//! What reduction sees of a 4x4x4: its wings, its centres, and the parity of its corners.
//!
//! Phase 3's moves keep the wings' places in two halves, one of each edge's two in each. The halves are the two
//! lanes of a vector, so a place's neighbour is 16 away.

use std::sync::LazyLock;

use cubewright_cube::{Amount, Cube, Face, Move, Pieces, Size, Stickers, Symmetry, is_odd};
use cubewright_search::State;

use crate::sequence::declared_for;

/// A byte for each place of a wing. The last four of each lane are unused, and hold their own places.
pub type Wings = [u8; 32];

pub const LANE: usize = 16;

fn wing_places() -> impl Iterator<Item = usize> + Clone {
    (0..12).chain(LANE..LANE + 12)
}

/// The places of the centres on that face's axis.
pub const fn centres_on(face: Face) -> u32 {
    0xf << (4 * face.index()) | 0xf << (4 * face.opposite().index())
}

pub fn inverse(wings: &Wings) -> Wings {
    let mut inverse = *wings;
    (0..).zip(wings).for_each(|(place, &wing)| inverse[usize::from(wing)] = place);
    inverse
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube4 {
    /// For each place, the home of the wing that is there.
    pub wings: Wings,
    /// Face by face, each centre's colour, as a face's index.
    pub centres: [u8; 24],
    pub odd_corners: bool,
}

/// For each place, the place that its piece comes from.
pub struct Sources {
    pub wings: Wings,
    pub centres: [u8; 24],
}

struct Layout {
    /// The stickers at each place.
    wings: [[usize; 2]; 32],
    centres: [usize; 24],
    /// For each sticker of either, its place.
    places: [u8; 96],
}

static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let pieces = Pieces::of(Size::FOUR);
    let turns = declared_for(Size::FOUR, "U D F B R2 L2 Uw2 Rw2 Fw2");
    let turned = Vec::from_iter(turns.iter().map(|&turn| Stickers::numbered(Size::FOUR).after(&[turn])));
    let mut half = vec![pieces.wings[0][0]];
    for known in 0..12 {
        for sources in &turned {
            let wing = half[known].map(|sticker| sources.labels()[sticker] as usize);
            half.extend((!half.contains(&wing)).then_some(wing));
        }
    }
    let mut layout = Layout { wings: [[0; 2]; 32], centres: pieces.centres[0], places: [0; 96] };
    layout.centres.sort_unstable();
    for (place, wing) in half.into_iter().enumerate() {
        let is_beside =
            |other: &&[usize; 2]| [other[1] / 16, other[0] / 16] == wing.map(|sticker| sticker / 16);
        layout.wings[place] = wing;
        layout.wings[place + LANE] = *pieces.wings[0].iter().find(is_beside).expect("an edge has two wings");
    }
    wing_places().for_each(|place| {
        layout.wings[place].iter().for_each(|&sticker| layout.places[sticker] = place as u8)
    });
    (0..).zip(layout.centres).for_each(|(place, sticker)| layout.places[sticker] = place);
    layout
});

const SOLVED_WINGS: Wings = {
    let (mut wings, mut place) = ([0; 32], 0);
    while place < 32 {
        wings[place] = place as u8;
        place += 1;
    }
    wings
};

impl Sources {
    fn new(stickers: &Stickers<u32>) -> Sources {
        let (source, mut wings) =
            (|sticker: usize| LAYOUT.places[stickers.labels()[sticker] as usize], SOLVED_WINGS);
        wing_places().for_each(|place| wings[place] = source(LAYOUT.wings[place][0]));
        Sources { wings, centres: LAYOUT.centres.map(source) }
    }

    /// What becomes of a mask of the centres' places.
    pub fn moved(&self, marks: u32) -> u32 {
        self.centres.iter().rev().fold(0, |image, &source| image << 1 | marks >> source & 1)
    }

    pub fn of_move(turn: Move) -> &'static Sources {
        static ALL: LazyLock<Vec<Sources>> = LazyLock::new(|| {
            let turn = |index: usize| {
                let (first, last) = ((index / 12 % 4) as u8, (index / 3 % 4) as u8);
                Move {
                    face: Face::ALL[index / 48],
                    first,
                    last: last.max(first),
                    amount: Amount::ALL[index % 3],
                }
            };
            (0..3 * 48)
                .map(|index| Sources::new(&Stickers::numbered(Size::FOUR).after(&[turn(index)])))
                .collect()
        });
        let Move { face, first, last, amount } = turn.from_positive_face(Size::FOUR);
        &ALL[face.index() * 48 + usize::from(first * 12 + last * 3) + amount.quarters() - 1]
    }

    pub fn of_symmetry(symmetry: Symmetry) -> &'static Sources {
        static ALL: LazyLock<Vec<Sources>> = LazyLock::new(|| {
            Symmetry::all()
                .map(|symmetry| Sources::new(&Stickers::numbered(Size::FOUR).mapped(symmetry)))
                .collect()
        });
        &ALL[symmetry.index()]
    }
}

impl Cube4 {
    pub fn solved() -> Cube4 {
        Cube4 {
            wings: SOLVED_WINGS,
            centres: std::array::from_fn(|place| place as u8 / 4),
            odd_corners: false,
        }
    }

    pub fn new(cube: &Cube) -> Cube4 {
        let face = |sticker: usize| cube.home_of(sticker).index();
        let mut wings = SOLVED_WINGS;
        for place in wing_places() {
            let faces = LAYOUT.wings[place].map(face);
            let home = wing_places().find(|&home| LAYOUT.wings[home].map(|sticker| sticker / 16) == faces);
            wings[place] = home.expect("a cube's wings are all there") as u8;
        }
        Cube4 {
            wings,
            centres: LAYOUT.centres.map(|sticker| face(sticker) as u8),
            odd_corners: cube.skeleton().is_odd(),
        }
    }

    pub fn after(self, moves: impl IntoIterator<Item = Move>) -> Cube4 {
        moves.into_iter().fold(self, |cube, turn| cube.moved(turn))
    }

    /// The centres of these faces.
    pub fn on<const N: usize>(&self, faces: [Face; N]) -> impl Iterator<Item = u8> + Clone {
        faces.into_iter().flat_map(|face| self.centres[4 * face.index()..][..4].iter().copied())
    }

    /// The places of the centres whose colours belong on that axis.
    pub fn marks(&self, axis: u8) -> u32 {
        self.centres.iter().rev().fold(0, |mask, colour| mask << 1 | u32::from(colour % 3 == axis))
    }

    /// Whether the wings are oddly permuted, which a reduced cube shows as a flipped edge.
    pub fn odd_wings(&self) -> bool {
        is_odd(&self.wings)
    }

    /// For each place, the place of the wing that belongs beside the one that is there.
    pub fn partners(&self) -> Wings {
        let places = inverse(&self.wings);
        self.wings.map(|wing| places[usize::from(wing) ^ LANE])
    }

    pub fn permuted(&self, sources: &Sources) -> Cube4 {
        let wings = sources.wings.map(|source| self.wings[usize::from(source) % 32]);
        Cube4 { wings, centres: sources.centres.map(|source| self.centres[usize::from(source)]), ..*self }
    }
}

impl State for Cube4 {
    fn moved(&self, turn: Move) -> Cube4 {
        let turns_corners = turn.amount != Amount::Half && (turn.first == 0) != (turn.last == 3);
        Cube4 { odd_corners: self.odd_corners != turns_corners, ..self.permuted(Sources::of_move(turn)) }
    }

    fn seen_through(&self, symmetry: Symmetry) -> Cube4 {
        let (moved, names) =
            (self.permuted(Sources::of_symmetry(symmetry)), Sources::of_symmetry(symmetry.inverse()));
        let centres = moved.centres.map(|colour| symmetry.face(Face::ALL[usize::from(colour)]).index() as u8);
        Cube4 { wings: moved.wings.map(|wing| names.wings[usize::from(wing)]), centres, ..moved }
    }
}

/// The 3x3x3 that a reduced 4x4x4 is, which its parities may leave unsolvable.
pub fn as_three(stickers: &Stickers) -> Stickers {
    let line = |line: u32| [0, 1, 3][line as usize % 3];
    Stickers::numbered(Size::THREE)
        .relabelled(|place| stickers.labels()[place as usize / 9 * 16 + line(place / 3) * 4 + line(place)])
}

/// The move that does to a reduced 4x4x4 what this one does to a 3x3x3.
pub fn from_three(turn: Move) -> Move {
    Move { first: [0, 1, 3][usize::from(turn.first)], last: [0, 2, 3][usize::from(turn.last)], ..turn }
}
