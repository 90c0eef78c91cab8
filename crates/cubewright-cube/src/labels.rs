//! A 3x3x3 with labels on its stickers, some of which may be alike.
//!
//! The cubes that look the same are a coset of the subgroup that keeps the labels. So a labelled cube names a
//! coset, in the same 32 bytes and under the same moves as a whole one.

use crate::cube3::{PIECE, STEP};
use crate::{Cube3, Face};

/// A label for each sticker of a 3x3x3, in the order of a facelet string.
pub type Facelets = [u8; 54];

/// Labels on the solved cube, laid out for [`CubeVector::labelled`](crate::CubeVector::labelled).
#[derive(Clone, Copy, Debug)]
pub struct Labels {
    /// For each piece, the first that looks like it, and how that must be turned to match.
    pub(crate) names: Cube3,
    /// For each piece, the bits that show. One with all its stickers alike shows no orientation.
    pub(crate) visible: Cube3,
}

impl Labels {
    /// The solved cube with these labels.
    pub fn new(labels: &Facelets) -> Labels {
        let mut visible = Cube3([u8::MAX; 32]);
        for (byte, stickers) in Cube3::places() {
            if stickers.iter().all(|&sticker| labels[sticker] == labels[stickers[0]]) {
                visible.0[byte] = PIECE;
            }
        }
        Labels { names: Cube3::showing(labels, labels).expect("each piece looks like itself"), visible }
    }

    /// The labels that `cube` shows, put on the solved cube.
    pub fn moved(self, cube: Cube3) -> Labels {
        let lane = |byte: usize| byte & !usize::from(PIECE);
        let visible =
            std::array::from_fn(|byte| self.visible.0[lane(byte) + usize::from(cube.0[byte] & PIECE)]);
        Labels { names: self.names * cube, visible: Cube3(visible) }
    }
}

impl Cube3 {
    /// The labelled cube that shows `shown`, if the solved one shows `labels`: each place holds the first piece
    /// that fits it. Where no two pieces look alike, that is the cube itself.
    pub fn showing(labels: &Facelets, shown: &Facelets) -> Option<Cube3> {
        let mut cube = Cube3::SOLVED;
        for (byte, place) in Cube3::places() {
            let ways = place.len();
            let pieces = Cube3::places().filter(|(_, piece)| piece.len() == ways);
            let mut choices = pieces.flat_map(|piece| (0..ways).map(move |twist| (piece, twist)));
            let ((home, _), twist) = choices.find(|&((_, piece), twist)| {
                (0..ways).all(|i| shown[place[(i + twist) % ways]] == labels[piece[i]])
            })?;
            cube.0[byte] = (home as u8 & PIECE) + twist as u8 * STEP;
        }
        Some(cube)
    }

    /// What this cube shows, if the solved one shows `labels`.
    pub fn shown(&self, labels: &Facelets) -> Facelets {
        let mut homes: [&[usize]; 32] = [&[]; 32];
        Cube3::places().for_each(|(byte, stickers)| homes[byte] = stickers);
        let mut shown = *labels;
        for (byte, place) in Cube3::places() {
            let piece = homes[byte & !usize::from(PIECE) | usize::from(self.0[byte] & PIECE)];
            let turned = place.iter().cycle().skip((self.0[byte] / STEP).into());
            turned.zip(piece).for_each(|(&to, &from)| shown[to] = labels[from]);
        }
        shown
    }

    /// Its stickers, in the faces' letters.
    pub fn facelets(&self) -> String {
        let letters = std::array::from_fn(|sticker| Face::ALL[sticker / 9].letter());
        self.shown(&letters).map(char::from).iter().collect()
    }

    /// The stickers of each piece, as places in a facelet string: edges, corners, then centres.
    pub fn stickers_by_piece() -> impl Iterator<Item = &'static [usize]> + Clone {
        Cube3::places().map(|(_, stickers)| stickers)
    }
}
