//! The descent's kernels. Each stage has stems: the roots, then those with a tail, and then one more step at a time.
//!
//! A stem has a link, which is its parent and in the upper half the member that leads from it. A root's is its head and
//! ending. A stem's cube is noted with its first group, and below that their number. Each kernel takes its work from the
//! tally that the one before has made, so all stages are launched at once. A stage that has overflowed leaves none.

use cubecl::prelude::*;

use super::catalogue::{Lists, MOST_GROUPS, TASK};
use super::key::{Keys, may_be_in};
use crate::cube::{inverse, is_solved, load, note, product, store};
use crate::queue::sign;

/// The tally has the counters of [`sign`], with the number of arrivals first. Then each stage has these four.
pub const FIRST: usize = 0;
pub const END: usize = 1;
pub const TAGS: usize = 2;
pub const GROUPS: usize = 3;
/// After them come the arrivals: the root, its link's halves, and each stage's member.
pub const ARRIVALS: usize = 64;
pub const ARRIVAL: usize = 17;

/// So many tags share one addition to the tally, which is made in turn.
const TAGS_AT_ONCE: u32 = 4;
const NOTE: u32 = 2 * MOST_GROUPS;

/// Where a stage's counters are in the tally, where its stems are, and how many fit.
#[derive(CubeLaunch, CubeType)]
pub struct Stage {
    pub counters: u32,
    pub start: u32,
    pub room: u32,
}

/// One of a stage's counters. On CUDA an atomic load is an addition, so one thread of each block makes it for all.
#[cube]
fn counter(tally: &Array<Atomic<u32>>, stage: &Stage, #[comptime] which: usize) -> u32 {
    let mut shared = Shared::<u32>::new();
    if UNIT_POS_X == 0 {
        *shared.as_mut() = tally[stage.counters as usize + which].load();
    }
    sync_cube();
    *shared.as_ref()
}

/// Its first stem, and the end.
#[cube]
fn stems(tally: &Array<Atomic<u32>>, stage: &Stage) -> (u32, u32) {
    let (first, end) = (counter(tally, stage, FIRST), counter(tally, stage, END));
    (stage.start + first, stage.start + select(end <= stage.room, end, 0u32))
}

#[cube]
fn halves(word: u64) -> (u32, u32) {
    (word as u32, (word >> 32) as u32)
}

#[cube]
fn joined(low: u32, high: u32) -> u64 {
    low as u64 | ((high as u64) << 32)
}

/// Makes `count` of the tasks' roots, from number `first`.
#[cube(launch)]
#[allow(clippy::too_many_arguments)]
pub fn sprout(
    lists: &Lists,
    tasks: &Array<u64>,
    cubes: &mut Array<u64>,
    links: &mut Array<u64>,
    tally: &mut Array<Atomic<u32>>,
    first: u32,
    count: u32,
) {
    sign(tally);
    if ABSOLUTE_POS < count as usize {
        let root = first + ABSOLUTE_POS_X;
        let mut task = 0usize;
        let mut end = tasks.len() / TASK;
        while task + 1 < end {
            let middle = (task + end) / 2;
            if tasks[middle * TASK + 6] as u32 <= root {
                task = middle;
            } else {
                end = middle;
            }
        }
        let (first_root, first_head) = halves(tasks[task * TASK + 6]);
        let (first_ending, endings) = halves(tasks[task * TASK + 7]);
        let (tails, shares) = halves(tasks[task * TASK + 8]);
        // Neighbours differ in their endings, and so ask about the same groups.
        let (ending, rest) = (first_ending + (root - first_root) % endings, (root - first_root) / endings);
        let (share, head) = (rest % shares, first_head + rest / shares);
        let (before, after) =
            (load(&lists.members, 3 * ending as usize), load(&lists.members, 3 * head as usize));
        let cube =
            product(product(load(tasks, task * TASK), before), product(load(tasks, task * TASK + 3), after));
        let row = (tails + note(after)) as usize;
        let groups = lists.rows[row + 1] - lists.rows[row];
        let (from, to) = (groups * share / shares, groups * (share + 1) / shares);
        store(cubes, 3 * ABSOLUTE_POS, cube, (lists.rows[row] + from) * NOTE + to - from);
        links[ABSOLUTE_POS] = joined(head, ending);
    }
}

