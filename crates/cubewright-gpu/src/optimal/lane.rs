//! The room for one descent, and the launches that fill it.
//!
//! All stages are launched at once, and then the tally is read. Where one has overflowed, the stems before it are still
//! there, and are followed again in parts.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use cubecl::prelude::*;
use cubewright_search::Stop;
use cubewright_solvers::optimal::device::{Arrival, Listener, Task};

use super::Filters;
use super::catalogue::Catalogue;
use super::sift::{self, ARRIVAL, ARRIVALS, END, FIRST, GROUPS, StageLaunch, TAGS};
use crate::card::{Buffer, Card, grid};
use crate::queue::{Flow, Parts, SIGNATURES};

/// The first two stages have the most stems, and so many times the room of a later one.
const WIDE: usize = 4;
const TAGS_EACH: usize = 16;
const MOST_STAGES: usize = ARRIVALS / 4 - 1;
const MOST_ARRIVALS: usize = 256;

/// What all lanes share.
pub struct Tables<R: Runtime> {
    pub card: Card<R>,
    pub filters: Filters,
    pub catalogue: Catalogue,
    /// Held while a descent is launched, so that the card ends it before it begins the next.
    pub launching: Mutex<()>,
}

pub struct Lane<R: Runtime> {
    pub tables: Arc<Tables<R>>,
    cubes: Buffer<u64>,
    links: Buffer<u64>,
    tags: Buffer<u64>,
    room: usize,
}

/// Some tasks on the card.
pub struct Load {
    words: Buffer<u64>,
    first_roots: Vec<usize>,
}

/// What came of some stems.
pub struct Tally {
    /// The first stage whose tags or children did not fit, and how many stems it has.
    pub overflow: Option<(usize, usize)>,
    /// How much of its room the fullest stage wanted.
    pub fullness: f64,
    pub reads: u64,
    pub arrivals: Vec<Arrival>,
}

/// How many stems a late stage holds: a lane takes about a fortieth of the card.
fn room<R: Runtime>(card: &Card<R>) -> usize {
    card.free.map_or(1 << 17, |free| (free >> 15).min(1 << 21) as usize)
}

/// Where a stage starts, in rooms.
fn start(stage: usize) -> usize {
    stage + (WIDE - 1) * stage.min(2)
}

fn counters(stage: usize) -> usize {
    4 * (stage + 1)
}

impl<R: Runtime> Lane<R> {
    pub fn bytes(card: &Card<R>) -> u64 {
        (room(card) * (start(MOST_STAGES) * 32 + TAGS_EACH * 8)) as u64
    }

    pub fn new(tables: Arc<Tables<R>>) -> Result<Self, Stop> {
        let (card, room) = (&tables.card, room(&tables.card));
        let stems = room * start(tables.filters.levels.len() + 1);
        let (cubes, links, tags) =
            (card.reserve(3 * stems)?, card.reserve(stems)?, card.reserve(TAGS_EACH * room)?);
        Ok(Lane { tables, cubes, links, tags, room })
    }

    /// How many stems a stage holds.
    pub fn room(&self, stage: usize) -> usize {
        self.room * (start(stage + 1) - start(stage))
    }

    pub fn load(&self, tasks: &[Task]) -> Load {
        let (words, first_roots) = self.tables.catalogue.encode(tasks);
        Load { words: self.tables.card.upload(&words), first_roots }
    }

    /// Follows all of a load's roots, in as many parts as that takes.
    pub fn descend(&self, load: &Load, listener: &mut Listener<'_>) -> Flow {
        let mut parts = Vec::from_iter((0..MOST_STAGES).map(|stage| Parts::of_at_most(self.room(stage))));
        self.follow(load, 0, 0..load.roots(), 0, &mut parts, listener)
    }

