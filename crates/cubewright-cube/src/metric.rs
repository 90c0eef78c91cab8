use std::fmt;

use crate::{Amount, Move, Size};

/// A way to count moves. Turning the whole cube is free in all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Any turn of an outer block is 1, so an inner slice is 2.
    #[default]
    Htm,
    /// As `Htm`, with half turns counted twice.
    Qtm,
    /// Any turn of any block of adjacent layers is 1.
    Stm,
    /// Each layer that turns is 1.
    Sstm,
    /// As `Sstm`, with half turns counted twice.
    Ssqtm,
    /// Parallel turns in a row are made at once, and are 1 together.
    Atm,
    /// As `Atm`, but 2 when a layer makes a half turn, or turns against its neighbour.
    Aqtm,
}

impl Metric {
    /// Every metric.
    pub const ALL: [Metric; 7] =
        [Metric::Htm, Metric::Qtm, Metric::Stm, Metric::Sstm, Metric::Ssqtm, Metric::Atm, Metric::Aqtm];

    /// The usual abbreviation, in lower case.
    pub const fn name(self) -> &'static str {
        ["htm", "qtm", "stm", "sstm", "ssqtm", "atm", "aqtm"][self as usize]
    }

    /// What one move costs by itself.
    pub fn cost(self, size: Size, turn: Move) -> usize {
        let cuts = usize::from(turn.first > 0) + usize::from(usize::from(turn.last) + 1 < size.layers());
        let blocks = match self {
            _ if cuts == 0 => 0,
            Metric::Htm | Metric::Qtm => cuts,
            Metric::Stm | Metric::Atm | Metric::Aqtm => 1,
            Metric::Sstm | Metric::Ssqtm => turn.width(),
        };
        let counts_quarters = matches!(self, Metric::Qtm | Metric::Ssqtm | Metric::Aqtm);
        if counts_quarters && turn.amount == Amount::Half { 2 * blocks } else { blocks }
    }

    /// The length of a sequence as written: moves that would cancel are counted.
    pub fn length(self, size: Size, moves: &[Move]) -> usize {
        if !matches!(self, Metric::Atm | Metric::Aqtm) {
            return moves.iter().map(|&turn| self.cost(size, turn)).sum();
        }
        let (mut total, mut start) = (0, 0);
        for end in 1..=moves.len() {
            let together = &moves[start..end];
            if moves.get(end).is_none_or(|&next| !together.iter().all(|&turn| at_once(size, turn, next))) {
                let is_sheared =
                    |&a: &Move| self == Metric::Aqtm && together.iter().any(|&b| against(size, a, b));
                total += together
                    .iter()
                    .map(|turn| if is_sheared(turn) { 2 } else { self.cost(size, *turn) })
                    .max()
                    .unwrap_or(0);
                start = end;
            }
        }
        total
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Whether parallel moves are neighbours that turn opposite ways.
fn against(size: Size, a: Move, b: Move) -> bool {
    let (a, b) = (a.from_positive_face(size), b.from_positive_face(size));
    usize::from(a.last) + 1 == usize::from(b.first) && a.amount == b.amount.inverse()
}

/// Whether two moves are parallel and share no layer.
fn at_once(size: Size, a: Move, b: Move) -> bool {
    let (a, b) = (a.from_positive_face(size), b.from_positive_face(size));
    a.face == b.face && (a.last < b.first || b.last < a.first)
}
