//! The strokes and upright symmetries, laid out for the hot loops.
//!
//! A stroke is a face turn, or two parallel ones that cost less together than apart: 18 to 45 in all. Arrays have
//! 64 or 16 slots, so that an index needs a mask and no bounds check.

use std::array::from_fn;
use std::sync::Mutex;

use cubewright_cube::{Amount, Axis, Cube3, Face, Shuffles, Symmetry, Turn};
use cubewright_search::bits;

use super::pace::Pace;
use super::prices::Prices;

/// How many symmetries keep H.
pub const UPRIGHT: usize = 16;
const SLOTS: usize = 64;

/// A stroke's index as it is read from a table or a mask, where checking its range would cost too much. The face
/// turns come first, and those of H are all below 32.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Stroke(pub u8);

impl Stroke {
    /// No turn at all, which pads an ending.
    pub const GAP: Stroke = Stroke(SLOTS as u8 - 1);

    /// The strokes of a mask, lowest first.
    #[inline(always)]
    pub fn all_of(mask: u64) -> impl Iterator<Item = Stroke> {
        bits(mask).map(|index| Stroke(index as u8))
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        usize::from(self.0) % SLOTS
    }
}

impl From<Turn> for Stroke {
    fn from(turn: Turn) -> Stroke {
        Stroke(turn.index() as u8)
    }
}

/// What came before a node, which decides the strokes that may come next.
#[derive(Clone, Copy)]
pub struct After(pub u8);

impl After {
    pub const NOTHING: After = After(Stroke::GAP.0);

    #[inline(always)]
    pub fn stroke(last: Stroke) -> After {
        After(last.0)
    }

    /// The end of phase 1. Parallel strokes may follow in either order: `L R2` is found a round earlier than `R2 L`.
    #[inline(always)]
    pub fn phase_1(last: Stroke) -> After {
        After(last.0 | SLOTS as u8)
    }
}

/// A face that must not turn, as a node's cube is held, or none.
#[derive(Clone, Copy)]
pub struct Barred(pub u8);

impl From<Option<Face>> for Barred {
    fn from(face: Option<Face>) -> Barred {
        Barred(face.map_or(Face::ALL.len(), Face::index) as u8)
    }
}

/// Which strokes may come next, as masks of strokes seen through each upright symmetry.
pub struct Rule(Box<[[u64; UPRIGHT]; 2 * SLOTS]>);

impl Rule {
    #[inline(always)]
    pub fn allowed(&self, after: After, symmetry: usize) -> u64 {
        self.0[usize::from(after.0) % (2 * SLOTS)][symmetry % UPRIGHT]
    }
}

/// Whether a turn is one of the ten that generate H.
pub fn is_in_h(turn: Turn) -> bool {
    turn.face().axis() == Axis::UD || turn.amount() == Amount::Half
}

/// Each stroke's turns, with that of U, R or F first.
fn strokes(prices: Prices) -> Vec<Vec<Turn>> {
    let pairs = Turn::all().filter(|turn| turn.face().is_positive());
    let pairs = pairs.flat_map(|a| Amount::ALL.map(|amount| [a, Turn::new(a.face().opposite(), amount)]));
    let saves = |a, b| prices.of_pair(a, b) < prices.of_turn(a) + prices.of_turn(b);
    // `R L` is a stroke if `R L'` is, or the last turn of phase 1 could not stand for its inverse.
    let mut pairs: Vec<_> = pairs.filter(|&[a, b]| saves(a, b) || saves(a, b.inverse())).collect();
    pairs.sort_by_key(|pair| !pair.iter().copied().all(is_in_h));
    Turn::all().map(|turn| vec![turn]).chain(pairs.into_iter().map(Vec::from)).collect()
}

