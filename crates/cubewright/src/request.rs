use std::num::NonZeroUsize;
use std::time::Duration;

use cubewright_cube::Metric;
use cubewright_notation::{Alg, Reading, Style};
use cubewright_solvers::human::Buffers;

use crate::{Cost, Faces, Goal, Method, Target};

/// How many solutions are wanted. Those that differ only in the order of parallel turns are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// This many, shortest first.
    Count(NonZeroUsize),
    /// All of the shortest length or, with a `max_length`, all up to that.
    All,
}

/// What is wanted of a solution.
///
/// ```
/// use std::time::Duration;
/// use cubewright::{Config, Reading, Request, Solver, Target};
///
/// let solver = Solver::new(Config::default());
/// let target = Target::read("R L' B F' L R' F B'", &Reading::default())?;
/// let request = Request { target: Some(target), time: Some(Duration::from_secs(1)), ..Request::default() };
/// assert_eq!(solver.solve("R L' B F' L R'", &request)?.solution.to_string(), "F B'");
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How to solve: by default two-phase; cascade for a 4x4x4; commutators from size 5; or optimal for a 2x2x2, and with `solutions`, `goal` or `moves`.
    pub method: Option<Method>,
    /// More solutions than one.
    pub solutions: Option<Solutions>,
    /// What is counted and minimised.
    pub metric: Metric,
    /// No longer solution is returned. Two-phase ends at the first that is this short; without `time`, its
    /// default is 20 in `htm` and 26 in `qtm`.
    pub max_length: Option<usize>,
    /// The most time for one cube, tables apart. Without `max_length`, two-phase uses it to shorten the answer.
    /// The optimal method, if it runs out, returns its best so far. A 4x4x4 is searched for
    /// a second if there is neither limit.
    pub time: Option<Duration>,
    /// The state to reach, if not the solved one. [`Solver::solve`](crate::Solver::solve) takes one in any colouring.
    pub target: Option<Target>,
    /// What part of it to reach, if not all.
    pub goal: Option<Goal>,
    /// Where a named goal is wanted, or the cross of `cfop` or `lbl`.
    pub faces: Option<Faces>,
    /// The only moves that may be made, with their powers. Two-phase takes any five faces. See [`Alg::read_generators`].
    pub moves: Option<Alg>,
    /// What a robot's turns cost. Two-phase then minimises that, and `metric` only counts.
    pub cost: Option<Cost>,
    /// The buffers of a blindfold method.
    pub buffers: Buffers,
    /// How `reduction` solves the 3x3x3 at its end: by default, two-phase.
    pub finish: Option<Method>,
    /// From how many of the 24 ways of holding the cube `reduction` takes the best: by default, 8.
    pub orientations: Option<usize>,
    /// Whether every sticker must go back to its own place, and not only to its face. [`Solver::solve`](crate::Solver::solve)
    /// then takes a scramble, or numbered stickers.
    pub supercube: bool,
    /// Whether to rewrite the answer with no wide turns, slices or rotations.
    pub face_turns: bool,
    /// How a cube's text is read.
    pub reading: Reading,
    /// How the answer's moves are written.
    pub style: Style,
}
