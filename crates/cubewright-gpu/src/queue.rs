//! Work whose results may not fit their queue.
//!
//! A kernel counts all of its results, and writes those that fit. If some did not, it is run again on less. So there is
//! no bound to know beforehand, and nothing is lost.

use std::ops::{ControlFlow, Range};

use cubecl::prelude::*;
use cubewright_search::Stop;

use crate::card::{Buffer, Card};

/// How much of a queue the next part aims to fill.
const AIM: f64 = 0.8;

/// The place of the counter that each kernel adds 1 to.
pub const SIGNATURES: usize = 3;

/// Three counters that kernels add to, and their signatures.
pub struct Counters(pub Buffer<u32>);

impl Counters {
    pub fn new<R: Runtime>(card: &Card<R>) -> Counters {
        Counters(card.upload(&[0; 4]))
    }

    /// A kernel that was not run leaves zeros, which would be taken for a proof. So each signs the last counter.
    pub fn read<R: Runtime>(&self, card: &Card<R>, kernels: u32) -> Result<[usize; 3], Stop> {
        match card.read(&self.0, 4)?[..] {
            [a, b, c, signed] if signed == kernels => Ok([a, b, c].map(|count| count as usize)),
            _ => Err(card.unsigned()),
        }
    }
}

#[cube]
pub fn sign(counters: &mut Array<Atomic<u32>>) {
    if ABSOLUTE_POS_X == 0 {
        counters[SIGNATURES].fetch_add(1u32);
    }
}

/// Cuts a level's work into parts. It learns their size from those before.
#[derive(Clone, Copy)]
pub struct Parts {
    size: usize,
    most: usize,
}

impl Parts {
    pub fn of_at_most(items: usize) -> Parts {
        Parts { size: items, most: items }
    }

    /// The next part of `rest`, which is not yet taken from it.
    pub fn next(&self, rest: &Range<usize>) -> Range<usize> {
        rest.start..rest.end.min(rest.start + self.size)
    }

    /// Takes the part from `rest` if its results fitted, which they filled `fullness` of.
    pub fn fitted(&mut self, rest: &mut Range<usize>, fullness: f64) -> Result<bool, Stop> {
        let part = self.next(rest);
        if fullness > AIM || part.len() == self.size {
            self.size =
                ((part.len() as f64 * AIM / fullness) as usize).clamp(1, self.most.min(2 * self.size));
        }
        match fullness <= 1.0 {
            true => rest.start = part.end,
            false if part.len() == 1 => return Err(Stop::GpuFailed),
            false => {}
        }
        Ok(fullness <= 1.0)
    }
}

pub type Flow = Result<ControlFlow<()>, Stop>;
