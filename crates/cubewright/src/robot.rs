//! Two-phase on a robot's terms: what its turns cost, which it makes at once, and a face that it cannot turn.

use std::str::FromStr;
use std::time::Duration;

use cubewright_cube::{Amount, Face, Metric, Move, Size};
use cubewright_notation::{Alg, Style};
use cubewright_solvers::Turning;
use cubewright_solvers::two_phase::{Limits, Prices};

use crate::Request;
use crate::staged::turning_for;

/// Where no length is known to do for every cube, the best so far is taken after this long.
const PATIENCE: Duration = Duration::from_secs(1);
/// And with costs, for which no length is usual, after this long.
const COSTED_TIME: Duration = Duration::from_millis(2);
/// A face that cannot turn makes solutions about this much longer.
const FOR_FIVE_FACES: usize = 2;

/// What a robot's turns cost, in any unit.
///
/// ```
/// use cubewright::{Config, Request, Solver};
///
/// let request = Request { cost: Some("40, 60, 45".parse().unwrap()), ..Request::default() };
/// let answer = Solver::new(Config::default()).solve("R L U2", &request)?;
/// assert_eq!((answer.grouped.unwrap().as_str(), answer.cost), ("U2 (R' L')", Some(105.0)));
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    quarter: f64,
    half: f64,
    pair: Option<f64>,
}

impl Cost {
    /// `pair` is for quarter turns of opposite faces at once, if the robot makes those. A pair with a half turn costs as
    /// much more as a half turn does.
    pub fn new(quarter: f64, half: f64, pair: Option<f64>) -> Result<Cost, String> {
        let is_sound = |cost: f64| quarter.is_normal() && (quarter..=2.0 * quarter).contains(&cost);
        match is_sound(half) && pair.is_none_or(is_sound) {
            true => Ok(Cost { quarter, half, pair }),
            false => {
                Err("a half turn and a pair each cost from one quarter turn to two, which is above 0".into())
            }
        }
    }

    /// What the face turns among these moves cost.
    pub fn of(&self, moves: &[Move]) -> f64 {
        let one = |turn: &Move| if turn.amount == Amount::Half { self.half } else { self.quarter };
        let run = |run: &[Move]| match (run, self.pair) {
            ([a, b], Some(pair)) => one(a).max(one(b)) + pair - self.quarter,
            _ => run.iter().filter(|turn| turn.width() == 1).map(one).sum(),
        };
        let sum = moves.chunk_by(are_parallel).map(run).fold(0.0, |sum, cost| sum + cost);
        // So that 0.1 and 0.2 make 0.3.
        format!("{sum:.12e}").parse().unwrap_or(sum)
    }

    pub(crate) fn prices(&self) -> Prices {
        Prices::nearest(self.half / self.quarter, self.pair.map(|pair| pair / self.quarter))
    }
}

/// `QUARTER,HALF` or `QUARTER,HALF,PAIR`.
impl FromStr for Cost {
    type Err = String;

    fn from_str(text: &str) -> Result<Cost, String> {
        let words = text.split([',', ';', ':', '/', ' ']).filter(|word| !word.is_empty());
        match words.map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
            Ok(&[quarter, half]) => Cost::new(quarter, half, None),
            Ok(&[quarter, half, pair]) => Cost::new(quarter, half, Some(pair)),
            _ => Err("give what a quarter turn, a half turn and perhaps a parallel pair cost, such as 1,1.5 or 40,60,45".into()),
        }
    }
}

fn are_parallel(a: &Move, b: &Move) -> bool {
    a.face == b.face.opposite() && a.width() == 1 && b.width() == 1
}

/// Whether a slice costs no more than a face.
pub fn counts_slices(metric: Metric) -> bool {
    matches!(metric, Metric::Stm | Metric::Sstm | Metric::Ssqtm)
}

impl Request {
    /// The one face of a 3x3x3 that `moves` leaves out, if they turn the other five, each by quarters.
    pub(crate) fn barred(&self) -> Option<Face> {
        let moves = &self.moves.as_ref().filter(|moves| moves.size == Size::THREE)?.moves;
        let mut missing = Face::ALL.into_iter().filter(|&face| moves.iter().all(|turn| turn.face != face));
        let is_free = |face| moves.iter().any(|turn| turn.face == face && turn.amount != Amount::Half);
        let are_plain = moves.iter().all(|turn| turn.last == 0 && is_free(turn.face));
        missing.next().filter(|_| are_plain && missing.next().is_none())
    }

    /// The metric that two-phase searches in, which is not the request's if that counts slices that may not be made.
    /// With costs, there is none.
    pub(crate) fn searched(&self) -> Option<Metric> {
        let has_no_slices = counts_slices(self.metric) && (self.face_turns || self.moves.is_some());
        self.cost
            .is_none()
            .then(|| if has_no_slices { turning_for(self.metric).metric() } else { self.metric })
    }

    pub(crate) fn prices(&self) -> Prices {
        self.cost.map_or(Prices::of(self.searched().unwrap_or_default()), |cost| cost.prices())
    }

    /// When two-phase stops.
    pub(crate) fn limits(&self) -> Limits {
        let usual = self.searched().map(|metric| match metric {
            Metric::Htm => Turning::Half.gods_number(),
            Metric::Qtm => Turning::Quarter.gods_number(),
            Metric::Stm | Metric::Sstm => 19,
            Metric::Ssqtm => 23,
            Metric::Atm => 16,
            Metric::Aqtm => 22,
        });
        let is_sure = self.searched().and_then(Turning::of).is_some() && self.moves.is_none();
        let shortening = |enough, time| Limits { longest: usize::MAX, enough, time: Some(time) };
        match (self.max_length, self.time, usual) {
            (Some(length), time, _) => Limits { time, ..Limits::at_most(length) },
            (None, Some(time), _) => shortening(0, time),
            (None, None, Some(usual)) if is_sure => Limits::at_most(usual),
            (None, None, Some(usual)) => {
                shortening(usual + usize::from(self.moves.is_some()) * FOR_FIVE_FACES, PATIENCE)
            }
            (None, None, None) => shortening(0, COSTED_TIME),
        }
    }

    /// A solution with brackets around the turns that are made at once, if any may be.
    pub(crate) fn grouped(&self, solution: &Alg) -> Option<String> {
        let makes_pairs =
            self.cost.map_or(matches!(self.metric, Metric::Atm | Metric::Aqtm), |cost| cost.pair.is_some());
        let group = |moves: &[Move]| {
            let text = Alg { moves: moves.into(), ..*solution }.to_string();
            if moves.len() > 1 { format!("({text})") } else { text }
        };
        (makes_pairs && solution.size == Size::THREE && solution.style == Style::Sign)
            .then(|| solution.moves.chunk_by(are_parallel).map(group).collect::<Vec<_>>().join(" "))
    }
}
