//! Few rows, such that every position has one of its three among them.
//!
//! That is a vertex cover of a hypergraph, and it is found by annealing. A cover only guides the choice of cosets: no
//! bound rests on it.

use cubewright_search::{Context, Stop};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// How often each row is visited, and the chances that one is taken back, at first and at last.
const SWEEPS: usize = 100;
const CHANCES: [f64; 2] = [0.5, 0.005];

/// For each row, whether it is in the cover. The same triples always give the same one.
pub fn cover(rows: usize, triples: &[[u32; 3]], context: &Context) -> Result<Vec<bool>, Stop> {
    // Each row's partners. One that stands twice in a triple has the other twice, and one that is all three has itself.
    let mut partners = vec![Vec::new(); rows];
    for &[a, b, c] in triples {
        let lists = match (a == b, b == c) {
            (true, true) => &[(a, [rows as u32; 2])][..],
            (true, false) | (false, true) => &[(a, [c, c]), (c, [a, a])],
            (false, false) => &[(a, [b, c]), (b, [a, c]), (c, [a, b])],
        };
        lists.iter().for_each(|&(row, others)| partners[row as usize].push(others));
    }
    let (mut dropped, mut rng) = (vec![false; rows + 1], ChaCha8Rng::seed_from_u64(20));
    dropped[rows] = true;
    let sweeps: usize = std::env::var("SW").map_or(SWEEPS, |s| s.parse().unwrap());
    let ch: [f64; 2] =
        [0, 1].map(|i| std::env::var(format!("C{i}")).map_or(CHANCES[i], |s| s.parse().unwrap()));
    for sweep in 0..=sweeps {
        context.cancel.check()?;
        let chance = ch[0] * (ch[1] / ch[0]).powf(sweep as f64 / sweeps as f64);
        for (row, partners) in partners.iter().enumerate() {
            dropped[row] = match dropped[row] {
                true => sweep == sweeps || !rng.random_bool(chance),
                false => {
                    !partners.iter().any(|others| dropped[others[0] as usize] & dropped[others[1] as usize])
                }
            };
        }
    }
    Ok(dropped[..rows].iter().map(|dropped| !dropped).collect())
}
