//! Kociemba's model of the distances, beside samples.
//!
//! If each canonical sequence made a random position, the part of all N that is within n moves would be
//! h\[n\] = 1 − exp(−s\[n\]/N), where s\[n\] counts the sequences of at most n.

use cubewright_cube::{Metric, Size};
use cubewright_search::{Cancel, Stop};
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::sequences::{Automaton, bryan, closed_form, hoey, ln, positions};

/// With no depth given, the rows go this far past the lower bound, but not past the longest.
const PAST_THE_BOUND: usize = 3;
const LONGEST_BY_DEFAULT: usize = 120;

/// One depth of an estimate. It is serialised as the command line's JSON, with exact integers as strings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// A number of moves.
    pub depth: usize,
    /// The canonical sequences of that length.
    #[serde(serialize_with = "as_text")]
    pub sequences: BigUint,
    /// The same by Hoey's recurrence, for the 3x3x3 in `htm` and `qtm`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hoey: Option<String>,
    /// Bryan's terms A to E, which add up to the same, for the 3x3x3 in `qtm`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bryan: Option<[String; 5]>,
    /// The canonical sequences of at most that length.
    #[serde(serialize_with = "as_text")]
    pub cumulative: BigUint,
    /// Kociemba's closed form for those, for the 3x3x3 in `htm`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closed_form: Option<f64>,
    /// The model's part of all positions at this distance: h\[n\] − h\[n − 1\].
    pub fraction: f64,
    /// Its part within this distance: h\[n\].
    pub within: f64,
    /// How many cubes of the sample are at this distance, if one was solved.
    pub sampled: Option<u64>,
    /// Their part of the sample.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sampled_fraction: Option<f64>,
    /// Wilson's 95% confidence interval for the true part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<[f64; 2]>,
    /// Not computed, but cited: the part in Rokicki's sample of 1,000,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub published_1000000: Option<f64>,
    /// Likewise in his earlier one of 22,756.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub published_22756: Option<f64>,
    /// The limit of each count of sequences over the one before. Every row has the same.
    pub branching_limit: f64,
    /// God's number is at least this, by counting. Every row has the same.
    pub lower_bound: usize,
}

fn as_text<S: Serializer>(number: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

/// The rows from depth 0. `sample` has the distances of some uniformly random cubes.
pub fn estimate(
    automaton: &Automaton,
    depth: Option<usize>,
    sample: &[usize],
    cancel: &Cancel,
) -> Result<Vec<Row>, Stop> {
    let &Automaton { size, metric, .. } = automaton;
    let (all, is_three) = (positions(size), size == Size::THREE);
    let (branching_limit, lower_bound) = (automaton.branching_factor(), automaton.lower_bound(&all));
    let last = depth.unwrap_or((lower_bound + PAST_THE_BOUND).min(LONGEST_BY_DEFAULT));
    let mut hoey = hoey(metric).filter(|_| is_three);
    let mut bryan = (is_three && metric == Metric::Qtm).then(bryan);
    let (mut cumulative, part) = (BigUint::ZERO, |count: &BigUint| (ln(count) - ln(&all)).exp());
    let row = |(depth, sequences): (usize, BigUint)| {
        cancel.check()?;
        // As a difference of two values of h, the last fractions would round to 0.
        let fraction = (-part(&cumulative)).exp() * -(-part(&sequences)).exp_m1();
        cumulative += &sequences;
        let sampled =
            (!sample.is_empty()).then(|| sample.iter().filter(|&&distance| distance == depth).count() as u64);
        let [published_1000000, published_22756] =
            published(metric, depth).map(|part| part.filter(|_| is_three));
        Ok(Row {
            depth,
            sequences,
            hoey: hoey.as_mut().and_then(Iterator::next).map(|count| count.to_string()),
            bryan: bryan.as_mut().and_then(Iterator::next).map(|terms| terms.map(|term| term.to_string())),
            closed_form: Some(closed_form(depth))
                .filter(|s| is_three && metric == Metric::Htm && s.is_finite()),
            fraction,
            within: -(-part(&cumulative)).exp_m1(),
            cumulative: cumulative.clone(),
            sampled,
            sampled_fraction: sampled.map(|count| count as f64 / sample.len() as f64),
            interval: sampled.map(|count| wilson(count as f64, sample.len() as f64)),
            published_1000000,
            published_22756,
            branching_limit,
            lower_bound,
        })
    };
    (0..=sample.iter().copied().fold(last, usize::max)).zip(automaton.counts()).map(row).collect()
}

fn wilson(hits: f64, trials: f64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let (middle, reach) = (hits + Z * Z / 2.0, Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt());
    [middle - reach, middle + reach].map(|end| (end / (trials + Z * Z)).clamp(0.0, 1.0))
}

/// Rokicki's samples of the 3x3x3, from forum.cubeman.org: nodes 172 and 176, and Kociemba's post of 23 May 2007.
fn published(metric: Metric, depth: usize) -> [Option<f64>; 2] {
    let at = |first: usize, values: &[f64]| values.get(depth.checked_sub(first)?).copied();
    match metric {
        Metric::Htm => [
            at(12, &[1e-6, 14e-6, 172e-6, 2063e-6, 26448e-6, 267027e-6, 670407e-6, 33868e-6, 0.0]),
            at(14, &[0.0000439, 0.00163, 0.0254, 0.266, 0.670, 0.036, 0.0]),
        ],
        Metric::Qtm => [
            at(15, &[7e-6, 103e-6, 870e-6, 8617e-6, 69284e-6, 330490e-6, 430142e-6, 159916e-6, 571e-6, 0.0]),
            None,
        ],
        _ => [None; 2],
    }
}
