//! A cube within a kernel: the three words of `Cube3::words`. The upper half of the second is free for a note.

use cubecl::prelude::*;
use cubewright_cube::{Cube3, Symmetry};

pub const EACH_BYTE: u64 = cubewright_search::packed::EACH_BYTE;
/// An edge's colour is its slice and flip, which are all that a key has of it.
const COLOUR: u64 = 0x19;
const REST: u64 = 0x06;
const FLIPS: u64 = 0x10 * EACH_BYTE;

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

/// What [`mapped_colours`] reads: each symmetry's inverse, and itself.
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

/// The four bytes of `word` that start at the bits which the bytes of `offsets` name.
#[cube]
fn pick(word: u64, offsets: u32) -> u64 {
    let mut picked = 0u32;
    #[unroll]
    for place in 0..4u32 {
        picked |= ((word >> ((offsets >> (8 * place)) & 0xff) as u64) as u32 & 0xff) << (8 * place);
    }
    picked as u64
}

#[cube]
fn pick_eight(word: u64, offsets: u64) -> u64 {
    pick(word, offsets as u32) | (pick(word, (offsets >> 32) as u32) << 32)
}

/// Some bits of all twelve edges in one word: those of the last four are two above those of the first.
#[cube]
pub fn folded(cube: Cube, #[comptime] bits: u64) -> u64 {
    (cube.edges & comptime![bits * EACH_BYTE]) | ((cube.slice & comptime![bits * 0x0101_0101]) << 2)
}

/// Those bits of the edges of `a` that `sources` name.
#[cube]
fn pick_edges(a: Cube, sources: u64, #[comptime] bits: u64) -> u64 {
    let offsets = ((sources & comptime![7 * EACH_BYTE]) << 3) | ((sources >> 2) & comptime![2 * EACH_BYTE]);
    pick_eight(folded(a, bits), offsets) & comptime![bits * EACH_BYTE]
}

/// The edges' colours of `a` and then `b`.
#[cube]
fn colour_product(a: Cube, b: Cube) -> Cube {
    Cube {
        edges: pick_edges(a, b.edges, COLOUR) ^ (b.edges & FLIPS),
        slice: (pick_edges(a, b.slice, COLOUR) ^ (b.slice & FLIPS)) & 0xffff_ffffu64,
        corners: a.corners,
    }
}

/// With no note. Where only its key is wanted, the compiler drops all of the edges but their colours.
#[cube]
pub fn product(a: Cube, b: Cube) -> Cube {
    let colours = colour_product(a, b);
    let picked = pick_eight(a.corners, (b.corners & comptime![7 * EACH_BYTE]) << 3);
    let sum = picked + (b.corners & 0x3030_3030_3030_3030u64);
    let whole_turns = ((sum + 0x1010_1010_1010_1010u64) >> 2) & 0x1010_1010_1010_1010u64;
    Cube {
        edges: colours.edges | pick_edges(a, b.edges, REST),
        slice: colours.slice | (pick_edges(a, b.slice, REST) & 0xffff_ffffu64),
        corners: sum - whole_turns * 3,
    }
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

/// What `symmetry` makes of some edges' colours. It treats a slice's edges alike, so three of its own stand for all.
#[cube]
fn recoloured(edges: u64, symmetry: Cube) -> u64 {
    let (even, odd, last) =
        (symmetry.edges & COLOUR, (symmetry.edges >> 8) & COLOUR, symmetry.slice & COLOUR);
    let in_last = (edges >> 3) & EACH_BYTE;
    let in_odd = edges & (in_last ^ EACH_BYTE);
    (edges & FLIPS) ^ (even * EACH_BYTE) ^ (in_odd * (even ^ odd)) ^ (in_last * (even ^ last))
}

/// The edges' colours, as they are seen through a symmetry.
#[cube]
pub fn mapped_colours(cube: Cube, symmetries: &Array<u64>, symmetry: u32) -> Cube {
    let inverse = load(symmetries, symmetry as usize * 6);
    let (edges, slice) = (recoloured(cube.edges, inverse), recoloured(cube.slice, inverse));
    colour_product(Cube { edges, slice, corners: cube.corners }, load(symmetries, symmetry as usize * 6 + 3))
}

/// As `packed::twist`.
#[cube]
pub fn twist(cube: Cube) -> u32 {
    let halves = ((cube.corners >> 4) & 0x0303_0303_0303_0300u64) * 0x1b09_0301u64;
    ((halves >> 24) as u32 & 0xff) * 81 + (halves >> 56) as u32
}
