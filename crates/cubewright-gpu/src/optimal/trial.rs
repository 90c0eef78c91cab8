//! A check of new tables. One that had lost keys would give longer solutions, and call them optimal.

use std::ops::ControlFlow::Continue;

use cubewright_cube::Cube3;
use cubewright_search::{Stop, mix};
use cubewright_solvers::optimal::device::{Device, STATES, Task, rows};

const WORDS: u64 = 2000;

/// Fails unless the device finds each of some random words again, through every filter.
pub fn try_out(device: &dyn Device) -> Result<(), Stop> {
    let (rows, radius, start) = (rows(device.set().turning()), device.set().radius(), STATES - 1);
    let task = |index: u64| {
        let (word, _) = (0..=radius as u64).fold((Cube3::SOLVED, start), |(word, state), place| {
            let steps: Vec<_> = rows[state].iter().flatten().collect();
            let step = steps[(mix(1 + index + WORDS * place) >> 32) as usize % steps.len()];
            (word * step.pair.cube, step.state.into())
        });
        let (cube, no_steps) = (word.inverse(), STATES + start);
        Task { suffix: Cube3::SOLVED, cube, heads: no_steps, endings: no_steps, tails: 0, words: 1 }
    };
    let mut arrived = [false; WORDS as usize];
    device.descend((0..WORDS).map(task).collect(), &mut |_, arrivals| {
        arrivals.iter().for_each(|arrival| arrived[arrival.task] = true);
        Continue(())
    })?;
    if arrived.contains(&false) { Err(Stop::GpuFailed) } else { Ok(()) }
}
