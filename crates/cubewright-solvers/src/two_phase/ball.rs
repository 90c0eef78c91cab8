//! The positions near a phase's goal, one of each symmetry class.

use cubewright_cube::{Cube3, CubeVector};
use cubewright_search::{Classes, Context, Stop, Word, ball, bits};
use fearless_simd::Simd;

use super::phase::Phase;
use super::turns::{After, Stroke, Turns};

pub fn last_turn(word: Word) -> Option<Stroke> {
    word.moves().next_back().map(Stroke)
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
        for turn in word.moves().map(Stroke) {
            cube = self.after(cube, turn);
        }
        cube
    }

    #[inline(always)]
    pub fn after(&self, cube: CubeVector<S>, turn: Stroke) -> CubeVector<S> {
        cube * CubeVector::load(self.simd, self.turns.cube(turn))
    }

    /// The phase's turns, but for those that join the last one, which lead no farther out.
    #[inline(always)]
    pub fn turns_after(&self, last: Option<Stroke>) -> impl Iterator<Item = Stroke> + use<S, P> {
        let after = last.map_or(After::NOTHING, After::phase_1);
        Stroke::all_of(P::rule(self.turns).allowed(after, 0))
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
        let is_wide = P::rule(self.turns).allowed(After::NOTHING, 0) > u32::MAX.into();
        let empty = if is_wide { Word::WIDE } else { Word::EMPTY };
        ball(
            (self.least_key(self.cube(empty)), empty),
            radius,
            context,
            #[inline(always)]
            |word, list| {
                let cube = self.cube(word);
                for turn in self.turns_after(last_turn(word)) {
                    list.push((
                        self.least_key(self.after(cube, turn)),
                        word.then(turn.0, self.turns.cost(turn)),
                    ));
                }
            },
        )
    }

    #[inline(always)]
    fn least_key(&self, cube: CubeVector<S>) -> u64 {
        let mut least = u64::MAX;
        self.for_each_key(cube, |key, _| least = least.min(key));
        least
    }
}
