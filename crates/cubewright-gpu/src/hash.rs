//! The filters' hashes, as `cubewright_search` has them.

use cubecl::prelude::*;

/// The upper half of a product.
#[cube]
pub fn high_product(a: u64, b: u64) -> u64 {
    let (a_low, b_low) = (a & 0xffff_ffffu64, b & 0xffff_ffffu64);
    let (a_high, b_high) = (a >> 32, b >> 32);
    let middle = a_high * b_low + ((a_low * b_low) >> 32);
    a_high * b_high + (middle >> 32) + ((a_low * b_high + (middle & 0xffff_ffffu64)) >> 32)
}

#[cube]
pub fn mix(key: u64) -> u64 {
    (key * 0x9e37_79b9_7f4a_7c15u64) ^ high_product(key, 0x9e37_79b9_7f4a_7c15u64)
}

/// Which of fewer than 2^32 slots a hash has.
#[cube]
pub fn slot(hash: u64, slots: usize) -> usize {
    (((hash >> 32) * slots as u64) >> 32) as usize
}

#[cube]
pub fn rotated_right(word: u64, bits: u64) -> u64 {
    (word >> (bits & 63)) | (word << ((64 - (bits & 63)) & 63))
}

/// The bits that a hash sets in its word of a `SetFilter`.
#[cube]
pub fn pattern(patterns: &Array<u64>, hash: u64) -> u64 {
    rotated_right(patterns[(hash & 255) as usize], 64 - ((hash >> 8) & 63))
}

/// The moves that a key has in a `MoveFilter`.
#[cube]
pub fn moves(filter: &Array<u64>, key: u64) -> u32 {
    let hash = mix(key);
    let word = filter[slot(hash, filter.len())];
    (rotated_right(word, hash) & rotated_right(word, hash >> 8) & rotated_right(word, hash >> 16)) as u32
}
