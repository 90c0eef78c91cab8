//! All the solutions of one length: plans are cut into tasks, and each task into stems for the descent.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cubewright_cube::{Cube3, Symmetry, Turn};
use cubewright_search::{Stop, Threads, bits};
use fearless_simd::Simd;

use super::descent::{Descent, Level, Stem, Watcher};
use super::plan::Plan;
use super::steps::{ANY, LONGEST, Pair, START, Steps, canonical, parallel};
use super::tables::Pruning;
use super::tails::Tails;

/// About the fewest reads in a task, and the most tasks in a plan.
const TASK_READS: f64 = 20_000.0;
const MOST_TASKS: usize = 3000;
const STEMS_AT_ONCE: usize = 512;
/// Of a symmetric cube's beginnings this long, only one of each class is searched.
pub const SYMMETRIC_STEPS: usize = 4;

thread_local! {
    static WORKSPACE: RefCell<(Vec<Stem>, Vec<Level>)> = RefCell::default();
}

/// Why a sweep ended early.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    Satisfied,
    BetterTables,
    Stopped(Stop),
}

/// Who a sweep works for.
pub trait Client: Sync {
    /// Takes a solution of the cube with that index. The same one may come again.
    fn found(&self, owner: usize, turns: Vec<Turn>) -> Result<(), Halt>;

    /// Is called every few microseconds.
    fn check(&self) -> Result<(), Halt>;

    /// Is called before each task, with the part of the plans that is done.
    fn advance(&self, _fraction: f64) -> Result<(), Halt> {
        Ok(())
    }
}

pub struct Sweep<'a, S, C> {
    pub simd: S,
    pub steps: &'static Steps,
    pub pruning: &'a Pruning<'a>,
    pub client: &'a C,
    pub reads: &'a AtomicU64,
    /// The solutions' length, and how much of it the plans leave to the tables.
    pub length: usize,
    pub radius: usize,
}

/// A stem in the making: the cube with its head, and apart from them the suffix.
#[derive(Clone, Copy)]
pub struct Sprout {
    pub stem: Stem,
    pub suffix: Pair,
    pub suffix_state: u8,
}

/// A plan as tasks, each of which has its first `fixed` slots.
pub struct Cut<'a> {
    pub plan: &'a Plan,
    pub fixed: usize,
    pub tasks: Vec<Sprout>,
    /// The part of the sweep that is done before it, and its own.
    parts: [f64; 2],
}

impl Cut<'_> {
    /// The part of the sweep that is done before a task.
    pub fn fraction(&self, task: usize) -> f64 {
        self.parts[0] + self.parts[1] * task as f64 / self.tasks.len() as f64
    }
}

