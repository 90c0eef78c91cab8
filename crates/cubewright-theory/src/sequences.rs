//! Canonical sequences, counted exactly.
//!
//! A syllable is a run of turns about one axis, written in its cheapest way. A sequence is canonical if no two
//! syllables in a row share an axis. Every position has a shortest sequence that is canonical, so these counts bound
//! the positions at each depth, and with the number of positions they bound God's number from below.

use std::collections::VecDeque;
use std::ops::{AddAssign, Mul};

use cubewright_cube::{Metric, Size};
use cubewright_search::{Cancel, Stop};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

fn factorial(n: usize) -> BigUint {
    (1..=n).map(BigUint::from).product()
}

/// How many positions a cube has, however it is held.
pub fn positions(size: Size) -> BigUint {
    let (n, power) = (size.layers() as u32, |base: u32, exponent| BigUint::from(base).pow(exponent));
    let skeleton = match size.is_odd() {
        true => factorial(8) * power(3, 7) * factorial(12) * power(2, 10),
        false => factorial(7) * power(3, 6),
    };
    let centres = factorial(24) / power(24, 6);
    skeleton * factorial(24).pow((n - 2) / 2) * centres.pow((n - 2).pow(2) / 4)
}

/// The natural logarithm of a number of any size.
pub fn ln(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    (number >> dropped).to_f64().map_or(f64::NAN, f64::ln) + dropped as f64 * std::f64::consts::LN_2
}

/// The cheapest way to make a syllable, given how many of its parts turn by 0, 1, 2 and 3 quarters. In the
/// single-layer metrics the parts are the layers, and in all others the cuts between them.
fn cost(metric: Metric, turned: [usize; 4]) -> usize {
    let [_, ones, twos, threes] = turned;
    let from_any_hold = |costs: [usize; 4]| {
        (0..4).map(|hold| (0..4).map(|by| turned[by] * costs[(by + hold) % 4]).sum()).min().unwrap_or(0)
    };
    match metric {
        Metric::Htm => ones + twos + threes,
        Metric::Qtm => ones + 2 * twos + threes,
        // A block joins two cuts, so each set of cuts whose turns add up to nothing saves a move.
        Metric::Stm => {
            let saved = ones.min(threes) + twos / 2 + (ones.abs_diff(threes) + 2 * (twos % 2)) / 4;
            ones + twos + threes - saved
        }
        Metric::Sstm => from_any_hold([0, 1, 1, 1]),
        Metric::Ssqtm => from_any_hold([0, 1, 2, 1]),
        Metric::Atm => (ones + twos + threes).min(1),
        Metric::Aqtm => (ones + threes).min(1).max(2 * twos.min(1)),
    }
}

/// The automaton of a cube's canonical sequences. A state is the last syllable's axis.
#[derive(Clone, Debug)]
pub struct Automaton {
    pub(crate) size: Size,
    pub(crate) metric: Metric,
    /// How many syllables of each cost, from 1, an axis has.
    syllables: Vec<BigUint>,
}

impl Automaton {
    /// Syllables that differ only by a turn of the whole cube are one.
    pub fn new(size: Size, metric: Metric, cancel: &Cancel) -> Result<Automaton, Stop> {
        let by_layer = matches!(metric, Metric::Sstm | Metric::Ssqtm);
        let parts = size.layers() - usize::from(!by_layer);
        let mut binomials = vec![vec![BigUint::one()]];
        for n in 1..=parts {
            let inner = binomials[n - 1].windows(2).map(|pair| &pair[0] + &pair[1]);
            binomials.push([BigUint::one()].into_iter().chain(inner).chain([BigUint::one()]).collect());
        }
        let mut syllables = vec![BigUint::zero(); 2 * parts + 1];
        for (odd, twos) in (0..=parts).flat_map(|odd| (0..=parts - odd).map(move |twos| (odd, twos))) {
            cancel.check()?;
            let ways = &binomials[parts][odd] * &binomials[parts - odd][twos];
            for (ones, choices) in binomials[odd].iter().enumerate() {
                syllables[cost(metric, [parts - odd - twos, ones, twos, odd - ones])] += &ways * choices;
            }
        }
        let holds = if by_layer { 4_u8 } else { 1 };
        let syllables = syllables[1..].iter().take_while(|count| !count.is_zero()).map(|count| count / holds);
        Ok(Automaton { size, metric, syllables: syllables.collect() })
    }

