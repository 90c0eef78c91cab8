//! What a GPU must do for the optimal solver, and the plain data that it does it from.
//!
//! The plans stay here, and are cut into tasks. The device has filters of its own, laid out as ours. It makes each task's last
//! few steps, then each tail, and then every way on by single steps.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use cubewright_cube::Cube3;
use cubewright_search::{Context, Stop, bits, patterns};
use zerocopy::FromZeros;

use super::TableSet;
use super::build::{listed, seeds};
use super::coset::Corners;
use super::plan::Plan;
pub use super::steps::Pair;
use super::steps::{ANY, START, Steps};
use super::tails::{Groups, LONGEST_TAIL, Tails};
use crate::Turning;

/// The states of the steps' automaton. Row `state` has the single steps that may follow it.
pub const STATES: usize = START as usize + 1;

/// The cubes `suffix · ending · cube · head`, for each ending and head. Each is to be solved by a tail, and then by as many
/// single steps as the tables' radius.
#[derive(Clone, Copy)]
pub struct Task {
    /// What is known of the solution's end.
    pub suffix: Cube3,
    /// The cube, with the solution's first steps.
    pub cube: Cube3,
    /// Among the [`rows`], that of the heads.
    pub heads: usize,
    /// That of the endings.
    pub endings: usize,
    /// The first row of the tails' kind, to which a head's state is added.
    pub tails: usize,
    /// About how many ways there are to choose those three.
    pub words: usize,
}

/// A solution of a task.
pub struct Arrival {
    /// Its place among the tasks.
    pub task: usize,
    /// The head, the tail and the single steps.
    pub steps: Vec<u8>,
    /// The ending.
    pub ending: Vec<u8>,
}

/// Is told of some reads and what they found, and says whether to go on.
pub type Listener<'a> = dyn FnMut(u64, Vec<Arrival>) -> ControlFlow<()> + 'a;

/// A GPU with one set of tables.
pub trait Device: Send + Sync {
    /// Which set.
    fn set(&self) -> TableSet;

    /// Finds every solution of each task. The listener is called at least every few milliseconds.
    fn descend(&self, tasks: Vec<Task>, listener: &mut Listener<'_>) -> Result<(), Stop>;
}

/// A head, a tail or an ending.
pub struct Member {
    /// What it does.
    pub pair: Pair,
    /// Its steps.
    pub steps: Vec<u8>,
    /// The state after them.
    pub state: u8,
}

/// A task leaves so many of a plan's slots to the device, at most.
pub(super) const SLOTS: usize = 3;

/// The heads and the endings that a plan has after its first `fixed` slots.
pub(super) fn rest_of(turning: Turning, plan: &Plan, fixed: usize) -> [&'static Tails; 2] {
    let heads = plan.head.get(fixed..).unwrap_or_default();
    [heads, &[ANY; SLOTS][..plan.slots() - fixed - heads.len()]].map(|masks| Tails::of(turning, masks))
}

/// Every kind of heads, tails and endings that a plan has. The single steps are first, and no steps at all second.
fn kinds(turning: Turning) -> &'static [&'static Tails] {
    static KINDS: [OnceLock<Vec<&Tails>>; 2] = [const { OnceLock::new() }; 2];
    KINDS[turning as usize].get_or_init(|| {
        let mut kinds = vec![Tails::of(turning, &[ANY]), Tails::of(turning, &[])];
        for enumerated in 0..=2 * LONGEST_TAIL + 2 {
            let plain = (0..=enumerated).map(|head| Plan::plain(turning, enumerated, head));
            for plan in
                plain.chain(Plan::covering(turning, enumerated)).chain(Plan::scouting(turning, enumerated))
            {
                let fixed = plan.slots().saturating_sub(SLOTS)..=plan.slots();
                for kind in fixed.flat_map(|fixed| rest_of(turning, &plan, fixed)).chain([plan.tails]) {
                    kinds.extend((!kinds.iter().any(|&known| std::ptr::eq(known, kind))).then_some(kind));
                }
            }
        }
        kinds
    })
}

