//! Few rows, such that every position has one of its three among them.
//!
//! That is a vertex cover of a hypergraph, and it is found by annealing. A cover only guides the choice of cosets: no
//! bound rests on it.

use cubewright_search::{Context, Stop};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::each;

/// How often each row is visited, and the chances that one is taken back, at first and at last.
const SWEEPS: usize = 300;
const CHANCES: [f64; 2] = [0.6, 0.1];

/// For each row, whether it is in the cover. The same triples always give the same one.
pub fn cover(rows: usize, triples: &[[u32; 3]], context: &Context) -> Result<Vec<bool>, Stop> {
    // Each row's partners. One that stands twice in a triple has the other twice, and one that is all three has itself.
    let mut partners = vec![Vec::new(); rows];
    each(triples, &context.cancel, |&[a, b, c]| {
        let lists = match (a == b, b == c) {
            (true, true) => &[(a, [rows as u32; 2])][..],
            (true, false) | (false, true) => &[(a, [c, c]), (c, [a, a])],
            (false, false) => &[(a, [b, c]), (b, [a, c]), (c, [a, b])],
        };
        lists.iter().for_each(|&(row, others)| partners[row as usize].push(others));
    })?;
    let (mut dropped, mut rng) = (vec![false; rows + 1], ChaCha8Rng::seed_from_u64(20));
    dropped[rows] = true;
    for sweep in 0..=SWEEPS {
        context.cancel.check()?;
        let chance = CHANCES[0] * (CHANCES[1] / CHANCES[0]).powf(sweep as f64 / SWEEPS as f64);
        for (row, partners) in partners.iter().enumerate() {
            dropped[row] = match dropped[row] {
                true => sweep == SWEEPS || !rng.random_bool(chance),
                false => {
                    !partners.iter().any(|others| dropped[others[0] as usize] & dropped[others[1] as usize])
                }
            };
        }
    }
    Ok(dropped[..rows].iter().map(|dropped| !dropped).collect())
}
