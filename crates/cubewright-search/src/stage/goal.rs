//! Goals: which stickers must end up where, and which may stand in for each other.

use cubewright_cube::{Cube3, Face, Facelets, Size, Stickers, Symmetry, Turn};

/// Which stickers are alike, and where each kind must be. Pieces are named by their faces, as in `"DFR FR D"`.
///
/// ```
/// use cubewright_search::Goal;
///
/// let cross = Goal::ANYTHING.solved("DF DR DB DL");
/// let domino = Goal::ANYTHING.oriented(Goal::EDGES).oriented(Goal::CORNERS).among("FR FL BL BR");
/// assert_ne!(cross, domino);
/// ```
///
/// # Panics
///
/// Each method that takes pieces panics on a name that is no piece's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The labels of the solved cube.
    pub(super) labels: Facelets,
    /// The labels to be shown.
    pub(super) wanted: Facelets,
    /// A mask's colours, where the labels do not say all that it does.
    pub(super) colours: Option<[Option<u8>; 54]>,
    /// The corners may be as any product of these leaves them.
    pub(super) corner_turns: Vec<Turn>,
}

/// The face of each sticker, by its index.
pub(super) const FACES: Facelets = {
    let (mut faces, mut sticker) = ([0; 54], 0);
    while sticker < 54 {
        faces[sticker] = sticker as u8 / 9;
        sticker += 1;
    }
    faces
};

impl Goal {
    /// The goal that every cube has reached.
    pub const ANYTHING: Goal =
        Goal { labels: [0; 54], wanted: [0; 54], colours: None, corner_turns: Vec::new() };
    /// All twelve.
    pub const EDGES: &str = "UR UF UL UB DR DF DL DB FR FL BL BR";
    /// All eight.
    pub const CORNERS: &str = "URF UFL ULB UBR DFR DLF DBL DRB";
    /// All six.
    pub const CENTRES: &str = "U R F D L B";

    /// The solved cube.
    pub fn whole() -> Goal {
        Goal::ANYTHING.solved(Goal::EDGES).solved(Goal::CORNERS).solved(Goal::CENTRES)
    }

    /// The stickers of a piece, as places in a facelet string, in the order that its name has them.
    pub fn stickers_of(name: &str) -> Option<Vec<usize>> {
        let on = |piece: &[usize], letter| {
            piece.iter().copied().find(|&sticker| Face::ALL[usize::from(FACES[sticker])].letter() == letter)
        };
        let mut pieces = Cube3::stickers_by_piece().filter(|piece| piece.len() == name.len());
        let stickers: Vec<_> =
            pieces.find_map(|piece| name.bytes().map(|letter| on(piece, letter)).collect())?;
        (1..stickers.len()).all(|i| !stickers[..i].contains(&stickers[i])).then_some(stickers)
    }

    /// And each of these pieces is at home, the right way round.
    pub fn solved(self, pieces: &str) -> Goal {
        named(pieces).flatten().fold(self, |goal, sticker| goal.keeping(&[sticker]))
    }

    /// And each of these pieces is at home, any way round.
    pub fn placed(self, pieces: &str) -> Goal {
        named(pieces).fold(self, |goal, piece| goal.keeping(&piece))
    }

    /// And these pieces fill their own places, in any order.
    pub fn among(self, pieces: &str) -> Goal {
        self.keeping(&named(pieces).flatten().collect::<Vec<_>>())
    }

    /// And the stickers that come first in these pieces' names fill their own places, in any order.
    pub fn oriented(self, pieces: &str) -> Goal {
        self.keeping(&named(pieces).map(|piece| piece[0]).collect::<Vec<_>>())
    }

    /// And the corners are as some product of these turns leaves them. The turns must twist none, and keep the
    /// rest of the goal.
    pub fn corners_within(self, turns: impl IntoIterator<Item = Turn>) -> Goal {
        Goal { corner_turns: turns.into_iter().collect(), ..self.solved(Goal::CORNERS) }
    }

    fn keeping(self, stickers: &[usize]) -> Goal {
        let labels = numbered(|sticker| (self.labels[sticker], stickers.contains(&sticker)));
        Goal { labels, wanted: labels, ..self }
    }

