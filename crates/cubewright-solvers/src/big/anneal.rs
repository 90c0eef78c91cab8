//! Annealing, in sweeps of the cursor over the word.
//!
//! The energy is the word's cost, and a price for each wrong piece. At each place the best insertion is made if it
//! raises that by less than a random allowance. An insertion that cancels an earlier one takes it out, so nothing
//! else is needed. The price rises until no piece is wrong.

use std::time::{Duration, Instant};

use cubewright_cube::simd_level;
use cubewright_search::Cancel;
use fearless_simd::{Simd, dispatch};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Failure;
use super::algorithms::Algorithms;
use super::cell::{Cell, Kind};
use super::cursor::Cursor;
use super::step::Step;

/// The part of the time that goes to single slices, their heat from first to last, and their price of a piece.
const SLICING: f32 = 0.3;
const SLICE_HEAT: [f32; 2] = [0.9, 0.45];
const SLICE_PRICE: f32 = 1.5;
/// The same for commutators. Much hotter, and the word grows without end.
const HEAT: [f32; 2] = [0.35, 0.3];
const PRICE: [f32; 2] = [0.75, 4.0];
/// From this much of the time on, a piece is worth any commutator.
const CLOSING: f32 = 0.95;
const CLOSING_PRICE: f32 = 9.0;
const WING: f32 = 1.4;
/// At each place, so many cells are tried with the commutators that cancel only one step.
const SAMPLED: usize = 3;

/// How hot a sweep is, and what it charges for a wrong piece.
#[derive(Clone, Copy)]
struct Weather {
    heat: f32,
    price: f32,
}

/// A value that goes from the first to the second as `progress` goes to 1.
fn between([first, last]: [f32; 2], progress: f32) -> f32 {
    first * (last / first).powf(progress)
}

/// What a cell's pieces are worth beside plain centres: wings have no twins, and no commutator of four moves.
#[inline(always)]
fn worth(cell: &Cell) -> f32 {
    if cell.kind == Kind::Wings { WING } else { 1.0 }
}

pub struct Annealer<'a> {
    pub rng: ChaCha8Rng,
    pub cancel: &'a Cancel,
}

