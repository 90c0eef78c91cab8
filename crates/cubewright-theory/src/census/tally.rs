//! What is counted at one depth.

use cubewright_notation::Alg;
use serde::Serialize;

/// One depth of a census. It is serialised as the command line's JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Depth {
    /// The distance from solved.
    pub depth: usize,
    /// How many positions are that far.
    pub positions: u64,
    /// Their classes under the symmetries that keep the moves.
    pub classes: u64,
    /// Their classes under inversion too, if they have inverses.
    pub classes_with_inversion: Option<u64>,
    /// For each number of moves, from 0: the positions whose shortest sequences can end with that many.
    pub ends_with: Vec<u64>,
    /// Likewise for how they can start.
    pub starts_with: Vec<u64>,
    /// The positions from which no move leads farther.
    pub local_maxima: u64,
    /// Their classes.
    pub local_maximum_classes: u64,
    /// Those from which every move leads nearer.
    pub strong_local_maxima: u64,
    /// The moves that lead from here to the next depth, summed over the positions.
    pub edges_out: u64,
    /// The mean right branching factor: `edges_out` for each position.
    pub mean_branching: f64,
    /// The mean of the inverses' right branching factors, if there are inverses.
    pub mean_left_branching: Option<f64>,
    /// The next depth's positions for each of these, if it was counted.
    pub growth: Option<f64>,
    /// How many of `edges_out` find a position that another has found.
    pub duplicates: Option<u64>,
    /// One local maximum of each class, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maxima: Option<Vec<LocalMaximum>>,
    #[serde(skip)]
    pub(super) left_edges_out: u64,
}

/// A class of local maxima.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LocalMaximum {
    /// A shortest sequence that produces one.
    pub moves: Alg,
    /// How many there are.
    pub positions: u64,
    /// Whether every move leads nearer.
    pub strong: bool,
}

/// The moves on one side of a position: made after it, or before it.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub nearer: usize,
    pub farther: usize,
}

impl Depth {
    pub(super) fn new(depth: usize, moves: usize) -> Depth {
        Depth { depth, ends_with: vec![0; moves + 1], starts_with: vec![0; moves + 1], ..Depth::default() }
    }

    /// Counts a class of that many positions.
    #[inline]
    pub(super) fn count(&mut self, positions: u64, right: Side, left: Side) {
        self.positions += positions;
        self.classes += 1;
        self.ends_with[right.nearer] += positions;
        self.starts_with[left.nearer] += positions;
        self.edges_out += positions * right.farther as u64;
        self.left_edges_out += positions * left.farther as u64;
        if right.farther == 0 {
            self.local_maxima += positions;
            self.local_maximum_classes += 1;
            self.strong_local_maxima += positions * u64::from(right.nearer + 1 == self.ends_with.len());
        }
    }

    /// Adds the counts of another part of this depth.
    pub(super) fn add(&mut self, part: Depth) {
        let sum =
            |sums: &mut [u64], terms: &[u64]| sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        sum(&mut self.ends_with, &part.ends_with);
        sum(&mut self.starts_with, &part.starts_with);
        self.positions += part.positions;
        self.classes += part.classes;
        self.local_maxima += part.local_maxima;
        self.local_maximum_classes += part.local_maximum_classes;
        self.strong_local_maxima += part.strong_local_maxima;
        self.edges_out += part.edges_out;
        self.left_edges_out += part.left_edges_out;
        self.mean_branching = self.edges_out as f64 / self.positions as f64;
        if let Some(classes) = part.classes_with_inversion {
            *self.classes_with_inversion.get_or_insert(0) += classes;
            self.mean_left_branching = Some(self.left_edges_out as f64 / self.positions as f64);
        }
        if let Some(maxima) = part.maxima {
            self.maxima.get_or_insert_default().extend(maxima);
        }
    }

    /// Notes how many positions the next depth has.
    pub(super) fn lead_to(&mut self, positions: u64) {
        self.growth = Some(positions as f64 / self.positions as f64);
        self.duplicates = Some(self.edges_out - positions);
    }
}
