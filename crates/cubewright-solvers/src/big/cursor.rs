//! A word with a cursor in it, and the cells as they are there.
//!
//! What an insertion at the cursor does to the end result is read off at once, by comparing two vectors. At the word's
//! end the cursor turns round: the inverse word takes the goal to the start, which is the same problem.

use std::sync::Arc;

use cubewright_cube::{Size, simd_level};
use fearless_simd::{Simd, dispatch};

use super::Failure;
use super::algorithms::Algorithms;
use super::cell::{Cell, permute};
use super::step::{Costs, Step, push};

#[derive(Clone)]
pub struct Cursor {
    pub size: Size,
    pub costs: Costs,
    pub cells: Vec<Cell>,
    /// For each depth, the cells that a turn there moves.
    pub by_depth: Arc<[Vec<u32>]>,
    /// The steps before the cursor, and those after it, last first.
    pub before: Vec<Step>,
    pub after: Vec<Step>,
    /// The wrong stickers, less those that may be.
    pub excess: i32,
    is_inverted: bool,
}

impl Cursor {
    /// The cursor at the end of a word.
    pub fn new(size: Size, costs: Costs, cells: Vec<Cell>, word: Vec<Step>, wildcards: usize) -> Cursor {
        let at = |depth: usize| {
            (0..)
                .zip(&cells)
                .filter(|(_, cell)| cell.slots(depth as u8) != 0)
                .map(|(index, _)| index)
                .collect()
        };
        let wrong: i32 = cells.iter().map(|cell| cell.wrong * cell.stickers()).sum();
        Cursor {
            by_depth: (0..size.layers().div_ceil(2)).map(at).collect(),
            excess: wrong - wildcards.min(size.stickers()) as i32,
            size,
            costs,
            cells,
            before: word,
            after: Vec::new(),
            is_inverted: false,
        }
    }

    /// Moves over one step, unless this is the end.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S) -> bool {
        let Some(step) = self.after.pop() else { return false };
        for &index in &self.by_depth[step.depth(self.size)] {
            let cell = &mut self.cells[index as usize];
            let sources = cell.turn(step);
            permute(simd, &mut cell.found, sources);
            permute(simd, &mut cell.wanted, sources);
        }
        push(&mut self.before, step);
        true
    }

    /// From the end of the word to the start of its inverse.
    pub fn turn_round(&mut self) {
        self.after.extend(self.before.drain(..).map(Step::inverse));
        self.cells.iter_mut().for_each(|cell| std::mem::swap(&mut cell.found, &mut cell.wanted));
        self.is_inverted ^= true;
    }

    /// What these steps would add to the word's cost.
    #[inline(always)]
    pub fn price(&self, steps: impl DoubleEndedIterator<Item = Step> + Clone) -> i32 {
        let (cost, count) = steps
            .clone()
            .fold((0, 0), |(cost, count), step| (cost + self.costs.of(step.layer, step.quarters), count + 1));
        let (saved, merged) = self.costs.saving(&self.before, steps.clone());
        cost - saved - self.costs.saving(&self.after, steps.rev().take(count - merged)).0
    }

    /// Puts in a step, whatever it moves.
    #[inline(always)]
    pub fn insert_step<S: Simd>(&mut self, simd: S, step: Step) {
        for &index in &self.by_depth[step.depth(self.size)] {
            let cell = &mut self.cells[index as usize];
            let (sources, was) = (cell.turn(step), cell.wrong);
            cell.wrong = cell.wrong_after(simd, sources);
            cell.odd = cell.odd.map(|odd| odd ^ (step.quarters % 2 == 1));
            permute(simd, &mut cell.found, sources);
            self.excess += (cell.wrong - was) * cell.stickers();
        }
        push(&mut self.before, step);
    }

    /// Puts in one of a cell's commutators.
    #[inline(always)]
    pub fn insert<S: Simd>(&mut self, simd: S, cell: usize, algorithm: usize) {
        let cell = &mut self.cells[cell];
        let (algorithms, was) = (Algorithms::of(cell.kind), cell.wrong);
        cell.wrong = cell.wrong_after(simd, &algorithms.sources[algorithm]);
        permute(simd, &mut cell.found, &algorithms.sources[algorithm]);
        self.excess += (cell.wrong - was) * cell.stickers();
        algorithms.words[algorithm].on(cell.layers).for_each(|step| push(&mut self.before, step));
    }

    /// The word, with plain 3-cycles at its end for what is still wrong. The cursor must be at an end.
    pub fn finished(mut self) -> Result<Vec<Step>, Failure> {
        if self.is_inverted {
            self.turn_round();
            dispatch!(simd_level(), simd => while self.advance(simd) {});
        }
        for cell in self.cells.iter().filter(|cell| cell.wrong > 0) {
            if self.excess > 0 {
                Algorithms::of(cell.kind).finish(cell, &mut self.before)?;
                self.excess -= cell.wrong * cell.stickers();
            }
        }
        Ok(self.before)
    }
}