    /// How many canonical sequences have each length, from 0.
    pub fn counts(&self) -> impl Iterator<Item = BigUint> + use<> {
        walk(self.syllables.clone())
    }

    /// The syllables' counts, each divided by `factor` once for every move.
    fn damped(&self, factor: f64) -> Vec<f64> {
        (1..)
            .zip(&self.syllables)
            .map(|(cost, count)| (ln(count) - f64::from(cost) * factor.ln()).exp())
            .collect()
    }

    /// The limit of each count over the one before.
    pub fn branching_factor(&self) -> f64 {
        let (mut low, mut high) = (1.0_f64, f64::MAX.sqrt() * 1e3);
        for _ in 0..100 {
            let middle = low.sqrt() * high.sqrt();
            *(if 2.0 * self.damped(middle).iter().sum::<f64>() > 1.0 { &mut low } else { &mut high }) =
                middle;
        }
        low
    }

    /// The least length up to which there are as many sequences as `positions`. Some position needs that many moves.
    pub fn lower_bound(&self, positions: &BigUint) -> usize {
        // Exact counts of a large cube's lengths would take hours. Rounding is on the side of a lower bound.
        let (factor, wanted, mut total) = (self.branching_factor(), ln(positions) * (1.0 - 1e-9), 0.0);
        let is_short = |(length, count): &(usize, f64)| {
            total = total / factor + count;
            f64::ln(total) + *length as f64 * factor.ln() < wanted
        };
        walk(self.damped(factor)).enumerate().take_while(is_short).count()
    }
}

/// The automaton's paths of each length. Its three states are alike, so one stands for all.
fn walk<T>(syllables: Vec<T>) -> impl Iterator<Item = T>
where
    T: Clone + Zero + One + AddAssign + From<u8>,
    for<'a> &'a T: Mul<Output = T>,
{
    // For each length, latest first: the sequences that a syllable on a given axis may follow.
    let mut open = VecDeque::from([T::one()]);
    let next = move || {
        let mut ending = T::zero();
        syllables.iter().zip(&open).for_each(|(syllables, before)| ending += syllables * before);
        open.push_front(&ending * &T::from(2));
        open.truncate(syllables.len());
        &ending * &T::from(3)
    };
    std::iter::once(T::one()).chain(std::iter::repeat_with(next))
}

/// Bryan's terms A to E for each length of the 3x3x3 in quarter turns: the canonical sequences whose last syllable
/// has 0, 1, 2, 3 and 4 moves.
pub fn bryan() -> impl Iterator<Item = [BigUint; 5]> {
    let next = |[a, b, c, d, e]: &[BigUint; 5]| {
        Some([
            BigUint::zero(),
            a * 12_u8 + (b + c + d + e) * 8_u8,
            b * 3_u8 / 2_u8,
            c * 2_u8 / 3_u8,
            d / 4_u8,
        ])
    };
    std::iter::successors(Some([1_u8, 0, 0, 0, 0].map(BigUint::from)), next)
}

/// The counts of the 3x3x3 by Hoey's recurrence, in the two metrics that it is for.
pub fn hoey(metric: Metric) -> Option<impl Iterator<Item = BigUint>> {
    let weights: &[u8] = match metric {
        Metric::Htm => &[12, 18],
        Metric::Qtm => &[8, 12, 8, 2],
        _ => return None,
    };
    let mut counts = vec![BigUint::one()];
    Some((0_usize..).map(move |length| {
        // The first syllable has three axes to choose from, and not two.
        let first = weights.get(length).map_or(0, |weight| weight / 2);
        counts.push(
            counts.iter().rev().zip(weights).map(|(count, weight)| count * weight).sum::<BigUint>() + first,
        );
        counts[length].clone()
    }))
}

/// Kociemba's s\[n\]: nearly the 3x3x3's canonical sequences of at most that many half turns.
pub fn closed_form(length: usize) -> f64 {
    let root = 6.0_f64.sqrt();
    3.0 / 116.0 * (30.0 + 11.0 * root) * (6.0 + 3.0 * root).powf(length as f64)
}
