//! Two-phase's first phase: every way into H of one length, by its own filters and endings.
//!
//! A node is a cube whose note is its last turn.

use std::ops::ControlFlow::{Break, Continue};

use cubecl::prelude::*;
use cubewright_cube::{Cube3, Turn};
use cubewright_search::{Cancel, Stop};
use cubewright_solvers::two_phase::{self, Tables};
use cubewright_theory::coset::device::Blueprint;

use super::bitmap::PAGE;
use crate::card::{Buffer, Card, MOST_THREADS, grid};
use crate::cube::{Cube, folded, load, mapped_colours, note, product, store, symmetries, twist, words};
use crate::hash::{mix, moves, slot};
use crate::queue::{Counters, Flow, Parts, sign};

/// How many nodes a queue holds, and how many elements' places.
const NODES: usize = 1 << 22;
pub const PLACES: usize = 1 << 23;
const TURNS: u32 = Turn::COUNT as u32;
const FINGERPRINT: u32 = two_phase::Blueprint::FINGERPRINT;
const PAGE_BITS: u64 = 32 * PAGE as u64;

#[derive(CubeLaunch, CubeType)]
struct Phase {
    twists: Array<u32>,
    successors: Array<u32>,
    unmapped: Array<u32>,
    symmetries: Array<u64>,
    turns: Array<u64>,
}

#[derive(CubeLaunch, CubeType)]
struct Places {
    ranks: Array<u32>,
    places: Array<u32>,
    bits: Array<u32>,
}

#[derive(CubeType, Clone, Copy)]
struct Sighting {
    key: u64,
    symmetry: u32,
    /// The turns that may come next, seen through the symmetry.
    turns: u32,
}

#[cube]
fn sight(phase: &Phase, node: Cube) -> Sighting {
    let entry = phase.twists[twist(node) as usize];
    let symmetry = entry & 0xff;
    let mapped = mapped_colours(node, &phase.symmetries, symmetry);
    Sighting {
        key: (folded(mapped, 0x18u64) << 8) | (entry >> 8) as u64,
        symmetry,
        turns: phase.successors[(note(node) * 16 + symmetry) as usize],
    }
}

#[cube]
fn rank(places: &Places, pieces: u64) -> usize {
    let pairs = (pieces | (pieces >> 5)) & 0x003f_003f_003f_003fu64;
    let fours = pairs | (pairs >> 10);
    ((places.ranks[(fours & 4095) as usize] & 0xffff) + (places.ranks[((fours >> 32) & 4095) as usize] >> 16))
        as usize
}

#[cube]
fn place_of(places: &Places, cube: Cube) -> u64 {
    let (page, byte) =
        (places.places[rank(places, cube.corners)] & 0xffff, places.places[rank(places, cube.edges)] >> 16);
    let slice = ((cube.slice as u32 & 0x0303_0303) * 0x0104_1040) >> 24;
    page as u64 * PAGE_BITS + (byte * 8 + places.bits[slice as usize]) as u64
}

#[cube(launch)]
#[allow(clippy::too_many_arguments)]
fn expand(
    phase: &Phase,
    filter: &Array<u64>,
    nodes: &Array<u64>,
    children: &mut Array<u64>,
    counters: &mut Array<Atomic<u32>>,
    first: u32,
    end: u32,
) {
    sign(counters);
    let index = first + ABSOLUTE_POS_X;
    if index < end {
        let node = load(nodes, 3 * index as usize);
        let sighting = sight(phase, node);
        let mut turns = sighting.turns & moves(filter, sighting.key);
        if turns != 0 {
            let mut place = counters[0].fetch_add(turns.count_ones()) as usize;
            while turns != 0 && place < children.len() / 3 {
                let rest = turns & (turns - 1);
                let turn =
                    phase.unmapped[(sighting.symmetry * TURNS + ((turns ^ rest) - 1).count_ones()) as usize];
                store(children, 3 * place, product(node, load(&phase.turns, 3 * turn as usize)), turn);
                turns = rest;
                place += 1;
            }
        }
    }
}

/// Follows each node by each ending of its coset, with the last turn made both ways.
#[cube(launch)]
#[allow(clippy::too_many_arguments)]
fn join(
    phase: &Phase,
    places: &Places,
    buckets: &Array<u32>,
    endings: &Array<u64>,
    nodes: &Array<u64>,
    found: &mut Array<u64>,
    counters: &mut Array<Atomic<u32>>,
    first: u32,
    end: u32,
    togo: u32,
) {
    sign(counters);
    let index = first + ABSOLUTE_POS_X;
    if index < end {
        let node = load(nodes, 3 * index as usize);
        let sighting = sight(phase, node);
        let hash = mix(sighting.key | ((togo as u64) << 15));
        let bucket = slot(hash, buckets.len() - 1);
        for entry in buckets[bucket]..buckets[bucket + 1] {
            let ending = endings[entry as usize];
            if ((ending >> 32) as u32 ^ hash as u32) & FINGERPRINT == 0
                && (sighting.turns >> (ending as u32 & 31)) & 1 == 1
            {
                let (mut edges, mut slice, mut corners, mut turn) =
                    (node.edges, node.slice, node.corners, 0u32);
                for step in 0..togo {
                    turn = phase.unmapped
                        [(sighting.symmetry * TURNS + ((ending >> (8 * step) as u64) as u32 & 31)) as usize];
                    let next = product(Cube { edges, slice, corners }, load(&phase.turns, 3 * turn as usize));
                    edges = next.edges;
                    slice = next.slice;
                    corners = next.corners;
                }
                // Only the fingerprint has matched so far.
                if (edges & 0x1818_1818_1818_1818u64) | ((slice | corners) & 0x3030_3030_3030_3030u64) == 0 {
                    let (cube, place) =
                        (Cube { edges, slice, corners }, counters[0].fetch_add(2u32) as usize);
                    if place < found.len() {
                        found[place] = place_of(places, cube);
                        found[place + 1] = place_of(
                            places,
                            product(cube, load(&phase.turns, 3 * (turn / 3 * 3 + 1) as usize)),
                        );
                    }
                }
            }
        }
    }
}

