//! A sweep whose tasks go to a GPU.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use cubewright_cube::{Cube3, Symmetry};
use fearless_simd::Simd;

use super::device::{Arrival, Device, SLOTS, Task, first_row, rest_of};
use super::plan::Plan;
use super::steps::LONGEST;
use super::sweep::{Client, Halt, Sprout, Sweep};
use super::tails::Tails;

/// A sweep may end at its first solution, and the rest of that load is wasted. So a load has this many words, or
/// this part of those before it.
const FEWEST_WORDS: usize = 4 << 20;
const PART: usize = 4;
const MOST_TASKS: usize = 1 << 14;

/// What makes a solution of a task one of the cube.
struct Origin {
    steps: [u8; LONGEST],
    place: usize,
    inverted: bool,
}

/// A plan's heads, endings and tails once `fixed` slots are, each with its first row.
struct Rest<'a> {
    plan: &'a Plan,
    fixed: usize,
    kinds: [(&'a Tails, usize); 3],
}

pub struct Offload<'a, S, C> {
    sweep: &'a Sweep<'a, S, C>,
    device: &'a dyn Device,
    tasks: Vec<Task>,
    origins: Vec<Origin>,
    /// The words of the tasks that wait, and of those that are done.
    waiting: usize,
    done: usize,
}

impl<'a, S: Simd, C: Client> Offload<'a, S, C> {
    pub fn new(sweep: &'a Sweep<'a, S, C>, device: &'a dyn Device) -> Self {
        Offload { sweep, device, tasks: Vec::new(), origins: Vec::new(), waiting: 0, done: 0 }
    }

    /// As [`Sweep::one`].
    pub fn one(mut self, cube: Cube3, plans: &[Plan], symmetries: &[Symmetry]) -> Result<(), Halt> {
        let (sweep, turning) = (self.sweep, self.sweep.steps.turning);
        for cut in sweep.cuts(cube, plans, symmetries, SLOTS) {
            let (plan, fixed) = (cut.plan, cut.plan.slots().saturating_sub(SLOTS).max(cut.fixed));
            let [heads, endings] = rest_of(turning, plan, fixed);
            let kinds = [heads, endings, plan.tails].map(|kind| (kind, first_row(turning, kind)));
            for (index, task) in cut.tasks.iter().enumerate() {
                sweep.client.advance(cut.fraction(index))?;
                self.add(&Rest { plan, fixed, kinds }, cut.fixed, task)?;
            }
        }
        self.run()
    }

    fn add(&mut self, rest: &Rest<'_>, slot: usize, sprout: &Sprout) -> Result<(), Halt> {
        let (sweep, &Rest { plan, fixed, kinds }) = (self.sweep, rest);
        if slot < fixed {
            return sweep
                .choices(plan, slot, sprout)
                .try_for_each(|step| self.add(rest, slot + 1, &sweep.extended(plan, slot, sprout, step)));
        }
        let states = [sprout.stem.state, sprout.suffix_state, 0].map(usize::from);
        let words = kinds
            .iter()
            .zip(states)
            .map(|((kind, _), state)| kind.after[state].members.len().max(1))
            .product();
        let [heads, endings, tails] = std::array::from_fn(|index| kinds[index].1 + states[index]);
        self.tasks.push(Task {
            suffix: sprout.suffix.cube,
            cube: sprout.stem.pair.cube,
            heads,
            endings,
            tails,
            words,
        });
        self.origins.push(Origin {
            steps: sprout.stem.steps,
            place: fixed.min(plan.head.len()),
            inverted: plan.inverted,
        });
        self.waiting += words;
        let is_full = self.waiting >= FEWEST_WORDS.max(self.done / PART) || self.tasks.len() == MOST_TASKS;
        if is_full { self.run() } else { Ok(()) }
    }

    fn run(&mut self) -> Result<(), Halt> {
        let (sweep, origins) = (self.sweep, std::mem::take(&mut self.origins));
        self.done += std::mem::take(&mut self.waiting);
        let take = |Arrival { task, steps, ending }| {
            let Origin { steps: mut all, place, inverted } = origins[task];
            all[place..][..steps.len()].copy_from_slice(&steps);
            all[sweep.length - ending.len()..sweep.length].copy_from_slice(&ending);
            sweep.solved(&all, 0, inverted)
        };
        let mut verdict = Ok(());
        let descended = self.device.descend(std::mem::take(&mut self.tasks), &mut |reads, arrivals| {
            sweep.reads.fetch_add(reads, Relaxed);
            verdict = arrivals.into_iter().try_for_each(take).and_then(|()| sweep.client.check());
            if verdict.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        descended.map_err(Halt::Stopped).and(verdict)
    }
}
