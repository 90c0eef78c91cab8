//! One thread's walk: premoves, then phase 1, then phase 2.
//!
//! If `P·x·W·h` is solved then so is `x·W·h·P`. So making the turns `P` before the scramble `x` lets the
//! run `h` of turns in H stand anywhere in the solution, and not only at its end.

use std::cell::RefCell;
use std::time::Instant;

use cubewright_cube::{Cube3, CubeVector};
use fearless_simd::Simd;

use super::entrance::Entrance;
use super::hunt::{Halt, Hunt, Tally};
use super::joins::Joins;
use super::phase::IntoH;
use super::tables::Phases;
use super::trail::{Direction, Node, Trail};
use super::turns::Stroke;
use super::wave::{Queue, Wave};

struct Workspace {
    queues: [Vec<Queue>; 2],
    joins: Box<Joins>,
}

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace {
        queues: Default::default(),
        joins: Box::new(Joins::new()),
    });
}

/// A set of ways into H, all of one length.
#[derive(Clone, Copy)]
pub struct Branch {
    pub direction: Direction,
    /// What the premoves cost.
    pub premoves: usize,
    /// How many of the first turns are fixed, and which: a digit for each, lowest first.
    pub fixed: usize,
    pub digits: usize,
}

/// Tries the branches' ways into H, which are `outside` turns long with their premoves.
pub fn walk<S: Simd>(
    simd: S,
    phases: &Phases<'_>,
    hunt: &Hunt<'_>,
    cubes: &[Cube3; 6],
    outside: usize,
    mut branches: impl Iterator<Item = Branch>,
) -> Result<(), Halt> {
    let start = Instant::now();
    WORKSPACE.with_borrow_mut(|Workspace { queues: [first, second], joins }| {
        let levels = first.len().max(phases.turns.pace.longest + 1);
        [&mut *first, &mut *second].into_iter().for_each(|queues| queues.resize_with(levels, Queue::new));
        let mut seeder = Seeder {
            wave: Wave { simd, pruning: &phases.into_h, turns: phases.turns, length: outside },
            queues: &mut first[..=outside],
            entrance: Entrance {
                into_h: phases.into_h.phase,
                endings: phases.endings,
                joins,
                wave: Wave { simd, pruning: &phases.inside_h, turns: phases.turns, length: outside },
                queues: second,
                tallies: [Tally::new(hunt, outside), Tally::new(hunt, outside)],
            },
        };
        let seeded = branches.try_for_each(|branch| {
            let trail = Trail::new(branch.direction, hunt.barred);
            seeder.seed(&Node { cube: cubes[branch.direction.index()], trail }, outside, branch)
        });
        let result = seeded.and_then(|()| seeder.wave.flush(seeder.queues, &mut seeder.entrance));
        let mut efforts = seeder.entrance.tallies.map(|tally| tally.effort);
        efforts[0].time = start.elapsed().saturating_sub(efforts[1].time);
        hunt.record(efforts);
        if result.is_err() {
            first.iter_mut().chain(second).for_each(Queue::clear);
        }
        result
    })
}

/// Makes a branch's premoves and fixed turns, and feeds the results to phase 1.
struct Seeder<'a, S> {
    wave: Wave<'a, S, IntoH>,
    queues: &'a mut [Queue],
    entrance: Entrance<'a, S>,
}

impl<S: Simd> Seeder<'_, S> {
    fn seed(&mut self, node: &Node, togo: usize, branch: Branch) -> Result<(), Halt> {
        let (simd, turns) = (self.wave.simd, self.wave.turns);
        simd.vectorize(
            #[inline(always)]
            || {
                let cube = CubeVector::load(simd, &node.cube);
                if branch.premoves == 0 && branch.fixed == 0 {
                    self.queues[togo].push(cube, &node.trail);
                    return self.make_room(togo);
                }
                let (after, left) = (node.trail.after(), branch.premoves);
                let allowed = match left {
                    0 => turns.any.allowed(after, 0) & turns.costing(|cost| cost < togo),
                    _ => {
                        turns.any.allowed(after, 0) & turns.costing(|cost| cost < left)
                            | turns.beside_h.allowed(after, 0) & turns.costing(|cost| cost == left)
                    }
                };
                let chosen = if branch.fixed > 0 { 1 << (branch.digits % turns.count()) } else { u64::MAX };
                let place = turns.pace.place(self.wave.length - togo);
                let extend = |trail: &mut Trail, turn| {
                    trail.put(place, turn);
                    if turns.cost(turn) == left {
                        trail.end_premoves(place);
                    }
                };
                for turn in Stroke::all_of(allowed & chosen & turns.open(node.trail.barred(), 0)) {
                    let togo = togo - turns.cost(turn);
                    let rest = Branch {
                        premoves: branch.premoves.saturating_sub(turns.cost(turn)),
                        fixed: branch.fixed.saturating_sub(1),
                        digits: branch.digits / turns.count(),
                        ..branch
                    };
                    let step = CubeVector::load(simd, turns.cube(turn));
                    let cube = if branch.premoves > 0 { step * cube } else { cube * step };
                    if rest.premoves == 0 && rest.fixed == 0 {
                        extend(self.queues[togo].push(cube, &node.trail), turn);
                        self.make_room(togo)?;
                    } else {
                        let mut child = Node { cube: cube.store(), trail: node.trail };
                        extend(&mut child.trail, turn);
                        self.seed(&child, togo, rest)?;
                    }
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn make_room(&mut self, togo: usize) -> Result<(), Halt> {
        match self.queues[togo].room() {
            0 => self.wave.drain(&mut self.queues[..=togo], &mut self.entrance),
            _ => Ok(()),
        }
    }
}
