//! What a turn costs, alone or beside a parallel one.

use std::fmt;
use std::sync::LazyLock;

use cubewright_cube::{Amount, Metric, Turn};

use crate::Turning;

/// The most units that a quarter turn is cut into.
const FINEST: u8 = 3;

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

    /// The nearest to these costs, in quarter turns, of a half turn and of a pair of quarter turns, if those are made at
    /// once. Each is from 1 to 2, and is rounded to a half or a third.
    pub fn nearest(half: f64, pair: Option<f64>) -> Prices {
        let error = |quarter: u8| {
            let off = |cost: f64| {
                (cost * f64::from(quarter) - (cost * f64::from(quarter)).round()).abs() / f64::from(quarter)
            };
            // Finer steps make a slower search, which a small gain does not repay.
            off(half) + pair.map_or(0.0, off) + 0.03 * f64::from(quarter)
        };
        let quarter = (1..=FINEST).min_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap_or(1);
        let whole = |cost: f64| ((cost * f64::from(quarter)).round() as u8).clamp(quarter, 2 * quarter);
        Prices::of_robot(quarter, whole(half), pair.map(whole))
    }

    fn of_robot(quarter: u8, half: u8, pair: Option<u8>) -> Prices {
        let pairs = pair.map_or([2 * quarter, 2 * quarter, quarter + half, 2 * half], |pair| {
            [pair, pair, pair + half - quarter, pair + half - quarter]
        });
        Prices { quarter, half, pairs }
    }

    /// The metrics' first, and then any others that [`Prices::nearest`] gives.
    pub fn all() -> &'static [Prices] {
        static ALL: LazyLock<Vec<Prices>> = LazyLock::new(|| {
            let costs =
                |quarter: u8| (quarter..=2 * quarter).map(move |cost| f64::from(cost) / f64::from(quarter));
            let robots = (1..=FINEST).flat_map(|quarter| {
                costs(quarter).flat_map(move |half| {
                    costs(quarter).map(Some).chain([None]).map(move |pair| Prices::nearest(half, pair))
                })
            });
            let mut all = Vec::new();
            for prices in Metric::ALL.map(Prices::of).into_iter().chain(robots) {
                all.extend((!all.contains(&prices)).then_some(prices));
            }
            all
        });
        &ALL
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
