//! Branching factors: one position's, a whole group's, and what counting predicts.

use std::str::FromStr;

use cubewright_cube::{Amount, Cube, Cube3, Face, Metric, Move, Size, Turn};
use cubewright_notation::{Alg, Reading};
use cubewright_solvers::scramble::Draw;
use cubewright_theory::census::{self, Depth, Scope};
use cubewright_theory::estimate::{Row, estimate};
use cubewright_theory::inspect::{Inspection, inspect};
use cubewright_theory::sequences::Automaton;

use crate::whole::turning;
use crate::{Error, Event, Method, Request, Solver};

/// The memory that each digit of an estimate's counts takes, in all of its columns and their text.
const BYTES_PER_DIGIT: f64 = 32.0;

/// What a census is of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Group {
    /// A whole cube of size 2 to 4, however it is held.
    Cube(Size),
    /// The 3x3x3's corners.
    Corners,
    /// What half turns can do to the 3x3x3.
    Squares,
    /// What these moves and their powers can do.
    Generated(Alg),
}

impl Group {
    /// Reads `3x3x3`, `2x2x2`, `4x4x4`, `corners`, `squares`, or generators such as `<U,R>`.
    pub fn read(text: &str, reading: &Reading) -> Result<Group, Error> {
        let name = text.trim().to_lowercase();
        let sides: Result<Vec<usize>, _> = name.split(['x', '×']).map(str::parse).collect();
        let group = match (name.as_str(), sides.as_deref()) {
            (_, Ok([layers, others @ ..]))
                if others.len() < 3 && others.iter().all(|other| other == layers) =>
            {
                Group::Cube(Size::new(*layers).map_err(|error| Error::Usage(error.to_string()))?)
            }
            (_, Ok(_)) => return Err(Error::Usage(format!("{name} is no cube"))),
            ("corners", _) => Group::Corners,
            ("squares" | "square", _) => Group::Squares,
            _ => Group::Generated(Alg::read_generators(text, reading).map_err(|error| {
                Error::Usage(format!(
                    "a group is 3x3x3, 2x2x2, 4x4x4, corners, squares, or such as \"<U,R>\": {error}"
                ))
            })?),
        };
        // Between commas or in angle brackets, several moves would be one generator.
        let inner = text.trim().trim_start_matches(['<', '⟨', '{']).trim_end_matches(['>', '⟩', '}']);
        let is_compound =
            |part: &str| Alg::read_generators(part, reading).is_ok_and(|alg| alg.moves.len() > 1);
        let is_list = inner.contains(',') || inner != text.trim();
        if matches!(group, Group::Generated(_))
            && (inner.contains(['[', '(']) || is_list && inner.split(',').any(is_compound))
        {
            return Err(Error::Usage(
                "each generator must be a single move, with commas between them".into(),
            ));
        }
        match reading.size {
            Some(size) if size != group.size() => {
                Err(Error::Usage(format!("{name} is not a group of the {size}")))
            }
            _ => Ok(group),
        }
    }

    fn size(&self) -> Size {
        match self {
            Group::Cube(size) => *size,
            Group::Corners | Group::Squares => Size::THREE,
            Group::Generated(generators) => generators.size,
        }
    }
}

impl FromStr for Group {
    type Err = Error;

    fn from_str(text: &str) -> Result<Group, Error> {
        Group::read(text, &Reading::default())
    }
}

/// What is wanted of a census.
#[derive(Clone, Debug)]
pub struct Census {
    /// By default, the 3x3x3.
    pub group: Group,
    /// Each of the group's moves must cost 1 in it.
    pub metric: Metric,
    /// The last depth. With none: all of a small group, and of a large one what takes a few seconds.
    pub depth: Option<usize>,
    /// Whether to list a local maximum of each class.
    pub list_maxima: bool,
}

impl Default for Census {
    fn default() -> Census {
        Census { group: Group::Cube(Size::THREE), metric: Metric::Htm, depth: None, list_maxima: false }
    }
}