    /// Each sticker of the mask that names a face must have that face's colour. None if the cube has too few
    /// such pieces.
    pub fn of_mask(mask: &[Option<Face>; 54]) -> Option<Goal> {
        let colours = mask.map(|face| face.map(|face| face.index() as u8));
        let turned =
            |piece: &'static [usize]| (0..piece.len()).map(move |by| [&piece[by..], &piece[..by]].concat());
        let asked = |place: &[usize]| place.iter().map(|&sticker| colours[sticker]).collect::<Vec<_>>();
        let mut spare: Vec<_> = Cube3::stickers_by_piece().collect();
        let mut open = spare.clone();
        open.retain(|place| asked(place).iter().any(Option::is_some));
        let (mut goal, mut label, mut next) = (Goal::ANYTHING, 1, 0);
        // Places that ask for the same colours get a label once just as many pieces are left that have them.
        while let Some(&place) = open.get(next) {
            let signature = asked(place);
            let has_them = |piece: &Vec<usize>| {
                piece.len() == place.len()
                    && piece
                        .iter()
                        .zip(&signature)
                        .all(|(&own, colour)| colour.is_none_or(|c| c == FACES[own]))
            };
            let places: Vec<_> = open
                .iter()
                .filter_map(|&other| turned(other).find(|other| asked(other) == signature))
                .collect();
            let pieces: Vec<_> = spare.iter().filter_map(|&piece| turned(piece).find(has_them)).collect();
            if pieces.len() < places.len() {
                return None;
            }
            next += 1;
            if pieces.len() == places.len() {
                for (labels, marked, rest) in
                    [(&mut goal.labels, &pieces, &mut spare), (&mut goal.wanted, &places, &mut open)]
                {
                    marked
                        .iter()
                        .flat_map(|piece| piece.iter().zip(label..))
                        .for_each(|(&sticker, label)| labels[sticker] = label);
                    rest.retain(|piece| labels[piece[0]] == 0);
                }
                (label, next) = (label + place.len() as u8, 0);
            }
        }
        Some(Goal { colours: (!open.is_empty()).then_some(colours), ..goal })
    }

    /// Tells a goal's places apart: two symmetries make the same of it just if their shapes are equal. It must be
    /// no mask.
    pub fn shape(&self, symmetry: Symmetry) -> Facelets {
        let mut kinds = [0; 54];
        Cube3::stickers_by_piece()
            .for_each(|piece| piece.iter().for_each(|&sticker| kinds[sticker] = piece.len()));
        let places = Stickers::numbered(Size::THREE).mapped(symmetry);
        let labels = self.visible_labels();
        numbered(|sticker| (kinds[sticker], labels[places.labels()[sticker] as usize]))
    }

    /// Labels that every cube in the goal shows as they are wanted.
    pub(super) fn visible_labels(&self) -> Facelets {
        let mut labels = self.labels;
        for _ in 0..8 {
            for &turn in &self.corner_turns {
                let shown = Cube3::of_turn(turn).shown(&labels);
                labels = std::array::from_fn(|sticker| labels[sticker].min(shown[sticker]));
            }
        }
        labels
    }

    /// Whether it says where all the centres are.
    pub fn fixes_centres(&self) -> bool {
        let centres: Vec<_> = named(Goal::CENTRES).map(|centre| self.labels[centre[0]]).collect();
        (1..6).all(|face| !centres[..face].contains(&centres[face]))
    }
}

fn named(pieces: &str) -> impl Iterator<Item = Vec<usize>> {
    pieces
        .split_whitespace()
        .map(|name| Goal::stickers_of(name).unwrap_or_else(|| panic!("{name} is no piece")))
}

/// Labels each sticker with the first that is of its kind.
fn numbered<T: PartialEq>(kind: impl Fn(usize) -> T) -> Facelets {
    let kinds: [T; 54] = std::array::from_fn(kind);
    kinds.each_ref().map(|kind| kinds.iter().take_while(|&other| other != kind).count() as u8)
}
