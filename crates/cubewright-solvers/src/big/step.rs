//! Turns of single layers, and words of them that merge as they grow.

use cubewright_cube::{Amount, Face, Metric, Move, Size};

/// A turn by 1 to 3 quarters, with its layer counted from U, R or F.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub axis: u8,
    pub layer: u8,
    pub quarters: u8,
}

impl Step {
    /// A move of one layer.
    pub fn of(turn: Move, size: Size) -> Step {
        let turn = turn.from_positive_face(size);
        Step { axis: turn.face.index() as u8, layer: turn.first, quarters: turn.amount.quarters() as u8 }
    }

    pub fn inverse(self) -> Step {
        Step { quarters: 4 - self.quarters, ..self }
    }

    /// The move, named from its nearer face.
    pub fn to_move(self, size: Size) -> Move {
        let (face, amount) = (Face::ALL[usize::from(self.axis)], Amount::ALL[usize::from(self.quarters) - 1]);
        let turn = Move { face, first: self.layer, last: self.layer, amount };
        if 2 * usize::from(self.layer) < size.layers() { turn } else { turn.from_opposite_face(size) }
    }

    /// How far its layer is from the nearer face.
    pub fn depth(self, size: Size) -> usize {
        usize::from(self.layer).min(size.layers() - 1 - usize::from(self.layer))
    }
}

/// Adds a step to a word, merging it with any parallel one at the end that turns its layer.
#[inline]
pub fn push(word: &mut Vec<Step>, step: Step) {
    let parallel = word.iter().rev().take_while(|earlier| earlier.axis == step.axis);
    match parallel.enumerate().find(|(_, earlier)| earlier.layer == step.layer) {
        None => word.push(step),
        Some((back, earlier)) => match (word.len() - 1 - back, (earlier.quarters + step.quarters) % 4) {
            (place, 0) => drop(word.swap_remove(place)),
            (place, quarters) => word[place].quarters = quarters,
        },
    }
}

/// What a metric charges for a step by itself.
#[derive(Clone, Copy)]
pub struct Costs {
    last_layer: u8,
    /// For a face and for a slice, by quarters.
    costs: [[i32; 4]; 2],
}

impl Costs {
    pub fn new(size: Size, metric: Metric) -> Costs {
        let cost = |layer, quarters: usize| match quarters {
            0 => 0,
            _ => metric
                .cost(Size::THREE, Step { axis: 0, layer, quarters: quarters as u8 }.to_move(Size::THREE))
                as i32,
        };
        Costs {
            last_layer: (size.layers() - 1) as u8,
            costs: [0, 1].map(|layer| [0, 1, 2, 3].map(|quarters| cost(layer, quarters))),
        }
    }

    /// The cost of a turn of that layer by any number of quarters.
    #[inline(always)]
    pub fn of(&self, layer: u8, quarters: u8) -> i32 {
        self.costs[usize::from(layer != 0 && layer != self.last_layer)][usize::from(quarters % 4)]
    }

    pub fn of_word(&self, word: &[Step]) -> i32 {
        word.iter().map(|step| self.of(step.layer, step.quarters)).sum()
    }

    /// What is saved when `steps` are pushed onto `word`, and how many of them merge. No two in a row are parallel.
    #[inline(always)]
    pub fn saving(&self, word: &[Step], steps: impl Iterator<Item = Step>) -> (i32, usize) {
        let (mut end, mut saved, mut merged) = (word.len(), 0, 0);
        for step in steps {
            let mut parallel = word[..end].iter().rev().take_while(|earlier| earlier.axis == step.axis);
            let Some(earlier) = parallel.find(|earlier| earlier.layer == step.layer) else { break };
            let sum = earlier.quarters + step.quarters;
            saved += self.of(step.layer, earlier.quarters) + self.of(step.layer, step.quarters)
                - self.of(step.layer, sum);
            merged += 1;
            if sum != 4 || word[end - 1] != *earlier {
                break;
            }
            end -= 1;
        }
        (saved, merged)
    }
}
