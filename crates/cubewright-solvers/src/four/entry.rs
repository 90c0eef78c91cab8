//! The search of phases 1 and 2 as one: every way of one cost into phase 3.
//!
//! Both are led by exact tables of the centres alone, so solutions of the centres come at a few nodes each. The
//! wings ride along in a vector, and 1 solution in 1,320 leaves them as phase 3 needs: each edge's two in
//! different halves, and an even number the wrong way round.

use cubewright_cube::{Amount, Face, Symmetry};
use cubewright_search::packed::EACH_BYTE;
use cubewright_search::walk::Halt;
use cubewright_search::{MoveSet, State, bits};
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};

use super::Counting;
use super::cube4::{Cube4, Sources, Wings, inverse};
use super::first::First;
use super::moves::{Gathering, Moves};
use super::path::Path;
use super::second::{Centres, Second};

const NODES_PER_CHECK: u64 = 1 << 13;

/// A cube from one side, with an axis and a pair of colours to gather on it.
pub struct Opening {
    cube: Cube4,
    view: Symmetry,
    gathering: Gathering,
    colours: u8,
    moves: &'static Moves,
    /// Phase 1's table is for R's axis. These are the colours' places, and each step, as it sees them.
    marks: u32,
    turned: Vec<u8>,
    /// Each move of phase 2: as a step of phase 1, and where it takes each wing.
    steps: Vec<u8>,
    destinations: [Wings; 32],
}

impl Opening {
    /// Each of three axes may be the one that phase 3 has only half turns of, and each the one to gather on.
    pub fn all(cube: &Cube4, counting: Counting) -> Vec<Opening> {
        let taking = |from: [Face; 3]| {
            Symmetry::all().find(|view| from.map(|face| view.face(face)) == [Face::U, Face::R, Face::F])
        };
        let [mirror, up_to_right] = [[Face::F, Face::R, Face::U], [Face::F, Face::U, Face::R]]
            .map(|from| taking(from).expect("those faces meet"));
        let ways = [
            (Gathering::OnRight, Symmetry::IDENTITY),
            (Gathering::OnUp, Symmetry::IDENTITY),
            (Gathering::OnUp, mirror),
        ];
        let (moves, mut openings) = (counting.moves(), Vec::new());
        for (side, (gathering, reflection)) in
            Symmetry::ABOUT_CORNER.into_iter().flat_map(|side| ways.map(|way| (side, way)))
        {
            let (view, turning) =
                (side.then(reflection), [Symmetry::IDENTITY, up_to_right][gathering as usize]);
            let (cube, second) = (cube.seen_through(view), moves.second[gathering as usize].moves());
            openings.extend((0..3).map(|colours| Opening {
                cube,
                view,
                gathering,
                colours,
                moves,
                marks: Sources::of_symmetry(turning).moved(cube.marks(colours)),
                turned: moves.first.moves().iter().map(|&turn| moves.step(turning.map_move(turn))).collect(),
                steps: second.iter().map(|&turn| moves.step(turn)).collect(),
                destinations: std::array::from_fn(|step| {
                    Sources::of_move(second[step % second.len()].inverse()).wings
                }),
            }));
        }
        openings
    }
}

pub struct Entry<'a, S> {
    simd: S,
    opening: &'a Opening,
    first: &'a First,
    second: &'a Second,
    /// Phase 2's moves, and those that it is searched to end with. Their inverses, which come next, do as well.
    moves: &'static MoveSet,
    endings: u64,
    check: &'a dyn Fn(usize) -> Result<(), Halt>,
    /// The cube after phase 1, and the steps of each phase.
    gathered: (Cube4, Path),
    steps: [Vec<u8>; 2],
    pub found: Vec<(Path, Cube4)>,
    pub nodes: [u64; 2],
}

impl<'a, S: Simd> Entry<'a, S> {
    /// `check` is told how many have been found.
    pub fn new(
        simd: S,
        opening: &'a Opening,
        first: &'a First,
        second: &'a [Second; 2],
        check: &'a dyn Fn(usize) -> Result<(), Halt>,
    ) -> Self {
        let (second, moves) =
            (&second[opening.gathering as usize], &opening.moves.second[opening.gathering as usize]);
        let beyond = opening.moves.third.moves().len()..moves.moves().len();
        let endings = beyond
            .filter(|&step| moves.moves()[step].amount == Amount::Clockwise)
            .map(|step| 1 << step)
            .sum();
        let (gathered, (steps, found, nodes)) = ((opening.cube, Path::new(opening.view)), Default::default());
        Entry { simd, opening, first, second, moves, endings, check, gathered, steps, found, nodes }
    }

    /// Finds the ways of that cost that begin with that step of phase 1, or have none. Those with a shorter phase 2
    /// than the least are found at the cost that they would have with it.
    pub fn run(&mut self, cost: usize, step: Option<usize>) -> Result<(), Halt> {
        match step {
            Some(step) => self.gather(self.opening.marks, 1 << step, cost),
            None if self.first.distance(self.opening.marks) == 0 => self.begin_second(cost),
            None => Ok(()),
        }
    }

