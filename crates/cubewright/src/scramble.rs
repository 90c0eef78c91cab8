use cubewright_cube::Size;
use cubewright_notation::{Alg, MOST_MOVES};
use cubewright_solvers::Turning;
use cubewright_solvers::scramble::{Draw, random_moves, random_state};

use crate::{Error, Solver};

/// An endless series of scrambles. The default is of random 3x3x3 states, with a fresh seed.
#[derive(Clone, Copy, Debug)]
pub struct Scrambles {
    /// The cube that they are for.
    pub size: Size,
    /// How many random moves each has. With none, each makes a uniformly random state.
    pub length: Option<usize>,
    /// The same seed gives the same scrambles, whatever tables and threads there are.
    pub seed: u64,
}

impl Default for Scrambles {
    fn default() -> Scrambles {
        Scrambles { size: Size::THREE, length: None, seed: rand::random() }
    }
}

impl Solver {
    /// The scramble at `index` in a series.
    ///
    /// ```
    /// use cubewright::{Config, Scrambles, Solver};
    ///
    /// let (solver, series) = (Solver::new(Config::default()), Scrambles { seed: 7, ..Scrambles::default() });
    /// assert_eq!(solver.scramble(&series, 0)?, solver.scramble(&series, 0)?);
    /// assert_ne!(solver.scramble(&series, 0)?, solver.scramble(&series, 1)?);
    /// # Ok::<(), cubewright::Error>(())
    /// ```
    pub fn scramble(&self, series: &Scrambles, index: u64) -> Result<Alg, Error> {
        let (size, draw) = (series.size, Draw { seed: series.seed, index });
        let moves = match series.length {
            Some(length) if length > MOST_MOVES => {
                return Err(Error::Usage(format!("a scramble has at most {MOST_MOVES} moves")));
            }
            Some(length) => random_moves(draw, size, length),
            None if size == Size::THREE => {
                random_state(draw, self.shelves.two_phase(Turning::Half).fetch(0)?, &self.context().cancel)?
            }
            None => {
                return Err(Error::Usage(format!(
                    "random states are for the 3x3x3; for a {size}, pass --length"
                )));
            }
        };
        Ok(Alg::new(size, moves))
    }
}
