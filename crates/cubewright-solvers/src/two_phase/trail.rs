//! The turns that led to a node, and the solution that they make.

use cubewright_cube::{Cube3, Size, Symmetry, Turn, simplify};

use super::endings::Ending;
use super::turns::{After, TurnByte, Turns};

/// The longest solution that is looked for.
pub const MOST_TURNS: usize = 28;

/// One of six equivalent problems: the cube or its inverse, with one of the three axes upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    /// The first three are of the cube itself.
    pub const ALL: [Direction; 6] =
        [Direction(0), Direction(1), Direction(2), Direction(3), Direction(4), Direction(5)];

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn is_inverse(self) -> bool {
        self.0 >= 3
    }

    pub fn rotation(self) -> Symmetry {
        Symmetry::ABOUT_CORNER[self.index() % 3]
    }
}

/// A cube and how it was reached, in one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Node {
    pub cube: Cube3,
    pub trail: Trail,
}

impl Default for Node {
    fn default() -> Node {
        Node { cube: Cube3::SOLVED, trail: Trail::new(Direction::default(), 0) }
    }
}

/// The premoves, last first, then phase 1, then phase 2, and a few bytes about them. A turn's place is the
/// cost of those before it.
///
/// It is one array so that it is copied as one vector. Its length is that of every node in its queue, and is
/// not kept here.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Trail([u8; 32]);

const AFTER: usize = MOST_TURNS;
/// The cost of the premoves, and above it the direction.
const ORIGIN: usize = MOST_TURNS + 1;
/// The place where the ending of phase 1 starts, and above it the symmetry that turns are seen through from there.
const VIEW: usize = MOST_TURNS + 2;
const REVERSED: usize = MOST_TURNS + 3;

/// Which of the quarter turns beside the run in H are made the other way round.
#[derive(Clone, Copy)]
pub struct Reversed {
    pub last_turn: bool,
    pub premove: bool,
}

impl Trail {
    pub fn new(direction: Direction, premoves: usize) -> Trail {
        let mut trail = Trail([0; 32]);
        (trail.0[AFTER], trail.0[ORIGIN]) = (After::NOTHING.0, premoves as u8 | direction.0 << 4);
        trail
    }

    #[inline(always)]
    pub fn after(&self) -> After {
        After(self.0[AFTER])
    }

    #[inline(always)]
    pub fn set_after(&mut self, after: After) {
        self.0[AFTER] = after.0;
    }

    /// The premove that stands next to the run in H.
    #[inline(always)]
    pub fn inner_premove(&self) -> Option<TurnByte> {
        (self.0[ORIGIN] % 16).checked_sub(1).map(|place| TurnByte(self.0[usize::from(place) % 32]))
    }

    #[inline(always)]
    pub fn put(&mut self, place: usize, turn: TurnByte) {
        self.0[place % 32] = turn.0;
        self.set_after(After::turn(turn));
    }

    #[inline(always)]
    pub fn set_view(&mut self, place: usize, symmetry: u8) {
        self.0[VIEW] = place as u8 | symmetry << 4;
    }

    #[inline(always)]
    pub fn put_ending(&mut self, place: usize, ending: &Ending, reversed: Reversed) {
        self.0[place % 16..][..ending.len()].copy_from_slice(ending);
        self.0[REVERSED] = u8::from(reversed.last_turn) | u8::from(reversed.premove) << 1;
    }

    /// The solution of the cube itself, given the cost of all its turns, and of those before phase 2.
    ///
    /// If turns merge where parts meet, there is none: the shorter word is found in its own right.
    pub fn solution(&self, table: &Turns, length: usize, outside: usize) -> Option<Solution> {
        let (premoves, direction) = (usize::from(self.0[ORIGIN] % 16), Direction(self.0[ORIGIN] / 16));
        let upright = direction.rotation().inverse();
        let unviewed = Symmetry::from_index((self.0[VIEW] / 16).into()).inverse().then(upright);
        let turn = |place: usize| {
            let reversed = place + 1 == outside && self.0[REVERSED] & 1 != 0
                || place + 1 == premoves && self.0[REVERSED] & 2 != 0;
            let back = if place < (self.0[VIEW] % 16).into() { upright } else { unviewed };
            let turn = TurnByte(self.0[place]).turn().mapped(back);
            if reversed != direction.is_inverse() { turn.inverse() } else { turn }
        };
        let mut turns = Vec::with_capacity(length);
        let mut take = |part, places: std::ops::Range<usize>| {
            let next = |&place: &usize| Some(place + table.cost(TurnByte(self.0[place])));
            let before = turns.len();
            turns.extend(
                std::iter::successors(Some(places.start), next)
                    .take_while(|&place| place < places.end)
                    .map(turn),
            );
            (part, turns.len() - before)
        };
        let mut parts = [
            take(Part::Phase1, premoves..outside),
            take(Part::Phase2, outside..length),
            take(Part::Premoves, 0..premoves),
        ];
        let last = turns.len() - parts[2].1;
        turns[last..].reverse();
        if direction.is_inverse() {
            parts.reverse();
            turns.reverse();
        }
        let merges = simplify(Size::THREE, turns.iter().map(|turn| turn.to_move())).len() < turns.len();
        (!merges).then_some(Solution { turns, length, parts })
    }
}

/// A part of a two-phase solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The turns that the search for a way into H found.
    Phase1,
    /// The run of turns that are all in H, about one of the three axes.
    Phase2,
    /// The turns on the other side of that run, which the search made before the scramble.
    Premoves,
}

/// Turns that solve a cube. No two cancel or merge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The turns.
    pub turns: Vec<Turn>,
    /// What they cost.
    pub length: usize,
    /// Its parts in order, with their numbers of turns. One found by way of the inverse cube has phase 1 last.
    pub parts: [(Part, usize); 3],
}