/// What is wanted of an estimate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// By default, the 3x3x3.
    pub size: Option<Size>,
    /// What is counted.
    pub metric: Metric,
    /// The last depth. By default it is three past the lower bound, but at most 120.
    pub depth: Option<usize>,
    /// How many random cubes to solve optimally.
    pub sample: usize,
    /// The same seed gives the same cubes.
    pub seed: Option<u64>,
}

impl Solver {
    /// A 3x3x3's place in the graph, in `htm` or `qtm`. It takes up to 37 optimal searches.
    pub fn inspect(&self, cube: &Cube, metric: Metric) -> Result<Inspection, Error> {
        if cube.size() != Size::THREE {
            return Err(Error::Usage(format!("inspect is for the 3x3x3, not the {}", cube.size())));
        }
        inspect(cube.skeleton(), turning("inspect", metric)?, |cube, longest| {
            self.shortest_within(cube, metric, longest)
        })
    }

    /// A shortest solution, if there is one that short.
    pub(crate) fn shortest_within(
        &self,
        cube: Cube3,
        metric: Metric,
        max_length: Option<usize>,
    ) -> Result<Option<Vec<Turn>>, Error> {
        let found = self.solve_cube(&cube.into(), &Request { max_length, ..shortest(metric) });
        // A search that is cancelled gives its best so far.
        self.check_cancel()?;
        match found {
            Ok(answer) => Ok(Some(answer.solution.moves.iter().copied().map(Turn::of_face).collect())),
            Err(Error::NoSolution { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Counts a group's positions, depth by depth. The last row's `growth` is 0 if there are no more.
    pub fn census(&self, wanted: &Census) -> Result<Vec<Depth>, Error> {
        let squares = Face::ALL.map(|face| Move::outer(face, Amount::Half));
        let group = match &wanted.group {
            Group::Cube(size) => census::Group::whole(*size, wanted.metric),
            Group::Corners => census::Group::corners(wanted.metric),
            Group::Squares => census::Group::generated(Size::THREE, &squares, wanted.metric),
            Group::Generated(generators) => {
                census::Group::generated(generators.size, &generators.moves, wanted.metric)
            }
        }?;
        let memory = self.shelves.supplies.memory.for_study();
        Ok(census::census(
            &group,
            Scope { depth: wanted.depth, list_maxima: wanted.list_maxima, memory },
            self.context(),
        )?)
    }

    /// Counts canonical sequences, and models the distances from them.
    pub fn estimate(&self, wanted: &Estimate) -> Result<Vec<Row>, Error> {
        let (size, metric) = (wanted.size.unwrap_or(Size::THREE), wanted.metric);
        let cancel = &self.context().cancel;
        let automaton = Automaton::new(size, metric, cancel)?;
        let digits = (wanted.depth.unwrap_or(0) as f64).powi(2) * automaton.branching_factor().log10() / 2.0;
        self.needs((digits * BYTES_PER_DIGIT) as u64)?;
        if wanted.sample > 0 && size > Size::THREE {
            return Err(Error::Usage(format!("a sample is solved optimally, which a {size} cannot be")));
        }
        let seed = wanted.seed.unwrap_or_else(rand::random);
        let distance = |index: usize| {
            let cube = Cube::random(size, &mut Draw { seed, index: index as u64 }.rng());
            let answer = self.solve_cube(&cube, &shortest(metric))?;
            self.check_cancel()?;
            Ok::<_, Error>(answer.length)
        };
        let mut sample = Vec::new();
        let solved = self.in_order(wanted.sample, distance, |distance| {
            sample.push(distance?);
            let fraction = sample.len() as f64 / wanted.sample as f64;
            self.context().progress.report(Event::Working { step: "solving the sample", fraction });
            Ok::<_, Error>(())
        });
        self.context().progress.report(Event::WorkEnded);
        solved?;
        Ok(estimate(&automaton, wanted.depth, &sample, cancel)?)
    }
}

pub(crate) fn shortest(metric: Metric) -> Request {
    Request { method: Some(Method::Optimal), metric, ..Request::default() }
}
