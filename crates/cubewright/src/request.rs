use std::num::NonZeroUsize;
use std::time::Duration;

use cubewright_cube::{Cube, Metric};
use cubewright_notation::{Reading, Style, named_enum};

named_enum! {
    /// A way to solve a cube.
    Method {
        /// Kociemba's algorithm: any 3x3x3 in at most 20 moves, in microseconds.
        TwoPhase = "two-phase" | "kociemba",
        /// A 3x3x3's shortest solution, with the proof that it is so.
        Optimal = "optimal",
    }
}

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
/// use cubewright::{Config, Reading, Request, Solver, check};
///
/// let solver = Solver::new(Config::default());
/// let target = check("R L' B F' L R' F B'", &Reading::default())?.cube;
/// let request = Request { target: Some(target), time: Some(Duration::from_secs(1)), ..Request::default() };
/// assert_eq!(solver.solve("R L' B F' L R'", &request)?.solution.to_string(), "F B'");
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How to solve: by default two-phase, or optimal for several solutions.
    pub method: Option<Method>,
    /// More solutions than one.
    pub solutions: Option<Solutions>,
    /// What is counted and minimised.
    pub metric: Metric,
    /// No longer solution is returned. Two-phase ends at the first that is this short; without `time`, its
    /// default is 20 half turns or 26 quarter turns.
    pub max_length: Option<usize>,
    /// The most time for one cube, tables apart. Without `max_length`, two-phase uses it to shorten the answer.
    /// The optimal method, if it runs out, returns its best so far.
    pub time: Option<Duration>,
    /// The state to reach, if not the solved one.
    pub target: Option<Cube>,
    /// How a cube's text is read.
    pub reading: Reading,
    /// How the answer's moves are written.
    pub style: Style,
}
