//! The last few enumerated steps of a solution, grouped by coset.
//!
//! `y·t` and `y·u` are in one left coset of K whenever `t` and `u` are: `R` and `R'`, or `F U2` and `F'`. So
//! one read stands for the whole group, and only if it passes are its members looked at.

use std::collections::{BTreeMap, HashMap};
use std::sync::{LazyLock, Mutex};

use cubewright_cube::{Cube3, CubeVector, Turn, simd_level};
use cubewright_search::bits;
use fearless_simd::dispatch;

use super::coset;
use super::steps::{Pair, Steps};
use crate::Turning;

/// The most steps of a tail.
pub const LONGEST_TAIL: usize = 3;

#[derive(Clone, Copy)]
pub struct Tail {
    pub pair: Pair,
    pub steps: [u8; LONGEST_TAIL],
}

/// The tails that may follow one state of the automaton.
#[derive(Default)]
pub struct Groups {
    /// The inverse of a member of each group.
    pub inverses: Vec<Cube3>,
    /// Where each group starts among the members, and where the last one ends.
    pub starts: Vec<u16>,
    pub members: Vec<Tail>,
}

/// Every canonical word whose steps are in some masks, one for each place.
pub struct Tails {
    pub length: usize,
    pub after: [Groups; Turn::COUNT + 1],
}

impl Tails {
    /// There are only a dozen kinds, so each is kept once it is made.
    pub fn of(turning: Turning, masks: &[u32]) -> &'static Tails {
        type Known = HashMap<(Turning, Vec<u32>), &'static Tails>;
        static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
        let mut known = KNOWN.lock().expect("no thread has panicked");
        known.entry((turning, masks.to_vec())).or_insert_with(|| {
            let after = std::array::from_fn(|state| Groups::new(Steps::of(turning), state as u8, masks));
            Box::leak(Box::new(Tails { length: masks.len(), after }))
        })
    }
}

impl Groups {
    fn new(steps: &Steps, state: u8, masks: &[u32]) -> Groups {
        let mut by_coset = BTreeMap::<_, Vec<Tail>>::new();
        dispatch!(simd_level(), simd => {
            let mut tails = vec![(Tail { pair: Cube3::SOLVED.into(), steps: [0; LONGEST_TAIL] }, state)];
            for (place, mask) in masks.iter().enumerate() {
                for (mut tail, state) in std::mem::take(&mut tails) {
                    for step in bits((steps.successors[usize::from(state)] & mask).into()) {
                        tail.steps[place] = step as u8;
                        tails.push((Tail { pair: tail.pair.then(simd, &steps.pairs[step]), ..tail }, step as u8));
                    }
                }
            }
            for (tail, _) in tails {
                by_coset.entry(coset::name(CubeVector::load(simd, &tail.pair.inverse))).or_default().push(tail);
            }
        });
        let mut groups = Groups { starts: vec![0], ..Groups::default() };
        for members in by_coset.into_values() {
            groups.inverses.push(members[0].pair.inverse);
            groups.members.extend(members);
            groups.starts.push(groups.members.len() as u16);
        }
        groups
    }
}