pub struct Ways<R: Runtime> {
    card: Card<R>,
    phase: [Buffer<u32>; 3],
    symmetries: Buffer<u64>,
    turns: Buffer<u64>,
    places: [Buffer<u32>; 3],
    floor: usize,
    /// For each level above the floor. The last lets every turn pass, and serves all higher ones.
    filters: Vec<Buffer<u64>>,
    buckets: Buffer<u32>,
    endings: Buffer<u64>,
    /// How many nodes a queue holds.
    pub room: usize,
}

/// Takes the first so many of some bits' places, and says whether to go on.
type Finder<'a> = dyn FnMut(&Buffer<u64>, usize) -> Flow + 'a;

impl<R: Runtime> Ways<R> {
    pub fn new(card: &Card<R>, tables: &Tables, layout: &Blueprint) -> Self {
        let phase = tables.blueprint();
        let filters =
            phase.filters.iter().copied().take_while(|words| size_of_val(*words) as u64 <= card.largest);
        Ways {
            card: card.clone(),
            phase: [&phase.twists, &phase.successors, &phase.unmapped].map(|numbers| card.upload(numbers)),
            symmetries: card.upload(&symmetries()),
            turns: card.upload(&Vec::from_iter(Turn::all().flat_map(|turn| Cube3::of_turn(turn).words()))),
            places: [&layout.ranks, &layout.places, &layout.bits].map(|numbers| card.upload(numbers)),
            floor: phase.floor,
            filters: filters.chain([&[u64::MAX][..]]).map(|words| card.upload(words)).collect(),
            buckets: card.upload(phase.buckets),
            endings: card.upload(phase.endings).cast(),
            room: NODES,
        }
    }

    pub fn find(
        &self,
        cube: Cube3,
        length: usize,
        cancel: &Cancel,
        found: &mut Finder<'_>,
    ) -> Result<(), Stop> {
        let root = self.card.upload(&words(&cube, Turn::COUNT));
        self.level(&root, 1, &mut vec![Parts::of_at_most(MOST_THREADS); length + 1], cancel, found).map(drop)
    }

    /// Follows `count` nodes. There are `parts` for each number of turns to go, up to theirs.
    fn level(
        &self,
        nodes: &Buffer<u64>,
        count: usize,
        parts: &mut [Parts],
        cancel: &Cancel,
        found: &mut Finder<'_>,
    ) -> Flow {
        let (parts, lower) = parts.split_last_mut().expect("there is a level for no turns to go");
        let (card, togo, [twists, successors, unmapped], [ranks, places, bits]) =
            (&self.card, lower.len(), &self.phase, &self.places);
        let phase = || {
            PhaseLaunch::new(
                twists.arg(),
                successors.arg(),
                unmapped.arg(),
                self.symmetries.arg(),
                self.turns.arg(),
            )
        };
        let (room, width) = if togo > self.floor { (self.room, 3) } else { (PLACES, 1) };
        let (results, mut rest) = (card.reserve(room * width)?, 0..count);
        while !rest.is_empty() {
            cancel.check()?;
            let (part, counters) = (parts.next(&rest), Counters::new(card));
            let ((count, dim), first, end) = (grid(part.len()), part.start as u32, part.end as u32);
            if togo > self.floor {
                let filter = &self.filters[(togo - self.floor).min(self.filters.len()) - 1];
                expand::launch(
                    &card.client,
                    count,
                    dim,
                    phase(),
                    filter.arg(),
                    nodes.arg(),
                    results.arg(),
                    counters.0.arg(),
                    first,
                    end,
                );
            } else {
                join::launch(
                    &card.client,
                    count,
                    dim,
                    phase(),
                    PlacesLaunch::new(ranks.arg(), places.arg(), bits.arg()),
                    self.buckets.arg(),
                    self.endings.arg(),
                    nodes.arg(),
                    results.arg(),
                    counters.0.arg(),
                    first,
                    end,
                    togo as u32,
                );
            }
            let [made, ..] = counters.read(card, 1)?;
            if parts.fitted(&mut rest, made as f64 / room as f64)? && made > 0 {
                let flow = if togo > self.floor {
                    self.level(&results, made, lower, cancel, found)
                } else {
                    found(&results, made)
                };
                if flow?.is_break() {
                    return Ok(Break(()));
                }
            }
        }
        Ok(Continue(()))
    }
}
