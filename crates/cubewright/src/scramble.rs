use cubewright_cube::Size;
use cubewright_notation::{Alg, MOST_MOVES};
use cubewright_solvers::Turning;
use cubewright_solvers::four::Counting;
use cubewright_solvers::scramble::{
    Draw, Subset, WcaEvent, random_four, random_moves, random_pocket_cube, random_state,
};

use crate::{Error, Solver};

/// An endless series of scrambles. The default is of random 3x3x3 states, with a fresh seed.
#[derive(Clone, Copy, Debug)]
pub struct Scrambles {
    /// The cube that they are for: by default the event's, or the 3x3x3.
    pub size: Option<Size>,
    /// The event whose rules they follow: by default, speed solving on that cube.
    pub event: Option<WcaEvent>,
    /// The states of the 3x3x3 that they are drawn from.
    pub subset: Subset,
    /// How many random moves each has. With none, each makes a uniformly random state, or from size 5 has 20 moves for each inner layer.
    pub length: Option<usize>,
    /// The same seed gives the same scrambles, whatever tables and threads there are.
    pub seed: u64,
}

impl Default for Scrambles {
    fn default() -> Scrambles {
        Scrambles { size: None, event: None, subset: Subset::All, length: None, seed: rand::random() }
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
        let own_size = series.event.map(|event| if event == WcaEvent::Two { Size::MIN } else { Size::THREE });
        let (size, draw) =
            (series.size.or(own_size).unwrap_or(Size::THREE), Draw { seed: series.seed, index });
        let (usage, has_subset) = (|message| Err(Error::Usage(message)), series.subset != Subset::All);
        let moves = match series.length {
            _ if own_size.is_some_and(|own| own != size) => {
                return usage(format!("that event is not for a {size}"));
            }
            _ if has_subset && size != Size::THREE => return usage("subsets are of the 3x3x3".into()),
            Some(_) if has_subset || series.event.is_some() => {
                return usage("events and subsets have random states, so they take no --length".into());
            }
            Some(length) if length > MOST_MOVES => {
                return usage(format!("a scramble has at most {MOST_MOVES} moves"));
            }
            Some(length) => random_moves(draw, size, length),
            None if size == Size::MIN => random_pocket_cube(draw, &*self.pocket_cube()?, self.context())?,
            None if size == Size::FOUR => {
                let (tables, finish) = (
                    self.shelves.four(Counting::Blocks).lend(usize::MAX)?,
                    self.shelves.two_phase(Turning::Half).fetch(0, self.context())?,
                );
                random_four(draw, &tables, finish, &self.context().cancel)?
            }
            None if size == Size::THREE => {
                let tables = self.shelves.two_phase(Turning::Half).fetch(0, self.context())?;
                random_state(
                    draw,
                    series.event.unwrap_or_default(),
                    series.subset,
                    tables,
                    &self.context().cancel,
                )?
            }
            // The WCA has 60, 80 and 100 moves for its three sizes.
            None => random_moves(draw, size, 20 * (size.layers() - 2)),
        };
        Ok(Alg::new(size, moves))
    }
}
