//! The face turns and upright symmetries, laid out for the hot loops.
//!
//! Arrays have 32 or 16 slots, so that an index needs a mask and no bounds check.

use std::array::from_fn;
use std::sync::OnceLock;

use cubewright_cube::{Amount, Axis, Cube3, Metric, Shuffles, Symmetry, Turn};
use cubewright_search::{MoveSet, bits};

use crate::Turning;

/// How many symmetries keep H.
pub const UPRIGHT: usize = 16;

/// A turn's index as it is read from a table or a mask, where checking its range would cost too much.
#[derive(Clone, Copy, Default)]
pub struct TurnByte(pub u8);

impl TurnByte {
    /// What follows a turn that costs 2, so that every turn's place is the cost before it.
    pub const GAP: TurnByte = TurnByte(31);

    /// The turns of a mask, lowest first.
    #[inline(always)]
    pub fn all_of(mask: u32) -> impl Iterator<Item = TurnByte> {
        bits(mask.into()).map(|index| TurnByte(index as u8))
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        usize::from(self.0) % 32
    }

    pub fn turn(self) -> Turn {
        Turn::from_index(self.slot())
    }
}

impl From<Turn> for TurnByte {
    fn from(turn: Turn) -> TurnByte {
        TurnByte(turn.index() as u8)
    }
}

/// What came before a node, which decides the turns that may come next.
#[derive(Clone, Copy)]
pub struct After(pub u8);

impl After {
    pub const NOTHING: After = After(Turn::COUNT as u8);

    #[inline(always)]
    pub fn turn(last: TurnByte) -> After {
        After(last.0)
    }

    /// The end of phase 1. Only its own face is barred: `L R2` is found a round earlier than `R2 L`.
    #[inline(always)]
    pub fn phase_1(last: TurnByte) -> After {
        After(After::NOTHING.0 + 1 + last.slot() as u8 / 3)
    }
}

/// Which turns may come next, as masks of turns seen through each upright symmetry.
pub struct Rule([[u32; UPRIGHT]; 32]);

impl Rule {
    fn new(wanted: impl Fn(Turn) -> bool) -> Rule {
        let automaton = MoveSet::face_turns(Metric::Htm);
        Rule(from_fn(|after| {
            let follows = |next: Turn| match after.checked_sub(Turn::COUNT + 1) {
                Some(face) => next.face().index() != face,
                None => automaton.successors((after < Turn::COUNT).then_some(after)) >> next.index() & 1 == 1,
            };
            from_fn(|symmetry| {
                let allowed = Turn::all().filter(|&next| wanted(next) && follows(next));
                allowed.map(|next| 1 << next.mapped(Symmetry::from_index(symmetry)).index()).sum()
            })
        }))
    }

    #[inline(always)]
    pub fn allowed(&self, after: After, symmetry: usize) -> u32 {
        self.0[usize::from(after.0) % 32][symmetry % UPRIGHT]
    }
}

/// Whether a turn is one of the ten that generate H.
pub fn is_in_h(turn: Turn) -> bool {
    turn.face().axis() == Axis::UD || turn.amount() == Amount::Half
}

pub struct Turns {
    pub turning: Turning,
    /// The mask of those that cost 2. The others cost 1.
    pub dear: u32,
    cubes: [Cube3; 32],
    permutations: [Cube3; 32],
    half_turns: [Cube3; 32],
    inverses: [TurnByte; 32],
    mapped: [[TurnByte; 32]; UPRIGHT],
    unmapped: [[TurnByte; 32]; UPRIGHT],
    symmetries: [Shuffles; UPRIGHT],
    pub any: Rule,
    pub inside_h: Rule,
    /// The turn next to the run in H is a quarter turn of a side. It can be made either way round, for `X`
    /// and `X'` differ by `X2`, which is in H; so only the clockwise one is searched.
    pub beside_h: Rule,
}

impl Turns {
    pub fn of(turning: Turning) -> &'static Turns {
        static TURNS: [OnceLock<Turns>; 2] = [const { OnceLock::new() }; 2];
        TURNS[turning as usize].get_or_init(|| Turns::new(turning))
    }

    fn new(turning: Turning) -> Turns {
        let turn = |index| Turn::from_index(index % Turn::COUNT);
        let symmetry = Symmetry::from_index;
        let through = |symmetry| from_fn(|i| turn(i).mapped(symmetry).into());
        Turns {
            turning,
            dear: Turn::all()
                .filter(|&turn| turning.length(&[turn]) == 2)
                .map(|turn| 1 << turn.index())
                .sum(),
            cubes: from_fn(|i| Cube3::of_turn(turn(i))),
            permutations: from_fn(|i| {
                if i == TurnByte::GAP.slot() { Cube3::SOLVED } else { Cube3::of_turn(turn(i)).unoriented() }
            }),
            half_turns: from_fn(|i| Cube3::of_turn(Turn::new(turn(i).face(), Amount::Half))),
            inverses: from_fn(|i| turn(i).inverse().into()),
            mapped: from_fn(|s| through(symmetry(s))),
            unmapped: from_fn(|s| through(symmetry(s).inverse())),
            symmetries: from_fn(|s| symmetry(s).into()),
            any: Rule::new(|_| true),
            inside_h: Rule::new(is_in_h),
            beside_h: Rule::new(|turn| !is_in_h(turn) && turn.amount() == Amount::Clockwise),
        }
    }

    #[inline(always)]
    pub fn cost(&self, turn: TurnByte) -> usize {
        1 + (self.dear >> turn.slot() & 1) as usize
    }

    #[inline(always)]
    pub fn cube(&self, turn: TurnByte) -> &Cube3 {
        &self.cubes[turn.slot()]
    }

    /// The turn without its twists and flips.
    #[inline(always)]
    pub fn permutation(&self, turn: TurnByte) -> &Cube3 {
        &self.permutations[turn.slot()]
    }

    /// The half turn of the same face.
    #[inline(always)]
    pub fn half_turn(&self, turn: TurnByte) -> &Cube3 {
        &self.half_turns[turn.slot()]
    }

    #[inline(always)]
    pub fn inverse(&self, turn: TurnByte) -> TurnByte {
        self.inverses[turn.slot()]
    }

    #[inline(always)]
    pub fn mapped(&self, symmetry: usize, turn: TurnByte) -> TurnByte {
        self.mapped[symmetry % UPRIGHT][turn.slot()]
    }

    /// The turn that the symmetry maps to this one.
    #[inline(always)]
    pub fn unmapped(&self, symmetry: usize, turn: TurnByte) -> TurnByte {
        self.unmapped[symmetry % UPRIGHT][turn.slot()]
    }

    #[inline(always)]
    pub fn symmetry(&self, symmetry: usize) -> &Shuffles {
        &self.symmetries[symmetry % UPRIGHT]
    }
}
