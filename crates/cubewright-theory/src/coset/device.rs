//! What a GPU must do for the coset solver, and the bitmap's layout as plain numbers.

use cubewright_cube::{Cube3, CubeVector, simd_level};
use cubewright_search::{Context, Stop};
use cubewright_solvers::two_phase::Tables;
use fearless_simd::dispatch;
use zerocopy::{FromBytes, IntoBytes};

use super::bitmap::{Page, fill};
pub use super::layout::Spot;
use super::layout::{self, Action, LAYOUT, UNITS};

/// A page is this many rows of 32 bytes.
pub const ROWS: usize = 3 * UNITS;
/// What a pass does to make a page: the ten turns of H, and then nothing.
pub const ACTIONS: usize = 11;
/// The bits of a block.
pub const BLOCK_BITS: u64 = (layout::PAGES * ROWS * 256) as u64;

/// A GPU that holds a set of elements of H.
pub trait Device: Send {
    /// Makes it the empty set.
    fn clear(&mut self, context: &Context) -> Result<(), Stop>;

    /// Puts in elements, and returns how many were new.
    fn insert(&mut self, spots: &[Spot]) -> Result<u64, Stop>;

    /// Puts in the ends of [`Tables::ways_into_h`] until `wanted` of them were new, and returns how many were.
    fn search(
        &mut self,
        cube: Cube3,
        length: usize,
        wanted: u64,
        tables: &Tables,
        context: &Context,
    ) -> Result<u64, Stop>;

    /// Adds what one turn of H makes of each element, and returns how many there are then.
    fn spread(&mut self, step: &str, context: &Context) -> Result<u64, Stop>;

    /// The elements that are not in the set.
    fn missing(&self, context: &Context) -> Result<Vec<Spot>, Stop>;
}

/// Where each element has its bit, and where a pass takes it from.
#[derive(Clone)]
pub struct Blueprint {
    /// For four pieces as octal digits: their part of a rank if they are the first four, and above that if the last.
    pub ranks: Vec<u32>,
    /// By rank: the corners' page, and above that the edges' byte in a page.
    pub places: Vec<u32>,
    /// By the slice edges, two bits each: their bit, from that byte's first.
    pub bits: Vec<u32>,
    /// For each page and action: the page that it reads.
    pub sources: Vec<u32>,
    /// For each action and row: the row that it reads, and in the upper half the index of its shuffle.
    pub rows: Vec<u32>,
    /// For each shuffle and byte of a row: the byte that it reads.
    pub shuffles: Vec<u8>,
    /// For each action and row modulo 3: the bit that each bit of a byte reads, as octal digits.
    pub planes: Vec<u32>,
}

impl Default for Blueprint {
    fn default() -> Blueprint {
        const IN_PLACE: u32 = 0o76543210;
        let layout = &*LAYOUT;
        let rest = Action {
            units: std::array::from_fn(|unit| (unit as u16, layout.shuffles.len() as u8)),
            planes: None,
        };
        let (mut rows, mut planes) = (vec![0; ACTIONS * ROWS], vec![IN_PLACE; ACTIONS * 3]);
        for (index, action) in layout.actions.iter().chain([&rest]).enumerate() {
            for plane in 0..3 {
                let to_plane = action.planes.map_or(plane, |planes| planes[plane].0);
                for (unit, &(to, shuffle)) in action.units.iter().enumerate() {
                    rows[index * ROWS + 3 * usize::from(to) + to_plane] =
                        (3 * unit + plane) as u32 | u32::from(shuffle) << 16;
                }
                if let Some((_, nibbles)) = action.planes.map(|planes| planes[plane]) {
                    let goes = |bit: usize| nibbles[bit / 4][1 << (bit % 4)].trailing_zeros();
                    planes[3 * index + to_plane] = (0..8).map(|bit| (bit as u32) << (3 * goes(bit))).sum();
                }
            }
        }
        Blueprint {
            ranks: layout.ranks.entries(),
            places: layout
                .pages
                .iter()
                .zip(&layout.bytes)
                .map(|(&page, &byte)| u32::from(page) | u32::from(byte) << 16)
                .collect(),
            bits: layout.bits.map(u32::from).into(),
            sources: (0..)
                .zip(&layout.sources)
                .flat_map(|(own, others)| others.map(u32::from).into_iter().chain([own]))
                .collect(),
            rows,
            shuffles: layout.shuffles.as_flattened().iter().copied().chain(0..32).collect(),
            planes,
        }
    }
}

/// The bit of a cube in H, as it is found here.
pub fn spot(cube: &Cube3) -> Spot {
    dispatch!(simd_level(), simd => LAYOUT.spot(CubeVector::load(simd, cube)))
}

/// The page that a pass makes here, from the one that each action reads.
pub fn passed(sources: [&[u64]; ACTIONS]) -> Vec<u64> {
    let mut words = vec![0; sources[0].len()];
    let [turned @ .., own] =
        sources.map(|words| Page::ref_from_bytes(words.as_bytes()).expect("each is one page"));
    dispatch!(simd_level(), simd => fill(simd, &mut words, own, &turned));
    words
}
