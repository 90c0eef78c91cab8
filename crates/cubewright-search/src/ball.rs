//! The positions near a goal, one of each class.
//!
//! They are too few among all positions for a table with a slot for each, so this breadth-first search keeps
//! a sorted list.

use crate::{Context, Stop};

/// Up to 11 moves, each by an index below 32, or 9 below 64; and their cost. A cheaper word is a smaller one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word(u64);

impl Word {
    /// No moves. They are digits in base 32 below a leading 1, and the cost is in the top byte.
    pub const EMPTY: Word = Word(1);
    /// The same in base 64, which the top bit says.
    pub const WIDE: Word = Word(1 << 63 | 1);
    const DIGITS: u64 = u64::MAX >> 8;

    #[inline]
    fn digit_bits(self) -> u32 {
        5 + (self.0 >> 63) as u32
    }

    /// The sum of its moves' costs.
    #[inline]
    pub fn cost(self) -> usize {
        (self.0 >> 56) as usize % 128
    }

    /// The word with one more move.
    #[inline]
    pub fn then(self, index: u8, cost: usize) -> Word {
        let digits = (self.0 & Word::DIGITS) << self.digit_bits() | u64::from(index);
        assert!(digits <= Word::DIGITS);
        Word((self.0 & !Word::DIGITS) + ((cost as u64) << 56) + digits)
    }

    /// Its moves, in order.
    #[inline]
    pub fn moves(self) -> impl DoubleEndedIterator<Item = u8> {
        let (bits, top) = (self.digit_bits(), (self.0 & Word::DIGITS).ilog2());
        let length = if bits == 5 { top / 5 } else { top / 6 };
        (0..length).rev().map(move |place| (self.0 >> (bits * place)) as u8 % (1 << bits))
    }
}

/// A cheapest word for each class within `radius` of the class `goal`, which comes with its empty word. `extend`
/// adds to its list each word that is one move longer than the one that it is given, with a key that names its
/// class.
#[inline(always)]
pub fn ball(
    goal: (u64, Word),
    radius: usize,
    context: &Context,
    mut extend: impl FnMut(Word, &mut Vec<(u64, Word)>),
) -> Result<Vec<Word>, Stop> {
    let mut ball = vec![goal];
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
