//! A shelf for each method and metric, and the sets of tables that stand on it.

use std::sync::OnceLock;

use cubewright_search::TableId;
use cubewright_solvers::four::Counting;
use cubewright_solvers::two_phase::Prices;
use cubewright_solvers::{Recipe, Turning, four, optimal, two_phase};

use crate::ladder::{self, bytes};
use crate::shelf::{Planner, Shelf, Supplies};

pub struct Shelves {
    pub supplies: Supplies,
    /// For each of [`Prices::all`].
    two_phase: Vec<OnceLock<Shelf<two_phase::TableSet>>>,
    optimal: [OnceLock<Shelf<optimal::TableSet>>; 2],
    four: [OnceLock<Shelf<four::TableSet>>; 2],
}

pub fn known_tables() -> impl Iterator<Item = TableId> {
    let two_phase = Prices::all().iter().copied().flat_map(two_phase::TableSet::all).map(|set| set.id());
    let four = Counting::ALL.into_iter().flat_map(four::TableSet::all).map(|set| set.id());
    two_phase.chain(four).chain(Turning::ALL.into_iter().flat_map(optimal::TableSet::all).map(|set| set.id()))
}

impl Shelves {
    pub fn new(supplies: Supplies) -> Shelves {
        Shelves {
            supplies,
            two_phase: Prices::all().iter().map(|_| OnceLock::new()).collect(),
            optimal: Default::default(),
            four: Default::default(),
        }
    }

    pub fn two_phase(&self, prices: impl Into<Prices>) -> &Shelf<two_phase::TableSet> {
        let prices = prices.into();
        self.two_phase[Prices::all().iter().take_while(|&&other| other != prices).count()]
            .get_or_init(|| Shelf::new(&self.supplies, two_phase::TableSet::all(prices)))
    }

    pub fn four(&self, counting: Counting) -> &Shelf<four::TableSet> {
        self.four[counting as usize].get_or_init(|| Shelf::new(&self.supplies, four::TableSet::all(counting)))
    }

    /// Unless it is `fresh`, its sets are chosen around those that are stored.
    pub fn optimal(&self, turning: Turning, fresh: bool) -> &Shelf<optimal::TableSet> {
        self.optimal[turning as usize]
            .get_or_init(|| Shelf::new(&self.supplies, self.optimal_sets(turning, fresh)))
    }

    /// How many of the two-phase sets fit together beside `others` bytes. The first is always counted.
    pub fn two_phase_sets(&self, prices: impl Into<Prices>, others: u64) -> usize {
        let room = self.supplies.memory.for_tables().saturating_sub(others);
        let totals = self.two_phase(prices).sizes().scan(0, |total, bytes| {
            *total += bytes;
            Some(*total)
        });
        totals.filter(|&total| total <= room).count().max(1)
    }

    fn optimal_sets(&self, turning: Turning, fresh: bool) -> Vec<optimal::TableSet> {
        let Supplies { memory, store, .. } = &self.supplies;
        let [small, medium, _] = two_phase::TableSet::all(turning).map(|set| bytes(&set));
        let quick = small + if memory.for_tables() > ladder::STEPPING_STONE * medium { medium } else { 0 };
        let files = if fresh { Vec::new() } else { store.list().unwrap_or_default() };
        let is_stored = |set: &optimal::TableSet| {
            let id = set.id();
            files.iter().any(|file| file.name == id.name) && store.look_for(&id).is_ok()
        };
        let stored: Vec<_> = optimal::TableSet::all(turning).filter(is_stored).collect();
        ladder::ladder(turning, memory.for_tables().saturating_sub(quick), &stored)
    }

    pub fn in_use(&self) -> impl Iterator<Item = &dyn Planner> {
        let optimal = self.optimal.iter().filter_map(|shelf| Some(shelf.get()? as &dyn Planner));
        let four = self.four.iter().filter_map(|shelf| Some(shelf.get()? as &dyn Planner));
        optimal
            .chain(four)
            .chain(self.two_phase.iter().filter_map(|shelf| Some(shelf.get()? as &dyn Planner)))
    }
}