/// Makes each stem's cube, asks about its groups, and tags each member of those that pass. A tag is a link on trial.
#[cube(launch, address_type = "dynamic")]
#[allow(clippy::too_many_arguments)]
pub fn sift_groups(
    filter: &Array<u64>,
    patterns: &Array<u64>,
    keys: &Keys,
    lists: &Lists,
    cubes: &mut Array<u64>,
    links: &Array<u64>,
    tags: &mut Array<u64>,
    tally: &mut Array<Atomic<u32>>,
    stage: &Stage,
) {
    sign(tally);
    let (first, end) = stems(tally, stage);
    let mut stem = first + ABSOLUTE_POS_X;
    let mut reads = 0u32;
    while stem < end {
        if stage.start > 0 {
            let (parent, member) = halves(links[stem as usize]);
            let step = load(&lists.members, 3 * member as usize);
            let (from, to) = (lists.rows[note(step) as usize], lists.rows[note(step) as usize + 1]);
            let child = product(load(cubes, 3 * parent as usize), step);
            store(cubes, 3 * stem as usize, child, from * NOTE + to - from);
        }
        let cube = load(cubes, 3 * stem as usize);
        let (inverted, first_group, count) = (inverse(cube), note(cube) / NOTE, note(cube) % NOTE);
        let mut passed = 0u32;
        let mut members = 0u32;
        for index in 0..count {
            let group = 3 * (first_group + index) as usize;
            let tail = load(&lists.groups, group);
            if may_be_in(filter, patterns, keys, product(tail, inverted)) {
                passed |= 1u32 << index;
                members += note(load(&lists.groups, group + 3)) - note(tail);
            }
        }
        if members > 0 {
            let mut place = tally[stage.counters as usize + TAGS].fetch_add(members) as usize;
            if place + members as usize <= tags.len() {
                while passed != 0 {
                    let rest = passed & (passed - 1);
                    let group = 3 * (first_group + ((passed ^ rest) - 1).count_ones()) as usize;
                    for member in note(load(&lists.groups, group))..note(load(&lists.groups, group + 3)) {
                        tags[place] = joined(stem, member);
                        place += 1;
                    }
                    passed = rest;
                }
            }
        }
        reads += count;
        stem += CUBE_COUNT_X * CUBE_DIM_X;
    }
    if reads > 0 {
        tally[stage.counters as usize + GROUPS].fetch_add(reads);
    }
}

/// The tags that pass become the next stage's links.
#[cube(launch, address_type = "dynamic")]
#[allow(clippy::too_many_arguments)]
pub fn sift_members(
    filter: &Array<u64>,
    patterns: &Array<u64>,
    keys: &Keys,
    lists: &Lists,
    cubes: &Array<u64>,
    links: &mut Array<u64>,
    tags: &Array<u64>,
    tally: &mut Array<Atomic<u32>>,
    stage: &Stage,
    next: &Stage,
) {
    sign(tally);
    let count = counter(tally, stage, TAGS);
    let mut first = TAGS_AT_ONCE * ABSOLUTE_POS_X;
    while first < count && count as usize <= tags.len() {
        let mut passed = 0u32;
        for index in 0..(count - first).min(TAGS_AT_ONCE) {
            let (stem, member) = halves(tags[(first + index) as usize]);
            let child = product(load(cubes, 3 * stem as usize), load(&lists.members, 3 * member as usize));
            if may_be_in(filter, patterns, keys, child) {
                passed |= 1u32 << index;
            }
        }
        if passed != 0 {
            let mut place = tally[next.counters as usize + END].fetch_add(passed.count_ones());
            #[unroll]
            for index in 0..TAGS_AT_ONCE {
                if (passed >> index) & 1 == 1 && place < next.room {
                    links[(next.start + place) as usize] = tags[(first + index) as usize];
                    place += 1;
                }
            }
        }
        first += TAGS_AT_ONCE * CUBE_COUNT_X * CUBE_DIM_X;
    }
}

/// Lists the last stage's stems that are solved, by following their `depth` links.
#[cube(launch)]
pub fn trace(
    lists: &Lists,
    cubes: &Array<u64>,
    links: &Array<u64>,
    tally: &mut Array<Atomic<u32>>,
    stage: &Stage,
    depth: u32,
) {
    sign(tally);
    let (first, end) = stems(tally, stage);
    let mut stem = first + ABSOLUTE_POS_X;
    while stem < end {
        let (parent, member) = halves(links[stem as usize]);
        let cube = product(load(cubes, 3 * parent as usize), load(&lists.members, 3 * member as usize));
        if is_solved(cube) {
            let place = ARRIVALS + tally[0].fetch_add(1u32) as usize * ARRIVAL;
            let mut ancestor = stem;
            if place < tally.len() {
                for back in 0..depth {
                    let (parent, member) = halves(links[ancestor as usize]);
                    tally[place + (2 + depth - back) as usize].store(member);
                    ancestor = parent;
                }
                let (head, ending) = halves(links[ancestor as usize]);
                tally[place].store(ancestor);
                tally[place + 1].store(head);
                tally[place + 2].store(ending);
            }
        }
        stem += CUBE_COUNT_X * CUBE_DIM_X;
    }
}
