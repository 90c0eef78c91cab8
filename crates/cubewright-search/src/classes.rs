use cubewright_cube::Symmetry;

use crate::{Graph, MoveTable, State};

/// A coordinate's values, sorted into classes of those that some symmetries carry onto each other.
#[derive(Debug)]
pub struct Classes {
    symmetries: Vec<Symmetry>,
    representatives: Vec<u32>,
    class: Vec<u32>,
    to_representative: Vec<u64>,
}

impl Classes {
    /// The classes under `symmetries`, which must form a group that acts on the coordinate.
    pub fn new<S: State>(table: &MoveTable<S>, symmetries: impl IntoIterator<Item = Symmetry>) -> Classes {
        let symmetries: Vec<_> = symmetries.into_iter().collect();
        let mut representatives = Vec::new();
        let (mut class, mut to_representative) = (vec![0; table.vertices()], vec![0; table.vertices()]);
        for value in 0..table.vertices() {
            if to_representative[value] != 0 {
                continue;
            }
            for &symmetry in &symmetries {
                let image = table.mapped(value, symmetry);
                class[image] = representatives.len() as u32;
                to_representative[image] |= 1 << symmetry.inverse().index();
            }
            representatives.push(value as u32);
        }
        Classes { symmetries, representatives, class, to_representative }
    }

    /// The group.
    pub fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    /// Each class's least value.
    pub fn representatives(&self) -> &[u32] {
        &self.representatives
    }

    /// The class that a value is in.
    pub fn class(&self, value: usize) -> usize {
        self.class[value] as usize
    }

    /// The symmetries that take a value to its class's representative, as a mask of their indices.
    pub fn to_representative(&self, value: usize) -> u64 {
        self.to_representative[value]
    }
}