    fn gather(&mut self, marks: u32, choices: u64, left: usize) -> Result<(), Halt> {
        let (opening, moves) = (self.opening, &self.opening.moves.first);
        for step in bits(choices & moves.affordable(left - opening.moves.least_second)) {
            let (marks, left) =
                (self.first.after(marks, opening.turned[step].into()), left - moves.cost(step));
            let distance = self.first.distance(marks);
            self.count(0)?;
            if distance + opening.moves.least_second <= left {
                self.steps[0].push(step as u8);
                if distance == 0 && !opening.steps.contains(&(step as u8)) {
                    self.begin_second(left)?;
                }
                self.gather(marks, moves.successors(Some(step)), left)?;
                self.steps[0].pop();
            }
        }
        Ok(())
    }

    fn begin_second(&mut self, left: usize) -> Result<(), Halt> {
        let &Opening { cube, view, gathering, colours, moves, ref steps, .. } = self.opening;
        let (path, cube) =
            (Path::new(view).then(0, &self.steps[0], &moves.first), self.after(cube, &self.steps[0]));
        let (places, is_odd, successors) =
            (inverse(&cube.wings), cube.odd_wings(), moves.first.successors(path.last()));
        let choices = steps.iter().rev().fold(0, |mask, &step| mask << 1 | successors >> step & 1);
        self.gathered = (cube, path);
        for other in [1, 2] {
            let centres = Centres::of(&cube, gathering, cube.marks((colours + other) % 3), is_odd);
            if left == moves.least_second
                && self.second.promising(centres, 0).is_some()
                && is_split(places.simd_into(self.simd))
            {
                self.found.push((path, cube));
            }
            for left in if left == moves.least_second { 1 } else { left }..=left {
                if let Some(promising) = self.second.promising(centres, left) {
                    self.split(centres, &places, promising & choices, left)?;
                }
            }
        }
        Ok(())
    }

    /// `places` has each wing's place.
    fn split(&mut self, centres: Centres, places: &Wings, choices: u64, left: usize) -> Result<(), Halt> {
        let (simd, second, moves) = (self.simd, self.second, self.moves);
        simd.vectorize(
            #[inline(always)]
            || {
                let places = u8x32::simd_from(simd, *places);
                if left == 1 {
                    self.end(places, choices);
                    return Ok(());
                }
                for step in bits(choices & moves.affordable(left - 1)) {
                    self.count(1)?;
                    let (centres, left) = (second.after(centres, step), left - moves.cost(step));
                    let choices = second.promising(centres, left).unwrap_or(0) & moves.successors(Some(step));
                    let places = self.moved(places, step);
                    self.steps[1].push(step as u8);
                    if left == 1 {
                        self.end(places, choices);
                    } else if choices != 0 {
                        self.split(centres, &places.into(), choices, left)?;
                    }
                    self.steps[1].pop();
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn moved(&self, places: u8x32<S>, step: usize) -> u8x32<S> {
        u8x32::simd_from(self.simd, self.opening.destinations[step % 32]).swizzle_dyn(places)
    }

    /// Tries the last move. With one left, the table promises just those that end in its goal.
    #[inline(always)]
    fn end(&mut self, places: u8x32<S>, choices: u64) {
        for step in bits(choices & self.endings) {
            if is_split(self.moved(places, step)) {
                self.keep(step as u8);
            }
        }
    }

    #[cold]
    fn keep(&mut self, ending: u8) {
        let (Opening { moves, steps, .. }, (cube, path)) = (self.opening, self.gathered);
        let own = Vec::from_iter(self.steps[1].iter().map(|&step| steps[usize::from(step)]));
        let (cube, path) = (self.after(cube, &own), path.then(1, &own, &moves.first));
        for last in steps[ending.into()..][..2].chunks(1) {
            self.found.push((path.then(1, last, &moves.first), self.after(cube, last)));
        }
    }

    fn after(&self, cube: Cube4, steps: &[u8]) -> Cube4 {
        cube.after(steps.iter().map(|&step| self.opening.moves.first.moves()[usize::from(step)]))
    }

    #[inline(always)]
    fn count(&mut self, phase: usize) -> Result<(), Halt> {
        self.nodes[phase] += 1;
        if self.nodes[phase].is_multiple_of(NODES_PER_CHECK) {
            (self.check)(self.found.len())
        } else {
            Ok(())
        }
    }
}

/// The unused places pass too, for they lie in their own lanes.
#[inline(always)]
fn is_split<S: Simd>(places: u8x32<S>) -> bool {
    const HALF: u64 = 0x10 * EACH_BYTE;
    let [a, b, c, d]: [u64; 4] = places.bitcast::<u64x4<S>>().into();
    (a ^ c) & (b ^ d) & HALF == HALF && ((a ^ b) & HALF).count_ones().is_multiple_of(2)
}
