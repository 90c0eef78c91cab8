//! Gathers a sweep's stems, from all of its plans and threads, until they are enough to fill a GPU.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;

use super::descent::Stem;
use super::device::{Arrival, Device, Root, STATES, kinds};
use super::plan::Plan;
use super::steps::LONGEST;
use super::sweep::{Client, Halt, Sweep};

/// About a millisecond's reads. The last length ends at its first solution, so more would be wasted.
const READS_AT_ONCE: usize = 6 << 20;

pub struct Offload<'a> {
    device: &'a dyn Device,
    waiting: Mutex<Load>,
}

#[derive(Default)]
struct Load {
    roots: Vec<Root>,
    origins: Vec<Origin>,
    reads: usize,
}

/// What makes a solution of a root one of the cube.
struct Origin {
    steps: [u8; LONGEST],
    place: u8,
    inverted: bool,
}

impl<'a> Offload<'a> {
    pub fn new(device: &'a dyn Device) -> Self {
        Offload { device, waiting: Mutex::default() }
    }

    pub fn add<S: Simd>(
        &self,
        stems: &[Stem],
        plan: &Plan,
        sweep: &Sweep<'_, S, impl Client>,
    ) -> Result<(), Halt> {
        let kind = kinds(sweep.steps.turning).iter().position(|&kind| std::ptr::eq(kind, plan.tails));
        let (first_row, place) =
            (STATES * kind.expect("every plan's tails are listed"), plan.head.len() as u8);
        let mut load = self.waiting.lock().expect("no thread has panicked");
        for &Stem { pair, steps, state, .. } in stems {
            load.roots.push(Root { pair, row: first_row + usize::from(state) });
            load.origins.push(Origin { steps, place, inverted: plan.inverted });
            load.reads += plan.tails.after[usize::from(state)].inverses.len();
        }
        let full = (load.reads >= READS_AT_ONCE).then(|| std::mem::take(&mut *load));
        drop(load);
        full.map_or_else(|| sweep.client.check(), |load| self.run(&load, sweep))
    }

    pub fn finish<S: Simd>(&self, sweep: &Sweep<'_, S, impl Client>) -> Result<(), Halt> {
        let load = std::mem::take(&mut *self.waiting.lock().expect("no thread has panicked"));
        self.run(&load, sweep)
    }

    fn run<S: Simd>(&self, load: &Load, sweep: &Sweep<'_, S, impl Client>) -> Result<(), Halt> {
        let take = |Arrival { root, steps }| {
            let Origin { steps: mut all, place, inverted } = load.origins[root];
            all[place.into()..][..steps.len()].copy_from_slice(&steps);
            sweep.solved(&all, 0, inverted)
        };
        let mut verdict = Ok(());
        let descended = self.device.descend(&load.roots, sweep.radius, &mut |reads, arrivals| {
            sweep.reads.fetch_add(reads, Relaxed);
            verdict = arrivals.into_iter().try_for_each(take).and_then(|()| sweep.client.check());
            if verdict.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        descended.map_err(Halt::Stopped).and(verdict)
    }
}