pub struct Turns {
    pub prices: Prices,
    strokes: Vec<Vec<Turn>>,
    /// Each cost that a stroke has, dearest first, with the mask of those strokes.
    pub by_cost: Vec<(usize, u64)>,
    /// Whether the odd permutations are just the strokes of odd cost.
    pub shows_parity: bool,
    costs: [u8; SLOTS],
    cubes: [Cube3; SLOTS],
    permutations: [Cube3; SLOTS],
    squares: [Cube3; SLOTS],
    inverses: [Stroke; SLOTS],
    mapped: [[Stroke; SLOTS]; UPRIGHT],
    unmapped: [[Stroke; SLOTS]; UPRIGHT],
    symmetries: [Shuffles; UPRIGHT],
    barred: [[Barred; UPRIGHT]; 8],
    open: [[u64; UPRIGHT]; 8],
    pub any: Rule,
    pub inside_h: Rule,
    /// The stroke next to the run in H is not in H. It can be made either way round, for `X` and `X'` differ by
    /// `X2`, which is in H; so only one of the two is searched.
    pub beside_h: Rule,
    pub pace: Pace,
}

impl Turns {
    pub fn of(prices: Prices) -> &'static Turns {
        static MADE: Mutex<Vec<&Turns>> = Mutex::new(Vec::new());
        let mut made = MADE.lock().expect("no thread has panicked");
        let place = made.iter().take_while(|turns| turns.prices != prices).count();
        if place == made.len() {
            made.push(Box::leak(Box::new(Turns::new(prices))));
        }
        made[place]
    }

    fn new(prices: Prices) -> Turns {
        let (strokes, symmetry) = (strokes(prices), Symmetry::from_index);
        let turns = |slot: usize| strokes.get(slot).map_or(&[][..], Vec::as_slice);
        let find = |wanted: &dyn Fn(Turn) -> Turn, slot| match *turns(slot) {
            [turn] => Some(wanted(turn).into()),
            [a, b] => pair(&strokes, wanted(a), wanted(b)),
            _ => None,
        };
        let images = |map: &dyn Fn(Turn) -> Turn| from_fn(|slot| find(map, slot).unwrap_or(Stroke::GAP));
        let mapped: [[Stroke; SLOTS]; UPRIGHT] = from_fn(|s| images(&|turn| turn.mapped(symmetry(s))));
        let inverses: [Stroke; SLOTS] = images(&Turn::inverse);
        let mask = |wanted: &dyn Fn(usize) -> bool| {
            (0..strokes.len()).filter(|&slot| wanted(slot)).map(|slot| 1_u64 << slot).sum::<u64>()
        };
        let seen =
            |mask| mapped.each_ref().map(|images| bits(mask).map(|slot| 1 << images[slot].slot()).sum());
        let follows = |after: usize, next: usize| match (turns(after % SLOTS), turns(next)) {
            (&[a], &[b]) if a.face() == b.face().opposite() => {
                pair(&strokes, a, b).is_none() && (after >= SLOTS || a.face().is_positive())
            }
            (last, next) => last.first().is_none_or(|last| last.face().axis() != next[0].face().axis()),
        };
        let is_used = |after: usize| after % SLOTS < strokes.len() || after == usize::from(After::NOTHING.0);
        let next: [[u64; UPRIGHT]; 2 * SLOTS] =
            from_fn(
                |after| if is_used(after) { seen(mask(&|next| follows(after, next))) } else { [0; UPRIGHT] },
            );
        let rule = |wanted: u64| {
            let wanted = seen(wanted);
            Rule(Box::new(next.map(|next| from_fn(|s| next[s] & wanted[s]))))
        };
        let inside = mask(&|slot| turns(slot).iter().copied().all(is_in_h));
        let (any, inside_h) = (rule(mask(&|_| true)), rule(inside));
        let beside_h = rule(!inside & mask(&|slot| slot < inverses[slot].slot()));
        let costs: [u8; SLOTS] = from_fn(|slot| prices.length(turns(slot)) as u8);
        let by_cost = (1..=costs.into_iter().max().unwrap_or(0)).rev();
        let by_cost = by_cost.map(|cost| (cost.into(), mask(&|slot| costs[slot] == cost)));
        let cubes: [Cube3; SLOTS] = from_fn(|slot| Cube3::SOLVED.after(turns(slot).iter().copied()));
        let face = |barred: usize| Face::ALL.get(barred).copied();
        let is_open = |barred, slot| turns(slot).iter().all(|turn| Some(turn.face()) != face(barred));
        Turns {
            prices,
            by_cost: by_cost.filter(|&(_, mask)| mask != 0).collect(),
            shows_parity: cubes.iter().zip(costs).all(|(cube, cost)| cube.is_odd() == (cost % 2 == 1)),
            permutations: cubes.map(|cube| cube.unoriented()),
            squares: cubes.map(|cube| cube * cube),
            unmapped: from_fn(|s| mapped[symmetry(s).inverse().index()]),
            symmetries: from_fn(|s| symmetry(s).into()),
            barred: from_fn(|barred| from_fn(|s| face(barred).map(|face| symmetry(s).face(face)).into())),
            open: from_fn(|barred| seen(mask(&|slot| is_open(barred, slot)))),
            pace: Pace::new(&costs[..strokes.len()], [&any, &beside_h, &inside_h]),
            strokes,
            costs,
            cubes,
            inverses,
            mapped,
            any,
            inside_h,
            beside_h,
        }
    }

    /// How many strokes there are.
    pub fn count(&self) -> usize {
        self.strokes.len()
    }

    /// A stroke's turns. A gap has none.
    pub fn of_stroke(&self, stroke: Stroke) -> &[Turn] {
        self.strokes.get(stroke.slot()).map_or(&[], Vec::as_slice)
    }

    /// The strokes whose costs pass a test.
    #[inline(always)]
    pub fn costing(&self, test: impl Fn(usize) -> bool) -> u64 {
        self.by_cost.iter().filter(|&&(cost, _)| test(cost)).map(|&(_, mask)| mask).sum()
    }

    #[inline(always)]
    pub fn cost(&self, stroke: Stroke) -> usize {
        self.costs[stroke.slot()].into()
    }

    #[inline(always)]
    pub fn cube(&self, stroke: Stroke) -> &Cube3 {
        &self.cubes[stroke.slot()]
    }

    /// The stroke without its twists and flips.
    #[inline(always)]
    pub fn permutation(&self, stroke: Stroke) -> &Cube3 {
        &self.permutations[stroke.slot()]
    }

    /// The stroke twice over, which makes it its inverse.
    #[inline(always)]
    pub fn square(&self, stroke: Stroke) -> &Cube3 {
        &self.squares[stroke.slot()]
    }

    #[inline(always)]
    pub fn inverse(&self, stroke: Stroke) -> Stroke {
        self.inverses[stroke.slot()]
    }

    #[inline(always)]
    pub fn mapped(&self, symmetry: usize, stroke: Stroke) -> Stroke {
        self.mapped[symmetry % UPRIGHT][stroke.slot()]
    }

    /// The stroke that the symmetry maps to this one.
    #[inline(always)]
    pub fn unmapped(&self, symmetry: usize, stroke: Stroke) -> Stroke {
        self.unmapped[symmetry % UPRIGHT][stroke.slot()]
    }

    #[inline(always)]
    pub fn symmetry(&self, symmetry: usize) -> &Shuffles {
        &self.symmetries[symmetry % UPRIGHT]
    }

    #[inline(always)]
    pub fn mapped_face(&self, symmetry: usize, barred: Barred) -> Barred {
        self.barred[usize::from(barred.0) % 8][symmetry % UPRIGHT]
    }

    /// The strokes that leave a face alone, seen through a symmetry.
    #[inline(always)]
    pub fn open(&self, barred: Barred, symmetry: usize) -> u64 {
        self.open[usize::from(barred.0) % 8][symmetry % UPRIGHT]
    }
}

/// The stroke of these two turns, if they are one.
fn pair(strokes: &[Vec<Turn>], a: Turn, b: Turn) -> Option<Stroke> {
    let place = strokes[Turn::COUNT..].iter().position(|turns| *turns == [a.min(b), a.max(b)])?;
    Some(Stroke((Turn::COUNT + place) as u8))
}
