//! The positions near a goal, one of each class.
//!
//! They are too few among all positions for a table with a slot for each, so this breadth-first search keeps
//! a sorted list.

use crate::{Context, Stop};

/// Up to 11 moves, each by an index below 32, and their cost. A cheaper word is a smaller one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word(u64);

impl Word {
    /// No moves. They are digits in base 32 below a leading 1, and the cost is the top byte.
    pub const EMPTY: Word = Word(1);
    const DIGITS: u64 = u64::MAX >> 8;

    /// The sum of its moves' costs.
    #[inline]
    pub fn cost(self) -> usize {
        (self.0 >> 56) as usize
    }

    /// The word with one more move.
    #[inline]
    pub fn then(self, index: u8, cost: usize) -> Word {
        debug_assert!((self.0 & Word::DIGITS) << 5 <= Word::DIGITS);
        Word(((self.cost() + cost) as u64) << 56 | (self.0 & Word::DIGITS) << 5 | u64::from(index))
    }

    /// Its moves, in order.
    #[inline]
    pub fn moves(self) -> impl DoubleEndedIterator<Item = u8> {
        let length = (self.0 & Word::DIGITS).ilog2() / 5;
        (0..length).rev().map(move |place| (self.0 >> (5 * place)) as u8 % 32)
    }
}

/// A cheapest word for each class within `radius` of the class `goal`. `extend` adds to its list each word that
/// is one move longer than the one that it is given, with a key that names its class.
#[inline(always)]
pub fn ball(
    goal: u64,
    radius: usize,
    context: &Context,
    mut extend: impl FnMut(Word, &mut Vec<(u64, Word)>),
) -> Result<Vec<Word>, Stop> {
    let mut ball = vec![(goal, Word::EMPTY)];
    for cost in 0..radius {
        for place in 0..ball.len() {
            context.cancel.check()?;
            let word = ball[place].1;
            if word.cost() == cost {
                extend(word, &mut ball);
            }
        }
        ball.retain(|(_, word)| word.cost() <= radius);
        ball.sort_unstable();
        ball.dedup_by_key(|(key, _)| *key);
    }
    Ok(ball.iter().map(|&(_, word)| word).collect())
}
