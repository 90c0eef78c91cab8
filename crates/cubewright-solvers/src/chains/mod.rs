//! Methods that pass through a chain of subgroups, by a shortest way into each.
//!
//! Of a stage's shortest solutions, one is taken that merges or cancels with the moves before it, if there is
//! one. That is the move which Kloosterman's 42 and Reid's 39 save on the sums of their stages.

pub mod historical;

use std::collections::HashMap;
use std::sync::{Arc, RwLock};

use cubewright_cube::{Cube3, Move, Size, Symmetry, invert, simplify};
use cubewright_search::{Allowance, Goal, MoveSet, Run, Stage, Stop};

use crate::sequence::{after, declared};
use crate::{Leg, Turning};

/// The generators of all 18 turns.
pub const ALL_TURNS: &str = "U R F D L B";

/// One stage of a method, as it is declared.
#[derive(Clone, Debug)]
pub struct Link {
    name: &'static str,
    generators: Vec<Move>,
    goal: Goal,
    remembered: bool,
    is_deep: bool,
}

impl Link {
    /// The stage that reaches `goal` with some face turns, such as `"U R2 F2"`, and their powers. They must be
    /// able to, from anywhere in the goal before.
    ///
    /// # Panics
    ///
    /// If the generators are not moves.
    pub fn new(name: &'static str, generators: &str, goal: Goal) -> Link {
        Link { name, generators: declared(generators), goal, remembered: false, is_deep: false }
    }

    /// What it is called.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// For a stage with few cases and deep searches: each case is searched once.
    fn remembered(self) -> Link {
        Link { remembered: true, ..self }
    }

    /// The last stage of a method that leaves it more than about 13 moves: the whole cube, by all 18 turns.
    pub fn deep(name: &'static str) -> Link {
        Link { is_deep: true, ..Link::new(name, ALL_TURNS, Goal::whole()) }
    }
}

type Found = Option<Vec<Move>>;

/// A link, with its tables and the cases that it remembers.
struct Ready {
    name: &'static str,
    stage: Stage,
    is_deep: bool,
    memory: Option<RwLock<HashMap<(Cube3, usize), Found>>>,
}

/// A method, with the tables that its stages have come to need.
pub struct Chain {
    links: Vec<Ready>,
    turning: Turning,
}

impl Chain {
    /// The method with these stages.
    pub fn new(links: Vec<Link>, turning: Turning, allowance: Option<Arc<dyn Allowance>>) -> Chain {
        let ready = |Link { name, generators, goal, remembered, is_deep }| {
            let moves =
                MoveSet::new(Size::THREE, generators, |turn| turning.metric().cost(Size::THREE, turn));
            let stage = Stage::new(moves, goal, allowance.clone());
            Ready { name, stage, is_deep, memory: remembered.then(RwLock::default) }
        };
        Chain { links: links.into_iter().map(ready).collect(), turning }
    }

    /// Its stages, in order.
    pub fn stages(&self) -> impl Iterator<Item = &Stage> {
        self.links.iter().map(|link| &link.stage)
    }

    /// Takes the cube through every stage.
    ///
    /// # Panics
    ///
    /// If a stage's moves cannot reach its goal.
    pub fn solve(&self, cube: Cube3, run: &mut Run<'_>) -> Result<Vec<Leg>, Stop> {
        self.solve_with(cube, run, Stage::shortest)
    }

