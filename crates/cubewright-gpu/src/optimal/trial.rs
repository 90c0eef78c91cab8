//! A check of new tables. One that had lost keys would give longer solutions, and call them optimal.

use std::ops::ControlFlow::Continue;

use cubewright_cube::Cube3;
use cubewright_search::{Stop, mix};
use cubewright_solvers::optimal::device::{Device, Pair, Root, STATES, rows};

const WORDS: u64 = 2000;

/// Fails unless the device finds each of some random words again, through every filter.
pub fn try_out(device: &dyn Device) -> Result<(), Stop> {
    let (rows, radius, start) = (rows(device.set().turning()), device.set().radius(), STATES - 1);
    let root = |index: u64| {
        let (word, _) = (0..=radius as u64).fold((Cube3::SOLVED, start), |(word, state), place| {
            let steps: Vec<_> = rows[state].iter().flatten().collect();
            let step = steps[(mix(1 + index + WORDS * place) >> 32) as usize % steps.len()];
            (word * step.pair.cube, step.state.into())
        });
        Root { pair: Pair { cube: word.inverse(), inverse: word }, row: start }
    };
    let roots: Vec<_> = (0..WORDS).map(root).collect();
    let mut arrived = vec![false; roots.len()];
    device.descend(&roots, radius, &mut |_, arrivals| {
        arrivals.iter().for_each(|arrival| arrived[arrival.root] = true);
        Continue(())
    })?;
    if arrived.contains(&false) { Err(Stop::GpuFailed) } else { Ok(()) }
}
