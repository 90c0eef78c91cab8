//! The solvers against a plain search, and on cubes whose distances are published.

mod chains;
mod four;
mod goals;
mod human;
mod optimal;
mod two_phase;

use std::sync::LazyLock;

use cubewright_cube::{Amount, Cube3, Face, Size, Turn};
use cubewright_search::{Context, Store, Threads};
use cubewright_solvers::optimal::plain::Oracle;
use cubewright_solvers::scramble::{Draw, random_moves};
use cubewright_solvers::{Recipe, Turning};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

static ORACLES: LazyLock<[Oracle; 2]> =
    LazyLock::new(|| [Oracle::new(Turning::Half, 5), Oracle::new(Turning::Quarter, 6)]);

fn built<R: Recipe>(set: R) -> R::Tables {
    set.load_or_build(&Store::new(None), &Context::default()).unwrap()
}

fn one_thread() -> Context {
    Context { threads: Threads::new(1.try_into().unwrap()), ..Context::default() }
}

/// A cube that takes at most `length` in the metric, with the turns that solve it in just that.
fn with_solution(turning: Turning, index: u64, length: usize) -> (Cube3, Vec<Turn>) {
    let mut turns = Vec::new();
    for turn in random_moves(Draw { seed: 3, index }, Size::THREE, 4 * length) {
        turns.push(Turn::of_face(turn));
        if turning.length(&turns) >= length {
            break;
        }
    }
    if turning.length(&turns) > length {
        let last = turns.pop().unwrap();
        turns.push(Turn::new(last.face(), Amount::Clockwise));
    }
    turns.chunk_by_mut(|a, b| a.face().axis() == b.face().axis()).for_each(<[Turn]>::sort);
    (Cube3::SOLVED.after(turns.iter().copied()).inverse(), turns)
}

fn random_cubes(count: usize) -> impl Iterator<Item = Cube3> {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    std::iter::repeat_with(move || Cube3::random(&mut rng)).take(count)
}

fn parsed(text: &str) -> Cube3 {
    Cube3::SOLVED.after(text.split(' ').map(|word| {
        let face = Face::ALL.into_iter().find(|face| face.letter() == word.as_bytes()[0]).unwrap();
        Turn::new(face, Amount::ALL[["", "2", "'"].iter().position(|&suffix| suffix == &word[1..]).unwrap()])
    }))
}