/// The first of the [`rows`] of a kind.
pub(super) fn first_row(turning: Turning, kind: &Tails) -> usize {
    let place = kinds(turning).iter().position(|&known| std::ptr::eq(known, kind));
    STATES * place.expect("every plan's kinds are listed")
}

/// For each kind of words and each state: its groups, whose members lead to one coset.
pub fn rows(turning: Turning) -> Vec<Vec<Vec<Member>>> {
    let row = |length: usize, state: u8, Groups { starts, members, .. }: &Groups| {
        let group = |ends: &[u16]| {
            let tails =
                members[ends[0].into()..ends[1].into()].iter().map(|tail| (tail.pair, &tail.steps[..length]));
            tails
                .map(|(pair, steps)| Member {
                    pair,
                    steps: steps.into(),
                    state: *steps.last().unwrap_or(&state),
                })
                .collect()
        };
        starts.windows(2).map(group).collect()
    };
    kinds(turning)
        .iter()
        .flat_map(|kind| (0..).zip(&kind.after).map(|(state, groups)| row(kind.length, state, groups)))
        .collect()
}

/// A class that is near enough to be listed.
pub struct Seed {
    /// One of its cubes.
    pub cube: Cube3,
    /// Its distance.
    pub distance: usize,
    /// The mask of the steps that a shoot from it may start with.
    pub steps: u32,
}

/// A canonical word that leads on from the farthest seeds.
pub struct Shoot {
    /// What it does.
    pub cube: Cube3,
    /// Its first step.
    pub first: u8,
    /// The distance that it leads to, at most.
    pub distance: usize,
}

/// How to make a set of tables: the filter of each radius holds every seed within it, and every seed with every shoot.
pub struct Blueprint {
    /// The rank of each mask of a tetrad's places.
    pub tetrads: Vec<u32>,
    /// For each twist and tetrad: 64 times its class, and the symmetry that leads to the class's representative.
    pub classes: Vec<u32>,
    /// For each class, the mask of the symmetries that keep that.
    pub stabilisers: Vec<u64>,
    /// Nearest first.
    pub seeds: Vec<Seed>,
    /// Shortest first.
    pub shoots: Vec<Shoot>,
}

impl TableSet {
    /// How many words the filter of a radius has, and its patterns.
    pub fn filter_shape(&self, radius: usize) -> (usize, &'static [u64]) {
        (self.words(radius), patterns(self.words(radius), self.keys(radius)))
    }

    /// How to make it.
    pub fn blueprint(&self, context: &Context) -> Result<Blueprint, Stop> {
        let (mut corners, steps) =
            (Corners::new_box_zeroed().map_err(|_| Stop::OutOfMemory)?, Steps::of(self.turning()));
        let stabilisers = corners.fill();
        let (mut shoots, mut ends) = (Vec::new(), vec![(Cube3::SOLVED, None, START)]);
        for distance in listed(self) + 1..=self.radius() {
            let longer = |(cube, first, state): (Cube3, Option<u8>, u8)| {
                let next = bits(steps.successors[usize::from(state)].into());
                next.map(move |step| (cube * steps.pairs[step].cube, first.or(Some(step as u8)), step as u8))
            };
            ends = ends.into_iter().flat_map(longer).collect();
            shoots.extend(
                ends.iter().filter_map(|&(cube, first, _)| Some(Shoot { cube, first: first?, distance })),
            );
        }
        Ok(Blueprint {
            tetrads: corners.tetrads.map(u32::from).into(),
            classes: corners.entries.into(),
            stabilisers: stabilisers
                .iter()
                .map(|all| all.iter().map(|symmetry| 1 << symmetry.index()).sum())
                .collect(),
            seeds: seeds(self, &corners, &stabilisers, context)?,
            shoots,
        })
    }
}
