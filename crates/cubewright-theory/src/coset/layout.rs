//! Where each element of H has its bit, so that a turn moves 768 bits with a few shuffles.
//!
//! A turn multiplies on the right, and so takes a left coset Wx of any subgroup W to another, only permuting it.
//!
//! | Index | Of | Values |
//! |---|---|---|
//! | Block | The corners, up to <U, D, F2 B2> on the right: U and D stay within a block | 1,260 |
//! | Page | The corners in it | 32 |
//! | Unit | The U and D edges, up to a W of order 64 on the left | 630 |
//! | Plane | The slice edges, up to a W of order 8 on the left | 3 |
//! | Byte | The U and D edges within the unit, up to a swap of two, which parity decides | 32 |
//! | Bit | The slice edges within the plane | 8 |

use std::sync::LazyLock;

use cubewright_cube::{Cube3, CubeVector};
use cubewright_search::coordinate::{CORNERS, permutation};
use cubewright_search::packed::Ranks;
use fearless_simd::Simd;
use zerocopy::FromZeros;

use crate::orbit::{Orbit, cubes, turns_of_h};

pub const BLOCKS: usize = 1260;
pub const PAGES: usize = 32;
pub const UNITS: usize = 630;
pub const UNIT_BYTES: usize = 3 * 32;
pub const PAGE_BYTES: usize = UNITS * UNIT_BYTES;
/// The order of H.
pub const ELEMENTS: u64 = (BLOCKS * PAGES * PAGE_BYTES * 8) as u64;

/// The symmetries of a square, whose diagonals are 0 1 and 2 3. The second of each pair swaps 0 and 1 as well.
const SQUARE: [[u8; 4]; 8] = [
    [0, 1, 2, 3],
    [1, 0, 2, 3],
    [0, 1, 3, 2],
    [1, 0, 3, 2],
    [2, 3, 0, 1],
    [2, 3, 1, 0],
    [3, 2, 0, 1],
    [3, 2, 1, 0],
];

/// An element's bit: its block, and its place in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    /// Which block.
    pub block: u32,
    /// Which of its bits.
    pub bit: u32,
}

/// What a turn does within a page.
pub struct Action {
    /// For each unit: the one that it goes to, and the index of its shuffle.
    pub units: [(u16, u8); UNITS],
    /// For each plane: the one that it goes to, and what becomes of a byte's low and of its high nibble. U and D
    /// leave the slice alone.
    pub planes: Option<[(usize, [[u8; 32]; 2]); 3]>,
}

pub struct Layout {
    pub ranks: Ranks,
    /// By rank: the corners' page among all, the edges' byte in a page, and the slice's bit in a unit.
    pub pages: Vec<u16>,
    pub bytes: Vec<u16>,
    pub bits: [u16; 256],
    corners: Vec<Cube3>,
    edges: Vec<[u8; 8]>,
    slices: Vec<[u8; 4]>,
    pub actions: Vec<Action>,
    /// For each byte of a unit, where it comes from.
    pub shuffles: Box<[[u8; 32]; 64]>,
    /// For each page and action, the page that it brings here.
    pub sources: Vec<[u16; 10]>,
}

pub static LAYOUT: LazyLock<Layout> = LazyLock::new(Layout::new);

/// The permutations, each left coset of `group` in a run and in its order.
fn by_left_cosets<const N: usize>(all: impl Iterator<Item = [u8; N]>, group: &[[u8; N]]) -> Vec<[u8; N]> {
    let (mut listed, mut seen) = (Vec::new(), vec![false; CORNERS.count]);
    for first in all {
        let coset = group.iter().map(|names| first.map(|piece| names[usize::from(piece)]));
        listed.extend(coset.filter(|member| !std::mem::replace(&mut seen[permutation(member)], true)));
    }
    listed
}

/// By rank, each one's place in the list.
fn places<const N: usize>(listed: &[[u8; N]]) -> Vec<usize> {
    let mut places = vec![0; listed.len()];
    listed.iter().enumerate().for_each(|(place, member)| places[permutation(member)] = place);
    places
}

fn then<const N: usize>(pieces: [u8; N], sources: &[u8]) -> [u8; N] {
    std::array::from_fn(|place| pieces[usize::from(sources[place]) % N])
}

/// The corners' permutations, block by block. Each block is followed by one that has many of its neighbours
/// before it, so that a pass need keep few old blocks.
fn blocks(all: &[Cube3], turns: &[Cube3]) -> Vec<Cube3> {
    let within = Orbit::new(&cubes("U, D, F2 B2"), |cube| cube.corners()).members;
    let (mut listed, mut votes) = (Vec::new(), vec![Some(0); CORNERS.count]);
    let (rank, mut rim) = (CORNERS.of, vec![all[0]]);
    while let Some(&first) = rim.iter().min_by_key(|cube| std::cmp::Reverse(votes[rank(cube)])) {
        let block: Vec<_> = within.iter().map(|&step| first * step).collect();
        block.iter().for_each(|cube| votes[rank(cube)] = None);
        for next in block.iter().flat_map(|&cube| turns.iter().map(move |&turn| cube * turn)) {
            let least = within.iter().map(|&step| next * step).min_by_key(Cube3::corners).unwrap_or(next);
            if let Some(count) = &mut votes[rank(&least)] {
                rim.extend((*count == 0).then_some(least));
                *count += 1;
            }
        }
        rim.retain(|cube| votes[rank(cube)].is_some());
        listed.extend(block);
    }
    listed
}

