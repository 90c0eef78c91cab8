//! A goal's coordinate: it gives two cubes the same name if the same moves take both to the goal.

use std::collections::BTreeSet;

use cubewright_cube::{Cube3, CubeVector, Labels, Turn, simd_level};
use fearless_simd::{Simd, dispatch};

use super::goal::{FACES, Goal};
use crate::coordinate::{CORNERS, permutation};

/// Names the cosets of a goal's subgroup. A name is itself a cube, and moves take it to the next name.
#[derive(Clone, Debug)]
pub struct Cosets {
    /// One set, or one for each way that the goal may leave the corners.
    labels: Vec<Labels>,
    /// With several: for each permutation of the corners, the one that shows its coset's first.
    choices: Vec<u8>,
    /// The names of the cosets in the goal: one, but for some masks.
    pub(super) homes: Vec<Cube3>,
    colours: Option<[Option<u8>; 54]>,
}

impl Cosets {
    /// The coordinate of that goal.
    pub fn of(goal: &Goal) -> Cosets {
        let (labels, homes) = super::loose::homes(goal);
        let ways = corner_group(&goal.corner_turns);
        let labels = Labels::new(&labels);
        let choices = if ways.len() > 1 { choices(&ways) } else { Vec::new() };
        Cosets {
            labels: ways.iter().map(|&way| labels.moved(way)).collect(),
            choices,
            homes,
            colours: goal.colours,
        }
    }

    /// The name of the goal itself.
    ///
    /// # Panics
    ///
    /// If it is a mask that no cube fits.
    pub fn home(&self) -> Cube3 {
        self.homes[0]
    }

    /// The name of a cube's coset.
    pub fn name(&self, cube: Cube3) -> Cube3 {
        dispatch!(simd_level(), simd => self.of_vector(CubeVector::load(simd, &cube)).store())
    }

    /// Whether the cube has reached the goal.
    pub fn has_reached(&self, cube: Cube3) -> bool {
        dispatch!(simd_level(), simd => self.is_reached_by(CubeVector::load(simd, &cube)))
    }

    /// Whether the moves can permute the cube's corners as the goal allows, if it allows several ways.
    pub(super) fn corners_may_reach(&self, cube: Cube3, moves: &[Cube3]) -> bool {
        let corners = |cube| self.name(cube).corners();
        let (mut unexplored, mut seen) = (vec![cube], BTreeSet::from([corners(cube)]));
        while let Some(cube) = unexplored.pop().filter(|_| !self.choices.is_empty()) {
            unexplored
                .extend(moves.iter().map(|&turn| cube * turn).filter(|&next| seen.insert(corners(next))));
        }
        self.choices.is_empty() || seen.contains(&self.home().corners())
    }

    #[inline(always)]
    pub(super) fn of_vector<S: Simd>(&self, cube: CubeVector<S>) -> CubeVector<S> {
        if self.choices.is_empty() {
            return cube.labelled(&self.labels[0]);
        }
        let corners = cube.unoriented().words()[2].to_le_bytes();
        cube.labelled(&self.labels[usize::from(self.choices[permutation(&corners)])])
    }

    #[inline(always)]
    pub(super) fn is_reached_by<S: Simd>(&self, cube: CubeVector<S>) -> bool {
        (self.homes.len() != 1 || self.of_vector(cube).is(&self.homes[0]))
            && self.colours.as_ref().is_none_or(|colours| shows(&cube.store(), colours))
    }
}

fn shows(cube: &Cube3, colours: &[Option<u8>; 54]) -> bool {
    cube.shown(&FACES).iter().zip(colours).all(|(&shown, wanted)| wanted.is_none_or(|wanted| wanted == shown))
}

/// A product of the turns for each permutation of the corners that they make, the identity first.
fn corner_group(turns: &[Turn]) -> Vec<Cube3> {
    let (mut group, mut seen) = (vec![Cube3::SOLVED], BTreeSet::from([Cube3::SOLVED.corners()]));
    let mut explored = 0;
    while let Some(&cube) = group.get(explored) {
        group.extend(turns.iter().map(|&turn| cube.after([turn])).filter(|next| seen.insert(next.corners())));
        explored += 1;
    }
    assert!(group.len() < usize::from(u8::MAX), "the corners may be left in at most 254 ways");
    group
}

fn choices(group: &[Cube3]) -> Vec<u8> {
    let (mut choices, mut unexplored) = (vec![u8::MAX; CORNERS.count], vec![Cube3::SOLVED]);
    let inverses: Vec<_> = group.iter().map(|way| way.inverse()).collect();
    while let Some(first) = unexplored.pop() {
        if choices[(CORNERS.of)(&first)] == u8::MAX {
            (0..).zip(&inverses).for_each(|(way, &back)| choices[(CORNERS.of)(&(back * first))] = way);
            unexplored.extend(Turn::all().map(|turn| first.after([turn])));
        }
    }
    choices
}
