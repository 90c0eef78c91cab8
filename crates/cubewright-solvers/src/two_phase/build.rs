//! Fills a phase's filters.
//!
//! The filter of level `n` holds each (position, turn) that leads to the goal for at most `n` in all. Those
//! are the ball that is one cheapest stroke smaller, with every turn made backwards. The last shell is most of the ball, so it is
//! walked and not kept.

use std::sync::atomic::AtomicU64;

use cubewright_cube::{CubeVector, simd_level};
use cubewright_search::{Classes, Context, FilterWriter, Stop, Word};
use fearless_simd::{Simd, dispatch};

use super::ball::{Viewer, last_turn};
use super::phase::Phase;
use super::turns::Turns;

const WORDS_PER_TASK: usize = 512;

/// Fills `filters`, which are indexed by level and end with the last, and tells `report` how much is done.
/// A level that has no filter is empty.
pub fn fill_filters<P: Phase>(
    phase: &P,
    turns: &Turns,
    classes: &Classes,
    filters: &[&[AtomicU64]],
    context: &Context,
    report: &(dyn Fn(f64) + Sync),
) -> Result<(), Stop> {
    dispatch!(simd_level(), simd => {
        let viewer = Viewer { simd, phase, classes, turns };
        let ball = viewer.ball(filters.len() - 2 - turns.pace.unit, context)?;
        let tasks: Vec<_> = ball.chunks(WORDS_PER_TASK).collect();
        context.threads.run(tasks.len(), |task| {
            simd.vectorize(#[inline(always)] || insert_words(&viewer, tasks[task], filters));
            report(task as f64 / tasks.len() as f64);
            context.cancel.check()
        })
    })
}

#[inline(always)]
fn insert_words<S: Simd, P: Phase>(viewer: &Viewer<'_, S, P>, words: &[Word], filters: &[&[AtomicU64]]) {
    let (unit, dearest) = (viewer.turns.pace.unit, viewer.turns.by_cost[0].0);
    for (level, filter) in filters.iter().enumerate().filter(|(_, filter)| !filter.is_empty()) {
        let mut writer = FilterWriter::new(filter);
        for &word in words.iter().filter(|word| word.cost() < level) {
            let (cube, room) = (viewer.cube(word), level - word.cost());
            insert_ways_to(viewer, cube, room, &mut writer);
            if level + 1 == filters.len() && room <= unit + dearest {
                for turn in
                    viewer.turns_after(last_turn(word)).filter(|&turn| viewer.turns.cost(turn) + unit == room)
                {
                    insert_ways_to(viewer, viewer.after(cube, turn), unit, &mut writer);
                }
            }
        }
    }
}

/// Puts in the turns that lead to `cube` for at most `room`.
#[inline(always)]
fn insert_ways_to<S: Simd, P: Phase>(
    viewer: &Viewer<'_, S, P>,
    cube: CubeVector<S>,
    room: usize,
    writer: &mut FilterWriter<'_>,
) {
    let turns = viewer.turns;
    for turn in viewer.turns_after(None).filter(|&turn| turns.cost(turn) <= room) {
        viewer.for_each_key(
            viewer.after(cube, turns.inverse(turn)),
            #[inline(always)]
            |key, symmetry| writer.insert(key, turns.mapped(symmetry, turn).slot()),
        );
    }
}
