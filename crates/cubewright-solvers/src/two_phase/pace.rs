//! The depths at which a search changes its ways. They follow from how fast the words grow with their cost.

use cubewright_cube::{Amount, Face, Turn};
use cubewright_search::bits;

use super::endings;
use super::trail::PLACES;
use super::turns::{After, Rule, Stroke};

/// No filter has a higher level.
pub const LEVELS: usize = 48;

pub struct Pace {
    /// What the cheapest stroke costs.
    pub unit: usize,
    /// With this much to go, phase 1 is looked up among the endings.
    pub floor: usize,
    /// Premoves are made only before a phase 1 this long. After a shorter one, nearly all lead nowhere.
    pub after_premoves: usize,
    /// Rounds from this one on are cut into tasks of about this depth, for threads to share.
    pub task_depth: usize,
    /// With room for more than this, nearly any way into H will do, and the first phase 2 that fits would be
    /// needlessly long.
    pub roomy: usize,
    /// The longest solution that is looked for.
    pub longest: usize,
    /// For each phase, the highest level whose ball's words are sure to fit in a `Word`.
    pub highest: [usize; 2],
    /// For each phase and level, about how many pairs its filter holds.
    pub pairs: [[f64; LEVELS]; 2],
}

/// How many words cost at most each amount, if they start by one rule and go on by another.
fn words(costs: &[u8], first: &Rule, then: &Rule) -> [f64; LEVELS] {
    // By what a word may still cost, and its last stroke.
    let mut tails = vec![[0.0; 64]; LEVELS];
    let count = |tails: &[[f64; 64]], most: usize, strokes: u64| {
        bits(strokes).filter_map(|next| Some(tails[most.checked_sub(costs[next].into())?][next])).sum::<f64>()
    };
    let mut totals = [f64::INFINITY; LEVELS];
    for most in 0..LEVELS {
        totals[most] = 1.0 + count(&tails, most, first.allowed(After::NOTHING, 0));
        if totals[most] > 1e14 {
            break;
        }
        for last in 0..costs.len() {
            tails[most][last] = 1.0 + count(&tails, most, then.allowed(After::stroke(Stroke(last as u8)), 0));
        }
    }
    totals
}

impl Pace {
    /// The place in a trail of the stroke that follows others of this cost.
    #[inline(always)]
    pub fn place(&self, spent: usize) -> usize {
        if self.unit == 1 { spent } else { spent / self.unit }
    }

    pub fn new(costs: &[u8], [any, beside_h, inside_h]: [&Rule; 3]) -> Pace {
        let (all, out_of_h) = (words(costs, any, any), words(costs, beside_h, any));
        let within_h = words(costs, inside_h, inside_h);
        let reaching = |words: &[f64], count: f64| words.iter().take_while(|&&words| words < count).count();
        let unit = costs.iter().min().map_or(1, |&cost| cost.into());
        let half = usize::from(costs[Turn::new(Face::R, Amount::Half).index()]);
        // Sixteen symmetric words are one pair, and about half of all words lead where another does.
        let pairs = |words: &[f64], rule: &Rule| {
            std::array::from_fn(|level| {
                let strokes = bits(rule.allowed(After::NOTHING, 0));
                strokes.filter_map(|last| Some(words[level.checked_sub(costs[last].into())?])).sum::<f64>()
                    / 32.0
            })
        };
        Pace {
            unit,
            floor: (reaching(&out_of_h, endings::MOST_WORDS) - 1)
                .min((endings::MOST_STROKES + 1) * unit - 1)
                .min(endings::DEAREST),
            after_premoves: reaching(&all, 5e8),
            task_depth: reaching(&all, 3e13),
            roomy: reaching(&within_h, 1e10),
            longest: PLACES * unit,
            // In H, any three strokes in a row have a half turn among them.
            highest: [10 * unit + 1, 9 * unit + 3 * half + 1].map(|level| level.min(LEVELS - 1)),
            pairs: [pairs(&out_of_h, any), pairs(&within_h, inside_h)],
        }
    }
}
