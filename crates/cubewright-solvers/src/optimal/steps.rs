//! Each metric as an automaton of steps that all cost 1.
//!
//! A step is known by a turn's index. In half turns, it is that turn. In quarter turns, `R2` stands for the
//! second `R` of `R R`, and may follow only the first.

use std::array::from_fn;
use std::sync::LazyLock;

use cubewright_cube::{Amount, Cube3, Metric, Size, Turn, simplify};
use cubewright_search::MoveSet;

use crate::Turning;

/// The longest solution that can be looked for. No cube needs more than 26 in either metric.
pub const LONGEST: usize = 28;
/// The automaton's state before any step. After one, the state is that step.
pub const START: u8 = Turn::COUNT as u8;
/// Masks of steps.
pub const ANY: u32 = (1 << Turn::COUNT) - 1;
pub const HALVES: u32 = 0o222_222;
pub const QUARTERS: u32 = ANY & !HALVES;

/// A cube beside its inverse, for it is cheaper to keep both than to find one from the other.
#[derive(Clone, Copy)]
pub struct Pair {
    /// The cube.
    pub cube: Cube3,
    /// Its inverse.
    pub inverse: Cube3,
}

impl From<Cube3> for Pair {
    fn from(cube: Cube3) -> Pair {
        Pair { cube, inverse: cube.inverse() }
    }
}

impl Pair {
    #[inline(always)]
    pub(super) fn then<S: fearless_simd::Simd>(&self, simd: S, next: &Pair) -> Pair {
        let load = |cube| cubewright_cube::CubeVector::load(simd, cube);
        Pair {
            cube: (load(&self.cube) * load(&next.cube)).store(),
            inverse: (load(&next.inverse) * load(&self.inverse)).store(),
        }
    }
}

pub struct Steps {
    pub turning: Turning,
    pub pairs: [Pair; Turn::COUNT],
    /// For each state, the steps that may come next in a canonical word.
    pub successors: [u32; Turn::COUNT + 1],
}

impl Steps {
    pub fn of(turning: Turning) -> &'static Steps {
        static STEPS: LazyLock<[Steps; 2]> = LazyLock::new(|| Turning::ALL.map(Steps::new));
        &STEPS[turning as usize]
    }

    fn new(turning: Turning) -> Steps {
        let automaton = MoveSet::face_turns(Metric::Htm);
        let successors = from_fn(|state| {
            let last = (state < Turn::COUNT).then(|| Turn::from_index(state));
            let turns = automaton.successors(last.map(Turn::index)) as u32;
            let again = last.filter(|last| last.amount() == Amount::Clockwise).map_or(0, |_| 2 << state);
            if turning == Turning::Half { turns } else { turns & QUARTERS | again }
        });
        Steps { turning, pairs: from_fn(|step| Cube3::of_turn(turn(turning, step as u8)).into()), successors }
    }

    /// The face turns that some steps make, merged, with U before D, R before L and F before B.
    pub fn turns(&self, steps: &[u8]) -> Vec<Turn> {
        canonical(steps.iter().map(|&step| turn(self.turning, step)))
    }
}

fn turn(turning: Turning, step: u8) -> Turn {
    let again = turning == Turning::Quarter && HALVES >> step & 1 == 1;
    Turn::from_index(usize::from(step - u8::from(again)))
}

pub fn canonical(turns: impl IntoIterator<Item = Turn>) -> Vec<Turn> {
    let merged = simplify(Size::THREE, turns.into_iter().map(Turn::to_move));
    let mut turns: Vec<_> = merged.iter().copied().map(Turn::of_face).collect();
    turns.chunk_by_mut(parallel).for_each(<[Turn]>::sort_unstable);
    turns
}

pub fn parallel(a: &Turn, b: &Turn) -> bool {
    a.face().axis() == b.face().axis()
}
