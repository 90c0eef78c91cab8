//! Which steps of a solution are enumerated.
//!
//! If `x·a·b·c` is solved then so is `c·x·a·b`, so the part `b` that the table stands in for may be any stretch
//! of the solution. A half turn at the end of `a` is in K, and costs no reads. So solutions are sorted by where
//! their first half turn is, and each kind gets the plan that ends `a` there. That halves the reads, and the
//! kinds with the most solutions for their reads come first.

use cubewright_search::bits;

use super::steps::{ANY, HALVES, QUARTERS, START, Steps};
use super::tails::{LONGEST_TAIL, Tails};
use crate::Turning;

/// With fewer steps to enumerate than this, one plan is as good as several.
const WORTH_SORTING: usize = 4;

/// The solutions whose first steps are in some masks.
pub struct Plan {
    /// A mask for each of the first steps, before the tail.
    pub head: Vec<u32>,
    pub tails: &'static Tails,
    /// How many of the last steps are enumerated too.
    pub suffix: usize,
    /// Whether it is for the inverse cube.
    pub inverted: bool,
}

impl Plan {
    /// `masks` are for the first of `enumerated` steps, and the last `tail` of them at most are the tail.
    fn new(turning: Turning, masks: &[u32], enumerated: usize, tail: usize) -> Plan {
        let (head, tail) = masks.split_at(masks.len().saturating_sub(tail));
        Plan {
            head: head.to_vec(),
            tails: Tails::of(turning, tail),
            suffix: enumerated - masks.len(),
            inverted: false,
        }
    }

    /// One plan for every solution, with no more steps in its tail than leave `head` before it.
    pub fn plain(turning: Turning, enumerated: usize, head: usize) -> Plan {
        Plan::new(
            turning,
            &vec![ANY; enumerated],
            enumerated,
            enumerated.saturating_sub(head).min(LONGEST_TAIL - 1),
        )
    }

    /// Plans that between them have every solution.
    pub fn covering(turning: Turning, enumerated: usize) -> Vec<Plan> {
        if enumerated < WORTH_SORTING {
            return vec![Plan::plain(turning, enumerated, 0)];
        }
        // The very first step is left free: to single it out would cost more than it saves.
        let mut masks = vec![ANY];
        let mut plans = Vec::new();
        while masks.len() < enumerated {
            plans.push(Plan::new(turning, &[&masks[..], &[HALVES]].concat(), enumerated, LONGEST_TAIL));
            masks.push(QUARTERS);
        }
        plans.push(Plan::new(turning, &masks, enumerated, LONGEST_TAIL));
        plans
    }

    /// Plans that have most solutions, though not all, for a small part of the reads: those with two steps in
    /// a row that are free.
    pub fn scouting(turning: Turning, enumerated: usize) -> Vec<Plan> {
        // In quarter turns, the covering plans start with the cube's own.
        let (run, sides) = match turning {
            Turning::Half => (&[QUARTERS, HALVES, HALVES][..], &[false, true][..]),
            Turning::Quarter => (&[QUARTERS, QUARTERS, HALVES][..], &[true][..]),
        };
        let masks =
            (0..=enumerated.saturating_sub(run.len())).rev().map(|before| [&vec![ANY; before], run].concat());
        let plan = |masks: &[u32], inverted| Plan {
            inverted,
            ..Plan::new(turning, masks, enumerated, LONGEST_TAIL)
        };
        let masks = masks.filter(|_| enumerated >= WORTH_SORTING);
        masks.flat_map(|masks| sides.iter().map(move |&inverted| plan(&masks, inverted))).collect()
    }

    /// How many steps make a stem.
    pub fn slots(&self) -> usize {
        self.head.len() + self.suffix
    }

    /// How many reads its first level takes.
    pub fn reads(&self, steps: &Steps) -> f64 {
        let words = |masks: &[u32]| {
            let mut counts = [0.0; START as usize + 1];
            counts[usize::from(START)] = 1.0;
            for mask in masks {
                for (count, successors) in std::mem::take(&mut counts).into_iter().zip(steps.successors) {
                    bits((successors & mask).into()).for_each(|step| counts[step] += count);
                }
            }
            counts
        };
        let groups = words(&self.head)
            .into_iter()
            .zip(&self.tails.after)
            .map(|(count, after)| count * after.inverses.len() as f64);
        groups.sum::<f64>() * words(&vec![ANY; self.suffix]).iter().sum::<f64>()
    }
}
