//! The positions near a phase's goal, one of each symmetry class.
//!
//! They are too few among all positions for a table with a slot for each, so this breadth-first search keeps
//! a sorted list.

use cubewright_cube::{Cube3, CubeVector};
use cubewright_search::{Classes, Context, Stop, bits};
use fearless_simd::Simd;

use super::phase::Phase;
use super::turns::{After, TurnByte, Turns};

/// Up to 12 turns as digits in base 32, below a leading 1. A shorter word is a smaller number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word(u64);

impl Word {
    pub const EMPTY: Word = Word(1);

    pub fn len(self) -> usize {
        self.0.ilog2() as usize / 5
    }

    pub fn then(self, turn: TurnByte) -> Word {
        Word(self.0 << 5 | u64::from(turn.0))
    }

    fn turns(self) -> impl DoubleEndedIterator<Item = TurnByte> {
        (0..self.len()).rev().map(move |place| TurnByte((self.0 >> (5 * place)) as u8 % 32))
    }
}

/// A phase's view of cubes while its filters are built.
pub struct Viewer<'a, S, P> {
    pub simd: S,
    pub phase: &'a P,
    pub classes: &'a Classes,
    pub turns: &'a Turns,
}

impl<S: Simd, P: Phase> Viewer<'_, S, P> {
    #[inline(always)]
    pub fn cube(&self, word: Word) -> CubeVector<S> {
        let mut cube = CubeVector::load(self.simd, &Cube3::SOLVED);
        for turn in word.turns() {
            cube = self.after(cube, turn);
        }
        cube
    }

    #[inline(always)]
    pub fn after(&self, cube: CubeVector<S>, turn: TurnByte) -> CubeVector<S> {
        cube * CubeVector::load(self.simd, self.turns.cube(turn))
    }

    /// The phase's turns, but for those of the word's last face, which lead no farther out.
    #[inline(always)]
    pub fn turns_after(&self, word: Word) -> impl Iterator<Item = TurnByte> + use<S, P> {
        let after = word.turns().next_back().map_or(After::NOTHING, After::phase_1);
        TurnByte::all_of(P::rule(self.turns).allowed(after, 0))
    }

    /// Visits each (key, symmetry) that a search can get for this cube or for one symmetric to it.
    #[inline(always)]
    pub fn for_each_key(&self, cube: CubeVector<S>, mut visit: impl FnMut(u64, usize)) {
        let sighting = self.phase.sight(cube);
        for symmetry in bits(self.classes.to_representative(sighting.value)) {
            visit(
                P::key(cube.mapped_without_twists(self.turns.symmetry(symmetry)), sighting.class),
                symmetry,
            );
        }
    }

    /// A shortest word for each class within `radius` of the goal.
    #[inline(always)]
    pub fn ball(&self, radius: usize, context: &Context) -> Result<Vec<Word>, Stop> {
        let mut ball = vec![(self.least_key(self.cube(Word::EMPTY)), Word::EMPTY)];
        for depth in 0..radius {
            for place in 0..ball.len() {
                context.cancel.check()?;
                let word = ball[place].1;
                if word.len() == depth {
                    let cube = self.cube(word);
                    for turn in self.turns_after(word) {
                        ball.push((self.least_key(self.after(cube, turn)), word.then(turn)));
                    }
                }
            }
            ball.sort_unstable();
            ball.dedup_by_key(|(key, _)| *key);
        }
        Ok(ball.iter().map(|&(_, word)| word).collect())
    }

    #[inline(always)]
    fn least_key(&self, cube: CubeVector<S>) -> u64 {
        let mut least = u64::MAX;
        self.for_each_key(cube, |key, _| least = least.min(key));
        least
    }
}
