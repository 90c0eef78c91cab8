//! Where a solution must lead.

use cubewright_cube::{Cube, Cube3, Hold, Move, Stickers};
use cubewright_notation::{Input, Read, Reading, read};

use crate::check::checked;
use crate::{Diagnosis, Error};

/// A state to reach: a cube, or stickers in any other colouring, such as stripes.
#[derive(Clone, Debug)]
pub struct Target {
    pub(crate) input: Input,
    /// Or why it is no cube with plain faces.
    cube: Result<Cube, Box<Diagnosis>>,
    /// What the user should know about how it was read.
    pub notes: Vec<String>,
}

impl Target {
    /// Reads a scramble or a state. Whether moves lead to it depends on the cube that is solved.
    pub fn read(text: &str, reading: &Reading) -> Result<Target, Error> {
        let Read { input, notes } = read(text, reading)?;
        let cube = match checked(Read {
            input: input.clone(),
            notes: vec![
                "the fault is in the target, unless the cube is meant to be a state in the same colouring"
                    .into(),
            ],
        }) {
            Err(Error::Unsolvable(diagnosis)) => Err(diagnosis),
            other => Ok(other?.cube),
        };
        Ok(Target { input, cube, notes })
    }

    /// The cube, unless it has some other colouring.
    pub fn cube(&self) -> Result<&Cube, Error> {
        self.cube.as_ref().map_err(|diagnosis| Error::Unsolvable(diagnosis.clone()))
    }
}

impl From<Cube> for Target {
    fn from(cube: Cube) -> Target {
        Target { input: Input::State(cube.stickers().clone().into()), cube: Ok(cube), notes: Vec::new() }
    }
}

/// The solved cube in this one's colours.
pub fn solved(cube: &Cube) -> Stickers {
    let (scheme, area) = (cube.scheme(), cube.size().area());
    Stickers::numbered(cube.size()).relabelled(|place| scheme[place as usize / area])
}

/// The end state, in the colours of the cube that is being solved.
pub enum End {
    /// Every face one colour, held any way.
    Solved,
    Target {
        stickers: Stickers,
        /// The target, held as the cube is.
        held: Cube,
    },
    /// Any that passes this test.
    Partial(Box<dyn Fn(&Stickers) -> bool>),
}

impl End {
    /// A target in the cube's own colours may be held another way. One in other symbols is matched to the cube
    /// by its centres.
    pub fn new(cube: &Cube, target: Option<&Target>) -> Result<End, Error> {
        let Some(target) = target.map(Target::cube).transpose()? else { return Ok(End::Solved) };
        let size = cube.size();
        if target.size() != size {
            return Err(Error::Usage(format!("the cube is a {size}, but the target is a {}", target.size())));
        }
        let (ours, theirs) = (cube.scheme(), target.scheme());
        let matched = |same: fn(&u8, &u8) -> bool| {
            let colours = theirs.map(|their| ours.into_iter().find(|our| same(our, &their)).unwrap_or(0));
            ours.iter().all(|our| colours.contains(our)).then_some(colours)
        };
        let colours = matched(u8::eq).or_else(|| matched(u8::eq_ignore_ascii_case)).unwrap_or(ours);
        let stickers = target
            .stickers()
            .relabelled(|their| colours[theirs.iter().take_while(|&&other| other != their).count()]);

        for (_, rotations) in Hold::all(size) {
            let held = Cube::try_from(stickers.after(&rotations)).ok();
            if let Some(held) = held.filter(|held| held.scheme() == ours) {
                return Ok(End::Target { stickers, held });
            }
        }
        Err(Error::Usage(
            "the target has the cube's colours in another scheme, so no moves lead to it".into(),
        ))
    }

    /// The 3x3x3 whose solutions lead from `cube` to the goal.
    pub fn problem(&self, cube: &Cube) -> Cube3 {
        match self {
            End::Solved | End::Partial(_) => cube.skeleton(),
            End::Target { held, .. } => held.skeleton().inverse() * cube.skeleton(),
        }
    }

    /// The target, held as the cube is.
    pub fn target(&self) -> Option<&Cube> {
        if let End::Target { held, .. } = self { Some(held) } else { None }
    }

    /// The rotations that make `reached` the end, if it is but for them.
    pub fn rotations_from(&self, reached: &Stickers) -> Option<Vec<Move>> {
        match self {
            End::Solved => reached.is_solved().then(Vec::new),
            End::Partial(test) => test(reached).then(Vec::new),
            End::Target { stickers, .. } if reached == stickers => Some(Vec::new()),
            End::Target { stickers, .. } => Hold::all(reached.size())
                .into_iter()
                .map(|hold| hold.1)
                .find(|rotations| reached.after(rotations) == *stickers),
        }
    }
}
