//! A cube's key, as the solver's `coset` module has it.

use cubecl::prelude::*;

use crate::cube::{Cube, EACH_BYTE, mapped_colours, twist};
use crate::hash::{high_product, mix, pattern};

#[derive(CubeLaunch, CubeType)]
pub struct Keys {
    pub classes: Array<u32>,
    pub tetrads: Array<u32>,
    pub symmetries: Array<u64>,
}

/// 64 times the class of the cube's corners, and the symmetry that leads to its representative.
#[cube]
pub fn sight(keys: &Keys, cube: Cube) -> u32 {
    let tetrad = (((cube.corners ^ (cube.corners >> 2)) & EACH_BYTE) * 0x0102_0408_1020_4080u64) >> 56;
    keys.classes[(twist(cube) * 70 + keys.tetrads[tetrad as usize]) as usize]
}

#[cube]
pub fn hash(keys: &Keys, cube: Cube, class: u32, symmetry: u32) -> u64 {
    let mapped = mapped_colours(cube, &keys.symmetries, symmetry);
    let last = mapped.slice | ((mapped.edges << 24) & 0xff_0000_0000u64);
    let all = (mapped.edges & 0x1919_1919_1919_0000u64) | ((last & 0x19_1919_1919u64) << 18);
    mix((all ^ (all & (all >> 3) & 0x0505_0505_0505_0505u64)) | class as u64)
}

#[cube]
pub fn may_be_in(filter: &Array<u64>, patterns: &Array<u64>, keys: &Keys, cube: Cube) -> bool {
    let sighting = sight(keys, cube);
    let spot = hash(keys, cube, sighting / 64, sighting % 64);
    let wanted = pattern(patterns, spot);
    filter[high_product(spot, filter.len() as u64) as usize] & wanted == wanted
}
