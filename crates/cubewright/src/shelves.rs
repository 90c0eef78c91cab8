//! A shelf for each method and metric, and the sets of tables that stand on it.

use std::sync::OnceLock;

use cubewright_search::TableId;
use cubewright_solvers::{Recipe, Turning, optimal, two_phase};

use crate::shelf::{Planner, Shelf, Supplies};

/// The optimal solver's smaller sets may each have this part of its memory, and no more bits a key than this.
const STEPPING_STONE: u64 = 10;
const STEPPING_BITS: f64 = 8.0;

pub struct Shelves {
    pub supplies: Supplies,
    two_phase: [OnceLock<Shelf<two_phase::TableSet>>; 2],
    optimal: [OnceLock<Shelf<optimal::TableSet>>; 2],
}

pub fn known_tables() -> impl Iterator<Item = TableId> {
    let two_phase = Turning::ALL.into_iter().flat_map(two_phase::TableSet::all).map(|set| set.id());
    two_phase.chain(Turning::ALL.into_iter().flat_map(optimal::TableSet::all).map(|set| set.id()))
}

fn bytes(set: &impl Recipe) -> u64 {
    set.id().bytes as u64
}

impl Shelves {
    pub fn new(supplies: Supplies) -> Shelves {
        Shelves { supplies, two_phase: Default::default(), optimal: Default::default() }
    }

    pub fn two_phase(&self, turning: Turning) -> &Shelf<two_phase::TableSet> {
        self.two_phase[turning as usize]
            .get_or_init(|| Shelf::new(&self.supplies, two_phase::TableSet::all(turning)))
    }

    /// Unless it is `fresh`, a stored set is preferred to a somewhat better one of its radius.
    pub fn optimal(&self, turning: Turning, fresh: bool) -> &Shelf<optimal::TableSet> {
        self.optimal[turning as usize]
            .get_or_init(|| Shelf::new(&self.supplies, self.optimal_sets(turning, fresh)))
    }

    /// How many of the two-phase sets fit together beside `others` bytes. The first is always counted.
    pub fn two_phase_sets(&self, turning: Turning, others: u64) -> usize {
        let room = self.supplies.memory.for_tables().saturating_sub(others);
        let totals = self.two_phase(turning).sizes().scan(0, |total, bytes| {
            *total += bytes;
            Some(*total)
        });
        totals.filter(|&total| total <= room).count().max(1)
    }

    /// One set for each radius, as far as memory goes. The widest gets all that the others leave.
    fn optimal_sets(&self, turning: Turning, fresh: bool) -> Vec<optimal::TableSet> {
        let all = optimal::TableSet::all(turning);
        let memory = self.supplies.memory.for_tables();
        let [small, medium, _] = two_phase::TableSet::all(turning).map(|set| bytes(&set));
        let mut room =
            memory.saturating_sub(small + if memory > STEPPING_STONE * medium { medium } else { 0 });
        let stored = if fresh { Vec::new() } else { self.supplies.store.list().unwrap_or_default() };
        let best = |radius, room, most_bits| {
            let fitting = all.clone().filter(move |set| set.radius() == radius && bytes(set) <= room);
            let is_stored = |set: &optimal::TableSet| stored.iter().any(|file| file.name == set.id().name);
            fitting
                .clone()
                .rfind(is_stored)
                .or_else(|| fitting.clone().rfind(|set| set.bits_per_key() <= most_bits))
        };
        let mut sets = Vec::new();
        let smallest = all.clone().next().expect("there are sets");
        for radius in smallest.radius().. {
            let stone = best(radius, (room / STEPPING_STONE).max(bytes(&smallest) * 3), STEPPING_BITS);
            let left = room.saturating_sub(stone.as_ref().map_or(0, bytes));
            if best(radius + 1, left, f64::MAX).is_none() {
                sets.push(best(radius, room, f64::MAX).unwrap_or(smallest));
                break;
            }
            sets.extend(stone);
            room = left;
        }
        sets
    }

    pub fn in_use(&self) -> impl Iterator<Item = &dyn Planner> {
        let optimal = self.optimal.iter().filter_map(|shelf| Some(shelf.get()? as &dyn Planner));
        optimal.chain(self.two_phase.iter().filter_map(|shelf| Some(shelf.get()? as &dyn Planner)))
    }
}
