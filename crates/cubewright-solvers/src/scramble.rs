//! Scrambles. Each has a random stream of its own, so a seed gives the same ones in any order of making.

use std::num::NonZeroUsize;

use cubewright_cube::{Amount, Cube, Cube3, Face, Move, Size, Turn, invert, simplify};
use cubewright_notation::named_enum;
use cubewright_search::{Cancel, Context, Run, Stop, Threads};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::goals::Quest;
use crate::sequence::{after, declared};
use crate::two_phase::{Limits, TableSet, Tables, TwoPhase};
use crate::{Recipe, TableSource, Turning, four};

named_enum! {
    /// An event of the World Cube Association, whose rules a scramble follows.
    WcaEvent {
        /// A random state that takes at least 2 moves.
        Three = "333" | "3x3x3" | "3x3" | "333oh" | "oh",
        /// A random 2x2x2 that takes at least 4 moves, made by 11.
        Two = "222" | "2x2x2" | "2x2",
        /// Blindfolded: a random state, held a random way by wide turns at the end.
        Blindfolded = "333bf" | "bld" | "3bld" | "blindfold" | "blindfolded",
        /// Fewest moves: a random state, made by moves that begin and end with `R' U' F`.
        FewestMoves = "333fm" | "fmc" | "fewest-moves",
    }
}

named_enum! {
    /// The states that a scramble for training is drawn from. The last layer is U.
    Subset {
        /// Any.
        All = "all",
        /// The first two layers are solved.
        LastLayer = "ll" | "last-layer",
        /// The first two layers are solved, and the last is not oriented.
        Oll = "oll",
        /// The first two layers are solved, and the last is oriented.
        Pll = "pll",
        /// The cross is solved.
        F2l = "f2l",
        /// The edges are solved.
        Corners = "corners" | "corners-only",
        /// The corners are solved.
        Edges = "edges" | "edges-only",
    }
}

impl Subset {
    /// A uniformly random one of its states that take at least 2 moves.
    fn random(self, rng: &mut ChaCha8Rng) -> Cube3 {
        const PLACES: [u8; 12] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
        let (corners, edges): (&[u8], &[u8]) = match self {
            Subset::All => (&PLACES[..8], &PLACES),
            Subset::LastLayer | Subset::Oll | Subset::Pll => (&PLACES[..4], &PLACES[..4]),
            Subset::F2l => (&PLACES[..8], &[0, 1, 2, 3, 8, 9, 10, 11]),
            Subset::Corners => (&PLACES[..8], &[]),
            Subset::Edges => (&[], &PLACES),
        };
        loop {
            let cube = Cube3::random_in(rng, corners, edges);
            let cube = if self == Subset::Pll { cube.unoriented() } else { cube };
            let is_trivial = cube == Cube3::SOLVED || Turn::all().any(|turn| cube == Cube3::of_turn(turn));
            if !is_trivial && (self != Subset::Oll || cube != cube.unoriented()) {
                return cube;
            }
        }
    }
}

/// Which scramble is meant.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    /// The series.
    pub seed: u64,
    /// The place in it.
    pub index: u64,
}

impl Draw {
    /// Its own stream of random numbers.
    pub fn rng(self) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(self.index);
        rng
    }
}

/// Threads that raced on one cube would change its scramble.
fn alone(cancel: &Cancel) -> Context {
    Context { threads: Threads::new(NonZeroUsize::MIN), cancel: cancel.clone(), progress: Default::default() }
}

