//! What a GPU must do for the coset solver, and the bitmap's layout as plain numbers.

use cubewright_cube::{Cube3, CubeVector, simd_level};
use cubewright_search::{Context, Stop};
use cubewright_solvers::two_phase::Tables;
use fearless_simd::dispatch;
use zerocopy::{FromBytes, IntoBytes};

use super::bitmap::{Page, fill};
pub use super::layout::Spot;
use super::layout::{self, LAYOUT, UNITS};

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

/// See [`Blueprint::planes`].
pub type Planes = [[(usize, u32); 3]; ACTIONS];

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
    /// For each action, unit and word of a plane: the word that it reads, were that in the first plane. Above 16 bits, two
    /// for each of its bytes say how many bytes further on in that word it is.
    pub words: Vec<u32>,
    /// For each action and plane: the plane that it reads, and as octal digits the bit that each bit of a byte reads.
    pub planes: Planes,
}

impl Default for Blueprint {
    fn default() -> Blueprint {
        const IN_PLACE: u32 = 0o76543210;
        let layout = &*LAYOUT;
        let in_place = (0..UNITS as u32 * 8).map(|word| word / 8 * 24 + word % 8);
        let mut words = Vec::from_iter(in_place).repeat(ACTIONS);
        let mut planes = [[0, 1, 2].map(|plane| (plane, IN_PLACE)); ACTIONS];
        for (index, action) in layout.actions.iter().enumerate() {
            for (unit, &(to, shuffle)) in (0..).zip(&action.units) {
                // W is a product of two groups, so a shuffle keeps each four bytes together.
                for (word, bytes) in layout.shuffles[usize::from(shuffle)].chunks(4).enumerate() {
                    let further = (0..4)
                        .zip(bytes)
                        .map(|(byte, &from)| ((u32::from(from) + 4 - byte) % 4) << (16 + 2 * byte));
                    words[(index * UNITS + usize::from(to)) * 8 + word] =
                        unit * 24 + u32::from(bytes[0] / 4) + further.sum::<u32>();
                }
            }
            for (plane, &(to, nibbles)) in action.planes.iter().flatten().enumerate() {
                let goes = |bit: usize| nibbles[bit / 4][1 << (bit % 4)].trailing_zeros();
                planes[index][to] = (plane, (0..8).map(|bit| (bit as u32) << (3 * goes(bit))).sum());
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
            words,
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
