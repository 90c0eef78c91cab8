//! A cube within a kernel: the three words of `Cube3::words`. The upper half of the second is free for a note.

use cubecl::prelude::*;
use cubewright_cube::{Cube3, Symmetry};

pub const EACH_BYTE: u64 = cubewright_search::packed::EACH_BYTE;

#[derive(CubeType, Clone, Copy)]
pub struct Cube {
    pub edges: u64,
    pub slice: u64,
    pub corners: u64,
}

/// A cube's words, with a note.
pub fn words(cube: &Cube3, note: usize) -> [u64; 3] {
    let [edges, slice, corners] = cube.words();
    [edges, slice | (note as u64) << 32, corners]
}

/// What [`mapped_edges`] reads: each symmetry's inverse, and itself.
pub fn symmetries() -> Vec<u64> {
    Symmetry::all()
        .flat_map(|symmetry| [symmetry.inverse(), symmetry])
        .flat_map(|each| Cube3::of_symmetry(each).words())
        .collect()
}

#[cube]
pub fn load(words: &Array<u64>, first: usize) -> Cube {
    Cube { edges: words[first], slice: words[first + 1], corners: words[first + 2] }
}

#[cube]
pub fn store(words: &mut Array<u64>, first: usize, cube: Cube, note: u32) {
    words[first] = cube.edges;
    words[first + 1] = cube.slice | ((note as u64) << 32);
    words[first + 2] = cube.corners;
}

#[cube]
pub fn note(cube: Cube) -> u32 {
    (cube.slice >> 32) as u32
}

#[cube]
pub fn is_solved(cube: Cube) -> bool {
    cube.edges == 0x0706_0504_0302_0100u64 && cube.slice as u32 == 0x0b0a_0908 && cube.corners == cube.edges
}

/// The four bytes that `sources` pick from `low`, or with their bit 3 from `high`.
#[cube]
fn pick(low: u64, high: u64, sources: u32) -> u64 {
    let mut picked = 0u32;
    #[unroll]
    for place in 0..4u32 {
        let source = sources >> (8 * place);
        let word = select(source & 8 == 0, low, high);
        picked |= ((word >> ((source & 7) * 8) as u64) as u32 & 0xff) << (8 * place);
    }
    picked as u64
}

#[cube]
fn pick_eight(low: u64, high: u64, sources: u64) -> u64 {
    pick(low, high, sources as u32) | (pick(low, high, (sources >> 32) as u32) << 32)
}

/// The edges of `a` and then `b`, with no note.
#[cube]
pub fn edge_product(a: Cube, b: Cube) -> Cube {
    Cube {
        edges: pick_eight(a.edges, a.slice, b.edges) ^ (b.edges & 0x1010_1010_1010_1010u64),
        slice: pick(a.edges, a.slice, b.slice as u32) ^ (b.slice & 0x1010_1010u64),
        corners: a.corners,
    }
}

#[cube]
pub fn product(a: Cube, b: Cube) -> Cube {
    let edges = edge_product(a, b);
    let sum = pick_eight(a.corners, a.corners, b.corners) + (b.corners & 0x3030_3030_3030_3030u64);
    let whole_turns = ((sum + 0x1010_1010_1010_1010u64) >> 2) & 0x1010_1010_1010_1010u64;
    Cube { edges: edges.edges, slice: edges.slice, corners: sum - whole_turns * 3 }
}

/// With no note.
#[cube]
pub fn inverse(cube: Cube) -> Cube {
    let mut edges = 0u64;
    let mut slice = 0u64;
    let mut corners = 0u64;
    #[unroll]
    for place in 0..12u32 {
        let edge = (select(place < 8, cube.edges, cube.slice) >> (place % 8 * 8) as u64) as u32;
        let moved = ((place | (edge & 0x10)) as u64) << ((edge & 7) * 8) as u64;
        edges |= select(edge & 8 == 0, moved, 0u64);
        slice |= select(edge & 8 == 0, 0u64, moved);
    }
    #[unroll]
    for place in 0..8u32 {
        let corner = (cube.corners >> (place * 8) as u64) as u32;
        corners |= ((place | (corner & 0x30)) as u64) << ((corner & 7) * 8) as u64;
    }
    let twists = ((corners & 0x1010_1010_1010_1010u64) << 1) | ((corners >> 1) & 0x1010_1010_1010_1010u64);
    Cube { edges, slice, corners: (corners & 0x0707_0707_0707_0707u64) | twists }
}

#[cube]
pub fn mapped_edges(cube: Cube, symmetries: &Array<u64>, symmetry: u32) -> Cube {
    let first = symmetry as usize * 6;
    edge_product(edge_product(load(symmetries, first), cube), load(symmetries, first + 3))
}

/// As `packed::twist`.
#[cube]
pub fn twist(cube: Cube) -> u32 {
    let halves = ((cube.corners >> 4) & 0x0303_0303_0303_0300u64) * 0x1b09_0301u64;
    ((halves >> 24) as u32 & 0xff) * 81 + (halves >> 56) as u32
}