/// Moves that make a uniformly random 3x3x3 of the subset: at most 20, but for the event's own.
///
/// # Panics
///
/// Unless the tables are the smallest for half turns: others would find other turns for the same state.
pub fn random_state(
    draw: Draw,
    event: WcaEvent,
    subset: Subset,
    tables: &Tables,
    cancel: &Cancel,
) -> Result<Vec<Move>, Stop> {
    assert_eq!(tables.set().id(), TableSet::all(Turning::Half)[0].id());
    let alone = alone(cancel);
    let mut rng = draw.rng();
    // The solution of a uniformly random cube makes its inverse, which is as random.
    let cube = subset.random(&mut rng);
    let (frame, wide) = match event {
        WcaEvent::FewestMoves => (declared("R' U' F"), Vec::new()),
        WcaEvent::Blindfolded => {
            let (down, front) = (["", "Rw", "Rw2", "Rw'", "Fw", "Fw'"], ["", "Uw", "Uw2", "Uw'"]);
            (
                Vec::new(),
                declared(&format!("{} {}", down[rng.random_range(0..6)], front[rng.random_range(0..4)])),
            )
        }
        WcaEvent::Three | WcaEvent::Two => Default::default(),
    };
    let ending = [&frame[..], &wide].concat();
    let crosses =
        |a: Option<&Move>, b: Option<&Move>| a.zip(b).is_none_or(|(a, b)| a.face.axis() != b.face.axis());
    // Where the solution would run into the moves around it, the state is kept and made another way.
    let (mut first, mut last) = (Vec::new(), Vec::new());
    loop {
        let rest = after(after(Cube3::SOLVED, &last), &frame) * after(after(cube, &frame), &first);
        let outcome = TwoPhase::new(tables, &alone).solve(rest, Limits::at_most(Turning::Half.gods_number()));
        let turns = outcome.solution.ok_or(Stop::Cancelled)?.turns;
        let middle = simplify(
            Size::THREE,
            first.into_iter().chain(turns.iter().map(|turn| turn.to_move())).chain(last),
        );
        if !middle.is_empty()
            && crosses(frame.last(), middle.first())
            && crosses(middle.last(), ending.first())
        {
            return Ok([frame, middle, ending].concat());
        }
        let mut padding = |needed: bool| {
            Vec::from_iter(needed.then(|| Turn::from_index(rng.random_range(0..Turn::COUNT)).to_move()))
        };
        (first, last) = (padding(!frame.is_empty()), padding(true));
    }
}

/// Eleven turns of U, R and F that make a uniformly random 2x2x2 of those that take at least 4. Their number says
/// nothing about the state. `pocket_cube` must be the quest of `Task::pocket_cube` in `htm`.
pub fn random_pocket_cube(draw: Draw, pocket_cube: &Quest, context: &Context) -> Result<Vec<Move>, Stop> {
    const TURNS: usize = 11;
    let (mut rng, run, stage) = (draw.rng(), &mut Run::new(context, None), pocket_cube.stage());
    let (cube, mut found) = loop {
        let cube = Cube3::random_in(&mut rng, &[0, 1, 2, 3, 4, 5, 7], &[0, 1]);
        if stage.shortest(cube, 3, run)?.is_none() {
            break (cube, Vec::new());
        }
    };
    for cost in TURNS.. {
        stage.search(cube, cost, usize::MAX, &mut found, run)?;
        if !found.is_empty() {
            break;
        }
    }
    Ok(invert(&found[rng.random_range(0..found.len())]))
}

/// About 44 turns of outer blocks that make a uniformly random 4x4x4. Both tables must be for `htm`, and two-phase's
/// the smallest.
pub fn random_four(
    draw: Draw,
    tables: &dyn TableSource<four::Tables>,
    finish: &Tables,
    cancel: &Cancel,
) -> Result<Vec<Move>, Stop> {
    let cube = Cube::random(Size::FOUR, &mut draw.rng());
    let limits = four::Limits { longest: usize::MAX, enough: Some(usize::MAX), pool_bytes: 0 };
    let outcome =
        four::Search { tables, finish }.solve(&cube, limits, &mut Run::new(&alone(cancel), None))?;
    Ok(invert(&simplify(Size::FOUR, outcome.solution.ok_or(Stop::Cancelled)?.concat())))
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