impl Layout {
    fn new() -> Layout {
        let turns: Vec<_> = turns_of_h().map(Cube3::of_turn).collect();
        let all = Orbit::new(&turns, |cube| cube.corners()).members;
        let corners = blocks(&all, &cubes("F2, R2"));
        let pages = places(&corners.iter().map(Cube3::corners).collect::<Vec<_>>());
        let halves =
            SQUARE.iter().flat_map(|high| SQUARE.iter().map(move |low| [*low, high.map(|piece| piece + 4)]));
        let group: Vec<[u8; 8]> =
            halves.map(|halves| std::array::from_fn(|piece| halves[piece / 4][piece % 4])).collect();
        let edges = by_left_cosets(all.iter().map(Cube3::corners), &group);
        let fours = all.iter().filter_map(|cube| cube.corners().first_chunk().copied());
        let slices = by_left_cosets(fours.filter(|four| four.iter().all(|&piece| piece < 4)), &SQUARE);
        let (edge_places, slice_places, mut shuffles) = (places(&edges), places(&slices), Vec::new());
        let action = |turn: &Cube3| {
            let (sources, mut units) = (turn.edges(), [(0, 0); UNITS]);
            for (slot, unit) in units.iter_mut().zip(edges.chunks(64)) {
                let mut shuffle = [0; 32];
                for (byte, pair) in (0..).zip(unit.chunks(2)) {
                    let place = edge_places[permutation(&then(pair[0], &sources))];
                    (slot.0, shuffle[place % 64 / 2]) = ((place / 64) as u16, byte);
                }
                shuffles.extend((!shuffles.contains(&shuffle)).then_some(shuffle));
                slot.1 = shuffles.iter().take_while(|&&other| other != shuffle).count() as u8;
            }
            let goes = |place: usize| slice_places[permutation(&then(slices[place], &sources[8..]))];
            let nibble = |first: usize| {
                std::array::from_fn(|value| {
                    (0..4).map(|bit| ((value >> bit & 1) as u8) << (goes(first + bit) % 8)).sum()
                })
            };
            let planes = [0, 8, 16].map(|first| (goes(first) / 8, [nibble(first), nibble(first + 4)]));
            Action { units, planes: (sources[8..] != [8, 9, 10, 11]).then_some(planes) }
        };
        let actions = turns.iter().map(action).collect();
        shuffles.resize(64, [0; 32]);
        let (mut ranks, mut bits) = (Ranks::new_zeroed(), [0; 256]);
        ranks.fill();
        for (place, slice) in (0..).zip(&slices) {
            bits[two_bits_each(u32::from_le_bytes(*slice).into())] = place / 8 * 256 + place % 8;
        }
        let source =
            |cube: Cube3, action: usize| pages[(CORNERS.of)(&(cube * turns[action].inverse()))] as u16;
        Layout {
            ranks,
            pages: pages.iter().map(|&page| page as u16).collect(),
            bytes: edge_places
                .iter()
                .map(|place| (place / 64 * UNIT_BYTES + place % 64 / 2) as u16)
                .collect(),
            bits,
            sources: corners.iter().map(|&cube| std::array::from_fn(|action| source(cube, action))).collect(),
            corners,
            edges,
            slices,
            actions,
            shuffles: shuffles.try_into().expect("there are just 64"),
        }
    }

    /// The bit of a cube in H.
    #[inline(always)]
    pub fn spot<S: Simd>(&self, cube: CubeVector<S>) -> Spot {
        let [edges, slice, corners] = cube.words();
        let page = usize::from(self.pages[self.ranks.of(corners)]);
        let byte = page % PAGES * PAGE_BYTES + usize::from(self.bytes[self.ranks.of(edges)]);
        Spot {
            block: (page / PAGES) as u32,
            bit: byte as u32 * 8 + u32::from(self.bits[two_bits_each(slice)]),
        }
    }

    pub fn cube(&self, Spot { block, bit }: Spot) -> Cube3 {
        let (page, byte) = (bit as usize / 8 / PAGE_BYTES, bit as usize / 8 % PAGE_BYTES);
        let slice = self.slices[byte % UNIT_BYTES / 32 * 8 + bit as usize % 8];
        let with = |edges: [u8; 8]| {
            let edge = |place: usize| (edges.get(place).copied().unwrap_or_else(|| slice[place - 8] + 8), 0);
            let corners = self.corners[block as usize * PAGES + page].corners();
            Cube3::from_pieces(corners.map(|corner| (corner, 0)), std::array::from_fn(edge))
        };
        let pair = byte / UNIT_BYTES * 64 + byte % 32 * 2;
        Some(with(self.edges[pair]))
            .filter(Cube3::parities_agree)
            .unwrap_or_else(|| with(self.edges[pair + 1]))
    }

    /// Whether a page's elements take an odd number of quarter turns.
    pub fn is_odd(&self, page: usize) -> bool {
        self.corners[page].is_odd()
    }
}

#[inline(always)]
fn two_bits_each(four_bytes: u64) -> usize {
    ((four_bytes as u32 & 0x0303_0303).wrapping_mul(0x0104_1040) >> 24) as usize
}