    /// As [`Chain::solve`], but `deep` stands in for [`Stage::shortest`] in a [`Link::deep`], which the
    /// optimal solver does far faster.
    pub fn solve_with<E: From<Stop>>(
        &self,
        mut cube: Cube3,
        run: &mut Run<'_>,
        deep: impl Fn(&Stage, Cube3, usize, &mut Run<'_>) -> Result<Found, E>,
    ) -> Result<Vec<Leg>, E> {
        let (mut legs, mut before) = (Vec::with_capacity(self.links.len()), Vec::new());
        for link in &self.links {
            let search = |cube, longest| match link.is_deep {
                true => deep(&link.stage, cube, longest, run),
                false => Ok(link.stage.shortest(cube, longest, run)?),
            };
            let mut search = link.recalling(search);
            let shortest = move |cube, longest| match link.is_deep {
                true => up_to_symmetry(cube, |least| search(least, longest)),
                false => search(cube, longest),
            };
            let moves = self.joined(link, cube, &before, shortest)?;
            cube = after(cube, &moves);
            before = simplify(Size::THREE, before.into_iter().chain(moves.iter().copied()));
            legs.push(Leg::new(link.name, None, moves, run));
        }
        Ok(legs)
    }

    /// A shortest solution of the stage, with each of its first moves saving as much as any can on those `before`.
    fn joined<E>(
        &self,
        link: &Ready,
        mut cube: Cube3,
        before: &[Move],
        mut shortest: impl FnMut(Cube3, usize) -> Result<Found, E>,
    ) -> Result<Vec<Move>, E> {
        let length = |moves: &[Move]| self.turning.metric().length(Size::THREE, moves);
        let mut rest =
            shortest(cube, Stage::LONGEST)?.unwrap_or_else(|| panic!("{} is out of reach", link.name));
        let (mut before, mut taken) = (before.to_vec(), Vec::<Move>::new());
        'joining: while let Some(&last) = before.last() {
            let mut choices = Vec::new();
            for &earlier in before.iter().rev().take_while(|turn| turn.face.axis() == last.face.axis()) {
                let merging = link.stage.moves().moves().iter().filter(|turn| turn.face == earlier.face);
                for &turn in merging.filter(|turn| taken.last().is_none_or(|own| own.face != turn.face)) {
                    choices.push((
                        length(&[earlier, turn]) - length(&simplify(Size::THREE, [earlier, turn])),
                        turn,
                    ));
                }
            }
            choices.sort_by_key(|&(saving, _)| std::cmp::Reverse(saving));
            for (_, turn) in choices.into_iter().filter(|&(saving, _)| saving > 0) {
                let Some(left) = length(&rest).checked_sub(length(&[turn])) else { continue };
                let found = if rest[0] == turn {
                    Some(rest[1..].to_vec())
                } else {
                    shortest(after(cube, &[turn]), left)?
                };
                if let Some(found) = found {
                    (cube, rest) = (after(cube, &[turn]), found);
                    before = simplify(Size::THREE, before.into_iter().chain([turn]));
                    taken.push(turn);
                    continue 'joining;
                }
            }
            break;
        }
        taken.append(&mut rest);
        Ok(taken)
    }
}

impl Ready {
    fn recalling<E>(
        &self,
        mut search: impl FnMut(Cube3, usize) -> Result<Found, E>,
    ) -> impl FnMut(Cube3, usize) -> Result<Found, E> {
        move |cube, longest| {
            let Some(memory) = &self.memory else { return search(cube, longest) };
            let case = (self.stage.cosets().name(cube), longest);
            if let Some(found) = memory.read().expect("no thread has panicked").get(&case) {
                return Ok(found.clone());
            }
            let found = search(cube, longest)?;
            memory.write().expect("no thread has panicked").insert(case, found.clone());
            Ok(found)
        }
    }
}

/// Solves a whole cube by way of the least that is symmetric to it or to its inverse, so that they are one case.
fn up_to_symmetry<E>(cube: Cube3, solve: impl FnOnce(Cube3) -> Result<Found, E>) -> Result<Found, E> {
    let images = |(cube, inverted): (Cube3, bool)| {
        Symmetry::all().map(move |view| (cube.mapped(view), view, inverted))
    };
    let (least, view, inverted) = [(cube, false), (cube.inverse(), true)]
        .into_iter()
        .flat_map(images)
        .min()
        .expect("there are symmetries");
    let back = |moves: Vec<Move>| Vec::from_iter(moves.into_iter().map(|turn| view.inverse().map_move(turn)));
    Ok(solve(least)?.map(back).map(|moves| if inverted { invert(&moves) } else { moves }))
}
