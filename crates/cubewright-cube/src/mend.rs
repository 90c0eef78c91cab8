//! The small slips that turn a good cube into an unsolvable one, found by undoing each in turn.

use std::fmt;

use crate::inspection::{Inspection, Part};
use crate::{Amount, Face, Move, Pieces, Place, Stickers};

/// More mends than this are no help in finding the slip.
const MOST: usize = 6;

/// A small change that makes some stickers solvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mend {
    /// A sticker was misread, and should be this colour.
    Recolour(Place, u8),
    /// Two stickers were entered in each other's place.
    Swap(Place, Place),
    /// A face's stickers were entered turned, and should be turned by this much.
    TurnFace(Face, Amount),
}

impl Mend {
    /// The mends of the simplest kind that has any, unless there are too many to be of help.
    pub fn all_for(stickers: &Stickers) -> Vec<Mend> {
        let fault = Inspection::new(stickers).and_then(|inspection| inspection.whole()).err();
        let Some(fault) = fault else { return Vec::new() };
        let parts = faulty_parts(stickers);
        let pieces = Pieces::of(stickers.size());
        let mut suspects: Vec<_> = parts.iter().flat_map(|part| part.stickers(pieces)).collect();
        suspects.sort_unstable();
        if fault.has_every_piece() {
            // Any piece would do as well as another.
            suspects.clear();
        }
        let place = |index| Place { size: stickers.size(), index };
        let counts = stickers.counts();
        let scarce =
            (0..=u8::MAX).filter(|&colour| counts[usize::from(colour)] + 1 == stickers.size().area());
        let recolourings =
            scarce.flat_map(|colour| suspects.iter().map(move |&i| Mend::Recolour(place(i), colour)));
        let pairs = (0..suspects.len()).flat_map(|i| (i + 1..suspects.len()).map(move |j| (i, j)));
        let swaps = pairs.map(|(i, j)| Mend::Swap(place(suspects[i]), place(suspects[j])));
        let turns =
            Face::ALL.into_iter().flat_map(|face| Amount::ALL.map(|amount| Mend::TurnFace(face, amount)));

        let mut trial = stickers.clone();
        let mut working = |mends: &mut dyn Iterator<Item = Mend>| -> Vec<Mend> {
            mends.filter(|mend| mend.works(&mut trial, &parts)).take(MOST + 1).collect()
        };
        // Only a new colour changes the counts.
        let is_miscounted = counts.iter().any(|&count| count != 0 && count != stickers.size().area());
        let mut found = if is_miscounted { working(&mut { recolourings }) } else { working(&mut { swaps }) };
        if found.is_empty() && !is_miscounted {
            found = working(&mut { turns });
        }
        if found.len() > MOST { Vec::new() } else { found }
    }

    /// The stickers that it changes.
    pub fn places(self, stickers: &Stickers) -> Vec<Place> {
        let size = stickers.size();
        match self {
            Mend::Recolour(place, _) => vec![place],
            Mend::Swap(a, b) => vec![a, b],
            Mend::TurnFace(face, _) => {
                (0..size.area()).map(|i| Place { size, index: face.index() * size.area() + i }).collect()
            }
        }
    }

    /// Makes the change, and returns the one that undoes it.
    pub fn apply(self, stickers: &mut Stickers) -> Mend {
        match self {
            Mend::Recolour(place, colour) => {
                Mend::Recolour(place, std::mem::replace(&mut stickers.labels_mut()[place.index], colour))
            }
            Mend::Swap(a, b) => {
                stickers.labels_mut().swap(a.index, b.index);
                self
            }
            Mend::TurnFace(face, amount) => {
                let turned = stickers.after(&[Move::outer(face, amount)]);
                let start = face.index() * turned.size().area();
                stickers.labels_mut()[start..][..turned.size().area()].copy_from_slice(turned.face(face));
                Mend::TurnFace(face, amount.inverse())
            }
        }
    }

    /// Looks at the parts that were faulty first, so that a big cube is seldom inspected whole.
    fn works(self, stickers: &mut Stickers, faulty: &[Part]) -> bool {
        let undo = self.apply(stickers);
        let works = Inspection::new(stickers).is_ok_and(|mended| {
            faulty.iter().all(|&part| mended.check(part).is_ok()) && mended.whole().is_ok()
        });
        undo.apply(stickers);
        works
    }
}

/// Where one or two wrong stickers could be. More faulty parts than two point to a wrong colour scheme.
fn faulty_parts(stickers: &Stickers) -> Vec<Part> {
    let Ok(inspection) = Inspection::new(stickers) else { return vec![Part::Skeleton] };
    let parts = [Part::Skeleton].into_iter().chain(Part::orbits(Pieces::of(stickers.size())));
    let faulty: Vec<_> = parts.filter(|&part| inspection.check(part).is_err()).take(3).collect();
    if faulty.len() > 2 { vec![Part::Skeleton] } else { faulty }
}

impl fmt::Display for Mend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Mend::Recolour(place, colour) => write!(f, "sticker {place} should be {}", char::from(colour)),
            Mend::Swap(a, b) => write!(f, "stickers {a} and {b} were swapped"),
            Mend::TurnFace(face, amount) => {
                let how =
                    ["turned by a quarter anticlockwise", "upside down", "turned by a quarter clockwise"];
                write!(f, "face {face} was entered {}", how[amount.quarters() - 1])
            }
        }
    }
}
