//! What the threads that work on one cube share: the best solution so far, and when to stop.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use cubewright_cube::{Cube3, Face, Turn};
use cubewright_search::{Budget, Stop};

use super::trail::{Node, Solution};
use super::turns::Turns;
use super::wave::Shore;

const BATCHES_PER_CHECK: u32 = 16;

/// When a search is done.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// No longer solution is wanted.
    pub longest: usize,
    /// The first solution this short ends the search. With 0, only a proof that none is shorter does.
    pub enough: usize,
    /// The most time to take.
    pub time: Option<Duration>,
}

impl Limits {
    /// The first solution of at most `length`, however long it takes.
    pub const fn at_most(length: usize) -> Limits {
        Limits { longest: length, enough: length, time: None }
    }
}

/// What one phase cost, summed over the threads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// Positions whose turns were looked up.
    pub nodes: u64,
    /// Time taken.
    pub time: Duration,
}

/// Why a walk ended early.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    Satisfied,
    Stopped(Stop),
}

#[derive(Default)]
pub struct Findings {
    pub best: Option<Solution>,
    pub effort: [Effort; 2],
}

/// What a solution costs in the end, which is never less than its turns' prices.
pub type Price<'a> = &'a (dyn Fn(&[Turn]) -> usize + Sync);

pub struct Hunt<'a> {
    cube: Cube3,
    turns: &'a Turns,
    pub barred: Option<Face>,
    price: Option<Price<'a>>,
    /// Where all solutions have one parity, 1 and that parity; otherwise 0 and 0.
    parity: [usize; 2],
    budget: Budget<'a>,
    /// Only solutions shorter than this are wanted.
    ceiling: AtomicUsize,
    /// The hunt is over once the ceiling is this low.
    floor: usize,
    findings: Mutex<Findings>,
}

impl<'a> Hunt<'a> {
    pub fn new(
        cube: Cube3,
        turns: &'a Turns,
        (barred, price): (Option<Face>, Option<Price<'a>>),
        budget: Budget<'a>,
    ) -> Self {
        let parity = if turns.shows_parity && price.is_none() { [1, cube.is_odd().into()] } else { [0, 0] };
        Hunt {
            cube,
            turns,
            barred,
            price,
            parity,
            budget,
            ceiling: AtomicUsize::new(0),
            floor: 0,
            findings: Mutex::default(),
        }
    }

    pub fn want_at_most(&mut self, length: usize) {
        *self.ceiling.get_mut() = length + 1;
    }

    /// Ends the hunt at a solution of at most `length`, or at once if no such solution is wanted.
    pub fn settle_for(&mut self, length: usize) {
        self.floor = length;
    }

    pub fn would_settle_for(&self, length: usize) -> bool {
        length <= self.floor
    }

    /// The longest solution that is still wanted.
    #[inline]
    pub fn longest(&self) -> usize {
        let below = self.ceiling.load(Relaxed).saturating_sub(1);
        below.saturating_sub(self.mismatch(below))
    }

    /// 1 if parity rules out a solution of this length, and otherwise 0.
    #[inline]
    pub fn mismatch(&self, length: usize) -> usize {
        (length ^ self.parity[1]) & self.parity[0]
    }

    pub fn is_over(&self) -> bool {
        self.ceiling.load(Relaxed) <= self.floor
    }

    pub fn check(&self) -> Result<(), Halt> {
        if self.is_over() { Err(Halt::Satisfied) } else { self.budget.check().map_err(Halt::Stopped) }
    }

    fn offer(&self, mut solution: Solution) -> Result<(), Halt> {
        // An ending that was taken for another coset's, by its fingerprint, leaves twists or flips.
        if self.cube.after(solution.turns.iter().copied()) != Cube3::SOLVED {
            return Ok(());
        }
        solution.length = self.price.map_or(solution.length, |price| price(&solution.turns));
        let mut findings = self.findings();
        if self.ceiling.fetch_min(solution.length, Relaxed) > solution.length {
            findings.best = Some(solution);
        }
        if self.is_over() { Err(Halt::Satisfied) } else { Ok(()) }
    }

    pub fn record(&self, efforts: [Effort; 2]) {
        for (total, effort) in self.findings().effort.iter_mut().zip(efforts) {
            total.nodes += effort.nodes;
            total.time += effort.time;
        }
    }

    pub fn findings(&self) -> std::sync::MutexGuard<'_, Findings> {
        self.findings.lock().expect("no thread panics while it records")
    }
}

/// One thread's account of one phase. As a shore, it is where phase 2 ends.
pub struct Tally<'a> {
    pub hunt: &'a Hunt<'a>,
    /// What the turns before phase 2 cost, and what all do when it has none to go.
    pub outside: usize,
    pub length: usize,
    pub effort: Effort,
    batches: u32,
}

impl<'a> Tally<'a> {
    pub fn new(hunt: &'a Hunt<'a>, outside: usize) -> Self {
        Tally { hunt, outside, length: outside, effort: Effort::default(), batches: 0 }
    }
}

impl Shore for Tally<'_> {
    #[cold]
    fn arrive(&mut self, nodes: &[Node], togo: usize) -> Result<(), Halt> {
        let length = self.length - togo;
        let solved = nodes.iter().filter(|node| node.cube == Cube3::SOLVED && length <= self.hunt.longest());
        solved
            .filter_map(|node| node.trail.solution(self.hunt.turns, length, self.outside))
            .try_for_each(|found| self.hunt.offer(found))
    }

    #[inline(always)]
    fn count(&mut self, nodes: usize) -> Result<(), Halt> {
        self.effort.nodes += nodes as u64;
        self.batches = (self.batches + 1) % BATCHES_PER_CHECK;
        if self.batches == 0 { self.hunt.check() } else { Ok(()) }
    }
}
