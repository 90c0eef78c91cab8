//! The moves of each phase, in each metric.

use std::sync::LazyLock;

use cubewright_cube::{Face, Metric, Move, Size};
use cubewright_search::MoveSet;

use crate::Turning;
use crate::sequence::declared_for;

/// The metrics in which a 4x4x4 is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// Each turn of an outer block is 1.
    Blocks,
    /// Each quarter turn of a single layer is 1.
    Slices,
}

/// The axis that phase 1 gathers its centres on, and that phase 2 may then turn inner layers about. F's axis
/// needs no case of its own, for it is U's in a mirror.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gathering {
    OnRight,
    OnUp,
}

impl Gathering {
    pub const ALL: [Gathering; 2] = [Gathering::OnRight, Gathering::OnUp];

    pub fn face(self) -> Face {
        [Face::R, Face::U][self as usize]
    }
}

/// Phase 3's moves come first in the others' sets, so they have one index in all.
pub struct Moves {
    pub first: MoveSet,
    /// For each gathering.
    pub second: [MoveSet; 2],
    pub third: MoveSet,
    /// Phase 1 is not carried on where it would leave phase 2 less than this: such nodes cost more than they yield.
    pub least_second: usize,
}

impl Moves {
    /// A move's index among phase 1's.
    pub fn step(&self, turn: Move) -> u8 {
        let is_other =
            |other: &&Move| other.from_positive_face(Size::FOUR) != turn.from_positive_face(Size::FOUR);
        self.first.moves().iter().take_while(is_other).count() as u8
    }
}

impl Counting {
    /// Both.
    pub const ALL: [Counting; 2] = [Counting::Blocks, Counting::Slices];

    /// The metric.
    pub const fn metric(self) -> Metric {
        [Metric::Htm, Metric::Ssqtm][self as usize]
    }

    /// What it makes of face turns.
    pub const fn turning(self) -> Turning {
        Turning::ALL[self as usize]
    }

    pub(super) fn moves(self) -> &'static Moves {
        // Dw is Uw with the cube held another way, so it is left out.
        static MOVES: LazyLock<[Moves; 2]> = LazyLock::new(|| {
            [
                Counting::Blocks.with("Uw2 Rw2 Fw2", ["Rw", "Uw", "Fw"]),
                Counting::Slices.with("2U2 2D2 2R2 2L2 2F2 2B2", ["2R 2L", "2U 2D", "2F 2B"]),
            ]
        });
        &MOVES[self as usize]
    }

    fn with(self, halves: &str, [right, up, front]: [&str; 3]) -> Moves {
        let set = |more: &str| self.set_of(&format!("U D F B R2 L2 {halves} {more}"));
        let second = [right, up].map(|inner| set(&format!("R L {inner}")));
        Moves {
            first: set(&format!("R L {right} {up} {front}")),
            second,
            third: set(""),
            least_second: [6, 7][self as usize],
        }
    }

    pub(super) fn set_of(self, generators: &str) -> MoveSet {
        MoveSet::new(Size::FOUR, declared_for(Size::FOUR, generators), |turn| {
            self.metric().cost(Size::FOUR, turn)
        })
    }
}