impl<S: Simd, C: Client> Sweep<'_, S, C> {
    /// Runs plans on one cube. With `symmetries` beyond the identity, the plans' heads must be at least
    /// [`SYMMETRIC_STEPS`] long, and only one of each class of solutions is sure to be found.
    pub fn one(
        &self,
        cube: Cube3,
        plans: &[Plan],
        symmetries: &[Symmetry],
        threads: &Threads,
    ) -> Result<(), Halt> {
        self.cuts(cube, plans, symmetries, 0).try_for_each(|cut| {
            threads.run(cut.tasks.len(), |task| {
                self.client.advance(cut.fraction(task))?;
                self.task(cut.plan, cut.fixed, [cut.tasks[task]])
            })
        })
    }

    /// Cuts each plan into tasks. Only the symmetries may make them fix any of its last `spared` slots.
    pub fn cuts<'p>(
        &'p self,
        cube: Cube3,
        plans: &'p [Plan],
        symmetries: &'p [Symmetry],
        spared: usize,
    ) -> impl Iterator<Item = Cut<'p>> {
        let reads: Vec<_> = plans.iter().map(|plan| plan.reads(self.steps)).collect();
        let total: f64 = reads.iter().sum();
        plans.iter().enumerate().map(move |(index, plan)| {
            let (mut tasks, mut fixed) = (vec![sprout(plan, cube, 0)], 0);
            let is_coarse =
                |tasks: usize| tasks < MOST_TASKS / 10 && reads[index] / tasks as f64 > 10.0 * TASK_READS;
            while fixed + spared < plan.slots() && is_coarse(tasks.len())
                || symmetries.len() > 1 && fixed < SYMMETRIC_STEPS.min(plan.slots())
            {
                for task in std::mem::take(&mut tasks) {
                    let children =
                        self.choices(plan, fixed, &task).map(|step| self.extended(plan, fixed, &task, step));
                    tasks.extend(
                        children.filter(|child| {
                            self.is_first_of_its_kind(&child.stem.steps[..=fixed], symmetries)
                        }),
                    );
                }
                fixed += 1;
            }
            let parts = [reads[..index].iter().sum(), reads[index]].map(|reads| reads / total);
            Cut { plan, fixed, tasks, parts }
        })
    }

    /// Takes the steps of a stem that has been solved.
    pub fn solved(&self, steps: &[u8; LONGEST], owner: u16, inverted: bool) -> Result<(), Halt> {
        let mut turns = self.steps.turns(&steps[..self.length]);
        if inverted {
            turns = canonical(turns.iter().rev().map(|turn| turn.inverse()));
        }
        // Steps that cancel where the suffix starts make a solution of another length.
        if self.steps.turning.length(&turns) == self.length {
            self.client.found(owner.into(), turns)
        } else {
            Ok(())
        }
    }

    /// Runs a plan on many cubes on this thread, so that their reads overlap.
    pub fn many(&self, cubes: impl IntoIterator<Item = (u16, Cube3)>, plan: &Plan) -> Result<(), Halt> {
        self.task(plan, 0, cubes.into_iter().map(|(owner, cube)| sprout(plan, cube, owner)))
    }

    /// Among a solution's images, one is least when read axis by axis, and so is each of its beginnings that
    /// ends where the axis changes.
    fn is_first_of_its_kind(&self, steps: &[u8], symmetries: &[Symmetry]) -> bool {
        if symmetries.len() <= 1 || steps.len() > SYMMETRIC_STEPS {
            return true;
        }
        let mut turns = self.steps.turns(steps);
        turns.truncate(turns.len() - turns.chunk_by(parallel).next_back().map_or(0, <[Turn]>::len));
        let image = |&symmetry: &Symmetry| canonical(turns.iter().map(|turn| turn.mapped(symmetry)));
        symmetries.iter().map(image).all(|image| turns.chunk_by(parallel).le(image.chunk_by(parallel)))
    }

    #[inline(always)]
    pub fn choices(
        &self,
        plan: &Plan,
        slot: usize,
        sprout: &Sprout,
    ) -> impl Iterator<Item = usize> + use<S, C> {
        let (state, mask) =
            plan.head.get(slot).map_or((sprout.suffix_state, ANY), |&mask| (sprout.stem.state, mask));
        bits((self.steps.successors[usize::from(state)] & mask).into())
    }

    #[inline(always)]
    pub fn extended(&self, plan: &Plan, slot: usize, sprout: &Sprout, step: usize) -> Sprout {
        let mut child = *sprout;
        if slot < plan.head.len() {
            child.stem.pair = sprout.stem.pair.then(self.simd, &self.steps.pairs[step]);
            (child.stem.steps[slot], child.stem.state) = (step as u8, step as u8);
        } else {
            child.suffix = sprout.suffix.then(self.simd, &self.steps.pairs[step]);
            (child.stem.steps[self.length - plan.slots() + slot], child.suffix_state) =
                (step as u8, step as u8);
        }
        child
    }

    fn task(&self, plan: &Plan, slot: usize, sprouts: impl IntoIterator<Item = Sprout>) -> Result<(), Halt> {
        WORKSPACE.with_borrow_mut(|(stems, levels)| {
            stems.clear();
            levels.resize_with(levels.len().max(self.radius + 1), Level::new);
            let descent = Descent {
                simd: self.simd,
                pruning: self.pruning,
                single: Tails::of(self.steps.turning, &[ANY]),
            };
            let watcher = Reporter { sweep: self, inverted: plan.inverted, reads: 0 };
            let mut grower = Grower { plan, stems, levels: &mut levels[..=self.radius], descent, watcher };
            let result = sprouts
                .into_iter()
                .try_for_each(|sprout| grower.grow(slot, &sprout))
                .and_then(|()| grower.descend());
            self.reads.fetch_add(grower.watcher.reads, Relaxed);
            result
        })
    }
}

fn sprout(plan: &Plan, cube: Cube3, owner: u16) -> Sprout {
    let cube = if plan.inverted { cube.inverse() } else { cube };
    let stem = Stem { pair: cube.into(), steps: [0; LONGEST], state: START, owner };
    Sprout { stem, suffix: Pair { cube: Cube3::SOLVED, inverse: Cube3::SOLVED }, suffix_state: START }
}

/// One thread's work on one task.
struct Grower<'a, S, C> {
    plan: &'a Plan,
    stems: &'a mut Vec<Stem>,
    levels: &'a mut [Level],
    descent: Descent<'a, S>,
    watcher: Reporter<'a, S, C>,
}

impl<S: Simd, C: Client> Grower<'_, S, C> {
    fn grow(&mut self, slot: usize, sprout: &Sprout) -> Result<(), Halt> {
        let (sweep, plan) = (self.watcher.sweep, self.plan);
        sweep.simd.vectorize(
            #[inline(always)]
            || {
                if slot == plan.slots() {
                    return self.finish(sprout);
                }
                for step in sweep.choices(plan, slot, sprout) {
                    let child = sweep.extended(plan, slot, sprout, step);
                    if slot + 1 == plan.slots() { self.finish(&child)? } else { self.grow(slot + 1, &child)? }
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn finish(&mut self, sprout: &Sprout) -> Result<(), Halt> {
        self.stems
            .push(Stem { pair: sprout.suffix.then(self.descent.simd, &sprout.stem.pair), ..sprout.stem });
        if self.stems.len() == STEMS_AT_ONCE { self.descend() } else { Ok(()) }
    }

    fn descend(&mut self) -> Result<(), Halt> {
        let Plan { tails, head, .. } = self.plan;
        self.descent.descend(self.stems, tails, head.len(), self.levels, &mut self.watcher)?;
        self.stems.clear();
        Ok(())
    }
}

struct Reporter<'a, S, C> {
    sweep: &'a Sweep<'a, S, C>,
    inverted: bool,
    reads: u64,
}

impl<S: Simd, C: Client> Watcher for Reporter<'_, S, C> {
    type Halt = Halt;

    fn solved(&mut self, stem: &Stem) -> Result<(), Halt> {
        self.sweep.solved(&stem.steps, stem.owner, self.inverted)
    }

    fn count(&mut self, reads: usize) -> Result<(), Halt> {
        self.reads += reads as u64;
        self.sweep.client.check()
    }
}
