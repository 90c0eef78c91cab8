//! The turns that led to a node, and the solution that they make.

use cubewright_cube::{Cube3, Face, Size, Symmetry, Turn, simplify};

use super::endings::Ending;
use super::turns::{After, Barred, Stroke, Turns};

/// How many strokes a trail holds.
pub const PLACES: usize = 28;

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
        Node { cube: Cube3::SOLVED, trail: Trail::new(Direction::default(), None) }
    }
}

/// The premoves, last first, then phase 1, then phase 2, and a few bytes about them. A stroke's place is the cost of
/// those before it, in cheapest strokes; but an ending's stand side by side.
///
/// It is one array so that it is copied as one vector. Its cost is that of every node in its queue, and is not kept
/// here. So a whole batch writes at one place, and no store's address waits for a load.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Trail([u8; 32]);

const AFTER: usize = PLACES;
/// The place after the last premove's, and above it the direction.
const ORIGIN: usize = PLACES + 1;
/// The place where the ending of phase 1 starts, and above it the symmetry that strokes are seen through from there.
const VIEW: usize = PLACES + 2;
/// The barred face, and above it what is reversed.
const BARRED: usize = PLACES + 3;

/// Which of the strokes beside the run in H are made the other way round.
#[derive(Clone, Copy)]
pub struct Reversed {
    pub last_turn: bool,
    pub premove: bool,
}

impl Trail {
    /// `barred` is a face of the cube itself.
    pub fn new(direction: Direction, barred: Option<Face>) -> Trail {
        let (mut trail, barred) = (Trail([0; 32]), barred.map(|face| direction.rotation().face(face)));
        (trail.0[AFTER], trail.0[ORIGIN], trail.0[BARRED]) =
            (After::NOTHING.0, direction.0 << 4, Barred::from(barred).0);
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

    #[inline(always)]
    pub fn barred(&self) -> Barred {
        Barred(self.0[BARRED])
    }

    /// The premove that stands next to the run in H.
    #[inline(always)]
    pub fn inner_premove(&self) -> Option<Stroke> {
        (self.0[ORIGIN] % 16).checked_sub(1).map(|place| Stroke(self.0[usize::from(place) % 32]))
    }

    #[inline(always)]
    pub fn put(&mut self, place: usize, stroke: Stroke) {
        self.0[place % 32] = stroke.0;
        self.set_after(After::stroke(stroke));
    }

    /// The premove at this place is the last. It and the first stroke of phase 1 are at opposite ends of the solution.
    #[inline(always)]
    pub fn end_premoves(&mut self, place: usize) {
        self.0[ORIGIN] |= place as u8 + 1;
        self.set_after(After::NOTHING);
    }

    #[inline(always)]
    pub fn set_view(&mut self, place: usize, symmetry: u8, barred: Barred) {
        (self.0[VIEW], self.0[BARRED]) = (place as u8 | symmetry << 4, barred.0);
    }

    #[inline(always)]
    pub fn put_ending(&mut self, place: usize, ending: &Ending, barred: Barred, reversed: Reversed) {
        self.0[place % 16..][..ending.len()].copy_from_slice(ending);
        self.0[BARRED] = barred.0 | u8::from(reversed.last_turn) << 3 | u8::from(reversed.premove) << 4;
    }

    /// The solution of the cube itself, given the cost of all its strokes, and of those before phase 2.
    ///
    /// If turns merge where parts meet, there is none: the shorter word is found in its own right.
    pub fn solution(&self, table: &Turns, length: usize, outside: usize) -> Option<Solution> {
        let (premoves, direction) = (usize::from(self.0[ORIGIN] % 16), Direction(self.0[ORIGIN] / 16));
        let (viewed, upright) = (usize::from(self.0[VIEW] % 16), direction.rotation().inverse());
        let unviewed = Symmetry::from_index((self.0[VIEW] / 16).into()).inverse().then(upright);
        let (mut turns, mut counts) = (Vec::with_capacity(PLACES), [0; 3]);
        let (mut spent, mut place) = (0, 0);
        while spent < length {
            let stroke = Stroke(self.0[place]);
            let part = usize::from(place >= premoves) + usize::from(spent >= outside);
            spent += table.cost(stroke).max(1);
            let reversed = spent == outside && self.0[BARRED] & 1 << 3 != 0
                || place + 1 == premoves && self.0[BARRED] & 1 << 4 != 0;
            let own = table
                .of_stroke(stroke)
                .iter()
                .map(|turn| turn.mapped(if place < viewed { upright } else { unviewed }));
            counts[part] += own.len();
            turns.extend(
                own.map(|turn| if reversed != direction.is_inverse() { turn.inverse() } else { turn }),
            );
            place = if place >= viewed && spent < outside { place + 1 } else { table.pace.place(spent) };
        }
        turns.rotate_left(counts[0]);
        let mut parts = [(Part::Phase1, counts[1]), (Part::Phase2, counts[2]), (Part::Premoves, counts[0])];
        let last = turns.len() - parts[2].1;
        turns[last..].reverse();
        if direction.is_inverse() {
            parts.reverse();
            turns.reverse();
        }
        let merges = simplify(Size::THREE, turns.iter().map(|turn| turn.to_move())).len() < turns.len();
        (!merges).then(|| Solution { length: table.prices.length(&turns), turns, parts })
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
