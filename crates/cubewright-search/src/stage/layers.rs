//! The breadth-first search of a goal's cosets, as an exact list of their names by distance.

use std::ops::Range;

use cubewright_cube::{Cube3, CubeVector, simd_level};
use fearless_simd::dispatch;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Space;
use crate::walk::Terrain;
use crate::{Cancel, Stop, bits};

#[derive(Debug)]
pub struct Layers {
    pub names: Vec<Cube3>,
    /// For each distance, how many are within it.
    ends: Vec<usize>,
    index: HashTable<u32>,
}

impl Layers {
    /// The most that a name takes, with its share of the index and of the room to grow.
    pub const BYTES_EACH: usize = 80;

    pub fn new(space: &Space) -> Layers {
        let (names, mut index) = (space.cosets.homes.clone(), HashTable::new());
        let hash = |&name: &u32| dispatch!(simd_level(), simd => CubeVector::load(simd, &names[name as usize]).fingerprint());
        (0..names.len() as u32).for_each(|name| _ = index.insert_unique(hash(&name), name, hash));
        Layers { ends: vec![names.len()], names, index }
    }

    pub fn radius(&self) -> usize {
        self.ends.len() - 1
    }

    /// How many are nearer than `distance`.
    pub fn nearer(&self, distance: usize) -> usize {
        distance.checked_sub(1).map_or(0, |within| self.ends[within.min(self.radius())])
    }

    pub fn at(&self, distance: usize) -> Range<usize> {
        self.nearer(distance)..self.nearer(distance + 1)
    }

    /// The distances from which one move can lead beyond the list.
    pub fn rim(&self, space: &Space) -> Range<usize> {
        self.ends.len().saturating_sub(space.moves().dearest())..self.ends.len()
    }

    pub fn is_complete(&self, space: &Space) -> bool {
        self.nearer(self.rim(space).start) == self.names.len()
    }

    /// Lists the next distance.
    pub fn extend(&mut self, space: &Space, cancel: &Cancel) -> Result<(), Stop> {
        dispatch!(simd_level(), simd => for distance in self.rim(space) {
            let cost = self.ends.len() - distance;
            let choices = space.choices(None, cost) & !space.choices(None, cost - 1);
            for parent in self.at(distance).take_while(|_| !cancel.is_cancelled()) {
                for step in bits(choices) {
                    let Layers { names, index, .. } = self;
                    let child = space.cosets.of_vector(CubeVector::load(simd, &space.after(simd, &names[parent], step)));
                    let hash = |&name: &u32| CubeVector::load(simd, &names[name as usize]).fingerprint();
                    let is_child = |&name: &u32| child.is(&names[name as usize]);
                    if let Entry::Vacant(slot) = index.entry(child.fingerprint(), is_child, hash) {
                        slot.insert(names.len() as u32);
                        names.push(child.store());
                    }
                }
            }
        });
        cancel.check()?;
        self.ends.push(self.names.len());
        Ok(())
    }
}
