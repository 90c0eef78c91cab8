//! Phase 1's tables in half turns, as plain numbers for a GPU.

use cubewright_cube::Turn;
use zerocopy::IntoBytes;

use super::endings::FINGERPRINT;
use super::tables::Tables;
use super::turns::{After, Stroke, UPRIGHT};

/// All that [`Tables::ways_into_h`] reads.
pub struct Blueprint<'a> {
    /// For each twist: its symmetry, and in the next byte its class.
    pub twists: Vec<u32>,
    /// For each last turn (18 for none) and upright symmetry: the turns that may follow, seen through that.
    pub successors: Vec<u32>,
    /// For each upright symmetry and turn: the turn that it maps to that.
    pub unmapped: Vec<u32>,
    /// With this many turns to go, the endings are looked up.
    pub floor: usize,
    /// The words of each filter above that.
    pub filters: Vec<&'a [u64]>,
    /// Where each bucket starts among the endings, and where the last one ends.
    pub buckets: &'a [u32],
    /// Eight bytes each.
    pub endings: &'a [u8],
}

impl Blueprint<'_> {
    /// The bits of an ending's upper half that hold its coset's fingerprint.
    pub const FINGERPRINT: u32 = FINGERPRINT;
}

impl Tables {
    /// Its phase 1. The tables must be for half turns.
    pub fn blueprint(&self) -> Blueprint<'_> {
        let phases = self.phases();
        let (turns, floor, strokes) = (phases.turns, phases.into_h.floor, || Turn::all().map(Stroke::from));
        let afters = strokes().map(After::stroke).chain([After::NOTHING]);
        Blueprint {
            twists: phases
                .into_h
                .phase
                .twists
                .iter()
                .map(|&entry| u16::from_le_bytes(entry).into())
                .collect(),
            successors: afters
                .flat_map(|after| (0..UPRIGHT).map(move |symmetry| turns.any.allowed(after, symmetry) as u32))
                .collect(),
            unmapped: (0..UPRIGHT)
                .flat_map(|symmetry| strokes().map(move |turn| turns.unmapped(symmetry, turn).0.into()))
                .collect(),
            floor,
            filters: (floor + 1..).map_while(|togo| Some(phases.into_h.filter(togo)?.0)).collect(),
            buckets: &phases.endings.starts,
            endings: phases.endings.all.as_bytes(),
        }
    }
}
