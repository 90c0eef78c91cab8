//! Scrambles. Each has a random stream of its own, so a seed gives the same ones in any order of making.

use std::num::NonZeroUsize;

use cubewright_cube::{Amount, Cube3, Face, Move, Size};
use cubewright_search::{Cancel, Context, Stop, Threads};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Turning;
use crate::two_phase::{Limits, TableSet, Tables, TwoPhase};

/// Which scramble is meant.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    /// The series.
    pub seed: u64,
    /// The place in it.
    pub index: u64,
}

impl Draw {
    fn rng(self) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(self.index);
        rng
    }
}

/// At most 20 face turns that make a uniformly random 3x3x3.
///
/// # Panics
///
/// Unless the tables are the smallest for half turns: others would find other turns for the same state.
pub fn random_state(draw: Draw, tables: &Tables, cancel: &Cancel) -> Result<Vec<Move>, Stop> {
    assert_eq!(tables.set(), TableSet::all(Turning::Half)[0]);
    // Threads that raced on one cube would also change the turns.
    let alone = Context {
        threads: Threads::new(NonZeroUsize::MIN),
        cancel: cancel.clone(),
        progress: Default::default(),
    };
    // The solution of a uniformly random cube makes its inverse, which is as random.
    let outcome = TwoPhase::new(tables, &alone)
        .solve(Cube3::random(&mut draw.rng()), Limits::at_most(Turning::Half.gods_number()));
    let solution = outcome.solution.ok_or(Stop::Cancelled)?;
    Ok(solution.turns.iter().map(|turn| turn.to_move()).collect())
}

/// `length` random turns of outer blocks, no two of which cancel or merge.
pub fn random_moves(draw: Draw, size: Size, length: usize) -> Vec<Move> {
    // Half of an even cube is named from U, R or F only, for turning the other half does the same.
    let depths = |face: Face| (size.layers() - usize::from(!face.is_positive())) / 2;
    let blocks = Face::ALL.into_iter().flat_map(|face| (0..depths(face)).map(move |last| (face, last as u8)));
    let blocks: Vec<_> = blocks.collect();
    let (mut rng, mut moves) = (draw.rng(), Vec::<Move>::with_capacity(length));
    while moves.len() < length {
        let &(face, last) = blocks.choose(&mut rng).expect("every cube has faces");
        let mut parallel = moves.iter().rev().take_while(|earlier| earlier.face.axis() == face.axis());
        if !parallel.any(|earlier| (earlier.face, earlier.last) == (face, last)) {
            moves.push(Move {
                face,
                first: 0,
                last,
                amount: Amount::ALL[usize::from(rng.random_range(0..3_u8))],
            });
        }
    }
    moves
}
