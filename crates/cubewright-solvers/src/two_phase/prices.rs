//! What a turn costs, alone or beside a parallel one.

use std::fmt;

use cubewright_cube::{Amount, Metric, Turn};

use crate::Turning;

/// Whole-number costs of face turns. They are the same on every face, and for a turn and its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prices {
    quarter: u8,
    half: u8,
    /// Of `R L`, `R L'`, `R L2` and `R2 L2`. None is more than its two turns apart.
    pairs: [u8; 4],
}

impl Prices {
    /// A metric's. Where slices count, `R L'` is one: `M`, with the cube held anew.
    pub const fn of(metric: Metric) -> Prices {
        let (half, pairs) = match metric {
            Metric::Htm => (1, [2, 2, 2, 2]),
            Metric::Qtm => (2, [2, 2, 3, 4]),
            Metric::Stm | Metric::Sstm => (1, [2, 1, 2, 1]),
            Metric::Ssqtm => (2, [2, 1, 2, 2]),
            Metric::Atm => (1, [1, 1, 1, 1]),
            Metric::Aqtm => (2, [1, 1, 2, 2]),
        };
        Prices { quarter: 1, half, pairs }
    }

    /// The first metric that has them.
    pub fn metric(self) -> Option<Metric> {
        Metric::ALL.into_iter().find(|&metric| Prices::of(metric) == self)
    }

    pub(super) fn of_turn(self, turn: Turn) -> usize {
        (if turn.amount() == Amount::Half { self.half } else { self.quarter }).into()
    }

    /// What turns of opposite faces cost together.
    pub(super) fn of_pair(self, a: Turn, b: Turn) -> usize {
        let kind = match [a, b].iter().filter(|turn| turn.amount() == Amount::Half).count() {
            0 => usize::from(a.amount() != b.amount()),
            halves => 1 + halves,
        };
        self.pairs[kind].into()
    }

    /// What these turns cost, if no two cancel or merge.
    pub fn length(self, turns: &[Turn]) -> usize {
        let cost = |run: &[Turn]| match *run {
            [a, b] => self.of_pair(a, b),
            _ => run.iter().map(|&turn| self.of_turn(turn)).sum(),
        };
        turns.chunk_by(|a, b| a.face() == b.face().opposite()).map(cost).sum()
    }
}

impl From<Turning> for Prices {
    fn from(turning: Turning) -> Prices {
        Prices::of(turning.metric())
    }
}

impl fmt::Display for Prices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.metric() {
            Some(metric) => metric.fmt(f),
            None => write!(
                f,
                "cost-{}-{}-{}",
                self.quarter,
                self.half,
                self.pairs.map(|cost| cost.to_string()).join("-")
            ),
        }
    }
}
