//! The graph that a census walks: its moves, and the symmetries that keep them.

use cubewright_cube::{Amount, Face, Metric, Move, Size, Subgroup, Symmetry};
use cubewright_notation::Alg;

use crate::Error;
use crate::sequences::positions;

/// A puzzle, with its moves in a metric. Each of them costs 1.
#[derive(Clone, Debug)]
pub struct Group {
    pub(super) size: Size,
    pub(super) moves: Vec<Move>,
    /// Whether two positions are one if they differ only in how the cube is held.
    pub(super) up_to_rotation: bool,
    pub(super) has_edges: bool,
    /// The 4x4x4's positions have none, for its centres look alike.
    pub(super) has_inverses: bool,
    /// No fewer than its positions.
    pub(super) order: f64,
}

impl Group {
    /// One with no moves yet, if a census can be taken of that size in that metric.
    fn empty(size: Size, metric: Metric) -> Result<Group, Error> {
        if size > Size::FOUR {
            return Err(Error::Usage(format!("a census is for sizes 2 to 4; for a {size}, see estimate")));
        }
        if matches!(metric, Metric::Atm | Metric::Aqtm) {
            return Err(Error::Usage(format!(
                "a census is of single moves, and {metric} counts several as one"
            )));
        }
        let has_inverses = size < Size::FOUR;
        Ok(Group {
            size,
            moves: Vec::new(),
            up_to_rotation: false,
            has_edges: true,
            has_inverses,
            order: 1.0,
        })
    }

    /// The whole cube of that size, however it is held.
    pub fn whole(size: Size, metric: Metric) -> Result<Group, Error> {
        let mut group = Group { up_to_rotation: true, ..Group::empty(size, metric)? };
        group.order = num_traits::ToPrimitive::to_f64(&positions(size)).unwrap_or(f64::INFINITY);
        for (width, first) in
            (0..size.layers() as u8).flat_map(|width| (0..2).map(move |first| (width, first)))
        {
            let blocks =
                Face::ALL.map(|face| Move { face, first, last: first + width, amount: Amount::Clockwise });
            let fits = |block: &Move| usize::from(block.last) < size.layers();
            blocks.into_iter().filter(fits).for_each(|block| group.add_powers(block, metric));
        }
        Ok(group)
    }

    /// The 3x3x3's corners, among centres that stay.
    pub fn corners(metric: Metric) -> Result<Group, Error> {
        let faces = Face::ALL.map(|face| Move::outer(face, Amount::Clockwise));
        Ok(Group { size: Size::THREE, has_edges: false, ..Group::generated(Size::MIN, &faces, metric)? })
    }

    /// What these moves and their powers can do.
    pub fn generated(size: Size, generators: &[Move], metric: Metric) -> Result<Group, Error> {
        let mut group = Group::empty(size, metric)?;
        for &generator in generators {
            let cost = metric.cost(size, generator);
            if cost == 0 {
                return Err(Error::Usage(format!("a generator must not turn the whole {size}")));
            }
            if cost != 1 {
                let others = if metric == Metric::Qtm {
                    [Metric::Ssqtm, Metric::Htm, Metric::Stm]
                } else {
                    [Metric::Htm, Metric::Stm, Metric::Sstm]
                };
                let other = others.iter().find(|other| other.cost(size, generator) == 1);
                return Err(Error::Usage(format!(
                    "a census is of moves that cost 1, and {} costs {cost} in {metric}{}",
                    Alg::new(size, vec![generator]),
                    other.map_or(String::new(), |other| format!("; try --metric {other}"))
                )));
            }
            group.add_powers(generator, metric);
        }
        if !(1..64).contains(&group.moves.len()) {
            return Err(Error::Usage(
                "a group has from 1 to 63 moves, with the powers of its generators".into(),
            ));
        }
        let order = Subgroup::new(size, &group.moves, |place| place).order();
        Ok(Group { order: order.map_or(f64::INFINITY, |order| order as f64), ..group })
    }

    /// The moves. Of several that differ only by a rotation, a whole cube has one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn add_powers(&mut self, generator: Move, metric: Metric) {
        for amount in Amount::ALL {
            let power = Move { amount, ..generator };
            let is_power = amount == Amount::Half || generator.amount != Amount::Half;
            if is_power && metric.cost(self.size, power) == 1 && self.index(power).is_none() {
                self.moves.push(power);
            }
        }
    }

    /// A move's axis, and how far it turns each layer.
    fn effect(&self, turn: Move) -> (Face, [usize; 4]) {
        let turn = turn.from_positive_face(self.size);
        let quarters = |layer: usize| if turn.layers().contains(&layer) { turn.amount.quarters() } else { 0 };
        let held = if self.up_to_rotation { quarters(0) } else { 0 };
        (turn.face, std::array::from_fn(|layer| (quarters(layer.min(self.size.layers() - 1)) + 4 - held) % 4))
    }

    pub(super) fn index(&self, turn: Move) -> Option<usize> {
        self.moves.iter().position(|&known| self.effect(known) == self.effect(turn))
    }

    /// For each move: where a symmetry takes it, as a mask, unless it takes one out of the group.
    pub(super) fn mapped(&self, symmetry: Symmetry) -> Option<Vec<u64>> {
        self.moves.iter().map(|&turn| Some(1 << self.index(symmetry.map_move(turn))?)).collect()
    }

    pub(super) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().filter(|&symmetry| self.mapped(symmetry).is_some())
    }

    /// For each move, the index of the one that undoes it.
    pub(super) fn inverses(&self) -> Vec<usize> {
        self.moves.iter().filter_map(|turn| self.index(turn.inverse())).collect()
    }

    /// For each move, those that are at most one move from it: if it leads nearer, they lead no farther.
    pub(super) fn kin(&self) -> Vec<u64> {
        let kin = |&turn: &Move| {
            let others = Amount::ALL.map(|amount| self.index(Move { amount, ..turn }));
            let all = others.into_iter().try_fold(0, |mask, other| Some(mask | 1 << other?));
            all.unwrap_or(0)
        };
        self.moves.iter().map(kin).collect()
    }

    pub(super) fn has_only_face_turns(&self) -> bool {
        self.size == Size::THREE && self.moves.iter().all(|&turn| turn.last == 0)
    }

    /// Whether it is known that no move keeps the distance: each is an odd permutation of the corners, and on
    /// the 2x2x2 a quarter turn of the whole cube is an even one.
    pub(super) fn is_bipartite(&self) -> bool {
        self.moves.iter().all(|turn| turn.first == 0 && turn.amount != Amount::Half)
    }

    /// How many sides a position has that moves can be made on.
    pub(super) fn sides(&self) -> usize {
        1 + usize::from(self.has_inverses)
    }
}
