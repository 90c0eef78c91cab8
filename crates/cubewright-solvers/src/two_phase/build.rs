//! Fills a phase's filters.
//!
//! The filter of level `n` holds each (position, turn) that leads to within `n - 1` of the goal. Those are
//! the ball of that radius, with every turn made backwards. The last shell is most of the ball, so it is
//! walked and not kept.

use std::sync::atomic::AtomicU64;

use cubewright_cube::CubeVector;
use cubewright_search::{Classes, Context, FilterWriter, Stop};
use fearless_simd::{Level, Simd, dispatch};

use super::ball::{Viewer, Word};
use super::phase::Phase;
use super::turns::TURNS;

const WORDS_PER_TASK: usize = 512;

/// Fills `filters`, which are indexed by level and end with the last, and tells `report` how much is done.
/// A level that has no filter is empty.
pub fn fill_filters<P: Phase>(
    phase: &P,
    classes: &Classes,
    filters: &[&[AtomicU64]],
    context: &Context,
    report: &(dyn Fn(f64) + Sync),
) -> Result<(), Stop> {
    dispatch!(Level::new(), simd => {
        let viewer = Viewer { simd, phase, classes, turns: &TURNS };
        let ball = viewer.ball(filters.len() - 3, context)?;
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
    for (level, filter) in filters.iter().enumerate().filter(|(_, filter)| !filter.is_empty()) {
        let mut writer = FilterWriter::new(filter);
        for &word in words.iter().filter(|word| word.len() < level) {
            let cube = viewer.cube(word);
            insert_ways_to(viewer, word, cube, &mut writer);
            if level + 1 == filters.len() && word.len() + 2 == level {
                for turn in viewer.turns_after(word) {
                    insert_ways_to(viewer, word.then(turn), viewer.after(cube, turn), &mut writer);
                }
            }
        }
    }
}

#[inline(always)]
fn insert_ways_to<S: Simd, P: Phase>(
    viewer: &Viewer<'_, S, P>,
    word: Word,
    cube: CubeVector<S>,
    writer: &mut FilterWriter<'_>,
) {
    let turns = viewer.turns;
    // A phase that may end early needs only shortest ways, and none comes by the face that it leaves by.
    for turn in viewer.turns_after(if P::MAY_END_EARLY { word } else { Word::EMPTY }) {
        viewer.for_each_key(
            viewer.after(cube, turns.inverse(turn)),
            #[inline(always)]
            |key, symmetry| writer.insert(key, turns.mapped(symmetry, turn).slot()),
        );
    }
}
