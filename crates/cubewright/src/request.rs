use std::time::Duration;

use cubewright_cube::{Cube, Metric};
use cubewright_notation::{Reading, Style, named_enum};

named_enum! {
    /// A way to solve a cube.
    Method {
        /// Kociemba's algorithm: any 3x3x3 in at most 20 moves, in microseconds.
        TwoPhase = "two-phase" | "kociemba",
    }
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
    /// How to solve.
    pub method: Method,
    /// What is counted and minimised.
    pub metric: Metric,
    /// The first solution this short ends the search, and no longer one is returned. Without `time`, the
    /// default is 20.
    pub max_length: Option<usize>,
    /// The most time for one cube, tables apart. Without `max_length`, it is used to shorten the answer.
    pub time: Option<Duration>,
    /// The state to reach, if not the solved one.
    pub target: Option<Cube>,
    /// How a cube's text is read.
    pub reading: Reading,
    /// How the answer's moves are written.
    pub style: Style,
}
