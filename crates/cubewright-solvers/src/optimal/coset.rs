//! A cube's coset of K, up to the 48 symmetries.
//!
//! The corners' twists and tetrads have 153,090 values in 3,393 classes. One read gives the class and the
//! symmetry that leads to its representative; two shuffles take the edges there.

use std::sync::LazyLock;

use cubewright_cube::{Cube3, CubeVector, Shuffles, Symmetry, Turn, simd_level};
use cubewright_search::coordinate::{TWIST, combination};
use cubewright_search::packed::{EACH_BYTE, twist};
use fearless_simd::{Simd, dispatch};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The ways to choose the places of a tetrad.
const TETRADS: usize = 70;
/// So many that a symmetry's index needs a mask and no bounds check.
const SLOTS: usize = 64;

pub static SHUFFLES: LazyLock<[Shuffles; SLOTS]> =
    LazyLock::new(|| std::array::from_fn(|slot| Symmetry::from_index(slot % Symmetry::COUNT).into()));

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(64))]
pub struct Corners {
    /// The rank of each mask of four places.
    pub tetrads: [u8; 256],
    /// For each value: its symmetry, and above that its class.
    pub entries: [u32; (TWIST.count * TETRADS).next_multiple_of(16)],
}

/// Which corners are in the tetrad of UFL, as a mask of places.
#[inline(always)]
fn tetrad(corners: u64) -> usize {
    (((corners ^ corners >> 2) & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize
}

/// Each edge's flip and slice, with the two lowest bytes clear.
#[inline(always)]
fn edges([first, last, _]: [u64; 3]) -> u64 {
    // One edge follows from the other eleven. It is left out, and the next joins the last four.
    let last = last | first << 24 & 0xff << 32;
    let all = first & (0x19 * EACH_BYTE) << 16 | (last & (0x19 * EACH_BYTE)) << 18;
    // The lowest bit tells M from S, and says nothing of an edge of E.
    all & !(all >> 3 & (0x05 * EACH_BYTE))
}

/// Names the coset itself, with no symmetry.
#[inline(always)]
pub fn name<S: Simd>(cube: CubeVector<S>) -> (u64, usize, usize) {
    let words = cube.words();
    (edges(words), twist(words[2]), tetrad(words[2]))
}

impl Corners {
    /// Returns, for each class, the symmetries that keep its representative.
    pub fn fill(&mut self) -> Vec<Vec<Symmetry>> {
        for mask in (0..=u8::MAX).filter(|mask| mask.count_ones() == 4) {
            self.tetrads[usize::from(mask)] = combination((0..8).map(|place| mask >> place & 1 == 1)) as u8;
        }
        self.entries.fill(u32::MAX);
        let (mut stabilisers, mut unexplored) = (Vec::new(), vec![Cube3::SOLVED]);
        dispatch!(simd_level(), simd => while let Some(cube) = unexplored.pop() {
            let own = self.value(CubeVector::load(simd, &cube));
            if self.entries[own] != u32::MAX {
                continue;
            }
            let mut stabiliser = Vec::new();
            for symmetry in Symmetry::all() {
                let image = self.value(CubeVector::load(simd, &cube.mapped(symmetry)));
                self.entries[image] = (stabilisers.len() * SLOTS + symmetry.inverse().index()) as u32;
                stabiliser.extend((image == own).then_some(symmetry));
            }
            stabilisers.push(stabiliser);
            unexplored.extend(Turn::all().map(|turn| cube.after([turn])));
        });
        stabilisers
    }

    #[inline(always)]
    fn value<S: Simd>(&self, cube: CubeVector<S>) -> usize {
        let corners = cube.words()[2];
        twist(corners) * TETRADS + usize::from(self.tetrads[tetrad(corners)])
    }

    /// The class of the cube's corners, and a symmetry that leads to its representative.
    #[inline(always)]
    pub fn sight<S: Simd>(&self, cube: CubeVector<S>) -> (usize, usize) {
        let entry = self.entries[self.value(cube)] as usize;
        (entry / SLOTS, entry % SLOTS)
    }
}

/// The filters' key for a cube whose corners `shuffles` take to the representative of `class`.
#[inline(always)]
pub fn key<S: Simd>(cube: CubeVector<S>, class: usize, shuffles: &Shuffles) -> u64 {
    edges(cube.mapped_without_twists(shuffles).words()) | class as u64
}
