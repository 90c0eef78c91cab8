//! The descent, a level at a time: one kernel asks about each group of tails, and another about the members of those
//! that pass.
//!
//! A stem is seven words: its cube, its inverse, and its single steps so far as digits. The cube's note is its row and,
//! above that, its root's tail. The inverse's is its root.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cubecl::prelude::*;
use cubewright_cube::{Cube3, Turn};
use cubewright_search::{Context, Stop};
use cubewright_solvers::optimal::TableSet;
use cubewright_solvers::optimal::device::{Arrival, Device, Listener, Root, STATES, rows};

use super::Filters;
use super::key::{Keys, may_be_in};
use crate::card::{Buffer, Card, grid};
use crate::cube::{load, note, product, store, words};
use crate::queue::{Counters, Flow, Parts, sign};

const STEM: usize = 7;
const ROWS: u32 = 1 << 10;
const DIGIT: u64 = Turn::COUNT as u64;
/// How many stems a queue holds, and how many groups may pass at once.
const STEMS: usize = 1 << 19;
const TAGS: usize = 1 << 22;
/// The widest filter lets the most through, so its queue is so many times as long.
const FOR_ROOTS: usize = 4;
/// So many descents may be under way, so that the card has work while one waits for its counts.
const LANES: usize = 4;
/// The most that they take, with some to spare for CubeCL's own pools.
pub const WORK_BYTES: u64 = (LANES * ((13 + FOR_ROOTS) * STEMS * STEM + TAGS) * 8) as u64 + (2 << 30);
/// How many threads share a root's groups, and the most that share the groups that passed.
const ROOT_THREADS: usize = 32;
const MEMBER_THREADS: usize = 1 << 19;

#[derive(CubeLaunch, CubeType)]
struct Catalogue {
    /// Where each row's groups start, and each group's members.
    groups: Array<u32>,
    members: Array<u32>,
    /// Each member's cube, noted with the state after it, and its inverse.
    tails: Array<u64>,
}

/// A tag is a stem, and in its upper half a group. Counts the tags, and in the third counter the reads.
#[cube(launch, address_type = "dynamic")]
#[allow(clippy::too_many_arguments)]
fn sift_groups(
    filter: &Array<u64>,
    patterns: &Array<u64>,
    keys: &Keys,
    catalogue: &Catalogue,
    stems: &Array<u64>,
    tags: &mut Array<u64>,
    counters: &mut Array<Atomic<u32>>,
    first: u32,
    end: u32,
    threads_each: u32,
) {
    sign(counters);
    let (stem, lane) = (first + ABSOLUTE_POS as u32 / threads_each, ABSOLUTE_POS as u32 % threads_each);
    if stem < end {
        let row = (note(load(stems, stem as usize * STEM)) % ROWS) as usize;
        let inverse = load(stems, stem as usize * STEM + 3);
        let (mut group, last) = (catalogue.groups[row] + lane, catalogue.groups[row + 1]);
        if lane == 0 {
            counters[2].fetch_add(last - group);
        }
        while group < last {
            let tail = load(&catalogue.tails, catalogue.members[group as usize] as usize * 6 + 3);
            if may_be_in(filter, patterns, keys, product(tail, inverse)) {
                let place = counters[0].fetch_add(1u32) as usize;
                if place < tags.len() {
                    tags[place] = stem as u64 | ((group as u64) << 32);
                }
            }
            group += threads_each;
        }
    }
}

/// Counts the new stems in the second counter.
#[cube(launch, address_type = "dynamic")]
#[allow(clippy::too_many_arguments)]
fn sift_members(
    filter: &Array<u64>,
    patterns: &Array<u64>,
    keys: &Keys,
    catalogue: &Catalogue,
    stems: &Array<u64>,
    tags: &Array<u64>,
    grown: &mut Array<u64>,
    counters: &mut Array<Atomic<u32>>,
    are_roots: u32,
) {
    sign(counters);
    let (mut tag, count, mut reads) = (ABSOLUTE_POS, counters[0].load() as usize, 0u32);
    while tag < count && count <= tags.len() {
        let (stem, group) = (tags[tag] as u32 as usize * STEM, (tags[tag] >> 32) as usize);
        let cube = load(stems, stem);
        for member in catalogue.members[group]..catalogue.members[group + 1] {
            let tail = load(&catalogue.tails, member as usize * 6);
            let child = product(cube, tail);
            reads += 1;
            if may_be_in(filter, patterns, keys, child) {
                let place = counters[1].fetch_add(1u32) as usize;
                if place < grown.len() / STEM {
                    let inverse = load(stems, stem + 3);
                    let first_tail = select(are_roots == 1, member, note(cube) / ROWS);
                    store(grown, place * STEM, child, first_tail * ROWS + note(tail));
                    store(
                        grown,
                        place * STEM + 3,
                        product(load(&catalogue.tails, member as usize * 6 + 3), inverse),
                        note(inverse),
                    );
                    grown[place * STEM + 6] =
                        select(are_roots == 1, 0u64, stems[stem + 6] * DIGIT + note(tail) as u64);
                }
            }
        }
        tag += (CUBE_COUNT_X * CUBE_DIM_X) as usize;
    }
    if reads > 0 {
        counters[2].fetch_add(reads);
    }
}

pub struct Descender<R: Runtime> {
    card: Card<R>,
    set: TableSet,
    pub filters: Filters,
    groups: Buffer<u32>,
    members: Buffer<u32>,
    tails: Buffer<u64>,
    /// Each member's steps.
    steps: Vec<Vec<u8>>,
    /// The most groups of single steps in a row.
    widest: usize,
    /// How many stems a queue holds.
    pub room: usize,
    lanes: [Mutex<()>; LANES],
    descents: AtomicUsize,
}

