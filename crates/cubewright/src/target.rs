//! Where a solution must lead.

use cubewright_cube::{Amount, Cube, Cube3, Face, Move, Stickers};

use crate::Error;

/// The end state, in the colours of the cube that is being solved.
pub enum Goal {
    /// Every face one colour, held any way.
    Solved,
    Target {
        stickers: Stickers,
        /// The target, held as the cube is.
        skeleton: Cube3,
        /// What turns it from there to how it was entered.
        rotations: Vec<Move>,
    },
}

impl Goal {
    /// A target in the cube's own colours may be held another way. One in other symbols is matched to the cube
    /// by its centres.
    pub fn new(cube: &Cube, target: Option<&Cube>) -> Result<Goal, Error> {
        let Some(target) = target else { return Ok(Goal::Solved) };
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

        let turns = || {
            Face::ALL[..3]
                .iter()
                .flat_map(|&face| Amount::ALL.map(|amount| Move::rotation(size, face, amount)))
        };
        let pairs = turns().flat_map(|first| turns().map(move |second| vec![first, second]));
        for rotations in [vec![]].into_iter().chain(turns().map(|turn| vec![turn])).chain(pairs) {
            let held = Cube::try_from(stickers.after(&cubewright_cube::invert(&rotations))).ok();
            if let Some(held) = held.filter(|held| held.scheme() == ours) {
                return Ok(Goal::Target { stickers, skeleton: held.skeleton(), rotations });
            }
        }
        Err(Error::Usage(
            "the target has the cube's colours in another scheme, so no moves lead to it".into(),
        ))
    }

    /// The 3x3x3 whose solutions lead from `cube` to the goal.
    pub fn problem(&self, cube: &Cube) -> Cube3 {
        match self {
            Goal::Solved => cube.skeleton(),
            Goal::Target { skeleton, .. } => skeleton.inverse() * cube.skeleton(),
        }
    }

    /// What must follow such a solution.
    pub fn rotations(&self) -> &[Move] {
        match self {
            Goal::Solved => &[],
            Goal::Target { rotations, .. } => rotations,
        }
    }

    pub fn is_met_by(&self, end: &Stickers) -> bool {
        match self {
            Goal::Solved => end.is_solved(),
            Goal::Target { stickers, .. } => end == stickers,
        }
    }
}