impl Annealer<'_> {
    /// Solves all of a cube's cells, within a word that solves the rest.
    pub fn whole(&mut self, mut cursor: Cursor, time: Duration) -> Result<Vec<Step>, Failure> {
        let start = Instant::now();
        for step in cursor.cells.iter().filter_map(Cell::parity_fix).collect::<Vec<_>>() {
            dispatch!(simd_level(), simd => cursor.insert_step(simd, step));
        }
        let energy = |cursor: &Cursor| {
            let wrong: f32 = cursor.cells.iter().map(|cell| cell.wrong as f32 * worth(cell)).sum();
            cursor.costs.of_word(&cursor.before) as f32 + SLICE_PRICE * wrong
        };
        let (mut best, slicing) = (cursor.clone(), time.mul_f32(SLICING));
        while let Some(progress) =
            self.progress(start, slicing)?.filter(|_| best.cells.iter().any(|cell| cell.wrong > 0))
        {
            let weather = Weather { heat: between(SLICE_HEAT, progress), price: SLICE_PRICE };
            dispatch!(simd_level(), simd => self.sweep(simd, &mut cursor, #[inline(always)] |this, cursor| this.try_slices(simd, cursor, weather)));
            if cursor.cells.iter().all(|cell| cell.odd != Some(true)) && energy(&cursor) < energy(&best) {
                best.clone_from(&cursor);
            }
        }
        self.tile(best, time.saturating_sub(start.elapsed()))
    }

    /// Solves some cells with commutators, which leave all else as it is.
    pub fn tile(&mut self, mut cursor: Cursor, time: Duration) -> Result<Vec<Step>, Failure> {
        cursor.cells.iter().filter(|cell| cell.wrong > 0).for_each(|cell| _ = Algorithms::of(cell.kind));
        let (start, mut best) = (Instant::now(), None::<Cursor>);
        let cost = |cursor: &Cursor| cursor.costs.of_word(&cursor.before);
        let time = if cursor.cells.iter().all(|cell| cell.wrong == 0) { Duration::ZERO } else { time };
        while let Some(progress) = self.progress(start, time)? {
            let weather = Weather { heat: between(HEAT, progress), price: between(PRICE, progress) };
            let weather =
                if progress > CLOSING { Weather { price: CLOSING_PRICE, ..weather } } else { weather };
            dispatch!(simd_level(), simd => self.sweep(simd, &mut cursor, #[inline(always)] |this, cursor| this.try_commutators(simd, cursor, weather)));
            if cursor.excess <= 0 && best.as_ref().is_none_or(|best| cost(&cursor) < cost(best)) {
                best = Some(cursor.clone());
            }
        }
        best.unwrap_or(cursor).finished()
    }

    fn progress(&self, start: Instant, time: Duration) -> Result<Option<f32>, Failure> {
        self.cancel.check()?;
        Ok(Some(start.elapsed())
            .filter(|&elapsed| elapsed < time)
            .map(|elapsed| elapsed.div_duration_f32(time)))
    }

    /// Takes the cursor from one end of the word to the other.
    #[inline(always)]
    fn sweep<S: Simd>(
        &mut self,
        simd: S,
        cursor: &mut Cursor,
        mut visit: impl FnMut(&mut Self, &mut Cursor),
    ) {
        cursor.turn_round();
        loop {
            visit(self, cursor);
            // Parallel steps come in any order.
            if let [.., next, first] = &mut cursor.after[..]
                && next.axis == first.axis
                && self.rng.random()
            {
                std::mem::swap(next, first);
            }
            if !cursor.advance(simd) {
                break;
            }
        }
    }

    #[inline(always)]
    fn allowance(&mut self, weather: Weather) -> f32 {
        -weather.heat * (1.0 - self.rng.random::<f32>()).ln()
    }

    /// Tries each turn of each inner layer but the middle one, which would move the skeleton.
    #[inline(always)]
    fn try_slices<S: Simd>(&mut self, simd: S, cursor: &mut Cursor, weather: Weather) {
        let (mut least, mut best, last) = (self.allowance(weather), None, cursor.size.layers() - 1);
        for layer in (1..last).filter(|layer| 2 * layer != last) {
            for turn in 0..9 {
                let step = Step { axis: turn / 3, layer: layer as u8, quarters: turn % 3 + 1 };
                let mut change = 0.0;
                for &index in &cursor.by_depth[step.depth(cursor.size)] {
                    let cell = &cursor.cells[index as usize];
                    let parity = cell
                        .odd
                        .filter(|_| step.quarters != 2)
                        .map_or(0.0, |odd| if odd { -1.0 } else { 1.0 });
                    change +=
                        (cell.wrong_after(simd, cell.turn(step)) - cell.wrong) as f32 * worth(cell) + parity;
                }
                let change = change * weather.price;
                if change - 4.0 < least && change + (cursor.price([step].into_iter()) as f32) < least {
                    (least, best) = (change + cursor.price([step].into_iter()) as f32, Some(step));
                }
            }
        }
        if let Some(step) = best {
            cursor.insert_step(simd, step);
        }
    }

    /// Tries the commutators that cancel the last two steps, and a few that cancel one or none.
    #[inline(always)]
    fn try_commutators<S: Simd>(&mut self, simd: S, cursor: &mut Cursor, weather: Weather) {
        let mut best = Best { change: self.allowance(weather), choice: None, cursor, price: weather.price };
        let (size, mut earlier) = (cursor.size, cursor.before.iter().rev().map(|step| step.inverse()));
        if let Some(first) = earlier.next() {
            if let Some(second) = earlier.find(|step| step.axis != first.axis) {
                let depth = if first.depth(size) > 0 { first.depth(size) } else { second.depth(size) };
                for &cell in &cursor.by_depth[depth] {
                    best.consider(simd, cell as usize, first, Some(second));
                }
            }
            let cells = &cursor.by_depth[first.depth(size)];
            for _ in 0..cells.len().min(SAMPLED) {
                best.consider(simd, cells[self.rng.random_range(0..cells.len())] as usize, first, None);
            }
        }
        if cursor.after.is_empty() || self.rng.random_ratio(1, 8) {
            let (cell, turn) =
                (self.rng.random_range(0..cursor.cells.len()), self.rng.random_range(0..36_u8));
            let layer = cursor.cells[cell].layers[usize::from(turn / 6)];
            best.consider(simd, cell, Step { axis: turn % 3, layer, quarters: turn % 2 * 2 + 1 }, None);
        }
        if let Some((cell, algorithm)) = best.choice {
            cursor.insert(simd, cell, algorithm);
        }
    }
}

/// The insertion with the least change of energy so far.
struct Best<'a> {
    change: f32,
    choice: Option<(usize, usize)>,
    cursor: &'a Cursor,
    price: f32,
}

impl Best<'_> {
    #[inline(always)]
    fn consider<S: Simd>(&mut self, simd: S, index: usize, first: Step, second: Option<Step>) {
        let (cursor, cell) = (self.cursor, &self.cursor.cells[index]);
        if second.is_none() && cell.wrong == 0 {
            return;
        }
        let (algorithms, price) =
            (Algorithms::of(cell.kind), self.price * worth(cell) / cell.stickers() as f32);
        // One that cancels much also comes up where it cancels the last two steps.
        let least_cost = if second.is_some() { -8.0 } else { 2.0 };
        let range = algorithms.starting(cell, first, second);
        for (algorithm, sources) in range.clone().zip(&algorithms.sources[range]) {
            let excess = cursor.excess + (cell.wrong_after(simd, sources) - cell.wrong) * cell.stickers();
            let change = (excess.max(0) - cursor.excess.max(0)) as f32 * price;
            if change + least_cost < self.change {
                let change = change + cursor.price(algorithms.words[algorithm].on(cell.layers)) as f32;
                if change < self.change {
                    (self.change, self.choice) = (change, Some((index, algorithm)));
                }
            }
        }
    }
}