impl<R: Runtime> Descender<R> {
    pub fn new(card: &Card<R>, set: TableSet, context: &Context) -> Result<Self, Stop> {
        fn starts<'a, T: 'a>(lists: impl Iterator<Item = &'a Vec<T>>) -> Vec<u32> {
            lists.fold(vec![0], |mut starts, list| {
                starts.push(starts[starts.len() - 1] + list.len() as u32);
                starts
            })
        }
        let rows = rows(set.turning());
        let members = || rows.iter().flatten().flatten();
        assert!(rows.len() <= ROWS as usize && members().count() <= (u32::MAX / ROWS) as usize);
        let tails = members().flat_map(|member| {
            [words(&member.pair.cube, member.state.into()), words(&member.pair.inverse, 0)]
        });
        Ok(Descender {
            card: card.clone(),
            set,
            filters: Filters::build(card, set, context)?,
            groups: card.upload(&starts(rows.iter())),
            members: card.upload(&starts(rows.iter().flatten())),
            tails: card.upload(&Vec::from_iter(tails.flatten())),
            steps: members().map(|member| member.steps.clone()).collect(),
            widest: rows[..STATES - 1].iter().map(Vec::len).max().unwrap_or(1),
            room: STEMS,
            lanes: Default::default(),
            descents: 0.into(),
        })
    }
}

struct Descent<'a, 'b, R: Runtime> {
    descender: &'a Descender<R>,
    tags: Buffer<u64>,
    radius: usize,
    listener: &'a mut Listener<'b>,
}

impl<R: Runtime> Descent<'_, '_, R> {
    /// Follows `count` stems by a tail or a step, and then by `togo` more steps.
    fn level(&mut self, stems: &Buffer<u64>, count: usize, togo: usize) -> Flow {
        let Descender { card, filters, groups, members, tails, widest, room, .. } = self.descender;
        let ((filter, patterns), are_roots) = (&filters.levels[togo], togo == self.radius);
        let catalogue = || CatalogueLaunch::new(groups.arg(), members.arg(), tails.arg());
        let (room, each) = if are_roots { (FOR_ROOTS * room, ROOT_THREADS) } else { (*room, *widest) };
        let grown = card.reserve(room * STEM)?;
        let (mut rest, mut parts) = (0..count, Parts::new(each));
        while !rest.is_empty() {
            let (part, counters) = (parts.next(&rest), Counters::new(card));
            let (count, dim) = grid(part.len() * each);
            sift_groups::launch(
                &card.client,
                count,
                dim,
                card.address_type(filter),
                filter.arg(),
                patterns.arg(),
                filters.keys(),
                catalogue(),
                stems.arg(),
                self.tags.arg(),
                counters.0.arg(),
                part.start as u32,
                part.end as u32,
                each as u32,
            );
            let (count, dim) = grid((part.len() * each).min(MEMBER_THREADS));
            sift_members::launch(
                &card.client,
                count,
                dim,
                card.address_type(filter),
                filter.arg(),
                patterns.arg(),
                filters.keys(),
                catalogue(),
                stems.arg(),
                self.tags.arg(),
                grown.arg(),
                counters.0.arg(),
                are_roots.into(),
            );
            let [passed, kept, reads] = counters.read(card, 2)?;
            let kept =
                if parts.fitted(&mut rest, (passed as f64 / TAGS as f64).max(kept as f64 / room as f64))? {
                    kept
                } else {
                    0
                };
            let arrivals =
                if togo == 0 { self.arrivals(&card.read(&grown, kept * STEM)?) } else { Vec::new() };
            if (self.listener)(reads as u64, arrivals).is_break()
                || togo > 0 && kept > 0 && self.level(&grown, kept, togo - 1)?.is_break()
            {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn arrivals(&self, stems: &[u64]) -> Vec<Arrival> {
        let solved = stems
            .as_chunks::<STEM>()
            .0
            .iter()
            .filter(|stem| [stem[0], stem[1] & 0xffff_ffff, stem[2]] == Cube3::SOLVED.words());
        let arrival = |stem: &[u64; STEM]| {
            let tail = self.descender.steps[(stem[1] >> 32) as usize / ROWS as usize].iter().copied();
            let singles =
                (0..self.radius as u32).rev().map(|place| (stem[6] / DIGIT.pow(place) % DIGIT) as u8);
            Arrival { root: (stem[4] >> 32) as usize, steps: tail.chain(singles).collect() }
        };
        solved.map(arrival).collect()
    }
}

impl<R: Runtime> Device for Descender<R> {
    fn set(&self) -> TableSet {
        self.set
    }

    fn descend(&self, roots: &[Root], radius: usize, listener: &mut Listener<'_>) -> Result<(), Stop> {
        if roots.is_empty() {
            return Ok(());
        }
        let stem = |(index, root): (usize, &Root)| {
            let ([a, b, c], [d, e, f]) = (words(&root.pair.cube, root.row), words(&root.pair.inverse, index));
            [a, b, c, d, e, f, 0]
        };
        let stems: Vec<_> = roots.iter().enumerate().map(stem).collect();
        let free = self.lanes.iter().find_map(|lane| lane.try_lock().ok());
        let _lane = free.or_else(|| self.lanes[self.descents.fetch_add(1, Relaxed) % LANES].lock().ok());
        let mut descent = Descent { descender: self, tags: self.card.reserve(TAGS)?, radius, listener };
        descent.level(&self.card.upload(stems.as_flattened()), roots.len(), radius).map(drop)
    }
}