    /// Follows some stems of a stage, which come from the roots that start with `first_root`.
    fn follow(
        &self,
        load: &Load,
        stage: usize,
        mut rest: Range<usize>,
        first_root: usize,
        parts: &mut [Parts],
        listener: &mut Listener<'_>,
    ) -> Flow {
        while !rest.is_empty() {
            let part = parts[stage].next(&rest);
            let first_root = if stage == 0 { part.start } else { first_root };
            let Tally { overflow, fullness, reads, arrivals } = self.run(load, stage, part, first_root)?;
            let later = overflow.filter(|&(at, _)| at > stage);
            parts[stage].fitted(&mut rest, if later.is_some() { 1.0 } else { fullness })?;
            if listener(reads, arrivals).is_break() {
                return Ok(Break(()));
            }
            if let Some((at, stems)) = later
                && self.follow(load, at, 0..stems, first_root, parts, listener)?.is_break()
            {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// One try at some stems of a stage, or at some roots.
    pub fn run(
        &self,
        load: &Load,
        from: usize,
        stems: Range<usize>,
        first_root: usize,
    ) -> Result<Tally, Stop> {
        let Tables { card, filters, catalogue, launching } = &*self.tables;
        let (last, mut numbers) = (filters.levels.len(), vec![0; ARRIVALS + MOST_ARRIVALS * ARRIVAL]);
        let moved = if from == 0 { first_root } else { 0 };
        numbers[counters(from) + FIRST] = (stems.start - moved) as u32;
        numbers[counters(from) + END] = (stems.end - moved) as u32;
        let turn = launching.lock();
        let tally = card.upload(&numbers);
        if from == 0 {
            let (count, dim) = grid(stems.len());
            sift::sprout::launch(
                &card.client,
                count,
                dim,
                catalogue.lists(),
                load.words.arg(),
                self.cubes.arg(),
                self.links.arg(),
                tally.arg(),
                first_root as u32,
                stems.len() as u32,
            );
        }
        (from..last).for_each(|stage| self.sift(stage, &tally));
        let (count, dim) = self.grid(last);
        sift::trace::launch(
            &card.client,
            count,
            dim,
            catalogue.lists(),
            self.cubes.arg(),
            self.links.arg(),
            tally.arg(),
            self.stage(last),
            last as u32,
        );
        let numbers = card.read_later(&tally, tally.len);
        drop(turn);
        let numbers = Vec::from_iter(numbers()?.into_iter().map(|number| number as usize));
        if numbers[SIGNATURES] != usize::from(from == 0) + 2 * (last - from) + 1 {
            return Err(card.unsigned());
        }
        Ok(self.tally(load, from..last, &numbers, first_root))
    }

    fn stage(&self, stage: usize) -> StageLaunch<R> {
        StageLaunch::new(counters(stage) as u32, (self.room * start(stage)) as u32, self.room(stage) as u32)
    }

    /// Late stages are nearly always empty, and fewer threads find that sooner.
    fn grid(&self, stage: usize) -> (CubeCount, CubeDim) {
        grid(self.room / if stage < 3 { 2 } else { 16 })
    }

    fn sift(&self, stage: usize, tally: &Buffer<u32>) {
        let Tables { card, filters, catalogue, .. } = &*self.tables;
        let (filter, patterns) = &filters.levels[filters.levels.len() - 1 - stage];
        let (count, dim) = self.grid(stage);
        sift::sift_groups::launch(
            &card.client,
            count.clone(),
            dim,
            card.address_type(filter),
            filter.arg(),
            patterns.arg(),
            filters.keys(),
            catalogue.lists(),
            self.cubes.arg(),
            self.links.arg(),
            self.tags.arg(),
            tally.arg(),
            self.stage(stage),
        );
        sift::sift_members::launch(
            &card.client,
            count,
            dim,
            card.address_type(filter),
            filter.arg(),
            patterns.arg(),
            filters.keys(),
            catalogue.lists(),
            self.cubes.arg(),
            self.links.arg(),
            self.tags.arg(),
            tally.arg(),
            self.stage(stage),
            self.stage(stage + 1),
        );
    }

    fn tally(&self, load: &Load, stages: Range<usize>, numbers: &[usize], first_root: usize) -> Tally {
        let (last, of) = (stages.end, |stage, counter| numbers[counters(stage) + counter]);
        let mut tally = Tally { overflow: None, fullness: 0.0, reads: 0, arrivals: Vec::new() };
        for stage in stages {
            let arrivals = if stage + 1 == last { numbers[0] } else { 0 };
            let loads = [
                (of(stage, TAGS), self.tags.len),
                (of(stage + 1, END), self.room(stage + 1)),
                (arrivals, MOST_ARRIVALS),
            ];
            tally.fullness = loads
                .map(|(count, room)| count as f64 / room as f64)
                .into_iter()
                .fold(tally.fullness, f64::max);
            if tally.fullness > 1.0 {
                return Tally { overflow: Some((stage, of(stage, END))), ..tally };
            }
            tally.reads += (of(stage, GROUPS) + of(stage, TAGS)) as u64;
        }
        let steps = &self.tables.catalogue.steps;
        let arrival = |&[root, head, ending, ref members @ ..]: &[usize; ARRIVAL]| Arrival {
            task: load.first_roots.partition_point(|&first| first <= first_root + root) - 1,
            steps: [head]
                .iter()
                .chain(&members[..last])
                .flat_map(|&member| steps[member].iter().copied())
                .collect(),
            ending: steps[ending].clone(),
        };
        Tally {
            arrivals: numbers[ARRIVALS..].as_chunks().0[..numbers[0]].iter().map(arrival).collect(),
            ..tally
        }
    }
}

impl Load {
    pub fn roots(&self) -> usize {
        self.first_roots[self.first_roots.len() - 1]
    }
}
