use cubewright_cube::{Cube3, Move, Stickers, Symmetry, Turn};

use crate::{Coordinate, Graph, MoveSet};

/// A model of the puzzle that coordinates can be read from.
pub trait State: Clone + Sync {
    /// The state after a move.
    fn moved(&self, turn: Move) -> Self;

    /// The state that the symmetry makes of this one.
    fn seen_through(&self, symmetry: Symmetry) -> Self;
}

/// Takes face turns only.
impl State for Cube3 {
    fn moved(&self, turn: Move) -> Self {
        assert_eq!(turn.last, 0, "a Cube3 has no slices");
        self.after([Turn::of_face(turn)])
    }

    fn seen_through(&self, symmetry: Symmetry) -> Self {
        self.mapped(symmetry)
    }
}

/// Takes any move on any size. Labels are kept under a symmetry, so they should mark sets of stickers that
/// it keeps.
impl<T: Copy + Eq + Sync> State for Stickers<T> {
    fn moved(&self, turn: Move) -> Self {
        self.after(&[turn])
    }

    fn seen_through(&self, symmetry: Symmetry) -> Self {
        self.mapped(symmetry)
    }
}

/// What each move does to each value of a coordinate.
///
/// It is found by exploring from one state, so a coordinate needs no way back from a value to a state.
#[derive(Debug)]
pub struct MoveTable<S> {
    coordinate: Coordinate<S>,
    start: usize,
    moves: Vec<Move>,
    costs: Vec<u8>,
    examples: Vec<Option<S>>,
    next: Vec<u32>,
}

impl<S: State> MoveTable<S> {
    /// Tabulates the values that `moves` reach from `start`. No move leads to or from any other.
    pub fn new(coordinate: Coordinate<S>, start: S, moves: &MoveSet) -> Self {
        let (width, first) = (moves.moves().len(), (coordinate.of)(&start));
        let mut next: Vec<u32> = (0..coordinate.count * width).map(|i| (i / width) as u32).collect();
        // The examples would say what has been seen, but do not fit the cache.
        let (mut examples, mut seen) = (vec![None; coordinate.count], vec![false; coordinate.count]);
        (examples[first], seen[first]) = (Some(start), true);
        let mut unexplored = vec![first];
        while let Some(value) = unexplored.pop() {
            let state: S = examples[value].clone().expect("a value is queued with its example");
            for (slot, &turn) in next[value * width..].iter_mut().zip(moves.moves()) {
                let child = state.moved(turn);
                let reached = (coordinate.of)(&child);
                *slot = reached as u32;
                if !std::mem::replace(&mut seen[reached], true) {
                    examples[reached] = Some(child);
                    unexplored.push(reached);
                }
            }
        }
        MoveTable {
            coordinate,
            start: first,
            moves: moves.moves().into(),
            costs: moves.costs().into(),
            examples,
            next,
        }
    }

    /// The value of the state that the table was explored from.
    pub fn start(&self) -> usize {
        self.start
    }

    /// A state's value.
    pub fn value(&self, state: &S) -> usize {
        (self.coordinate.of)(state)
    }

    /// Some state with this value, if it was reached.
    pub fn example(&self, value: usize) -> Option<&S> {
        self.examples[value].as_ref()
    }

    /// The value after each move.
    pub fn row(&self, value: usize) -> &[u32] {
        &self.next[value * self.costs.len()..][..self.costs.len()]
    }

    /// The value after each move of another table.
    pub(crate) fn row_as_in<'a>(&'a self, other: &'a Self, value: usize) -> impl Iterator<Item = usize> {
        let after = move |&turn| self.example(value).map_or(value, |state| self.value(&state.moved(turn)));
        other.moves.iter().map(after)
    }

    /// What a symmetry makes of a value. The coordinate must be one that it acts on.
    pub fn mapped(&self, value: usize, symmetry: Symmetry) -> usize {
        self.example(value).map_or(value, |state| self.value(&state.seen_through(symmetry)))
    }
}

impl<S: State> Graph for MoveTable<S> {
    fn vertices(&self) -> usize {
        self.coordinate.count
    }

    fn costs(&self) -> &[u8] {
        &self.costs
    }

    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.row(vertex).iter().map(|&next| next as usize)
    }
}
