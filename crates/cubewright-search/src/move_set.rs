//! Which moves a search may make, what they cost, and the automaton of canonical sequences.
//!
//! In a canonical sequence no two moves merge, and parallel moves stand in one order. Every sequence
//! equals a canonical one that costs no more, so a search needs no others: 13.35 a step on the 3x3x3, not 18.

use cubewright_cube::{Amount, Face, Metric, Move, Size, Turn};

/// Up to 64 moves with their costs. A move is known by its index, and a set of them is a mask.
#[derive(Clone, Debug)]
pub struct MoveSet {
    moves: Vec<Move>,
    costs: Vec<u8>,
    successors: Vec<u64>,
    /// For each cost up to the greatest, the moves that cost no more.
    affordable: Vec<u64>,
}

impl MoveSet {
    /// The generators and their powers: `R` brings `R2` and `R'`, and `R2` only itself.
    ///
    /// # Panics
    ///
    /// If that makes more than 64 moves, or one that costs nothing.
    pub fn new(size: Size, generators: impl IntoIterator<Item = Move>, cost: impl Fn(Move) -> usize) -> Self {
        let mut moves: Vec<Move> = Vec::new();
        for generator in generators {
            let amounts = if generator.amount == Amount::Half { &[Amount::Half][..] } else { &Amount::ALL };
            for power in amounts.iter().map(|&amount| Move { amount, ..generator }) {
                if !moves.iter().any(|known| known.from_positive_face(size) == power.from_positive_face(size))
                {
                    moves.push(power);
                }
            }
        }
        assert!(moves.len() <= 64, "a move set has at most 64 moves");
        let costs = moves.iter().map(|&turn| u8::try_from(cost(turn)).ok().filter(|&cost| cost > 0));
        let costs: Vec<u8> = costs.collect::<Option<_>>().expect("a move costs from 1 to 255");
        let block = |turn: Move| {
            let turn = turn.from_positive_face(size);
            (turn.face, (turn.first, turn.last))
        };
        let successors = |&last: &Move| {
            let may_follow = |next| block(next).0 != block(last).0 || block(next).1 > block(last).1;
            moves.iter().rev().fold(0, |mask, &next| mask << 1 | u64::from(may_follow(next)))
        };
        let within = |most| costs.iter().rev().fold(0, |mask, &cost| mask << 1 | u64::from(cost <= most));
        let affordable = (0..=costs.iter().copied().max().unwrap_or(1)).map(within).collect();
        MoveSet { successors: moves.iter().map(successors).collect(), affordable, costs, moves }
    }

    /// The group that some face turns of the 3x3x3 generate, with the costs of a metric.
    pub fn of_turns(generators: impl IntoIterator<Item = Turn>, metric: Metric) -> Self {
        let cost = |turn| metric.cost(Size::THREE, turn);
        MoveSet::new(Size::THREE, generators.into_iter().map(Turn::to_move), cost)
    }

    /// All 18 face turns of the 3x3x3. A move's index is its [`Turn::index`].
    pub fn face_turns(metric: Metric) -> Self {
        MoveSet::of_turns(Face::ALL.map(|face| Turn::new(face, Amount::Clockwise)), metric)
    }

    /// The moves, by index.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Their costs, by index.
    pub fn costs(&self) -> &[u8] {
        &self.costs
    }

    /// One move's cost.
    #[inline(always)]
    pub fn cost(&self, index: usize) -> usize {
        self.costs[index].into()
    }

    /// The greatest cost of a move.
    #[inline(always)]
    pub(crate) fn dearest(&self) -> usize {
        self.affordable.len() - 1
    }

    /// The moves that cost at most that much.
    #[inline(always)]
    pub fn affordable(&self, cost: usize) -> u64 {
        self.affordable[cost.min(self.dearest())]
    }

    /// The moves that may follow `last` in a canonical sequence, or start one.
    #[inline(always)]
    pub fn successors(&self, last: Option<usize>) -> u64 {
        last.map_or(((1_u128 << self.moves.len()) - 1) as u64, |last| self.successors[last])
    }
}
